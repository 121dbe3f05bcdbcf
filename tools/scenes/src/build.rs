//! Builds a scene in `phys`. Scenes are our own fixtures, so a bad one panics.

use phys::{BodyDef, BodyId, BodyRef, ColliderDef, Impact, Shape, World, WorldDef};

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
        world.add_collider(id, collider).expect("a valid collider");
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
        built
    }
}

impl Built {
    /// Adds one more body, and returns its index.
    pub fn add(&mut self, body: &Body) -> usize {
        self.ids.push(body.add_to(&mut self.world, self.ids.len() as u64));
        self.ids.len() - 1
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
