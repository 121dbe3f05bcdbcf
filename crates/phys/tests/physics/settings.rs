//! Slow motion, and settings that change while a world runs.

use std::f32::consts::TAU;
use std::time::Duration;

use phys::{Event, JointDef, Vec2, World};
use scenes::{Body, Built, Random, Scene};

use crate::support::*;

const SCALES: [f32; 4] = [0.01, 0.1, 0.37, 2.0];

fn run_for(built: &mut Built, seconds: f32) {
    built.run((seconds / built.world.tick_seconds()).round() as u32);
}

#[test]
fn slow_motion_runs_every_tick_and_each_covers_less_time() {
    for scale in SCALES {
        let mut built = Scene::new([Body::ball(0.5, 0.0, 0.0).moving(3.0, 0.0)]).build();
        built.world.set_time_scale(scale).unwrap();
        assert_eq!(built.world.advance(Duration::from_millis(200)).ticks, 12);
        assert_share(built.body(0).position().x, 0.6 * scale, 1.0e-5);
        assert_share(built.body(0).velocity().y, -2.0 * scale, 1.0e-5);
    }
}

#[test]
fn damping_springs_bounces_and_targets_keep_to_simulated_time() {
    for scale in SCALES {
        let bodies = [
            Body::ball(0.5, 0.0, 5.5),
            Body::ball(0.5, 9.0, 40.0).moving(8.0, 0.0),
            Body::ball(0.5, -9.0, 5.0).mass(2.0),
        ];
        let mut built = Scene::on_ground(bodies).build();
        built.edit(1, |def| def.restitution(0.8));
        built.world.set_damping(built.ids[2], 1.0, 0.0).unwrap();
        built.join([0, 3], |a, b| {
            JointDef::distance(a, b, Vec2::new(-9.0, 8.0), Vec2::new(-9.0, 5.0)).stiffness(32.0, 0.0)
        });
        let lift = built.add(&Body::rect(1.0, 1.0, 30.0, 5.0).kinematic());
        built.world.set_target_pose(built.ids[lift], Vec2::new(30.01, 5.0), 0.0).unwrap();
        built.world.set_time_scale(scale).unwrap();
        run_for(&mut built, 1.8);
        assert_share(built.body(1).position().y - 0.5, 3.2, 0.02);
        assert_share(built.body(2).velocity().x, 8.0 * libm::expf(-1.8), 0.01);
        assert_near(built.body(lift).position().x, 30.01, 1.0e-4);
        let id = built.ids[3];
        let ticks = (4.0 / built.world.tick_seconds()) as u32;
        assert_share(
            period(&mut built, ticks, |world| world.body(id).unwrap().velocity().y),
            TAU / 4.0,
            0.002,
        );
    }
}

#[test]
fn a_pendulum_in_slow_motion_does_not_sleep_at_the_top_of_its_swing() {
    let mut built = Scene::on_ground([Body::ball(0.1, 0.5, 5.0)]).build();
    built.join([0, 1], |a, b| JointDef::revolute(a, b, Vec2::Y * 10.0));
    built.world.set_time_scale(0.02).unwrap();
    assert!(!built.events(300 * SECOND).iter().any(|event| matches!(event, Event::Slept(_))));
}

#[test]
fn a_pile_takes_as_much_simulated_time_to_sleep_in_slow_motion() {
    let seconds = |scale: f32| {
        let mut world = scenes::pyramid(3).sleep(true).build().world;
        world.set_time_scale(scale).unwrap();
        world.settle(100 * SECOND).unwrap() as f32 * world.tick_seconds()
    };
    assert_near(seconds(0.1), seconds(1.0), 0.3);
}

/// The farthest that any body strays, and the fastest that it moves, while `change` is made in each of 120 ticks.
fn disturbance(scene: Scene, mut change: impl FnMut(&mut World, u32)) -> [f32; 2] {
    let mut built = scene.sleep(false).build();
    built.run(8 * SECOND);
    let start: Vec<Vec2> = built.world.bodies().map(|body| body.position()).collect();
    let mut worst = [0.0_f32; 2];
    for tick in 0..2 * SECOND {
        change(&mut built.world, tick);
        built.world.step();
        let strays = built.world.bodies().zip(&start).map(|(body, start)| body.position().distance(*start));
        let now = [strays.max_by(f32::total_cmp).unwrap(), top_speed(&built.world)];
        worst = [0, 1].map(|part| if now[part] > worst[part] { now[part] } else { worst[part] });
    }
    worst
}

#[test]
fn no_change_of_time_scale_disturbs_what_is_at_rest() {
    for scene in [scenes::pyramid(15), scenes::post_tower(4), scenes::welded_beam(10)] {
        let mut random = Random::new(4);
        let scales = [0; 6].map(|_| random.log_between(0.01, 1.0));
        // Six jumps, and then a ramp.
        let scale =
            |tick: u32| scales.get(tick as usize / 10).copied().unwrap_or((tick as f32 - 59.0) / 60.0);
        let [stray, speed] = disturbance(scene, |world, tick| world.set_time_scale(scale(tick)).unwrap());
        assert!(stray < 0.001 && speed < 0.01, "{stray} m, {speed} m/s");
    }
}

#[test]
fn a_change_of_substeps_throws_no_stack_and_keeps_its_loads() {
    for substeps in [3, 8, 32] {
        let [stray, speed] = disturbance(scenes::pyramid(15), |world, tick| {
            let loads = |world: &World| -> f32 {
                world.contacts().flat_map(|contact| contact.points()).map(|point| point.force).sum()
            };
            let before = loads(world);
            world.set_substeps(if tick < SECOND { substeps } else { 4 }).unwrap();
            assert_share(loads(world), before, 1.0e-4);
        });
        // It sags by another amount, and no faster than it would fall that far.
        assert!(stray < 0.006 && speed < (20.0 * stray).sqrt(), "{substeps}: {stray} m, {speed} m/s");
    }
}

#[test]
fn a_lower_speed_cap_slows_what_is_faster() {
    let mut built = Scene::weightless([Body::ball(0.5, 0.0, 0.0).moving(300.0, 0.0)]).build();
    built.world.set_max_speed(20.0).unwrap();
    assert_eq!(built.events(1), [Event::SpeedCapped(built.ids[0])]);
    assert_share(built.body(0).velocity().x, 20.0, 1.0e-6);
    built.world.set_max_speed(1000.0).unwrap();
    built.world.set_velocity(built.ids[0], Vec2::X * 900.0).unwrap();
    assert_eq!(built.events(1), []);
}

#[test]
fn sleep_can_be_turned_off_and_on_and_its_speed_changed() {
    let mut built = Scene::weightless([Body::ball(0.5, 0.0, 0.0).moving(0.2, 0.0)]).build();
    assert_eq!(built.world.settle(5 * SECOND), None);
    built.world.set_sleep_speed(0.5).unwrap();
    assert!(built.world.settle(5 * SECOND).is_some());
    built.world.set_sleep(false);
    assert_eq!(built.events(5 * SECOND), [Event::Woke(built.ids[0])]);
    built.world.set_sleep(true);
    assert_eq!(built.events(SECOND), [Event::Slept(built.ids[0])]);
}

#[test]
fn a_setting_past_its_limit_changes_nothing() {
    let mut world = scenes::fairground();
    let before = world.state_hash();
    assert!([0.0, f32::NAN, 5.0].into_iter().all(|scale| world.set_time_scale(scale).is_err()));
    assert!(world.set_substeps(0).is_err() && world.set_max_speed(-1.0).is_err());
    assert_eq!(world.state_hash(), before);
}
