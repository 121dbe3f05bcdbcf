//! How a caller describes a new body.

use crate::error::Error;
use crate::limits;
use crate::math::Vec2;
use crate::store::{Digest, Hasher};

/// How a body moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BodyKind {
    /// Stays where it is put, whatever hits it.
    #[default]
    Fixed,
    /// Moved by gravity, forces and contacts.
    Dynamic,
}

impl Digest for BodyKind {
    fn digest(&self, hasher: &mut Hasher) {
        hasher.word(*self as u64);
    }
}

/// A body to add with [`World::add_body`](crate::World::add_body). It starts at rest on the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct BodyDef {
    pub(crate) kind: BodyKind,
    pub(crate) position: Vec2,
    pub(crate) angle: f32,
    pub(crate) velocity: Vec2,
    pub(crate) angular_velocity: f32,
    pub(crate) linear_damping: f32,
    pub(crate) angular_damping: f32,
    pub(crate) enabled: bool,
    pub(crate) user_data: u64,
}

impl BodyDef {
    /// A body of the given kind.
    pub fn new(kind: BodyKind) -> Self {
        Self {
            kind,
            position: Vec2::ZERO,
            angle: 0.0,
            velocity: Vec2::ZERO,
            angular_velocity: 0.0,
            linear_damping: 0.0,
            angular_damping: 0.0,
            enabled: true,
            user_data: 0,
        }
    }

    /// A body that stays where it is put. It ignores the velocities set here.
    pub fn fixed() -> Self {
        Self::new(BodyKind::Fixed)
    }

    /// A body that gravity, forces and contacts move. Its mass comes from its colliders; while they have
    /// none it has a mass of 1 and cannot be made to turn.
    pub fn dynamic() -> Self {
        Self::new(BodyKind::Dynamic)
    }

    /// Where the body's origin is.
    pub fn position(self, position: Vec2) -> Self {
        Self { position, ..self }
    }

    /// Radians, from the x axis towards the y axis.
    pub fn angle(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    /// The velocity of the centre of mass.
    pub fn velocity(self, velocity: Vec2) -> Self {
        Self { velocity, ..self }
    }

    /// Radians a second.
    pub fn angular_velocity(self, angular_velocity: f32) -> Self {
        Self { angular_velocity, ..self }
    }

    /// Velocity decays as `exp(-damping x seconds)`.
    pub fn linear_damping(self, linear_damping: f32) -> Self {
        Self { linear_damping, ..self }
    }

    /// Spin decays as `exp(-damping x seconds)`.
    pub fn angular_damping(self, angular_damping: f32) -> Self {
        Self { angular_damping, ..self }
    }

    /// A disabled body neither moves nor collides.
    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    /// A number of the caller's. It never affects the simulation.
    pub fn user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        limits::point("position", self.position)?;
        limits::scalar("angle", self.angle)?;
        limits::vector("velocity", self.velocity)?;
        limits::scalar("angular velocity", self.angular_velocity)?;
        limits::coefficient("linear damping", self.linear_damping)?;
        limits::coefficient("angular damping", self.angular_damping)
    }
}
