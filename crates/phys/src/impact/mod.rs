//! Impacts. Before each substep, a serial pass takes the contacts that will close fast within it, in order
//! of time. It moves their bodies to that moment, measures the blow, asks the caller whether anything
//! breaks, and applies the impulse. The solver then sees only what is left: resting and slow contact.

mod event;
mod instant;
mod link;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub use event::{Impact, Response};
use link::Link;

use crate::body::{Bodies, STILL};
use crate::contact::{Active, Contacts, FAR, latch, traits};
use crate::math::{Row, clamp, max};
use crate::solver::{Regap, Stepper};
use crate::store::BitSet;
use crate::tuning::Tuning;

/// How often one contact may be struck in a tick. It bounds the rattle of a light body between heavy ones.
const MAX_STRIKES: u8 = 8;

/// All that the pass reads and changes.
pub(crate) struct Stage<'a> {
    pub bodies: &'a mut Bodies,
    pub contacts: &'a mut Contacts,
    pub solver: &'a mut Stepper,
    /// The contacts that `solver` has.
    pub active: &'a [Active],
    pub tuning: &'a Tuning,
    pub tick: u64,
    pub events: &'a mut Vec<Impact>,
    pub judge: &'a mut dyn FnMut(&Impact) -> Response,
}

/// What the pass knows of a contact during a tick.
#[derive(Clone, Copy, Debug, Default)]
struct Mark {
    /// It has been watched in this tick.
    watched: bool,
    /// Part of the instant being resolved.
    linked: bool,
    /// It was already closing fast when the tick began.
    arriving: bool,
    strikes: u8,
}

/// A point that will close.
#[derive(Clone, Copy, Debug)]
struct Closing {
    /// Seconds into the substep.
    time: f32,
    speed: f32,
    point: usize,
}

#[derive(Debug, Default)]
pub(crate) struct ImpactPass {
    /// Bodies broken in this tick.
    pub broken: BitSet,
    /// The bodies struck in this substep, with the time into it that each has reached.
    pub head_starts: Vec<(u32, f32)>,
    /// By motion: that time, for the bodies in `head_starts`.
    clocks: Vec<Option<f32>>,
    /// The contacts that may close fast.
    watched: Vec<u32>,
    /// All that have a mark.
    marked: Vec<u32>,
    /// By contact.
    marks: Vec<Mark>,
    /// Time and contact, earliest first. Times are not negative, so their bits sort as they do.
    queue: BinaryHeap<Reverse<(u32, u32)>>,
    links: Vec<Link>,
    responses: Vec<Response>,
    regaps: Vec<Regap>,
    /// Resting contacts that backed a bounce in this tick, and the impulse that each bore.
    passed_on: Vec<(u32, f32)>,
    first_substep: bool,
    /// How many events there were before this instant.
    instant_start: usize,
}

impl ImpactPass {
    pub fn begin_tick(&mut self, fast: &[u32], contact_slots: usize, motion_slots: usize) {
        self.watched.clear();
        for slot in self.marked.drain(..) {
            self.marks[slot as usize] = Mark::default();
        }
        self.marks.resize(contact_slots, Mark::default());
        self.clocks.resize(motion_slots, None);
        fast.iter().for_each(|&slot| self.watch(slot));
        self.first_substep = true;
    }

    /// Resolves the impacts of the coming substep.
    pub fn run(&mut self, stage: &mut Stage<'_>) {
        self.head_starts.clear();
        let mut watched = std::mem::take(&mut self.watched);
        watched.retain(|&contact| {
            self.marks[contact as usize].arriving = self.first_substep;
            let is_due = self.schedule(stage, contact, 0.0);
            self.marks[contact as usize].arriving &= is_due;
            is_due || stage.contacts.pool[contact].may_be_struck(stage.tuning)
        });
        self.watched = watched;
        let events_before = stage.events.len();
        while let Some(Reverse((time, contact))) = self.queue.pop() {
            self.resolve_instant(stage, contact, f32::from_bits(time));
        }
        self.first_substep = false;

        for (motion, time) in &mut self.head_starts {
            *time = self.clocks[*motion as usize].take().unwrap_or(0.0);
        }
        if stage.events[events_before..].iter().any(|impact| impact.broken != [false; 2]) {
            self.release_broken(stage);
        }
        stage.solver.regap(&self.regaps);
        self.regaps.clear();
    }

    /// Counts the blows that resting contacts passed on as part of their load. Call it after the solver stores.
    pub fn end_tick(&mut self, contacts: &mut Contacts) {
        for (contact, impulse) in self.passed_on.drain(..) {
            contacts.pool[contact].gaps.0[3] += impulse;
        }
    }

    fn watch(&mut self, contact: u32) {
        if !std::mem::replace(&mut self.marks[contact as usize].watched, true) {
            self.watched.push(contact);
            self.marked.push(contact);
        }
    }

    /// Queues a contact if it will close, and returns whether it will.
    #[inline]
    fn schedule(&mut self, stage: &Stage<'_>, contact: u32, now: f32) -> bool {
        let closing = self.closing(stage, contact, now);
        closing.inspect(|closing| self.queue.push(Reverse((closing.time.to_bits(), contact)))).is_some()
    }

    /// How far a body has moved in this tick, `now` seconds into the substep.
    #[inline]
    fn travel_at(&self, stage: &Stage<'_>, motion: u32, now: f32) -> Row {
        let slot = motion as usize;
        stage.solver.travel[slot]
            + stage.bodies.motions.velocities[slot] * (now - self.clocks[slot].unwrap_or(0.0))
    }

    #[inline]
    fn gaps_at(&self, stage: &Stage<'_>, contact: u32, now: f32) -> [f32; 2] {
        let contact = &stage.contacts.pool[contact];
        let [a, b] = contact.motions;
        let opened =
            contact.jacobian().opening(&[self.travel_at(stage, a, now).0, self.travel_at(stage, b, now).0]);
        [contact.gaps.0[0] + opened[0], contact.gaps.0[1] + opened[1]]
    }

    /// The contact's first point to close, fast enough for an impact, in the rest of the substep.
    #[inline]
    fn closing(&self, stage: &Stage<'_>, slot: u32, now: f32) -> Option<Closing> {
        let (contact, tuning) = (&stage.contacts.pool[slot], stage.tuning);
        let opening = contact.opening(&stage.bodies.motions.velocities);
        let bouncy = contact.is(traits::BOUNCY);
        if (max(-opening[0], -opening[1]) <= tuning.impact_speed)
            | (contact.has(latch::REPORTED) & !bouncy)
            | (self.marks[slot as usize].strikes >= MAX_STRIKES)
        {
            return None;
        }

        let (gaps, time_left) = (self.gaps_at(stage, slot, now), tuning.substep - now);
        let counts = bouncy | self.marks[slot as usize].arriving;
        let closes = |point: usize| {
            (counts | (contact.gaps.0[point] > tuning.slop))
                & (-opening[point] > tuning.impact_speed)
                & (gaps[point] + opening[point] * time_left < tuning.slop)
        };
        let closes = [closes(0), closes(1)];
        if closes == [false; 2] || self.has_broken_body(stage, slot) {
            return None;
        }
        let time = |point: usize| now + clamp(gaps[point] / -opening[point], 0.0, max(time_left, 0.0));
        let point = usize::from(!closes[0] || (closes[1] && time(1) < time(0)));
        Some(Closing { time: time(point), speed: -opening[point], point })
    }

    fn has_broken_body(&self, stage: &Stage<'_>, contact: u32) -> bool {
        let colliders = stage.contacts.pool[contact].colliders;
        colliders.iter().any(|&collider| self.broken.contains(stage.bodies.colliders[collider].body))
    }

    /// Brings a body up to `now`, before its velocity changes.
    fn catch_up(&mut self, stage: &mut Stage<'_>, motion: u32, now: f32) {
        if motion == STILL {
            return;
        }
        stage.solver.travel[motion as usize] = self.travel_at(stage, motion, now);
        if self.clocks[motion as usize].replace(now).is_none() {
            self.head_starts.push((motion, now));
        }
    }

    /// Tells the solver what a struck contact's gaps are now.
    fn regap(&mut self, stage: &Stage<'_>, contact: u32, now: [f32; 2]) {
        let [first, second, ..] = stage.contacts.pool[contact].gaps.0;
        self.regaps.push(Regap { contact, start: [first, second], now });
    }

    /// Opens every contact of a broken body, so that the solver lets go of it.
    fn release_broken(&mut self, stage: &Stage<'_>) {
        for link in stage.active {
            if self.has_broken_body(stage, link.slot) {
                self.regaps.push(Regap { contact: link.slot, start: [FAR; 2], now: [FAR; 2] });
            }
        }
    }
}
