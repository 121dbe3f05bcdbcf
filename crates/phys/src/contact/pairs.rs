//! Keeps the set of contacts equal to the set of overlapping fat boxes. Only a box that moved can change it.

use super::Contacts;
use crate::body::{Bodies, Collider, PartId};
use crate::broadphase::{Broadphase, Proxy};
use crate::event::{Event, Journal};
use crate::id::NONE;
use crate::joint::Joints;
use crate::tuning::Tuning;

/// A world may have this many contacts, and this many more for each moving collider, before it is crowded.
const CONTACT_ALLOWANCE: usize = 1 << 15;
const CONTACTS_PER_COLLIDER: usize = 16;
/// With this many boxes moved, and one for every so many contacts, most of the lists will be walked.
const MANY_MOVED: usize = 128;

/// Whether a moving collider and another collide, or one senses the other.
#[inline]
pub(crate) fn may_meet(bodies: &Bodies, joints: &Joints, own: &Collider, other: &Collider) -> bool {
    let is_dynamic = |collider: &Collider| bodies.motions.details[collider.motion].is_dynamic;
    let collide = || (is_dynamic(own) || is_dynamic(other)) && !joints.forbid(own.motion, other.body);
    other.body != own.body
        && own.filter.allows(other.filter)
        && (own.role.is_sensor || other.role.is_sensor || collide())
}

#[derive(Debug, Default)]
pub(crate) struct PairFinder {
    moved: Vec<u32>,
    /// By proxy: the last search that found it paired already.
    paired_in: Vec<u64>,
    search: u64,
    /// The moving and the fixed parts that are near the collider in hand, and not yet paired with it.
    unpaired: [Vec<PartId>; 2],
    /// How many contacts it has with each sort.
    counts: [usize; 2],
    kept_fixed: Vec<PartId>,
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
        self.paired_in.resize(broadphase.proxies.slots().len(), 0);
        if self.moved.len() > MANY_MOVED.max(contacts.pool.slots().len() / MANY_MOVED) {
            contacts.links.warm_up();
        }
        for index in 0..self.moved.len() {
            let slot = self.moved[index];
            let Proxy { bounds, collider } = broadphase.proxies[slot];
            self.unpaired.iter_mut().for_each(Vec::clear);
            broadphase.for_each_fixed(bodies, bounds, tuning, |part| self.unpaired[1].push(part));
            self.unpaired[1].sort_unstable();
            self.drop_parted(bodies, broadphase, contacts, journal, slot);
            broadphase.for_each_proxy(bounds, |other| {
                if self.paired_in[other as usize] != self.search {
                    self.unpaired[0].push(PartId::new(broadphase.proxies[other].collider, 0));
                }
            });
            self.unpaired[0].sort_unstable();
            // A box that could not have all its pairs stays marked, and tries again in the next tick.
            if self.add_new(bodies, joints, contacts, collider, allowance) {
                broadphase.moved.remove(slot);
            }
        }
        if !broadphase.moved.is_empty() && !journal.events[journal.delivered..].contains(&Event::Crowded) {
            journal.events.push(Event::Crowded);
        }
    }

    /// Removes a proxy's contacts with what is no longer near, and notes the rest as paired.
    fn drop_parted(
        &mut self,
        bodies: &Bodies,
        broadphase: &Broadphase,
        contacts: &mut Contacts,
        journal: &mut Journal,
        proxy: u32,
    ) {
        (self.search, self.counts) = (self.search + 1, [0; 2]);
        self.paired_in[proxy as usize] = self.search;
        self.kept_fixed.clear();
        let (bounds, mut walk) = (broadphase.proxies[proxy].bounds, contacts.links.walk(proxy));
        while let Some(link) = walk.next(&contacts.links) {
            if link.other != NONE && broadphase.proxies[link.other].bounds.meets(bounds) {
                self.paired_in[link.other as usize] = self.search;
                self.counts[0] += 1;
            } else if link.other == NONE
                && self.unpaired[1].binary_search(&contacts.pool[link.edge].part(0)).is_ok()
            {
                self.kept_fixed.push(contacts.pool[link.edge].part(0));
            } else {
                contacts.remove(bodies, link.edge, journal);
            }
        }
        self.counts[1] = self.kept_fixed.len();
        self.kept_fixed.sort_unstable();
        self.unpaired[1].retain(|part| self.kept_fixed.binary_search(part).is_err());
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
        let (own, mut is_complete) = (&bodies.colliders[collider], true);
        for (parts, mut count) in self.unpaired.iter().zip(self.counts) {
            for &part in parts {
                if count >= CONTACTS_PER_COLLIDER && contacts.pool.count() >= allowance {
                    is_complete = false;
                    break;
                }
                if may_meet(bodies, joints, own, &bodies.colliders[part.collider()]) {
                    contacts.insert(bodies, [PartId::new(collider, 0), part]);
                    count += 1;
                }
            }
        }
        is_complete
    }
}
