//! The range of input that the engine accepts. Anything past it is an
//! [`Error::OutOfRange`]. Values are in the world's own units.

use crate::error::Error;
use crate::math::Vec2;

/// The largest coordinate, radius or side.
pub const MAX_LENGTH: f32 = 1.0e6;
/// The smallest radius or side.
pub const MIN_LENGTH: f32 = 1.0e-4;
/// The most points of one polygon or concave outline.
pub const MAX_VERTICES: usize = 1024;
/// The most points of one chain, or of a set whose hull is wanted.
pub const MAX_POINTS: usize = 1 << 20;
/// The most bodies, colliders, joints or regions of one world.
pub const MAX_COUNT: usize = 1 << 24;
/// The most cells of one tile grid.
pub const MAX_CELLS: usize = 1 << 28;
/// The most bodies that one query can [exclude](crate::QueryFilter::exclude).
pub const MAX_EXCLUDED: usize = 8;
/// The largest mass or inertia that can be set outright.
pub const MAX_MASS: f32 = 1.0e18;
/// The smallest mass, and the smallest inertia other than zero.
pub const MIN_MASS: f32 = 1.0e-12;
/// The largest density.
pub const MAX_DENSITY: f32 = 1.0e6;
/// The smallest density other than zero.
pub const MIN_DENSITY: f32 = 1.0e-6;
/// The largest friction, rolling resistance, damping, gravity scale or spring frequency.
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

pub(crate) fn count(what: &'static str, count: usize, max: usize) -> Result<(), Error> {
    let (value, too_many) = (count as f32, count > max);
    if too_many { Err(Error::OutOfRange { what, value, min: 0.0, max: max as f32 }) } else { Ok(()) }
}

/// The unit vector along `value`.
pub(crate) fn direction(what: &'static str, value: Vec2) -> Result<Vec2, Error> {
    vector(what, value)?;
    let (direction, _) = crate::math::direction_and_length(value, Vec2::ZERO);
    // One that is a unit vector already is kept bit for bit, so that checking twice changes nothing.
    let is_unit = (value.length_squared() - 1.0).abs() < 1.0e-5;
    if direction == Vec2::ZERO { Err(Error::NoLength) } else { Ok(if is_unit { value } else { direction }) }
}
