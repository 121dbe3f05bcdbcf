//! Takes a load that has gone out of the warm start. The stored impulses of a stack would otherwise go on pushing up
//! against a weight that is no longer there, and throw the stack into the air.

use super::graph::Contacts;
use super::record::{Contact, ContactImpulses};
use crate::body::Bodies;
use crate::math::{Vec2, direction_and_length, max, min};
use crate::tuning::Tuning;

/// Metres a second. A stale impulse that would change a body's speed by less is left to the solver.
const HARMLESS_SPEED: f32 = 0.1;
/// The most bodies that one load is followed through, which bounds the cost of an edit.
const MAX_VISITS: usize = 1024;

/// An impulse that a body got in each substep, and will get no more.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LostLoad {
    pub motion: u32,
    pub impulse: Vec2,
}

impl Contact {
    /// Gives up a share of its impulses, and of the sag offset that cancelled their sag.
    fn shed(&mut self, share: f32) {
        let ContactImpulses { normal, tangent, rolling } = self.impulses;
        let kept = |impulse: f32| impulse * (1.0 - share);
        self.impulses =
            ContactImpulses { normal: normal.map(kept), tangent: kept(tangent), rolling: kept(rolling) };
        self.lower_sag_offset(self.result.sag_offset * share);
    }

    /// The normal impulse that one of its two bodies got in the last substep.
    pub fn impulse_on(&self, motion: u32) -> Vec2 {
        let size = self.impulses.normal[0] + self.impulses.normal[1];
        self.normal() * if motion == self.motions[1] { size } else { -size }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Unloader {
    queue: Vec<LostLoad>,
}

impl Unloader {
    /// Weakens the contacts that pushed back against a load by as much, and so on through the bodies behind them.
    pub fn run(&mut self, load: LostLoad, bodies: &Bodies, contacts: &mut Contacts, tuning: &Tuning) {
        let harmless = HARMLESS_SPEED * tuning.settings.units_per_metre;
        let matters = |&LostLoad { motion, impulse }: &LostLoad| {
            let details = &bodies.motions.details[motion];
            details.is_dynamic && impulse.length() > harmless * details.mass
        };
        self.queue.clear();
        self.queue.extend(Some(load).filter(matters));
        for visit in 0..MAX_VISITS {
            let Some(&LostLoad { motion, impulse }) = self.queue.get(visit) else { return };
            let (direction, size) = direction_and_length(impulse, Vec2::ZERO);
            let support_of = |contact: &Contact| max(-contact.impulse_on(motion).dot(direction), 0.0);
            let mut support = 0.0;
            contacts
                .for_each_of(bodies, motion, |contacts, slot| support += support_of(&contacts.pool[slot]));
            contacts.for_each_of(bodies, motion, |contacts, slot| {
                let contact = &mut contacts.pool[slot];
                if support_of(contact) > 0.0 {
                    let (share, other) = (min(size / support, 1.0), contact.other(motion));
                    let behind = LostLoad { motion: other, impulse: contact.impulse_on(other) * share };
                    self.queue.extend(Some(behind).filter(matters));
                    contact.shed(share);
                }
            });
        }
    }
}
