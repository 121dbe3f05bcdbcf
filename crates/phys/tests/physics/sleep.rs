//! Islands sleep whole, and wake in the tick in which they are disturbed.

use phys::{Filter, Vec2, World};
use scenes::{Body, Built, Scene};

use crate::support::*;

type Change = fn(&mut World, phys::BodyId) -> Result<(), phys::Error>;

/// Three boxes asleep on a shelf, which is body 0.
fn shelf() -> Built {
    let boxes = [(-1.0, 0.5), (-1.0, 1.5), (1.0, 0.5)].map(|(x, y)| Body::rect(1.0, 1.0, x, y));
    let mut built = Scene::new([Body::rect(4.0, 0.2, 0.0, -0.1).fixed()].into_iter().chain(boxes)).build();
    built.world.settle(5 * SECOND).unwrap();
    built
}

#[test]
fn sleepers_fall_when_their_shelf_goes() {
    fn collider(world: &World, shelf: phys::BodyId) -> phys::ColliderId {
        world.body(shelf).unwrap().colliders().next().unwrap().id()
    }
    let changes: [Change; 5] = [
        |world, shelf| world.remove_body(shelf),
        |world, shelf| world.set_pose(shelf, Vec2::new(50.0, 0.0), 0.0),
        |world, shelf| world.set_enabled(shelf, false),
        |world, shelf| {
            world.edit_collider(collider(world, shelf), |def| def.filter(Filter::default().mask(0)))
        },
        |world, shelf| world.remove_collider(collider(world, shelf)),
    ];
    for change in changes {
        let mut built = shelf();
        let before = [1, 2, 3].map(|index| built.body(index).position().y);
        change(&mut built.world, built.ids[0]).unwrap();
        built.run(SECOND / 2);
        for index in 1..4 {
            assert_share(before[index - 1] - built.body(index).position().y, 1.25, 0.015);
        }
    }
}

#[test]
fn sleeper_falls_when_the_moving_body_under_it_goes() {
    let mut built = shelf();
    built.world.remove_body(built.ids[1]).unwrap();
    assert!(built.body(2).is_awake() && !built.body(3).is_awake());
    built.world.settle(5 * SECOND).unwrap();
    assert_near(built.body(2).position().y, 0.5, 0.002);
}

#[test]
fn any_push_wakes_the_island_and_no_other() {
    let pushes: [Change; 6] = [
        |world, id| world.apply_force(id, Vec2::X),
        |world, id| world.apply_torque(id, 1.0),
        |world, id| world.apply_impulse(id, Vec2::X),
        |world, id| world.set_velocity(id, Vec2::X),
        |world, id| world.set_pose(id, Vec2::new(-1.0, 3.0), 0.0),
        |world, id| world.wake(id),
    ];
    for push in pushes {
        let mut built = shelf();
        push(&mut built.world, built.ids[2]).unwrap();
        assert_eq!([1, 2, 3].map(|index| built.body(index).is_awake()), [true, true, false]);
    }
}

#[test]
fn sleeper_takes_its_share_of_a_hit_in_the_same_tick() {
    let mut built = Scene::weightless([Body::ball(0.5, 0.0, 0.0)]).build();
    built.world.settle(SECOND).unwrap();
    built.add(&Body::ball(0.5, -1.1, 0.0).moving(10.0, 0.0));
    built.world.step();
    assert_near(built.body(0).velocity().x, 5.0, 1e-4);
}

#[test]
fn calm_island_sleeps_while_another_body_moves() {
    let mut built =
        Scene::on_ground([Body::rect(1.0, 1.0, 0.0, 0.5), Body::ball(0.5, 5.0, 0.5).moving(3.0, 0.0)])
            .build();
    built.run(SECOND);
    assert!(!built.body(1).is_awake() && built.body(2).is_awake());
    assert_eq!(built.world.settle(10), None);
}

#[test]
fn body_in_weak_gravity_does_not_fall_asleep_in_the_air() {
    let mut built =
        Scene { gravity: Vec2::new(0.0, -0.05), ..Scene::new([Body::ball(0.5, 0.0, 0.0)]) }.build();
    built.run(4 * SECOND);
    assert_share(built.body(0).position().y, -0.4, 0.01);
}
