//! Water, wind, magnets, planets, pits and balloons.

use birds_rules::phys::Vec2;
use birds_rules::{Phase, PieceKind};

use super::*;

const POOL: &str = r#""ground": [[-200, 10], [30, 200]], "terrain": [{ "shape": { "rect": [20, 1] }, "at": [20, -6.5] }],
    "regions": [{ "kind": "water", "shape": { "rect": [20, 6] }, "at": [20, -3] }]"#;

#[test]
fn wood_floats_half_under_and_stone_sinks() {
    let game = Game::new(&level_with(&format!(
        r#"{POOL}, "rules": {{ "world.settle_seconds": 10 }},
        "blocks": [{{ "id": "raft", "shape": {{ "rect": [4, 1] }}, "material": "wood", "at": [15, 0.3] }},
                   {{ "id": "rock", "shape": {{ "rect": [1, 1] }}, "material": "stone", "at": [25, 0.3] }}]"#
    )))
    .unwrap();
    assert_near(piece(&game, "raft").unwrap().position().y, 0.0, 0.005);
    assert_near(piece(&game, "rock").unwrap().position().y, -5.5, 0.005);
}

#[test]
fn a_pig_in_water_drowns_in_the_time_that_the_rules_give_and_the_shot_waits_for_it() {
    for seconds in [0, 2, 9] {
        let keys = format!(
            r#"{POOL}, "rules": {{ "world.drown_seconds": {seconds} }}, "pigs": [{{ "kind": "king", "at": [20, 0] }}]"#
        );
        let mut game = launched(&level_with(&keys), Shot::new(1800, 300));
        let events = run(&mut game, WHOLE_SHOT);
        let drowned = events.iter().find(|(_, event)| matches!(event, Event::Destroyed { .. }));
        assert_near(drowned.map_or(0, |&(tick, _)| tick) as f32, 60.0 * seconds as f32, 1.0);
        assert_eq!(game.phase() == Phase::Won, seconds > 0);
    }
}

#[test]
fn what_falls_into_a_pit_is_destroyed() {
    let keys = r#""ground": [[-200, 10], [30, 200]], "rules": { "world.settle_seconds": 0 },
        "pigs": [{ "kind": "small", "at": [20, 0.5] }, { "id": "safe", "kind": "small", "at": [31, 0.5] }]"#;
    let game = played(&level_with(keys), Shot::new(1800, 300));
    assert_eq!((game.pigs_left(), piece(&game, "safe").is_some()), (1, true));
}

#[test]
fn a_fan_pushes_a_bird_by_its_width() {
    let keys = r#""ground": [], "rules": { "world.gravity": 0 },
        "regions": [{ "kind": "wind", "shape": { "circle": 50 }, "at": [0, 0], "degrees": 30, "velocity": [20, 0] }]"#;
    let mut game = launched(&level_with(keys), Shot::new(0, 1));
    run(&mut game, 60);
    // u' = -k u², with k = ρ W / 2m
    let (relative, k) = (20.0 - 0.022, 0.1 * 0.9 / 5.0);
    let velocity = game.projectiles().next().unwrap().1.velocity();
    assert_near(velocity.distance(Vec2::X * (20.0 - relative / (1.0 + k * relative))), 0.0, 0.03);
}

#[test]
fn a_bird_orbits_a_planet_on_the_course_that_is_foreseen() {
    // At 10 m the pull is 12.1 m/s², which holds 11 m/s on a circle.
    let keys = r#""ground": [], "rules": { "world.gravity": 0 }, "terrain": [{ "shape": { "circle": 5 }, "at": [0, -8] }],
        "regions": [{ "kind": "pull", "shape": { "circle": 30 }, "at": [0, -8], "strength": 48.4, "radius": 5 }]"#;
    let (start, shot) = (Game::new(&level_with(keys)).unwrap(), Shot::new(0, 500));
    let mut game = launched(&level_with(keys), shot);
    for foreseen in start.flight(shot).take(600) {
        game.step();
        let at = game.projectiles().next().unwrap().1.position();
        assert_near(at.distance(Vec2::new(0.0, -8.0)), 10.0, 0.1);
        assert_near(at.distance(foreseen), 0.0, 0.2);
    }
}

#[test]
fn gravity_can_turn_and_a_region_can_choose_what_it_acts_on() {
    let keys = r#""ground": [], "rules": { "world.gravity": 3, "world.gravity_degrees": 90, "world.settle_seconds": 1 },
        "blocks": [{ "id": "iron", "shape": { "circle": 0.5 }, "material": "stone", "at": [20, 5] },
                   { "id": "log", "shape": { "circle": 0.5 }, "material": "wood", "at": [25, 5] }],
        "tnt": [{ "id": "box", "at": [30, 5] }],
        "regions": [{ "kind": "gravity", "shape": { "circle": 30 }, "at": [20, 0], "acceleration": [0, 4], "only": ["Stone"] },
                    { "kind": "gravity", "shape": { "circle": 30 }, "at": [20, 0], "acceleration": [0, -1], "only": ["tnt"],
                      "replaces_gravity": true }]"#;
    let game = Game::new(&level_with(keys)).unwrap();
    for (id, expected) in [("iron", [3.0, 4.0]), ("log", [3.0, 0.0]), ("box", [0.0, -1.0])] {
        assert_near(piece(&game, id).unwrap().velocity().distance(expected.into()), 0.0, 0.001);
    }
}

fn tethered(lift: f32) -> Level {
    level_with(&format!(
        r#""blocks": [{{ "id": "load", "shape": {{ "rect": [1, 1] }}, "material": "stone", "at": [12, 0.5] }}],
        "balloons": [{{ "id": "balloon", "lift": {lift}, "at": [12, 4] }}],
        "joints": [{{ "kind": "rope", "piece": "balloon", "to": "load", "at": [12, 3.3], "end": [12, 1] }}]"#
    ))
}

#[test]
fn a_balloon_bears_its_lift_and_no_more() {
    let [weak, strong] = [39.0, 41.0].map(|lift| Game::new(&tethered(lift)).unwrap());
    assert_near(weak.joints().next().unwrap().1.force().length(), 39.0, 0.1);
    assert_near(piece(&weak, "load").unwrap().position().y, 0.5, 0.005);
    assert!(piece(&strong, "load").unwrap().position().y > 0.8);
}

#[test]
fn a_bird_pops_a_balloon_and_a_loose_one_leaves_by_the_top() {
    let popped = played(&tethered(39.0), Shot::new(170, 1000));
    assert_eq!((piece(&popped, "balloon").is_none(), popped.score()), (true, 500));

    let loose = played(&level_with(r#""balloons": [{ "lift": 40, "at": [12, 4] }]"#), Shot::new(1800, 300));
    assert!(loose.standing().all(|(piece, ..)| piece.kind != PieceKind::Balloon));
}
