//! Keeps the broadphase, contacts, joints and sleep in step with a change to a body or collider.

use super::World;
use crate::body::{Body, Collider, STILL};
use crate::broadphase::padded_bounds;
use crate::math::Aabb;

impl World {
    /// After any change to how a body moves: wakes it, and makes its fat boxes cover its next stride.
    pub(super) fn rouse(&mut self, body: u32) {
        let Body { motion, enabled, .. } = self.bodies.records[body];
        if motion != STILL && enabled {
            self.wake_motion(motion);
            let stride = self.bodies.motions.stride(motion, &self.tuning);
            self.broadphase.fit(&mut self.bodies, motion, stride, &self.tuning);
        }
    }

    /// For an enabled body.
    pub(super) fn wake_motion(&mut self, motion: u32) {
        if motion != STILL {
            let (mut web, scratch, _) = self.web();
            scratch.islands.wake(&mut web, motion, |_| {});
            self.bodies.motions.courses[motion as usize].calm.0[0] = 0.0;
        }
    }

    /// After a body's colliders or nature change. Its centre of mass may move, and every lever arm with it.
    pub(super) fn reweigh(&mut self, body: u32) {
        let motion = self.bodies.records[body].motion;
        if motion == STILL {
            return;
        }
        let center = self.bodies.motions.courses[motion as usize].local_center();
        self.bodies.weigh(body, &self.tuning);
        if self.bodies.motions.courses[motion as usize].local_center() != center {
            self.bodies.motions.recenter(motion);
            self.replan_joints(body);
        }
        self.contacts.for_each_of(&self.bodies, motion, |contacts, slot| contacts.pool[slot].invalidate());
        self.put_velocity(motion, self.bodies.motions.velocities[motion as usize]);
        self.bodies.motions.courses[motion as usize].forget_range();
        self.rouse(body);
    }

    /// Makes a change that leaves none of a body's contacts valid.
    pub(super) fn while_lifted_out(&mut self, body: u32, change: impl FnOnce(&mut Self)) {
        let was_enabled = self.bodies.records[body].enabled;
        self.disable(body);
        change(self);
        if was_enabled {
            self.enable(body);
        } else {
            self.replan_joints(body);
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
        self.replan_joints(body);
        self.rouse(body);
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
        self.bodies.motions.awake.remove(motion);
        self.bodies.motions.courses[motion as usize].last_travel = crate::math::Row::ZERO;
        self.replan_joints(body);
    }

    /// Lets a collider take part in collisions.
    pub(super) fn enter(&mut self, collider: u32) {
        self.broadphase.insert(&mut self.bodies, collider, &self.tuning);
        self.bodies.sensors += u32::from(self.bodies.colliders[collider].role.is_sensor);
        if self.bodies.colliders[collider].motion == STILL {
            self.announce(collider, padded_bounds(&self.bodies, collider, &self.tuning));
        }
    }

    /// Takes a collider out of all collisions.
    pub(super) fn leave(&mut self, collider: u32) {
        self.for_each_contact_of(collider, Self::drop_contact);
        self.bodies.sensors -= u32::from(self.bodies.colliders[collider].role.is_sensor);
        self.broadphase.remove(&mut self.bodies, collider);
    }

    /// A fixed collider never looks for pairs, so when it changes within `area` its neighbours must.
    pub(super) fn announce(&mut self, collider: u32, area: Aabb) {
        self.for_each_moving_near(area, |world, neighbour| {
            let Collider { proxy, motion, filter, .. } = world.bodies.colliders[neighbour];
            if filter.allows(world.bodies.colliders[collider].filter) {
                world.broadphase.moved.insert(proxy);
                // It may have opened or covered a seam.
                world.for_each_listed(neighbour, |world, slot| world.contacts.pool[slot].invalidate());
                world.wake_motion(motion);
            }
        });
    }

    /// Removes a contact, and wakes the bodies that it held.
    pub(super) fn drop_contact(&mut self, slot: u32) {
        self.wake_held_by(slot);
        self.contacts.remove(&self.bodies, slot, &mut self.journal);
    }

    pub(super) fn wake_held_by(&mut self, contact: u32) {
        let contact = self.contacts.pool[contact];
        for motion in contact.motions {
            if contact.count > 0 && self.bodies.motions.details[motion].is_dynamic {
                self.wake_motion(motion);
            }
        }
    }

    /// Visits the contacts of an enabled collider of any kind. Each may be removed.
    pub(super) fn for_each_contact_of(&mut self, collider: u32, visit: impl FnMut(&mut Self, u32)) {
        if self.bodies.colliders[collider].motion == STILL {
            self.for_each_contact_in(collider, padded_bounds(&self.bodies, collider, &self.tuning), visit);
        } else {
            self.for_each_listed(collider, visit);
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
        self.find_pairs();
        self.for_each_moving_near(area, |world, neighbour| {
            world.for_each_listed(neighbour, |world, slot| {
                if world.contacts.pool[slot].colliders[0] == collider {
                    visit(world, slot);
                }
            });
        });
    }

    pub(super) fn for_each_listed(&mut self, collider: u32, mut visit: impl FnMut(&mut Self, u32)) {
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
