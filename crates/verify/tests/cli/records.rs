//! Writing records, and checking levels against them.

use serde_json::{Value, json};

use crate::{Folder, hut, hut_with};

const RECORD: &str = "hut.measured.json";

fn recorded() -> Folder {
    let folder = Folder::with(&hut());
    assert_eq!(folder.check("--write").code, 0);
    folder
}

fn tampered(change: impl FnOnce(&mut Value)) -> Folder {
    let folder = recorded();
    let mut record = serde_json::from_str(&folder.read(RECORD)).unwrap();
    change(&mut record);
    folder.write(RECORD, record);
    folder
}

#[test]
fn a_missing_record_fails_only_when_locked_or_quick() {
    let folder = Folder::with(&hut());
    folder.check("--locked").problem(1, "no-record");
    folder.check("--quick").problem(1, "no-record");
}

#[test]
fn a_record_holds_under_any_seed_or_budget() {
    let folder = recorded();
    assert_eq!(folder.read("hut.json"), hut().to_string());
    let quick = folder.check("--quick").line();
    assert_eq!((&quick["status"], &quick["shots_simulated"]), (&json!("pass"), &json!(0)));
    for flags in ["--seed 9 --shots 60", "--shots 1"] {
        let line = folder.run(&format!(". --locked --format json {flags}")).line();
        assert_eq!((&line["status"], &line["stars"]), (&json!("pass"), &quick["stars"]));
    }
}

#[test]
fn a_changed_tick_hash_fails_and_names_the_tick() {
    let folder = tampered(|record| {
        let hashes = &mut record["solution"]["replays"][0]["tick_hashes"][0];
        let mut digits = hashes.as_str().unwrap().to_owned();
        // Four digits a tick: this is the first of tick 31.
        digits.replace_range(120..=120, if &digits[120..=120] == "0" { "1" } else { "0" });
        *hashes = json!(digits);
    });
    let run = folder.check("");
    assert!(run.problem(1, "replay-differs").contains("tick 31 of shot 1"));
    assert_eq!(run.line()["deterministic"], false);
}

#[test]
fn changed_figures_fail() {
    for (pointer, value) in [
        ("/solution/replays/0/hash", json!("0123456789abcdef")),
        ("/solution/replays/0/shots/0/power", json!(5000)),
        ("/solution/replays", json!([])),
        ("/solution/best_score", json!(99_999)),
        ("/solution/stars/three", json!(99_999)),
        ("/solution/birds_needed", json!(7)),
    ] {
        tampered(|record| *record.pointer_mut(pointer).unwrap() = value)
            .check("--quick")
            .problem(1, "replay-differs");
    }
}

#[test]
fn a_changed_level_fails_until_it_is_measured_again() {
    let folder = recorded();
    folder.write("hut.json", format!("// Only the layout changed.\r\n{:#}", hut()));
    assert_eq!(folder.check("--quick").code, 0);
    folder.write("hut.json", hut_with("sling", json!([0, 2.5])));
    assert!(folder.check("").problem(1, "stale-record").contains("--write"));
    assert_eq!((folder.check("--write").code, folder.check("--locked").code), (0, 0));
}

#[test]
fn another_simulation_version_asks_for_a_new_measurement() {
    let run = tampered(|record| record["simulation"] = json!(0)).check("");
    run.problem(1, "old-record");
    assert_eq!(run.line()["deterministic"], true);
}

#[test]
fn write_replaces_a_corrupt_record_but_not_a_newer_one() {
    let folder = recorded();
    let sound = folder.read(RECORD);
    folder.write(RECORD, &sound[..200]);
    folder.check("").problem(2, "malformed");
    assert_eq!((folder.check("--write").code, folder.read(RECORD)), (0, sound));

    let folder = tampered(|record| record["format"] = json!(999));
    let newer = folder.read(RECORD);
    assert_eq!((folder.check("--write").code, folder.read(RECORD)), (2, newer));
}

#[test]
fn a_record_that_cannot_be_saved_is_an_error_and_leaves_no_litter() {
    let folder = Folder::with(&hut());
    folder.write("hut.measured.json/in-the-way", "");
    folder.check("--write").problem(2, "unwritable");
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 2);
}

/// The record as the first release would have written it.
fn as_format_1(record: &mut Value) {
    record["format"] = json!(1);
    record.as_object_mut().unwrap().retain(|key, _| key != "play_hash" && key != "checksum");
    let two = record["solution"]["stars"]["two"].as_u64();
    record["solution"]["replays"].as_array_mut().unwrap().retain(|replay| replay["score"].as_u64() >= two);
}

#[test]
fn impossible_stars_and_rates_fail_in_either_format() {
    let folder = recorded();
    let mut record: Value = serde_json::from_str(&folder.read(RECORD)).unwrap();
    let best = record["solution"]["best_score"].clone();
    for _ in 0..2 {
        folder.write(RECORD, &record);
        assert_eq!(folder.check("--quick").code, 0);
        for (pointer, value) in [
            ("/solution/stars", json!({ "two": 1, "three": 2 })),
            ("/solution/stars", json!({ "two": 0, "three": 0 })),
            ("/solution/stars", json!({ "two": best, "three": best })),
            ("/solution/difficulty/win_rate", json!(-7.5)),
            ("/solution/difficulty/random_win_rate", json!(1.5)),
            ("/solution/difficulty/one_shot_rate", json!(2)),
            ("/solution/difficulty/random_one_shot_rate", json!(-0.1)),
            ("/solution/difficulty/plays", json!(0)),
        ] {
            let mut edited = record.clone();
            *edited.pointer_mut(pointer).unwrap() = value;
            folder.write(RECORD, edited);
            folder.check("--quick").problem(1, "replay-differs");
        }
        as_format_1(&mut record);
    }
}

#[test]
fn even_a_plausible_edit_to_a_new_record_fails() {
    for pointer in ["/solution/stars/two", "/solution/stars/three", "/solution/difficulty/plays"] {
        let folder = tampered(|record| {
            let figure = record.pointer_mut(pointer).unwrap();
            *figure = json!(figure.as_u64().unwrap() - 1);
        });
        assert_eq!(folder.check("--quick").code, 1, "{pointer}");
    }
}

#[test]
fn only_a_new_record_outlives_a_change_of_name_or_hint() {
    let (new, old) = (recorded(), tampered(as_format_1));
    for key in ["name", "hint"] {
        [&new, &old].iter().for_each(|folder| folder.write("hut.json", hut_with(key, json!("Another"))));
        assert_eq!(new.check("--quick").line()["recorded"], true);
        old.check("--quick").problem(1, "stale-record");
    }
}

#[test]
fn write_keeps_a_better_record_unless_forced() {
    let folder = recorded();
    let better = folder.read(RECORD);
    let run = folder.run(". --write --shots 30 --format json");
    assert!(run.problem(0, "kept-record").contains("100 shots, not 30"));
    assert_eq!(folder.read(RECORD), better);
    assert!(folder.run(". --write --shots 30 --force").stdout.contains("1 record written"));
    assert_ne!(folder.read(RECORD), better);
    assert_eq!((folder.check("--write").code, folder.read(RECORD)), (0, better));

    // A record that no longer holds is no better than any.
    folder.write("hut.json", hut_with("sling", json!([0, 2.5])));
    assert!(folder.run(". --write --shots 30").stdout.contains("1 record written"));
}

#[test]
fn a_new_simulation_version_starts_from_the_old_wins() {
    let folder = tampered(|record| {
        record["simulation"] = json!(0);
        // Under the new version, this one misses.
        record["solution"]["replays"][1]["shots"] = json!([{ "angle": 1800, "power": 1000 }]);
    });
    let text = folder.read(RECORD);
    let old = serde_json::from_str::<Value>(&text).unwrap()["solution"].take();
    let line = folder.run(". --write --shots 1 --format json").line();
    let (previous, replays) = (&line["previous"], old["replays"].as_array().unwrap().len());
    assert_eq!(
        [&previous["simulation"], &previous["replays"], &previous["replays_won"]],
        [0, replays, replays - 1]
    );
    assert_eq!(previous["stars"], old["stars"]);
    assert!(line["best_score"].as_u64() >= old["best_score"].as_u64(), "{line}");

    // The same search without those wins does not undo the upgrade.
    folder.run(". --write --shots 1");
    assert_eq!(folder.check("--quick").line()["best_score"], line["best_score"]);

    folder.write(RECORD, text);
    let table = folder.run(". --write --shots 1").stdout;
    let was = table.lines().nth(2).unwrap();
    assert!(was.contains("under version 0") && was.contains(&old["stars"]["three"].to_string()), "{table}");
}
