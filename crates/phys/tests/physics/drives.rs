//! Constant forces, forces that do not wake, a body's own speed caps, and added mass.

use phys::{Event, Mass, MassProperties, Vec2};
use scenes::{Body, Built, Scene};

use crate::support::*;

/// Of 2 kg, with an inertia of 1/3.
fn lone_box() -> Built {
    Scene::weightless([Body::rect(1.0, 1.0, 0.0, 0.0).mass(2.0)]).build()
}

#[test]
fn a_constant_force_and_torque_act_in_every_tick_until_they_are_replaced() {
    let mut built = lone_box();
    built.world.set_constant_force(built.ids[0], Vec2::X * 6.0).unwrap();
    built.world.set_constant_torque(built.ids[0], 1.0).unwrap();
    built.run(2 * SECOND);
    built.world.set_constant_force(built.ids[0], Vec2::ZERO).unwrap();
    built.run(SECOND);
    assert_share(built.body(0).velocity().x, 6.0, 1.0e-4);
    assert_share(built.body(0).angular_velocity(), 9.0, 1.0e-4);
}

#[test]
fn sideways_thrust_on_a_spinning_body_takes_it_round_a_circle() {
    // F / m = ω² r and v = ω r, with ω = 2 and r = 3.
    let mut built =
        Scene::weightless([Body { spin: 2.0, ..Body::ball(0.5, 3.0, 0.0).moving(0.0, 6.0).mass(2.0) }])
            .build();
    built.world.set_constant_local_force(built.ids[0], Vec2::X * -24.0).unwrap();
    for _ in 0..SECOND {
        built.world.step();
        assert_share(built.body(0).position().length(), 3.0, 0.01);
    }
}

#[test]
fn a_box_that_friction_holds_sleeps_under_a_constant_force_or_one_that_does_not_wake() {
    for kind in 0..3 {
        let mut built = Scene::on_ground([Body::rect(1.0, 1.0, 0.0, 0.5)]).build();
        let (id, push) = (built.ids[1], Vec2::X * 2.0);
        for _ in 0..3 * SECOND {
            match kind {
                0 => built.world.set_constant_force(id, push),
                1 => built.world.apply_force_if_awake(id, push),
                _ => built.world.apply_force(id, push),
            }
            .unwrap();
            built.world.step();
        }
        assert_eq!(built.body(1).is_awake(), kind == 2);
    }
}

#[test]
fn a_force_that_does_not_wake_moves_only_a_body_that_is_awake() {
    let mut built = lone_box();
    let id = built.ids[0];
    built.world.apply_force_at_if_awake(id, Vec2::X * 120.0, Vec2::Y).unwrap();
    built.world.apply_torque_if_awake(id, 100.0).unwrap();
    built.world.step();
    assert_share(built.body(0).velocity().x, 1.0, 1.0e-5);
    assert_share(built.body(0).angular_velocity(), -1.0, 1.0e-5);

    built.world.put_to_sleep(id).unwrap();
    let before = built.world.state_hash();
    built.world.apply_force_if_awake(id, Vec2::X * 120.0).unwrap();
    assert_eq!(built.world.state_hash(), before);
}

#[test]
fn a_capped_body_falls_at_its_cap_without_an_event() {
    let mut built = Scene::new([Body::ball(0.5, 0.0, 0.0)]).build();
    built.world.set_body_max_speed(built.ids[0], Some(2.0)).unwrap();
    built.world.set_max_angular_velocity(built.ids[0], Some(3.0)).unwrap();
    built.world.set_constant_torque(built.ids[0], -50.0).unwrap();
    built.run(SECOND);
    let start = built.body(0).position().y;
    assert!(!built.events(SECOND).iter().any(|event| matches!(event, Event::SpeedCapped(_))));
    assert_share(built.body(0).position().y - start, -2.0, 1.0e-3);
    assert_share(built.body(0).angular_velocity(), -3.0, 1.0e-5);

    built.world.set_body_max_speed(built.ids[0], None).unwrap();
    built.run(SECOND);
    assert_share(built.body(0).velocity().y, -12.0, 1.0e-3);
}

#[test]
fn neither_an_impulse_nor_a_blow_takes_a_body_past_its_cap() {
    for phase in phases(8) {
        let hammer = Body::ball(0.5, -3.0 - phase, 0.0).moving(60.0, 0.0).mass(0.5);
        let mut built = Scene::weightless([Body::ball(0.5, 0.0, 0.0).mass(1.0), hammer]).build();
        built.edit(1, |def| def.restitution(1.0));
        built.world.set_body_max_speed(built.ids[0], Some(5.0)).unwrap();
        for _ in 0..10 {
            built.world.step();
            assert!(built.body(0).velocity().length() <= 5.0001);
        }
        assert_share(built.body(0).velocity().x, 5.0, 1.0e-4);
        built.world.apply_impulse(built.ids[0], Vec2::Y * 1000.0).unwrap();
        assert_share(built.body(0).velocity().length(), 5.0, 1.0e-4);
    }
}

#[test]
fn added_mass_joins_that_of_the_colliders_by_parallel_axes() {
    let mut built = Scene::weightless([Body::rect(2.0, 1.0, 0.0, 0.0)]).build();
    built.world.set_mass(built.ids[0], Mass::Added(MassProperties::new(6.0, Vec2::X * 4.0, 0.5))).unwrap();
    let MassProperties { mass, center, inertia, .. } = built.body(0).mass_properties();
    assert_eq!((mass, center), (8.0, Vec2::X * 3.0));
    assert_share(inertia, 10.0 / 12.0 + 2.0 * 9.0 + 0.5 + 6.0, 1.0e-6);

    built.edit(0, |def| def.density(3.0));
    assert_eq!(built.body(0).mass(), 12.0);
    assert!(
        built.world.set_mass(built.ids[0], Mass::Added(MassProperties::new(-1.0, Vec2::ZERO, 0.0))).is_err()
    );
}

#[test]
fn a_weak_constant_force_or_torque_keeps_a_body_awake_in_space() {
    let mut world = phys::World::new(phys::WorldDef::default().gravity(Vec2::ZERO)).unwrap();
    let unit = || phys::BodyDef::dynamic().mass(Mass::Exact(phys::MassProperties::new(1.0, Vec2::ZERO, 1.0)));
    let defs = [unit().constant_force(Vec2::X * 0.001), unit().constant_torque(0.001)];
    let [pushed, turned] = defs.map(|def| world.add_body(def).unwrap());
    (0..600).for_each(|_| world.step());
    assert_near(world.body(pushed).unwrap().velocity().x, 0.01, 1.0e-4);
    assert_near(world.body(turned).unwrap().angular_velocity(), 0.01, 1.0e-4);
}
