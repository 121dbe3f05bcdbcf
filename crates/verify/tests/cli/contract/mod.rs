//! The released command line: flags, exit codes, JSON fields and problem codes.
//!
//! Programs depend on all of it, so a case may be added here but never changed or removed. Names and values are
//! spelled out, not imported, so that a rename fails. No test expects a simulated score or hash.

mod exit_codes;
mod fields;
mod flags;
mod problems;
mod shape;

use birds_rules::{Level, SavedPlay, Shot};
use serde_json::{Value, json};

use crate::{Folder, fixture, hut, hut_with};

const RECORD: &str = "hut.measured.json";
const PLAY: &str = "hut.replay.json";
const XML: &str = include_str!("../../../../birds-rules/tests/fixtures/science-birds.xml");

/// One bird and one pig in the open near the sling, which any search wins.
fn easy_level() -> Value {
    json!({
      "format": 1, "name": "Easy", "sling": [0, 2], "birds": ["basic"],
      "pigs": [{ "kind": "small", "at": [6, 0.5] }]
    })
}

/// It passes without a search, so any budget is quick.
fn level_without_pigs() -> Value {
    hut_with("pigs", json!([]))
}

/// It fails without a search.
fn level_without_birds() -> Value {
    hut_with("birds", json!([]))
}

impl Folder {
    fn with_record(level: &Value) -> Self {
        let folder = Self::with(level);
        assert_eq!(folder.check("--write").code, 0);
        folder
    }

    /// The play is made by this build, so it holds under any simulation version.
    fn with_play() -> Self {
        let (folder, level) = (Self::new(), Level::from_json(hut().to_string().as_bytes()).unwrap());
        folder.write(PLAY, SavedPlay::new(&level, &[Shot::new(100, 1000)]).unwrap().to_json());
        folder
    }

    fn read_json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// Replaces the value at a JSON pointer in a file.
    fn edited(self, name: &str, pointer: &str, value: Value) -> Self {
        let mut tree = self.read_json(name);
        *tree.pointer_mut(pointer).unwrap() = value;
        self.write(name, tree);
        self
    }

    #[track_caller]
    fn assert_exit(&self, args: &str, code: i32) {
        let run = self.run(args);
        assert_eq!(run.code, code, "verify {args}\n{}{}", run.stdout, run.stderr);
    }
}
