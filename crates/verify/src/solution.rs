//! A designer's own solution: the saved replay that a level names.

use std::path::Path;

use birds_rules::{FileError, Level, SavedPlay, Shot, file};
use birds_search::{Code, Problem, Severity};

use crate::walk::portable;

/// Its shots, if the level at `path` names one. They may have been played before the level was edited.
pub fn read(level: &Level, path: &Path) -> Option<Result<Vec<Shot>, FileError>> {
    let [_, solution] = level.named_files(path);
    let path = solution?;
    let play = file::read(&path).and_then(|bytes| SavedPlay::from_json(&bytes));
    let in_solution = |error: FileError| {
        FileError::new(error.fault, format!("in the solution, {}: {error}", portable(&path)))
    };
    Some(play.map(|play| play.replay.shots).map_err(in_solution))
}

/// `scores` has what it scored, if the check went so far as to play it.
pub fn problem(solution: Result<Vec<Shot>, FileError>, scores: &[Option<u32>]) -> Option<Problem> {
    if let Err(error) = solution {
        return Some(error.into());
    }
    let message = "the shots of the level's `solution` do not win it. Play it again, and save that replay";
    (scores == [None]).then(|| Problem::new(Severity::Warning, Code::SolutionFails, message))
}
