//! Bodies and their colliders. What a body *is* sits in tables that a step only reads; what a step
//! changes sits in [`Motions`].

mod collider;
mod def;
mod motion;

pub(crate) use collider::Collider;
pub use collider::{ColliderDef, Filter};
pub use def::{BodyDef, BodyKind};
pub(crate) use motion::{Motion, Motions, STILL};

use crate::collide::Sweep;
use crate::error::Error;
use crate::id::{BodyId, ColliderId, NONE};
use crate::math::{Row, Transform, inverse, max, min};
use crate::shape::MassProperties;
use crate::store::{Table, digest_fields, state_fields};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Body {
    pub kind: BodyKind,
    pub enabled: bool,
    /// Its slot in `Motions`, or `STILL`.
    pub motion: u32,
    pub first_collider: u32,
    /// Where it is, if it has no motion.
    pub frame: Transform,
    pub angle: f32,
    pub linear_damping: f32,
    pub angular_damping: f32,
    pub user_data: u64,
}

digest_fields!(Body {
    kind,
    enabled,
    motion,
    first_collider,
    frame,
    angle,
    linear_damping,
    angular_damping,
    user_data
});

#[derive(Debug, Default)]
pub(crate) struct Bodies {
    pub records: Table<Body>,
    pub colliders: Table<Collider>,
    pub motions: Motions,
}

state_fields!(Bodies { records, colliders, motions });

/// Walks one body's colliders without borrowing the table, so that the caller can change things between
/// steps.
pub(crate) struct ColliderWalk(u32);

impl ColliderWalk {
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
    pub fn walk(&self, body: u32) -> ColliderWalk {
        ColliderWalk(self.records[body].first_collider)
    }

    #[inline]
    pub fn colliders_of(&self, body: u32) -> impl Iterator<Item = u32> + '_ {
        let mut walk = self.walk(body);
        std::iter::from_fn(move || walk.next(self))
    }

    #[inline]
    pub fn frame(&self, body: u32) -> Transform {
        let record = &self.records[body];
        if record.motion == STILL { record.frame } else { self.motions.details[record.motion].frame }
    }

    /// A collider where it is now, about to move by `travel`.
    #[inline(always)]
    pub fn sweep<'a>(&self, collider: &'a Collider, travel: Row) -> Sweep<'a> {
        let motion = &self.motions.details[collider.motion];
        let pose = self.motions.poses[collider.motion as usize];
        let frame = if collider.motion == STILL { self.records[collider.body].frame } else { motion.frame };
        Sweep {
            shape: &collider.shape,
            frame,
            local_center: motion.local_center,
            pose,
            travel,
            reach: pose.0[3],
        }
    }

    /// Adds a collider to the front of its body's list.
    pub fn attach(&mut self, mut collider: Collider) -> u32 {
        let (body, fixed) = (collider.body, collider.motion == STILL);
        collider.next = self.records[body].first_collider;
        let slot = self.colliders.insert(collider, fixed);
        self.records[body].first_collider = slot;
        slot
    }

    pub fn detach(&mut self, slot: u32) {
        let Collider { body, next, .. } = self.colliders.remove(slot);
        let before = self.colliders_of(body).take_while(|&other| other != slot).last();
        match before {
            Some(before) => self.colliders[before].next = next,
            None => self.records[body].first_collider = next,
        }
    }

    /// Recomputes a moving body's mass and size from its colliders. Its origin stays where it is.
    pub fn weigh(&mut self, body: u32) {
        let slot = self.records[body].motion;
        let colliders = || self.colliders_of(body).map(|slot| &self.colliders[slot]);
        let mut total =
            colliders().fold(MassProperties::default(), |sum, collider| sum.combined(collider.mass));
        if total.mass == 0.0 {
            // Nothing has mass yet, but forces and gravity should still move it.
            total = MassProperties { mass: 1.0, ..MassProperties::default() };
        }
        let (mut core_reach, mut outer_radius, mut inner_radius) = (0.0, 0.0, f32::MAX);
        for collider in colliders() {
            let reach = collider.shape.core_reach(total.center);
            core_reach = max(core_reach, reach);
            outer_radius = max(outer_radius, reach + collider.shape.radius());
            inner_radius = min(inner_radius, collider.inner_radius);
        }

        let motion = &mut self.motions.details[slot];
        let center = motion.frame.apply(total.center);
        *motion = Motion {
            mass: total.mass,
            inertia: total.inertia,
            local_center: total.center,
            outer_radius,
            inner_radius,
            ..*motion
        };
        let pose = &mut self.motions.poses[slot as usize];
        *pose = Row([center.x, center.y, pose.angular(), core_reach]);
        let inverse_mass = inverse(total.mass);
        self.motions.inverse_masses[slot as usize] =
            Row([inverse_mass, inverse_mass, inverse(total.inertia), 0.0]);
    }
}
