//! Bodies follow their components, by the laws of motion.

use std::f32::consts::FRAC_PI_2;

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy_phys::prelude::*;
use bevy_phys::rotation;

use crate::game::{GRAVITY, Game, TICK, assert_at, assert_near, at};

/// A unit box with these components, after a second with no gravity. They are inserted at the spawn, and also a tick later.
fn after_a_second(components: impl Bundle + Clone, check: impl Fn(Vec2, f32)) {
    for is_late in [false, true] {
        let mut game = Game::weightless();
        let body = game.crate_at(0.0, 0.0);
        game.ticks(is_late.into());
        game.edit(body).insert(components.clone());
        game.ticks(60);
        check(game.velocity(body), game.get::<AngularVelocity>(body).0);
    }
}

#[test]
fn damping_locks_caps_masses_and_constant_forces_give_the_velocities_of_theory() {
    let (moving, push) = ((LinearVelocity(Vec2::ONE), AngularVelocity(2.0)), ConstantForce(Vec2::X * 6.0));
    let expect = |x: f32, y: f32, angular: f32| {
        move |velocity: Vec2, spin: f32| {
            assert_at(velocity, Vec2::new(x, y), 0.01);
            assert_near(spin, angular, 0.01);
        }
    };
    let decay = 1.0 / std::f32::consts::E;
    after_a_second(
        (moving, LinearDamping(1.0), AngularDamping(2.0)),
        expect(decay, decay, 2.0 * decay * decay),
    );
    after_a_second((moving, LockedAxes { y: true, ..LockedAxes::ROTATION_LOCKED }), expect(1.0, 0.0, 0.0));
    // A unit box of mass 1 has an inertia of 1/6.
    after_a_second((push, ConstantTorque(1.0)), expect(6.0, 0.0, 6.0));
    after_a_second((push, ConstantTorque(1.0), Mass(3.0)), expect(2.0, 0.0, 2.0));
    after_a_second(
        (push, ConstantTorque(1.0), MaxLinearSpeed(4.0), MaxAngularSpeed(1.0)),
        expect(4.0, 0.0, 1.0),
    );
    let exact = MassOverride { mass: 2.0, inertia: 0.5, ..default() };
    after_a_second((push, ConstantTorque(1.0), exact), expect(3.0, 0.0, 2.0));
    after_a_second(
        (push, ConstantTorque(1.0), MassOverride { is_added: true, ..exact }),
        expect(2.0, 0.0, 1.5),
    );
    let turned = Transform::from_rotation(rotation(FRAC_PI_2));
    after_a_second((turned, ConstantLocalForce(Vec2::X)), expect(0.0, 1.0, 0.0));
}

#[test]
fn removing_a_component_restores_the_default() {
    let mut game = Game::new();
    let body = game.crate_at(0.0, 0.0);
    game.edit(body).insert(GravityScale(-0.5));
    game.ticks(60);
    assert_near(game.velocity(body).y, 0.5 * GRAVITY, 1.0e-3);
    game.edit(body).remove::<GravityScale>();
    // Bevy forgets a removal after two frames.
    (0..5).for_each(|_| game.frame(default()));
    game.ticks(60);
    assert_near(game.velocity(body).y, -0.5 * GRAVITY, 1.0e-3);
}

#[test]
fn forces_last_one_tick_and_impulses_act_on_the_finished_mass() {
    let mut game = Game::weightless();
    let body =
        game.spawn((RigidBody::Dynamic, children![(Collider::rectangle(1.0, 1.0), ColliderDensity(2.0))]));
    game.get_mut::<Forces>(body).apply_linear_impulse_at_point(Vec2::Y, Vec2::X).apply_force(Vec2::X * 60.0);
    game.ticks(10);
    assert_at(game.velocity(body), Vec2::new(0.5, 0.5), 1.0e-4);
    assert_near(game.get::<AngularVelocity>(body).0, 3.0, 1.0e-4);
    game.get_mut::<Forces>(body).apply_angular_impulse(-0.5).apply_torque(-30.0);
    game.ticks(10);
    assert_near(game.get::<AngularVelocity>(body).0, 0.0, 1.0e-4);
}

#[test]
fn a_write_to_one_part_of_a_transform_leaves_the_rest_to_the_simulation() {
    let mut game = Game::weightless();
    let body = game.spawn((RigidBody::Dynamic, LinearVelocity(Vec2::ONE * 60.0), AngularVelocity(6.0)));
    game.ticks(2);
    // The transform is now interpolated, and a tick behind.
    let mut transform = game.get_mut::<Transform>(body);
    (transform.translation.x, transform.translation.z) = (50.0, 7.0);
    game.frame(std::time::Duration::from_millis(3));
    assert_eq!(game.get::<Transform>(body).translation.x, 50.0);
    game.ticks(1);
    assert_at(game.position(body), Vec2::new(51.0, 3.0), 1.0e-4);
    assert_near(game.body(body).angle(), 0.3, 1.0e-4);
    assert_eq!(game.get::<Transform>(body).translation.z, 7.0);
}

#[test]
fn the_sleeping_marker_is_both_written_and_read() {
    let mut game = Game::new();
    game.floor();
    let (resting, hanging) = (game.crate_at(0.0, 0.5), game.crate_at(5.0, 3.0));
    let restless = game.crate_at(-5.0, 0.5);
    game.edit(hanging).insert(Sleeping);
    game.edit(restless).insert(SleepingDisabled);
    game.ticks(90);
    assert_eq!([resting, hanging, restless].map(|it| game.has::<Sleeping>(it)), [true, true, false]);
    assert_eq!(game.position(hanging).y, 3.0);

    game.edit(hanging).remove::<Sleeping>();
    game.get_mut::<Forces>(resting).apply_force_if_awake(Vec2::Y * 100.0);
    game.ticks(6);
    assert_near(game.velocity(hanging).y, -6.0 * TICK * GRAVITY, 1.0e-3);
    assert!(game.has::<Sleeping>(resting));
    game.get_mut::<LinearVelocity>(resting).y = 3.0;
    game.ticks(1);
    assert!(!game.has::<Sleeping>(resting));
}

#[test]
fn nothing_of_a_sleeping_body_is_marked_as_changed() {
    let mut game = Game::new();
    game.floor();
    let body = game.crate_at(0.0, 0.5);
    game.spawn((RigidBody::Kinematic, at(0.0, 4.0), ChildOf(body)));
    game.ticks(90);
    let count = |found: Query<(), Or<(Changed<Transform>, Changed<LinearVelocity>)>>| found.count();
    let system = game.world_mut().register_system(count);
    assert_eq!(game.world_mut().run_system(system).unwrap(), 3);
    (0..20).for_each(|_| game.frame(std::time::Duration::from_millis(7)));
    assert_eq!(game.world_mut().run_system(system).unwrap(), 0);
}

#[test]
fn a_position_based_lift_carries_its_load() {
    let mut game = Game::new();
    let lift = game.spawn((RigidBody::KinematicPositionBased, Collider::rectangle(8.0, 1.0), at(0.0, -0.5)));
    let load = game.crate_at(0.0, 0.5);
    let raise = move |mut all: Query<&mut Transform>| {
        all.get_mut(lift).unwrap().translation += Vec3::new(0.01, 0.02, 0.0)
    };
    game.add_systems(FixedUpdate, raise);
    game.ticks(101);
    assert_at(game.position(lift), Vec2::new(1.0, 1.5), 0.03);
    assert_at(game.velocity(load), Vec2::new(0.6, 1.2), 0.01);
}

#[test]
fn a_disabled_body_or_entity_is_out_of_the_way_until_it_is_enabled() {
    fn check<C: Component + Default>() {
        let mut game = Game::new();
        let shelf = game.spawn((RigidBody::Static, children![Collider::rectangle(9.0, 1.0)]));
        let (first, second) = (game.crate_at(0.0, 1.0), game.crate_at(2.0, 9.0));
        game.ticks(1);
        game.edit(shelf).insert(C::default());
        game.ticks(50);
        game.edit(shelf).remove::<C>();
        game.ticks(100);
        assert!(game.position(first).y < -10.0);
        assert_near(game.position(second).y, 1.0, 0.01);
    }
    check::<RigidBodyDisabled>();
    check::<Disabled>();
}

#[test]
fn a_body_under_a_turned_and_scaled_parent_falls_straight_down_in_the_world() {
    let mut game = Game::with(PhysicsPlugin::default().without_interpolation(), |_| {});
    let parent =
        game.spawn(at(10.0, 0.0).with_rotation(rotation(FRAC_PI_2)).with_scale(Vec3::new(2.0, -2.0, 1.0)));
    let body = game.crate_at(1.0, 0.0);
    game.edit(body).insert(ChildOf(parent));
    game.ticks(60);
    assert_at(game.position(body), Vec2::new(10.0, 2.0 - 0.5 * GRAVITY), 0.03);
    assert_at(game.drawn(body), game.position(body), 1.0e-4);
    assert_near(game.body(body).mass(), 4.0, 1.0e-4);

    game.get_mut::<Transform>(parent).translation.x += 5.0;
    game.ticks(1);
    assert_near(game.position(body).x, 15.0, 1.0e-4);
}

#[test]
fn a_body_under_a_spinning_body_moves_and_is_drawn_as_if_alone() {
    let mut game = Game::weightless();
    let outer = game.spawn((RigidBody::Kinematic, LinearVelocity(Vec2::Y), AngularVelocity(3.0)));
    let pivot = game.spawn((at(1.0, 0.0), ChildOf(outer)));
    let parts = (RigidBody::Dynamic, LinearVelocity(Vec2::X));
    let (nested, alone) =
        (game.spawn((parts, at(1.0, 0.0), ChildOf(pivot))), game.spawn((parts, at(2.0, 0.0))));
    for _ in 0..100 {
        game.frame(std::time::Duration::from_millis(7));
        assert_at(game.drawn(nested), game.drawn(alone), 1.0e-4);
    }
    assert_eq!(game.position(nested), game.position(alone));
}

#[test]
fn a_cloned_entity_is_a_body_of_its_own() {
    let mut game = Game::weightless();
    let original = game.crate_at(0.0, 0.0);
    game.ticks(1);
    let copy = game.edit(original).clone_and_spawn();
    game.edit(copy).insert((at(5.0, 0.0), LinearVelocity(Vec2::X)));
    game.ticks(60);
    assert_eq!(game.position(original), Vec2::ZERO);
    assert_at(game.position(copy), Vec2::new(6.0, 0.0), 1.0e-3);
}
