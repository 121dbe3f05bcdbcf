//! A designer's own solution and stars, and the learner's figures.

use birds_rules::{Level, SavedPlay, Shot};
use birds_search::Record;
use serde_json::{Value, json};

use crate::{Folder, duck, hut};

fn with(mut level: Value, key: &str, value: Value) -> Value {
    (level["format"], level[key]) = (json!(2), value);
    level
}

fn replay_of(shots: &[Shot]) -> String {
    SavedPlay::new(&Level::from_json(hut().to_string().as_bytes()).unwrap(), shots).unwrap().to_json()
}

#[test]
fn a_solution_counts_as_a_win_and_earns_pinned_stars() {
    let folder = Folder::with(&hut());
    folder.check("--write");
    let solution = Record::from_json(folder.read("hut.measured.json").as_bytes()).unwrap().solution.unwrap();
    let stars = json!({ "two": 1, "three": solution.best_score });
    let pinned = with(hut(), "stars", stars.clone());
    assert_eq!(Folder::with(&pinned).run(". --shots 1").code, 1);

    let folder = Folder::with(&with(pinned, "solution", json!("wins/mine.replay.json")));
    folder.write("wins/mine.replay.json", replay_of(&solution.best().unwrap().shots));
    let run = folder.run(". --shots 1 --format json --write");
    assert_eq!((run.code, &run.line()["stars"]), (0, &stars), "{}", run.stdout);
    assert_eq!(folder.check("--quick").code, 0);
}

#[test]
fn a_solution_that_loses_is_a_warning_and_one_that_is_missing_an_error() {
    let folder = Folder::with(&with(hut(), "solution", json!("mine.replay.json")));
    assert!(folder.check("").problem(2, "unreadable").contains("mine.replay.json"));
    folder.write("mine.replay.json", replay_of(&[Shot::new(1800, 500)]));
    folder.check("").problem(0, "solution-fails");
}

#[test]
fn pinned_stars_must_rise_and_be_reachable() {
    let pinned =
        |two: u32, three: u32| Folder::with(&with(duck(), "stars", json!({ "two": two, "three": three })));
    // One pig and no spare bird give 5,000.
    assert_eq!(pinned(4000, 5000).check("").code, 0);
    assert!(pinned(4000, 5001).check("").problem(1, "unreachable-stars").contains("5000"));
    pinned(5000, 5000).check("").problem(2, "malformed");
}

#[test]
fn a_learner_needs_more_tries_for_a_pig_that_is_harder_to_hit() {
    let tries = |level: &Value| {
        let line = Folder::with(level).run(". --shots 1000 --format json").line();
        let tries = &line["difficulty"]["learner"]["first_win"];
        ["low", "median", "high"].map(|key| tries[key].as_f64().unwrap())
    };
    let far =
        with(duck(), "pigs", json!([{ "kind": "small", "shape": { "circle": 0.15 }, "at": [40, 15.15] }]));
    let far = with(far, "terrain", json!([{ "shape": { "rect": [0.3, 15] }, "at": [40, 7.5] }]));
    let far = with(far, "rules", json!({ "world.launch_speed": 28 }));
    let [near, far] = [tries(&duck()), tries(&far)];
    assert!(near[1] < 2.0 && near[1] < far[1], "{near:?} {far:?}");
    assert!([near, far].iter().all(|[low, median, high]| low - 0.5 <= *median && *median <= high + 0.5));
}
