//! Forces, damping, filters, and refusing bad calls.

use phys::{BodyDef, ColliderDef, Error, Filter, Shape, Vec2, World, WorldDef};
use scenes::{Body, Scene};

use crate::support::*;

#[test]
fn force_acts_for_one_tick_and_impulse_at_once() {
    // Mass 2, inertia 2 x (4 + 1) / 12.
    let mut built = Scene::weightless([Body::rect(2.0, 1.0, 3.0, 0.0)]).build();
    let (id, end) = (built.ids[0], Vec2::new(4.0, 0.0));
    built.world.apply_force_at(id, Vec2::new(0.0, 60.0), end).unwrap();
    built.run(3);
    assert_share(built.last().velocity().y, 0.5, 1e-5);
    assert_share(built.last().angular_velocity(), 1.2, 1e-5);

    let end = built.last().center_of_mass() + Vec2::X;
    built.world.apply_impulse_at(id, Vec2::new(0.0, -1.0), end).unwrap();
    assert!(kinetic_energy(&built.world) < 1e-9);
}

#[test]
fn damping_is_exponential_per_second_at_any_tick_rate() {
    for tick_rate in [30, 60, 144] {
        let mut world = World::new(WorldDef::default().gravity(Vec2::ZERO).tick_rate(tick_rate)).unwrap();
        let def = BodyDef::dynamic().velocity(Vec2::new(10.0, 0.0)).angular_velocity(10.0);
        let id = world.add_body(def.linear_damping(1.0).angular_damping(2.0)).unwrap();
        world.settle(tick_rate);
        assert_share(world.body(id).unwrap().velocity().x, 10.0 * libm::expf(-1.0), 1e-4);
        assert_share(world.body(id).unwrap().angular_velocity(), 10.0 * libm::expf(-2.0), 1e-4);
    }
}

#[test]
fn body_turns_about_its_centre_of_mass() {
    let mut world = World::new(WorldDef::default().gravity(Vec2::ZERO)).unwrap();
    let id = world.add_body(BodyDef::dynamic().angular_velocity(5.0 * std::f32::consts::PI)).unwrap();
    world
        .add_collider(id, ColliderDef::new(Shape::circle(0.5).unwrap().placed(Vec2::X, 0.0).unwrap()))
        .unwrap();
    world.settle(SECOND);
    let body = world.body(id).unwrap();
    assert_eq!(body.center_of_mass(), Vec2::X);
    assert!(body.position().distance(Vec2::new(2.0, 0.0)) < 1e-4);
}

#[test]
fn layers_masks_and_groups_decide_what_touches() {
    let filter = Filter::default;
    let cases = [
        (filter(), filter(), true),
        (filter().layers(2), filter().mask(2), true),
        (filter().layers(2), filter().mask(!2), false),
        (filter().mask(4), filter(), false),
        (filter().group(-1), filter().group(-1), false),
        (filter().group(-1), filter().group(-2), true),
        (filter().group(3).mask(0), filter().group(3), true),
    ];
    for (floor, ball, touches) in cases {
        let mut built = Scene::on_ground([Body::ball(0.5, 0.0, 1.0)]).build();
        for (index, filter) in [floor, ball].into_iter().enumerate() {
            let collider = built.body(index).colliders().next().unwrap().id();
            built.world.edit_collider(collider, |def| def.filter(filter)).unwrap();
        }
        built.run(SECOND);
        assert_eq!(built.last().position().y > 0.0, touches, "{floor:?} {ball:?}");
    }
}

#[test]
fn disabled_body_waits_and_then_goes_on() {
    let mut built = Scene::weightless([
        Body::ball(0.5, 0.0, 0.0).moving(0.0, 1.0),
        Body::ball(0.5, -2.0, 0.0).moving(4.0, 0.0),
    ])
    .build();
    built.world.set_enabled(built.ids[0], false).unwrap();
    assert_eq!(built.run(SECOND), []);
    assert_eq!(built.body(0).position(), Vec2::ZERO);
    built.world.set_enabled(built.ids[0], true).unwrap();
    built.run(SECOND);
    assert_near(built.body(0).position().y, 1.0, 1e-5);
}

#[test]
fn speed_is_capped() {
    let mut built = Scene::weightless([Body::ball(0.001, 0.0, 0.0).density(1e-6)]).build();
    built.world.apply_impulse_at(built.ids[0], Vec2::splat(1e15), Vec2::X).unwrap();
    built.world.apply_force_at(built.ids[0], Vec2::splat(1e15), Vec2::X).unwrap();
    built.run(2);
    assert_share(built.last().velocity().length(), 400.0, 1e-5);
    assert!(built.last().position().is_finite() && built.last().angle().is_finite());
}

#[test]
fn refused_calls_change_nothing() {
    let mut built = scenes::column(2).build();
    let (ground, gone, live) = (built.ids[0], built.ids[2], built.ids[1]);
    built.world.remove_body(gone).unwrap();
    built.add(&Body::ball(0.5, 5.0, 5.0));
    let world = &mut built.world;
    let hash = world.state_hash();
    let ball = || ColliderDef::new(Shape::circle(1.0).unwrap());

    assert_eq!(world.body(gone).err(), Some(Error::UnknownBody(gone)));
    assert_eq!(world.remove_body(gone), Err(Error::UnknownBody(gone)));
    assert_eq!(world.add_collider(gone, ball()), Err(Error::UnknownBody(gone)));
    assert_eq!(world.set_velocity(ground, Vec2::X), Err(Error::Immovable(ground)));
    for bad in [f32::NAN, f32::INFINITY, -1e30] {
        let results = [
            world.add_body(BodyDef::dynamic().position(Vec2::new(0.0, bad))).map(drop),
            world.add_body(BodyDef::dynamic().linear_damping(bad)).map(drop),
            world.add_collider(live, ball().density(bad)).map(drop),
            world.add_collider(live, ball().restitution(bad)).map(drop),
            world.set_pose(live, Vec2::ZERO, bad),
            world.apply_impulse_at(live, Vec2::X, Vec2::splat(bad)),
            world.apply_torque(live, bad),
            World::new(WorldDef::default().gravity(Vec2::splat(bad))).map(drop),
        ];
        assert!(results.iter().all(|result| matches!(result, Err(Error::OutOfRange { .. }))), "{results:?}");
    }
    assert_eq!(world.state_hash(), hash);
    assert_eq!(
        Shape::circle(-1.0).unwrap_err().to_string(),
        "radius is -1.0, but must be from 0.0001 to 1000000.0"
    );
}
