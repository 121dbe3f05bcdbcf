//! Which contacts and sensor overlaps began or ended in a tick. It runs before the bodies are moved, while
//! their paths are still known.

use super::{Contact, Contacts, latch, traits};
use crate::body::Bodies;
use crate::character::Characters;
use crate::collide::{Aim, Path, Sweep, Tolerance, cast, collide};
use crate::event::Journal;
use crate::math::{Row, Transform, min};
use crate::tuning::Tuning;

const CAST_STEPS: u32 = 32;

pub(crate) fn note_touches(
    bodies: &Bodies,
    characters: &Characters,
    contacts: &mut Contacts,
    travel: &[Row],
    journal: &mut Journal,
    tuning: &Tuning,
) {
    contacts.awake.for_each(|slot| {
        let contact = &mut contacts.pool[slot];
        if !contact.is(traits::SENSOR | traits::EVENTS) {
            return;
        }
        let before = contact.has(latch::TOUCHING);
        let (at_all, at_end) = if contact.is(traits::SENSOR) {
            overlap(contact, bodies, characters, travel, tuning)
        } else {
            let gap = min(contact.gaps.0[0], contact.gaps.0[1]) + contact.lift();
            let is_close = gap <= if before { tuning.loaded_gap } else { tuning.slop };
            let touches = contact.count > 0
                && (is_close || contact.tick_impulse() > 0.0 || contact.has(latch::REPORTED));
            (touches, touches)
        };
        if at_all && !before {
            journal.note_touch(contact.touch(bodies), true);
        }
        if (at_all || before) && !at_end {
            journal.note_touch(contact.touch(bodies), false);
        }
        contact.set(latch::TOUCHING, at_end);
    });
}

/// Whether a sensor pair overlapped at some time in the tick, and whether it does at the end.
fn overlap(
    contact: &Contact,
    bodies: &Bodies,
    characters: &Characters,
    travel: &[Row],
    tuning: &Tuning,
) -> (bool, bool) {
    let sweeps = [0, 1].map(|side| {
        let part = bodies.part(contact.part(side));
        // A character has made its move already.
        match characters.of(part.collider.body).map(|character| character.moved) {
            Some(moved) => Sweep::straight(
                part.shape,
                Transform { position: part.frame.position - moved, ..part.frame },
                moved,
            ),
            None => bodies.sweep(&part, travel[contact.motions[side] as usize]),
        }
    });
    let (shapes, was_inside) = (sweeps.map(|sweep| sweep.shape), contact.has(latch::TOUCHING));
    let movement = Path::movement([&sweeps[0].path, &sweeps[1].path]);
    let tolerance = Tolerance { reach: movement + tuning.slop, slop: tuning.slop };
    let gap = collide(shapes, sweeps.map(|sweep| sweep.frame_at(1.0)), tolerance).gap;
    // Leaving takes a little more than entering, so that a visitor at the edge does not flicker.
    let is_inside = gap < if was_inside { tuning.slop } else { 0.0 };
    if is_inside || was_inside || gap >= movement {
        return (is_inside, is_inside);
    }
    let start = collide(shapes, sweeps.map(|sweep| sweep.frame()), tolerance);
    let crossing = cast(&sweeps, start, Aim { gap: -tuning.slop, slop: tuning.slop, max_steps: CAST_STEPS });
    (crossing.is_some_and(|hit| hit.manifold.gap < 0.0), false)
}
