//! Queries and the broadphase against brute force, which knows only each shape's vertices and radius.

use phys::{
    BodyKind, Cell, ColliderDef, ColliderRef, Filter, Pose, QueryFilter, Shape, TileGrid, Vec2, World,
};
use scenes::{Body, Built, Random, Scene};

use crate::support::*;

/// Answers nearer than this to a surface may go either way.
const DOUBT: f32 = 1.0e-3;

/// A convex core in the world, and its radius.
struct Blob(Vec<Vec2>, f32);

impl Blob {
    fn new(shape: &Shape, pose: Pose) -> Self {
        Self(shape.vertices().map(|vertex| pose.to_world(vertex)).collect(), shape.radius())
    }

    fn of(collider: ColliderRef<'_>) -> Self {
        Self::new(collider.shape(), collider.body().pose())
    }

    /// The gap to another blob that sweeps along `travel`: the widest over every axis that could part them.
    fn gap(&self, other: &Self, travel: Vec2) -> f32 {
        let swept: Vec<Vec2> = other.0.iter().flat_map(|&point| [point, point + travel]).collect();
        let apart = self.0.iter().flat_map(|&a| swept.iter().map(move |&b| b - a));
        let edges = [&self.0, &other.0]
            .into_iter()
            .flat_map(|core| (0..core.len()).map(|i| core[(i + 1) % core.len()] - core[i]));
        let across = edges.chain([travel]).flat_map(|edge| [edge.perp(), -edge.perp()]);
        let lowest = |points: &[Vec2], axis: Vec2| {
            points.iter().map(|point| point.dot(axis)).min_by(f32::total_cmp).unwrap()
        };
        let gaps = apart
            .chain(across)
            .filter_map(Vec2::try_normalize)
            .map(|axis| lowest(&swept, axis) + lowest(&self.0, -axis));
        gaps.max_by(f32::total_cmp).unwrap_or(0.0) - self.1 - other.1
    }
}

pub fn random_shape(random: &mut Random) -> Shape {
    let (size, end) = (random.between(0.2, 1.5), random.point(1.0) + 1.1);
    match random.below(6) {
        0 => Shape::circle(size),
        1 => Shape::rect(size, end.x),
        2 => Shape::capsule(-end, end, 0.3 * size),
        3 => Shape::segment(-end, end),
        4 => Shape::polygon(&random.convex_outline(size)),
        _ => Shape::polygon(&random.convex_outline(size)).unwrap().rounded(0.2),
    }
    .unwrap()
}

/// Bodies of every kind and shape. Even seeds have not been stepped; odd ones have, with edits between.
fn jumble(random: &mut Random, seed: u64) -> Built {
    let mut built = Scene::weightless([]).build();
    for index in 0..40 {
        let (at, velocity) = (random.point(12.0), random.point(6.0));
        let kind = [BodyKind::Fixed, BodyKind::Dynamic, BodyKind::Kinematic][random.below(3)];
        built.add(&Body {
            kind,
            ..Body::ball(1.0, at.x, at.y).angle(at.x).moving(velocity.x, velocity.y).spin(velocity.y)
        });
        let shape = random_shape(random);
        built.edit(index, |def| def.shape(shape).contact_events(true));
    }
    for _ in 0..seed % 2 * 30 {
        built.world.step();
        built.world.set_pose(built.ids[random.below(40)], random.point(12.0), 1.0).unwrap();
        built.world.set_enabled(built.ids[random.below(40)], random.below(2) == 0).unwrap();
    }
    built
}

fn colliders(world: &World) -> impl Iterator<Item = ColliderRef<'_>> {
    world.bodies().filter(|body| body.is_enabled()).flat_map(|body| body.colliders())
}

fn for_each_trial(mut trial: impl FnMut(&World, &mut Random)) {
    for seed in 0..20 {
        let mut random = Random::new(seed);
        let built = jumble(&mut random, seed);
        (0..50).for_each(|_| trial(&built.world, &mut random));
    }
}

#[track_caller]
fn assert_found(is_found: bool, gap: f32) {
    assert!(gap.abs() < DOUBT || is_found == (gap < 0.0), "found: {is_found}, with a gap of {gap}");
}

#[test]
fn overlaps_match_brute_force() {
    for_each_trial(|world, random| {
        let (shape, pose, all) = (
            random_shape(random),
            Pose::new(random.point(12.0), random.between(-3.0, 3.0)),
            QueryFilter::default(),
        );
        let (point, corner) = (pose.position, pose.position + random.point(4.0));
        let questions = [
            (world.overlap_shape(&shape, pose, all), Blob::new(&shape, pose)),
            (world.overlap_point(point, all), Blob(vec![point], 0.0)),
            (
                world.overlap_box(point, corner, all),
                Blob(vec![point, Vec2::new(point.x, corner.y), corner, Vec2::new(corner.x, point.y)], 0.0),
            ),
        ];
        for (found, blob) in questions {
            let found = found.unwrap();
            assert!(found.is_sorted_by_key(|party| party.collider));
            assert!(found.iter().all(|party| world.body(party.body).unwrap().is_enabled()));
            for collider in colliders(world) {
                assert_found(
                    found.iter().any(|party| party.collider == collider.id()),
                    Blob::of(collider).gap(&blob, Vec2::ZERO),
                );
            }
        }
    });
}

#[test]
fn casts_match_brute_force() {
    for_each_trial(|world, random| {
        let (shape, pose, all) = (
            random_shape(random),
            Pose::new(random.point(12.0), random.between(-3.0, 3.0)),
            QueryFilter::default(),
        );
        let (origin, travel) =
            (pose.position, random.point(15.0) * [Vec2::ONE, Vec2::X, Vec2::Y][random.below(3)]);
        let questions = [
            (
                world.cast_ray(origin, travel, all),
                world.cast_ray_all(origin, travel, all),
                Blob(vec![origin], 0.0),
            ),
            (
                world.cast_shape(&shape, pose, travel, all),
                world.cast_shape_all(&shape, pose, travel, all),
                Blob::new(&shape, pose),
            ),
        ];
        for (first, hits, blob) in questions {
            let hits = hits.unwrap();
            assert_eq!(first.unwrap().as_ref(), hits.first());
            assert!(hits.is_sorted_by_key(|hit| hit.fraction));
            for collider in
                colliders(world).filter(|&collider| Blob::of(collider).gap(&blob, Vec2::ZERO) > DOUBT)
            {
                let (target, hit) =
                    (Blob::of(collider), hits.iter().find(|hit| hit.collider == collider.id()));
                assert_found(hit.is_some(), target.gap(&blob, travel));
                let Some(hit) = hit else { continue };
                assert_near(target.gap(&blob, travel * hit.fraction), 0.0, DOUBT);
                assert_near(
                    target.gap(&Blob(vec![hit.point + 0.5 * hit.normal], 0.0), Vec2::ZERO),
                    0.5,
                    5.0 * DOUBT,
                );
            }
        }
    });
}

#[test]
fn nearest_and_closest_points_match_brute_force() {
    for_each_trial(|world, random| {
        let point = random.point(20.0);
        let gaps =
            colliders(world).map(|collider| Blob::of(collider).gap(&Blob(vec![point], 0.0), Vec2::ZERO));
        let nearest = world.nearest(point, 100.0, QueryFilter::default()).unwrap().unwrap();
        assert_near(nearest.distance, gaps.min_by(f32::total_cmp).unwrap(), DOUBT);

        let [a, b] = [0; 2].map(|_| colliders(world).nth(random.below(colliders(world).count())).unwrap());
        let (closest, gap) =
            (world.closest_points(a.id(), b.id()).unwrap(), Blob::of(a).gap(&Blob::of(b), Vec2::ZERO));
        if a.id() != b.id() {
            assert_near(closest.distance, gap, DOUBT);
        }
        if gap > 0.0 {
            assert_near((closest.points[1] - closest.points[0]).distance(closest.normal * gap), 0.0, DOUBT);
            assert_near(Blob::of(a).gap(&Blob(vec![closest.points[0]], 0.0), Vec2::ZERO), 0.0, DOUBT);
        }
    });
}

#[test]
fn broadphase_finds_every_overlap_of_moving_sensors() {
    for seed in 0..10 {
        let mut random = Random::new(seed);
        let mut built = jumble(&mut random, seed);
        (0..40).for_each(|index| _ = built.edit(index, |def| def.sensor(true)));
        for _ in 0..30 {
            built.world.set_pose(built.ids[random.below(40)], random.point(12.0), 2.0).unwrap();
            built.world.step();
            for a in colliders(&built.world).filter(|a| a.body().kind() != BodyKind::Fixed) {
                for b in colliders(&built.world).filter(|b| b.id() != a.id()) {
                    let gap = Blob::of(a).gap(&Blob::of(b), Vec2::ZERO);
                    // A visitor leaves only when it is a millimetre clear.
                    assert_found(
                        a.visitors().any(|party| party.collider == b.id()),
                        if gap > 0.0 && gap < 0.003 { 0.0 } else { gap },
                    );
                }
            }
        }
    }
}

#[test]
fn grid_answers_as_its_cells_would() {
    let mut random = Random::new(1);
    let (mut grid, mut cells) = (TileGrid::new(30, 20, Vec2::new(1.0, 0.5)).unwrap(), Scene::new([]).build());
    for (column, row) in (0..600).map(|cell| (cell % 30, cell / 30)).filter(|_| random.below(8) == 0) {
        grid.set(column, row, Cell::SOLID).unwrap();
        cells.add(&Body::rect(1.0, 0.5, column as f32 + 0.5, 0.5 * row as f32 + 0.25).fixed());
    }
    let mut tiled = Scene::new([]).build().world;
    let body = add_terrain(&mut tiled, []);
    tiled.add_collider(body, ColliderDef::tiles(grid)).unwrap();
    for _ in 0..2000 {
        let (from, travel, shape, all) = (
            random.point(20.0) + Vec2::new(15.0, 5.0),
            random.point(30.0),
            random_shape(&mut random),
            QueryFilter::default(),
        );
        let [a, b] = [&tiled, &cells.world].map(|world| {
            let casts = [
                world.cast_ray(from, travel, all).unwrap(),
                world.cast_shape(&shape, from, travel, all).unwrap(),
            ];
            let counts = [
                world.cast_ray_all(from, travel, all).unwrap().len(),
                world.overlap_shape(&shape, from, all).unwrap().len(),
            ];
            (casts.map(|hit| hit.map_or(-1.0, |hit| hit.distance)), counts)
        });
        assert_eq!(a.1, b.1);
        (0..2).for_each(|cast| assert_near(a.0[cast], b.0[cast], 5.0 * DOUBT));
    }
}

#[test]
fn filters_choose_what_a_ray_sees() {
    let mut built = Scene::new((0..6).map(|x| Body::rect(0.5, 2.0, x as f32 + 1.0, 0.0))).build();
    built.edit(0, |def| def.sensor(true));
    built.edit(2, |def| def.filter(Filter::default().layers(2)));
    built.edit(3, |def| def.one_way(Vec2::X));
    built.world.set_kind(built.ids[4], BodyKind::Fixed).unwrap();
    let (all, odd) =
        (QueryFilter::default(), |collider: ColliderRef<'_>| collider.body().user_data() % 2 == 1);
    let cases: [(QueryFilter<'_>, &[u64]); 8] = [
        (all, &[1, 2, 3, 4, 5]),
        (all.sensors(true), &[0, 1, 2, 3, 4, 5]),
        (all.exclude(built.ids[1]), &[2, 3, 4, 5]),
        (all.mask(2), &[2]),
        (all.like(Filter::default().mask(1)), &[1, 3, 4, 5]),
        (all.respect_one_way(true), &[1, 2, 4, 5]),
        (all.exclude_kind(BodyKind::Dynamic), &[4]),
        (all.only(&odd), &[1, 3, 5]),
    ];
    for (filter, expected) in cases {
        let hits = built.world.cast_ray_all(Vec2::ZERO, Vec2::new(10.0, 0.0), filter).unwrap();
        assert_eq!(hits.iter().map(|hit| hit.user_data).collect::<Vec<_>>(), expected);
    }
    assert!(built.world.cast_ray(Vec2::NAN, Vec2::X, all).is_err());
}

#[test]
fn shape_that_rests_on_a_floor_can_be_cast_along_it_and_away_but_not_into_it() {
    let (world, shape) = (Scene::on_ground([]).build().world, Shape::rect(1.0, 1.0).unwrap());
    let cast = |travel| {
        world
            .cast_shape(&shape, Vec2::new(0.0, 0.499), travel, QueryFilter::default())
            .unwrap()
            .map(|hit| hit.fraction)
    };
    assert_eq!([Vec2::X, Vec2::Y, Vec2::NEG_Y].map(cast), [None, None, Some(0.0)]);
}
