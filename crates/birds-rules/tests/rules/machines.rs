//! Motors, moving terrain, springs, chains and pulleys, and the time at which a bird is fired.

use std::f32::consts::TAU;

use birds_rules::phys::Vec2;
use birds_rules::{Layout, Phase, PieceKind, Replay, SavedPlay};

use super::*;

/// Nothing settles first, so a test sees the level from its start.
const AT_ONCE: &str = r#""rules": { "world.settle_seconds": 0 }"#;

fn game(keys: &str) -> Game {
    Game::new(&level_with(&format!("{AT_ONCE}, {keys}"))).unwrap()
}

fn places(game: &mut Game, id: &str, ticks: u32) -> Vec<Vec2> {
    watch(game, ticks, |game| piece(game, id).unwrap().position())
}

/// The mean time between the ticks at which `values` rise through `level`, in seconds.
fn period(values: &[f32], level: f32) -> f32 {
    let rises: Vec<usize> =
        (1..values.len()).filter(|&tick| values[tick - 1] < level && values[tick] >= level).collect();
    (rises[rises.len() - 1] - rises[0]) as f32 / (rises.len() - 1) as f32 / 60.0
}

const BAR: &str =
    r#""blocks": [{ "id": "bar", "shape": { "rect": [4, 0.5] }, "material": "wood", "at": [20, 8] }]"#;

#[test]
fn a_motor_turns_a_hinge_at_its_speed_if_it_has_the_torque() {
    let angle_after_a_second = |x: f32, force: f32| {
        let motor = format!(r#""motor": {{ "speed": 90, "force": {force} }}"#);
        let mut game = game(&format!(
            r#"{BAR}, "joints": [{{ "kind": "hinge", "piece": "bar", "at": [{x}, 8], {motor} }}]"#
        ));
        watch(&mut game, 60, |game| piece(game, "bar").unwrap().angle().to_degrees())[59]
    };
    assert_near(angle_after_a_second(20.0, 1000.0), 90.0, 0.5);
    // Held by its end, its weight of 20 N has a torque of 40 N·m.
    assert!(angle_after_a_second(18.0, 45.0) > 0.0 && angle_after_a_second(18.0, 35.0) < 0.0);
}

#[test]
fn a_motor_shuttles_between_its_limits() {
    let joint = r#"{ "kind": "slider", "piece": "bar", "at": [20, 8], "end": [20, 12], "motor": { "speed": 2, "force": 5000 } }"#;
    let heights: Vec<f32> = places(&mut game(&format!(r#"{BAR}, "joints": [{joint}]"#)), "bar", 900)
        .iter()
        .map(|at| at.y)
        .collect();
    span(heights.iter().copied())
        .into_iter()
        .zip([8.0, 12.0])
        .for_each(|(end, limit)| assert_near(end, limit, 0.02));
    assert_near(period(&heights, 10.0), 4.0, 0.05);

    let joint = r#"{ "kind": "hinge", "piece": "bar", "at": [20, 8], "limits": [-30, 60], "motor": { "speed": 90, "force": 5000 } }"#;
    let mut game = game(&format!(r#"{BAR}, "joints": [{joint}]"#));
    assert_near(period(&watch(&mut game, 600, |game| piece(game, "bar").unwrap().angle()), 0.0), 2.0, 0.05);
}

#[test]
fn terrain_keeps_to_its_path_and_carries_its_cargo() {
    for (loops, round) in
        [(false, 2.0 * (3.0 + 4.0) / 2.0 + 4.0 * 0.5), (true, (3.0 + 4.0 + 5.0) / 2.0 + 3.0 * 0.5)]
    {
        let path =
            format!(r#"{{ "through": [[23, 2], [23, 6]], "speed": 2, "pause": 0.5, "loops": {loops} }}"#);
        let mut game = game(&format!(
            r#""terrain": [{{ "id": "lift", "shape": {{ "rect": [4, 1] }}, "at": [20, 2], "path": {path} }}],
               "blocks": [{{ "id": "cargo", "shape": {{ "rect": [2, 0.5] }}, "material": "stone", "at": [20, 2.75], "moves": true }}]"#
        ));
        let both =
            watch(&mut game, 1200, |game| ["lift", "cargo"].map(|id| piece(game, id).unwrap().position()));
        for (tick, stop) in
            [(100, [23.0, 2.0]), (255, [23.0, 6.0]), ((60.0 * round) as usize - 10, [20.0, 2.0])]
        {
            assert_near(both[tick][0].distance(stop.into()), 0.0, 0.001);
        }
        assert_near(period(&both.iter().map(|[lift, _]| lift.y).collect::<Vec<_>>(), 4.0), round, 0.02);
        assert!(both.iter().all(|&[lift, cargo]| cargo.distance(lift + Vec2::Y * 0.75) < 0.1));
    }
}

#[test]
fn terrain_spins_conveys_and_bounces() {
    let mut game = game(
        r#""terrain": [{ "id": "sail", "shape": { "rect": [4, 0.4] }, "at": [10, 9], "spin": -30 },
                       { "shape": { "rect": [20, 1] }, "at": [30, 0.5], "conveyor": -2 },
                       { "shape": { "rect": [4, 1] }, "at": [60, 0.5], "bounce": 0.8 }],
           "blocks": [{ "id": "box", "shape": { "rect": [2, 1] }, "material": "wood", "at": [35, 1.5] },
                      { "id": "ball", "shape": { "circle": 0.5 }, "material": "stone", "at": [60, 4.7] }]"#,
    );
    let heights = places(&mut game, "ball", 120);
    assert_near(span(heights[55..].iter().map(|at| at.y))[1] - 1.5, 0.64 * 3.2, 0.05);
    assert_near(piece(&game, "sail").unwrap().angle().to_degrees(), -60.0, 0.01);
    assert_near(piece(&game, "box").unwrap().velocity().x, -2.0, 0.01);
}

#[test]
fn a_spring_sags_and_swings_as_hooke_says() {
    let bar = BAR.replace("[20, 8]", r#"[20, 8], "moves": true"#);
    // 2 kg on 50 N/m.
    for joint in [
        r#"{ "kind": "spring", "piece": "bar", "at": [20, 8], "end": [20, 12], "stiffness": 50 }"#,
        r#"{ "kind": "slider", "piece": "bar", "at": [20, 8], "end": [20, 4], "limits": [-2, 2], "stiffness": 50 }"#,
    ] {
        let heights: Vec<f32> = places(&mut game(&format!(r#"{bar}, "joints": [{joint}]"#)), "bar", 600)
            .iter()
            .map(|at| at.y)
            .collect();
        assert_near(span(heights.iter().copied())[0], 8.0 - 0.8, 0.01);
        assert_near(period(&heights, 7.6), TAU / 5.0, 0.01);
    }
}

#[test]
fn a_wound_hinge_turns_its_springs_energy_into_speed() {
    let joint = r#"{ "kind": "hinge", "piece": "bar", "at": [20, 8], "stiffness": 100, "rest": 60 }"#;
    let mut game =
        game(&format!(r#"{}, "joints": [{joint}]"#, BAR.replace("[20, 8]", r#"[20, 8], "moves": true"#)));
    let spins = watch(&mut game, 60, |game| piece(game, "bar").unwrap().angular_velocity());
    assert_near(span(spins)[1], TAU / 6.0 * (100.0_f32 / (2.0 * 16.25 / 12.0)).sqrt(), 0.05);
}

#[test]
fn a_pulley_is_atwoods_machine() {
    let mut game = game(
        r#""blocks": [{ "id": "light", "shape": { "rect": [1, 1] }, "material": "wood", "at": [20, 6], "moves": true },
                      { "id": "heavy", "shape": { "rect": [1, 1] }, "material": "stone", "at": [24, 6], "moves": true }],
           "joints": [{ "kind": "pulley", "piece": "light", "to": "heavy", "at": [20, 6], "end": [24, 6], "through": [[20, 14], [24, 14]] }]"#,
    );
    assert_near(
        places(&mut game, "light", 60)[59].distance(Vec2::new(20.0, 6.0 + 0.5 * 10.0 * 3.0 / 5.0)),
        0.0,
        0.02,
    );
}

const HANGING: &str = r#""blocks": [{ "id": "ball", "shape": { "circle": 0.6 }, "material": "stone", "at": [8, 1.2] }],
    "joints": [{ "kind": "chain", "piece": "ball", "at": [8, 1.8], "end": [8, 7.8] }]"#;

#[test]
fn a_chain_holds_its_load_until_a_bird_cuts_it() {
    let level = level_with(HANGING);
    let start = Game::new(&level).unwrap();
    assert_eq!(start.pieces().iter().filter(|piece| piece.kind == PieceKind::Link).count(), 12);
    assert_near(piece(&start, "ball").unwrap().position().y, 1.2, 0.005);
    assert!(Layout::new(&level).unwrap().overlaps(0.05).is_empty());

    let (missed, cut) = (played(&level, Shot::new(700, 1000)), played(&level, Shot::new(200, 1000)));
    assert_near(piece(&missed, "ball").unwrap().position().y, 1.2, 0.005);
    assert_near(piece(&cut, "ball").unwrap().position().y, 0.6, 0.1);
    assert!(cut.blocks_broken() == 0 && cut.score() < 500, "a link scores nothing");
}

#[test]
fn a_chain_that_ends_inside_its_load_is_refused_by_its_place() {
    let mut level = level_with(HANGING);
    level.joints[0].at = [8.0, 0.65];
    assert!(Level::from_json(level.to_json().as_bytes()).unwrap_err().place.is_some());
    assert!(Game::new(&level).unwrap_err().message.starts_with("joints[0]: the chain runs on inside"));
}

const PENDULUM: &str = r#""blocks": [{ "id": "bob", "shape": { "circle": 0.5 }, "material": "stone", "at": [11, 3.1], "moves": true }],
    "joints": [{ "kind": "rope", "piece": "bob", "at": [11, 3.1], "end": [10, 8] }]"#;

#[test]
fn a_pendulum_that_is_meant_to_swing_keeps_its_swing_and_its_period() {
    let across: Vec<f32> = places(&mut game(PENDULUM), "bob", 3000).iter().map(|at| at.x).collect();
    assert_near(span(across[2700..].iter().copied())[1], 11.0, 0.03);
    assert_near(period(&across, 10.0), TAU * (5.0_f32 / 10.0).sqrt(), 0.03);
}

#[test]
fn idling_and_then_firing_is_the_same_play_as_a_shot_that_waits() {
    let (level, shot) = (level_with(PENDULUM), Shot::new(120, 1000));
    let start = Game::new(&level).unwrap();
    let (mut live, mut planned) = (start.clone(), start.clone());
    for wait in [70, 0] {
        assert!((0..wait).all(|_| live.idle()));
        live.play(shot).unwrap();
        planned.play(shot.after(wait)).unwrap();
        assert_eq!((live.shots(), live.state_hash()), (planned.shots(), planned.state_hash()));
    }
    assert_ne!(
        Replay::record(&start, &[shot]).unwrap().hash,
        Replay::record(&start, &[shot.after(70)]).unwrap().hash
    );
    let saved =
        SavedPlay::from_json(SavedPlay::new(&level, live.shots()).unwrap().to_json().as_bytes()).unwrap();
    assert_eq!(saved.replay.verify(&Game::new(&saved.level).unwrap()), Ok(()));
    assert!(!Game::new(&field(&[BirdKind::Basic])).unwrap().idle());
}

#[test]
fn a_shot_ends_soon_after_its_bird_though_the_level_never_rests() {
    let game = played(&level_with(PENDULUM), Shot::new(1800, 300));
    assert_eq!(game.phase(), Phase::Aiming);
    // The fall of 0.56 s, the bird's 4 s, and 2 s of calm.
    assert_near(game.shot_ticks() as f32, 60.0 * 6.56, 3.0);
}

#[test]
fn a_heap_is_found_without_looking_at_all_its_pairs() {
    let mut level = field(&[]);
    level.blocks = vec![block(Material::Wood, [1.0; 2], [9.0, 0.0]); 4000];
    assert_eq!(Layout::new(&level).unwrap().first_overlaps(0.05, Layout::HEAP).len(), Layout::HEAP);
    level.blocks.truncate(30);
    assert_eq!(Layout::new(&level).unwrap().first_overlaps(0.05, Layout::HEAP).len(), 30 * 29 / 2);
}
