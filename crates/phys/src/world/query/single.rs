//! Tests against one collider.

use super::batch::Meeting;
use super::hit::Hit;
use super::probe::{Cast, Overlap, Ray, ShapeCast};
use crate::broadphase::{parts_in, trace_parts};
use crate::error::Error;
use crate::math::{Pose, Vec2};
use crate::shape::Shape;
use crate::world::collider_ref::ColliderRef;

/// Tests against this collider alone, in world coordinates. They allocate nothing, and work on a sensor or a disabled
/// body too. A tile grid is tested by its cells and side walls.
impl ColliderRef<'_> {
    /// Where a ray first hits it, by the rules of [`World::cast_ray`](crate::World::cast_ray).
    pub fn cast_ray(&self, origin: Vec2, travel: Vec2) -> Result<Option<Hit>, Error> {
        Ok(self.first_hit(&Ray::new(origin, travel)?))
    }

    /// Where a moving shape first hits it, by the rules of [`World::cast_shape`](crate::World::cast_shape).
    pub fn cast_shape(
        &self,
        shape: &Shape,
        pose: impl Into<Pose>,
        travel: Vec2,
    ) -> Result<Option<Hit>, Error> {
        Ok(self.first_hit(&ShapeCast::new(shape, pose.into(), travel, &self.world.tuning)?))
    }

    /// Whether a point is inside it or on its surface.
    pub fn contains_point(&self, point: Vec2) -> Result<bool, Error> {
        Ok(self.is_touched_by(Overlap::point(point)?))
    }

    /// Whether a shape touches or overlaps it.
    pub fn overlaps_shape(&self, shape: &Shape, pose: impl Into<Pose>) -> Result<bool, Error> {
        Ok(self.is_touched_by(Overlap::shape(shape, pose.into())?))
    }

    fn first_hit(&self, cast: &impl Cast) -> Option<Hit> {
        let mut first: Option<Meeting> = None;
        trace_parts(&self.world.bodies, self.slot, cast.aabb_cast(), 1.0, &mut |id| {
            if let Some(meeting) = self.world.meeting(cast, id)
                && first.is_none_or(|other| meeting.order() < other.order())
            {
                first = Some(meeting);
            }
            first.map_or(1.0, |first| first.fraction)
        });
        first.map(|meeting| cast.hit(self.world, meeting))
    }

    fn is_touched_by(&self, overlap: Overlap<'_>) -> bool {
        let bodies = &self.world.bodies;
        parts_in(bodies, self.slot, overlap.bounds(), &self.world.tuning)
            .any(|id| overlap.touches(&bodies.part(id)))
    }
}
