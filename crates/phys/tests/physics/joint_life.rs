//! Joints as they come, break, sleep and go.

use phys::{BodyKind, Error, Event, JointDef, JointId, Mass, Vec2};
use scenes::{Body, Built, Scene};

use crate::support::*;

/// A 10 kg box that hangs from a fixed one.
fn hanging(edit: impl FnOnce(JointDef) -> JointDef) -> (Built, JointId) {
    let mut built =
        Scene::new([Body::rect(1.0, 1.0, 0.0, 2.0).fixed(), Body::rect(1.0, 1.0, 0.0, 0.0).mass(10.0)])
            .build();
    let joint = built.join([0, 1], |a, b| edit(JointDef::revolute(a, b, Vec2::Y)));
    (built, joint)
}

fn breaks(events: &[Event]) -> Vec<(JointId, u64)> {
    let broken = |event: &Event| match *event {
        Event::JointBroke { joint, user_data, .. } => Some((joint, user_data)),
        _ => None,
    };
    events.iter().filter_map(broken).collect()
}

#[test]
fn joint_holds_under_its_rating_and_breaks_once_above_it() {
    let (mut built, joint) = hanging(|def| def.break_force(150.0).user_data(9));
    assert_eq!(breaks(&built.events(2 * SECOND)), []);
    assert!(built.world.is_settled());
    assert_share(built.world.joint(joint).unwrap().force().y, 100.0, 0.001);

    let mut broken = Vec::new();
    for tenths in 101..=200 {
        built.world.set_mass(built.ids[1], Mass::Total(0.1 * tenths as f32)).unwrap();
        broken.extend(breaks(&built.events(1)).into_iter().map(|event| (event, tenths)));
    }
    assert!(matches!(broken[..], [(event, 150..=151)] if event == (joint, 9)), "{broken:?}");
    assert_eq!(built.world.joint(joint).err(), Some(Error::UnknownJoint(joint)));
    assert!(built.last().velocity().y < -5.0);
}

#[test]
fn weld_breaks_at_its_torque() {
    for (rating, count) in [(95.0, 1), (110.0, 0)] {
        let mut built =
            Scene::new([Body::ball(0.1, 0.0, 5.0).fixed(), Body::rect(2.0, 0.1, 1.0, 0.0).mass(10.0)])
                .build();
        built.join([0, 1], |a, b| JointDef::weld(a, b, Vec2::ZERO).break_torque(rating));
        assert_eq!(breaks(&built.events(SECOND)).len(), count);
    }
}

#[test]
fn blow_that_breaks_a_joint_carries_on() {
    let (mut built, _) = hanging(|def| def.break_force(600.0));
    built.world.set_velocity(built.ids[1], Vec2::new(0.0, -20.0)).unwrap();
    assert_eq!(breaks(&built.events(1)).len(), 1);
    // The joint takes 600 N for a tick, which is 1 m/s, and gravity adds a sixth.
    assert_near(built.last().velocity().y, -19.17, 0.05);
}

#[test]
fn old_ids_never_reach_the_body_in_their_slot() {
    let (mut built, joint) = hanging(|def| def);
    let (anchor, old, collider) = (built.ids[0], built.ids[1], built.edit(1, |def| def));
    built.world.remove_body(old).unwrap();
    built.add(&Body::ball(0.5, 0.0, 0.0));
    built.join([0, 2], |a, b| JointDef::weld(a, b, Vec2::ZERO));
    let (world, v) = (&mut built.world, Vec2::ONE);
    let hash = world.state_hash();

    let of_body = [
        world.body(old).err(),
        world.remove_body(old).err(),
        world.set_pose(old, v, 1.0).err(),
        world.set_target_pose(old, v, 1.0).err(),
        world.set_enabled(old, false).err(),
        world.set_kind(old, BodyKind::Fixed).err(),
        world.set_user_data(old, 1).err(),
        world.set_damping(old, 1.0, 1.0).err(),
        world.set_gravity_scale(old, 2.0).err(),
        world.set_mass(old, Mass::Total(1.0)).err(),
        world.set_locks(old, phys::Locks::ROTATION).err(),
        world.set_can_sleep(old, false).err(),
        world.set_velocity(old, v).err(),
        world.set_angular_velocity(old, 1.0).err(),
        world.apply_force(old, v).err(),
        world.apply_force_at(old, v, v).err(),
        world.apply_torque(old, 1.0).err(),
        world.apply_impulse(old, v).err(),
        world.apply_impulse_at(old, v, v).err(),
        world.apply_angular_impulse(old, 1.0).err(),
        world.wake(old).err(),
        world.put_to_sleep(old).err(),
        world.add_collider(old, phys::ColliderDef::new(phys::Shape::circle(1.0).unwrap())).err(),
        world.add_joint(JointDef::weld(anchor, old, v)).err(),
    ];
    assert_eq!(of_body, [Some(Error::UnknownBody(old)); 24]);
    let of_collider = [
        world.collider(collider).err(),
        world.remove_collider(collider).err(),
        world.edit_collider(collider, |def| def.friction(0.0)).err(),
        world.set_cell(collider, 0, 0, phys::Cell::SOLID).err(),
        world.closest_points(collider, collider).err(),
    ];
    assert_eq!(of_collider, [Some(Error::UnknownCollider(collider)); 5]);
    let of_joint =
        [world.joint(joint).err(), world.remove_joint(joint).err(), world.edit_joint(joint, |def| def).err()];
    assert_eq!(of_joint, [Some(Error::UnknownJoint(joint)); 3]);
    assert_eq!(world.state_hash(), hash);
}

#[test]
fn sleeper_falls_when_its_joint_or_anchor_goes() {
    type Way = fn(&mut Built, JointId) -> Result<(), Error>;
    let ways: [Way; 4] = [
        |built, joint| built.world.remove_joint(joint),
        |built, _| built.world.remove_body(built.ids[0]),
        |built, _| built.world.set_enabled(built.ids[0], false),
        |built, _| built.world.set_kind(built.ids[0], BodyKind::Dynamic),
    ];
    for way in ways {
        let (mut built, joint) = hanging(|def| def);
        built.world.settle(5 * SECOND).unwrap();
        way(&mut built, joint).unwrap();
        built.run(SECOND / 2);
        assert_share(built.last().position().y, -1.25, 0.015);
    }
}

#[test]
fn joint_follows_an_anchor_that_is_moved() {
    let (mut built, joint) = hanging(|def| def);
    built.world.settle(5 * SECOND).unwrap();
    built.world.set_pose(built.ids[0], Vec2::new(0.0, 2.5), 0.0).unwrap();
    built.world.settle(5 * SECOND).unwrap();
    assert_near(built.last().position().y, 0.5, 0.001);

    built.world.set_kind(built.ids[0], BodyKind::Kinematic).unwrap();
    built.world.set_velocity(built.ids[0], Vec2::new(0.0, 0.02)).unwrap();
    built.run(5 * SECOND);
    assert_near(built.last().position().y, 0.6, 0.001);
    assert_near(built.world.joint(joint).unwrap().translation(), 0.0, 0.001);
}

#[test]
fn slow_motor_never_sleeps_and_an_idle_edit_wakes_nothing() {
    let mut built = Scene::weightless([Body::ball(0.1, 0.0, 5.0).fixed(), Body::ball(0.5, 0.0, 0.0)]).build();
    let joint = built.join([0, 1], |a, b| JointDef::revolute(a, b, Vec2::ZERO).motor(0.01, 10.0));
    built.run(10 * SECOND);
    assert_share(built.last().angle(), 0.1, 0.01);
    built.world.edit_joint(joint, |def| def.motor(0.0, 10.0)).unwrap();
    built.world.settle(2 * SECOND).unwrap();
    built.world.edit_joint(joint, |def| def.motor(0.0, 10.0)).unwrap();
    assert!(built.world.is_settled());
}

#[test]
fn joined_bodies_collide_only_if_asked() {
    let mut built =
        Scene::new([Body::rect(4.0, 1.0, 0.0, -0.5).fixed(), Body::rect(1.0, 1.0, 0.0, 0.5)]).build();
    let joint = built.join([0, 1], |a, b| {
        JointDef::prismatic(a, b, Vec2::ZERO, Vec2::Y).limits(-0.3, 0.0).collide_connected(true)
    });
    for (collides, height) in [(true, 0.5), (false, 0.2), (true, 0.5)] {
        built.world.edit_joint(joint, |def| def.collide_connected(collides)).unwrap();
        built.world.settle(5 * SECOND).unwrap();
        assert_near(built.last().position().y, height, 0.01);
    }
}

#[test]
fn senseless_joints_are_refused() {
    let (mut built, joint) = hanging(|def| def);
    let ([a, b], hash) = ([built.ids[0], built.ids[1]], built.world.state_hash());
    let hinge = JointDef::revolute(a, b, Vec2::ZERO);
    for def in [
        JointDef::weld(b, b, Vec2::ZERO),
        JointDef::weld(a, b, Vec2::ZERO).motor(1.0, 1.0),
        JointDef::prismatic(a, b, Vec2::ZERO, Vec2::ZERO),
        JointDef::revolute(a, b, Vec2::NAN),
        JointDef::rope(a, b, Vec2::ZERO, Vec2::X, -1.0),
        hinge.limits(1.0, -1.0),
        hinge.spring(-1.0, 0.0),
        hinge.motor(f32::INFINITY, 1.0),
        hinge.break_force(f32::NAN),
    ] {
        assert!(
            built.world.add_joint(def).is_err() && built.world.edit_joint(joint, |_| def).is_err(),
            "{def:?}"
        );
    }
    assert_eq!(built.world.state_hash(), hash);
}
