//! Rays and shapes that move along a line.

use std::ops::ControlFlow;

use super::batch::{Batch, Meeting};
use super::filter::QueryFilter;
use super::hit::Hit;
use super::probe::{Cast, Ray, ShapeCast};
use crate::body::PartId;
use crate::error::Error;
use crate::math::{Pose, Vec2};
use crate::shape::Shape;
use crate::world::state::World;

/// The first search of a visit finds this many hits, so that one which stops early looks at little.
const FIRST_BATCH: usize = 8;
/// Each later search finds this many more, in 6 KiB of stack.
const LATER_BATCH: usize = 256;

impl World {
    /// The nearest hit of a ray from `origin` to `origin + travel`. The ray ignores any collider
    /// that it starts in.
    pub fn cast_ray(
        &self,
        origin: Vec2,
        travel: Vec2,
        filter: QueryFilter<'_>,
    ) -> Result<Option<Hit>, Error> {
        filter.check()?;
        Ok(self.first_hit(&Ray::new(origin, travel)?, &filter))
    }

    /// Like [`cast_ray`](Self::cast_ray), but returns every hit, nearest first.
    pub fn cast_ray_all(
        &self,
        origin: Vec2,
        travel: Vec2,
        filter: QueryFilter<'_>,
    ) -> Result<Vec<Hit>, Error> {
        filter.check()?;
        Ok(self.all_hits(&Ray::new(origin, travel)?, &filter))
    }

    /// Visits the hits of [`cast_ray_all`](Self::cast_ray_all) in the same order, until `visit` breaks. Returns the hit
    /// at which it did. It allocates nothing.
    ///
    /// It searches anew after the first 8 hits and after each 256 more. So for all of many thousands of hits,
    /// `cast_ray_all` is faster.
    ///
    /// ```
    /// # use phys::*;
    /// use std::ops::ControlFlow;
    /// # let mut world = World::new(WorldDef::default())?;
    /// # for x in 1..10 {
    /// #     let target = world.add_body(BodyDef::fixed().position(Vec2::new(x as f32, 0.0)))?;
    /// #     world.add_collider(target, ColliderDef::new(Shape::circle(0.25)?))?;
    /// # }
    /// // A bullet that passes through two targets, and stops in the third.
    /// let mut pierced = 0;
    /// let last = world.cast_ray_each(Vec2::ZERO, Vec2::new(20.0, 0.0), QueryFilter::default(), |_hit| {
    ///     pierced += 1;
    ///     if pierced < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    /// })?;
    /// assert_eq!(last.map(|hit| hit.distance), Some(2.75));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn cast_ray_each(
        &self,
        origin: Vec2,
        travel: Vec2,
        filter: QueryFilter<'_>,
        mut visit: impl FnMut(Hit) -> ControlFlow<()>,
    ) -> Result<Option<Hit>, Error> {
        filter.check()?;
        Ok(self.each_hit(&Ray::new(origin, travel)?, &filter, &mut visit).break_value())
    }

    /// The nearest hit of a shape that moves by `travel` without rotating. A collider that it touches or overlaps
    /// at the start is a hit at distance zero if the shape moves farther in, and is otherwise ignored.
    pub fn cast_shape(
        &self,
        shape: &Shape,
        pose: impl Into<Pose>,
        travel: Vec2,
        filter: QueryFilter<'_>,
    ) -> Result<Option<Hit>, Error> {
        filter.check()?;
        Ok(self.first_hit(&ShapeCast::new(shape, pose.into(), travel, &self.tuning)?, &filter))
    }

    /// Like [`cast_shape`](Self::cast_shape), but returns every hit, nearest first.
    pub fn cast_shape_all(
        &self,
        shape: &Shape,
        pose: impl Into<Pose>,
        travel: Vec2,
        filter: QueryFilter<'_>,
    ) -> Result<Vec<Hit>, Error> {
        filter.check()?;
        Ok(self.all_hits(&ShapeCast::new(shape, pose.into(), travel, &self.tuning)?, &filter))
    }

    /// Visits the hits of [`cast_shape_all`](Self::cast_shape_all), as [`cast_ray_each`](Self::cast_ray_each) does a
    /// ray's.
    pub fn cast_shape_each(
        &self,
        shape: &Shape,
        pose: impl Into<Pose>,
        travel: Vec2,
        filter: QueryFilter<'_>,
        mut visit: impl FnMut(Hit) -> ControlFlow<()>,
    ) -> Result<Option<Hit>, Error> {
        filter.check()?;
        let cast = ShapeCast::new(shape, pose.into(), travel, &self.tuning)?;
        Ok(self.each_hit(&cast, &filter, &mut visit).break_value())
    }

    #[inline(always)]
    fn filtered_meeting(&self, cast: &impl Cast, id: PartId, filter: &QueryFilter<'_>) -> Option<Meeting> {
        self.meeting(cast, id).filter(|meeting| {
            filter.sees(self, id.collider())
                && (!filter.one_way || self.bodies.part(id).is_solid_towards(meeting.normal))
        })
    }

    #[inline(always)]
    fn first_hit(&self, cast: &impl Cast, filter: &QueryFilter<'_>) -> Option<Hit> {
        let mut first: Option<Meeting> = None;
        self.broadphase.for_each_along(&self.bodies, cast.aabb_cast(), |id| {
            if let Some(meeting) = self.filtered_meeting(cast, id, filter)
                && first.is_none_or(|other| meeting.order() < other.order())
            {
                first = Some(meeting);
            }
            first.map_or(1.0, |first| first.fraction)
        });
        first.map(|meeting| cast.hit(self, meeting))
    }

    fn all_hits(&self, cast: &impl Cast, filter: &QueryFilter<'_>) -> Vec<Hit> {
        let mut all = Vec::new();
        self.broadphase.for_each_along(&self.bodies, cast.aabb_cast(), |id| {
            all.extend(self.filtered_meeting(cast, id, filter));
            1.0
        });
        // Adding zero turns -0 into 0, which would otherwise sort apart.
        all.sort_by(|a, b| (a.fraction + 0.0).total_cmp(&(b.fraction + 0.0)).then(a.part.cmp(&b.part)));
        all.dedup_by_key(|meeting| meeting.part);
        all.into_iter().map(|meeting| cast.hit(self, meeting)).collect()
    }

    /// A tree yields hits only roughly in order. So each search keeps the nearest that have not been visited, and
    /// those are visited once it is over.
    fn each_hit(
        &self,
        cast: &impl Cast,
        filter: &QueryFilter<'_>,
        visit: &mut dyn FnMut(Hit) -> ControlFlow<()>,
    ) -> ControlFlow<Hit> {
        let mut last = self.visit_batch::<FIRST_BATCH>(cast, filter, None, visit)?;
        while last.is_some() {
            last = self.visit_batch::<LATER_BATCH>(cast, filter, last, visit)?;
        }
        ControlFlow::Continue(())
    }

    #[inline(never)]
    fn visit_batch<const N: usize>(
        &self,
        cast: &impl Cast,
        filter: &QueryFilter<'_>,
        after: Option<Meeting>,
        visit: &mut dyn FnMut(Hit) -> ControlFlow<()>,
    ) -> ControlFlow<Hit, Option<Meeting>> {
        let mut batch = Batch::<N>::after(after);
        self.broadphase.for_each_along(&self.bodies, cast.aabb_cast(), |id| {
            if let Some(meeting) = self.filtered_meeting(cast, id, filter) {
                batch.offer(meeting);
            }
            batch.max_fraction()
        });
        batch.visit(|meeting| {
            let hit = cast.hit(self, meeting);
            visit(hit).map_break(|()| hit)
        })
    }
}
