//! Which colliders are near each other. A moving collider has a fat box that always covers where it is and
//! where the next tick would take it. Fixed colliders have a tree of their own, which clones share.

mod node;
mod ray;
mod tree;

pub(crate) use ray::Beam;
use tree::Tree;

use crate::body::{Bodies, PartId, STILL};
use crate::id::NONE;
use crate::math::{Aabb, Row, limit_length, min};
use crate::store::{BitSet, Pool, Shared, clone_fields, digest_fields};
use crate::tuning::Tuning;

/// A small collider's fat margin is at most this share of its body's radius.
const MARGIN_PER_RADIUS: f32 = 0.25;
/// A fat box reaches ahead by this many more strides, but by no more than this many margins.
const LOOK_AHEAD: f32 = 3.0;
/// A box that exceeds the need by this many margins, in width plus height, is left from a faster time.
const STALE_MARGINS: f32 = 12.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Proxy {
    pub bounds: Aabb,
    pub collider: u32,
}

digest_fields!(Proxy { bounds, collider });

#[derive(Debug, Default)]
pub(crate) struct Broadphase {
    pub proxies: Pool<Proxy>,
    /// Proxies whose neighbours may have changed.
    pub moved: BitSet,
    /// Its items are proxies.
    moving: Tree,
    /// Its items are colliders.
    fixed: Shared<Tree>,
}

clone_fields!(Broadphase { proxies, moved, moving, fixed });
digest_fields!(Broadphase { proxies, moved } derived { moving, fixed });

/// A collider's box, with its half of the contact margin.
#[inline]
pub(crate) fn padded_bounds(bodies: &Bodies, collider: u32, tuning: &Tuning) -> Aabb {
    let collider = &bodies.colliders[collider];
    if bodies.grid(collider).is_some_and(|grid| grid.has_walls()) {
        return Aabb::EVERYWHERE;
    }
    collider.shape.any_bounds(bodies.frame(collider.body)).grown(0.5 * tuning.margin)
}

/// All that a box can cover while its body moves by `travel`, with corners up to `reach` from its centre.
#[inline]
pub(crate) fn swept_bounds(bounds: Aabb, travel: Row, reach: f32) -> Aabb {
    // No turn moves a corner by more than the diameter.
    bounds.swept(travel.linear()).grown(reach * min(travel.angular().abs(), 2.0))
}

impl Broadphase {
    /// Adds a collider. A moving one's box is only fattened by the next `fit`.
    pub fn insert(&mut self, bodies: &mut Bodies, collider: u32, tuning: &Tuning) {
        let bounds = padded_bounds(bodies, collider, tuning);
        let motion = bodies.colliders[collider].motion;
        if motion == STILL {
            self.fixed.query(bounds, |other| {
                bodies.colliders[collider].may_have_seams = true;
                bodies.colliders[other].may_have_seams = true;
            });
            self.fixed.edit().insert(collider, bounds);
            return;
        }
        let proxy = self.proxies.insert(Proxy { bounds, collider });
        self.moving.insert(proxy, bounds);
        self.moved.insert(proxy);
        bodies.colliders[collider].proxy = proxy;
        bodies.colliders[collider].may_have_seams = !bodies.motions.details[motion].is_dynamic;
        bodies.motions.details[motion].slack = 0.0;
    }

    pub fn remove(&mut self, bodies: &mut Bodies, collider: u32) {
        if bodies.colliders[collider].motion == STILL {
            self.fixed.edit().remove(collider);
            return;
        }
        let proxy = std::mem::replace(&mut bodies.colliders[collider].proxy, NONE);
        self.moving.remove(proxy);
        self.moved.remove(proxy);
        self.proxies.remove(proxy);
    }

    /// Keeps a body's fat boxes around its next stride.
    #[inline]
    pub fn fit(&mut self, bodies: &mut Bodies, slot: u32, tuning: &Tuning) {
        let stride = bodies.motions.stride(slot, tuning);
        let (motion, pose) = (&bodies.motions.details[slot], bodies.motions.poses[slot as usize]);
        let reach = pose.0[3];
        if (pose - motion.fitted_at).reach(reach) + stride.reach(reach) >= motion.slack {
            self.cover(bodies, slot, stride, tuning);
        }
    }

    /// Makes a body's fat boxes cover a move by `travel`.
    pub fn cover(&mut self, bodies: &mut Bodies, slot: u32, travel: Row, tuning: &Tuning) {
        let (motion, pose) = (&bodies.motions.details[slot], bodies.motions.poses[slot as usize]);
        let margin = min(tuning.fat_margin, MARGIN_PER_RADIUS * motion.outer_radius);
        let mut slack = margin;
        for collider in bodies.colliders_of(motion.body) {
            let collider = &bodies.colliders[collider];
            let now = collider.shape.bounds(motion.frame).grown(0.5 * tuning.margin);
            let needed = swept_bounds(now, travel, pose.0[3]);
            let fat = &mut self.proxies[collider.proxy].bounds;
            if fat.room_around(needed) < 0.0
                || fat.half_perimeter() > needed.half_perimeter() + STALE_MARGINS * margin
            {
                *fat = needed
                    .swept(limit_length(travel.linear() * LOOK_AHEAD, LOOK_AHEAD * margin))
                    .grown(margin);
                self.moving.update(collider.proxy, *fat);
                self.moved.insert(collider.proxy);
            }
            slack = min(slack, fat.room_around(now));
        }
        let motion = &mut bodies.motions.details[slot];
        (motion.fitted_at, motion.slack) = (pose, slack);
    }

    /// Replaces `found` with the moving colliders whose fat boxes meet `area`, in slot order.
    pub fn moving_near(&self, area: Aabb, found: &mut Vec<PartId>) {
        found.clear();
        self.for_each_moving(area, |part| found.push(part));
        found.sort_unstable();
    }

    /// Replaces `found` with all parts whose boxes meet `area`, in order.
    pub fn near(&self, bodies: &Bodies, area: Aabb, tuning: &Tuning, found: &mut Vec<PartId>) {
        found.clear();
        self.for_each_moving(area, |part| found.push(part));
        self.for_each_fixed(bodies, area, tuning, |part| found.push(part));
        found.sort_unstable();
    }

    /// In no set order.
    #[inline]
    pub fn for_each_moving(&self, area: Aabb, mut visit: impl FnMut(PartId)) {
        self.moving.query(area, |proxy| visit(PartId::new(self.proxies[proxy].collider, 0)));
    }

    /// In no set order.
    #[inline]
    pub fn for_each_fixed(
        &self,
        bodies: &Bodies,
        area: Aabb,
        tuning: &Tuning,
        mut visit: impl FnMut(PartId),
    ) {
        self.fixed
            .query(area, |slot| for_each_part_in(bodies, slot, area.grown(0.5 * tuning.margin), &mut visit));
    }

    /// Visits the parts that a beam may meet, roughly nearest first. `visit` returns the share of the beam
    /// that is still of interest.
    pub fn for_each_along(&self, bodies: &Bodies, beam: Beam, mut visit: impl FnMut(PartId) -> f32) {
        let reach = self.fixed.trace(beam, 1.0, |slot, reach| match bodies.grid(&bodies.colliders[slot]) {
            Some(grid) => {
                let frame = bodies.frame(bodies.colliders[slot].body);
                beam.trace_grid(grid, frame, reach, |number| visit(PartId::new(slot, number)))
            }
            None => visit(PartId::new(slot, 0)),
        });
        self.moving.trace(beam, reach, |proxy, _| visit(PartId::new(self.proxies[proxy].collider, 0)));
    }
}

/// Visits a collider's parts that may meet `area`.
#[inline]
pub(crate) fn for_each_part_in(bodies: &Bodies, slot: u32, area: Aabb, visit: &mut impl FnMut(PartId)) {
    let collider = &bodies.colliders[slot];
    let Some(grid) = bodies.grid(collider) else { return visit(PartId::new(slot, 0)) };
    let frame = bodies.frame(collider.body);
    grid.for_each_part_in(area.mapped(|point| frame.undo(point)), |number| visit(PartId::new(slot, number)));
}
