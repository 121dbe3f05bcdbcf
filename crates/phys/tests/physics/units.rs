//! Other units give the same physics.

use phys::{BodyDef, ColliderDef, JointDef, Shape, Vec2, World, WorldDef};

use crate::support::*;

/// A ball that bounces into a stack, and a pendulum, with lengths multiplied by `scale`.
fn yard(scale: Vec2) -> World {
    let unit = scale.x;
    let mut world =
        World::new(WorldDef::default().units_per_metre(unit).gravity(Vec2::new(0.0, -10.0) * scale)).unwrap();
    let mut add = |def: BodyDef, x: f32, y: f32, shape: Result<Shape, phys::Error>, restitution: f32| {
        let body = world.add_body(def.position(Vec2::new(x, y) * scale)).unwrap();
        world.add_collider(body, ColliderDef::new(shape.unwrap()).restitution(restitution)).unwrap();
        body
    };
    let ground = add(BodyDef::fixed(), 0.0, -1.0, Shape::rect(400.0 * unit, 2.0 * unit), 0.0);
    for level in 0..3 {
        add(BodyDef::dynamic(), 4.0, 0.5 + level as f32, Shape::rect(unit, unit), 0.0);
    }
    add(BodyDef::dynamic().velocity(Vec2::new(5.0, 0.0) * scale), -3.0, 3.0, Shape::circle(0.3 * unit), 0.6);
    let bob = add(BodyDef::dynamic(), -8.0, 6.0, Shape::circle(0.3 * unit), 0.0);
    world.add_joint(JointDef::revolute(ground, bob, Vec2::new(-10.0, 6.0) * scale)).unwrap();
    world
}

#[test]
fn pixels_with_y_down_follow_the_same_paths() {
    let scale = Vec2::new(64.0, -64.0);
    let (mut metres, mut pixels) = (yard(Vec2::ONE), yard(scale));
    for _ in 0..6 * SECOND {
        metres.step();
        pixels.step();
        assert_eq!(metres.impacts().len(), pixels.impacts().len());
        for (a, b) in metres.bodies().zip(pixels.bodies()) {
            assert_near(a.position().distance(b.position() / scale), 0.0, 0.002);
            assert_eq!(a.is_awake(), b.is_awake());
        }
    }
}

#[test]
fn speed_cap_scales_with_the_unit() {
    let mut world = World::new(WorldDef::default().units_per_metre(64.0).gravity(Vec2::ZERO)).unwrap();
    let ball = world.add_body(BodyDef::dynamic().velocity(Vec2::new(1500.0, 0.0))).unwrap();
    world.add_collider(ball, ColliderDef::new(Shape::circle(16.0).unwrap())).unwrap();
    (0..SECOND).for_each(|_| world.step());
    assert_eq!(world.body(ball).unwrap().velocity().x, 1500.0);
}
