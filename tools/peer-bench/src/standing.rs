//! Which levels stand in Box2D, built from the same pieces, and which stand by the verdict of `verify`.

use std::f32::consts::{PI, TAU};
use std::path::Path;

use birds_rules::{Layout, Level, Outline};
use birds_search::{Check, Options};
use phys::{BodyRef, Vec2};
use scenes::{Body, Geometry, Scene};

use crate::engines::{Box2d, Engine};

/// The test that docs/verify.md states: nothing moves this many metres in this many ticks.
const MOST_MOVEMENT: f32 = 0.5;
const TICKS: u32 = 15 * 60;

pub fn compare(folder: &Path) {
    // By whether a level stands in Box2D, then here.
    let mut counts = [[0; 2]; 2];
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten() {
        let Ok(loaded) = Level::load(entry.path()) else { continue };
        let Ok(layout) = Layout::new(&loaded.level) else { continue };
        let theirs = [true, false].into_iter().all(|sleep| stands_in_box2d(&layout, sleep));
        let ours = Check::new(loaded, None, Options::default().shots(1)).run().stable == Some(true);
        counts[usize::from(theirs)][usize::from(ours)] += 1;
        if ours != theirs {
            println!("only in {}: {}", if ours { "phys" } else { "Box2D" }, entry.path().display());
        }
    }
    let [[neither, only_ours], [only_theirs, both]] = counts;
    println!(
        "stand in both: {both}; only in Box2D: {only_theirs}; only in phys: {only_ours}; in neither: {neither}"
    );
}

fn stands_in_box2d(layout: &Layout, sleep: bool) -> bool {
    // A piece's user data is its index, and the ground's is the largest.
    let mut bodies: Vec<BodyRef<'_>> = layout.world.bodies().collect();
    bodies.sort_by_key(BodyRef::user_data);
    let bodies = bodies.into_iter().map(describe);
    let mut engine =
        Box2d::new(&Scene { gravity: layout.world.gravity(), ..Scene::new(bodies).sleep(sleep) });
    (0..TICKS).all(|_| {
        engine.step();
        layout.pieces.iter().enumerate().all(|(index, piece)| {
            let (position, angle) = engine.pose(index);
            let turn = ((angle - piece.angle + PI).rem_euclid(TAU) - PI).abs();
            let reach = if matches!(piece.outline, Outline::Circle(_)) { 0.0 } else { piece.reach };
            position.distance(piece.at) + turn * reach <= MOST_MOVEMENT
        })
    })
}

fn describe(body: BodyRef<'_>) -> Body {
    let [collider] = body.colliders().collect::<Vec<_>>()[..] else {
        panic!("only convex pieces can be compared")
    };
    let (corners, radius): (Vec<Vec2>, f32) =
        (collider.shape().vertices().collect(), collider.shape().radius());
    let geometry = match corners[..] {
        [_] => Geometry::Circle(radius),
        [a, b] => Geometry::Capsule(a, b, radius),
        _ => Geometry::Polygon(corners),
    };
    Body { kind: body.kind(), ..Body::new(geometry, body.position().x, body.position().y) }
        .angle(body.angle())
        .angular_damping(body.angular_damping())
        .density(collider.density())
        .friction(collider.friction())
        .rolling_resistance(collider.rolling_resistance())
}
