//! Joints follow their components and their bodies.

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy_phys::prelude::*;

use crate::game::{GRAVITY, Game, assert_at, assert_near, at};

#[test]
fn a_rope_holds_its_load_until_it_breaks_and_can_be_mended() {
    let mut game = Game::new();
    let (beam, lamp) = (game.spawn(RigidBody::Static), game.crate_at(0.0, -2.0));
    let cord = game.spawn(Joint::rope(beam, lamp, 2.0).with_break_force(25.0));
    game.edit(cord).observe(|event: On<JointBroken>, mut commands: Commands| {
        commands.entity(event.entity).insert(Name::new("snapped"));
    });
    game.ticks(30);
    assert_near(game.physics().joint(cord).unwrap().force().y, GRAVITY, 0.05);

    game.edit(lamp).insert(Mass(3.0));
    game.ticks(10);
    assert_eq!(game.heard::<JointBroken>().iter().map(|it| it.entity).collect::<Vec<_>>(), [cord]);
    assert!(
        game.has::<JointDisabled>(cord) && game.has::<Name>(cord) && game.physics().joint(cord).is_none()
    );

    game.edit(lamp).insert((Mass(2.0), at(0.0, -2.0), LinearVelocity(Vec2::ZERO)));
    game.edit(cord).remove::<JointDisabled>();
    game.ticks(30);
    assert_near(game.physics().joint(cord).unwrap().force().y, 2.0 * GRAVITY, 0.1);
}

#[test]
fn an_edit_keeps_the_anchors_angle_and_length_that_the_joint_began_with() {
    let mut game = Game::weightless();
    let (frame, arm, bob) = (game.spawn(RigidBody::Static), game.crate_at(3.0, 0.0), game.crate_at(0.0, 9.0));
    let hinge = game.spawn(Joint::revolute(frame, arm).with_anchor(Vec2::X).with_motor(1.0, 1.0e3));
    let spring = game.spawn(Joint::distance(frame, bob).with_spring(1.0, 1.0));
    game.edit(bob).insert(LinearVelocity(Vec2::Y * 30.0));
    game.ticks(10);
    game.get_mut::<Joint>(spring).break_force = Some(1.0e6);
    game.ticks(50);
    let id = game.physics().joint_id(hinge);
    game.get_mut::<Joint>(hinge).limits = Some([0.0, std::f32::consts::FRAC_PI_2]);
    game.ticks(120);
    assert_eq!(game.physics().joint_id(hinge), id);
    assert_at(game.position(arm), Vec2::new(1.0, 2.0), 0.02);
    assert_near(game.position(bob).y, 9.0, 0.02);
}

#[test]
fn an_edit_of_a_slack_pulley_keeps_its_length() {
    let mut game = Game::new();
    let (light, heavy) = (game.crate_at(-2.0, 0.0), game.crate_at(2.0, 0.0));
    game.edit(heavy).insert(Mass(3.0));
    let rope = game.spawn(Joint::pulley(light, heavy, [Vec2::new(-2.0, 9.0), Vec2::new(2.0, 9.0)], 1.0));
    game.ticks(30);
    // Atwood's machine: g (3 - 1) / (3 + 1).
    assert_near(game.velocity(light).y, 0.5 * 0.5 * GRAVITY, 0.02);
    game.edit(heavy).insert(LinearVelocity(Vec2::Y * 5.0));
    game.ticks(5);
    game.get_mut::<Joint>(rope).break_force = Some(1.0e6);
    game.ticks(1);
    assert_near(game.physics().joint(rope).unwrap().limits().unwrap().upper, 18.0, 1.0e-3);
}

#[test]
fn a_drag_joint_brings_its_grip_to_the_target() {
    let mut game = Game::weightless();
    let body = game.crate_at(0.0, 0.0);
    game.edit(body).insert((LockedAxes::ROTATION_LOCKED, Joint::drag(body, Vec2::new(0.5, 0.0), 1.0e3)));
    for target in [Vec2::new(3.0, 1.0), Vec2::new(-2.0, 0.0)] {
        game.get_mut::<Joint>(body).target_point = Some(target);
        game.ticks(60);
        assert_at(game.position(body), target - Vec2::new(0.5, 0.0), 0.01);
    }
}

#[test]
fn joints_and_gears_wait_for_a_missing_body_and_go_with_a_despawned_one() {
    let mut game = Game::weightless();
    let (frame, small, large) =
        (game.spawn(RigidBody::Static), game.crate_at(0.0, 0.0), game.crate_at(3.0, 0.0));
    let driver = game.spawn(Joint::revolute(frame, small).with_motor(2.0, 1.0e3));
    let driven = game.spawn(Joint::revolute(frame, large).with_local_anchors(Vec2::X * 3.0, Vec2::ZERO));
    game.spawn(Joint::gear(driver, driven, -0.5));
    let joints_after = |game: &mut Game| {
        game.ticks(10);
        game.physics().engine().counters().joints
    };
    assert_eq!(joints_after(&mut game), 3);
    game.edit(large).insert(Disabled);
    assert_eq!(joints_after(&mut game), 1);
    game.edit(large).remove::<Disabled>();
    game.get_mut::<Joint>(driver).motor = Some(Motor { speed: 4.0, max_effort: 1.0e3 });
    assert_eq!(joints_after(&mut game), 3);
    assert_near(game.get::<AngularVelocity>(large).0, -2.0, 0.01);
    game.edit(small).despawn();
    assert_eq!(joints_after(&mut game), 1);
    assert_eq!(game.heard::<PhysicsError>(), []);
}

#[test]
fn a_joint_that_is_built_again_holds_the_same_points_of_its_bodies() {
    let mut game = Game::weightless();
    let (cart, wheel) = (game.crate_at(0.0, 0.0), game.crate_at(2.0, 0.0));
    let axle = game.spawn(Joint::revolute(cart, wheel).with_anchor(Vec2::X * 2.0));
    [cart, wheel].into_iter().for_each(|body| _ = game.edit(body).insert(LinearVelocity(Vec2::X * 10.0)));
    game.ticks(60);
    game.edit(axle).insert(JointDisabled);
    game.ticks(1);
    game.edit(axle).remove::<JointDisabled>();
    game.edit(wheel).insert(AngularVelocity(3.0));
    game.ticks(30);
    assert_near(game.body(wheel).angle(), 1.5, 0.01);
    assert_at(game.position(wheel) - game.position(cart), Vec2::X * 2.0, 0.01);
}
