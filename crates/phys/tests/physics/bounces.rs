//! Restitution.

use phys::Vec2;
use scenes::{Body, Scene};

use crate::support::*;

#[test]
fn elastic_balls_keep_momentum_and_energy() {
    for ratio in [1.0, 10.0, 0.1] {
        for phase in phases(20) {
            let ball = |x: f32, mass: f32, speed: f32| {
                Body::ball(0.5, x, 0.0).mass(mass).restitution(1.0).moving(speed, 0.0)
            };
            let mut built =
                Scene::weightless([ball(-1.0 - 0.2 * phase, 1.0, 7.0), ball(1.0, ratio, -3.0)]).build();
            let (energy, before) = (kinetic_energy(&built.world), momentum(&built.world));
            assert_eq!(built.run(SECOND).len(), 1);
            assert_share(kinetic_energy(&built.world), energy, 1e-4);
            assert_share(momentum(&built.world).x, before.x, 1e-4);
            assert_share(built.body(1).velocity().x - built.body(0).velocity().x, 10.0, 1e-4);
        }
    }
}

#[test]
fn parting_balls_are_left_alone() {
    for gap in [-0.01, 0.0, 0.01] {
        let ball = |side: f32| {
            Body::ball(0.5, side * (0.5 + 0.5 * gap), 0.0).restitution(1.0).moving(2.0 * side, 0.0)
        };
        let mut built = Scene::weightless([ball(-1.0), ball(1.0)]).build();
        assert_eq!(built.run(SECOND), []);
        assert_eq!(
            [0, 1].map(|index| built.body(index).velocity()),
            [Vec2::new(-2.0, 0.0), Vec2::new(2.0, 0.0)]
        );
    }
}

#[test]
fn bounce_loses_no_time() {
    for phase in phases(20) {
        let ball = Body::ball(0.5, 0.0, 2.5 + phase).restitution(1.0).moving(0.0, -30.0);
        let mut built = Scene::weightless([Body::ground(), ball]).build();
        built.run(SECOND / 2);
        assert_near(built.last().position().y, 0.5 + 15.0 - (2.0 + phase), 0.003);
    }
}

#[test]
fn ball_bounces_off_a_resting_crate_as_off_the_floor() {
    let mut built =
        Scene::on_ground([Body::rect(1.0, 1.0, 0.0, 0.5), Body::ball(0.5, 0.0, 6.5).restitution(0.8)])
            .build();
    let speeds: Vec<f32> = built.run(3 * SECOND).iter().map(|impact| impact.speed).collect();
    assert_eq!(speeds.len(), 2);
    assert_share(speeds[1], 0.8 * speeds[0], 0.01);
}
