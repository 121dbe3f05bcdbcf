//! Changing bodies and colliders while the world runs.

use phys::{BodyKind, Locks, Mass, MassProperties, Shape, Vec2};
use scenes::{Body, Scene};

use crate::support::*;

#[test]
fn gravity_scale_and_a_new_gravity_set_the_fall() {
    let mut built = Scene::weightless([0.0, 2.0, 4.0].map(|x| Body::ball(0.5, x, 0.0))).build();
    built.world.set_gravity_scale(built.ids[1], -0.5).unwrap();
    built.world.set_gravity_scale(built.ids[2], 0.0).unwrap();
    built.world.settle(SECOND).unwrap();
    built.world.set_gravity(Vec2::new(0.0, -4.0)).unwrap();
    built.run(SECOND);
    for (index, speed) in [-4.0, 2.0, 0.0].into_iter().enumerate() {
        assert_near(built.body(index).velocity().y, speed, 1.0e-4);
    }
}

#[test]
fn mass_override_decides_the_answer_to_a_blow() {
    let exact = MassProperties::new(4.0, Vec2::new(0.0, 0.5), 2.0);
    // Both are struck by 8 N·s along x, 1 m above the origin.
    for (mass, speed, spin) in [(Mass::Total(12.0), 8.0 / 12.0, -4.0), (Mass::Exact(exact), 2.0, -2.0)] {
        let mut built = Scene::weightless([Body::rect(1.0, 1.0, 0.0, 0.0)]).build();
        built.world.set_mass(built.ids[0], mass).unwrap();
        built.world.apply_impulse_at(built.ids[0], Vec2::new(8.0, 0.0), Vec2::Y).unwrap();
        assert_share(built.last().velocity().x, speed, 1.0e-5);
        assert_share(built.last().angular_velocity(), spin, 1.0e-5);
        assert_eq!(built.last().position(), Vec2::ZERO);
    }
}

#[test]
fn locks_hold_exactly_through_hits() {
    for locks in
        [Locks::ROTATION, Locks { x: true, ..Locks::NONE }, Locks { y: true, rotation: true, x: false }]
    {
        let bodies = [
            Body::ball(0.5, -3.0, 2.4).moving(20.0, 0.0),
            Body::rect(1.0, 1.0, 0.0, 2.0).angle(0.3).moving(1.0, 1.0).spin(1.0),
        ];
        let mut built = Scene::on_ground(bodies).build();
        built.world.set_locks(built.ids[2], locks).unwrap();
        assert!(built.run(3 * SECOND).iter().any(|impact| impact.user_data == [1, 2]));
        let pose = built.last().pose();
        assert_eq!(
            [pose.position.x == 0.0, pose.position.y == 2.0, pose.angle == 0.3],
            [locks.x, locks.y, locks.rotation]
        );
    }
}

#[test]
fn ball_wedges_a_sideways_slider_at_the_speed_that_momentum_gives() {
    // A 1 kg ball falls at 10 m/s on the 45° face of a 1 kg body that can only move along x.
    let bodies = [
        Body::rect(4.0, 4.0, 0.0, 0.0).angle(0.25 * std::f32::consts::PI),
        Body::ball(0.1, -1.5, 3.0).moving(0.0, -10.0),
    ];
    let mut built = Scene::weightless(bodies.map(|body| body.mass(1.0).friction(0.0))).build();
    built.world.set_locks(built.ids[0], Locks { x: false, y: true, rotation: true }).unwrap();
    built.run(SECOND / 4);
    assert_share(built.body(0).velocity().x, 10.0 / 3.0, 0.001);
    assert_near(momentum(&built.world).x, 0.0, 1.0e-4);
}

#[test]
fn body_keeps_its_pose_through_every_change_of_kind() {
    let kinds = [BodyKind::Fixed, BodyKind::Dynamic, BodyKind::Kinematic];
    for (from, to) in kinds.into_iter().flat_map(|from| kinds.map(|to| (from, to))) {
        let shelf = Body { kind: from, ..Body::rect(4.0, 1.0, 0.0, 0.0) };
        let mut built = Scene::new([shelf, Body::rect(1.0, 1.0, 0.0, 1.0)]).build();
        if from != BodyKind::Dynamic {
            built.world.settle(2 * SECOND).unwrap();
        }
        built.world.set_kind(built.ids[0], to).unwrap();
        built.run(SECOND / 2);
        let fall = if to == BodyKind::Dynamic { 1.26 } else { 0.0 };
        assert_near(built.body(0).position().y, -fall, 0.005);
        assert_near(built.body(1).position().y, 1.0 - fall, 0.005);
    }
}

#[test]
fn new_shape_and_material_take_effect_on_a_sleeper() {
    let mut built =
        Scene::new([Body::ground().angle(0.2), Body::rect(1.0, 1.0, 0.0, 0.6).angle(0.2)]).build();
    built.world.settle(3 * SECOND).unwrap();
    built.edit(0, |def| def.friction(0.0));
    built.run(SECOND);
    assert_share(built.last().velocity().length(), 10.0 * heading(0.2).y, 0.01);

    let mut built = Scene::on_ground([Body::rect(1.0, 1.0, 0.0, 0.5)]).build();
    built.world.settle(3 * SECOND).unwrap();
    built.edit(1, |def| def.shape(Shape::rect(1.0, 0.5).unwrap().rounded(0.1).unwrap()).density(2.0));
    built.world.settle(3 * SECOND).unwrap();
    assert_near(built.last().position().y, 0.35, 0.002);
    assert_share(built.last().mass(), 2.0 * (0.5 + 0.3 + 0.01 * std::f32::consts::PI), 1.0e-5);
}

#[test]
fn body_that_may_not_sleep_keeps_its_island_awake() {
    let mut built =
        Scene::on_ground([Body::rect(1.0, 1.0, 0.0, 0.5), Body::rect(1.0, 1.0, 0.0, 1.5)]).build();
    built.world.set_can_sleep(built.ids[1], false).unwrap();
    assert_eq!(built.world.settle(3 * SECOND), None);
    assert!(built.last().is_awake());
}
