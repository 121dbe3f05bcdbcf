//! The scenes of the cross-check. Each takes a number of lanes, and returns a hash of all that happened.

use std::fmt::Debug;

use phys::{
    BodyId, Cell, ChainDef, Error, Explosion, JointDef, Pose, QueryFilter, RegionDef, Shape, Vec2, World,
    WorldDef,
};
use scenes::{Body, Random, Scene};
use xxhash_rust::xxh64::Xxh64;

type Trial = fn(u32) -> u64;

pub const TRIALS: [(&str, Trial); 13] = [
    ("a shot at the fort", |lanes| {
        run(Scene::new([scenes::fort().bodies, vec![scenes::cannonball(9)]].concat()), lanes, 240)
    }),
    ("a mixed pile", |lanes| run(scenes::mixed_pile(60, 3), lanes, 150)),
    ("a tumbler", |lanes| run(scenes::tumbler(7), lanes, 150)),
    ("a net of hinges", |lanes| run(scenes::joint_grid(10), lanes, 80)),
    ("a world solved in chunks", |lanes| run(scenes::many_pyramids(20), lanes, 6)),
    ("a turbulent crowd", |lanes| {
        let mut scene = scenes::smash(300).scene;
        scene.bodies[0].position.x = -4.1;
        scene.bodies.iter_mut().step_by(2).for_each(|body| body.spin = 10.0);
        run(scene, lanes, 8)
    }),
    ("every shape and joint, with queries and blasts", |lanes| fair(lanes, ask)),
    ("characters on tiles that change", |lanes| fair(lanes, roam)),
    ("a world saved and loaded", |lanes| fair(lanes, reload)),
    ("pulleys, gears, bungees, winches and carts", |lanes| run(scenes::machine_hall(5), lanes, 120)),
    ("a net of every kind of joint", |lanes| run(scenes::mixed_net(14), lanes, 40)),
    ("a chain and a load winched by edits, and saved", hoist),
    ("water, wind, a planet and slow motion", weather),
];

struct Log(Xxh64);

impl Log {
    /// Text holds every bit of a float, and no byte order.
    fn note(&mut self, value: impl Debug) {
        self.0.update(format!("{value:?}").as_bytes());
    }

    fn step(&mut self, world: &mut World) {
        world.step();
        self.note((world.state_hash(), world.events(), world.impacts()));
    }
}

fn run(scene: Scene, lanes: u32, ticks: u32) -> u64 {
    let (mut world, mut log) =
        (scene.build_with(WorldDef::default().max_lanes(lanes)).world, Log(Xxh64::new(0)));
    (0..ticks).for_each(|_| log.step(&mut world));
    log.0.digest()
}

fn hoist(lanes: u32) -> u64 {
    let (mut built, mut log) =
        (scenes::machine_hall(1).build_with(WorldDef::default().max_lanes(lanes)), Log(Xxh64::new(0)));
    let (top, end) = (Vec2::new(-6.0, 9.0), Vec2::new(-5.0, 3.0));
    let load = built.add(&Body::ball(0.5, end.x, end.y - 0.5).mass(200.0));
    let rope = built.join([0, load], |a, b| JointDef::rope(a, b, top, end, top.distance(end)));
    let tail = ChainDef::new(&[end - Vec2::Y, Vec2::new(-8.0, 0.1)], 0.1).attach_start(built.ids[load]);
    let (mut world, mut random) = (built.world, Random::new(1));
    world.add_chain(&tail).expect("a valid chain");
    for tick in 0..120 {
        let length = top.distance(end) - 0.02 * tick as f32;
        world.edit_joint(rope, |def| def.limits(0.0, length)).expect("a valid edit");
        reload(&mut world, &mut random, &mut log).expect("valid calls");
        log.step(&mut world);
    }
    log.0.digest()
}

fn weather(lanes: u32) -> u64 {
    let (mut built, mut log) =
        (scenes::mixed_pile(24, 5).build_with(WorldDef::default().max_lanes(lanes)), Log(Xxh64::new(0)));
    let mut play = || -> Result<(), Error> {
        let (world, last) = (&mut built.world, built.ids[built.ids.len() - 1]);
        world.add_region(RegionDef::water(Shape::rect(40.0, 2.0)?.rounded(1.0)?, 2.0).angle(0.1))?;
        world.add_region(RegionDef::wind(Shape::half_plane(Vec2::Y, Vec2::NEG_Y)?, Vec2::X * 9.0, 0.2))?;
        world.add_region(RegionDef::point_gravity(Shape::circle(9.0)?, Vec2::Y * 4.0, 15.0, 2.0))?;
        world.set_mass(last, phys::Mass::Total(1.0e-4))?;
        world.set_constant_local_force(last, Vec2::X * 0.01)?;
        world.set_body_max_speed(last, Some(3.0))?;
        for tick in 0..120 {
            world.set_time_scale(1.0 - tick as f32 / 150.0)?;
            log.step(world);
        }
        Ok(())
    };
    play().expect("valid calls");
    log.0.digest()
}

fn fair(lanes: u32, each_tick: fn(&mut World, &mut Random, &mut Log) -> Result<(), Error>) -> u64 {
    // Restoring into a world leaves it its own number of lanes.
    let mut world = World::new(WorldDef::default().max_lanes(lanes)).expect("valid settings");
    world.clone_from(&scenes::fairground());
    let (mut random, mut log) = (Random::new(1), Log(Xxh64::new(0)));
    for _ in 0..240 {
        each_tick(&mut world, &mut random, &mut log).expect("valid calls");
        log.step(&mut world);
    }
    log.0.digest()
}

fn ask(world: &mut World, random: &mut Random, log: &mut Log) -> Result<(), Error> {
    let (at, travel, all) = (random.point(8.0) + Vec2::Y * 4.0, random.point(20.0), QueryFilter::default());
    let (shape, pose) =
        (random.geometry(world.tick() as u32).shape(), Pose::new(at, random.between(-3.0, 3.0)));
    log.note((
        world.cast_ray(at, travel, all)?,
        world.cast_ray_all(at, travel, all)?,
        world.nearest(at, 9.0, all)?,
    ));
    log.note((
        world.cast_shape(&shape, pose, travel, all)?,
        world.cast_shape_all(&shape, pose, travel, all)?,
    ));
    log.note((
        world.overlap_point(at, all)?,
        world.overlap_box(at, at + 2.0, all)?,
        world.overlap_shape(&shape, pose, all)?,
    ));
    let colliders: Vec<_> =
        world.bodies().flat_map(|body| body.colliders()).map(|collider| collider.id()).collect();
    let [a, b] = [0; 2].map(|_| colliders[random.below(colliders.len())]);
    log.note(world.closest_points(a, b));
    if world.tick() % 40 == 39 {
        log.note(world.explode(Explosion::new(at, 6.0, 5.0).shielded(true))?);
    }
    Ok(())
}

fn roam(world: &mut World, random: &mut Random, log: &mut Log) -> Result<(), Error> {
    let characters: Vec<BodyId> =
        world.bodies().filter(|body| body.is_character()).map(|body| body.id()).collect();
    let (pace, rise) =
        (if world.tick() < 130 { 0.1 } else { -0.1 }, if world.tick() % 70 < 12 { 0.25 } else { -0.15 });
    for id in characters {
        log.note((
            world.move_character(id, Vec2::new(pace, rise))?,
            random.below(30) == 0 && world.drop_through(id)?,
        ));
    }
    let grid = world.bodies().flat_map(|body| body.colliders()).find(|collider| collider.tiles().is_some());
    let cell = [Cell::EMPTY, Cell::ONE_WAY, Cell::slope(0.0, 0.25)][random.below(3)];
    world.set_cell(grid.expect("a grid").id(), 9 + random.below(7) as u32, 1, cell)
}

fn reload(world: &mut World, _: &mut Random, log: &mut Log) -> Result<(), Error> {
    if world.tick() % 30 == 29 {
        let bytes = world.to_bytes();
        log.0.update(&bytes);
        world.clone_from(&World::from_bytes(&bytes).expect("a saved world"));
    }
    Ok(())
}
