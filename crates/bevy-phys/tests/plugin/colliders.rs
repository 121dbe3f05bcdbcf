//! Colliders follow their entities and their surfaces.

use bevy::prelude::*;
use bevy_phys::phys::{self, QueryFilter};
use bevy_phys::prelude::*;
use bevy_phys::rotation;

use crate::game::{GRAVITY, Game, Random, assert_at, assert_near, at};
use crate::script::seeds;

/// Bevy's matrices are the independent method: a point is in the collider if its preimage is in the shape.
#[test]
#[allow(clippy::disallowed_methods, reason = "the sign of a zero cannot matter to these distances")]
fn a_descendant_covers_the_image_of_its_shape_under_any_scales() {
    let shapes: [(Collider, fn(Vec2) -> f32); 5] = [
        (Collider::circle(1.0), |it| it.length() - 1.0),
        (Collider::rectangle(2.0, 1.0), |it| (it.abs() - Vec2::new(1.0, 0.5)).max_element()),
        (Collider::capsule(0.5, 1.0), |it| it.distance(Vec2::Y * it.y.clamp(-0.5, 0.5)) - 0.5),
        (Collider::round_rectangle(1.0, 1.0, 0.5), |it| (it.abs() - 0.5).max(Vec2::ZERO).length() - 0.5),
        (Collider::half_space(Vec2::new(0.6, 0.8)), |it| it.dot(Vec2::new(0.6, 0.8))),
    ];
    for seed in seeds(60) {
        let (mut game, random) = (Game::weightless(), &mut Random::new(seed, 0));
        let mut transform = || {
            let (size, other) = (random.range(0.5, 2.0), random.range(0.5, 2.0));
            let scale =
                random.pick(&[(1.0, 1.0), (size, size), (-size, size), (size, -other), (size, other)]);
            random.transform(2.0).with_scale(Vec2::from(scale).extend(1.0))
        };
        let (collider, distance) = &shapes[seed as usize % 5];
        let body = game.spawn((RigidBody::Static, transform()));
        let pivot = game.spawn((transform(), ChildOf(body)));
        let leaf = game.spawn((collider.clone(), transform(), ChildOf(pivot)));
        game.ticks((seed % 2) as u32);
        game.edit(pivot).insert(transform());
        game.ticks(1);
        for local in (0..200).map(|_| random.vector(1.5)).filter(|&it| distance(it).abs() > 0.01) {
            let point = game.get::<GlobalTransform>(leaf).transform_point(local.extend(0.0)).truncate();
            let found =
                game.physics().engine().overlap_point(point.to_phys(), QueryFilter::default()).unwrap();
            assert_eq!(found.len(), usize::from(distance(local) < 0.0), "seed {seed}, at {local}");
        }
    }
}

#[test]
fn a_collider_takes_its_mass_to_its_new_body() {
    let mut game = Game::weightless();
    let (left, right) = (game.crate_at(-5.0, 0.0), game.crate_at(5.0, 0.0));
    let arm = game.spawn((at(0.0, 1.0), ChildOf(left)));
    let load = game.spawn((Collider::rectangle(1.0, 1.0), ColliderDensity(3.0), at(0.0, 1.0), ChildOf(arm)));
    let masses = |game: &mut Game| {
        game.ticks(1);
        [left, right].map(|body| game.body(body).mass().round())
    };
    assert_eq!(masses(&mut game), [4.0, 1.0]);
    assert_eq!(game.body(left).center_of_mass(), phys::Vec2::new(-5.0, 1.5));
    game.edit(arm).insert(ChildOf(right));
    assert_eq!(masses(&mut game), [1.0, 4.0]);
    game.edit(load).insert(ColliderDisabled);
    assert_eq!(masses(&mut game), [1.0, 1.0]);
    game.edit(load).remove::<ColliderDisabled>();
    game.get_mut::<Transform>(right).scale = Vec3::splat(2.0);
    assert_eq!(masses(&mut game), [1.0, 16.0]);
    game.edit(arm).insert(RigidBody::Dynamic);
    assert_eq!(masses(&mut game), [1.0, 4.0]);
    game.edit(right).despawn();
    game.ticks(1);
    let counters = game.physics().engine().counters();
    assert_eq!((counters.bodies, counters.colliders), (1, 1));
}

#[test]
fn a_sliding_box_stops_where_the_mixed_friction_says() {
    for (rule, mixed) in [
        (CoefficientCombine::Standard, 0.4),
        (CoefficientCombine::Average, 0.5),
        (CoefficientCombine::Min, 0.2),
        (CoefficientCombine::Max, 0.8),
    ] {
        let mut game = Game::new();
        game.spawn((Collider::half_space(Vec2::Y), Friction::new(0.8)));
        let parts =
            (RigidBody::Dynamic, LinearVelocity(Vec2::X * 4.0), Friction::new(0.2).with_combine_rule(rule));
        let sled = game.spawn((parts, at(0.0, 0.1), children![Collider::rectangle(1.0, 0.2)]));
        game.ticks(150);
        assert_near(game.position(sled).x, 16.0 / (2.0 * mixed * GRAVITY), 0.05);
    }
}

#[test]
fn a_ball_bounces_by_its_restitution_and_a_conveyor_carries_a_box() {
    let mut game = Game::weightless();
    game.floor();
    let parts = (RigidBody::Dynamic, Collider::circle(0.5), Restitution::new(0.5));
    let ball = game.spawn((parts, at(0.0, 2.0), LinearVelocity(Vec2::NEG_Y * 6.0)));
    game.ticks(30);
    assert_near(game.velocity(ball).y, 3.0, 0.01);

    let mut game = Game::new();
    game.spawn((Collider::half_space(Vec2::Y), SurfaceSpeed(2.0)));
    let load = game.crate_at(0.0, 0.5);
    game.ticks(60);
    assert_near(game.velocity(load).x, 2.0, 0.01);
}

#[test]
fn layers_sensors_and_one_way_platforms_decide_what_is_stopped() {
    fn stops(shelf: impl Bundle) -> bool {
        let mut game = Game::new();
        let entity = game.spawn(Collider::rectangle(4.0, 0.5));
        game.edit(entity).insert(shelf);
        let load = game.crate_at(0.0, 2.0);
        game.edit(load).insert(CollisionLayers::new(0b10, 0b01).with_group(-3));
        game.ticks(70);
        game.position(load).y > 0.0
    }
    assert!(stops(CollisionLayers::new(0b01, 0b10)) && stops(OneWay(Vec2::Y)));
    assert!(!stops(CollisionLayers::new(0b01, 0b01)) && !stops(CollisionLayers::default().with_group(-3)));
    assert!(!stops(Sensor) && !stops(OneWay(Vec2::NEG_Y)));
    assert!(!stops((OneWay(Vec2::Y), Transform::from_scale(Vec3::new(1.0, -1.0, 1.0)))));
    assert!(!stops((OneWay(Vec2::Y), Transform::from_rotation(rotation(3.1)))));
}

#[test]
fn digging_a_tile_wakes_only_what_stood_on_it() {
    let mut game = Game::new();
    let mut grid = TileGrid::new(20, 2, Vec2::splat(2.0).to_phys()).unwrap();
    (0..40).for_each(|index| grid.set(index % 20, index / 20, Cell::SOLID).unwrap());
    let land = game.spawn((Collider::tiles(grid), at(0.0, -4.0)));
    let (near, far) = (game.crate_at(3.0, 0.5), game.crate_at(31.0, 0.5));
    game.ticks(60);
    let whole = game.get::<Collider>(land);
    game.get_mut::<Collider>(land).set_cell(1, 1, Cell::EMPTY).unwrap();
    game.ticks(2);
    assert_eq!([near, far].map(|it| game.has::<Sleeping>(it)), [false, true]);
    game.ticks(60);
    assert_at(game.position(near), Vec2::new(3.0, -1.5), 0.01);

    game.edit(land).insert(whole);
    game.ticks(1);
    let engine = game.physics().engine();
    assert_eq!(
        engine.collider(game.physics().collider_ids(land)[0]).unwrap().tiles().unwrap().get(1, 1),
        Cell::SOLID
    );
    assert!(game.get_mut::<Collider>(land).set_cell(20, 0, Cell::SOLID).is_err());
}
