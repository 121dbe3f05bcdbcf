//! The fields of every JSON output, with their types.

use super::shape::assert_shape;
use super::*;

fn solution_figures() -> Value {
    json!({
        "birds_needed": "unsigned",
        "best_score": "unsigned",
        "stars": { "two": "unsigned", "three": "unsigned" },
        "difficulty": {
            "plays": "unsigned",
            "win_rate": "fraction",
            "one_shot_rate": "fraction",
            "random_win_rate": "fraction",
            "random_one_shot_rate": "fraction",
        },
    })
}

fn no_figures() -> Value {
    json!({ "birds_needed": null, "best_score": null, "stars": null, "difficulty": null, "hash": null })
}

fn problems() -> Value {
    json!([{ "severity": "string", "code": "string", "message": "string" }])
}

fn problems_with_a_position() -> Value {
    json!([{
        "severity": "string", "code": "string", "message": "string", "line": "unsigned", "column": "unsigned",
    }])
}

#[test]
fn the_line_of_a_level_that_is_won_has_every_figure() {
    let line = Folder::with(&easy_level()).check("").line();
    let shape = json!({
        "path": "string",
        "name": "string",
        "status": "string",
        "stable": "bool",
        "deterministic": "bool",
        "winnable": "bool",
        "shots_simulated": "unsigned",
        "recorded": "bool",
        "problems": problems(),
    });
    assert_shape(&line, &shape);
    for figures in [&line, &line["measured"]] {
        assert_shape(figures, &solution_figures());
        assert_shape(figures, &json!({ "hash": "hash" }));
    }
    assert_eq!([&line["path"], &line["name"]], ["./hut.json", "Easy"]);
    assert_eq!(line["recorded"], false);
}

#[test]
fn a_quick_line_has_the_recorded_figures_and_no_measured_ones() {
    let folder = Folder::with_record(&hut_with("pigs", easy_level()["pigs"].take()));
    let (line, record) = (folder.check("--quick").line(), folder.read_json(RECORD));
    assert_shape(&line, &solution_figures());
    assert_shape(&line, &json!({ "hash": "hash", "measured": null }));
    for field in ["birds_needed", "best_score", "stars", "difficulty"] {
        assert_eq!(line[field], record["solution"][field], "{field}");
    }
    assert_eq!(line["hash"], record["solution"]["replays"][0]["hash"]);
    assert_eq!([&line["recorded"], &line["problems"]], [&json!(true), &json!([])]);
}

#[test]
fn the_line_of_a_level_with_no_win_has_null_figures() {
    let line = Folder::with(&level_without_birds()).check("").line();
    assert_shape(&line, &no_figures());
    assert_shape(&line, &json!({ "measured": null, "problems": problems() }));
    assert_eq!(line["winnable"], false);
    assert!(["line", "column"].iter().all(|field| line["problems"][0].get(field).is_none()), "{line}");
}

#[test]
fn the_line_of_a_malformed_file_has_nulls_and_a_position() {
    let folder = Folder::new();
    folder.write("bad.json", "{\n  ?");
    let line = folder.check("").line();
    let shape = json!({
        "path": "string",
        "name": null,
        "status": "string",
        "stable": null,
        "deterministic": null,
        "winnable": null,
        "shots_simulated": "unsigned",
        "recorded": "bool",
        "measured": null,
        "problems": problems_with_a_position(),
    });
    assert_shape(&line, &shape);
    assert_shape(&line, &no_figures());
    assert_eq!([&line["problems"][0]["line"], &line["problems"][0]["column"]], [2, 3], "counted from 1");
}

#[test]
fn the_line_of_a_replay_describes_the_saved_play() {
    let folder = Folder::with_play();
    let (line, saved) = (folder.run("replay hut.replay.json --format json").line(), folder.read_json(PLAY));
    assert_shape(&line, &json!({ "won": "bool", "score": "unsigned", "shots": "unsigned", "hash": "hash" }));
    for field in ["won", "score", "hash"] {
        assert_eq!(line[field], saved["replay"][field], "{field}");
    }
    assert_eq!([&line["path"], &line["name"], &line["status"]], [PLAY, "First hut", "pass"]);
    assert_eq!([&line["shots"], &line["problems"]], [&json!(1), &json!([])]);
}

#[test]
fn the_line_of_a_malformed_replay_has_nulls_and_a_position() {
    let folder = Folder::new();
    folder.write(PLAY, "{\n  ?");
    let shape = json!({
        "path": "string",
        "name": null,
        "status": "string",
        "won": null,
        "score": null,
        "shots": null,
        "hash": null,
        "problems": problems_with_a_position(),
    });
    assert_shape(&folder.run("replay hut.replay.json --format json").line(), &shape);
}

#[test]
fn a_written_record_has_every_field() {
    // The search taps a splitting bird, which gives its shots the optional `tap`.
    let mut level = easy_level();
    level["birds"] = json!(["split"]);
    let record = Folder::with_record(&level).read_json(RECORD);
    let shape = json!({
        "format": "unsigned",
        "simulation": "unsigned",
        "level_hash": "hash",
        "seed": "unsigned",
        "shots": "unsigned",
        "solution": {
            "replays": [{
                "shots": [{ "angle": "integer", "power": "unsigned", "tap": "unsigned" }],
                "won": "bool",
                "score": "unsigned",
                "hash": "hash",
                "tick_hashes": ["hex"],
            }],
        },
    });
    assert_shape(&record, &shape);
    assert_shape(&record["solution"], &solution_figures());
}

#[test]
fn a_converted_level_has_every_field() {
    let folder = Folder::new();
    folder.write("old.xml", XML);
    let level: Value = serde_json::from_str(&folder.run("convert old.xml").stdout).unwrap();
    let shape = json!({
        "format": "unsigned",
        "name": "string",
        "sling": ["number"],
        "birds": ["string"],
        "bounds": ["number"],
        "rules": { "wood.friction": "number", "world.launch_speed": "number" },
        "terrain": [{ "shape": { "rect": ["number"] }, "at": ["number"] }],
        "blocks": [{ "shape": {}, "material": "string", "at": ["number"] }],
        "pigs": [{ "kind": "string", "shape": { "polygon": [["number"]] }, "at": ["number"] }],
        "tnt": [{ "shape": { "rect": ["number"] }, "at": ["number"] }],
    });
    assert_shape(&level, &shape);
    assert_shape(&level["blocks"][0], &json!({ "shape": { "rect": ["number"] }, "degrees": "number" }));
    assert_shape(&level["blocks"][1], &json!({ "shape": { "polygon": [["number"]] } }));
}

#[test]
fn a_problem_lists_its_pieces_and_joints_or_its_file() {
    let folder = Folder::with(&fixture("weak-weld"));
    folder.write("gone.measured.json", "{}");
    let run = folder.check("");
    let item = json!([{ "list": "string", "index": "unsigned", "line": "unsigned", "column": "unsigned" }]);
    let shape = json!({ "line": "unsigned", "column": "unsigned", "pieces": item, "joints": item });
    assert_shape(&run.find("unstable"), &shape);
    assert_shape(&run.find("unstable")["pieces"][0], &json!({ "id": "string" }));
    assert_shape(&run.find("orphan-record"), &json!({ "file": "string" }));
}

#[test]
fn the_closest_try_the_previous_record_and_the_changes_are_null_unless_there_are_some() {
    let folder = Folder::with_record(&easy_level());
    assert_shape(
        &folder.check("").line(),
        &json!({ "closest_try": null, "previous": null, "changes": null }),
    );
    assert_shape(&folder.read_json(RECORD), &json!({ "play_hash": "hash", "checksum": "hash" }));

    let folder = folder.edited(RECORD, "/simulation", json!(0));
    let run = folder.check("--write");
    let shape =
        json!({ "simulation": "unsigned", "replays": "unsigned", "replays_won": "unsigned", "hash": "hash" });
    assert_shape(&run.line()["previous"], &shape);
    assert_shape(&run.line()["previous"], &solution_figures());

    folder.write("before.jsonl", run.stdout);
    let line = folder.edited("hut.json", "/pigs/0/at/0", json!(300)).check("--baseline before.jsonl").line();
    let shots = json!([{ "angle": "integer", "power": "unsigned" }]);
    assert_shape(
        &line["closest_try"],
        &json!({ "shots": shots, "score": "unsigned", "pigs_left": "unsigned" }),
    );
    assert_eq!(line["changes"][0], json!({ "field": "status", "before": "pass", "after": "fail" }));
}
