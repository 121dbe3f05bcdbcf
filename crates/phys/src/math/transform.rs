//! Rotations and rigid transforms. Sine and cosine are our own polynomials, so no platform's maths
//! library reaches a result.

use std::f32::consts::PI;

use super::{Row, Vec2};
use crate::simd::Real;

/// The same direction as `angle`, from -π to π.
#[inline]
pub(crate) fn wrap_angle(angle: f32) -> f32 {
    if angle.abs() <= PI {
        return angle;
    }
    libm::remainder(f64::from(angle), std::f64::consts::TAU) as f32
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rotation {
    pub cos: f32,
    pub sin: f32,
}

impl Rotation {
    pub const IDENTITY: Self = Self { cos: 1.0, sin: 0.0 };

    /// Accurate to about 1e-7 for angles of up to a few hundred radians.
    #[inline]
    pub fn new(angle: f32) -> Self {
        let [cos, sin] = angle.cos_sin(());
        Self { cos, sin }
    }

    #[inline(always)]
    pub fn apply(self, v: Vec2) -> Vec2 {
        Vec2::new(self.cos * v.x - self.sin * v.y, self.sin * v.x + self.cos * v.y)
    }

    #[inline(always)]
    pub fn undo(self, v: Vec2) -> Vec2 {
        Vec2::new(self.cos * v.x + self.sin * v.y, self.cos * v.y - self.sin * v.x)
    }
}

/// Where something is, and how it is turned. A [`Vec2`] converts to a pose with no turn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// Where its origin is.
    pub position: Vec2,
    /// Radians, from the x axis towards the y axis.
    pub angle: f32,
}

impl Pose {
    /// A pose from its parts.
    pub fn new(position: Vec2, angle: f32) -> Self {
        Self { position, angle }
    }

    /// Takes a point from this pose's frame to the world.
    pub fn to_world(self, local_point: Vec2) -> Vec2 {
        Transform::new(self.position, self.angle).apply(local_point)
    }
}

impl From<Vec2> for Pose {
    fn from(position: Vec2) -> Self {
        Self { position, angle: 0.0 }
    }
}

/// Takes points from a body's own frame to the world: rotate, then move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Transform {
    pub position: Vec2,
    pub rotation: Rotation,
}

impl Default for Transform {
    fn default() -> Self {
        Self { position: Vec2::ZERO, rotation: Rotation::IDENTITY }
    }
}

impl Transform {
    pub fn new(position: Vec2, angle: f32) -> Self {
        Self { position, rotation: Rotation::new(wrap_angle(angle)) }
    }

    #[inline(always)]
    pub fn from_row(Row([x, y, cos, sin]): Row) -> Self {
        Self { position: Vec2::new(x, y), rotation: Rotation { cos, sin } }
    }

    #[inline(always)]
    pub fn row(self) -> Row {
        Row([self.position.x, self.position.y, self.rotation.cos, self.rotation.sin])
    }

    /// The frame at `angle` that puts `local_center` on `center`.
    #[inline]
    pub fn around(center: Vec2, angle: f32, local_center: Vec2) -> Self {
        let rotation = Rotation::new(angle);
        Self { position: center - rotation.apply(local_center), rotation }
    }

    #[inline(always)]
    pub fn apply(self, point: Vec2) -> Vec2 {
        self.rotation.apply(point) + self.position
    }

    #[inline(always)]
    pub fn undo(self, point: Vec2) -> Vec2 {
        self.rotation.undo(point - self.position)
    }

    /// `other`, as seen from this frame.
    #[inline(always)]
    pub fn relative(self, other: Self) -> Self {
        let turn = self.rotation.undo(Vec2::new(other.rotation.cos, other.rotation.sin));
        Self { position: self.undo(other.position), rotation: Rotation { cos: turn.x, sin: turn.y } }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sine_and_cosine_match_double_precision() {
        for step in -200_000..=200_000 {
            let angle = step as f32 * 1.0e-3;
            let rotation = Rotation::new(angle);
            assert!((f64::from(rotation.sin) - f64::from(angle).sin()).abs() < 2.0e-7, "sin {angle}");
            assert!((f64::from(rotation.cos) - f64::from(angle).cos()).abs() < 2.0e-7, "cos {angle}");
        }
    }
}
