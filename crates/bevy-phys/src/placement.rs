//! Where a chain of `Transform`s puts an entity in the plane.
//!
//! `GlobalTransform` will not do: it is a frame late, it holds interpolated poses, and its SIMD rounds differently
//! on different CPUs.

use bevy::prelude::*;
use phys::{Pose, Shape, trig};

use crate::math::{ToBevy, ToPhys, angle_of};

/// The corners of the polygon that stands for a circle under an uneven scale. It is within 0.5% of the ellipse.
const ELLIPSE_CORNERS: u32 = 32;
/// Axes that differ from a rotation and an even scale by less than this share keep a circle round.
const ROUND_TOLERANCE: f32 = 1.0e-4;

/// An affine map, with the angle and scale that a rigid body takes from it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    pub origin: Vec2,
    axes: [Vec2; 2],
    pub angle: f32,
    pub scale: Vec2,
    /// Nothing in the chain is scaled.
    is_rigid: bool,
}

impl Placement {
    pub const IDENTITY: Self =
        Self { origin: Vec2::ZERO, axes: [Vec2::X, Vec2::Y], angle: 0.0, scale: Vec2::ONE, is_rigid: true };

    /// The placement of a child.
    pub fn then(&self, local: &Transform) -> Self {
        let (angle, scale) = (angle_of(local.rotation), local.scale.truncate());
        let heading = trig::heading(angle).to_bevy();
        Self {
            origin: self.point(local.translation.truncate()),
            axes: [self.vector(heading * scale.x), self.vector(heading.perp() * scale.y)],
            angle: self.angle + self.handedness() * angle,
            scale: self.scale * scale,
            is_rigid: self.is_rigid && scale == Vec2::ONE,
        }
    }

    /// What is left of it within a body's own frame.
    pub fn scale_alone(&self) -> Self {
        let Self { scale, .. } = *self;
        let axes = [Vec2::new(scale.x, 0.0), Vec2::new(0.0, scale.y)];
        Self { axes, scale, is_rigid: scale == Vec2::ONE, ..Self::IDENTITY }
    }

    pub fn point(&self, local: Vec2) -> Vec2 {
        self.origin + self.vector(local)
    }

    fn vector(&self, local: Vec2) -> Vec2 {
        self.axes[0] * local.x + self.axes[1] * local.y
    }

    /// A surface's normal maps by the inverse transpose. The result is not a unit vector.
    pub fn normal(&self, local: Vec2) -> Vec2 {
        // Adding zero turns -0 into 0, which the engine's hash tells apart.
        (self.axes[0] * local.y - self.axes[1] * local.x).perp() * self.handedness() + Vec2::ZERO
    }

    /// -1 if it mirrors, which reverses its children's angles.
    fn handedness(&self) -> f32 {
        if (self.scale.x < 0.0) == (self.scale.y < 0.0) { 1.0 } else { -1.0 }
    }

    /// The local pose of a child that has this pose in the world. Under a scale of zero it is not finite.
    pub fn undo(&self, pose: Pose) -> Pose {
        let ([x, y], offset) = (self.axes, pose.position.to_bevy() - self.origin);
        let position = Vec2::new(offset.perp_dot(y), x.perp_dot(offset)) / x.perp_dot(y);
        Pose::new(position.to_phys(), self.handedness() * (pose.angle - self.angle))
    }

    /// The image of a shape. It is exact, except for round parts under an uneven scale.
    pub fn shape(&self, shape: &Shape) -> Result<Shape, phys::Error> {
        if *self == Self::IDENTITY {
            return Ok(shape.clone());
        }
        if self.is_rigid {
            return shape.placed(self.origin.to_phys(), self.angle);
        }
        let map = |point: phys::Vec2| self.point(point.to_bevy()).to_phys();
        let core: Vec<phys::Vec2> = shape.vertices().map(map).collect();
        if let Some(normal) = shape.half_plane_normal() {
            return Shape::half_plane(core[0], self.normal(normal.to_bevy()).to_phys());
        }
        let [x, y] = self.axes;
        let is_even = (x.perp() * self.handedness() - y).length() <= ROUND_TOLERANCE * x.length();
        let radius = shape.radius() * x.length();
        match core[..] {
            [a, b] if shape.radius() == 0.0 => Shape::segment(a, b),
            _ if shape.radius() == 0.0 => Shape::polygon(&core),
            [center] if is_even => Shape::capsule(center, center, radius),
            [a, b] if is_even => Shape::capsule(a, b, radius),
            _ if is_even => Shape::polygon(&core)?.rounded(radius),
            _ => {
                let step = std::f32::consts::TAU / ELLIPSE_CORNERS as f32;
                let ring =
                    (0..ELLIPSE_CORNERS).map(|index| trig::heading(step * index as f32) * shape.radius());
                let points = ring.flat_map(|out| shape.vertices().map(move |vertex| map(vertex + out)));
                Shape::hull(&points.collect::<Vec<_>>())
            }
        }
    }
}
