//! Keeps the broadphase, contacts, joints and sleep in step with a change to a body or collider.

use super::state::World;
use crate::body::{Body, Collider, STATIC_SLOT};
use crate::broadphase::padded_bounds;
use crate::contact::LostLoad;
use crate::math::{Aabb, Spatial, Vec2};

impl World {
    /// After any change to how a body moves: wakes it, and makes its fat AABBs cover its predicted displacement.
    pub(super) fn wake_body(&mut self, body: u32) {
        let Body { motion, enabled, .. } = self.bodies.records[body];
        if motion != STATIC_SLOT && enabled {
            self.wake_motion(motion);
            self.fit_prediction(motion);
        }
    }

    /// Makes an enabled body's fat AABBs cover its predicted displacement.
    pub(super) fn fit_prediction(&mut self, motion: u32) {
        let delta = self.bodies.motions.predicted_displacement(motion, &self.tuning);
        self.broadphase.fit(&mut self.bodies, motion, delta, &self.tuning);
    }

    /// For an enabled body.
    pub(super) fn wake_motion(&mut self, motion: u32) {
        if motion != STATIC_SLOT {
            let (mut graph, scratch, _) = self.graph();
            scratch.islands.wake(&mut graph, motion, |_| {});
            self.bodies.motions.caches[motion as usize].sleep.ticks = 0.0;
            self.bodies.motions.histories[motion as usize].confined_samples = 0;
        }
    }

    /// After a body's colliders or properties change. Its centre of mass may move, and every lever arm with it.
    pub(super) fn update_mass(&mut self, body: u32) {
        self.update_mass_after(body, false);
    }

    /// If the change `is_new_collider` and the body has many, what takes a pass over them all waits for the next tick.
    pub(super) fn update_mass_after(&mut self, body: u32, is_new_collider: bool) {
        let Body { motion, enabled, .. } = self.bodies.records[body];
        if motion == STATIC_SLOT {
            return;
        }
        let center = self.bodies.motions.caches[motion as usize].local_center();
        let old_weight = self.weight(motion);
        let waits = is_new_collider && self.bodies.add_newest_mass(body, &self.tuning);
        if !waits {
            self.bodies.compute_mass(body, &self.tuning);
        }
        let lost_weight = old_weight - self.weight(motion);
        if lost_weight.dot(old_weight) > 0.0 {
            self.unload(LostLoad { motion, impulse: lost_weight * self.tuning.substep });
        }
        let shift = self.bodies.motions.caches[motion as usize].local_center() - center;
        if shift != Vec2::ZERO {
            if !self.bodies.motions.unfinished.contains(motion) {
                self.bodies.motions.keep_motion(motion, shift);
            }
            self.bodies.motions.recenter(motion);
        }
        self.refresh_joints(body);
        self.put_velocity(motion, self.bodies.motions.velocities[motion as usize]);
        self.bodies.motions.caches[motion as usize].invalidate_bounds();
        if enabled {
            self.wake_motion(motion);
        }
        match waits {
            true => _ = self.bodies.motions.reshaped.insert(motion),
            false => self.follow_new_shape(motion),
        }
    }

    /// Catches up with the bodies that are [reshaped](crate::body::Motions::reshaped).
    pub(super) fn follow_reshaped(&mut self) {
        if !self.bodies.motions.reshaped.is_empty() {
            std::mem::take(&mut self.bodies.motions.reshaped)
                .for_each(|motion| self.follow_new_shape(motion));
        }
    }

    fn follow_new_shape(&mut self, motion: u32) {
        self.contacts.for_each_of(&self.bodies, motion, |contacts, slot| contacts.pool[slot].invalidate());
        if self.bodies.records[self.bodies.motions.details[motion].body].enabled {
            self.fit_prediction(motion);
        }
    }

    fn weight(&self, motion: u32) -> Vec2 {
        let details = &self.bodies.motions.details[motion];
        let center = self.bodies.motions.poses[motion as usize].position();
        self.regions.gravity_at(center, self.tuning.settings.gravity) * details.gravity_share * details.mass
    }

    fn unload(&mut self, load: LostLoad) {
        self.scratch.unloader.run(load, &self.bodies, &mut self.contacts, &self.tuning);
    }

    /// Like `update_mass`, for a change that is no part of putting a new body together.
    pub(super) fn edit_mass(&mut self, body: u32) {
        self.bodies.finish(body);
        self.update_mass(body);
    }

    /// Makes a change that leaves none of a body's contacts valid.
    pub(super) fn while_disabled(&mut self, body: u32, change: impl FnOnce(&mut Self)) {
        let was_enabled = self.bodies.records[body].enabled;
        self.disable(body);
        change(self);
        if was_enabled {
            self.enable(body);
        } else {
            self.refresh_joints(body);
        }
    }

    pub(super) fn enable(&mut self, body: u32) {
        if self.bodies.records[body].enabled {
            return;
        }
        self.bodies.records[body].enabled = true;
        let mut colliders = self.bodies.walk(body);
        while let Some(collider) = colliders.next(&self.bodies) {
            self.enter(collider);
        }
        self.refresh_joints(body);
        self.wake_body(body);
    }

    pub(super) fn disable(&mut self, body: u32) {
        let Body { motion, enabled, .. } = self.bodies.records[body];
        if !enabled {
            return;
        }
        let mut colliders = self.bodies.walk(body);
        while let Some(collider) = colliders.next(&self.bodies) {
            self.leave(collider);
        }
        self.bodies.records[body].enabled = false;
        self.redraws.note(body);
        self.bodies.motions.awake.remove(motion);
        self.bodies.motions.caches[motion as usize].last_delta = Spatial::ZERO;
        self.refresh_joints(body);
    }

    /// Lets a collider take part in collisions.
    pub(super) fn enter(&mut self, collider: u32) {
        self.broadphase.insert(&mut self.bodies, collider, &self.tuning);
        self.bodies.sensors += u32::from(self.bodies.colliders[collider].role.is_sensor);
        if self.bodies.colliders[collider].motion == STATIC_SLOT {
            self.notify_neighbours(collider, padded_bounds(&self.bodies, collider, &self.tuning));
        }
    }

    /// Takes a collider out of all collisions.
    pub(super) fn leave(&mut self, collider: u32) {
        self.for_each_contact_of(collider, Self::destroy_contact);
        self.bodies.sensors -= u32::from(self.bodies.colliders[collider].role.is_sensor);
        self.broadphase.remove(&mut self.bodies, collider);
    }

    /// A fixed collider never looks for pairs, so when it changes within `area` its neighbours must.
    pub(super) fn notify_neighbours(&mut self, collider: u32, area: Aabb) {
        self.for_each_moving_near(area, |world, neighbour| {
            let Collider { proxy, motion, filter, .. } = world.bodies.colliders[neighbour];
            if filter.allows(world.bodies.colliders[collider].filter) {
                world.broadphase.moved.insert(proxy);
                // It may have opened or covered a seam.
                world.for_each_contact_of_moving(neighbour, |world, slot| {
                    world.contacts.pool[slot].invalidate()
                });
                world.wake_motion(motion);
            }
        });
    }

    /// Removes a contact, and wakes the bodies that it held.
    pub(super) fn destroy_contact(&mut self, slot: u32) {
        self.wake_contact_bodies(slot);
        let contact = self.contacts.pool[slot];
        self.contacts.remove(&self.bodies, slot, &mut self.event_log);
        for motion in contact.motions {
            self.unload(LostLoad { motion, impulse: contact.impulse_on(motion) });
        }
    }

    pub(super) fn wake_contact_bodies(&mut self, contact: u32) {
        let contact = self.contacts.pool[contact];
        for motion in contact.motions {
            if contact.point_count > 0 && self.bodies.motions.details[motion].is_dynamic {
                self.wake_motion(motion);
            }
        }
    }

    /// Visits the contacts of an enabled collider of any kind. Each may be removed.
    pub(super) fn for_each_contact_of(&mut self, collider: u32, visit: impl FnMut(&mut Self, u32)) {
        if self.bodies.colliders[collider].motion == STATIC_SLOT {
            self.for_each_contact_in(collider, padded_bounds(&self.bodies, collider, &self.tuning), visit);
        } else {
            self.for_each_contact_of_moving(collider, visit);
        }
    }

    /// Visits a fixed collider's contacts with the things in `area`.
    pub(super) fn for_each_contact_in(
        &mut self,
        collider: u32,
        area: Aabb,
        mut visit: impl FnMut(&mut Self, u32),
    ) {
        // Until pairs are found, a box that has moved away still has its contacts.
        let (mut context, scratch) = self.pair_context();
        scratch.pairs.update(&mut context);
        self.for_each_moving_near(area, |world, neighbour| {
            world.for_each_contact_of_moving(neighbour, |world, slot| {
                if world.contacts.pool[slot].colliders[0] == collider {
                    visit(world, slot);
                }
            });
        });
    }

    pub(super) fn for_each_contact_of_moving(
        &mut self,
        collider: u32,
        mut visit: impl FnMut(&mut Self, u32),
    ) {
        let mut walk = self.contacts.walk(&self.bodies, collider);
        while let Some(slot) = walk.next(&self.contacts) {
            visit(self, slot);
        }
    }

    fn for_each_moving_near(&mut self, area: Aabb, mut visit: impl FnMut(&mut Self, u32)) {
        let mut near = std::mem::take(&mut self.scratch.near);
        self.broadphase.moving_near(area, &mut near);
        for &neighbour in &near {
            visit(self, neighbour.collider());
        }
        self.scratch.near = near;
    }
}
