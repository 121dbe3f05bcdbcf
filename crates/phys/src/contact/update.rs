//! The tick's pass over awake contacts: rebuild the manifolds that have gone stale, and list the contacts
//! that the solver and the impact pass need.

use super::refresh::{part, refresh};
use super::{Contact, Contacts, latch, traits};
use crate::body::{Bodies, STILL};
use crate::broadphase::Broadphase;
use crate::event::Party;
use crate::joint::Joints;
use crate::math::{Row, Vec2, min};
use crate::tuning::Tuning;

/// A pair slower than this share of the impact speed cannot reach it within a tick; and an impact whose
/// approach has fallen below it is over.
const QUIET_SHARE: f32 = 0.5;
/// A pair that bears on one point only gets this share of its allowed drift. Its lever arms decide whether
/// it topples, and stale ones would feed a wobble.
const ROCKING_SHARE: f32 = 0.25;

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
#[derive(Clone, Copy, Debug)]
pub(crate) struct Active {
    pub slot: u32,
    /// The dynamic bodies that it joins. If there is only one, the first is `STILL`.
    pub motions: [u32; 2],
}

#[derive(Debug, Default)]
pub(crate) struct NarrowPhase {
    /// The contacts still to look at.
    pub pending: Vec<u32>,
    pub active: Vec<Active>,
    /// Active contacts that move fast enough for an impact.
    pub fast: Vec<u32>,
    /// Sleeping bodies that an awake one has reached.
    pub disturbed: Vec<u32>,
    /// Bodies that a conveyor or a moving kinematic one touches.
    pub carried: Vec<u32>,
    /// Whether any awake contact reports its beginning and end.
    pub is_observed: bool,
    /// How many manifolds were rebuilt.
    pub rebuilt: usize,
}

impl NarrowPhase {
    pub fn begin(&mut self, contacts: &Contacts) {
        contacts.awake.list(&mut self.pending);
        self.active.clear();
        self.fast.clear();
        self.carried.clear();
        (self.is_observed, self.rebuilt) = (false, 0);
    }

    /// Works through `pending`.
    pub fn update(
        &mut self,
        scene: &Scene<'_>,
        contacts: &mut Contacts,
        allows: &mut dyn FnMut(&Pair) -> bool,
    ) {
        let (motions, tuning) = (&scene.bodies.motions, scene.tuning);
        let quiet_speed = QUIET_SHARE * tuning.impact_speed;
        for slot in self.pending.drain(..) {
            let contact = &mut contacts.pool[slot];
            self.is_observed |= contact.is(traits::SENSOR | traits::EVENTS);
            if contact.is(traits::SENSOR) {
                continue;
            }
            let [a, b] = contact.motions.map(|motion| motion as usize);
            let poses = [motions.poses[a], motions.poses[b]];
            let velocities = [motions.velocities[a], motions.velocities[b]];
            let weights = Row([1.0, 1.0, poses[0].0[3], poses[1].0[3]]);

            let speed = size(relative(velocities), weights);
            let drift = size(relative(poses) - contact.built_at, weights);
            let rocking = (contact.impulses.0[0] > 0.0) != (contact.impulses.0[1] > 0.0);
            let allowed = contact.surface.0[3] * if rocking { ROCKING_SHARE } else { 1.0 };
            let is_stale = drift + speed * tuning.tick >= allowed;
            if is_stale {
                refresh(contact, scene);
                contact.built_at = relative(poses);
                self.rebuilt += 1;
            }
            if contact.is(traits::HOOKED) && contact.count > 0 && !allows(&pair(contact, scene.bodies)) {
                part(contact, 0.0, tuning);
            }
            if contact.has(latch::REPORTED) {
                contact.set(latch::REPORTED, still_approaching(contact, velocities, quiet_speed, tuning));
            }

            if contact.count > 0 {
                let [first, second] = contact.motions;
                let linked = [if contact.is(traits::ANCHORED) { STILL } else { first }, second];
                self.active.push(Active { slot, motions: linked });
                // Sleepers only have points with sleepers, so points with one can only appear in a rebuild.
                if is_stale {
                    self.disturbed.extend(
                        linked
                            .into_iter()
                            .filter(|&motion| motion != STILL && !motions.awake.contains(motion)),
                    );
                }
                if contact.is(traits::CONVEYOR)
                    || (contact.is(traits::KINEMATIC) && motions.awake.contains(first))
                {
                    self.carried.push(second);
                }
                if speed > quiet_speed {
                    self.fast.push(slot);
                }
            }
        }
    }
}

fn pair(contact: &Contact, bodies: &Bodies) -> Pair {
    let gap = min(contact.gaps.0[0], contact.gaps.0[1]) + contact.lift();
    Pair { parties: contact.touch(bodies).parties, normal: contact.normal(), gap }
}

/// The second body's linear part less the first's, then both angular parts.
#[inline(always)]
fn relative([a, b]: [Row; 2]) -> Row {
    Row([b.0[0] - a.0[0], b.0[1] - a.0[1], a.0[2], b.0[2]])
}

/// A bound on how far a `relative` change moves any corner.
#[inline(always)]
fn size(change: Row, weights: Row) -> f32 {
    let parts = (change * weights).0.map(f32::abs);
    (parts[0] + parts[2]) + (parts[1] + parts[3])
}

fn still_approaching(contact: &Contact, velocities: [Row; 2], quiet_speed: f32, tuning: &Tuning) -> bool {
    let opening = contact.jacobian().opening(&velocities.map(|velocity| velocity.0));
    (0..2).any(|point| contact.gaps.0[point] < tuning.margin && opening[point] < -quiet_speed)
}
