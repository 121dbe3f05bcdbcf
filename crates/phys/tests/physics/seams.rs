//! Neighbouring fixed colliders act as one piece.

use phys::{BodyDef, Cell, ColliderDef, Shape, TileGrid, Vec2};
use scenes::{Body, Built, Geometry, Scene};

use crate::support::*;

/// Each way of making a floor from x = -2 to 38 out of 1 m pieces, turned by `tilt` with gravity.
fn floors(tilt: f32) -> Vec<Built> {
    let turn = heading(tilt);
    let empty = || Scene { gravity: turn.rotate(Vec2::new(0.0, -10.0)), ..Scene::new([]) }.build();
    let mut floors = [empty(), empty(), empty(), empty()];
    for tile in -2..38 {
        let at = turn.rotate(Vec2::new(tile as f32 + 0.5, -0.5));
        floors[0].add(&Body::rect(1.0, 1.0, at.x, at.y).angle(tilt).fixed());
    }
    let points: Vec<Vec2> = (-2..=38).map(|x| turn * x as f32).collect();
    add_terrain(&mut floors[1].world, Shape::chain(&points).unwrap());

    let mut grid = TileGrid::new(40, 2, Vec2::ONE).unwrap();
    (0..80).for_each(|cell| grid.set(cell % 40, cell / 40, Cell::SOLID).unwrap());
    let body = floors[2]
        .world
        .add_body(BodyDef::fixed().position(turn.rotate(Vec2::splat(-2.0))).angle(tilt))
        .unwrap();
    floors[2].world.add_collider(body, ColliderDef::tiles(grid)).unwrap();

    let body = floors[3].world.add_body(BodyDef::kinematic().angle(tilt)).unwrap();
    for tile in -2..38 {
        let shape = Shape::rect(1.0, 1.0).unwrap().placed(Vec2::new(tile as f32 + 0.5, -0.5), 0.0).unwrap();
        floors[3].world.add_collider(body, ColliderDef::new(shape)).unwrap();
    }
    floors.into()
}

#[test]
fn things_slide_over_tiles_without_a_hop() {
    let shapes = [
        Geometry::Rect(1.0, 1.0),
        Geometry::Circle(0.5),
        Geometry::Capsule(Vec2::NEG_X, Vec2::X, 0.5),
        Geometry::Rect(0.3, 1.0),
    ];
    for (tilt, speed) in [(0.0, 5.0), (0.0, 0.7), (0.0, 40.0), (0.6, 5.0), (2.5, 5.0)] {
        let turn = heading(tilt);
        for (kind, floor) in floors(tilt).into_iter().enumerate() {
            for (geometry, offset) in
                shapes.iter().flat_map(|shape| phases(20).map(move |offset| (shape, offset)))
            {
                let (mut built, at) = (floor.clone(), turn.rotate(Vec2::new(offset, 0.5)));
                built.add(
                    &Body::new(geometry.clone(), at.x, at.y)
                        .angle(tilt)
                        .friction(0.0)
                        .moving(turn.x * speed, turn.y * speed),
                );
                for _ in 0..((35.0 / speed * 60.0) as u32).min(7 * SECOND) {
                    let (impacts, body) = (built.run(1), built.last());
                    let (height, along) = (turn.perp_dot(body.position()), turn.dot(body.velocity()));
                    assert!(
                        impacts.is_empty()
                            && (height - 0.5).abs() < 0.001
                            && (along - speed).abs() < 0.002 * speed,
                        "floor {kind} at {tilt}, {geometry:?} from {offset}: height {height}, speed {along} of {speed}"
                    );
                }
            }
        }
    }
}

#[test]
fn ball_bounces_straight_up_beside_a_seam() {
    for (kind, floor) in floors(0.0).into_iter().enumerate() {
        for (step, height) in (-20..=20).flat_map(|step| [(step, 3.25), (step, 3.31), (step, 40.0)]) {
            let mut built = floor.clone();
            built.add(&Body::ball(0.25, 5.0 + 0.0025 * step as f32, height).restitution(0.8));
            let impacts = built.run(if height < 4.0 { SECOND } else { 3 * SECOND });
            assert_eq!(impacts.len(), 1, "floor {kind}, step {step}");
            assert_near(built.last().velocity().x, 0.0, 1.0e-4);
            assert!(built.last().velocity().y > 0.5 * impacts[0].speed);
        }
    }
}

#[test]
fn ball_skips_along_tiles_as_along_one_slab() {
    let ball = |offset: f32| Body::ball(0.25, offset, 1.0).restitution(0.8).moving(8.0, -3.0);
    for (floor, offset) in floors(0.0).iter().flat_map(|floor| phases(20).map(move |offset| (floor, offset)))
    {
        let (mut tiled, mut slab) = (floor.clone(), Scene::on_ground([ball(offset)]).build());
        tiled.add(&ball(offset));
        assert_eq!(tiled.run(3 * SECOND).len(), slab.run(3 * SECOND).len());
        assert_near(tiled.last().position().distance(slab.last().position()), 0.0, 0.02);
    }
}

#[test]
fn real_steps_walls_and_edges_still_count() {
    for rise in [0.03, 1.0] {
        let mut built = floors(0.0).remove(0);
        built.add(&Body::rect(1.0, 1.0, 5.5, rise - 0.5).fixed());
        built.add(&Body::rect(1.0, 1.0, 2.0, 0.5).friction(0.0).moving(1.5, 0.0));
        built.run(4 * SECOND);
        assert!(built.last().position().x < 4.51, "it passed a step of {rise}");
    }
    let mut built = floors(0.0).remove(0);
    built.add(&Body::ball(0.5, 38.2, 2.0));
    built.run(SECOND);
    assert!(built.last().velocity().x > 0.5, "the floor's outer corner deflects a ball");
}

#[test]
fn ball_rolls_through_a_chain_bowl_and_keeps_most_of_its_height() {
    let points: Vec<Vec2> =
        (0..=200).map(|step| 5.0 * heading(-std::f32::consts::PI * step as f32 / 200.0)).collect();
    let mut built = Scene::new([Body::ball(0.5, -4.5, -0.05).friction(0.0)]).build();
    add_terrain(&mut built.world, Shape::chain(&points).unwrap());
    let mut highest = f32::MIN;
    for _ in 0..4 * SECOND {
        built.world.step();
        let at = built.last().position();
        assert!(at.length() < 4.51);
        highest = if at.x > 3.0 && at.y > highest { at.y } else { highest };
    }
    assert_near(highest, -0.15, 0.15);
}

#[test]
fn removing_a_tile_opens_its_neighbours_sides() {
    let mut built = floors(0.0).remove(2);
    let grid = built.world.bodies().next().unwrap().colliders().next().unwrap().id();
    built.add(&Body::ball(0.3, 5.5, 0.3).friction(0.0));
    built.world.settle(2 * SECOND).unwrap();
    built.world.set_cell(grid, 7, 1, Cell::EMPTY).unwrap();
    built.run(SECOND);
    built.world.set_velocity(built.ids[0], Vec2::new(3.0, 0.0)).unwrap();
    built.run(SECOND);
    assert_near(built.last().position().distance(Vec2::new(5.7, -0.7)), 0.0, 0.005);
}
