//! The `NAME.replay.json` format. The file includes its level, so it is self-contained.

use serde::{Deserialize, Serialize};

use crate::file::{self, Fault, FileError};
use crate::game::Game;
use crate::level::Level;
use crate::replay::Replay;
use crate::shot::Shot;
use crate::version::SIMULATION_VERSION;

/// A level, and a play of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SavedPlay {
    format: u32,
    /// The [`SIMULATION_VERSION`] under which it was played.
    pub simulation: u32,
    /// The shots and their outcome.
    pub replay: Replay,
    /// The level that was played, with what it needs of its pack.
    pub level: Level,
}

impl SavedPlay {
    /// The newest version of the file format. A play is written in the lowest that holds it.
    pub const FORMAT: u32 = 2;
    /// The suffix of its file names.
    pub const ENDING: &str = file::REPLAY_SUFFIX;

    /// Plays `shots` on a level and records the outcome.
    pub fn new(level: &Level, shots: &[Shot]) -> Result<Self, FileError> {
        let replay = Replay::record(&Game::new(level)?, shots)
            .map_err(|error| FileError::new(Fault::BadValue, error.to_string()))?;
        let level = level.standalone();
        let format = if shots.iter().any(|shot| shot.wait > 0) { 2 } else { level.lowest_format() };
        Ok(Self { format, simulation: SIMULATION_VERSION, replay, level })
    }

    /// Reads a saved play, and checks its level.
    pub fn from_json(bytes: &[u8]) -> Result<Self, FileError> {
        file::from_checked_json(bytes, Self::FORMAT, |play: &mut Self| {
            play.level.finish_reading().map_err(|invalid| invalid.quietly_within("level"))
        })
    }

    /// Serialises it as JSON.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }
}
