//! Builds a scene in `phys`. Scenes are our own fixtures, so a bad one panics.

use phys::{
    BodyDef, BodyId, BodyRef, ColliderDef, ColliderId, Event, Impact, JointDef, JointId, Shape, World,
    WorldDef,
};

use crate::{Body, Geometry, Scene};

/// A scene in a world.
#[derive(Clone, Debug)]
pub struct Built {
    /// The world.
    pub world: World,
    /// One for each of the scene's bodies, whose user data is its index here.
    pub ids: Vec<BodyId>,
}

impl Geometry {
    /// The same shape in `phys`.
    pub fn shape(&self) -> Shape {
        match self {
            Self::Circle(radius) => Shape::circle(*radius),
            Self::Rect(width, height) => Shape::rect(*width, *height),
            Self::Capsule(a, b, radius) => Shape::capsule(*a, *b, *radius),
            Self::Polygon(points) => Shape::polygon(points),
        }
        .expect("a valid shape")
    }
}

impl Body {
    /// Adds it to a world.
    pub fn add_to(&self, world: &mut World, user_data: u64) -> BodyId {
        let def = BodyDef::new(self.kind)
            .position(self.position)
            .angle(self.angle)
            .velocity(self.velocity)
            .angular_velocity(self.spin)
            .angular_damping(self.angular_damping)
            .user_data(user_data);
        let collider = ColliderDef::new(self.part.geometry.shape())
            .density(self.part.density)
            .friction(self.part.friction)
            .restitution(self.part.restitution)
            .rolling_resistance(self.part.rolling_resistance);
        let id = world.add_body(def).expect("a valid body");
        for geometry in self.geometries() {
            world.add_collider(id, collider.clone().shape(geometry.shape())).expect("a valid collider");
        }
        id
    }
}

impl Scene {
    /// At the engine's defaults.
    pub fn build(&self) -> Built {
        self.build_with(WorldDef::default())
    }

    /// With other settings. Gravity and sleep still come from the scene.
    pub fn build_with(&self, def: WorldDef) -> Built {
        let world = World::new(def.gravity(self.gravity).sleep(self.sleep)).expect("valid settings");
        let mut built = Built { world, ids: Vec::new() };
        for body in &self.bodies {
            built.add(body);
        }
        for hinge in &self.hinges {
            built.join(hinge.bodies, |a, b| JointDef::revolute(a, b, hinge.anchor));
        }
        built
    }
}

impl Built {
    /// Adds one more body, and returns its index.
    pub fn add(&mut self, body: &Body) -> usize {
        self.ids.push(body.add_to(&mut self.world, self.ids.len() as u64));
        self.ids.len() - 1
    }

    /// Joins the bodies at two indices.
    pub fn join(&mut self, [a, b]: [usize; 2], def: impl FnOnce(BodyId, BodyId) -> JointDef) -> JointId {
        self.world.add_joint(def(self.ids[a], self.ids[b])).expect("a valid joint")
    }

    /// Changes the newest collider of the body at an index.
    pub fn edit(&mut self, index: usize, edit: impl FnOnce(ColliderDef) -> ColliderDef) -> ColliderId {
        let collider = self.body(index).colliders().next().expect("a collider").id();
        self.world.edit_collider(collider, edit).expect("a valid edit");
        collider
    }

    /// Runs some ticks, and returns their events.
    pub fn events(&mut self, ticks: u32) -> Vec<Event> {
        let mut events = Vec::new();
        for _ in 0..ticks {
            self.world.step();
            events.extend_from_slice(self.world.events());
        }
        events
    }

    /// The body at an index.
    pub fn body(&self, index: usize) -> BodyRef<'_> {
        self.world.body(self.ids[index]).expect("a body that is still there")
    }

    /// The body added last.
    pub fn last(&self) -> BodyRef<'_> {
        self.body(self.ids.len() - 1)
    }

    /// Runs some ticks, and returns their impacts.
    pub fn run(&mut self, ticks: u32) -> Vec<Impact> {
        let mut impacts = Vec::new();
        for _ in 0..ticks {
            self.world.step();
            impacts.extend_from_slice(self.world.impacts());
        }
        impacts
    }
}
