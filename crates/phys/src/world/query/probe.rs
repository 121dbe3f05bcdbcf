//! What a query tests each part with. Queries of the whole world and of one collider share these.

use super::batch::Meeting;
use super::hit::{Hit, checked_frame};
use crate::body::{Part, PartId};
use crate::broadphase::AabbCast;
use crate::collide::{CastTarget, SweptShape, Tolerance, cast, closest, collide};
use crate::error::Error;
use crate::limits;
use crate::math::{Aabb, Pose, Transform, Vec2, max};
use crate::shape::Shape;
use crate::tuning::Tuning;
use crate::world::state::World;

/// A shape cast stops within this share of the slop.
const PRECISION: f32 = 0.1;
const CAST_STEPS: u32 = 32;

/// A ray or a shape that moves along a line.
pub(super) trait Cast {
    fn aabb_cast(&self) -> AabbCast;

    /// The fraction at which it meets a part, and the part's outward normal there.
    fn meet(&self, part: &Part<'_>) -> Option<(f32, Vec2)>;

    fn hit(&self, world: &World, meeting: Meeting) -> Hit;
}

pub(super) struct Ray {
    origin: Vec2,
    travel: Vec2,
}

impl Ray {
    #[inline]
    pub fn new(origin: Vec2, travel: Vec2) -> Result<Self, Error> {
        limits::point("origin", origin)?;
        limits::point("travel", travel)?;
        Ok(Self { origin, travel })
    }
}

impl Cast for Ray {
    #[inline(always)]
    fn aabb_cast(&self) -> AabbCast {
        AabbCast::new(Aabb::at(self.origin), self.travel)
    }

    #[inline(always)]
    fn meet(&self, part: &Part<'_>) -> Option<(f32, Vec2)> {
        part.cast_ray(self.origin, self.travel)
    }

    #[inline]
    fn hit(&self, world: &World, Meeting { part, fraction, normal }: Meeting) -> Hit {
        world.hit(part, self.origin + self.travel * fraction, normal, fraction, self.travel.length())
    }
}

pub(super) struct ShapeCast<'a> {
    sweep: SweptShape<'a>,
    travel: Vec2,
    slop: f32,
}

impl<'a> ShapeCast<'a> {
    pub fn new(shape: &'a Shape, pose: Pose, travel: Vec2, tuning: &Tuning) -> Result<Self, Error> {
        let frame = checked_frame(shape, pose)?;
        limits::point("travel", travel)?;
        Ok(Self { sweep: SweptShape::straight(shape, frame, travel), travel, slop: tuning.slop })
    }
}

impl Cast for ShapeCast<'_> {
    fn aabb_cast(&self) -> AabbCast {
        AabbCast::new(self.sweep.shape.bounds(self.sweep.frame()).grown(self.slop), self.travel)
    }

    fn meet(&self, part: &Part<'_>) -> Option<(f32, Vec2)> {
        let (sweep, travel, slop) = (&self.sweep, self.travel, PRECISION * self.slop);
        // Measured from the part, each step of the cast rounds by less. What is left must not take it through a segment.
        let offset = sweep.frame().position - part.frame.position;
        let frames = [
            Transform { position: Vec2::ZERO, ..part.frame },
            Transform { position: offset, ..sweep.frame() },
        ];
        let reach = part.shape.core_radius(Vec2::ZERO) + sweep.shape.core_radius(Vec2::ZERO);
        let rounding = f32::EPSILON * (offset.abs().element_sum() + reach);
        let start = collide([part.shape, sweep.shape], frames, Tolerance { max_distance: f32::MAX, slop });
        let hit = cast(
            &[
                SweptShape::straight(part.shape, frames[0], Vec2::ZERO),
                SweptShape::straight(sweep.shape, frames[1], travel),
            ],
            start,
            CastTarget { separation: rounding, slop: max(slop, rounding), max_steps: CAST_STEPS },
        )?;
        (hit.manifold.normal.dot(travel) < 0.0).then_some((hit.fraction, hit.manifold.normal))
    }

    fn hit(&self, world: &World, Meeting { part: id, fraction, normal }: Meeting) -> Hit {
        let part = world.bodies.part(id);
        let closest = closest([part.shape, self.sweep.shape], [part.frame, self.sweep.frame_at(fraction)]);
        world.hit(id, closest.points[0], normal, fraction, self.travel.length())
    }
}

/// A point or a shape that stays where it is.
#[derive(Clone, Copy)]
pub(super) enum Overlap<'a> {
    Point(Vec2),
    Shape(&'a Shape, Transform),
}

impl<'a> Overlap<'a> {
    pub fn point(point: Vec2) -> Result<Self, Error> {
        limits::point("point", point).map(|()| Self::Point(point))
    }

    pub fn shape(shape: &'a Shape, pose: Pose) -> Result<Self, Error> {
        checked_frame(shape, pose).map(|frame| Self::Shape(shape, frame))
    }

    pub fn bounds(self) -> Aabb {
        match self {
            Self::Point(point) => Aabb::at(point),
            Self::Shape(shape, frame) => shape.bounds(frame),
        }
    }

    pub fn touches(self, part: &Part<'_>) -> bool {
        let separation = match self {
            Self::Point(point) => part.shape.distance(part.frame.undo(point)).1,
            Self::Shape(shape, frame) => {
                let exact = Tolerance { max_distance: 0.0, slop: 0.0 };
                collide([part.shape, shape], [part.frame, frame], exact).separation
            }
        };
        separation <= 0.0
    }
}

impl World {
    #[inline(always)]
    pub(super) fn meeting(&self, cast: &impl Cast, part: PartId) -> Option<Meeting> {
        cast.meet(&self.bodies.part(part)).map(|(fraction, normal)| Meeting { part, fraction, normal })
    }
}
