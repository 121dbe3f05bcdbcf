//! Clocks, interpolation and units.

use std::time::Duration;

use bevy::prelude::*;
use bevy_phys::prelude::*;
use bevy_phys::{angle_of, phys::WorldDef};

use crate::game::{GRAVITY, Game, Random, TICK, assert_near, at};

#[test]
fn a_body_is_drawn_where_it_was_one_tick_ago_at_any_frame_rate() {
    let (mut game, random) = (Game::weightless(), &mut Random::new(0, 0));
    let parts = (RigidBody::Dynamic, LinearVelocity(Vec2::X * 6.0), AngularVelocity(1.0));
    let (smooth, exact) = (game.spawn(parts), game.spawn((parts, NoInterpolation)));
    game.ticks(1);
    let mut seconds = 0.0;
    for _ in 0..100 {
        let frame = random.range(0.0, 0.04);
        game.frame(Duration::from_secs_f32(frame));
        seconds += frame;
        assert_near(game.drawn(smooth).x, 6.0 * seconds, 1.0e-3);
        assert_near(angle_of(game.get::<Transform>(smooth).rotation), seconds, 1.0e-3);
        assert_eq!(game.drawn(exact), game.position(exact));
    }
}

#[test]
fn a_fast_spinner_is_drawn_on_its_arc_and_a_teleport_is_not_smeared() {
    let mut game = Game::weightless();
    let spinner = game.spawn((
        RigidBody::Dynamic,
        AngularVelocity(40.0),
        children![(Collider::circle(0.5), at(2.0, 0.0))],
    ));
    let jumper = game.spawn((RigidBody::Dynamic, LinearVelocity(Vec2::Y)));
    game.ticks(1);
    game.get_mut::<Transform>(jumper).translation.x = 50.0;
    for _ in 0..20 {
        game.frame(Duration::from_millis(7));
        assert_near(game.drawn(spinner).distance(Vec2::X * 2.0), 2.0, 1.0e-3);
        assert_eq!(game.drawn(jumper).x, 50.0);
    }
}

#[test]
fn fixed_systems_see_the_exact_pose() {
    let mut game = Game::new();
    let body = game.crate_at(0.0, 0.0);
    game.ticks(1);
    game.add_systems(FixedUpdate, move |transform: Single<&Transform>, physics: Res<PhysicsWorld>| {
        assert_eq!(transform.translation.y, physics.body(body).unwrap().position().y);
    });
    (0..49).for_each(|_| game.frame(Duration::from_millis(7)));
    assert!(game.drawn(body).y > game.position(body).y);
}

#[test]
fn a_second_of_the_clock_is_a_second_of_falling_at_any_tick_rate() {
    let fall = |mut game: Game, ticks: u64| {
        let body = game.crate_at(0.0, 0.0);
        (0..10).for_each(|_| game.frame(Duration::from_micros(100_010)));
        assert_eq!(game.physics().engine().tick(), ticks);
        assert_near(game.velocity(body).y, -GRAVITY, 1.0e-3);
    };
    fall(Game::new(), 60);
    fall(Game::with(PhysicsPlugin::new(WorldDef::default().tick_rate(120)), |_| {}), 120);
    fall(
        Game::with(PhysicsPlugin::default(), |app| _ = app.insert_resource(Time::<Fixed>::from_hz(10.0))),
        10,
    );
    let mut game = Game::new();
    game.insert_resource(Time::<Fixed>::from_hz(100.0));
    fall(game, 100);
}

#[test]
fn slow_motion_and_pause_scale_time() {
    let mut game = Game::new();
    let body = game.crate_at(0.0, 0.0);
    game.insert_resource(PhysicsTime { paused: false, speed: 0.25 });
    game.ticks(60);
    assert_near(game.velocity(body).y, -0.25 * GRAVITY, 1.0e-3);

    game.insert_resource(PhysicsTime { paused: true, speed: 1.0 });
    let (place, late) = (game.position(body), game.crate_at(5.0, 0.0));
    for _ in 0..10 {
        game.get_mut::<Forces>(body).apply_force(Vec2::X);
        game.frame(Duration::from_millis(25));
        assert_eq!((game.drawn(body), game.position(late).y), (place, 0.0));
    }
    game.insert_resource(PhysicsTime::default());
    game.ticks(1);
    assert_near(game.velocity(late).y, -GRAVITY * TICK, 1.0e-4);
    assert_eq!(game.velocity(body).x, 0.0);
}

#[test]
fn a_custom_schedule_runs_one_tick_each_time() {
    let mut game = Game::with(PhysicsPlugin::default().in_schedule(PostUpdate), |_| {});
    let body = game.crate_at(0.0, 0.0);
    (0..30).for_each(|_| game.frame(Duration::from_millis(100)));
    assert_near(game.velocity(body).y, -0.5 * GRAVITY, 1.0e-3);
}

#[test]
fn a_scene_in_pixels_moves_and_sleeps_as_it_does_in_metres() {
    let run = |pixels: f32| {
        let mut game = Game::with(PhysicsPlugin::default().with_pixels_per_metre(pixels), |_| {});
        game.floor();
        let ball = game.spawn((
            RigidBody::Dynamic,
            Collider::circle(0.5 * pixels),
            Restitution::new(0.5),
            at(0.0, 3.0 * pixels),
        ));
        let height = |_| {
            game.ticks(10);
            (game.position(ball).y / pixels, game.has::<Sleeping>(ball))
        };
        (0..24).map(height).collect::<Vec<_>>()
    };
    let (metres, pixels) = (run(1.0), run(100.0));
    assert!(metres[23].1);
    for (metres, pixels) in metres.into_iter().zip(pixels) {
        assert_near(metres.0, pixels.0, 1.0e-3);
        assert_eq!(metres.1, pixels.1);
    }
}

#[test]
fn a_platform_that_is_moved_in_each_frame_keeps_its_speed_at_any_frame_rate() {
    for rate in [30, 60, 144] {
        let mut game = Game::weightless();
        let platform = game.spawn((RigidBody::KinematicPositionBased, Collider::rectangle(2.0, 1.0)));
        game.add_systems(Update, |mut transform: Single<&mut Transform>, time: Res<Time>| {
            transform.translation.x += 6.0 * time.delta_secs();
        });
        let mut after_a_second = || {
            (0..rate).for_each(|_| game.frame(Duration::from_secs(1) / rate));
            game.position(platform).x
        };
        let start = after_a_second();
        assert_near(after_a_second() - start, 6.0, 0.15);
    }
}
