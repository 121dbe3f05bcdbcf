//! A search that starts from given plans.

use birds_rules::{Game, Level, Shot};
use birds_search::{Check, Options, Report, Status, search};

/// A pig on each side of the sling, so that a search of one shot cannot win.
fn level() -> Level {
    let json = r#"{ "format": 1, "name": "Both sides", "sling": [0, 2], "birds": ["basic", "basic", "basic"],
        "pigs": [{ "kind": "small", "at": [-15, 0.5] }, { "kind": "small", "at": [15, 0.5] }] }"#;
    Level::from_json(json.as_bytes()).unwrap()
}

fn check(shots: u32, plans: Vec<Vec<Shot>>) -> Report {
    Check::starting_from(level().into(), None, Options::default().shots(shots), plans).run()
}

fn win() -> Vec<Shot> {
    search(&Game::new(&level()).unwrap(), Options::default().shots(100)).win.unwrap()
}

#[test]
fn a_plan_that_wins_counts_as_a_win_and_is_not_taken_from_the_budget() {
    assert_eq!(check(1, Vec::new()).status(), Status::Fail);
    let (win, miss) = (win(), Shot::new(900, 1));
    let (too_long, too_short) = ([&win[..], &[miss; 9]].concat(), win[..1].to_vec());
    let report = check(1, vec![vec![], vec![Shot::new(0, 5000)], vec![miss; 3], too_short, win, too_long]);
    // Two pigs at 5,000 points, and one unused bird at 10,000.
    assert_eq!(report.plan_scores, [None, None, None, None, Some(20_000), Some(20_000)]);
    assert_eq!((report.status(), report.shots_simulated), (Status::Pass, 1));
    assert_eq!(report.solution().unwrap().birds_needed, 2);
}

#[test]
fn a_plan_that_does_not_win_enters_the_beam() {
    let opening = win()[..1].to_vec();
    let closest = check(1, vec![opening.clone()]).closest_try.unwrap();
    assert_eq!((closest.shots, closest.pigs_left, closest.score), (opening, 1, 5000));
}
