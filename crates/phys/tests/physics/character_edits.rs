//! Changing a character's settings, shape and up direction.

use std::f32::consts::{PI, TAU};

use phys::*;
use scenes::Random;

use crate::support::*;

/// Metres. The skin is 2 mm.
const FLUSH: f32 = 0.004;

fn world_with(terrain: impl IntoIterator<Item = Shape>) -> World {
    let mut world = World::new(WorldDef::default()).unwrap();
    add_terrain(&mut world, terrain);
    world
}

fn slab(low: [f32; 2], high: [f32; 2]) -> Shape {
    let (low, high) = (Vec2::from(low), Vec2::from(high));
    Shape::rect(high.x - low.x, high.y - low.y).unwrap().placed(low.midpoint(high), 0.0).unwrap()
}

/// Both are 0.6 x 1.8.
fn shapes() -> [CharacterDef; 2] {
    [CharacterDef::rect(0.6, 1.8).unwrap(), CharacterDef::capsule(0.6, 1.8).unwrap()]
}

fn land(world: &mut World, def: CharacterDef, x: f32) -> BodyId {
    let id = world.add_character(def.position(Vec2::new(x, 1.0))).unwrap();
    assert!(world.move_character(id, Vec2::NEG_Y).unwrap().ground.is_some());
    id
}

fn position(world: &World, id: BodyId) -> Vec2 {
    world.body(id).unwrap().position()
}

/// One tick's walk round a planet at the origin, counter-clockwise if `speed` is positive.
fn walk_round(world: &mut World, id: BodyId, speed: f32) -> Movement {
    let up = position(world, id).normalize();
    world.edit_character(id, |def| def.upright(up)).unwrap();
    let movement = world.move_character(id, (up.perp() * speed - up * 0.5) * world.tick_seconds()).unwrap();
    world.step();
    movement
}

fn on_planet(planet: Shape, def: CharacterDef, start: Vec2) -> (World, BodyId) {
    let mut world = world_with([planet]);
    let id = world.add_character(def.position(start).upright(start)).unwrap();
    world.move_character(id, -start).unwrap();
    (world, id)
}

/// Walks once round, and returns the ticks that it took. The character must stay upright and flush with the ground.
fn lap(world: &mut World, id: BodyId, speed: f32) -> f32 {
    let [planet, own] = [0, 1].map(|body| world.bodies().nth(body).unwrap().colliders().next().unwrap().id());
    let (mut turned, mut ticks) = (0.0_f32, 0.0);
    while turned.abs() < TAU {
        let before = position(world, id);
        let movement = walk_round(world, id, speed);
        let body = world.body(id).unwrap();
        assert!(movement.ground.is_some() && !movement.is_crushed, "at {turned}: {movement:?}");
        assert_eq!([movement.left, movement.right, movement.ceiling], [None; 3]);
        assert_near(heading(body.angle()).perp().distance(before.normalize()), 0.0, 1.0e-5);
        assert_near(world.closest_points(planet, own).unwrap().distance, 0.5 * FLUSH, 0.5 * FLUSH);
        let step = trig::atan2(before.perp_dot(body.position()), before.dot(body.position()));
        assert!(step * speed > 0.0, "it stalled at {turned}");
        (turned, ticks) = (turned + step, ticks + 1.0);
    }
    ticks
}

#[test]
fn character_that_stands_on_a_turning_planet_turns_with_it() {
    for (radius, spin) in [(3.0, 0.2), (10.0, -0.2)] {
        let mut world = World::new(phys::WorldDef::default()).unwrap();
        let planet = world.add_body(BodyDef::kinematic().angular_velocity(spin)).unwrap();
        world.add_collider(planet, ColliderDef::new(Shape::circle(radius).unwrap())).unwrap();
        let def = CharacterDef::capsule(0.6, 1.8).unwrap().position(Vec2::Y * (radius + 0.9));
        let id = world.add_character(def).unwrap();
        (0..10 * SECOND).for_each(|_| _ = walk_round(&mut world, id, 0.0));
        assert_near(position(&world, id).normalize().distance(heading(10.0 * spin).perp()), 0.0, 0.01);
    }
}

#[test]
fn character_walks_round_a_circle_in_the_time_that_its_speed_gives() {
    let random = &mut Random::new(1);
    for def in shapes().into_iter().cycle().take(12) {
        let (radius, speed) =
            (random.log_between(1.5, 20.0), random.between(3.0, 9.0) * random.pick(&[-1.0, 1.0]));
        let (mut world, id) =
            on_planet(Shape::circle(radius).unwrap(), def, random.direction() * (radius + 2.0));
        let expected = TAU * (radius + 0.9) / speed.abs() * SECOND as f32;
        assert_near(lap(&mut world, id, speed), expected, 1.0 + 0.01 * expected);
    }
}

#[test]
fn character_walks_round_a_polygon_without_leaving_it() {
    let random = &mut Random::new(2);
    for (sides, def) in [5, 6, 8, 13, 40, 200].into_iter().flat_map(|sides| shapes().map(|def| (sides, def)))
    {
        let (radius, speed) =
            (random.between(4.0, 12.0), random.between(3.0, 9.0) * random.pick(&[-1.0, 1.0]));
        let corners: Vec<Vec2> = phases(sides).map(|phase| heading(TAU * phase) * radius).collect();
        let start = random.direction() * (radius + 2.0);
        let (mut world, id) = on_planet(Shape::polygon(&corners).unwrap(), def, start);
        // Its path lies between the circles round the faces and round the corners.
        let [least, most] = [radius * heading(PI / sides as f32).x + 0.9, radius + 1.0]
            .map(|radius| TAU * radius / speed.abs() * SECOND as f32);
        let ticks = lap(&mut world, id, speed);
        assert!(
            (0.98 * least..1.02 * most).contains(&ticks),
            "{sides} sides: {ticks} is not in {least}..{most}"
        );
    }
}

#[test]
fn turning_character_is_rolled_back_and_saved() {
    for def in shapes() {
        let (mut world, id) = on_planet(Shape::circle(3.0).unwrap(), def, Vec2::new(1.0, 5.0));
        let ball =
            world.add_body(BodyDef::dynamic().position(Vec2::new(-4.0, 0.0)).gravity_scale(0.0)).unwrap();
        world.add_collider(ball, ColliderDef::new(Shape::circle(0.3).unwrap())).unwrap();
        let mut rolled_back = world.clone();
        for tick in 0..240 {
            // Copies are made between an edit and the tick too.
            world.edit_character(id, |def| def.step_height(0.001 * tick as f32).angle(0.01)).unwrap();
            rolled_back.clone_from(&world);
            let mut loaded = World::from_bytes(&world.to_bytes()).unwrap();
            let movement = walk_round(&mut world, id, 6.0);
            for copy in [&mut rolled_back, &mut loaded] {
                assert_eq!(walk_round(copy, id, 6.0), movement);
                assert_eq!(copy.state_hash(), world.state_hash());
            }
        }
        assert_ne!(world.body(ball).unwrap().velocity(), Vec2::ZERO);
    }
}

#[test]
fn each_setting_is_read_back_hashed_and_saved() {
    let edits: [fn(CharacterDef) -> CharacterDef; 12] = [
        |def| def.up(Vec2::X),
        |def| def.angle(1.0),
        |def| def.position(Vec2::new(3.0, 4.0)),
        |def| def.max_slope(0.3),
        |def| def.step_height(0.5),
        |def| def.snap_distance(0.5),
        |def| def.max_lift(0.5),
        |def| def.push_force(0.5),
        |def| def.user_data(5),
        |def| def.filter(Filter::default().group(3)),
        |def| def.shape(Shape::circle(1.0).unwrap()),
        |def| def.collider(|def| def.sensor(true)),
    ];
    for (edit, is_enabled) in edits.into_iter().flat_map(|edit| [(edit, true), (edit, false)]) {
        let mut world = world_with([]);
        let id = world.add_character(CharacterDef::capsule(0.6, 1.8).unwrap()).unwrap();
        world.set_enabled(id, is_enabled).unwrap();
        let def_in = |world: &World| world.body(id).unwrap().character_def().unwrap();
        let (before, hash) = (def_in(&world), world.state_hash());
        assert_eq!((before.get_up(), before.get_step_height()), (Some(Vec2::Y), Some(0.25)));
        world.edit_character(id, |def| def).unwrap();
        assert_eq!(world.state_hash(), hash);

        world.edit_character(id, edit).unwrap();
        assert_ne!(world.state_hash(), hash);
        world.step();
        assert_eq!(def_in(&world), edit(before.clone()));
        assert_eq!(def_in(&World::from_bytes(&world.to_bytes()).unwrap()), edit(before.clone()));
        world.edit_character(id, |_| before.clone()).unwrap();
        assert_eq!(def_in(&world), before);
    }
}

#[test]
fn edited_settings_govern_the_next_move() {
    for def in shapes() {
        let mut world = world_with([slab([-9.0, -1.0], [9.0, 0.0]), slab([1.0, 0.0], [9.0, 0.5])]);
        let id = land(&mut world, def, 0.0);
        let walk = |world: &mut World| {
            (0..30).for_each(|_| _ = world.move_character(id, Vec2::new(0.1, -0.01)).unwrap());
            position(world, id).y
        };
        assert_near(walk(&mut world), 0.9, FLUSH);
        world.edit_character(id, |def| def.step_height(0.6)).unwrap();
        assert_near(walk(&mut world), 1.4, FLUSH);
        world.edit_character(id, |def| def.up(Vec2::NEG_Y)).unwrap();
        assert_eq!(world.body(id).unwrap().ground(), None);
    }
}

#[test]
fn crouching_keeps_the_feet_down_and_standing_needs_room() {
    let mut grid = TileGrid::new(40, 2, Vec2::splat(0.5)).unwrap();
    (0..40).for_each(|column| grid.set(column, 1, Cell::SOLID).unwrap());
    let floors = [
        ColliderDef::tiles(grid),
        ColliderDef::new(slab([0.0, 0.0], [20.0, 1.0])),
        ColliderDef::new(slab([0.0, 0.9], [20.0, 1.0])).one_way(Vec2::Y),
    ];
    let roofs = |height: f32| {
        [
            slab([2.0, height], [8.0, 4.0]),
            Shape::segment(Vec2::new(2.0, height), Vec2::new(8.0, height)).unwrap(),
        ]
    };
    for (floor, def) in floors.iter().flat_map(|floor| shapes().map(|def| (floor, def))) {
        for roof in [0.7, 1.0, 1.5].into_iter().flat_map(roofs) {
            let mut world = world_with([roof]);
            let ground = world.add_body(BodyDef::fixed().position(Vec2::new(-10.0, -1.0))).unwrap();
            world.add_collider(ground, floor.clone()).unwrap();
            let (id, tall) = (land(&mut world, def.clone(), 0.0), def.get_shape());
            world.edit_character(id, |def| def.shape(Shape::rect(0.6, 0.6).unwrap())).unwrap();
            assert_near(position(&world, id).y, 0.3, FLUSH);

            world.move_character(id, Vec2::new(5.0, -0.01)).unwrap();
            let hash = world.state_hash();
            assert_eq!(
                world.edit_character(id, |def| def.shape(tall.clone()).user_data(1)),
                Err(Error::Buried)
            );
            assert_eq!(world.state_hash(), hash);

            world.move_character(id, Vec2::new(4.0, -0.01)).unwrap();
            world.edit_character(id, |def| def.shape(tall.clone())).unwrap();
            assert_near(position(&world, id).distance(Vec2::new(9.0, 0.9)), 0.0, FLUSH);
            assert!(world.body(id).unwrap().ground().is_some());
        }
    }
}

#[test]
fn turning_in_a_corner_never_leaves_it_in_a_wall() {
    let random = &mut Random::new(4);
    for def in shapes() {
        let mut world = world_with([slab([-9.0, -1.0], [9.0, 0.0]), slab([1.0, 0.0], [1.2, 9.0])]);
        let id = land(&mut world, def, 0.0);
        for _ in 0..300 {
            world.move_character(id, Vec2::new(1.0, -1.0)).unwrap();
            let turn = random.log_between(0.001, 3.0) * random.pick(&[-1.0, 1.0]);
            world.edit_character(id, |def| def.clone().angle(def.get_angle() + turn)).unwrap();
            let [low, high] = world.body(id).unwrap().colliders().next().unwrap().bounds();
            assert!(low.y.abs() < FLUSH && high.x < 1.0 + FLUSH, "{low} {high}");
            world.step();
        }
    }
}

#[test]
fn queries_and_sensors_see_the_turned_shape() {
    let mut world = world_with([]);
    let gate = world.add_body(BodyDef::fixed().position(Vec2::new(2.5, 0.0))).unwrap();
    world.add_collider(gate, ColliderDef::new(Shape::circle(0.1).unwrap()).sensor(true)).unwrap();
    let id = world.add_character(CharacterDef::rect(0.2, 6.0).unwrap()).unwrap();
    world.settle(60);
    world.edit_character(id, |def| def.upright(Vec2::X)).unwrap();
    assert_eq!(world.overlap_point(Vec2::new(-2.9, 0.0), QueryFilter::default()).unwrap().len(), 1);
    world.step();
    assert!(matches!(world.events(), [Event::SensorEntered { visitor, .. }] if visitor.body == id));
    assert!(world.moved().any(|body| body.id() == id));
}

#[test]
fn bad_edit_changes_nothing() {
    let mut world = world_with([slab([-9.0, -9.0], [9.0, 0.0])]);
    let id = land(&mut world, CharacterDef::capsule(0.6, 1.8).unwrap(), 0.0);
    let (ground, hash) = (world.bodies().next().unwrap().id(), world.state_hash());
    let edits: [fn(CharacterDef) -> CharacterDef; 8] = [
        |def| def.up(Vec2::NAN),
        |def| def.upright(Vec2::INFINITY),
        |def| def.angle(f32::NAN),
        |def| def.max_slope(2.0),
        |def| def.position(Vec2::splat(2.0e6)),
        |def| def.position(Vec2::new(0.0, -5.0)),
        |def| def.collider(|def| def.friction(-1.0)),
        |def| def.shape(Shape::half_plane(Vec2::ZERO, Vec2::Y).unwrap()),
    ];
    for edit in edits {
        assert!(world.edit_character(id, |def| edit(def.user_data(1).step_height(1.0))).is_err());
        assert_eq!(world.state_hash(), hash);
    }
    assert_eq!(world.edit_character(ground, |def| def), Err(Error::Immovable(ground)));
    assert_eq!(world.body(ground).unwrap().character_def(), None);
}
