//! A joint between two bodies.

use bevy::ecs::entity::MapEntities;
use bevy::prelude::*;

use super::node::PhysicsNode;

/// Joins two bodies. Put it on an entity of its own, or on either body. Any field may be changed at any time.
/// It has no effect while either body is missing.
///
/// [`phys::JointDef`] says which settings each kind takes. Any other is a [`PhysicsError`](crate::PhysicsError).
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
#[require(PhysicsNode)]
#[component(map_entities)]
#[non_exhaustive]
pub struct Joint {
    /// What it lets the bodies do.
    pub kind: JointKind,
    /// The two bodies; or for a gear, the two joints. A drag joint uses only the second.
    pub entities: [Entity; 2],
    /// Where it holds each body. By default, at its origin.
    pub anchors: Anchors,
    /// The second body's angle less the first's at which the joint's angle is zero. By default, as they are when it is added.
    pub reference_angle: Option<f32>,
    /// The least and greatest angle, slide or length.
    pub limits: Option<[f32; 2]>,
    /// A spring towards the target.
    pub spring: Option<Spring>,
    /// A spring between a fixed joint's anchors.
    pub linear_spring: Option<Spring>,
    /// The angle, slide or length at which the spring rests, or a rod's length. By default, as it is when it is added.
    pub target: Option<f32>,
    /// The point in the world that a drag or motorized joint pulls to.
    pub target_point: Option<Vec2>,
    /// Drives the second body relative to the first.
    pub motor: Option<Motor>,
    /// It [breaks](crate::JointBroken) above this mean force over a tick.
    pub break_force: Option<f32>,
    /// It breaks above this mean torque over a tick.
    pub break_torque: Option<f32>,
    /// Whether the two bodies collide with each other.
    pub collide_connected: bool,
}

/// What a [`Joint`] lets its bodies do. An axis is in the first body's frame.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each field is a parameter of the constructor that the variant links to")]
pub enum JointKind {
    /// See [`Joint::revolute`].
    Revolute,
    /// See [`Joint::prismatic`].
    Prismatic { axis: Vec2 },
    /// See [`Joint::distance`].
    Distance,
    /// See [`Joint::rope`] and [`Joint::bungee`].
    Rope,
    /// See [`Joint::fixed`].
    Fixed,
    /// See [`Joint::wheel`].
    Wheel { axis: Vec2 },
    /// See [`Joint::motorized`].
    Motorized { velocity: Vec2, max_force: f32 },
    /// See [`Joint::drag`].
    Drag { max_force: f32 },
    /// See [`Joint::pulley`].
    Pulley { over: [Vec2; 2], ratio: f32 },
    /// See [`Joint::gear`].
    Gear { ratio: f32 },
}

/// Where a [`Joint`] holds its two bodies.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum Anchors {
    /// In each body's own frame, unscaled.
    Local([Vec2; 2]),
    /// In the world, for the bodies as they stand when the joint is first added or these points change.
    World([Vec2; 2]),
}

/// A [`Joint`]'s spring.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum Spring {
    /// By how it swings with these two bodies alone, whatever they weigh.
    Frequency {
        /// Swings a second.
        hertz: f32,
        /// At 0 it swings on, and at 1 it just fails to overshoot.
        damping_ratio: f32,
    },
    /// By its force.
    Stiffness {
        /// Force per length, or torque per radian.
        stiffness: f32,
        /// Force per speed, or torque per angular velocity.
        damping: f32,
    },
}

/// A [`Joint`]'s motor. At a speed of zero it is a brake.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub struct Motor {
    /// The speed or angular velocity that it drives at.
    pub speed: f32,
    /// The most force or torque that it gives.
    pub max_effort: f32,
}

/// Takes a joint out of the simulation. The plugin inserts it on one that breaks.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default)]
pub struct JointDisabled;

impl Joint {
    fn new(kind: JointKind, a: Entity, b: Entity) -> Self {
        Self {
            kind,
            entities: [a, b],
            anchors: Anchors::Local([Vec2::ZERO; 2]),
            reference_angle: None,
            limits: None,
            spring: None,
            linear_spring: None,
            target: None,
            target_point: None,
            motor: None,
            break_force: None,
            break_torque: None,
            collide_connected: false,
        }
    }

    /// A hinge.
    pub fn revolute(a: Entity, b: Entity) -> Self {
        Self::new(JointKind::Revolute, a, b)
    }

    /// `b` slides along an axis of `a`.
    pub fn prismatic(a: Entity, b: Entity, axis: Vec2) -> Self {
        Self::new(JointKind::Prismatic { axis }, a, b)
    }

    /// A rod between the anchors. A spring, limits or a motor frees its length.
    pub fn distance(a: Entity, b: Entity) -> Self {
        Self::new(JointKind::Distance, a, b)
    }

    /// Stops the anchors from parting by more than `length`, which is its upper limit. Its bodies collide.
    pub fn rope(a: Entity, b: Entity, length: f32) -> Self {
        Self::new(JointKind::Rope, a, b).with_limits(0.0, length).with_collisions(true)
    }

    /// A rope that is slack up to `length`, which is its target, and then pulls as a spring. Its bodies collide.
    pub fn bungee(a: Entity, b: Entity, length: f32, stiffness: f32, damping: f32) -> Self {
        Self::new(JointKind::Rope, a, b)
            .with_target(length)
            .with_stiffness(stiffness, damping)
            .with_collisions(true)
    }

    /// Welds two bodies together.
    pub fn fixed(a: Entity, b: Entity) -> Self {
        Self::new(JointKind::Fixed, a, b)
    }

    /// `wheel` spins on an axle that slides along an axis of `chassis`, on a spring of 4 Hz and damping 0.7.
    pub fn wheel(chassis: Entity, wheel: Entity, axis: Vec2) -> Self {
        Self::new(JointKind::Wheel { axis }, chassis, wheel).with_spring(4.0, 0.7)
    }

    /// Drives `b` at a velocity relative to `a`, with at most this force and torque. The velocity is zero at first, which
    /// gives the friction of a game seen from above. Its bodies collide.
    pub fn motorized(a: Entity, b: Entity, max_force: f32, max_torque: f32) -> Self {
        let kind = JointKind::Motorized { velocity: Vec2::ZERO, max_force };
        Self::new(kind, a, b).with_motor(0.0, max_torque).with_collisions(true)
    }

    /// Pulls the point of a body that is now at `grip` in the world to the [`target_point`](Self::target_point), as a
    /// mouse does, on a spring of 5 Hz and damping 0.7.
    pub fn drag(body: Entity, grip: Vec2, max_force: f32) -> Self {
        Self::new(JointKind::Drag { max_force }, body, body).with_anchor(grip).with_spring(5.0, 0.7)
    }

    /// Hangs both bodies from one rope `over` two points in the world. The first hangs on `ratio` runs of it. Its bodies collide.
    pub fn pulley(a: Entity, b: Entity, over: [Vec2; 2], ratio: f32) -> Self {
        Self::new(JointKind::Pulley { over, ratio }, a, b).with_collisions(true)
    }

    /// Makes the joint on `second` move `ratio` times as far as that on `first`. Each is revolute, prismatic or a wheel.
    pub fn gear(first: Entity, second: Entity, ratio: f32) -> Self {
        Self::new(JointKind::Gear { ratio }, first, second)
    }

    /// Anchors both bodies at one point in the world.
    pub fn with_anchor(self, point: Vec2) -> Self {
        self.with_anchors(point, point)
    }

    /// Anchors each body at a point in the world.
    pub fn with_anchors(self, on_a: Vec2, on_b: Vec2) -> Self {
        Self { anchors: Anchors::World([on_a, on_b]), ..self }
    }

    /// Anchors each body at a point in its own frame.
    pub fn with_local_anchors(self, on_a: Vec2, on_b: Vec2) -> Self {
        Self { anchors: Anchors::Local([on_a, on_b]), ..self }
    }

    /// Sets the [`reference_angle`](Self::reference_angle).
    pub fn with_reference_angle(self, angle: f32) -> Self {
        Self { reference_angle: Some(angle), ..self }
    }

    /// Sets the [`limits`](Self::limits).
    pub fn with_limits(self, lower: f32, upper: f32) -> Self {
        Self { limits: Some([lower, upper]), ..self }
    }

    /// Sets the [`spring`](Self::spring) by its frequency.
    pub fn with_spring(self, hertz: f32, damping_ratio: f32) -> Self {
        Self { spring: Some(Spring::Frequency { hertz, damping_ratio }), ..self }
    }

    /// Sets the [`spring`](Self::spring) by its stiffness.
    pub fn with_stiffness(self, stiffness: f32, damping: f32) -> Self {
        Self { spring: Some(Spring::Stiffness { stiffness, damping }), ..self }
    }

    /// Sets the [`linear_spring`](Self::linear_spring).
    pub fn with_linear_spring(self, spring: Spring) -> Self {
        Self { linear_spring: Some(spring), ..self }
    }

    /// Sets the [`target`](Self::target).
    pub fn with_target(self, target: f32) -> Self {
        Self { target: Some(target), ..self }
    }

    /// Sets the [`target_point`](Self::target_point).
    pub fn with_target_point(self, point: Vec2) -> Self {
        Self { target_point: Some(point), ..self }
    }

    /// Sets the [`motor`](Self::motor).
    pub fn with_motor(self, speed: f32, max_effort: f32) -> Self {
        Self { motor: Some(Motor { speed, max_effort }), ..self }
    }

    /// Sets the [`break_force`](Self::break_force).
    pub fn with_break_force(self, force: f32) -> Self {
        Self { break_force: Some(force), ..self }
    }

    /// Sets the [`break_torque`](Self::break_torque).
    pub fn with_break_torque(self, torque: f32) -> Self {
        Self { break_torque: Some(torque), ..self }
    }

    /// Sets whether the two bodies collide with each other.
    pub fn with_collisions(self, collide_connected: bool) -> Self {
        Self { collide_connected, ..self }
    }

    pub(crate) fn is_gear(&self) -> bool {
        matches!(self.kind, JointKind::Gear { .. })
    }
}

impl MapEntities for Joint {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        self.entities = self.entities.map(|entity| mapper.get_mapped(entity));
    }
}
