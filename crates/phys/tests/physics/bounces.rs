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

#[test]
fn perfect_bounces_keep_their_height_and_land_flat() {
    for body in [Body::ball(0.5, 0.0, 5.5), Body::rect(1.0, 1.0, 0.0, 5.5), Body::rect(3.0, 1.0, 0.0, 5.5)] {
        let mut built = Scene::on_ground([body.restitution(1.0)]).build();
        let mut apexes = vec![0.0];
        while apexes.len() <= 21 {
            apexes.extend(built.run(1).iter().map(|_| 0.0));
            let (apex, height) = (apexes.last_mut().unwrap(), built.last().position().y - 0.5);
            *apex = if height > *apex { height } else { *apex };
            assert!(height <= 5.02 && built.last().angular_velocity().abs() < 1.0e-3);
        }
        assert_share(apexes[20], 5.0, 0.02);
    }
}

#[test]
fn newtons_cradle_passes_the_blow_to_the_last_ball() {
    for (count, gap, phase) in [(5, 0.0), (5, 0.0005), (2, 0.0), (12, 0.0)]
        .into_iter()
        .flat_map(|(count, gap)| phases(20).map(move |phase| (count, gap, phase)))
    {
        let row = (0..count).map(|index| Body::ball(0.5, index as f32 * (1.0 + gap), 0.0));
        let balls = [Body::ball(0.5, -2.0 - phase / 12.0, 0.0).moving(5.0, 0.0)].into_iter().chain(row);
        let mut built = Scene::weightless(balls.map(|ball| ball.restitution(1.0).friction(0.0))).build();
        built.run(SECOND);
        assert_share(built.last().velocity().x, 5.0, 0.001);
        (0..count).for_each(|index| assert_near(built.body(index).velocity().x, 0.0, 0.005));
    }
}
