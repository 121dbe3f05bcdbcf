//! What a check found.

use std::fmt;

use birds_rules::{Fault, FileError, Note, NoteKind, Place};
use serde::Serialize;

use crate::record::{Record, Solution};

/// A level's verdict. A later one outranks an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// Nothing is wrong, though there may be warnings.
    Pass,
    /// The level falls, no win is known, or its record does not hold.
    Fail,
    /// A file cannot be read or written.
    Error,
}

/// How much a [`Problem`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    /// Good to know.
    Hint,
    /// Probably not what the designer meant.
    Warning,
    /// The level does not pass.
    Error,
}

/// The kind of a [`Problem`]. It displays as its name in JSON, such as `no-win`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Code {
    /// A file cannot be opened.
    Unreadable,
    /// A file is not a valid level or record.
    Malformed,
    /// A record cannot be saved.
    Unwritable,
    /// Part of a Science Birds file was passed over.
    UnknownElement,
    /// Says which Science Birds sizes were used.
    Sizes,
    /// Pieces start inside each other.
    Overlap,
    /// Pieces start in mid-air.
    Floating,
    /// The level falls by itself.
    Unstable,
    /// There is nothing to win.
    NoPigs,
    /// The search found no win.
    NoWin,
    /// One easy shot wins a level that gives several birds.
    OneShot,
    /// Wins score too much alike to tell stars apart.
    FlatScores,
    /// The same shots gave two results on this machine.
    Nondeterministic,
    /// The level has no record.
    NoRecord,
    /// The level has changed since its record was written.
    StaleRecord,
    /// The record is from another simulation version.
    OldRecord,
    /// The record's shots no longer give the recorded result.
    ReplayDiffers,
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// Something that a designer should know, with what to do about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// How much it matters.
    pub severity: Severity,
    /// Its kind.
    pub code: Code,
    /// The words, safe to print.
    pub message: String,
    /// The spot in the level's file.
    pub place: Option<Place>,
    /// The pieces that it is about, as indices into [`Game::pieces`](birds_rules::Game::pieces).
    pub pieces: Vec<usize>,
}

impl Problem {
    /// A problem that is about no spot or piece.
    pub fn new(severity: Severity, code: Code, message: impl Into<String>) -> Self {
        Self { severity, code, message: message.into(), place: None, pieces: Vec::new() }
    }

    pub(crate) fn about(self, pieces: Vec<usize>) -> Self {
        Self { pieces, ..self }
    }
}

impl From<FileError> for Problem {
    fn from(error: FileError) -> Self {
        let code = if error.fault == Fault::Unreadable { Code::Unreadable } else { Code::Malformed };
        Self { place: error.place, ..Self::new(Severity::Error, code, error.message) }
    }
}

impl From<Note> for Problem {
    fn from(note: Note) -> Self {
        match note.kind {
            NoteKind::Sizes => Self::new(Severity::Hint, Code::Sizes, note.message),
            _ => Self::new(Severity::Warning, Code::UnknownElement, note.message),
        }
    }
}

/// All that a check found. `None` means that the check did not come so far.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// Whether the level stands by itself.
    pub stable: Option<bool>,
    /// Whether every replay gave the same hashes.
    pub deterministic: Option<bool>,
    /// The level's record, if it holds.
    pub recorded: Option<Record>,
    /// What this check measured. Save it as the record only if the level passes.
    pub measured: Option<Record>,
    /// How many shots the search tried.
    pub shots_simulated: u32,
    /// The score of each win under a shaky hand, lowest first.
    pub shaky_scores: Vec<u32>,
    /// In the order found.
    pub problems: Vec<Problem>,
}

impl Report {
    /// The verdict.
    pub fn status(&self) -> Status {
        let statuses = self.problems.iter().map(|problem| match (problem.severity, problem.code) {
            (Severity::Error, Code::Unreadable | Code::Malformed | Code::Unwritable) => Status::Error,
            (Severity::Error, _) => Status::Fail,
            _ => Status::Pass,
        });
        statuses.max().unwrap_or(Status::Pass)
    }

    /// The solution that players meet: the recorded one if it holds, and else the one just measured.
    pub fn solution(&self) -> Option<&Solution> {
        [&self.recorded, &self.measured].into_iter().find_map(|record| record.as_ref()?.solution.as_ref())
    }
}

impl From<FileError> for Report {
    fn from(error: FileError) -> Self {
        Self { problems: vec![error.into()], ..Self::default() }
    }
}
