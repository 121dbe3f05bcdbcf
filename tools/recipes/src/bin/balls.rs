use std::time::Duration;

use macroquad::prelude as mq;
use phys::{BodyDef, ColliderDef, Error, Shape, Vec2, World, WorldDef};

const RADIUS: f32 = 0.4;

fn add_ball(world: &mut World, position: Vec2) -> Result<(), Error> {
    let ball = world.add_body(BodyDef::dynamic().position(position))?;
    world.add_collider(ball, ColliderDef::new(Shape::circle(RADIUS)?).restitution(0.5))?;
    Ok(())
}

#[macroquad::main("Balls")]
async fn main() -> Result<(), Error> {
    let mut world = World::new(WorldDef::default())?;
    let bowl = [(-7.0, 5.0), (-3.0, 0.0), (3.0, 0.0), (7.0, 5.0)].map(Vec2::from);
    let ground = world.add_body(BodyDef::fixed())?;
    for segment in Shape::chain(&bowl)? {
        world.add_collider(ground, ColliderDef::new(segment))?;
    }
    for index in 0..12 {
        add_ball(&mut world, Vec2::new(index as f32 - 5.5, 8.0))?;
    }

    while !mq::is_key_pressed(mq::KeyCode::Escape) {
        // The view is 12 m high, with y up.
        let zoom = mq::vec2(mq::screen_height() / mq::screen_width(), -1.0) / 6.0;
        let camera = mq::Camera2D { target: mq::vec2(0.0, 5.0), zoom, ..Default::default() };
        if mq::is_mouse_button_pressed(mq::MouseButton::Left) {
            let pointer = camera.screen_to_world(mq::mouse_position().into());
            add_ball(&mut world, pointer.to_array().into())?;
        }

        world.advance(Duration::from_secs_f32(mq::get_frame_time()));

        mq::clear_background(mq::BLACK);
        mq::set_camera(&camera);
        for ends in bowl.windows(2) {
            mq::draw_line(ends[0].x, ends[0].y, ends[1].x, ends[1].y, 0.05, mq::GREEN);
        }
        for ball in world.bodies().filter(|body| body.id() != ground) {
            let pose = ball.interpolated(world.tick_fraction());
            let (center, rim) = (pose.position, pose.to_world(Vec2::new(RADIUS, 0.0)));
            mq::draw_circle(center.x, center.y, RADIUS, mq::ORANGE);
            mq::draw_line(center.x, center.y, rim.x, rim.y, 0.05, mq::BLACK);
        }
        mq::next_frame().await;
    }
    Ok(())
}
