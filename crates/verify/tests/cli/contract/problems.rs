//! Every problem code, with its severity, the level's status and the exit code.

use super::*;
use crate::Run;

/// A problem's severity, the status that it gives the level, and the exit code.
type Effect = (&'static str, &'static str, i32);
const HINT: Effect = ("hint", "pass", 0);
const WARNING: Effect = ("warning", "pass", 0);
const FAILS: Effect = ("error", "fail", 1);
const ERROR: Effect = ("error", "error", 2);

#[track_caller]
fn assert_problem(run: &Run, code: &str, (severity, status, exit_code): Effect) {
    let line = run.line();
    let is_it = |problem: &Value| problem["code"] == code && problem["severity"] == severity;
    assert!(line["problems"].as_array().unwrap().iter().any(is_it), "no {severity} {code} in {line}");
    assert_eq!((line["status"].as_str(), run.code), (Some(status), exit_code), "{line}");
}

#[test]
fn codes_for_files() {
    assert_problem(&Folder::new().run("missing.json --format json"), "unreadable", ERROR);
    assert_problem(&Folder::with(&json!({})).check(""), "malformed", ERROR);
    let folder = Folder::with(&level_without_pigs());
    folder.write("hut.measured.json/in-the-way", "");
    assert_problem(&folder.check("--write"), "unwritable", ERROR);
}

#[test]
fn codes_for_science_birds_files() {
    let folder = Folder::new();
    let without_pigs: String = XML.lines().filter(|line| !line.contains("<Pig")).collect();
    folder.write("old.xml", without_pigs.replace("<Birds>", "<Weather/><Birds>"));
    let run = folder.check("");
    assert_problem(&run, "sizes", HINT);
    assert_problem(&run, "unknown-element", WARNING);
}

#[test]
fn codes_for_how_a_level_is_built() {
    let with_tnt_at = |height: f32| {
        let mut level = level_without_pigs();
        level["tnt"] = json!([{ "at": [28, height] }]);
        Folder::with(&level).check("")
    };
    // A box of TNT rests at a height of 0.5 m.
    assert_problem(&with_tnt_at(0.5), "no-pigs", WARNING);
    assert_problem(&with_tnt_at(0.3), "overlap", WARNING);
    assert_problem(&with_tnt_at(0.8), "floating", WARNING);
    assert_problem(&with_tnt_at(3.0), "unstable", FAILS);
}

#[test]
fn codes_for_how_a_level_plays() {
    assert_problem(&Folder::with(&level_without_birds()).check(""), "no-win", FAILS);
    let mut level = easy_level();
    // With one bird and nothing but a pig, every win has the same score.
    assert_problem(&Folder::with(&level).check(""), "flat-scores", WARNING);
    level["birds"] = json!(["basic", "basic", "basic"]);
    assert_problem(&Folder::with(&level).check(""), "one-shot", WARNING);
}

#[test]
fn no_win_is_only_a_hint_while_the_record_holds() {
    // One shot cannot hit pigs on both sides of the sling.
    let mut level = easy_level();
    level["birds"] = json!(["basic", "basic"]);
    level["pigs"] = json!([{ "kind": "small", "at": [-15, 0.5] }, { "kind": "small", "at": [15, 0.5] }]);
    assert_problem(&Folder::with_record(&level).run(". --shots 1 --format json"), "no-win", HINT);
}

#[test]
fn codes_for_records() {
    let folder = Folder::with(&level_without_pigs());
    assert_problem(&folder.check(""), "no-record", HINT);
    assert_problem(&folder.check("--locked"), "no-record", FAILS);
    assert_problem(&folder.check("--quick"), "no-record", FAILS);
    for (pointer, value, code, effect) in [
        ("/level_hash", json!("0123456789abcdef"), "stale-record", FAILS),
        ("/simulation", json!(0), "old-record", FAILS),
        ("/solution/replays/0/hash", json!("0123456789abcdef"), "replay-differs", FAILS),
        ("/seed", json!("none"), "malformed", ERROR),
    ] {
        let folder = Folder::with_record(&easy_level()).edited(RECORD, pointer, value);
        assert_problem(&folder.check("--quick"), code, effect);
    }
}

#[test]
fn codes_for_saved_plays() {
    let replay = |folder: &Folder| folder.run("replay hut.replay.json --format json");
    assert_problem(&replay(&Folder::new()), "unreadable", ERROR);
    let folder = Folder::with_play().edited(PLAY, "/replay/hash", json!("0123456789abcdef"));
    assert_problem(&replay(&folder), "replay-differs", FAILS);
    let folder = folder.edited(PLAY, "/simulation", json!(0));
    assert_problem(&replay(&folder), "old-record", FAILS);
    assert_problem(&replay(&folder.edited(PLAY, "/replay", json!(0))), "malformed", ERROR);
}

/// Only a bug in the engine gives this code, so no level can provoke it.
#[test]
fn the_code_for_a_nondeterministic_engine() {
    use birds_search::{Code, Problem, Report, Severity};

    let mut report = Report::default();
    report.problems.push(Problem::new(Severity::Error, Code::Nondeterministic, ""));
    assert_eq!(json!([Code::Nondeterministic, report.status()]), json!(["nondeterministic", "fail"]));
}

#[test]
fn codes_for_levels_that_play_badly_from_the_start() {
    assert_problem(&Folder::with(&fixture("wins-itself")).check(""), "wins-itself", WARNING);
    assert_problem(&Folder::with(&fixture("buried-sling")).check(""), "blocked-sling", WARNING);
    let mut level = level_without_pigs();
    level["tnt"] = json!([{ "id": "box", "at": [28, 0.7] }]);
    level["joints"] = json!([{ "kind": "weld", "piece": "box", "at": [28, 0.7], "strength": 1 }]);
    assert_problem(&Folder::with(&level).check(""), "weak-joint", WARNING);
}

#[test]
fn codes_for_folders() {
    let folder = Folder::with(&level_without_pigs());
    folder.write("twin.json", level_without_pigs());
    folder.write("gone.measured.json", "{}");
    assert_problem(&folder.check(""), "duplicate-name", WARNING);
    assert_problem(&folder.check(""), "orphan-record", WARNING);
    assert_problem(&folder.check("--deny-warnings"), "orphan-record", FAILS);
}

#[test]
fn codes_for_writing_over_a_record() {
    let folder = Folder::with_record(&easy_level());
    assert_problem(&folder.run(". --write --shots 50 --format json"), "kept-record", HINT);
    assert_problem(&folder.edited(RECORD, "/simulation", json!(0)).check("--write"), "remeasured", HINT);
}
