//! The tables of bodies and colliders.

use super::cache::{Extents, sleep_policy};
use super::collider::{Collider, ColliderDef};
use super::def::{BodyKind, BodyProperties, Locks};
use super::motion::{Motion, Motions, STATIC_SLOT};
use super::summary::{MANY_COLLIDERS, Radii, Summary};
use crate::error::Error;
use crate::id::{BodyId, ColliderId};
use crate::limits::MIN_MASS;
use crate::math::{Spatial, Transform, Vec2, inverse, max, min, wrap_angle};
use crate::shape::MassProperties;
use crate::store::NONE;
use crate::store::{Pool, Table, clone_fields, digest_fields};
use crate::tiles::TileGrid;
use crate::tuning::Tuning;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Body {
    pub kind: BodyKind,
    pub enabled: bool,
    /// Its slot in `Motions`, or `STATIC_SLOT`.
    pub motion: u32,
    pub first_collider: u32,
    /// Where it is, if it has no motion.
    pub frame: Transform,
    pub angle: f32,
    pub properties: BodyProperties,
    pub user_data: u64,
}

digest_fields!(Body { kind, enabled, motion, first_collider, frame, angle, properties, user_data });

#[derive(Debug, Default)]
pub(crate) struct Bodies {
    pub records: Table<Body>,
    pub colliders: Table<Collider>,
    pub motions: Motions,
    /// Apart from their colliders, so that editing a cell copies no other fixed geometry.
    pub grids: Pool<Option<TileGrid>>,
    /// How many sensors are enabled.
    pub sensors: u32,
    /// For each moving body with [many colliders](MANY_COLLIDERS), sorted by body. A removed body's may be left over.
    pub summaries: Vec<(u32, Summary)>,
}

clone_fields!(Bodies { records, colliders, motions, grids, sensors, summaries });
digest_fields!(Bodies { records, colliders, motions, grids, sensors } derived { summaries });

/// Walks one body's colliders without borrowing the table, so that the caller can change things between
/// steps.
pub(crate) struct ColliderCursor(u32);

impl ColliderCursor {
    #[inline]
    pub fn next(&mut self, bodies: &Bodies) -> Option<u32> {
        let slot = self.0;
        (slot != NONE).then(|| {
            self.0 = bodies.colliders[slot].next;
            slot
        })
    }
}

impl Bodies {
    pub fn find(&self, id: BodyId) -> Result<u32, Error> {
        self.records.find(id.0).ok_or(Error::UnknownBody(id))
    }

    pub fn find_collider(&self, id: ColliderId) -> Result<u32, Error> {
        self.colliders.find(id.0).ok_or(Error::UnknownCollider(id))
    }

    pub fn id(&self, body: u32) -> BodyId {
        BodyId(self.records.key(body))
    }

    pub fn collider_id(&self, collider: u32) -> ColliderId {
        ColliderId(self.colliders.key(collider))
    }

    #[inline]
    pub fn walk(&self, body: u32) -> ColliderCursor {
        ColliderCursor(self.records[body].first_collider)
    }

    #[inline]
    pub fn colliders_of(&self, body: u32) -> impl Iterator<Item = u32> + '_ {
        let mut walk = self.walk(body);
        std::iter::from_fn(move || walk.next(self))
    }

    #[inline]
    pub fn frame(&self, body: u32) -> Transform {
        let record = &self.records[body];
        if record.motion == STATIC_SLOT { record.frame } else { self.motions.frame(record.motion) }
    }

    /// Radians, from -π to π.
    pub fn angle(&self, body: u32) -> f32 {
        match self.records[body].motion {
            STATIC_SLOT => self.records[body].angle,
            motion => wrap_angle(self.motions.poses[motion as usize].angle),
        }
    }

    #[inline]
    pub fn grid(&self, collider: &Collider) -> Option<&TileGrid> {
        self.grids.slots().get(collider.grid as usize)?.as_ref()
    }

    /// Adds a collider to the front of its body's list.
    pub fn attach(&mut self, body: u32, def: ColliderDef) -> u32 {
        let Body { motion, first_collider, .. } = self.records[body];
        let slot = self.colliders.insert(
            Collider { body, motion, next: first_collider, ..Collider::default() },
            motion == STATIC_SLOT,
        );
        self.records[body].first_collider = slot;
        self.redefine(slot, def);
        slot
    }

    /// Replaces what a collider is, and keeps what it is linked to.
    pub fn redefine(&mut self, slot: u32, def: ColliderDef) {
        let Collider { body, motion, next, proxy, grid, may_have_seams, .. } = self.colliders[slot];
        let fresh = Collider::new(&def, body, motion);
        if grid != NONE {
            self.grids.remove(grid);
        }
        let grid = def.grid.map_or(NONE, |grid| self.grids.insert(Some(grid)));
        self.colliders[slot] =
            Collider { next, proxy, grid, may_have_seams: may_have_seams || fresh.may_have_seams, ..fresh };
    }

    pub fn definition(&self, slot: u32) -> ColliderDef {
        let collider @ &Collider { material, role, filter, user_data, .. } = &self.colliders[slot];
        ColliderDef {
            shape: collider.shape.clone(),
            grid: self.grid(collider).cloned(),
            material,
            role,
            filter,
            user_data,
        }
    }

    pub fn detach(&mut self, slot: u32) {
        let Collider { body, next, grid, .. } = self.colliders[slot];
        match self.colliders_of(body).take_while(|&other| other != slot).last() {
            Some(before) => self.colliders[before].next = next,
            None => self.records[body].first_collider = next,
        }
        self.colliders.remove(slot);
        if grid != NONE {
            self.grids.remove(grid);
        }
    }

    /// Derives a moving body's mass, size and damping from its record and colliders. Its origin stays put.
    pub fn compute_mass(&mut self, body: u32, tuning: &Tuning) {
        let colliders = || self.colliders_of(body).map(|slot| &self.colliders[slot]);
        let summary = colliders()
            .nth(MANY_COLLIDERS)
            .map(|_| Summary::of(colliders().collect::<Vec<_>>().into_iter().rev()));
        match (self.find_summary(body), summary) {
            (Ok(index), Some(summary)) => self.summaries[index].1 = summary,
            (Ok(index), None) => _ = self.summaries.remove(index),
            (Err(index), Some(summary)) => self.summaries.insert(index, (body, summary)),
            (Err(_), None) => {}
        }
        self.derive_mass(body, summary, tuning);
    }

    fn find_summary(&self, body: u32) -> Result<usize, usize> {
        self.summaries.binary_search_by_key(&body, |&(body, _)| body)
    }

    /// `compute_mass`, when all that has changed is that a collider was attached. Returns false, and does nothing, for a
    /// body that had few.
    pub fn add_newest_mass(&mut self, body: u32, tuning: &Tuning) -> bool {
        let Ok(index) = self.find_summary(body) else { return false };
        self.summaries[index].1.add(&self.colliders[self.records[body].first_collider]);
        self.derive_mass(body, Some(self.summaries[index].1), tuning);
        true
    }

    fn derive_mass(&mut self, body: u32, summary: Option<Summary>, tuning: &Tuning) {
        let Body { motion: slot, kind, properties, .. } = self.records[body];
        let is_dynamic = kind == BodyKind::Dynamic;
        let colliders = || self.colliders_of(body).map(|slot| &self.colliders[slot]);
        let sum = || colliders().fold(MassProperties::default(), |sum, collider| sum.combined(collider.mass));
        let natural = summary.map_or_else(sum, |summary| summary.mass);
        let total = if is_dynamic { properties.mass.applied_to(natural) } else { MassProperties::default() };
        let Radii { core: core_radius, outer: outer_radius, inner: inner_radius } = summary
            .map_or_else(|| Radii::exact(colliders(), total.center), |summary| summary.radii(total.center));
        let freedom = if is_dynamic { properties.locks.freedom() } else { Locks::NONE.freedom() };

        let is_wall_like = !is_dynamic || colliders().nth(1).is_some();
        self.motions.wall_like.set(slot, is_wall_like);
        let motion = &mut self.motions.details[slot];
        let gravity_share = if is_dynamic { freedom.linear() * properties.gravity_scale } else { Vec2::ZERO };
        *motion = Motion { gravity_share, mass: total.mass, inertia: total.inertia, is_dynamic, ..*motion };
        let cache = &mut self.motions.caches[slot as usize];
        cache.extents = Extents { local_center: total.center.into(), outer_radius, inner_radius };
        cache.sleep.policy = match (is_dynamic, properties.can_sleep) {
            (false, _) => sleep_policy::KINEMATIC,
            (true, false) => sleep_policy::NEVER,
            (true, true) => sleep_policy::WHEN_SLOW,
        };
        let inertia = if total.inertia > 0.0 { max(total.inertia, MIN_MASS) } else { 0.0 };
        self.motions.inverse_masses[slot as usize] =
            Spatial::new(Vec2::splat(inverse(total.mass)), inverse(inertia)) * freedom;
        if total.mass > 0.0 {
            let [least, most] = self.motions.mass_range;
            self.motions.mass_range = [min(least, total.mass), max(most, total.mass)];
        }
        self.motions.poses[slot as usize].core_radius = core_radius;
        self.derive_rates(body, tuning);
    }

    /// Derives a moving body's damping factors and acceleration from its record, its mass and the world's settings.
    pub fn derive_rates(&mut self, body: u32, tuning: &Tuning) {
        let Body { motion: slot, kind, properties, .. } = self.records[body];
        let is_dynamic = kind == BodyKind::Dynamic;
        let kept = |damping: f32| if is_dynamic { libm::expf(-damping * tuning.substep) } else { 1.0 };
        self.motions.details[slot].constant_force =
            Spatial::new(properties.constant.force, properties.constant.torque);
        self.motions.with_substep_forces.set(slot, is_dynamic && properties.has_substep_forces());
        self.motions.damping_factors[slot as usize] =
            Spatial::new(Vec2::splat(kept(properties.linear_damping)), kept(properties.angular_damping));
        self.motions.derive_acceleration(slot, tuning);
    }

    /// Takes a body that has a collider off the [unfinished](Motions::unfinished) list.
    pub fn finish(&mut self, body: u32) {
        let Body { motion, first_collider, .. } = self.records[body];
        if first_collider != NONE {
            self.motions.unfinished.remove(motion);
        }
    }

    /// `velocity`, held to a dynamic body's locks and its own speed caps. Adding zero turns -0 into 0.
    pub fn restricted(&self, body: u32, velocity: Spatial) -> Spatial {
        let Body { kind, ref properties, .. } = self.records[body];
        match kind {
            BodyKind::Dynamic => {
                properties.caps.applied_to(velocity * properties.locks.freedom()) + Spatial::ZERO
            }
            _ => velocity + Spatial::ZERO,
        }
    }
}
