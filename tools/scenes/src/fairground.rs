//! One small world with something of everything that `phys` has.

use phys::{
    BodyDef, Cell, CharacterDef, ColliderDef, Error, JointDef, Shape, TileGrid, Vec2, World, WorldDef,
};

use crate::Random;

/// Every shape and joint, a tile grid, a conveyor, a sensor, a paddle wheel and two characters.
pub fn fairground() -> World {
    let mut world = World::new(WorldDef::default()).expect("valid settings");
    [terrain, clutter, machines].into_iter().try_for_each(|add| add(&mut world)).expect("a valid scene");
    world
}

fn put(world: &mut World, body: BodyDef, collider: ColliderDef) -> Result<phys::BodyId, Error> {
    let id = world.add_body(body)?;
    world.add_collider(id, collider).map(|_| id)
}

fn terrain(world: &mut World) -> Result<(), Error> {
    let mut grid = TileGrid::new(16, 6, Vec2::ONE)?;
    (0..16).try_for_each(|column| grid.set(column, 0, Cell::SOLID))?;
    for (column, row, cell) in [
        (6, 1, Cell::slope(0.0, 0.5)),
        (7, 1, Cell::slope(0.5, 1.0)),
        (8, 1, Cell::SOLID),
        (3, 3, Cell::ONE_WAY),
    ] {
        grid.set(column, row, cell)?;
    }
    put(world, BodyDef::fixed(), ColliderDef::tiles(grid))?;
    let ground = put(world, BodyDef::fixed(), ColliderDef::new(Shape::half_plane(Vec2::ZERO, Vec2::Y)?))?;
    for link in Shape::chain(&[(-14.0, 6.0), (-10.0, 2.0), (-6.0, 1.0), (-2.0, 1.5)].map(Vec2::from))? {
        world.add_collider(ground, ColliderDef::new(link))?;
    }
    put(
        world,
        BodyDef::fixed().position(Vec2::new(12.0, 3.0)),
        ColliderDef::new(Shape::rect(4.0, 0.3)?).surface_speed(2.0),
    )?;
    put(
        world,
        BodyDef::fixed().position(Vec2::new(-6.0, 2.0)),
        ColliderDef::new(Shape::circle(2.0)?).sensor(true),
    )?;
    put(
        world,
        BodyDef::kinematic().position(Vec2::new(-1.0, 4.0)).angular_velocity(2.0),
        ColliderDef::new(Shape::rect(4.0, 0.3)?),
    )?;
    for (def, x) in [(CharacterDef::rect(0.6, 1.6)?, 2.0), (CharacterDef::capsule(0.6, 1.8)?, 4.5)] {
        let id = world.add_character(def.position(Vec2::new(x, 1.5)).push_force(80.0))?;
        world.move_character(id, Vec2::NEG_Y)?;
    }
    Ok(())
}

fn clutter(world: &mut World) -> Result<(), Error> {
    let mut random = Random::new(7);
    let dodecagon: Vec<Vec2> = (0..12)
        .map(|corner| 0.5 * phys::trig::heading(corner as f32 * std::f32::consts::FRAC_PI_6))
        .collect();
    for index in 0..28 {
        let shapes = match index % 7 {
            4 => vec![Shape::polygon(&dodecagon)?],
            5 => vec![Shape::rect(0.6, 0.3)?.rounded(0.1)?],
            6 => Shape::concave(
                &[(-0.5, -0.3), (0.5, -0.3), (0.5, 0.4), (0.0, 0.0), (-0.5, 0.4)].map(Vec2::from),
            )?,
            sort => vec![random.geometry(sort).shape()],
        };
        let place = Vec2::new(index as f32 - 13.0, random.between(6.0, 9.0));
        let body = world.add_body(
            BodyDef::dynamic()
                .position(place)
                .velocity(random.point(4.0))
                .angular_velocity(random.between(-9.0, 9.0)),
        )?;
        for shape in shapes {
            let def = ColliderDef::new(shape).restitution(0.2 * (index % 4) as f32).rolling_resistance(0.05);
            world.add_collider(body, def.contact_events(index % 3 == 0))?;
        }
    }
    Ok(())
}

fn machines(world: &mut World) -> Result<(), Error> {
    let post = world.add_body(BodyDef::fixed())?;
    let mut last = post;
    for index in 0..7 {
        let (at, before) = (Vec2::new(20.0 + index as f32, 6.0), Vec2::new(19.2 + index as f32, 6.0));
        let body = put(world, BodyDef::dynamic().position(at), ColliderDef::new(Shape::rect(0.8, 0.3)?))?;
        world.add_joint(match index {
            0 => JointDef::revolute(last, body, before),
            1 => JointDef::prismatic(last, body, at, Vec2::X).limits(-0.1, 0.5).motor(1.0, 5.0),
            2 => JointDef::distance(last, body, before, at).spring(3.0, 0.3),
            3 => JointDef::weld(last, body, before).break_force(500.0),
            4 => JointDef::wheel(last, body, at, Vec2::Y).motor(3.0, 1.0),
            5 => JointDef::motorized(post, body, at, 4.0, 1.0).velocity(Vec2::X),
            _ => JointDef::drag(body, at + 0.2, 30.0).target_point(Vec2::new(12.0, 7.0)),
        })?;
        last = body;
    }
    Ok(())
}
