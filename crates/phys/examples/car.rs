//! Drives a car over hills, and brakes.

use phys::{BodyDef, ColliderDef, Error, JointDef, Shape, Vec2, World, WorldDef, trig};

fn main() -> Result<(), Error> {
    let mut world = World::new(WorldDef::default())?;
    let road = world.add_body(BodyDef::fixed())?;
    let hills: Vec<Vec2> =
        (-10..200).map(|x| Vec2::new(x as f32, 0.6 * (1.0 - trig::cos(0.2 * x as f32)))).collect();
    for link in Shape::chain(&hills)? {
        world.add_collider(road, ColliderDef::new(link).friction(1.0))?;
    }

    let chassis = world.add_body(BodyDef::dynamic().position(Vec2::new(0.0, 1.0)))?;
    world.add_collider(chassis, ColliderDef::new(Shape::rect(2.8, 0.3)?.rounded(0.1)?).density(2.0))?;
    let mut axles = Vec::new();
    for hub in [Vec2::new(-1.0, 0.5), Vec2::new(1.0, 0.5)] {
        let wheel = world.add_body(BodyDef::dynamic().position(hub))?;
        world.add_collider(wheel, ColliderDef::new(Shape::circle(0.4)?).friction(1.5))?;
        axles.push(
            world.add_joint(
                JointDef::wheel(chassis, wheel, hub, Vec2::Y).spring(5.0, 0.7).limits(-0.25, 0.25),
            )?,
        );
    }

    for second in 1..=12 {
        // A wheel that turns clockwise, which is the negative way, rolls to the right.
        let spin = if second <= 8 { -20.0 } else { 0.0 };
        for &axle in &axles {
            world.edit_joint(axle, |def| def.motor(spin, 4.0))?;
        }
        (0..60).for_each(|_| world.step());
        let car = world.body(chassis)?;
        println!("{second:2} s: {:5.1} m, at {:.1} m/s", car.position().x, car.velocity().length());
    }
    Ok(())
}
