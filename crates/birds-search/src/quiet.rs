//! Tells when a shot has most likely done all that it will.

use birds_rules::{Event, Game};

/// A shot is quiet once its bird has hit, and nothing has been hit or broken for this many ticks.
const QUIET_TICKS: u32 = 40;

/// Whether every bird of the shot has hit something, and has used any ability.
pub(crate) fn has_struck(game: &Game) -> bool {
    !game.is_waiting() && !game.can_tap() && game.projectiles().all(|(bird, _)| bird.since_hit.is_some())
}

#[derive(Default)]
pub(crate) struct Quiet {
    ticks: u32,
}

impl Quiet {
    /// Call it after each tick. Returns true in the one in which the shot turns quiet.
    pub fn begins(&mut self, game: &Game) -> bool {
        let has_events = game.events().iter().any(|event| !matches!(event, Event::BirdHit { .. }));
        self.ticks = if has_events || !has_struck(game) { 0 } else { self.ticks + 1 };
        self.ticks == QUIET_TICKS
    }
}
