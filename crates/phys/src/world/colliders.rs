//! Adding, changing and removing colliders, and keeping the broadphase and contacts in step with that.

use super::{ColliderRef, World};
use crate::body::{Body, Collider, ColliderDef, Filter, STILL};
use crate::broadphase::padded_bounds;
use crate::error::Error;
use crate::id::{BodyId, ColliderId};

impl World {
    /// Adds a collider to a body. A dynamic body gains its mass.
    pub fn add_collider(&mut self, body: BodyId, def: ColliderDef) -> Result<ColliderId, Error> {
        let body = self.bodies.find(body)?;
        def.check()?;
        let Body { motion, enabled, .. } = self.bodies.records[body];
        let collider = self.bodies.attach(Collider::new(def, body, motion));
        if enabled {
            self.enter(collider);
        }
        self.reweigh(body);
        Ok(self.bodies.collider_id(collider))
    }

    /// Removes a collider from its body, and wakes what it touched.
    pub fn remove_collider(&mut self, id: ColliderId) -> Result<(), Error> {
        let collider = self.bodies.find_collider(id)?;
        let body = self.bodies.colliders[collider].body;
        if self.bodies.records[body].enabled {
            self.leave(collider);
        }
        self.bodies.detach(collider);
        self.reweigh(body);
        Ok(())
    }

    /// Reads a collider.
    pub fn collider(&self, id: ColliderId) -> Result<ColliderRef<'_>, Error> {
        Ok(ColliderRef::new(self, self.bodies.find_collider(id)?))
    }

    /// Changes what a collider may touch, and wakes what it touched.
    pub fn set_filter(&mut self, id: ColliderId, filter: Filter) -> Result<(), Error> {
        let collider = self.bodies.find_collider(id)?;
        if self.bodies.colliders[collider].filter != filter {
            self.change_collider(collider, |collider| collider.filter = filter);
        }
        Ok(())
    }

    /// Makes a change that leaves none of a collider's contacts valid.
    fn change_collider(&mut self, collider: u32, change: impl FnOnce(&mut Collider)) {
        let body = self.bodies.colliders[collider].body;
        let enabled = self.bodies.records[body].enabled;
        if enabled {
            self.leave(collider);
        }
        change(&mut self.bodies.colliders[collider]);
        if enabled {
            self.enter(collider);
        }
        self.reweigh(body);
    }

    /// After a body's colliders change. Its centre of mass may move, and every lever arm with it.
    fn reweigh(&mut self, body: u32) {
        let motion = self.bodies.records[body].motion;
        if motion == STILL {
            return;
        }
        self.bodies.weigh(body);
        self.contacts.for_each_of(&self.bodies, motion, |contacts, slot| contacts.pool[slot].invalidate());
        let motions = &mut self.bodies.motions;
        let velocity = &mut motions.velocities[motion as usize];
        *velocity = motions.details[motion].capped(*velocity, self.tuning.max_speed);
        motions.details[motion].slack = 0.0;
        self.rouse(body);
    }

    /// Lets a collider take part in collisions.
    pub(super) fn enter(&mut self, collider: u32) {
        self.broadphase.insert(&mut self.bodies, collider, &self.tuning);
        if self.bodies.colliders[collider].motion == STILL {
            // A fixed collider never looks for pairs, so its neighbours must.
            self.for_each_moving_near(collider, |world, neighbour| {
                let Collider { proxy, motion, filter, .. } = world.bodies.colliders[neighbour];
                if filter.allows(world.bodies.colliders[collider].filter) {
                    world.broadphase.moved.insert(proxy);
                    world.wake_motion(motion);
                }
            });
        }
    }

    /// Takes a collider out of all collisions.
    pub(super) fn leave(&mut self, collider: u32) {
        if self.bodies.colliders[collider].motion == STILL {
            // Until pairs are found, a box that has moved away still has its contacts.
            self.scratch.pairs.update(&self.bodies, &mut self.broadphase, &mut self.contacts);
            self.for_each_moving_near(collider, |world, neighbour| world.drop_contacts(neighbour, collider));
        } else {
            self.drop_contacts(collider, collider);
        }
        self.broadphase.remove(&mut self.bodies, collider);
    }

    /// Removes those of `owner`'s contacts that involve `collider`, and wakes the bodies that they held.
    fn drop_contacts(&mut self, owner: u32, collider: u32) {
        let mut walk = self.contacts.walk(&self.bodies, owner);
        while let Some(slot) = walk.next(&self.contacts) {
            let contact = self.contacts.pool[slot];
            if contact.colliders.contains(&collider) {
                self.contacts.remove(&self.bodies, slot);
                if contact.count > 0 {
                    self.wake_motion(contact.motions[1 - contact.side_of(collider)]);
                }
            }
        }
    }

    /// Visits every moving collider whose fat box meets a fixed one.
    fn for_each_moving_near(&mut self, collider: u32, mut visit: impl FnMut(&mut Self, u32)) {
        let mut near = std::mem::take(&mut self.scratch.near);
        self.broadphase.moving_near(padded_bounds(&self.bodies, collider, &self.tuning), &mut near);
        for &neighbour in &near {
            visit(self, neighbour);
        }
        self.scratch.near = near;
    }
}
