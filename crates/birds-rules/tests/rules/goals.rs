//! Treasure, targets that are no pigs, and pieces to protect.

use birds_rules::Phase;

use super::*;

/// It passes (6, 1.6).
fn level_shot() -> Shot {
    Shot::new(0, 1000)
}

fn pane(goal: &str) -> String {
    format!(
        r#""blocks": [{{ "shape": {{ "rect": [0.2, 3] }}, "material": "ice", "at": [6, 1.5], "goal": "{goal}" }}]"#
    )
}

#[test]
fn treasure_scores_when_a_bird_takes_it_and_is_not_needed_to_win() {
    let level = level_with(
        r#""terrain": [{ "shape": { "rect": [1, 1] }, "at": [6, 0.5] }], "treasure": [{ "at": [6, 1.35] }]"#,
    );
    assert_eq!([level_shot(), Shot::new(1800, 300)].map(|shot| played(&level, shot).score()), [3000, 0]);
    assert_eq!(Game::new(&level).unwrap().targets_left(), 1);
}

#[test]
fn a_level_is_not_won_while_a_target_stands() {
    let level = level_with(&format!(r#""pigs": [], {}"#, pane("destroy")));
    assert_eq!(played(&level, Shot::new(1800, 300)).phase(), Phase::Aiming);
    let won = played(&level, level_shot());
    // The target, an unused bird, and 20 points for each of its 3.6 N·s.
    assert_eq!(won.phase(), Phase::Won);
    assert_near(won.score() as f32, 15_072.0, 1.0);
}

#[test]
fn a_level_is_lost_with_a_piece_to_protect_even_if_no_pig_is_left() {
    let pigs = r#""pigs": [{ "kind": "small", "at": [12, 0.5] }]"#;
    let lost = played(&level_with(&format!("{pigs}, {}", pane("protect"))), level_shot());
    assert_eq!(
        (lost.phase(), lost.pigs_left(), lost.score(), lost.birds_left().len()),
        (Phase::Lost, 0, 5000, 1)
    );

    let friend = r#""pigs": [{ "kind": "small", "at": [12, 0.5] }, { "kind": "small", "at": [-9, 0.5], "goal": "protect" }]"#;
    let won = played(&level_with(friend), level_shot());
    assert_eq!((won.phase(), won.pigs_left()), (Phase::Won, 1));
}
