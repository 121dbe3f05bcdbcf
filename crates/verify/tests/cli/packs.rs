//! Packs, and levels of format 2.

use serde_json::{Value, json};

use crate::{Folder, duck, hut_with};

/// A pack that lists two levels against the order of their names.
fn studio() -> Folder {
    let folder = Folder::new();
    folder.write("game.pack.json", pack(4.0, "#102030"));
    for name in ["a", "b"] {
        let level = json!({
            "format": 2, "name": name, "pack": "../game.pack.json", "sling": [0, 2], "birds": ["basic"],
            "pigs": [{ "kind": "gnome", "at": [6, 0.5] }]
        });
        folder.write(&format!("levels/{name}.json"), level);
    }
    folder
}

fn pack(health: f32, colour: &str) -> Value {
    json!({
        "format": 1, "name": "Game", "kinds": { "pigs": { "gnome": { "health": health, "colour": colour } } },
        "episodes": [{ "name": "One", "levels": ["levels/b.json", "levels/a.json"] }]
    })
}

#[test]
fn a_pack_stands_for_its_levels_in_its_order_and_none_is_checked_twice() {
    let folder = studio();
    for (paths, expected) in [
        ("game.pack.json", ["b", "a"]),
        (".", ["a", "b"]),
        ("game.pack.json levels/a.json levels/b.json", ["a", "b"]),
    ] {
        let run = folder.run(&format!("{paths} --shots 20 --format json"));
        assert_eq!(run.code, 0, "{}", run.stdout);
        assert_eq!(run.lines().iter().map(|line| line["name"].clone()).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_record_outlives_a_change_to_its_packs_colours_but_not_to_its_numbers() {
    let folder = studio();
    assert_eq!(folder.check("--write").code, 0);
    folder.write("game.pack.json", pack(4.0, "#ffffff"));
    assert_eq!(folder.check("--quick").code, 0);
    folder.write("game.pack.json", pack(5.0, "#102030"));
    folder.check("--quick").problem(1, "stale-record");
}

#[test]
fn a_broken_pack_and_a_level_that_it_misses_are_errors() {
    let folder = Folder::with(&duck());
    folder.write("game.pack.json", pack(4.0, "#102030"));
    folder.check("").problem(2, "unreadable");
    folder.write("game.pack.json", pack(-4.0, "#102030"));
    assert!(folder.check("").problem(2, "malformed").contains("health"));
}

#[test]
fn the_example_pack_passes_with_no_warning() {
    let pack = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/sweets/sweets.pack.json");
    let folder = Folder::new();
    let output = folder.command("--quick --deny-warnings").arg(pack).output().unwrap();
    let table = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && table.matches(" pass ").count() == 7, "{table}");
}

#[test]
fn a_pendulum_passes_once_its_swing_is_marked_as_intended() {
    let mut level = hut_with("format", json!(2));
    let ball = json!({ "id": "ball", "shape": { "circle": 0.5 }, "material": "stone", "at": [13, 8] });
    level["blocks"].as_array_mut().unwrap().push(ball);
    level["joints"] = json!([{ "kind": "rope", "piece": "ball", "at": [13, 8], "end": [11, 10] }]);
    assert!(Folder::with(&level).check("").problem(1, "unstable").contains("moves"));
    level["blocks"][3]["moves"] = json!(true);
    assert_eq!(Folder::with(&level).check("").code, 0);
}

#[test]
fn a_piece_may_hang_where_there_is_no_gravity() {
    let mut level = duck();
    (level["format"], level["rules"]) = (json!(2), json!({ "world.gravity": 0 }));
    level["pigs"][0]["at"] = json!([8, 6]);
    let run = Folder::with(&level).check("");
    assert_eq!((run.code, run.find("floating")), (0, Value::Null));
}

#[test]
fn a_heap_is_reported_without_being_simulated() {
    let block = json!({ "shape": { "rect": [1, 1] }, "material": "wood", "at": [20, 0.5] });
    let run = Folder::with(&hut_with("blocks", json!(vec![block; 4000]))).check("");
    assert!(run.problem(1, "overlap").contains("heap"));
    assert_eq!(run.line()["shots_simulated"], 0);
}

/// A belt carries a box of TNT into a pit, which takes half a minute.
fn slow_belt(goal: &str) -> Value {
    let mut level = duck();
    (level["format"], level["ground"]) = (json!(2), json!([[-20, 30]]));
    level["terrain"] = json!([{ "shape": { "rect": [8, 0.5] }, "at": [74, 0], "conveyor": 0.2 }]);
    level["tnt"] = json!([{ "id": "vase", "at": [72, 0.75], "moves": true, "goal": goal }]);
    level
}

#[test]
fn what_a_level_destroys_by_itself_is_named_however_long_it_takes() {
    let fate = |level: &Value, code: &str| {
        let run = Folder::with(level).run(". --shots 10 --format json");
        run.find(code)["message"].as_str().unwrap_or_else(|| panic!("{}", run.stdout)).to_owned()
    };
    let message = fate(&slow_belt("protect"), "self-destructs");
    assert!(message.contains("vase") && message.contains("the level is lost"), "{message}");
    let mut level = slow_belt("destroy");
    assert!(!fate(&level, "self-destructs").contains("pig"));
    level["pigs"] = json!([]);
    assert!(fate(&level, "wins-itself").contains("vase"));
}

#[test]
fn a_chain_may_sag() {
    let mut level = hut_with("format", json!(2));
    let anchor = json!({ "id": "anchor", "shape": { "rect": [3, 3] }, "material": "stone", "at": [30, 1.5] });
    level["blocks"].as_array_mut().unwrap().push(anchor);
    level["joints"] = json!([{ "kind": "chain", "piece": "anchor", "at": [31.5, 2], "through": [[34, 4]], "end": [37, 2] }]);
    let run = Folder::with(&level).check("");
    assert_eq!((run.code, run.find("floating")), (0, Value::Null), "{}", run.stdout);
}
