//! Levels to and from files.

use std::path::Path;

use serde_json::Value;

use super::Level;
use crate::file::{self, FileError};
use crate::science_birds;

/// The kind of a [`Note`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NoteKind {
    /// Part of a Science Birds file has no meaning here.
    Ignored,
    /// Says which of the two sets of Science Birds sizes was used.
    Sizes,
}

/// Something that a reader wants a person to know.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// What it is about.
    pub kind: NoteKind,
    /// The words, safe to print.
    pub message: String,
}

/// A level, with its reader's notes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Loaded {
    /// The level.
    pub level: Level,
    /// Empty for a JSON file.
    pub notes: Vec<Note>,
}

impl From<Level> for Loaded {
    fn from(level: Level) -> Self {
        Self { level, notes: Vec::new() }
    }
}

impl Level {
    /// Reads a file: Science Birds XML if its name ends in `.xml`, and JSON otherwise.
    pub fn load(path: impl AsRef<Path>) -> Result<Loaded, FileError> {
        Self::from_named_bytes(path.as_ref(), &file::read(path.as_ref())?)
    }

    /// [`load`](Self::load), for a file that is already in memory.
    pub fn from_named_bytes(path: &Path, bytes: &[u8]) -> Result<Loaded, FileError> {
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xml")) {
            return Self::from_science_birds(&path.file_stem().unwrap_or_default().to_string_lossy(), bytes);
        }
        Self::from_json(bytes).map(Loaded::from)
    }

    /// Reads and checks a level in our own format.
    pub fn from_json(bytes: &[u8]) -> Result<Self, FileError> {
        file::from_checked_json(bytes, Self::FORMAT, Self::locate_fault)
    }

    /// Reads and checks a Science Birds level. Such a file has no name of its own.
    pub fn from_science_birds(name: &str, bytes: &[u8]) -> Result<Loaded, FileError> {
        science_birds::read(name, bytes)
    }

    /// The level as JSON, with one piece to a line.
    pub fn to_json(&self) -> String {
        // Going through text keeps each f32 in its shortest form.
        let text = serde_json::to_string(self).unwrap_or_default();
        let members: serde_json::Map<String, Value> = serde_json::from_str(&text).unwrap_or_default();
        let lines = members.iter().map(|(key, value)| match value {
            Value::Array(items) if items.iter().any(Value::is_object) => {
                let items: Vec<String> = items.iter().map(on_one_line).collect();
                format!("  \"{key}\": [\n    {}\n  ]", items.join(",\n    "))
            }
            _ => format!("  \"{key}\": {}", on_one_line(value)),
        });
        format!("{{\n{}\n}}\n", lines.collect::<Vec<_>>().join(",\n"))
    }
}

fn on_one_line(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", items.iter().map(on_one_line).collect::<Vec<_>>().join(", ")),
        Value::Object(members) => {
            let members = members
                .iter()
                .map(|(key, value)| format!("{}: {}", Value::from(key.as_str()), on_one_line(value)));
            format!("{{ {} }}", members.collect::<Vec<_>>().join(", "))
        }
        Value::Number(number) => number.as_f64().unwrap_or_default().to_string(),
        _ => value.to_string(),
    }
}
