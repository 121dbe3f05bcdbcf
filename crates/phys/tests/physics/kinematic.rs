//! Bodies that move as they are told.

use std::time::Duration;

use phys::{Error, Vec2};
use scenes::{Body, Scene};

use crate::support::*;

#[test]
fn kinematic_body_ignores_gravity_walls_and_blows() {
    let bodies = [
        Body::ball(0.5, 3.0, 1.0).mass(1.0e4).moving(-9.0, 0.0),
        Body::rect(1.0, 9.0, 0.0, 0.0).kinematic().moving(2.0, -1.0).spin(0.1),
    ];
    let mut built = Scene::on_ground(bodies).build();
    assert!(!built.run(2 * SECOND).is_empty());
    assert_near(built.last().position().distance(Vec2::new(4.0, -2.0)), 0.0, 1.0e-4);
    assert_near(built.last().angle(), 0.2, 1.0e-5);
    assert_eq!(built.world.apply_impulse(built.ids[2], Vec2::X), Err(Error::Immovable(built.ids[2])));
}

#[test]
fn lift_carries_a_sleeping_stack_at_any_speed() {
    for velocity in [Vec2::new(0.0, 2.0), Vec2::new(0.01, 0.0), Vec2::new(0.0, -0.02)] {
        let bodies = [
            Body::rect(4.0, 1.0, 0.0, -0.5).kinematic(),
            Body::rect(1.0, 1.0, 0.0, 0.5),
            Body::rect(1.0, 1.0, 0.0, 1.5),
        ];
        let mut built = Scene::new(bodies).build();
        built.world.settle(3 * SECOND).unwrap();
        built.world.set_velocity(built.ids[0], velocity).unwrap();
        built.run(10 * SECOND);
        assert_near(built.last().position().distance(velocity * 10.0 + Vec2::new(0.0, 1.5)), 0.0, 0.005);
    }
}

#[test]
fn bat_sends_an_elastic_ball_off_at_twice_its_speed() {
    for (speed, phase) in
        [5.0, 100.0].into_iter().flat_map(|speed| phases(20).map(move |phase| (speed, phase)))
    {
        let bat = Body::rect(0.1, 2.0, -1.0 - phase * speed / 60.0, 0.0).kinematic();
        let mut built = Scene::weightless([bat, Body::ball(0.1, 0.0, 0.0).restitution(1.0)]).build();
        built.world.settle(SECOND).unwrap();
        built.world.set_velocity(built.ids[0], Vec2::new(speed, 0.0)).unwrap();
        assert_eq!(built.run(SECOND).len(), 1);
        assert_share(built.last().velocity().x, 2.0 * speed, 0.001);
    }
}

#[test]
fn target_pose_is_reached_in_a_tick_and_kept() {
    let mut built = Scene::new([Body::rect(1.0, 1.0, 0.0, 0.0).kinematic().angle(3.0)]).build();
    built.world.set_target_pose(built.ids[0], Vec2::new(1.0, 2.0), -3.0).unwrap();
    for ticks in [1, SECOND] {
        built.run(ticks);
        assert_near(built.last().position().distance(Vec2::new(1.0, 2.0)), 0.0, 1.0e-5);
        assert_near(built.last().angle(), -3.0, 1.0e-5);
    }
    assert!(built.world.is_settled());
}

#[test]
fn platform_that_follows_targets_carries_its_load() {
    let mut built =
        Scene::new([Body::rect(4.0, 1.0, 0.0, -0.5).kinematic(), Body::rect(1.0, 1.0, 0.0, 0.5)]).build();
    for tick in 1..=10 * SECOND {
        let at = Vec2::splat(1.0 - heading(tick as f32 / 60.0).x);
        built.world.set_target_pose(built.ids[0], at - 0.5 * Vec2::Y, 0.0).unwrap();
        built.world.step();
        assert_near(built.last().position().distance(at + 0.5 * Vec2::Y), 0.0, 0.005);
    }
}

#[test]
fn drum_keeps_its_boxes_in() {
    let mut built = scenes::tumbler(12).build();
    built.run(12 * SECOND);
    let drum = built.body(0);
    assert!(
        built.world.bodies().all(|body| drum.to_local(body.position()).abs().cmplt(Vec2::splat(9.4)).all())
    );
}

#[test]
fn interpolated_poses_move_evenly_at_any_frame_rate() {
    let mut built =
        Scene::weightless([Body::ground(), Body::ball(0.5, 0.0, 5.0).moving(6.0, 0.0).spin(2.0)]).build();
    for frame in 1..200 {
        built.world.advance(Duration::from_millis(7));
        // What is drawn lags by one tick.
        let (pose, time) =
            (built.last().interpolated(built.world.tick_fraction()), 0.007 * frame as f32 - 1.0 / 60.0);
        if time > 0.0 {
            assert_near(pose.position.x, 6.0 * time, 1.0e-4);
            assert_near(pose.angle, 2.0 * time, 1.0e-4);
        }
    }
}

#[test]
fn only_bodies_that_moved_are_listed() {
    let mut built = Scene::on_ground([Body::ball(0.5, 0.0, 0.5), Body::ball(0.5, 5.0, 90.0)]).build();
    built.run(2 * SECOND);
    assert_eq!(built.world.moved().map(|body| body.id()).collect::<Vec<_>>(), [built.ids[2]]);
    let counters = built.world.counters();
    assert_eq!(
        (counters.bodies, counters.pairs, counters.bodies_solved, counters.contacts_solved),
        (3, 1, 1, 0)
    );
}
