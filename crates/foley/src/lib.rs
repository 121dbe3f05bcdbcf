//! Sounds made from formulas, and a speaker to play them on.

// Nothing here reaches a simulation, so it need not round alike everywhere.
#![allow(clippy::disallowed_methods)]

mod output;
mod sound;

use std::collections::BTreeMap;
use std::fmt;

use output::Output;
pub use sound::Sound;

/// Collects a frame's sounds and plays the strongest of each kind, so that a collapse is not a roar.
#[derive(Default)]
pub struct Speaker {
    cued: BTreeMap<Sound, f32>,
    /// Opened at the first sound, since a browser allows that only after a click.
    output: Option<Option<Output>>,
}

impl Speaker {
    /// Whether this build can make any sound.
    pub const IS_BUILT_IN: bool = cfg!(any(target_family = "wasm", feature = "desktop"));

    /// Asks for a sound, with a strength from 0 to 1.
    pub fn cue(&mut self, sound: Sound, strength: f32) {
        let strongest = self.cued.entry(sound).or_default();
        *strongest = strongest.max(strength);
    }

    /// Plays what has been cued, or drops it. With no sound device there is silence.
    pub fn flush(&mut self, is_muted: bool) {
        for (sound, strength) in std::mem::take(&mut self.cued) {
            if !is_muted && let Some(output) = self.output.get_or_insert_with(Output::open) {
                output.play(sound.samples(strength));
            }
        }
    }
}

impl fmt::Debug for Speaker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Speaker").field("cued", &self.cued).finish_non_exhaustive()
    }
}
