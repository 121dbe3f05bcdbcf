//! Keeps the set of contacts equal to the set of overlapping fat boxes. Only a box that moved can change it.

use super::Contacts;
use crate::body::Bodies;
use crate::broadphase::Broadphase;

#[derive(Debug, Default)]
pub(crate) struct PairFinder {
    moved: Vec<u32>,
    near: Vec<u32>,
    paired: Vec<bool>,
}

impl PairFinder {
    pub fn update(&mut self, bodies: &Bodies, broadphase: &mut Broadphase, contacts: &mut Contacts) {
        broadphase.moved.list(&mut self.moved);
        for index in 0..self.moved.len() {
            let slot = self.moved[index];
            broadphase.moved.remove(slot);
            let proxy = broadphase.proxies[slot];
            broadphase.near(proxy.bounds, &mut self.near);
            self.drop_parted(bodies, contacts, proxy.collider);
            self.add_new(bodies, contacts, proxy.collider);
        }
    }

    /// Removes the collider's contacts with anything not in `near`, and marks the rest as paired.
    fn drop_parted(&mut self, bodies: &Bodies, contacts: &mut Contacts, collider: u32) {
        self.paired.clear();
        self.paired.resize(self.near.len(), false);
        let mut walk = contacts.walk(bodies, collider);
        while let Some(slot) = walk.next(contacts) {
            let contact = &contacts.pool[slot];
            match self.near.binary_search(&contact.colliders[1 - contact.side_of(collider)]) {
                Ok(index) => self.paired[index] = true,
                Err(_) => contacts.remove(bodies, slot),
            }
        }
    }

    fn add_new(&self, bodies: &Bodies, contacts: &mut Contacts, collider: u32) {
        let own = &bodies.colliders[collider];
        for (&slot, _) in self.near.iter().zip(&self.paired).filter(|(_, paired)| !**paired) {
            let other = &bodies.colliders[slot];
            if other.body != own.body && own.filter.allows(other.filter) {
                contacts.insert(bodies, [collider, slot]);
            }
        }
    }
}
