//! A game loop in screen coordinates: pixels, y down, and frames that do not match the ticks.

use std::time::Duration;

use phys::{BodyDef, ColliderDef, Error, Shape, Vec2, World, WorldDef};

const PIXELS_PER_METRE: f32 = 64.0;
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 144);

fn main() -> Result<(), Error> {
    let gravity = Vec2::new(0.0, 10.0 * PIXELS_PER_METRE);
    let mut world = World::new(WorldDef::default().units_per_metre(PIXELS_PER_METRE).gravity(gravity))?;

    let window = world.add_body(BodyDef::fixed())?;
    let corners = [(0.0, 0.0), (800.0, 0.0), (800.0, 600.0), (0.0, 600.0), (0.0, 0.0)].map(Vec2::from);
    for edge in Shape::chain(&corners)? {
        world.add_collider(window, ColliderDef::new(edge))?;
    }
    let ball = world
        .add_body(BodyDef::dynamic().position(Vec2::new(100.0, 100.0)).velocity(Vec2::new(1500.0, 0.0)))?;
    world.add_collider(ball, ColliderDef::new(Shape::circle(16.0)?).restitution(0.7))?;

    for frame in 0..432 {
        world.advance(FRAME);
        let sprite = world.body(ball)?.interpolated(world.tick_fraction());
        if frame % 36 == 0 {
            println!("frame {frame:3}: draw at {:.0}, turned {:.2}", sprite.position, sprite.angle);
        }
    }
    Ok(())
}
