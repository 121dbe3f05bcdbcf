//! A read-only view of a body.

use std::fmt;

use super::state::World;
use crate::body::{Body, BodyKind, Locks, STATIC_SLOT};
use crate::id::BodyId;
use crate::math::{Pose, Spatial, Vec2, clamp};
use crate::shape::MassProperties;

/// A read-only view of a body, from [`World::body`].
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
    fn spatial_velocity(&self) -> Spatial {
        self.world.bodies.motions.velocities[self.record.motion as usize]
    }

    /// Its id.
    pub fn id(&self) -> BodyId {
        self.world.bodies.id(self.slot)
    }

    /// Whether it is fixed, dynamic or kinematic.
    pub fn kind(&self) -> BodyKind {
        self.record.kind
    }

    /// The position of its origin in the world.
    #[inline]
    pub fn position(&self) -> Vec2 {
        self.world.bodies.frame(self.slot).position
    }

    /// Its angle in radians, from -π to π.
    pub fn angle(&self) -> f32 {
        self.world.bodies.angle(self.slot)
    }

    /// Its position and angle.
    pub fn pose(&self) -> Pose {
        Pose::new(self.position(), self.angle())
    }

    /// Its pose part of the way through the last tick, from 0 to 1. Draw it at
    /// [`World::tick_fraction`] for smooth motion at any frame rate.
    pub fn interpolated(&self, fraction: f32) -> Pose {
        match self.record.motion {
            STATIC_SLOT => self.pose(),
            motion => self.world.bodies.motions.pose_between(motion, clamp(fraction, 0.0, 1.0)),
        }
    }

    /// Its centre of mass in the world. For a fixed or kinematic body, this is its origin.
    pub fn center_of_mass(&self) -> Vec2 {
        match self.record.motion {
            STATIC_SLOT => self.position(),
            motion => self.world.bodies.motions.poses[motion as usize].position(),
        }
    }

    /// The velocity of its centre of mass.
    #[inline]
    pub fn velocity(&self) -> Vec2 {
        self.spatial_velocity().linear()
    }

    /// Its angular velocity, in radians a second.
    #[inline]
    pub fn angular_velocity(&self) -> f32 {
        self.spatial_velocity().angular
    }

    /// The velocity of the body at `point`, which is in world coordinates.
    pub fn velocity_at(&self, point: Vec2) -> Vec2 {
        self.velocity() + (point - self.center_of_mass()).perp() * self.angular_velocity()
    }

    /// Its mass, centre and inertia. All are zero unless it is dynamic.
    pub fn mass_properties(&self) -> MassProperties {
        let motion = &self.world.bodies.motions.details[self.record.motion];
        MassProperties {
            mass: motion.mass,
            center: self.world.bodies.motions.caches[self.record.motion as usize].local_center(),
            inertia: motion.inertia,
        }
    }

    /// Its mass; zero unless it is dynamic.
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

    /// The rate at which its velocity decays, per second.
    pub fn linear_damping(&self) -> f32 {
        self.record.properties.linear_damping
    }

    /// The rate at which its angular velocity decays, per second.
    pub fn angular_damping(&self) -> f32 {
        self.record.properties.angular_damping
    }

    /// The factor applied to gravity for this body.
    pub fn gravity_scale(&self) -> f32 {
        self.record.properties.gravity_scale
    }

    /// The force that acts on it in every tick.
    pub fn constant_force(&self) -> Vec2 {
        self.record.properties.constant.force
    }

    /// The force that acts on it in every tick and turns with it, in its own frame.
    pub fn constant_local_force(&self) -> Vec2 {
        self.record.properties.constant.local_force
    }

    /// The torque that acts on it in every tick.
    pub fn constant_torque(&self) -> f32 {
        self.record.properties.constant.torque
    }

    /// Its own speed cap.
    pub fn max_speed(&self) -> Option<f32> {
        self.record.properties.caps.linear
    }

    /// Its own cap on angular velocity.
    pub fn max_angular_velocity(&self) -> Option<f32> {
        self.record.properties.caps.angular
    }

    /// Its locked axes.
    pub fn locks(&self) -> Locks {
        self.record.properties.locks
    }

    /// Whether it may fall asleep.
    pub fn can_sleep(&self) -> bool {
        self.record.properties.can_sleep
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

    /// The number set with [`BodyDef::user_data`](crate::BodyDef::user_data) or [`World::set_user_data`].
    pub fn user_data(&self) -> u64 {
        self.record.user_data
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
