//! Bad input is reported once, changes nothing, and can be put right.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_phys::Cause;
use bevy_phys::prelude::*;

use crate::game::{Game, assert_near, at};

fn sources(game: &mut Game) -> Vec<(Option<Entity>, &'static str)> {
    game.heard::<PhysicsError>().iter().map(|error| (error.entity, error.source)).collect()
}

/// An edit of a falling box, which must leave it falling as another does.
fn refused(source: &'static str, component: impl Bundle) {
    let [mut game, mut control] = [Game::new(), Game::new()];
    let body = game.crate_at(1.0, 0.0);
    control.crate_at(1.0, 0.0);
    game.ticks(3);
    game.edit(body).insert(component);
    game.ticks(5);
    control.ticks(8);
    assert_eq!(sources(&mut game), [(Some(body), source)]);
    assert_eq!(game.physics().state_hash(), control.physics().state_hash(), "{source}");
    assert!(game.get::<Transform>(body).translation.is_finite() && game.velocity(body).is_finite());
}

#[test]
fn a_bad_edit_is_reported_once_and_changes_nothing() {
    for bad in [f32::NAN, f32::INFINITY, -1.0e30] {
        refused("Transform", at(bad, 0.0));
        refused("LinearVelocity", LinearVelocity(Vec2::splat(bad)));
        refused("AngularVelocity", AngularVelocity(bad));
        refused("LinearDamping", LinearDamping(bad));
        refused("AngularDamping", AngularDamping(bad));
        refused("GravityScale", GravityScale(bad));
        refused("Mass", Mass(bad));
        refused("MaxLinearSpeed", MaxLinearSpeed(bad));
        refused("ConstantForce", ConstantForce(Vec2::splat(bad)));
        refused("Forces", Forces::default().apply_force(Vec2::splat(bad)).clone());
        refused("Collider", Collider::circle(bad));
        refused("Collider", Friction::new(bad));
        refused("Collider", ColliderDensity(bad));
        refused("Region", Region::water(Collider::circle(9.0), bad));
    }
    refused("Collider", Collider::half_space(Vec2::Y));
    refused("Collider", Collider::compound([]));
    refused(
        "Collider",
        Collider::compound(
            [Collider::circle(1.0), Collider::half_space(Vec2::Y)].map(|it| (Vec2::ZERO, 0.0, it)),
        ),
    );
    refused("Collider", Collider::tiles(TileGrid::new(2, 2, Vec2::ONE.to_phys()).unwrap()));
    refused("Region", Region::water(Collider::polyline(&[Vec2::ZERO, Vec2::X, Vec2::ONE]), 1.0));
}

#[test]
fn what_is_refused_at_its_spawn_is_added_once_it_is_put_right() {
    let mut game = Game::new();
    let parent = game.spawn(at(f32::NAN, 0.0));
    let body = game.spawn((RigidBody::Dynamic, ChildOf(parent)));
    let shape = game.spawn((Collider::rectangle(2.0, 2.0), Transform::from_scale(Vec3::ZERO), ChildOf(body)));
    game.ticks(3);
    assert_eq!(sources(&mut game), [(Some(body), "RigidBody")]);
    game.edit(parent).insert(at(1.0, 0.0));
    game.ticks(3);
    assert_eq!(sources(&mut game), [(Some(shape), "Collider")]);
    game.edit(shape).insert(Transform::IDENTITY);
    game.ticks(1);
    assert_near(game.body(body).mass(), 4.0, 1.0e-5);
}

#[test]
fn bad_joints_and_characters_are_named() {
    let mut game = Game::new();
    let (a, b, scenery) = (game.crate_at(0.0, 0.0), game.crate_at(3.0, 0.0), game.spawn(Transform::IDENTITY));
    let mut cause_of = |bundle: Joint| {
        let entity = game.spawn(bundle);
        game.ticks(3);
        let [error] = game.heard::<PhysicsError>()[..] else { panic!("not one error") };
        assert_eq!(error.entity, Some(entity));
        error.cause
    };
    assert_eq!(cause_of(Joint::fixed(a, scenery)), Cause::NotABody(scenery));
    assert_eq!(cause_of(Joint::gear(a, a, 1.0)), Cause::NotAJoint(a));
    for joint in
        [Joint::fixed(a, a), Joint::fixed(a, b).with_motor(1.0, 1.0), Joint::prismatic(a, b, Vec2::ZERO)]
    {
        assert!(matches!(cause_of(joint), Cause::Engine(_)));
    }
    game.spawn(Joint::fixed(a, Entity::PLACEHOLDER));
    let shapeless = game.spawn(CharacterController::default());
    game.ticks(3);
    assert_eq!(sources(&mut game), [(Some(shapeless), "CharacterController")]);
    assert_eq!(game.physics().engine().counters().joints, 0);
}

#[test]
fn bad_settings_and_queries_are_named() {
    let mut game = Game::with(PhysicsPlugin::default().with_pixels_per_metre(0.0), |_| {});
    game.insert_resource(Gravity(Vec2::NAN)).insert_resource(SubstepCount(0));
    game.insert_resource(PhysicsTime { paused: false, speed: -1.0 });
    let ask = |query: SpatialQuery| {
        assert_eq!(query.cast_ray(Vec2::ZERO, Dir2::X, f32::NAN, &default()), None);
        assert_eq!(query.shape_intersections(&Collider::circle(-1.0), Vec2::ZERO, 0.0, &default()), []);
    };
    game.world_mut().run_system_once(ask).unwrap();
    game.ticks(3);
    let names =
        ["PhysicsPlugin", "Gravity", "SubstepCount", "PhysicsTime", "cast_ray", "shape_intersections"];
    assert_eq!(sources(&mut game), names.map(|name| (None, name)));
}

#[test]
fn a_body_that_is_removed_behind_the_plugins_back_harms_no_other() {
    let mut game = Game::new();
    let gone = game.crate_at(0.0, 0.0);
    game.ticks(1);
    let id = game.body(gone).id();
    game.world_mut().resource_mut::<PhysicsWorld>().engine_mut().remove_body(id).unwrap();
    let successor = game.crate_at(5.0, 0.0);
    game.edit(gone).insert(Mass(3.0));
    game.ticks(2);
    assert_eq!(sources(&mut game), [(Some(gone), "Mass")]);
    game.edit(gone).despawn();
    game.ticks(1);
    assert_eq!(game.body(successor).mass(), 1.0);
}

#[test]
fn a_body_that_leaves_the_world_is_disabled() {
    let mut game = Game::new();
    let body = game.spawn((RigidBody::Dynamic, at(999_990.0, 0.0), LinearVelocity(Vec2::X * 300.0)));
    game.ticks(10);
    assert!(game.has::<RigidBodyDisabled>(body));
}
