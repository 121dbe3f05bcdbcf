//! Which bodies a frame must draw anew.

use super::body_ref::BodyRef;
use super::state::World;
use crate::store::BitSet;

/// The bodies that were moved by something other than a tick. It is no part of the state.
#[derive(Debug, Default)]
pub(super) struct Redraws {
    /// A frame may be drawn before or after the caller's edits, so each edit is listed for two.
    this_frame: Edits,
    last_frame: Edits,
}

#[derive(Debug, Default)]
struct Edits {
    bodies: BitSet,
    is_everything: bool,
}

impl Redraws {
    pub(super) fn note(&mut self, body: u32) {
        self.this_frame.bodies.insert(body);
    }

    pub(super) fn note_everything(&mut self) {
        self.this_frame.is_everything = true;
    }

    pub(super) fn next_frame(&mut self) {
        std::mem::swap(&mut self.this_frame, &mut self.last_frame);
        self.this_frame.bodies.clear();
        self.this_frame.is_everything = false;
    }
}

impl World {
    /// The bodies whose [interpolated pose](BodyRef::interpolated) may differ from that of the last frame, each once.
    /// Call it once after each [`advance`](Self::advance) or [`step`](Self::step).
    ///
    /// Unlike [`moved`](Self::moved), it covers frames in which no tick ran, and bodies that were added or teleported.
    /// After a rollback, a load or [`shift_origin`](Self::shift_origin) it lists every body.
    pub fn to_redraw(&self) -> impl Iterator<Item = BodyRef<'_>> {
        let (motions, records) = (&self.bodies.motions, &self.bodies.records);
        let Redraws { this_frame, last_frame } = &self.redraws;
        let is_moving = |motion: u32| {
            motions.awake.contains(motion)
                || motions.moved.contains(motion)
                || motions.details[motion].is_character
        };
        let stopped = motions.moved.iter().filter(|&motion| !motions.awake.contains(motion));
        let moving = motions.awake.iter().chain(stopped).map(|motion| &motions.details[motion]);
        let moving = moving.filter(|details| !details.is_character).map(|details| details.body);
        let characters = self.characters.list.iter().map(|character| character.body);

        let is_everything = this_frame.is_everything || last_frame.is_everything;
        let earlier = last_frame.bodies.iter().filter(|&body| !this_frame.bodies.contains(body));
        let edited = this_frame
            .bodies
            .iter()
            .chain(earlier)
            .filter(move |&body| !is_everything && records.contains(body));
        let edited = edited.chain(is_everything.then(|| records.slots()).into_iter().flatten());
        (moving.chain(characters))
            .chain(edited.filter(move |&body| !is_moving(records[body].motion)))
            .map(|body| BodyRef::new(self, body))
    }
}
