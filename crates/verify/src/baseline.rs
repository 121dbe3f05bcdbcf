//! `--baseline`: what has changed since the run that printed some JSON lines.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use birds_rules::file::printable;
use serde::Serialize;
use serde_json::Value;

use crate::survey::Survey;

/// Room for the lines of some hundred thousand levels.
const MAX_BYTES: u64 = 256 << 20;
/// The fields that are compared. A dot leads into an object.
const FIELDS: [&str; 11] = [
    "name",
    "status",
    "stable",
    "birds_needed",
    "best_score",
    "stars.two",
    "stars.three",
    "difficulty.win_rate",
    "difficulty.learner.first_win.median",
    "difficulty.learner.three_stars.median",
    "hash",
];

/// One difference. A new level's `path` was null, and a problem that came or went is its code on one side only.
#[derive(Serialize)]
pub struct Change {
    field: &'static str,
    before: Value,
    after: Value,
}

impl fmt::Display for Change {
    /// The text is safe to print.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [before, after] = [&self.before, &self.after].map(|value| match value {
            Value::Null => "none".into(),
            Value::String(text) => printable(text),
            _ => printable(&value.to_string()),
        });
        match (self.field, self.before.is_null()) {
            ("path", true) => write!(f, "new level"),
            ("path", false) => write!(f, "moved from {before}"),
            ("problems", true) => write!(f, "new problem {after}"),
            ("problems", false) => write!(f, "no longer {before}"),
            (field, _) => write!(f, "{field} {before} → {after}"),
        }
    }
}

/// What is compared of a level's line.
struct Figures {
    values: [Value; FIELDS.len()],
    /// The codes of its errors and warnings.
    problems: BTreeSet<String>,
}

impl Figures {
    fn of(line: &Value) -> Self {
        let problems = line["problems"].as_array().into_iter().flatten();
        let codes = problems
            .filter(|problem| problem["severity"] != "hint")
            .filter_map(|problem| problem["code"].as_str());
        Self {
            values: FIELDS.map(|field| field.split('.').fold(line, |value, key| &value[key]).clone()),
            problems: codes.map(str::to_owned).collect(),
        }
    }

    fn name(&self) -> Option<&str> {
        self.values[0].as_str()
    }
}

pub struct Baseline {
    /// By path: the levels that this run has too, in any shard.
    present: BTreeMap<String, Figures>,
    /// By name, and then by path: the others, which have moved or are gone.
    absent: BTreeMap<Option<String>, BTreeMap<String, Figures>>,
}

/// `verify .` and `verify *` find the same levels.
fn normalised(path: &str) -> &str {
    path.trim_start_matches("./")
}

impl Baseline {
    /// `paths` are those of this run's levels.
    pub fn read(file: &Path, paths: impl Iterator<Item = String>) -> io::Result<Self> {
        let fault = |cause: String| io::Error::other(format!("the baseline {}: {cause}", file.display()));
        let mut bytes = Vec::new();
        File::open(file)
            .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|error| fault(format!("cannot read it: {}", error.kind())))?;
        if bytes.len() as u64 > MAX_BYTES {
            return Err(fault(format!("it is larger than {} MiB", MAX_BYTES >> 20)));
        }
        // Windows PowerShell redirects to UTF-16 with a byte-order mark, which this follows.
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);

        let mut levels = BTreeMap::new();
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
            let line: Value = serde_json::from_str(line).unwrap_or_default();
            let Some(path) = line["path"].as_str().filter(|_| line["status"].is_string()) else {
                return Err(fault(format!("line {number} is not a line of `verify --format json`")));
            };
            levels.insert(normalised(path).to_owned(), Figures::of(&line));
        }
        let present = paths.filter_map(|path| levels.remove_entry(normalised(&path))).collect();
        let mut absent: BTreeMap<_, BTreeMap<_, _>> = BTreeMap::new();
        for (path, figures) in levels {
            absent.entry(figures.name().map(str::to_owned)).or_default().insert(path, figures);
        }
        Ok(Self { present, absent })
    }

    /// Compares a level's line with that of the same path, or else with that of a vanished file of the same name.
    pub fn changes(&mut self, line: &Value) -> Vec<Change> {
        let (path, now) = (normalised(line["path"].as_str().unwrap_or_default()), Figures::of(line));
        if let Some(before) = self.present.get(path) {
            return differences(before, &now);
        }
        let moved = now.name().and_then(|name| self.absent.get_mut(&Some(name.to_owned()))?.pop_first());
        let (from, changes) = moved.map(|(from, before)| (from, differences(&before, &now))).unzip();
        let change = Change { field: "path", before: from.into(), after: path.into() };
        [change].into_iter().chain(changes.unwrap_or_default()).collect()
    }

    /// The paths of the levels that are no longer there. One whose name lives on may have moved to another shard.
    pub fn gone(&self, survey: &Survey, is_whole_run: bool) -> Vec<String> {
        let may_have_moved =
            |name: &Option<String>| !is_whole_run && name.as_ref().is_some_and(|name| survey.has_name(name));
        let gone = self.absent.iter().filter(|(name, _)| !may_have_moved(name));
        let mut paths: Vec<String> =
            gone.flat_map(|(_, levels)| levels.keys()).map(|path| printable(path)).collect();
        paths.sort();
        paths
    }
}

fn differences(before: &Figures, now: &Figures) -> Vec<Change> {
    let values = FIELDS.into_iter().zip(before.values.iter().zip(&now.values));
    let changed = values.filter(|(_, (before, after))| before != after);
    let problem = |before: Option<&String>, after: Option<&String>| Change {
        field: "problems",
        before: before.cloned().into(),
        after: after.cloned().into(),
    };
    changed
        .map(|(field, (before, after))| Change { field, before: before.clone(), after: after.clone() })
        .chain(now.problems.difference(&before.problems).map(|code| problem(None, Some(code))))
        .chain(before.problems.difference(&now.problems).map(|code| problem(Some(code), None)))
        .collect()
}
