//! The proxies of moving colliders, the two trees, and the queries on them.

use super::cast::AabbCast;
use super::fixed::FixedIndex;
use super::leaf_search::{LeafSearch, Neighbourhood};
use super::node::FAN_OUT;
use super::tree::Tree;
use crate::body::{Bodies, Collider, PartId, STATIC_SLOT};
use crate::math::{Aabb, Transform, Vec2};
use crate::store::NONE;
use crate::store::{BitSet, Pool, clone_fields, digest_fields};
use crate::tuning::Tuning;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Proxy {
    pub bounds: Aabb,
    pub collider: u32,
    pub motion: u32,
    /// A circle round the collider, in its body's frame.
    pub local_center: Vec2,
    pub radius: f32,
    /// Whether its pairs may wait for a contact until they are near. Those of a solid, dynamic collider may.
    pub may_wait: bool,
}

digest_fields!(Proxy { bounds, collider } derived { motion, local_center, radius, may_wait });

impl Proxy {
    pub fn new(bodies: &Bodies, slot: u32, bounds: Aabb) -> Self {
        let Collider { ref shape, motion, role, .. } = bodies.colliders[slot];
        // The centroid suits a round shape, and the middle of the box a long one.
        let [first, second] =
            [shape.mass_properties(1.0).center, shape.bounds(Transform::default()).center()];
        let local_center = if shape.core_radius(first) < shape.core_radius(second) { first } else { second };
        let may_wait = bodies.motions.details[motion].is_dynamic && !role.is_sensor;
        let radius = shape.core_radius(local_center) + shape.radius();
        Self { bounds, collider: slot, motion, local_center, radius, may_wait }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Broadphase {
    pub proxies: Pool<Proxy>,
    /// Proxies whose neighbours may have changed.
    pub moved: BitSet,
    /// Proxies that were removed since pairs were last found. Their slots may be in use again.
    pub removed: BitSet,
    /// Its items are proxies.
    pub(super) moving: Tree,
    fixed: FixedIndex,
}

clone_fields!(Broadphase { proxies, moved, removed, moving, fixed });
digest_fields!(Broadphase { proxies, moved } derived { removed, moving, fixed });

/// A collider's box, with its half of the contact margin.
#[inline]
pub(crate) fn padded_bounds(bodies: &Bodies, collider: u32, tuning: &Tuning) -> Aabb {
    let collider = &bodies.colliders[collider];
    if bodies.grid(collider).is_some_and(|grid| grid.has_walls()) {
        return Aabb::EVERYWHERE;
    }
    collider.shape.any_bounds(bodies.frame(collider.body)).grown(0.5 * tuning.margin)
}

impl Broadphase {
    /// Adds a collider. A moving one's box is not fattened until the next `fit`.
    pub fn insert(&mut self, bodies: &mut Bodies, collider: u32, tuning: &Tuning) {
        let bounds = padded_bounds(bodies, collider, tuning);
        let motion = bodies.colliders[collider].motion;
        if motion == STATIC_SLOT {
            return self.fixed.insert(bodies, collider, bounds);
        }
        bodies.colliders[collider].may_have_seams = !bodies.motions.details[motion].is_dynamic;
        if bodies.colliders_of(bodies.colliders[collider].body).nth(1).is_some() {
            self.mark_seams(bodies, collider, bounds, tuning);
        }
        let proxy = self.proxies.insert(Proxy::new(bodies, collider, bounds));
        self.moving.insert(proxy, bounds);
        self.moved.insert(proxy);
        bodies.colliders[collider].proxy = proxy;
        bodies.motions.caches[motion as usize].invalidate_bounds();
    }

    /// Marks a moving collider, and those of its body that it may touch.
    fn mark_seams(&self, bodies: &mut Bodies, collider: u32, bounds: Aabb, tuning: &Tuning) {
        self.for_each_moving(bounds, |part| {
            let slots = [collider, part.collider()];
            let [own, other] = slots.map(|slot| &bodies.colliders[slot]);
            if own.body == other.body
                && !(own.role.is_sensor || other.role.is_sensor)
                && padded_bounds(bodies, slots[1], tuning).overlaps(bounds)
            {
                slots.into_iter().for_each(|slot| bodies.colliders[slot].may_have_seams = true);
            }
        });
    }

    /// Puts a collider in its tree, and changes nothing else. A moving one has its proxy already.
    #[cfg(feature = "serde")]
    pub fn index(&mut self, bodies: &Bodies, collider: u32, tuning: &Tuning) {
        match bodies.colliders[collider].proxy {
            NONE => self.fixed.index(bodies, collider, padded_bounds(bodies, collider, tuning)),
            proxy => self.moving.insert(proxy, self.proxies[proxy].bounds),
        }
    }

    pub fn remove(&mut self, bodies: &mut Bodies, collider: u32) {
        if bodies.colliders[collider].motion == STATIC_SLOT {
            return self.fixed.remove(bodies, collider);
        }
        let proxy = std::mem::replace(&mut bodies.colliders[collider].proxy, NONE);
        self.moving.remove(proxy);
        self.moved.remove(proxy);
        self.removed.insert(proxy);
        self.proxies.remove(proxy);
    }

    /// Follows bodies whose positions have had `origin` subtracted. That rounds, so boxes and pairs are checked anew.
    pub fn shift_origin(&mut self, bodies: &mut Bodies, origin: Vec2, tuning: &Tuning) {
        (self.moving, self.fixed) = Default::default();
        let is_enabled = |&slot: &u32| bodies.records[bodies.colliders[slot].body].enabled;
        for slot in bodies.colliders.slots().filter(is_enabled).collect::<Vec<_>>() {
            let (proxy, motion) = (bodies.colliders[slot].proxy, bodies.colliders[slot].motion);
            let bounds = padded_bounds(bodies, slot, tuning);
            if motion == STATIC_SLOT {
                self.fixed.index(bodies, slot, bounds);
                continue;
            }
            let fat = &mut self.proxies[proxy].bounds;
            *fat = Aabb { min: fat.min - origin, max: fat.max - origin }.union(bounds);
            self.moving.insert(proxy, *fat);
            self.moved.insert(proxy);
            bodies.motions.caches[motion as usize].invalidate_bounds();
        }
    }

    /// Visits the proxies whose fat boxes meet `area`, in no set order.
    #[inline]
    pub fn for_each_proxy(&self, area: Aabb, visit: impl FnMut(u32)) {
        self.moving.query(area, visit);
    }

    /// The leaf of the tree that a proxy is in.
    #[inline]
    pub fn leaf_of(&self, proxy: u32) -> u32 {
        self.moving.leaf_of(proxy)
    }

    /// Visits the `sought` proxies that are in some `leaves`.
    #[inline]
    pub fn for_each_neighbourhood(
        &self,
        leaves: &[u32],
        sought: &BitSet,
        search: &mut LeafSearch,
        prefetch: impl Fn([u32; FAN_OUT]),
        visit: impl FnMut(Neighbourhood<'_>),
    ) {
        search.run((&self.moving, &self.fixed.all), leaves, sought, prefetch, visit);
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

    /// Visits the moving colliders whose fat boxes meet `area`, in no set order.
    #[inline]
    pub fn for_each_moving(&self, area: Aabb, mut visit: impl FnMut(PartId)) {
        self.moving.query(area, |proxy| visit(PartId::new(self.proxies[proxy].collider, 0)));
    }

    /// Visits the slots of all colliders whose boxes meet `area`, in no set order.
    #[inline]
    pub(super) fn for_each_collider(&self, area: Aabb, mut visit: impl FnMut(u32)) {
        self.for_each_moving(area, |part| visit(part.collider()));
        self.fixed.all.query(area, visit);
    }

    /// Visits the fixed parts that may meet `area`, in no set order.
    #[inline]
    pub fn for_each_fixed(
        &self,
        bodies: &Bodies,
        area: Aabb,
        tuning: &Tuning,
        mut visit: impl FnMut(PartId),
    ) {
        self.fixed
            .all
            .query(area, |slot| for_each_part_in(bodies, slot, area.grown(0.5 * tuning.margin), &mut visit));
    }

    /// Visits the parts that a cast may meet, roughly nearest first. `visit` returns the new maximum fraction,
    /// past which the search stops.
    pub fn for_each_along(&self, bodies: &Bodies, aabb_cast: AabbCast, mut visit: impl FnMut(PartId) -> f32) {
        let max_fraction = self.fixed.all.trace(aabb_cast, 1.0, |slot, max_fraction| {
            trace_parts(bodies, slot, aabb_cast, max_fraction, &mut visit)
        });
        self.moving
            .trace(aabb_cast, max_fraction, |proxy, _| visit(PartId::new(self.proxies[proxy].collider, 0)));
    }
}

/// Visits a collider's parts that may meet `area`.
#[inline]
pub(crate) fn for_each_part_in(bodies: &Bodies, slot: u32, area: Aabb, visit: &mut impl FnMut(PartId)) {
    let collider = &bodies.colliders[slot];
    let Some(grid) = bodies.grid(collider) else { return visit(PartId::new(slot, 0)) };
    let frame = bodies.frame(collider.body);
    grid.parts_in(area.mapped(|point| frame.undo(point))).for_each(|number| visit(PartId::new(slot, number)));
}

/// A collider's parts that may meet `area`, in order. They are those that `for_each_fixed` visits.
pub(crate) fn parts_in<'a>(
    bodies: &'a Bodies,
    slot: u32,
    area: Aabb,
    tuning: &Tuning,
) -> impl Iterator<Item = PartId> + use<'a> {
    let collider = &bodies.colliders[slot];
    let cells = bodies.grid(collider).map(|grid| {
        let frame = bodies.frame(collider.body);
        grid.parts_in(area.grown(0.5 * tuning.margin).mapped(|point| frame.undo(point)))
    });
    let whole = cells.is_none().then_some(0);
    whole.into_iter().chain(cells.into_iter().flatten()).map(move |number| PartId::new(slot, number))
}

/// Visits a collider's parts that a cast may meet. Takes and returns the maximum fraction, as `Tree::trace` does.
#[inline(always)]
pub(crate) fn trace_parts(
    bodies: &Bodies,
    slot: u32,
    aabb_cast: AabbCast,
    max_fraction: f32,
    visit: &mut impl FnMut(PartId) -> f32,
) -> f32 {
    let collider = &bodies.colliders[slot];
    let Some(grid) = bodies.grid(collider) else { return visit(PartId::new(slot, 0)) };
    let frame = bodies.frame(collider.body);
    aabb_cast.trace_grid(grid, frame, max_fraction, |number| visit(PartId::new(slot, number)))
}
