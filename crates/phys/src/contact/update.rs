//! The tick's pass over awake contacts: rebuild the manifolds that have gone stale, and list the contacts
//! that the solver and the impact pass need.

use std::hint::select_unpredictable;

use super::survey::{Findings, Survey};
use super::{Contact, Contacts, latch, traits};
use crate::body::{Bodies, STILL};
use crate::broadphase::Broadphase;
use crate::event::Party;
use crate::joint::Joints;
use crate::math::{Vec2, min};
use crate::simd::Lanes;
use crate::threads::{self, Window};
use crate::tuning::Tuning;

/// An impact whose approach has fallen below this share of the impact speed is over.
const QUIET_SHARE: f32 = 0.5;
/// Fewer contacts are not worth a thread.
const LEAST_FOR_A_THREAD: usize = 12_288;

/// Two colliders that touch or are about to, as put to [`Hooks::allow_contact`](crate::Hooks::allow_contact).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pair {
    /// The two sides.
    pub parties: [Party; 2],
    /// The unit direction from the first into the second.
    pub normal: Vec2,
    /// The distance between them; negative in overlap.
    pub gap: f32,
}

/// What the narrow phase reads.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub bodies: &'a Bodies,
    pub joints: &'a Joints,
    pub broadphase: &'a Broadphase,
    pub tuning: &'a Tuning,
}

/// A contact or joint for the solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Active {
    pub slot: u32,
    /// The dynamic bodies that it joins. If there is only one, the first is `STILL`.
    pub motions: [u32; 2],
}

impl Active {
    #[inline(always)]
    pub(super) fn of(slot: u32, contact: &Contact) -> Self {
        let [first, second] = contact.motions;
        Self { slot, motions: [select_unpredictable(contact.is(traits::ANCHORED), STILL, first), second] }
    }
}

#[derive(Debug, Default)]
pub(crate) struct NarrowPhase {
    /// The contacts still to look at, in slot order.
    pub pending: Vec<u32>,
    pub active: Vec<Active>,
    /// Active contacts that move fast enough for an impact.
    pub fast: Vec<u32>,
    /// Sleeping bodies that an awake one has reached.
    pub disturbed: Vec<u32>,
    /// Bodies that a conveyor or a moving kinematic one touches.
    pub carried: Vec<u32>,
    /// Both sides of each touch with a moving kinematic body.
    pub towed: Vec<u32>,
    /// Whether any awake contact reports its beginning and end.
    pub is_observed: bool,
    /// How many manifolds were rebuilt.
    pub rebuilt: usize,
    /// For each thread.
    findings: Vec<Findings>,
}

impl NarrowPhase {
    pub fn begin(&mut self, contacts: &Contacts) {
        contacts.awake.list(&mut self.pending);
        self.active.clear();
        self.fast.clear();
        self.carried.clear();
        self.towed.clear();
        (self.is_observed, self.rebuilt) = (false, 0);
    }

    /// Works through `pending`.
    pub fn update(
        &mut self,
        scene: &Scene<'_>,
        contacts: &mut Contacts,
        max_lanes: u32,
        allows: &mut dyn FnMut(&Pair) -> bool,
    ) {
        let (mut findings, parts) =
            (std::mem::take(&mut self.findings), threads::parts_for(self.pending.len(), LEAST_FOR_A_THREAD));
        findings.resize_with(parts.max(findings.len()), Findings::default);
        // The first thread appends to the list itself, which saves a small world the copy.
        std::mem::swap(&mut self.active, &mut findings[0].active);
        let mut all = Window::new(contacts.pool.slots_mut());
        let jobs = threads::runs(&self.pending, parts).zip(&mut findings);
        let jobs = jobs.map(|((slots, end), findings)| Survey {
            scene,
            slots,
            contacts: all.take_before(end),
            findings,
        });
        threads::for_each(jobs, |survey| Lanes::<()>::new(max_lanes).run(survey));
        std::mem::swap(&mut self.active, &mut findings[0].active);
        self.pending.clear();

        findings.iter_mut().for_each(|found| self.active.append(&mut found.active));
        for slot in findings.iter_mut().flat_map(|found| found.notable.drain(..)) {
            self.attend(slot, &mut contacts.pool[slot], scene, allows);
        }
        for found in &mut findings {
            self.rebuilt += std::mem::take(&mut found.rebuilt);
            self.fast.extend(found.fast.drain(..).filter(|&slot| contacts.pool[slot].count > 0));
            // Sleepers only have points with sleepers, so points with one are new.
            for slot in found.arrivals.drain(..).filter(|&slot| contacts.pool[slot].count > 0) {
                let is_asleep =
                    |&motion: &u32| motion != STILL && !scene.bodies.motions.awake.contains(motion);
                self.disturbed
                    .extend(Active::of(slot, &contacts.pool[slot]).motions.into_iter().filter(is_asleep));
            }
        }
        self.disturbed.sort_unstable();
        self.findings = findings;
    }

    /// What a few contacts need besides being solved.
    fn attend(
        &mut self,
        slot: u32,
        contact: &mut Contact,
        scene: &Scene<'_>,
        allows: &mut dyn FnMut(&Pair) -> bool,
    ) {
        let (motions, tuning) = (&scene.bodies.motions, scene.tuning);
        self.is_observed |= contact.is(traits::SENSOR | traits::EVENTS);
        if contact.is(traits::HOOKED) && contact.count > 0 {
            if allows(&pair(contact, scene.bodies)) {
                self.active.push(Active::of(slot, contact))
            } else {
                contact.let_go()
            }
        }
        if contact.has(latch::REPORTED) {
            let opening = contact.opening(&motions.velocities);
            let approaches = |point: usize| {
                contact.gaps.0[point] < tuning.margin && opening[point] < -QUIET_SHARE * tuning.impact_speed
            };
            contact.set(latch::REPORTED, approaches(0) || approaches(1));
        }
        let is_towed = contact.is(traits::KINEMATIC) && motions.awake.contains(contact.motions[0]);
        if is_towed && contact.count > 0 {
            self.towed.extend(contact.motions);
        }
        if (is_towed || contact.is(traits::CONVEYOR)) && contact.count > 0 {
            self.carried.push(contact.motions[1]);
        }
    }
}

fn pair(contact: &Contact, bodies: &Bodies) -> Pair {
    let gap = min(contact.gaps.0[0], contact.gaps.0[1]) + contact.lift();
    Pair { parties: contact.touch(bodies).parties, normal: contact.normal(), gap }
}
