//! Read-only views of bodies and colliders.

use std::fmt;

use super::World;
use crate::body::{Body, BodyKind, Collider, Filter, STILL};
use crate::id::{BodyId, ColliderId};
use crate::math::{Row, Vec2, wrap_angle};
use crate::shape::{MassProperties, Shape};

/// A body, from [`World::body`].
#[derive(Clone, Copy)]
pub struct BodyRef<'a> {
    pub(super) world: &'a World,
    pub(super) slot: u32,
    pub(super) record: &'a Body,
}

impl<'a> BodyRef<'a> {
    #[inline]
    pub(super) fn new(world: &'a World, slot: u32) -> Self {
        Self { world, slot, record: &world.bodies.records[slot] }
    }

    #[inline]
    fn velocity_row(&self) -> Row {
        self.world.bodies.motions.velocities[self.record.motion as usize]
    }

    /// Its id.
    pub fn id(&self) -> BodyId {
        self.world.bodies.id(self.slot)
    }

    /// How it moves.
    pub fn kind(&self) -> BodyKind {
        self.record.kind
    }

    /// Where its origin is.
    #[inline]
    pub fn position(&self) -> Vec2 {
        self.world.bodies.frame(self.slot).position
    }

    /// Radians, from -π to π.
    pub fn angle(&self) -> f32 {
        match self.record.motion {
            STILL => self.record.angle,
            motion => wrap_angle(self.world.bodies.motions.poses[motion as usize].angular()),
        }
    }

    /// Where its centre of mass is. For a fixed body, its origin.
    pub fn center_of_mass(&self) -> Vec2 {
        match self.record.motion {
            STILL => self.position(),
            motion => self.world.bodies.motions.poses[motion as usize].linear(),
        }
    }

    /// The velocity of its centre of mass.
    #[inline]
    pub fn velocity(&self) -> Vec2 {
        self.velocity_row().linear()
    }

    /// Radians a second.
    #[inline]
    pub fn angular_velocity(&self) -> f32 {
        self.velocity_row().angular()
    }

    /// The velocity of the part of it that is at `point` in the world.
    pub fn velocity_at(&self, point: Vec2) -> Vec2 {
        self.velocity() + (point - self.center_of_mass()).perp() * self.angular_velocity()
    }

    /// Its mass, centre and inertia. All are zero for a fixed body.
    pub fn mass_properties(&self) -> MassProperties {
        let motion = &self.world.bodies.motions.details[self.record.motion];
        MassProperties { mass: motion.mass, center: motion.local_center, inertia: motion.inertia }
    }

    /// Its mass; zero for a fixed body.
    pub fn mass(&self) -> f32 {
        self.mass_properties().mass
    }

    /// Takes a point from the body's frame to the world.
    pub fn to_world(&self, local_point: Vec2) -> Vec2 {
        self.world.bodies.frame(self.slot).apply(local_point)
    }

    /// Takes a point from the world to the body's frame.
    pub fn to_local(&self, world_point: Vec2) -> Vec2 {
        self.world.bodies.frame(self.slot).undo(world_point)
    }

    /// Per second.
    pub fn linear_damping(&self) -> f32 {
        self.record.linear_damping
    }

    /// Per second.
    pub fn angular_damping(&self) -> f32 {
        self.record.angular_damping
    }

    /// Whether the next tick will move it. A fixed or disabled body is never awake.
    #[inline]
    pub fn is_awake(&self) -> bool {
        self.world.bodies.motions.awake.contains(self.record.motion)
    }

    /// Whether it takes part in the simulation.
    pub fn is_enabled(&self) -> bool {
        self.record.enabled
    }

    /// The caller's number.
    pub fn user_data(&self) -> u64 {
        self.record.user_data
    }

    /// Its colliders, newest first.
    pub fn colliders(&self) -> impl Iterator<Item = ColliderRef<'a>> + use<'a> {
        let world = self.world;
        world.bodies.colliders_of(self.slot).map(move |slot| ColliderRef::new(world, slot))
    }
}

impl fmt::Debug for BodyRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BodyRef")
            .field("id", &self.id())
            .field("kind", &self.kind())
            .field("position", &self.position())
            .field("angle", &self.angle())
            .field("velocity", &self.velocity())
            .finish_non_exhaustive()
    }
}

/// A collider, from [`World::collider`].
#[derive(Clone, Copy)]
pub struct ColliderRef<'a> {
    world: &'a World,
    slot: u32,
    record: &'a Collider,
}

impl<'a> ColliderRef<'a> {
    pub(super) fn new(world: &'a World, slot: u32) -> Self {
        Self { world, slot, record: &world.bodies.colliders[slot] }
    }

    /// Its id.
    pub fn id(&self) -> ColliderId {
        self.world.bodies.collider_id(self.slot)
    }

    /// The body that it is on.
    pub fn body(&self) -> BodyRef<'a> {
        BodyRef::new(self.world, self.record.body)
    }

    /// Its shape, in the body's frame.
    pub fn shape(&self) -> &'a Shape {
        &self.record.shape
    }

    /// Mass per unit of area.
    pub fn density(&self) -> f32 {
        self.record.material.density
    }

    /// See [`ColliderDef::friction`](crate::ColliderDef::friction).
    pub fn friction(&self) -> f32 {
        self.record.material.friction
    }

    /// See [`ColliderDef::restitution`](crate::ColliderDef::restitution).
    pub fn restitution(&self) -> f32 {
        self.record.material.restitution
    }

    /// See [`ColliderDef::rolling_resistance`](crate::ColliderDef::rolling_resistance).
    pub fn rolling_resistance(&self) -> f32 {
        self.record.material.rolling_resistance
    }

    /// What it may touch.
    pub fn filter(&self) -> Filter {
        self.record.filter
    }

    /// The caller's number.
    pub fn user_data(&self) -> u64 {
        self.record.user_data
    }
}

impl fmt::Debug for ColliderRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ColliderRef")
            .field("id", &self.id())
            .field("shape", self.shape())
            .finish_non_exhaustive()
    }
}
