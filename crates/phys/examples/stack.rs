//! Knocks over a stack of boxes, and prints the hardest blows.

use phys::{BodyDef, ColliderDef, Error, Shape, Vec2, World, WorldDef};

fn main() -> Result<(), Error> {
    let mut world = World::new(WorldDef::default())?;
    let ground = world.add_body(BodyDef::fixed())?;
    world.add_collider(ground, ColliderDef::new(Shape::half_plane(Vec2::ZERO, Vec2::Y)?))?;
    for level in 1..=10 {
        let block = world
            .add_body(BodyDef::dynamic().position(Vec2::new(0.0, level as f32 - 0.5)).user_data(level))?;
        world.add_collider(block, ColliderDef::new(Shape::rect(1.0, 1.0)?))?;
    }
    println!("asleep after {:?} ticks", world.settle(600));

    let ball = world.add_body(
        BodyDef::dynamic().position(Vec2::new(-10.0, 5.0)).velocity(Vec2::new(20.0, 0.0)).user_data(99),
    )?;
    world.add_collider(ball, ColliderDef::new(Shape::circle(0.4)?).density(5.0).rolling_resistance(0.2))?;
    while !world.is_settled() {
        world.step();
        for impact in world.impacts().iter().filter(|impact| impact.impulse > 5.0) {
            println!("tick {}: {:?} met with {:.1} N·s", impact.tick, impact.user_data, impact.impulse);
        }
    }
    println!("asleep again at tick {}", world.tick());
    Ok(())
}
