//! `--write`: replaces a level's record, unless the old one is better.

use std::path::Path;

use birds_rules::file;
use birds_search::{Code, Problem, Record, Report, Severity};

use crate::commands::cannot_write;

/// Saves what was measured, and returns whether it did.
pub fn save_record(level: &Path, report: &mut Report, force: bool) -> bool {
    // A search that finds no win must not replace a win that is known, even by force.
    let is_worth_saving = |record: &&Record| record.solution.is_some() || report.solution().is_none();
    let Some(record) = report.measured.as_ref().filter(is_worth_saving) else { return false };
    if !force && let Some(merit) = report.recorded.as_ref().and_then(|old| merit(old, record)) {
        let message = format!("kept the record, which {merit}; add `--force` to replace it");
        report.problems.push(Problem::new(Severity::Hint, Code::KeptRecord, message));
        return false;
    }
    let path = Record::path_for(level);
    let result = file::write(&path, record.to_json().as_bytes());
    match &result {
        Ok(()) => report.recorded = Some(record.clone()),
        Err(error) => {
            let message = file::printable(&cannot_write(&path, error));
            report.problems.push(Problem::new(Severity::Error, Code::Unwritable, message));
        }
    }
    result.is_ok()
}

/// What makes a record that still holds better than a new one.
fn merit(old: &Record, new: &Record) -> Option<String> {
    let (known, found) = old.solution.as_ref().zip(new.solution.as_ref())?;
    if old.shots > new.shots {
        Some(format!("was measured with {} shots, not {}", old.shots, new.shots))
    } else if known.birds_needed < found.birds_needed {
        Some(format!("wins with fewer birds: {}, not {}", known.birds_needed, found.birds_needed))
    } else if (old.shots, old.seed) == (new.shots, new.seed) && known.best_score > found.best_score {
        // The same search did better when it started from an earlier record's wins.
        Some(format!("has a best score of {}, not {}", known.best_score, found.best_score))
    } else {
        None
    }
}
