//! One-way platforms, conveyors, half-planes and the pair hook.

use phys::{Hooks, Pair, Shape, Vec2};
use scenes::{Body, Built, Scene};

use crate::support::*;

/// A one-way platform whose top is y = 2.
fn platform(body: Body) -> Built {
    let mut built = Scene::new([Body::rect(6.0, 0.4, 0.0, 1.8).fixed(), body]).build();
    built.edit(0, |def| def.one_way(Vec2::Y));
    built
}

#[test]
fn one_way_platform_lets_things_up_and_holds_them() {
    for (speed, phase) in
        [8.0, 12.0, 60.0].into_iter().flat_map(|speed| phases(10).map(move |phase| (speed, phase)))
    {
        for body in [Body::rect(1.0, 1.0, 0.0, 0.0), Body::ball(0.5, 0.0, 0.0)] {
            let mut built =
                platform(Body { position: Vec2::new(0.0, -0.2 * phase), ..body.moving(0.0, speed) });
            built.run(SECOND / 2);
            assert_share(built.last().velocity().y, speed - 5.0, 1.0e-4);
            built.world.settle(20 * SECOND).unwrap();
            assert_near(built.last().position().y, 2.5, 0.002);
        }
    }
}

#[test]
fn jump_that_falls_short_is_not_popped_on_top() {
    // It peaks with its base 10 cm under the top.
    let mut built = platform(Body::rect(1.0, 1.0, 0.0, 0.0).moving(0.0, 48.0_f32.sqrt()));
    assert_eq!(built.run(2 * SECOND), []);
    assert_share(built.last().velocity().y, 48.0_f32.sqrt() - 20.0, 1.0e-4);
}

#[test]
fn one_way_platform_is_open_at_its_ends() {
    let mut built = platform(Body::rect(1.0, 1.0, -5.0, 1.9).moving(20.0, 0.0));
    built.run(SECOND / 2);
    assert_eq!(built.last().velocity().x, 20.0);
}

#[test]
fn conveyor_brings_a_box_to_its_speed_at_mu_g() {
    let mut built = Scene::on_ground([Body::rect(1.0, 0.5, 0.0, 0.25)]).build();
    built.world.settle(2 * SECOND).unwrap();
    built.edit(0, |def| def.surface_speed(3.0));
    built.run(SECOND / 4);
    assert_share(built.last().velocity().x, 0.6 * 10.0 * 0.25, 0.01);
    built.run(5 * SECOND);
    assert_share(built.last().velocity().x, 3.0, 0.001);
}

#[test]
fn slow_conveyor_does_not_let_its_load_sleep() {
    let mut built = Scene::on_ground([Body::rect(1.0, 0.5, 0.0, 0.25)]).build();
    built.edit(0, |def| def.surface_speed(0.02));
    built.run(5 * SECOND);
    assert_share(built.last().position().x, 0.1, 0.02);
}

#[test]
fn half_planes_hold_at_any_angle_distance_and_speed() {
    for tilt in [0.0, 0.3, -2.0] {
        let up = heading(tilt).perp();
        let start = heading(tilt) * 900.0 + up * 5.0;
        let bodies =
            [Body::rect(1.0, 1.0, start.x, start.y).angle(tilt).moving(-300.0 * up.x, -300.0 * up.y)];
        let mut built = Scene { gravity: -10.0 * up, ..Scene::new(bodies) }.build();
        add_terrain(&mut built.world, Shape::half_plane(Vec2::ZERO, up));
        built.world.settle(3 * SECOND).unwrap();
        assert_near(built.last().position().dot(up), 0.5, 0.003);
    }
}

struct LetsThrough(u64);

impl Hooks for LetsThrough {
    fn allow_contact(&mut self, pair: &Pair) -> bool {
        pair.parties.iter().all(|party| party.user_data != self.0)
    }
}

#[test]
fn hook_decides_pair_by_pair() {
    for speed in [0.0, 100.0] {
        let mut built =
            Scene::on_ground([-2.0, 2.0].map(|x| Body::ball(0.5, x, 1.0).moving(0.0, -speed))).build();
        built.edit(0, |def| def.asks_hooks(true));
        (0..SECOND).for_each(|_| built.world.step_with(&mut LetsThrough(1)));
        assert_share(built.body(1).position().y, 1.0 - speed - 5.0, 0.01);
        assert_near(built.body(2).position().y, 0.5, 0.002);
    }
}
