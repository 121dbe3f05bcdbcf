//! Precision far from the origin, and moving the origin.

use phys::*;
use scenes::{Body, Built, Scene};

use crate::support::*;

fn moved(mut scene: Scene, offset: Vec2) -> Scene {
    scene.bodies.iter_mut().for_each(|body| body.position += offset);
    scene
}

#[test]
fn slow_motion_is_not_rounded_away() {
    for distance in [1_000.0, 10_000.0, -20_000.0] {
        for speed in [0.1, 0.055, 0.004] {
            let (start, ball) =
                (Vec2::splat(distance), Body::ball(0.5, distance, distance).moving(speed, -speed));
            for ball in [ball.clone(), ball.kinematic()] {
                let mut built = Scene::weightless([ball]).sleep(false).build();
                built.run(30 * SECOND);
                let travel = built.last().position() - start;
                // Half the spacing of floats at 20 km.
                assert!(travel.abs_diff_eq(Vec2::new(speed, -speed) * 30.0, 0.001), "{travel}");
            }
        }
    }
}

#[test]
fn box_slides_as_far_at_20_km_as_friction_says() {
    let scene = Scene::on_ground([Body::rect(1.0, 1.0, 0.0, 0.5).moving(0.2, 0.0).friction(0.002)]);
    let mut built = moved(scene, Vec2::splat(20_000.0)).sleep(false).build();
    built.edit(0, |def| def.friction(0.002));
    built.run(12 * SECOND);
    assert_share(built.last().position().x - 20_000.0, 0.2 * 0.2 / (2.0 * 0.02), 0.005);
}

#[test]
fn character_creeps_and_rides_a_slow_platform_at_20_km() {
    let platform = Body::rect(20.0, 1.0, 20_000.0, -0.5).kinematic().moving(0.02, 0.0);
    let mut world = Scene::new([platform]).build().world;
    let def = CharacterDef::capsule(0.6, 1.8).unwrap().position(Vec2::new(20_000.0, 0.92));
    let hero = world.add_character(def).unwrap();
    for _ in 0..20 * SECOND {
        assert!(world.move_character(hero, Vec2::new(0.03, -0.2) / 60.0).unwrap().ground.is_some());
        world.step();
    }
    assert_share(world.body(hero).unwrap().position().x - 20_000.0, 1.0, 0.005);
}

#[test]
fn piles_sleep_at_20_km() {
    for seed in 0..10 {
        let mut scene = moved(scenes::mixed_pile(50, seed), Vec2::splat(20_000.0));
        scene.bodies.iter_mut().for_each(|body| body.part.rolling_resistance = 0.05);
        assert!(scene.build().world.settle(15 * SECOND).is_some(), "seed {seed}");
    }
}

#[test]
fn far_lift_stops_on_its_target_and_sleeps() {
    let mut built = Scene::new([Body::rect(2.0, 0.2, 20_000.0, 0.0).kinematic().moving(0.03, 0.0)]).build();
    built.run(7);
    let target = Vec2::new(20_000.5, 0.25);
    built.world.set_target_pose(built.ids[0], target, 0.0).unwrap();
    built.run(2);
    assert_eq!((built.last().position(), built.last().is_awake()), (target, false));
}

/// One of everything that holds a position. The character is the last body.
fn workshop() -> Built {
    let mut built = Scene::on_ground([
        Body::rect(1.0, 1.0, -8.0, 0.5),
        Body::rect(1.0, 1.0, -8.0, 1.5),
        Body::ball(0.1, 0.0, 6.0).fixed(),
        Body::ball(0.3, 2.0, 6.0),
        Body::rect(1.0, 1.0, 6.0, 5.0),
        Body::ball(0.5, 10.0, 0.5).moving(1.0, 0.0).spin(-2.0),
        Body::rect(2.0, 0.2, -4.0, 2.0).kinematic(),
        Body::rect(0.5, 0.5, -4.0, 2.35),
        Body::ball(0.4, 31.0, 14.0),
    ])
    .build();
    built.join([3, 4], |a, b| JointDef::revolute(a, b, Vec2::new(0.0, 6.0)));
    built.join([5, 5], |_, body| {
        JointDef::drag(body, Vec2::new(6.0, 5.0), 500.0).target_point(Vec2::new(7.0, 6.0))
    });
    built.edit(6, |def| def.contact_events(true));
    let mut grid = TileGrid::new(8, 1, Vec2::ONE).unwrap();
    (0..8).for_each(|column| grid.set(column, 0, Cell::SOLID).unwrap());
    let tiles = built.world.add_body(BodyDef::fixed().position(Vec2::new(30.0, 2.0))).unwrap();
    built.world.add_collider(tiles, ColliderDef::tiles(grid)).unwrap();
    let hero = CharacterDef::rect(0.6, 1.8).unwrap().position(Vec2::new(34.0, 4.0));
    built.ids.extend([tiles, built.world.add_character(hero).unwrap()]);
    built
}

#[test]
fn shifted_world_goes_on_as_it_would_have() {
    let (mut plain, origin) = (workshop(), Vec2::new(100.25, -37.0));
    let (hero, lift) = (plain.last().id(), plain.ids[7]);
    plain.run(SECOND);
    plain.world.set_target_pose(lift, Vec2::new(-4.0, 2.01), 0.0).unwrap();
    let mut shifted = plain.clone();
    shifted.world.shift_origin(origin).unwrap();
    assert!(!shifted.body(1).is_awake());
    for _ in 0..2 * SECOND {
        for built in [&mut plain, &mut shifted] {
            built.world.move_character(hero, Vec2::new(0.01, -0.05)).unwrap();
            built.world.step();
        }
        assert_eq!(plain.world.events(), shifted.world.events());
        for (a, b) in plain.world.bodies().zip(shifted.world.bodies()) {
            assert!(a.position().distance(b.position() + origin) < 0.001, "{a:?} {b:?}");
        }
    }
    for (x, body) in [(-8.0, 2), (-20.0, 0), (36.5, 10)] {
        let hit = shifted.world.cast_ray(Vec2::new(x, 9.0) - origin, Vec2::Y * -20.0, QueryFilter::default());
        assert_eq!(hit.unwrap().unwrap().body, plain.ids[body]);
    }
}

#[test]
fn pulley_goes_with_the_origin() {
    let [left, right] = [-2.0, 2.0].map(|x| Vec2::new(x, 0.0));
    let mut built =
        Scene::new([Body::ball(0.2, -2.0, 0.0).mass(1.0), Body::ball(0.2, 2.0, 0.0).mass(2.0)]).build();
    built.join([0, 1], |a, b| {
        JointDef::pulley(a, b, left, right, left + 9.0 * Vec2::Y, right + 9.0 * Vec2::Y)
    });
    built.world.shift_origin(Vec2::new(50.0, -20.0)).unwrap();
    built.run(SECOND);
    // Atwood's machine accelerates at g / 3.
    assert_near(built.last().velocity().distance(Vec2::new(0.0, -10.0 / 3.0)), 0.0, 0.01);
}

#[test]
fn shifted_world_saves_and_clones_bit_for_bit() {
    let mut built = workshop();
    built.run(40);
    built.world.shift_origin(Vec2::new(-15_000.3, 7_000.7)).unwrap();
    built.run(3);
    let mut worlds = [World::from_bytes(&built.world.to_bytes()).unwrap(), built.world.clone(), built.world];
    for _ in 0..3 * SECOND {
        worlds.iter_mut().for_each(World::step);
        assert_eq!(
            [worlds[0].first_difference(&worlds[2]), worlds[1].first_difference(&worlds[2])],
            [None, None]
        );
    }
}

#[test]
fn shift_brings_back_what_rounding_had_kept_out_of_a_position() {
    let mut built =
        Scene::weightless([Body::ball(0.5, 500_000.0, 0.0).moving(0.01, 0.0)]).sleep(false).build();
    built.run(SECOND);
    built.world.shift_origin(Vec2::new(500_000.0, 0.0)).unwrap();
    assert_near(built.last().position().x, 0.01, 1.0e-6);
}

#[test]
fn origin_that_follows_a_ship_leaves_its_cargo_in_place() {
    let bodies = [Body::rect(6.0, 1.0, 0.0, -0.5).kinematic(), Body::rect(1.0, 1.0, 1.0, 0.5)];
    let mut built = Scene::new(bodies.map(|body| body.moving(300.0, 0.0))).build();
    for _ in 0..100 * SECOND {
        built.world.step();
        built.world.shift_origin(built.body(0).position()).unwrap();
    }
    assert_near(built.last().position().distance(Vec2::ONE), 0.0, 0.005);
}

#[test]
fn shift_moves_the_points_of_the_last_impacts() {
    let mut built = Scene::on_ground([Body::ball(0.5, 3.0, 0.6).moving(0.0, -20.0)]).build();
    built.world.step();
    built.world.shift_origin(Vec2::new(3.0, -2.0)).unwrap();
    assert_near(built.world.impacts()[0].point.distance(Vec2::new(0.0, 2.0)), 0.0, 0.002);
}

#[test]
fn shift_out_of_range_is_refused_whole() {
    let mut built = workshop();
    built.join([5, 5], |_, body| JointDef::drag(body, Vec2::ZERO, 1.0).target_point(Vec2::Y * 900_000.0));
    let hash = built.world.state_hash();
    for origin in [Vec2::NAN, Vec2::X * -999_990.0, Vec2::Y * -200_000.0] {
        assert!(matches!(built.world.shift_origin(origin), Err(Error::OutOfRange { .. })));
        assert_eq!(built.world.state_hash(), hash);
    }
}
