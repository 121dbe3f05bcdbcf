//! An impact is reported once, measures the blow, and never comes from rest or from a near miss.

use phys::{Vec2, WorldDef};
use scenes::{Body, Geometry, Scene};

use crate::support::*;

#[test]
fn hit_reads_its_momentum_once_whenever_it_arrives() {
    for substeps in [2, 4, 8] {
        for geometry in [Geometry::Circle(0.5), Geometry::Rect(1.0, 1.0)] {
            for phase in phases(100) {
                let striker =
                    Body::new(geometry.clone(), -1.0 - phase * 10.0 / 60.0, 0.0).mass(2.0).moving(10.0, 0.0);
                let scene = Scene::weightless([Body::rect(1.0, 10.0, 0.5, 0.0).fixed(), striker]);
                let mut built = scene.build_with(WorldDef::default().substeps(substeps));
                let [impact] = built.run(30)[..] else {
                    panic!("{geometry:?} at {phase} with {substeps} substeps")
                };
                assert_share(impact.impulse, 20.0, 0.01);
                assert_share(impact.speed, 10.0, 0.001);
                assert_eq!((impact.bodies, impact.user_data), ([built.ids[0], built.ids[1]], [0, 1]));
                assert!(
                    impact.normal.distance(Vec2::NEG_X) < 1e-5 && impact.point.length() < 0.002,
                    "{impact:?}"
                );
                assert!(
                    built.last().velocity().length() < 1e-3 && built.last().angular_velocity().abs() < 1e-3
                );
                assert_near(built.last().position().x, -0.5, 0.002);
            }
        }
    }
}

#[test]
fn hit_between_moving_bodies_reads_the_reduced_mass_in_any_direction() {
    for (index, speed) in [1.5, 7.0, 40.0, 250.0].into_iter().enumerate() {
        for phase in phases(25) {
            let direction = heading(phase * 6.0 + index as f32);
            let (start, velocity) = (direction * -(1.0 + speed * (1.0 + phase) / 60.0), direction * speed);
            let striker = Body::ball(0.3, start.x, start.y).mass(2.0).moving(velocity.x, velocity.y);
            let [impact] =
                Scene::weightless([Body::ball(0.7, 0.0, 0.0).mass(6.0), striker]).build().run(20)[..]
            else {
                panic!("{speed} m/s at {phase}")
            };
            assert_share(impact.impulse, 1.5 * speed, 0.01);
        }
    }
}

#[test]
fn fall_reads_the_speed_of_its_height() {
    for phase in phases(20) {
        let height = 2.0 + phase;
        let [impact] =
            Scene::on_ground([Body::rect(1.0, 1.0, 0.0, height + 0.5)]).build().run(2 * SECOND)[..]
        else {
            panic!()
        };
        assert_share(impact.speed, (20.0 * height).sqrt(), 0.005);
    }
}

#[test]
fn nearly_flat_landing_reads_nearly_as_a_flat_one() {
    let scene =
        Scene::weightless([Body::ground(), Body::rect(1.0, 1.0, 0.0, 1.0).angle(0.008).moving(0.0, -10.0)]);
    let [impact] = scene.build().run(30)[..] else { panic!() };
    assert_share(impact.impulse, 10.0, 0.05);
}

#[test]
fn plank_landing_level_hits_both_posts_alike() {
    let posts = [-1.0, 1.0].map(|x| Body::rect(0.2, 2.0, x, -1.0).fixed());
    let mut built = Scene::new(posts.into_iter().chain([Body::rect(3.0, 0.2, 0.0, 2.0)])).build();
    let [left, right] = built.run(2 * SECOND)[..] else { panic!() };
    assert_share(left.impulse, right.impulse, 1e-3);
    assert_near(built.last().position().x, 0.0, 1e-3);
}

#[test]
fn struck_body_reports_what_it_hits_in_the_same_tick() {
    let balls = [(-1.05, 20.0), (0.0, 0.0), (1.01, 0.0)]
        .map(|(x, speed)| Body::ball(0.5, x, 0.0).mass(1.0).moving(speed, 0.0));
    let [first, second] = Scene::weightless(balls).build().run(1)[..] else { panic!() };
    assert_eq!((first.user_data, second.user_data), ([0, 1], [1, 2]));
    assert_share(second.speed, 10.0, 1e-3);
}

#[test]
fn resting_weight_is_load_and_no_impact() {
    let scene = Scene::on_ground([Body::ball(0.5, 0.0, 0.5), Body::rect(1.0, 1.0, 0.0, 1.5).mass(100.0)]);
    let mut built = scene.sleep(false).build();
    assert_eq!(built.run(10 * SECOND), []);
    assert_share(built.last().contacts().map(|contact| contact.load()).sum(), 1000.0, 0.01);
}

#[test]
fn woken_tower_reports_no_impacts() {
    let mut tower = scenes::column(10).sleep(true).build();
    tower.world.settle(20 * SECOND).unwrap();
    tower.world.wake(tower.ids[5]).unwrap();
    for _ in 0..SECOND {
        tower.world.step();
        assert_eq!(tower.world.impacts(), []);
        assert!(top_speed(&tower.world) < 0.02);
    }
}

#[test]
fn near_miss_is_neither_reported_nor_deflected() {
    // The obstacle is a diamond whose top corner is the origin.
    let diamond =
        Body::rect(1.0, 1.0, 0.0, -std::f32::consts::FRAC_1_SQRT_2).angle(std::f32::consts::FRAC_PI_4);
    for obstacle in [
        diamond.clone().fixed(),
        diamond,
        Body::rect(1.0, 1.0, 0.5, -0.5).fixed(),
        Body::ball(0.2, 0.0, -0.2),
    ] {
        for (geometry, half_height) in
            [(Geometry::Circle(0.5), 0.5), (Geometry::Circle(0.1), 0.1), (Geometry::Rect(0.6, 0.4), 0.2)]
        {
            for speed in [3.0, 25.0, 200.0] {
                for phase in phases(50) {
                    let passer =
                        Body::new(geometry.clone(), -1.5 - phase * speed / 60.0, half_height + 0.005)
                            .moving(speed, 0.0);
                    let mut built = Scene::weightless([obstacle.clone(), passer]).build();
                    assert_eq!(built.run(SECOND), [], "{geometry:?} at {speed}, {phase}");
                    assert_eq!(built.last().velocity(), Vec2::new(speed, 0.0), "{geometry:?} at {phase}");
                }
            }
        }
    }
}

#[test]
fn graze_is_reported() {
    for phase in phases(50) {
        let passer = Body::ball(0.5, -1.5 - phase * 25.0 / 60.0, 0.495).moving(25.0, 0.0);
        let [impact] = Scene::weightless([Body::ball(0.01, 0.0, -0.01).fixed(), passer]).build().run(20)[..]
        else {
            panic!()
        };
        // The normal leans from the vertical by acos(0.505 / 0.51).
        assert_share(impact.speed, 25.0 * 0.1397, 0.06);
    }
}

#[test]
fn each_bounce_is_a_new_impact() {
    let impacts = Scene::on_ground([Body::ball(0.5, 0.0, 5.5).restitution(0.5)]).build().run(5 * SECOND);
    assert_eq!(impacts.len(), 4);
    for (impact, speed) in impacts.iter().zip([10.0, 5.0, 2.5, 1.25]) {
        assert_share(impact.speed, speed, 0.01);
    }
}

#[test]
fn a_blow_passed_through_a_plank_is_load_on_what_is_behind_it() {
    for restitution in [0.0, 0.5] {
        let wall = Body::rect(1.0, 4.0, 1.7, 0.0).fixed();
        let ball = Body::ball(0.5, -2.0, 0.0).mass(2.0).moving(10.0, 0.0).restitution(restitution);
        let mut built =
            Scene::weightless([wall, Body::ball(0.5, 0.7, 0.0), Body::rect(0.4, 1.0, 0.0, 0.0), ball])
                .build();
        let mut borne = 0.0;
        for _ in 0..SECOND {
            built.world.step();
            borne += built.body(0).contacts().map(|contact| contact.load()).sum::<f32>() / SECOND as f32;
        }
        // The wall takes all the momentum that is lost.
        assert_share(borne, 20.0 - crate::support::momentum(&built.world).x, 0.05);
    }
}
