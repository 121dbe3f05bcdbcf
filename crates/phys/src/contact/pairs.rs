//! Keeps the set of contacts equal to the set of overlapping fat boxes. Only a box that moved can change it.

use super::Contacts;
use crate::body::{Bodies, Collider, PartId, STILL};
use crate::broadphase::Broadphase;
use crate::event::{Event, Journal};
use crate::joint::Joints;
use crate::tuning::Tuning;

/// A world may have this many contacts, and this many more for each moving collider, before it is crowded.
const CONTACT_ALLOWANCE: usize = 1 << 15;
const CONTACTS_PER_COLLIDER: usize = 16;

/// Whether a moving collider and another collide, or one senses the other.
#[inline]
pub(crate) fn may_meet(bodies: &Bodies, joints: &Joints, own: &Collider, other: &Collider) -> bool {
    let is_dynamic = |collider: &Collider| bodies.motions.details[collider.motion].is_dynamic;
    let collide =
        || (is_dynamic(own) || is_dynamic(other)) && !joints.forbid(&bodies.motions, own.motion, other.body);
    other.body != own.body
        && own.filter.allows(other.filter)
        && (own.role.is_sensor || other.role.is_sensor || collide())
}

#[derive(Debug, Default)]
pub(crate) struct PairFinder {
    moved: Vec<u32>,
    near: Vec<PartId>,
    paired: Vec<bool>,
}

impl PairFinder {
    pub fn update(
        &mut self,
        bodies: &Bodies,
        joints: &Joints,
        broadphase: &mut Broadphase,
        contacts: &mut Contacts,
        journal: &mut Journal,
        tuning: &Tuning,
    ) {
        let allowance = CONTACT_ALLOWANCE + CONTACTS_PER_COLLIDER * broadphase.proxies.count();
        broadphase.moved.list(&mut self.moved);
        for index in 0..self.moved.len() {
            let slot = self.moved[index];
            let proxy = broadphase.proxies[slot];
            broadphase.near(bodies, proxy.bounds, tuning, &mut self.near);
            self.drop_parted(bodies, contacts, journal, proxy.collider);
            // A box that could not have all its pairs stays marked, and tries again in the next tick.
            if self.add_new(bodies, joints, contacts, proxy.collider, allowance) {
                broadphase.moved.remove(slot);
            }
        }
        if !broadphase.moved.is_empty() && !journal.events[journal.delivered..].contains(&Event::Crowded) {
            journal.events.push(Event::Crowded);
        }
    }

    /// Removes the collider's contacts with anything not in `near`, and marks the rest as paired.
    fn drop_parted(
        &mut self,
        bodies: &Bodies,
        contacts: &mut Contacts,
        journal: &mut Journal,
        collider: u32,
    ) {
        self.paired.clear();
        self.paired.resize(self.near.len(), false);
        let mut walk = contacts.walk(bodies, collider);
        while let Some(slot) = walk.next(contacts) {
            let contact = &contacts.pool[slot];
            match self.near.binary_search(&contact.part(1 - contact.side_of(collider))) {
                Ok(index) => self.paired[index] = true,
                Err(_) => contacts.remove(bodies, slot, journal),
            }
        }
    }

    /// Returns whether it added them all. In a crowded world a collider still gets its share, and the fixed
    /// ones get another, so that nothing falls through the floor.
    fn add_new(
        &self,
        bodies: &Bodies,
        joints: &Joints,
        contacts: &mut Contacts,
        collider: u32,
        allowance: usize,
    ) -> bool {
        let (own, mut is_complete, mut counts) = (&bodies.colliders[collider], true, [0; 2]);
        let is_crowded = |contacts: &Contacts| contacts.pool.count() >= allowance;
        let is_fixed = |part: PartId| usize::from(bodies.colliders[part.collider()].motion == STILL);
        if is_crowded(contacts) {
            self.near
                .iter()
                .zip(&self.paired)
                .for_each(|(&part, &paired)| counts[is_fixed(part)] += usize::from(paired));
        }
        for (&part, _) in self.near.iter().zip(&self.paired).filter(|(_, paired)| !**paired) {
            if is_crowded(contacts) && counts[is_fixed(part)] >= CONTACTS_PER_COLLIDER {
                is_complete = false;
            } else if may_meet(bodies, joints, own, &bodies.colliders[part.collider()]) {
                contacts.insert(bodies, [PartId::new(collider, 0), part]);
                counts[is_fixed(part)] += 1;
            }
        }
        is_complete
    }
}
