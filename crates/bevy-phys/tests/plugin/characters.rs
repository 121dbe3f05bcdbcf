//! Characters walk by their components.

use bevy::prelude::*;
use bevy_phys::prelude::*;

use crate::game::{Game, assert_at, assert_near, at};

fn hero(game: &mut Game, x: f32, y: f32) -> Entity {
    game.spawn((CharacterController::default(), Collider::rectangle(1.0, 2.0), at(x, y)))
}

fn walk(game: &mut Game, hero: Entity, speed: f32, ticks: u32) -> CharacterOutput {
    for _ in 0..ticks {
        game.get_mut::<CharacterController>(hero).translation = Some(Vec2::new(speed, -0.2));
        game.ticks(1);
    }
    game.get(hero)
}

#[test]
fn a_character_is_lifted_onto_new_ground_and_climbs_a_step_once_it_may() {
    let mut game = Game::new();
    let hero = hero(&mut game, 0.0, 0.5);
    let (floor, step) = (game.floor(), game.spawn((Collider::rectangle(20.0, 1.0), at(13.0, 0.0))));
    let output = walk(&mut game, hero, 0.1, 40);
    assert_eq!([output.ground, output.right].map(|it| it.map(|it| it.entity)), [Some(floor), Some(step)]);
    assert_at(game.drawn(hero), Vec2::new(2.5, 1.0), 0.01);

    game.get_mut::<CharacterController>(hero).step_height = Some(0.6);
    assert_eq!(walk(&mut game, hero, 0.1, 20).ground.map(|it| it.entity), Some(step));
    assert_near(game.position(hero).y, 1.5, 0.01);
}

#[test]
fn a_character_rides_a_platform_and_drops_through_it() {
    let mut game = Game::new();
    let parts = (RigidBody::Kinematic, Collider::rectangle(4.0, 0.2), OneWay(Vec2::Y));
    game.spawn((parts, LinearVelocity(Vec2::X), at(0.0, -0.1)));
    let hero = hero(&mut game, 0.0, 1.01);
    walk(&mut game, hero, 0.0, 60);
    assert_at(game.position(hero), Vec2::ONE, 0.02);
    game.get_mut::<CharacterController>(hero).drop_through = true;
    assert!(!walk(&mut game, hero, 0.0, 20).is_grounded());
}

#[test]
fn a_crouching_character_stands_up_when_there_is_room() {
    let mut game = Game::new();
    game.floor();
    game.spawn((Collider::rectangle(4.0, 3.0), at(4.0, 3.0)));
    let hero = hero(&mut game, 0.0, 1.0);
    walk(&mut game, hero, 0.0, 2);
    game.edit(hero).insert(Collider::rectangle(1.0, 1.0));
    walk(&mut game, hero, 0.1, 40);
    game.edit(hero).insert(Collider::rectangle(1.0, 2.0));
    walk(&mut game, hero, 0.0, 5);
    assert_at(game.position(hero), Vec2::new(4.0, 0.5), 0.01);
    assert_eq!(game.heard::<PhysicsError>().len(), 1);
    walk(&mut game, hero, 0.1, 40);
    assert_near(game.position(hero).y, 1.0, 0.01);
}
