//! What is at a place, and what is nearest to it.

use std::ops::ControlFlow;

use super::filter::QueryFilter;
use super::hit::Hit;
use super::probe::Overlap;
use crate::body::PartId;
use crate::collide::{Closest, closest};
use crate::error::Error;
use crate::event::Party;
use crate::id::ColliderId;
use crate::limits;
use crate::math::{Aabb, Pose, Vec2, max, min};
use crate::shape::Shape;
use crate::store::NONE;
use crate::world::state::World;

/// The search for the nearest collider starts a metre wide, and widens by this until it finds one.
const WIDENING: f32 = 4.0;

impl World {
    /// Every collider that contains a point, on its surface or inside.
    pub fn overlap_point(&self, point: Vec2, filter: QueryFilter<'_>) -> Result<Vec<Party>, Error> {
        filter.check()?;
        Ok(self.all_parties(Overlap::point(point)?, &filter))
    }

    /// Visits what [`overlap_point`](Self::overlap_point) lists, in the same order, until `visit` breaks. Returns the
    /// party at which it did. It allocates nothing.
    ///
    /// ```
    /// # use phys::*;
    /// use std::ops::ControlFlow;
    /// # let mut world = World::new(WorldDef::default())?;
    /// # let ball = world.add_body(BodyDef::dynamic())?;
    /// # world.add_collider(ball, ColliderDef::new(Shape::circle(0.5)?))?;
    /// let picked = world.overlap_point_each(Vec2::ZERO, QueryFilter::default(), |_| ControlFlow::Break(()))?;
    /// assert_eq!(picked.map(|party| party.body), Some(ball));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn overlap_point_each(
        &self,
        point: Vec2,
        filter: QueryFilter<'_>,
        mut visit: impl FnMut(Party) -> ControlFlow<()>,
    ) -> Result<Option<Party>, Error> {
        filter.check()?;
        Ok(self.each_party(Overlap::point(point)?, &filter, &mut visit))
    }

    /// Every collider that touches or overlaps the box with these opposite corners.
    /// Shapes are tested, not their bounds.
    pub fn overlap_box(
        &self,
        corner: Vec2,
        opposite: Vec2,
        filter: QueryFilter<'_>,
    ) -> Result<Vec<Party>, Error> {
        self.overlap_shape(&checked_box(corner, opposite)?, Vec2::ZERO, filter)
    }

    /// Visits what [`overlap_box`](Self::overlap_box) lists, as [`overlap_point_each`](Self::overlap_point_each) does.
    pub fn overlap_box_each(
        &self,
        corner: Vec2,
        opposite: Vec2,
        filter: QueryFilter<'_>,
        visit: impl FnMut(Party) -> ControlFlow<()>,
    ) -> Result<Option<Party>, Error> {
        self.overlap_shape_each(&checked_box(corner, opposite)?, Vec2::ZERO, filter, visit)
    }

    /// Every collider that touches or overlaps a shape.
    pub fn overlap_shape(
        &self,
        shape: &Shape,
        pose: impl Into<Pose>,
        filter: QueryFilter<'_>,
    ) -> Result<Vec<Party>, Error> {
        filter.check()?;
        Ok(self.all_parties(Overlap::shape(shape, pose.into())?, &filter))
    }

    /// Visits what [`overlap_shape`](Self::overlap_shape) lists, as [`overlap_point_each`](Self::overlap_point_each) does.
    pub fn overlap_shape_each(
        &self,
        shape: &Shape,
        pose: impl Into<Pose>,
        filter: QueryFilter<'_>,
        mut visit: impl FnMut(Party) -> ControlFlow<()>,
    ) -> Result<Option<Party>, Error> {
        filter.check()?;
        Ok(self.each_party(Overlap::shape(shape, pose.into())?, &filter, &mut visit))
    }

    /// The nearest surface to a point, within `reach`. From inside a collider the distance is negative.
    pub fn nearest(&self, point: Vec2, reach: f32, filter: QueryFilter<'_>) -> Result<Option<Hit>, Error> {
        filter.check()?;
        limits::point("point", point)?;
        limits::size("reach", reach)?;
        let mut radius = min(self.tuning.settings.units_per_metre, reach);
        loop {
            let mut best: Option<(PartId, Vec2, f32)> = None;
            let _ = self.try_for_each_part(Aabb::at(point).grown(radius), &filter, |id| {
                let part = self.bodies.part(id);
                let (normal, distance) = part.shape.distance(part.frame.undo(point));
                if distance <= radius && best.is_none_or(|(.., least)| distance < least) {
                    best = Some((id, part.frame.rotation.apply(normal), distance));
                }
                ControlFlow::<()>::Continue(())
            });
            if best.is_some() || radius == reach {
                let hit = |(id, normal, distance): (PartId, Vec2, f32)| Hit {
                    distance,
                    ..self.hit(id, point - normal * distance, normal, max(distance, 0.0) / reach, reach)
                };
                return Ok(best.map(hit));
            }
            radius = min(radius * WIDENING, reach);
        }
    }

    /// The closest points of two colliders. Neither may be a tile grid, nor both half-planes.
    pub fn closest_points(&self, a: ColliderId, b: ColliderId) -> Result<Closest, Error> {
        let slots = [self.bodies.find_collider(a)?, self.bodies.find_collider(b)?];
        let [a, b] = slots.map(|slot| &self.bodies.colliders[slot]);
        Error::unless(a.grid == NONE && b.grid == NONE, "measuring from a tile grid")?;
        Error::unless(a.shape.plane().and(b.shape.plane()).is_none(), "measuring between two half-planes")?;
        Ok(closest([&a.shape, &b.shape], [a.body, b.body].map(|body| self.bodies.frame(body))))
    }

    /// The parts that a filter sees and that may meet an area, in order.
    pub(in crate::world) fn parts_in(
        &self,
        area: Aabb,
        filter: &QueryFilter<'_>,
    ) -> impl Iterator<Item = PartId> {
        let mut near = Vec::new();
        self.broadphase.near(&self.bodies, area, &self.tuning, &mut near);
        near.into_iter().filter(|id| filter.sees(self, id.collider()))
    }

    /// Visits the same parts in the same order, with no allocation.
    fn try_for_each_part<B>(
        &self,
        area: Aabb,
        filter: &QueryFilter<'_>,
        mut visit: impl FnMut(PartId) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.broadphase.try_for_each_near(&self.bodies, area, &self.tuning, |id| {
            if filter.sees(self, id.collider()) { visit(id) } else { ControlFlow::Continue(()) }
        })
    }

    fn each_party(
        &self,
        overlap: Overlap<'_>,
        filter: &QueryFilter<'_>,
        visit: &mut dyn FnMut(Party) -> ControlFlow<()>,
    ) -> Option<Party> {
        let flow = self.try_for_each_part(overlap.bounds(), filter, |id| {
            if !overlap.touches(&self.bodies.part(id)) {
                return ControlFlow::Continue(());
            }
            let party = self.bodies.party(id);
            visit(party).map_break(|()| party)
        });
        flow.break_value()
    }

    fn all_parties(&self, overlap: Overlap<'_>, filter: &QueryFilter<'_>) -> Vec<Party> {
        let mut all = Vec::new();
        self.each_party(overlap, filter, &mut |party| {
            all.push(party);
            ControlFlow::Continue(())
        });
        all
    }
}

fn checked_box(corner: Vec2, opposite: Vec2) -> Result<Shape, Error> {
    limits::point("corner", corner)?;
    limits::point("corner", opposite)?;
    Ok(Shape::from_bounds(Aabb::at(corner).union(Aabb::at(opposite))))
}
