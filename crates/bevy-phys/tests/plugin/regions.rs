//! Regions follow their entities.

use bevy::prelude::*;
use bevy_phys::prelude::*;

use crate::game::{GRAVITY, Game, assert_at, assert_near, at};

#[test]
fn a_raft_floats_at_the_depth_of_archimedes_as_the_water_rises_thickens_and_goes() {
    let mut game = Game::new();
    let water = game.spawn(Region::water(Collider::half_space(Vec2::Y), 4.0));
    let raft =
        game.spawn((RigidBody::Dynamic, Collider::rectangle(4.0, 1.0), LinearDamping(4.0), at(0.0, 0.5)));
    game.ticks(300);
    assert_near(game.position(raft).y, 0.25, 0.01);
    game.edit(water).insert((at(0.0, 1.0), Region::water(Collider::half_space(Vec2::Y), 2.0)));
    game.ticks(300);
    assert_near(game.position(raft).y, 1.0, 0.01);
    game.edit(water).despawn();
    game.ticks(120);
    assert_near(game.velocity(raft).y, -GRAVITY / 4.0, 0.05);
}

#[test]
fn still_air_gives_the_terminal_speed() {
    let mut game = Game::new();
    game.spawn((
        Region::wind(Collider::circle(1.0), Vec2::ZERO, 5.0),
        Transform::from_scale(Vec3::splat(100.0)),
    ));
    let falling = game.crate_at(0.0, 0.0);
    game.ticks(120);
    // m g = ½ ρ w v²
    assert_near(game.velocity(falling).y, -(2.0 * GRAVITY / 5.0).sqrt(), 0.01);
}

#[test]
fn a_moon_keeps_its_orbit_round_a_moving_planet() {
    let mut game = Game::weightless();
    let planet = game.spawn((RigidBody::Kinematic, LinearVelocity(Vec2::X * 2.0)));
    game.spawn((Region::point_gravity(Collider::circle(50.0), 10.0, 5.0), ChildOf(planet)));
    // v² / r = 10 (5 / r)²
    let moon = game.spawn((RigidBody::Dynamic, at(10.0, 0.0), LinearVelocity(Vec2::new(2.0, 5.0))));
    for _ in 0..12 {
        game.ticks(60);
        assert_near(game.position(moon).distance(game.position(planet)), 10.0, 0.1);
    }
}

#[test]
fn gravity_turns_with_its_entity_and_keeps_to_its_mask() {
    let mut game = Game::weightless();
    let turned = Transform::from_rotation(bevy_phys::rotation(std::f32::consts::FRAC_PI_2));
    game.spawn((Region::gravity(Collider::circle(50.0), Vec2::X).with_mask(1), turned));
    let (pulled, free) = (game.crate_at(0.0, 0.0), game.crate_at(5.0, 0.0));
    game.edit(free).insert(CollisionLayers::new(2, 2));
    game.ticks(60);
    assert_at(game.velocity(pulled), Vec2::Y, 1.0e-3);
    assert_eq!(game.velocity(free), Vec2::ZERO);
}
