//! How shots and levels end, and how they replay.

use birds_rules::BirdKind::{Basic, Dash};
use birds_rules::Material::Wood;
use birds_rules::{Game, Level, Phase, PlayError, Replay, Shot};

use crate::{WHOLE_SHOT, block, field, launched, played, run};

fn tower() -> Level {
    let mut level = field(&[Dash, Basic]);
    level.blocks = (0..6).map(|row| block(Wood, [1.0, 1.0], [15.0, row as f32])).collect();
    level
}

#[test]
fn a_level_is_lost_when_the_last_shot_ends() {
    let mut game = played(&field(&[Basic; 2]), Shot::new(0, 200));
    assert_eq!((game.phase(), game.birds_left().len()), (Phase::Aiming, 1));
    game.play(Shot::new(0, 200)).unwrap();
    assert_eq!((game.phase(), game.play(Shot::new(0, 200))), (Phase::Lost, Err(PlayError::NotAiming)));
}

#[test]
fn a_shot_ends_at_the_time_limit() {
    let mut level = field(&[Basic]);
    level.rules.insert("world.shot_seconds".into(), 2.0);
    assert_eq!(played(&level, Shot::new(900, 1000)).shot_ticks(), 120);
}

#[test]
fn a_refused_shot_changes_nothing() {
    let mut game = Game::new(&tower()).unwrap();
    let before = game.state_hash();
    for shot in [Shot::new(1801, 500), Shot::new(0, 0), Shot::new(0, 1001)] {
        assert_eq!((game.launch(shot), game.state_hash()), (Err(PlayError::OutOfRange(shot)), before));
    }
}

#[test]
fn a_live_tap_replays_exactly() {
    let mut game = launched(&tower(), Shot::new(100, 1000));
    run(&mut game, 20);
    assert!(game.tap());
    run(&mut game, WHOLE_SHOT);
    assert_eq!(game.shots(), [Shot::new(100, 1000).tap_at(20)]);
    let replay = Replay::record(&Game::new(&tower()).unwrap(), game.shots()).unwrap();
    assert_eq!((replay.hash, replay.score), (game.state_hash(), game.score()));
}

#[test]
fn a_warm_clone_from_allocates_nothing() {
    let mut start = launched(&tower(), Shot::new(100, 1000));
    run(&mut start, 50);
    let mut game = start.clone();
    run(&mut game, WHOLE_SHOT);
    let ending = game.state_hash();
    assert_eq!(allocation_counter::measure(|| game.clone_from(&start)).count_total, 0);
    run(&mut game, WHOLE_SHOT);
    assert_eq!(game.state_hash(), ending);
}
