//! The range of input that the engine accepts. Anything past it is an
//! [`Error::OutOfRange`]. Values are in the world's own units.

use crate::error::Error;
use crate::math::Vec2;

/// The largest coordinate, radius or side.
pub const MAX_LENGTH: f32 = 1.0e6;
/// The smallest radius or side.
pub const MIN_LENGTH: f32 = 1.0e-4;
/// The most corners of one convex polygon.
pub const MAX_VERTICES: usize = 1024;
/// The largest density.
pub const MAX_DENSITY: f32 = 1.0e6;
/// The smallest density other than zero.
pub const MIN_DENSITY: f32 = 1.0e-6;
/// The largest friction, rolling resistance or damping.
pub const MAX_COEFFICIENT: f32 = 1.0e4;
/// The largest angle, velocity, acceleration, force, torque or impulse.
pub const MAX_MAGNITUDE: f32 = 1.0e15;

pub(crate) fn within(what: &'static str, value: f32, min: f32, max: f32) -> Result<(), Error> {
    if (min..=max).contains(&value) { Ok(()) } else { Err(Error::OutOfRange { what, value, min, max }) }
}

pub(crate) fn size(what: &'static str, value: f32) -> Result<(), Error> {
    within(what, value, MIN_LENGTH, MAX_LENGTH)
}

pub(crate) fn point(what: &'static str, value: Vec2) -> Result<(), Error> {
    within(what, value.x, -MAX_LENGTH, MAX_LENGTH)?;
    within(what, value.y, -MAX_LENGTH, MAX_LENGTH)
}

pub(crate) fn coefficient(what: &'static str, value: f32) -> Result<(), Error> {
    within(what, value, 0.0, MAX_COEFFICIENT)
}

pub(crate) fn scalar(what: &'static str, value: f32) -> Result<(), Error> {
    within(what, value, -MAX_MAGNITUDE, MAX_MAGNITUDE)
}

pub(crate) fn vector(what: &'static str, value: Vec2) -> Result<(), Error> {
    scalar(what, value.x)?;
    scalar(what, value.y)
}
