//! A level's measurements as stored in `NAME.measured.json`, and their verification.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use birds_rules::{FileError, Game, Hash, Level, Replay, SIMULATION_VERSION, file};
use serde::{Deserialize, Serialize};

use crate::runner::map;
use crate::{Code, Difficulty, Options, Problem, Severity, Stars};

/// A level's measurements.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Record {
    format: u32,
    /// The [`SIMULATION_VERSION`] that measured it.
    pub simulation: u32,
    /// The level's [`content_hash`](Level::content_hash).
    pub level_hash: Hash,
    /// The level's [`play_hash`](Level::play_hash), from format 2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    play_hash: Option<Hash>,
    /// Shows an edit to a figure that no replay can prove, such as a rate. From format 2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    checksum: Option<Hash>,
    /// The search's seed.
    pub seed: u64,
    /// The search's budget.
    pub shots: u32,
    /// `None` if the level has no pigs or no win was found.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub solution: Option<Solution>,
}

/// How a level is won.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Solution {
    /// The fewest birds that any win used.
    pub birds_needed: u32,
    /// The highest score of any win.
    pub best_score: u32,
    /// The scores that earn two and three stars.
    pub stars: Stars,
    /// How often it is won.
    pub difficulty: Difficulty,
    /// Wins that prove the numbers above, the best first.
    pub replays: Vec<Replay>,
}

impl Record {
    /// The newest version of the file format, which is the one written.
    pub const FORMAT: u32 = 2;

    pub(crate) fn new(level: &Level, options: Options, solution: Option<Solution>) -> Self {
        let record = Self {
            format: Self::FORMAT,
            simulation: SIMULATION_VERSION,
            level_hash: level.content_hash(),
            play_hash: Some(level.play_hash()),
            checksum: None,
            seed: options.seed,
            shots: options.shots,
            solution,
        };
        Self { checksum: record.computed_checksum(), ..record }
    }

    /// A hash of the level's hash and the figures. `None` for format 1, which has none.
    fn computed_checksum(&self) -> Option<Hash> {
        let figures =
            self.solution.as_ref().map(|solution| Solution { replays: Vec::new(), ..solution.clone() });
        let json = serde_json::to_vec(&(self.level_hash, figures)).unwrap_or_default();
        (self.format > 1).then(|| Hash(xxhash_rust::xxh64::xxh64(&json, 0)))
    }

    /// Where a level's record is kept: `hut.measured.json` for `hut.json`, and `hut.xml.measured.json` for `hut.xml`.
    pub fn path_for(level: &Path) -> PathBuf {
        let is_json = level.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
        if is_json {
            level.with_extension("measured.json")
        } else {
            level.with_added_extension("measured.json")
        }
    }

    /// Reads the record beside a level's file, if there is one.
    pub fn beside(level: &Path) -> Option<Result<Self, FileError>> {
        let path = Self::path_for(level);
        path.symlink_metadata().is_ok().then(|| Self::from_json(&file::read(&path)?))
    }

    /// Reads a record.
    pub fn from_json(bytes: &[u8]) -> Result<Self, FileError> {
        file::from_json(bytes, Self::FORMAT)
    }

    /// Serialises it as JSON.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).unwrap_or_default() + "\n"
    }

    /// Whether it is a record of this level under this simulation version. From format 2, what has no effect
    /// on [play](Level::play_hash) may have changed. This replays nothing.
    pub fn is_current(&self, level: &Level) -> bool {
        self.is_of(level) && self.simulation == SIMULATION_VERSION
    }

    fn is_of(&self, level: &Level) -> bool {
        self.play_hash
            .map_or_else(|| self.level_hash == level.content_hash(), |hash| hash == level.play_hash())
    }

    /// Replays its wins from `start`, and checks its figures against them.
    pub(crate) async fn verify(&self, level: &Level, start: &Game) -> Result<(), Box<Problem>> {
        let fails = |code, why: String| {
            let message = format!("{why}; measure it again with `verify --write`");
            Err(Box::new(Problem::new(Severity::Error, code, message)))
        };
        if !self.is_of(level) {
            let what = if level.pack.is_some() { "the level or its pack" } else { "the level" };
            return fails(Code::StaleRecord, format!("{what} has changed since its record was written"));
        }
        if self.simulation != SIMULATION_VERSION {
            let why = format!(
                "the record is from simulation version {}, not {SIMULATION_VERSION}",
                self.simulation
            );
            return fails(Code::OldRecord, why);
        }
        if self.solution.is_none() && start.targets_left() > 0 {
            return fails(Code::StaleRecord, "the record holds no win".into());
        }
        let replays = self.solution.iter().flat_map(|solution| &solution.replays).collect();
        let results = map(replays, |replay: &Replay| replay.verify(start)).await;
        if let Some((number, Err(divergence))) = (1..).zip(results).find(|(_, result)| result.is_err()) {
            let why = format!(
                "replay {number} of the record no longer holds: {divergence}. If the engine or the rules changed on \
                 purpose, raise the simulation version"
            );
            return fails(Code::ReplayDiffers, why);
        }
        if let Some(claim) =
            self.solution.as_ref().and_then(|solution| solution.false_claim(self.format, level))
        {
            return fails(Code::ReplayDiffers, claim.into());
        }
        if self.checksum != self.computed_checksum() {
            return fails(Code::StaleRecord, "the record has been edited since it was written".into());
        }
        Ok(())
    }
}

impl Solution {
    /// The win with the highest score.
    pub fn best(&self) -> Option<&Replay> {
        self.replays.first()
    }

    /// Why its figures cannot be those that were measured with its replays.
    fn false_claim(&self, format: u32, level: &Level) -> Option<&'static str> {
        let wins = || self.replays.iter().filter(|replay| replay.won);
        let scores: BTreeSet<u32> = wins().map(|win| win.score).collect();
        let has_best = self.best().is_some_and(|best| best.won && best.score == self.best_score);
        let fewest_birds = wins().map(|win| win.shots.len()).min();

        // Format 1 has no replay for one star.
        let mut counts = if format == 1 { 2..=3 } else { 1..=3 };
        let are_earned = counts.all(|count| scores.iter().any(|&score| self.stars.earned_by(score) == count));
        let are_flat =
            scores.len() < 3 && self.stars == Stars { two: self.best_score, three: self.best_score };

        let are_right = match level.stars {
            Some(pinned) => self.stars == pinned.into() && pinned.three <= self.best_score,
            None => are_flat || (are_earned && self.stars.two < self.stars.three),
        };

        let Difficulty { plays, win_rate, one_shot_rate, random_win_rate, random_one_shot_rate, .. } =
            self.difficulty;
        let are_possible = |(all, one_shot): (f32, f32)| {
            (0.0..=all).contains(&one_shot) && all <= 1.0 && (one_shot == 0.0 || self.birds_needed == 1)
        };
        let rates = [(win_rate, one_shot_rate), (random_win_rate, random_one_shot_rate)];

        let claims = [
            (
                has_best && scores.last() == Some(&self.best_score),
                "the record's replays do not bear out its best score",
            ),
            (
                fewest_birds == Some(self.birds_needed as usize),
                "the record's replays do not bear out its number of birds",
            ),
            (are_right, "the record's replays do not earn exactly its stars"),
            (plays > 0 && rates.into_iter().all(are_possible), "the record's rates are impossible"),
        ];
        claims.into_iter().find(|(holds, _)| !holds).map(|(_, why)| why)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A change to how the figures are serialised would make every saved record look edited.
    #[test]
    fn a_record_of_format_2_keeps_its_checksum() {
        let record = Record::from_json(include_bytes!("../tests/fixtures/record-2.measured.json")).unwrap();
        assert!(record.checksum.is_some() && record.checksum == record.computed_checksum());
    }
}
