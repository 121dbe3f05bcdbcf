//! What hurts, what does not, and what it scores.

use birds_rules::BirdKind::{Basic, Heavy};
use birds_rules::Material::{Ice, Stone, Wood};
use birds_rules::{Outline, Phase, Pig, PigKind, Shot, Terrain, Tnt};

use crate::{WHOLE_SHOT, assert_near, blasts, block, field, launched, played, run};

const POINT_BLANK: fn() -> Shot = || Shot::new(0, 1000);

#[test]
fn resting_weight_does_no_damage_even_while_awake() {
    let mut level = field(&[Basic]);
    level.sling = [5.0, 0.6];
    level.pigs.push(Pig::new(PigKind::Small, [7.0, 0.5]));
    level.blocks = vec![block(Ice, [0.3, 1.0], [6.0, 0.0]), block(Ice, [0.3, 1.0], [8.0, 0.0])];
    level.blocks.extend((0..8).map(|row| block(Stone, [3.0, 1.0], [7.0, 1.0 + row as f32])));
    // The bird rolls gently against a post, which wakes the tower.
    let mut game = launched(&level, Shot::new(0, 80));
    let mut was_awake = false;
    while game.step() {
        was_awake |= game.standing().next().unwrap().1.is_awake();
    }
    assert!(was_awake && game.score() == 0 && game.standing().all(|(.., health)| health == 1.0));
}

#[test]
fn settling_does_no_damage() {
    let mut level = field(&[Basic]);
    level.pigs.push(Pig::new(PigKind::Small, [20.0, 15.0]));
    let game = played(&level, Shot::new(1800, 100));
    assert_eq!((game.pigs_left(), game.score()), (2, 0));
}

#[test]
fn a_fall_hurts_by_the_momentum_above_the_safe_speed() {
    let mut level = field(&[Basic]);
    level.rules.insert("world.settle_seconds".into(), 0.0);
    level.pigs.push(Pig::new(PigKind::Large, [20.0, 0.9 + 1.25]));
    let game = played(&level, Shot::new(1800, 100));
    // It lands at 5 m/s, 3 above the safe speed, and weighs π 0.9² kg.
    let (piece, _, health) = game.standing().last().unwrap();
    assert_near((1.0 - health) * piece.max_health, 3.0 * 2.545, 0.4);
}

#[test]
fn a_bird_smashes_through_ice_and_flies_on() {
    let mut level = field(&[Basic]);
    level.blocks.push(block(Ice, [0.2, 3.0], [3.0, 0.0]));
    let mut game = launched(&level, POINT_BLANK());
    run(&mut game, 15);
    let health = game.pieces()[0].max_health;
    assert_eq!(game.blocks_broken(), 1);
    assert!(game.projectiles().next().unwrap().1.velocity().x > 18.0);
    // Points for damage stop at the block's health.
    assert_eq!(game.score(), 500 + (20.0 * health) as u32);
}

#[test]
fn a_blow_through_a_plank_hurts_the_pig_behind_it() {
    let mut level = field(&[Basic]);
    level.sling = [0.0, 0.7];
    level.rules.insert("wood.toughness".into(), 1.0e4);
    level.blocks.push(block(Wood, [0.4, 1.2], [2.0, 0.0]));
    level.pigs.push(Pig::new(PigKind::Small, [2.7, 0.5]));
    level.terrain.push(Terrain::new(Outline::Rect([2.0, 4.0]), [4.2, 2.0]));
    let game = played(&level, POINT_BLANK());
    assert_eq!((game.pigs_left(), game.blocks_broken()), (1, 0));
}

#[test]
fn tnt_sets_off_tnt_within_reach_and_no_farther() {
    let mut level = field(&[Basic]);
    level.sling = [0.0, 0.6];
    level.tnt = [2.0, 5.0, 8.0, 11.0, 120.0].map(|x| Tnt::new([x, 0.5])).into();
    let blasts = blasts(&run(&mut launched(&level, POINT_BLANK()), WHOLE_SHOT));
    assert_eq!(blasts.iter().map(|(_, at)| at.x.round()).collect::<Vec<_>>(), [2.0, 5.0, 8.0, 11.0]);
}

#[test]
fn a_blast_fades_with_distance() {
    let mut level = field(&[Basic]);
    level.sling = [0.0, 4.0];
    level.tnt.push(Tnt::new([0.0, 0.5]));
    level.pigs.extend([3.0, -5.0, 30.0].map(|x| Pig::new(PigKind::King, [x, 1.2])));
    let game = played(&level, Shot::new(-900, 1000));
    let healths: Vec<f32> = game.standing().skip(1).map(|(.., health)| health).collect();
    assert!(healths[0] < healths[1] && healths[1] < 1.0 && healths[2] == 1.0, "{healths:?}");
}

#[test]
fn a_win_scores_its_pigs_and_unused_birds() {
    let mut level = field(&[Basic; 3]);
    level.pigs = vec![Pig::new(PigKind::Small, [0.0, 0.5])];
    let game = played(&level, Shot::new(-900, 1000));
    assert_eq!((game.phase(), game.score()), (Phase::Won, 5000 + 2 * 10_000));
}

#[test]
fn a_pig_pushed_out_of_the_level_is_destroyed() {
    let mut level = field(&[Heavy]);
    level.rules.insert("small.health".into(), 1.0e5);
    (level.sling, level.bounds) = ([0.0, 0.9], Some([-5.0, 6.0]));
    level.pigs = vec![Pig::new(PigKind::Small, [3.0, 0.5])];
    assert_eq!(played(&level, POINT_BLANK()).phase(), Phase::Won);
}
