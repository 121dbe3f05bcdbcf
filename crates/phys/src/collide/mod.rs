//! The narrow phase: where two shapes touch, or when they will. It knows shapes and frames, not bodies.

mod cast;
mod clip;
mod closest;
mod lanes;
mod polygons;
mod small;

pub(crate) use cast::{Aim, Cast, Casts, Path, Sweep, cast};
pub use closest::Closest;
pub(crate) use closest::closest;
pub(crate) use lanes::{Couple, Manifolds};
pub(crate) use polygons::with_plane;
pub(crate) use small::Outline;

use crate::math::{Transform, Vec2};
use crate::shape::Shape;
use crate::simd::Frame;

/// The share of the slop by which the second shape's axis must win, so that ties do not flicker.
const AXIS_PREFERENCE: f32 = 0.1;

/// A place where two shapes touch or nearly do.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ManifoldPoint {
    /// Midway between the surfaces, measured from the first shape's frame along the world's axes.
    pub offset: Vec2,
    /// Along the normal; negative in overlap.
    pub gap: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Manifold {
    /// From the first shape to the second.
    pub normal: Vec2,
    /// The gap between the whole shapes along the normal, and so a lower bound on their distance.
    pub gap: f32,
    /// The edge of each shape that takes part. With a point's index it is that point's id across ticks:
    /// clipped or not, and whichever shape gives the normal.
    pub features: [u16; 2],
    pub count: u8,
    /// In order along `normal.perp()`.
    pub points: [ManifoldPoint; 2],
}

impl Manifold {
    /// One point between cores that are `distance` apart, the second of them at `on_second`.
    #[inline(always)]
    fn single(normal: Vec2, distance: f32, on_second: Vec2, radii: [f32; 2], features: [u16; 2]) -> Self {
        let gap = distance - radii[0] - radii[1];
        let point = ManifoldPoint { offset: on_second - normal * (radii[1] + 0.5 * gap), gap };
        Self { normal, gap, features, count: 1, points: [point; 2] }
    }

    #[inline(always)]
    pub fn apart(normal: Vec2, gap: f32) -> Self {
        Self { normal, gap, ..Self::default() }
    }

    /// The same manifold with the shapes' roles exchanged.
    #[inline(always)]
    fn flipped(self) -> Self {
        Self {
            normal: -self.normal,
            features: [self.features[1], self.features[0]],
            points: [self.points[1], self.points[0]],
            ..self
        }
    }

    #[inline(always)]
    pub fn transformed(self, frame: Transform) -> Self {
        let [first, second] = self.points;
        Self {
            normal: frame.rotation.apply(self.normal),
            points: [
                ManifoldPoint { offset: frame.apply(first.offset), gap: first.gap },
                ManifoldPoint { offset: frame.apply(second.offset), gap: second.gap },
            ],
            ..self
        }
    }
}

impl Tolerance {
    /// For a manifold at any distance.
    pub const ANY: Self = Self { reach: f32::MAX, slop: 0.0 };
}

/// How near counts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tolerance {
    /// Shapes farther apart than this may get no points.
    pub reach: f32,
    /// Gaps that differ by much less than this are equal.
    pub slop: f32,
}

/// The manifold of two shapes in their frames.
#[inline]
pub(crate) fn collide(shapes: [&Shape; 2], frames: [Transform; 2], tolerance: Tolerance) -> Manifold {
    // Working in one shape's frame keeps precision far from the origin.
    let second_in_first = frames[0].relative(frames[1]);
    let to_world = Transform { position: Vec2::ZERO, rotation: frames[0].rotation };
    let radii = [shapes[0].radius(), shapes[1].radius()];
    let local = match (shapes[0].corners(), shapes[1].corners()) {
        ([plane], core) if radii[0] == 0.0 => with_plane(*plane, core, second_in_first, radii),
        (core, [plane]) if radii[1] == 0.0 => {
            let first_in_second = second_in_first.relative(Transform::default());
            with_plane(*plane, core, first_in_second, [0.0, radii[0]]).flipped().transformed(second_in_first)
        }
        (_, [center]) => with_circle(shapes[0], second_in_first.apply(center.point), radii[1]),
        ([center], _) => with_circle(shapes[1], second_in_first.undo(center.point), radii[0])
            .flipped()
            .transformed(second_in_first),
        (first, second) if first.len() <= 4 && second.len() <= 4 => {
            let outlines = [Outline::<f32, 4>::load((), [shapes[0]]), Outline::load((), [shapes[1]])];
            return outlines.manifolds((), &[frames[0].into(), frames[1].into()], tolerance.slop).into();
        }
        (first, second) => polygons::collide([first, second], radii, second_in_first, tolerance),
    };
    local.transformed(to_world)
}

/// Any two shapes.
impl Couple<f32> for [&Shape; 2] {
    #[inline(always)]
    fn manifolds(&self, (): (), [a, b]: &[Frame<f32>; 2], slop: f32) -> Manifolds<f32> {
        collide(*self, [(*a).into(), (*b).into()], Tolerance { slop, ..Tolerance::ANY }).into()
    }
}

#[inline(always)]
fn with_circle(shape: &Shape, center: Vec2, radius: f32) -> Manifold {
    let (normal, distance, edge) = shape.core_distance(center);
    Manifold::single(normal, distance, center, [shape.radius(), radius], [edge as u16, 0])
}

#[cfg(test)]
mod tests;
