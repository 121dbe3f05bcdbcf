//! The tick's pass over awake contacts: rebuild the manifolds that have gone stale, and list the contacts
//! that the solver and the impact pass need.

use super::refresh::refresh;
use super::{Contact, Contacts};
use crate::body::{Bodies, STILL};
use crate::math::Row;
use crate::tuning::Tuning;

/// A pair slower than this share of the impact speed cannot reach it within a tick; and an impact whose
/// approach has fallen below it is over.
const QUIET_SHARE: f32 = 0.5;
/// A pair that bears on one point only gets this share of its allowed drift. Its lever arms decide whether
/// it topples, and stale ones would feed a wobble.
const ROCKING_SHARE: f32 = 0.25;

/// A contact with points.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Active {
    pub contact: u32,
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
}

impl NarrowPhase {
    pub fn begin(&mut self, contacts: &Contacts) {
        contacts.awake.list(&mut self.pending);
        self.active.clear();
        self.fast.clear();
    }

    /// Works through `pending`.
    pub fn update(&mut self, bodies: &Bodies, contacts: &mut Contacts, tuning: &Tuning) {
        let motions = &bodies.motions;
        let quiet_speed = QUIET_SHARE * tuning.impact_speed;
        for slot in self.pending.drain(..) {
            let contact = &mut contacts.pool[slot];
            let [a, b] = contact.motions.map(|motion| motion as usize);
            let poses = [motions.poses[a], motions.poses[b]];
            let velocities = [motions.velocities[a], motions.velocities[b]];
            let weights = Row([1.0, 1.0, poses[0].0[3], poses[1].0[3]]);

            let speed = size(relative(velocities), weights);
            let drift = size(relative(poses) - contact.built_at, weights);
            let rocking = (contact.impulses.0[0] > 0.0) != (contact.impulses.0[1] > 0.0);
            let allowed = contact.surface.0[3] * if rocking { ROCKING_SHARE } else { 1.0 };
            if drift + speed * tuning.tick >= allowed {
                refresh(contact, bodies, tuning);
                contact.built_at = relative(poses);
                // Sleepers only have points with sleepers, so new points with one can only appear here.
                if contact.count > 0 {
                    let asleep = |&motion: &u32| motion != STILL && !motions.awake.contains(motion);
                    self.disturbed.extend(contact.motions.into_iter().filter(asleep));
                }
            }

            if contact.reported {
                contact.reported = still_approaching(contact, velocities, quiet_speed, tuning);
            }
            if contact.count > 0 {
                self.active.push(Active { contact: slot, motions: contact.motions });
                if speed > quiet_speed {
                    self.fast.push(slot);
                }
            }
        }
    }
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
