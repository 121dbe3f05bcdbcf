//! Regions of gravity, and what all regions share.

use std::f32::consts::TAU;

use phys::{BodyDef, ColliderDef, Error, Falloff, Filter, RegionDef, Shape, Subject, Vec2, World, WorldDef};
use scenes::{Body, Built, Random, Scene};

use crate::support::*;

/// Its gravity is 10 m/s² at the radius.
fn planet(radius: f32) -> RegionDef {
    RegionDef::point_gravity(Shape::circle(1000.0).unwrap(), Vec2::ZERO, 10.0, radius)
}

fn in_space(bodies: impl IntoIterator<Item = Body>, region: RegionDef) -> Built {
    let mut built = Scene::weightless(bodies).build();
    built.world.add_region(region).unwrap();
    built
}

#[test]
fn a_circular_orbit_keeps_its_radius_for_a_minute() {
    for (falloff, power) in [(Falloff::InverseSquare, 2), (Falloff::Inverse, 1), (Falloff::Constant, 0)] {
        for radius in [2.5_f32, 5.0, 10.0, 80.0] {
            let speed = ((0..power).fold(10.0, |pull, _| pull * 2.0 / radius) * radius).sqrt();
            let mut built =
                in_space([Body::ball(0.2, radius, 0.0).moving(0.0, speed)], planet(2.0).falloff(falloff));
            for _ in 0..60 * SECOND {
                built.world.step();
                assert_share(built.body(0).position().length(), radius, 0.01);
            }
        }
    }
}

#[test]
fn an_ellipse_takes_the_time_that_kepler_gives() {
    // GM = 250. From 10 m at 4 m/s, 1 / a = 2 / r - v² / GM.
    let mut built = in_space([Body::ball(0.2, 10.0, 0.0).moving(0.0, 4.0)], planet(2.0).strength(62.5));
    let (id, axis) = (built.ids[0], 1.0_f32 / (0.2 - 16.0 / 250.0));
    let measured = period(&mut built, 60 * SECOND, |world| world.body(id).unwrap().position().y);
    assert_share(measured, TAU * (axis * axis * axis / 250.0).sqrt(), 0.001);
}

#[test]
fn a_force_that_is_found_once_a_tick_lets_an_orbit_grow() {
    let mut built = Scene::weightless([Body::ball(0.2, 10.0, 0.0).moving(0.0, 10.0).mass(1.0)]).build();
    for _ in 0..60 * SECOND {
        let at = built.body(0).position();
        built.world.apply_force(built.ids[0], -at.normalize() * 1000.0 / at.length_squared()).unwrap();
        built.world.step();
    }
    // The force lags by a mean of 3T/8, so the radius obeys d(r³)/dt = 6 GM lag.
    assert_share(built.body(0).position().length(), libm::cbrtf(1000.0 + 6000.0 * 0.375), 0.03);
}

#[test]
fn crates_sleep_on_any_side_of_a_planet_and_press_on_it_with_their_weight() {
    for up in phases(7).map(|phase| heading(TAU * phase)) {
        let crate_at = |height: f32| Body {
            angle: phys::trig::angle_of(up),
            ..Body::rect(1.0, 1.0, up.x * height, up.y * height)
        };
        let bodies = [Body::ball(10.0, 0.0, 0.0).fixed(), crate_at(11.0), crate_at(12.5)];
        let mut built = in_space(bodies, planet(10.0));
        assert!(built.world.settle(10 * SECOND).is_some());
        assert_near(built.body(2).position().distance(up * 11.5), 0.0, 0.02);
        let ground = built.world.contacts().find(|contact| contact.bodies().contains(&built.ids[0])).unwrap();
        assert_share(ground.load(), 1000.0 / (10.5 * 10.5) + 1000.0 / (11.5 * 11.5), 0.01);
    }
}

#[test]
fn a_weak_pull_keeps_a_slow_body_awake() {
    let mut built = in_space([Body::ball(0.2, 10.0, 0.0)], planet(10.0).strength(0.001));
    assert_eq!(built.world.settle(20 * SECOND), None);
    assert_share(built.body(0).velocity().x, -0.02, 0.01);
}

#[test]
fn uniform_gravity_moves_a_mechanism_as_the_worlds_own_does() {
    for scene in
        [scenes::wrecking_ball(100.0), scenes::dropped_cart(2.0), scenes::pyramid(4), scenes::joint_grid(8)]
    {
        let (mut plain, mut inside) = (scene.build(), scene.build());
        inside.world.set_gravity(Vec2::X * 3.0).unwrap();
        let region = RegionDef::gravity(Shape::circle(500.0).unwrap(), Vec2::Y * -10.0);
        inside.world.add_region(region.replaces_gravity(true)).unwrap();
        plain.run(SECOND);
        inside.run(SECOND);
        for (a, b) in plain.world.bodies().zip(inside.world.bodies()) {
            assert_near(a.position().distance(b.position()), 0.0, 0.002);
        }
    }
}

#[test]
fn a_chain_in_orbit_keeps_its_energy_and_angular_momentum() {
    let links = (0..6).map(|link| Body::rect(1.0, 0.2, 12.0 + link as f32, 0.0).moving(0.0, 8.0).mass(1.0));
    let hinges = (0..5).map(|link| scenes::Joint::hinge([link, link + 1], Vec2::X * (12.5 + link as f32)));
    let mut built = Scene::weightless(links).joints(hinges).build();
    built.world.add_region(planet(5.0).strength(40.0)).unwrap();
    let totals = |world: &World| {
        let potential: f32 = world.bodies().map(|body| -1000.0 / body.position().length()).sum();
        let spin = |body: phys::BodyRef<'_>| {
            body.position().perp_dot(body.velocity())
                + body.mass_properties().inertia * body.angular_velocity()
        };
        [kinetic_energy(world) + potential, world.bodies().map(spin).sum()]
    };
    let start = totals(&built.world);
    built.run(30 * SECOND);
    totals(&built.world).into_iter().zip(start).for_each(|(now, start)| assert_share(now, start, 0.01));
}

#[test]
fn regions_add_up_within_their_shapes_and_turn_with_their_frames() {
    let mut world = World::new(WorldDef::default()).unwrap();
    let lift = RegionDef::gravity(Shape::rect(8.0, 2.0).unwrap(), Vec2::X * 4.0);
    let id = world.add_region(lift.position(Vec2::X * 20.0).angle(TAU / 4.0)).unwrap();
    for _ in 0..40 {
        world.add_region(planet(1.0).shape(Shape::circle(5.0).unwrap()).replaces_gravity(true)).unwrap();
    }
    for (point, expected) in [
        ((20.0, 3.0), (0.0, -6.0)),
        ((23.0, 0.0), (0.0, -10.0)),
        ((2.0, 0.0), (-100.0, 0.0)),
        ((0.0, 0.5), (0.0, -200.0)),
        ((4.0, 4.0), (0.0, -10.0)),
    ] {
        assert_near(world.gravity_at(point.into()).distance(expected.into()), 0.0, 1.0e-4);
        assert_eq!(world.region(id).unwrap().contains(point.into()), point.0 == 20.0);
    }
}

#[test]
fn a_magnet_pulls_only_its_layers_and_by_their_gravity_scale() {
    let mut built = in_space([10.0, -10.0].map(|x| Body::ball(0.2, x, 0.0)), planet(10.0).mask(2));
    built.edit(0, |def| def.filter(Filter::default().layers(3)));
    built.world.set_gravity_scale(built.ids[0], 0.5).unwrap();
    built.world.step();
    assert_share(built.body(0).velocity().x, -5.0 / 60.0, 0.001);
    assert_eq!(built.body(1).velocity(), Vec2::ZERO);
}

#[test]
fn a_change_of_region_wakes_what_it_reaches_and_nothing_else() {
    let mut built = Scene::on_ground([0.0, 10.0, 20.0].map(|x| Body::rect(1.0, 1.0, x, 0.5))).build();
    let mut awake_after = |change: &mut dyn FnMut(&mut World)| {
        assert!(built.world.settle(10 * SECOND).is_some());
        change(&mut built.world);
        [1, 2, 3].map(|index| built.body(index).is_awake())
    };
    let (breeze, mut id) = (RegionDef::wind(Shape::circle(2.0).unwrap(), Vec2::X, 0.1), None);
    assert_eq!(awake_after(&mut |world| id = world.add_region(breeze.clone()).ok()), [true, false, false]);
    let id = id.unwrap();
    assert_eq!(awake_after(&mut |world| world.edit_region(id, |def| def.user_data(7)).unwrap()), [false; 3]);
    let mut shift = |world: &mut World| world.edit_region(id, |def| def.position(Vec2::X * 10.0)).unwrap();
    assert_eq!(awake_after(&mut shift), [true, true, false]);
    assert_eq!(awake_after(&mut |world| world.remove_region(id).unwrap()), [false, true, false]);
    assert_eq!(built.world.remove_region(id), Err(Error::UnknownRegion(id)));
}

#[test]
fn a_region_that_makes_no_sense_is_refused() {
    let (mut world, disc) = (World::new(WorldDef::default()).unwrap(), Shape::circle(1.0).unwrap());
    let (water, before) = (RegionDef::water(disc.clone(), 1.0), world.state_hash());
    for (def, cause) in [
        (water.clone().density(0.0), "density"),
        (water.clone().drag(-1.0), "drag"),
        (water.clone().velocity(Vec2::NAN), "velocity"),
        (water.clone().replaces_gravity(true), "gravity on water"),
        (water.shape(Shape::segment(Vec2::ZERO, Vec2::X).unwrap()), "no area"),
        (planet(0.0), "radius"),
        (planet(1.0).damping(1.0), "on a region of gravity"),
        (RegionDef::gravity(disc, Vec2::Y).falloff(Falloff::Constant), "falloff"),
    ] {
        assert!(world.add_region(def).unwrap_err().to_string().contains(cause), "{cause}");
    }
    assert_eq!(world.state_hash(), before);
}

#[test]
fn regions_move_with_the_origin() {
    let mut built = in_space([Body::ball(0.2, 10.0, 0.0).moving(0.0, 10.0)], planet(10.0));
    built.world.shift_origin(Vec2::new(30.0, 40.0)).unwrap();
    built.run(5 * SECOND);
    assert_share(built.body(0).position().distance(Vec2::new(-30.0, -40.0)), 10.0, 0.01);
}

#[test]
fn a_difference_in_a_region_is_found_and_named() {
    let mut world = World::new(WorldDef::default()).unwrap();
    let (id, mut other) = (world.add_region(planet(1.0)).unwrap(), world.clone());
    other.edit_region(id, |def| def.strength(9.0)).unwrap();
    let difference = world.first_difference(&other).unwrap();
    assert_eq!((difference.subject, difference.field), (Subject::Region(id), "strength"));
}

#[test]
fn a_large_world_with_regions_gives_the_same_bits_on_any_threads_and_from_any_copy() {
    let (mut world, mut random) = (scenes::pyramid(60).build().world, Random::new(3));
    world.add_region(RegionDef::water(Shape::rect(20.0, 30.0).unwrap(), 0.8)).unwrap();
    world
        .add_region(RegionDef::wind(Shape::circle(9.0).unwrap(), Vec2::X * 9.0, 0.1).position(Vec2::Y * 50.0))
        .unwrap();
    world.add_region(RegionDef::water(Shape::circle(20.0).unwrap(), 1.0).position(Vec2::X * 100.0)).unwrap();
    for _ in 0..100 {
        let def = BodyDef::dynamic()
            .position(Vec2::new(100.0, 12.0) + random.point(10.0))
            .velocity(random.point(9.0));
        let (body, density) = (world.add_body(def).unwrap(), random.log_between(1.0e-3, 2.0));
        world.add_collider(body, ColliderDef::new(Shape::circle(0.4).unwrap()).density(density)).unwrap();
    }
    (0..10).for_each(|_| world.step());
    let mut copies = [world.clone(), world.clone(), World::from_bytes(&world.to_bytes()).unwrap()];
    for (threads, copy) in [1, 2, 8].into_iter().zip(&mut copies) {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| (0..20).for_each(|_| copy.step()));
    }
    (0..20).for_each(|_| world.step());
    copies.iter().for_each(|copy| assert_eq!(world.first_difference(copy), None));
}
