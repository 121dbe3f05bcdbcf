//! Queries that visit their results, and tests against one collider.

use std::ops::ControlFlow::{self, Break, Continue};

use phys::*;
use scenes::Random;

use crate::queries::random_shape;
use crate::support::*;

type Visitor<'a, T> = &'a mut dyn FnMut(T) -> ControlFlow<()>;

fn any() -> QueryFilter<'static> {
    QueryFilter::default().sensors(true)
}

fn random_grid(random: &mut Random) -> TileGrid {
    let mut grid = TileGrid::new(12, 9, Vec2::new(0.75, 1.0)).unwrap();
    for (column, row) in (0..12).flat_map(|column| (0..9).map(move |row| (column, row))) {
        let cell = random.pick(&[Cell::EMPTY, Cell::EMPTY, Cell::SOLID, Cell::slope(0.25, 1.0)]);
        grid.set(column, row, cell).unwrap();
    }
    grid
}

fn add(world: &mut World, body: BodyDef, collider: ColliderDef) -> ColliderId {
    let body = world.add_body(body).unwrap();
    world.add_collider(body, collider).unwrap()
}

/// Bodies of every kind, a grid and a half-plane, whose trees have been through removals and teleports. Some are exact
/// twins, so that their hits tie.
fn jumble(random: &mut Random, count: usize) -> World {
    let mut world = World::new(WorldDef::default()).unwrap();
    let grid = random_grid(random).side_walls(random.chance(0.3));
    add(&mut world, BodyDef::fixed().angle(random.between(-3.0, 3.0)), ColliderDef::tiles(grid));
    add(&mut world, BodyDef::fixed(), ColliderDef::new(Shape::half_plane(Vec2::Y * -9.0, Vec2::Y).unwrap()));
    let mut bodies = Vec::new();
    for _ in 0..count {
        let (place, shape) = (random.point(10.0), random_shape(random));
        for _ in 0..=random.below(2) {
            let kind = random.pick(&[BodyKind::Fixed, BodyKind::Dynamic, BodyKind::Kinematic]);
            let body = world.add_body(BodyDef::new(kind).position(place).angle(place.x)).unwrap();
            let filter = Filter::default().layers(1 << random.below(2)).mask(0);
            let def = ColliderDef::new(shape.clone()).filter(filter).sensor(random.chance(0.1));
            world.add_collider(body, def.one_way(random.pick(&[Vec2::ZERO, Vec2::ZERO, Vec2::Y]))).unwrap();
            bodies.push(body);
        }
        match random.below(8) {
            0 => world.remove_body(bodies.swap_remove(random.below(bodies.len()))).unwrap(),
            1 => world.set_pose(random.pick(&bodies), random.point(10.0), 1.0).unwrap(),
            2 => world.set_enabled(random.pick(&bodies), false).unwrap(),
            _ => {}
        }
    }
    (0..random.below(3)).for_each(|_| world.step());
    world
}

/// Checks that a query visits `expected` in order, and stops at any of them when it is told to.
#[track_caller]
fn assert_visits<T: Copy + PartialEq + std::fmt::Debug>(
    expected: &[T],
    stop: usize,
    query: impl Fn(Visitor<'_, T>) -> Result<Option<T>, Error>,
) {
    for stop in [usize::MAX, 0, stop % (expected.len() + 1)] {
        let mut seen = Vec::new();
        let last = query(&mut |item| {
            seen.push(item);
            if seen.len() > stop { Break(()) } else { Continue(()) }
        });
        assert_eq!(seen, expected[..expected.len().min(stop.saturating_add(1))]);
        assert_eq!(last.unwrap(), expected.get(stop).copied());
    }
}

#[test]
fn visits_follow_the_lists_in_every_copy_of_a_world() {
    let mut most = 0;
    for seed in 0..24 {
        let random = &mut Random::new(seed);
        let world = jumble(random, [5, 60, 400][seed as usize % 3]);
        // The loaded one has other trees.
        let copies = [world.clone(), World::from_bytes(&world.to_bytes()).unwrap()];
        for _ in 0..6 {
            let (from, to, stop) = (random.point(12.0), random.point(12.0), random.below(1000));
            let (shape, pose) =
                (random_shape(random).rounded(random.log_between(0.1, 8.0)).unwrap(), Pose::new(from, to.x));
            let filter = random.pick(&[any(), QueryFilter::default().mask(1).respect_one_way(true)]);
            let rays = world.cast_ray_all(from, to - from, filter).unwrap();
            let casts = world.cast_shape_all(&shape, pose, to - from, filter).unwrap();
            let points = world.overlap_point(from, filter).unwrap();
            let boxes = world.overlap_box(from, to, filter).unwrap();
            let shapes = world.overlap_shape(&shape, pose, filter).unwrap();
            most = most.max(casts.len());
            for copy in &copies {
                assert_visits(&rays, stop, |visit| copy.cast_ray_each(from, to - from, filter, visit));
                assert_visits(&casts, stop, |visit| {
                    copy.cast_shape_each(&shape, pose, to - from, filter, visit)
                });
                assert_visits(&points, stop, |visit| copy.overlap_point_each(from, filter, visit));
                assert_visits(&boxes, stop, |visit| copy.overlap_box_each(from, to, filter, visit));
                assert_visits(&shapes, stop, |visit| copy.overlap_shape_each(&shape, pose, filter, visit));
            }
        }
    }
    assert!(most > 8 + 256, "no cast needed a third search: {most}");
}

#[test]
fn visits_equal_testing_every_collider_in_turn() {
    for seed in 0..18 {
        let random = &mut Random::new(seed);
        let world = jumble(random, [5, 60, 300][seed as usize % 3]);
        let mut all: Vec<_> =
            world.bodies().filter(|body| body.is_enabled()).flat_map(|body| body.colliders()).collect();
        all.sort_by_key(ColliderRef::id);
        let first_of_each = |query: &dyn Fn(Visitor<'_, Hit>)| {
            let mut hits: Vec<Hit> = Vec::new();
            query(&mut |hit| {
                if hits.iter().all(|other| other.collider != hit.collider) {
                    hits.push(hit);
                }
                Continue(())
            });
            hits
        };
        let nearest_first = |cast: &dyn Fn(&ColliderRef<'_>) -> Option<Hit>| {
            let mut hits: Vec<Hit> = all.iter().filter_map(cast).collect();
            hits.sort_by(|a, b| a.fraction.partial_cmp(&b.fraction).unwrap());
            hits
        };
        let each_once = |parties: Vec<Party>| {
            let mut ids: Vec<ColliderId> = parties.iter().map(|party| party.collider).collect();
            ids.dedup();
            ids
        };
        let those = |test: &dyn Fn(&ColliderRef<'_>) -> bool| -> Vec<ColliderId> {
            all.iter().filter(|collider| test(collider)).map(ColliderRef::id).collect()
        };
        for _ in 0..10 {
            let (from, travel) = (random.point(12.0), random.point(20.0));
            let shape = random_shape(random).rounded(random.log_between(0.1, 8.0)).unwrap();
            let pose = Pose::new(from, travel.x);
            assert_eq!(
                first_of_each(&|visit| _ = world.cast_ray_each(from, travel, any(), visit)),
                nearest_first(&|collider| collider.cast_ray(from, travel).unwrap())
            );
            assert_eq!(
                first_of_each(&|visit| _ = world.cast_shape_each(&shape, pose, travel, any(), visit)),
                nearest_first(&|collider| collider.cast_shape(&shape, pose, travel).unwrap())
            );
            assert_eq!(
                each_once(world.overlap_point(from, any()).unwrap()),
                those(&|collider| collider.contains_point(from).unwrap())
            );
            assert_eq!(
                each_once(world.overlap_shape(&shape, pose, any()).unwrap()),
                those(&|collider| collider.overlaps_shape(&shape, pose).unwrap())
            );
        }
    }
}

#[test]
fn grid_answers_as_its_cells_would_as_polygons() {
    let mut hits = 0;
    for seed in 0..20 {
        let random = &mut Random::new(seed);
        let (grid, mut world) = (random_grid(random), World::new(WorldDef::default()).unwrap());
        let place = BodyDef::fixed().position(random.point(2.0)).angle(random.between(-3.0, 3.0));
        let twin = world.add_body(place).unwrap();
        for (column, row) in (0..12).flat_map(|column| (0..9).map(move |row| (column, row))) {
            let [left, right] = grid.get(column, row).heights();
            let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, right), (0.0, left)]
                .map(|(x, y)| grid.cell_size() * Vec2::new(column as f32 + x, row as f32 + y));
            if let Ok(shape) = Shape::polygon(&corners) {
                world.add_collider(twin, ColliderDef::new(shape)).unwrap();
            }
        }
        // The world's queries do not see it, since it is disabled.
        let tiles = add(&mut world, place.enabled(false), ColliderDef::tiles(grid));
        let tiles = world.collider(tiles).unwrap();
        let mut assert_same = |own: Option<Hit>, theirs: Option<Hit>| {
            let [own, theirs] = [own, theirs].map(|hit| hit.map_or(-1.0, |hit| hit.distance));
            assert_near(own, theirs, 2.0e-3);
            hits += u32::from(own > 0.0);
        };
        for _ in 0..40 {
            let (from, travel, shape) = (random.point(10.0), random.point(15.0), random_shape(random));
            assert_same(tiles.cast_ray(from, travel).unwrap(), world.cast_ray(from, travel, any()).unwrap());
            let touched = world.overlap_shape(&shape, from, any()).unwrap();
            assert_eq!(tiles.overlaps_shape(&shape, from), Ok(!touched.is_empty()));
            assert_eq!(tiles.contains_point(from), Ok(!world.overlap_point(from, any()).unwrap().is_empty()));
            if touched.is_empty() {
                let theirs = world.cast_shape(&shape, from, travel, any()).unwrap();
                assert_same(tiles.cast_shape(&shape, from, travel).unwrap(), theirs);
            }
        }
    }
    assert!(hits > 200, "{hits}");
}

#[test]
fn one_circle_answers_as_geometry_says() {
    let random = &mut Random::new(1);
    for _ in 0..500 {
        let mut world = World::new(WorldDef::default()).unwrap();
        let (center, radius, probe) = (random.point(5.0), random.between(0.5, 3.0), random.between(0.1, 2.0));
        let body = BodyDef::dynamic().position(center).enabled(random.chance(0.5));
        let id = add(
            &mut world,
            body,
            ColliderDef::new(Shape::circle(radius).unwrap()).sensor(random.chance(0.5)),
        );
        let (circle, ball, from) =
            (world.collider(id).unwrap(), Shape::circle(probe).unwrap(), random.point(8.0));
        let gap = from.distance(center) - radius;
        assert_eq!(circle.contains_point(from), Ok(gap <= 0.0));
        assert_eq!(circle.overlaps_shape(&ball, from), Ok(gap <= probe));
        if gap > probe {
            assert_near(circle.cast_ray(from, center - from).unwrap().unwrap().distance, gap, 1.0e-4);
            assert_near(
                circle.cast_shape(&ball, from, center - from).unwrap().unwrap().distance,
                gap - probe,
                1.0e-3,
            );
            assert_eq!(circle.cast_ray(from, from - center), Ok(None));
        }
        assert!(circle.cast_ray(Vec2::NAN, from).is_err() && circle.contains_point(Vec2::INFINITY).is_err());
        assert!(
            circle.cast_shape(&ball, from, Vec2::NAN).is_err()
                && circle.overlaps_shape(&ball, Vec2::NAN).is_err()
        );
    }
}

#[test]
fn overlaps_in_a_world_of_many_slots_come_in_order_of_id() {
    let (mut world, random) = (World::new(WorldDef::default()).unwrap(), &mut Random::new(3));
    let (body, dot) = (world.add_body(BodyDef::fixed()).unwrap(), Shape::circle(0.01).unwrap());
    let mut inside = Vec::new();
    // These take up slots past 65,536.
    for _ in 0..34_000 {
        let at = random.point(200.0);
        let id = world.add_collider(body, ColliderDef::new(dot.placed(at, 0.0).unwrap())).unwrap();
        inside.extend((at.x <= 0.01).then_some(id));
    }
    let mut expected = inside.iter();
    let stop = world.overlap_box_each(Vec2::splat(-300.0), Vec2::new(0.0, 300.0), any(), |party| {
        if expected.next() == Some(&party.collider) { Continue(()) } else { Break(()) }
    });
    assert_eq!((stop, expected.next()), (Ok(None), None));
}

#[test]
fn queries_allocate_nothing_from_their_first_call() {
    let random = &mut Random::new(5);
    let bytes = jumble(random, 500).to_bytes();
    let world = &World::from_bytes(&bytes).unwrap();
    let colliders: Vec<_> = world.bodies().flat_map(|body| body.colliders()).collect();
    let shape = Shape::hull(&[0, 1, 2, 3, 4, 5, 6].map(|corner| heading(corner as f32) * 11.0)).unwrap();
    let (from, travel, mut counts) = (Vec2::new(-25.0, 0.5), Vec2::new(50.0, 1.0), [0; 7]);
    // It counts on this thread, which has never run a query.
    let run = || {
        allocation_counter::measure(|| {
            let mut count = |query: usize| {
                counts[query] += 1;
                Continue(())
            };
            world.cast_ray_each(from, travel, any(), |_| count(0)).unwrap();
            world.cast_shape_each(&shape, from, travel, any(), |_| count(1)).unwrap();
            world.overlap_point_each(Vec2::Y * -9.5, any(), |_| count(2)).unwrap();
            world.overlap_box_each(from, from + travel, any(), |_| count(3)).unwrap();
            world.overlap_shape_each(&shape, Vec2::ZERO, any(), |_| count(4)).unwrap();
            let firsts = [
                world.cast_ray(from, travel, any()),
                world.cast_shape(&shape, from, travel, any()),
                world.nearest(from, 100.0, any()),
            ];
            counts[5] = firsts.into_iter().filter_map(Result::unwrap).count();
            for collider in &colliders {
                let answers = [
                    collider.cast_ray(from, travel).unwrap().is_some(),
                    collider.cast_shape(&shape, from, travel).unwrap().is_some(),
                    collider.contains_point(Vec2::ONE).unwrap(),
                    collider.overlaps_shape(&shape, Vec2::ZERO).unwrap(),
                ];
                counts[6] += answers.into_iter().filter(|&answer| answer).count();
            }
        })
    };
    let allocations = std::thread::scope(|scope| scope.spawn(run).join().unwrap());
    assert_eq!(allocations.count_total, 0);
    assert!(counts.iter().all(|&count| count > 0) && counts[1] > 300 && counts[4] > 300, "{counts:?}");
}

#[test]
fn visit_that_stops_early_tests_little() {
    let mut world = World::new(WorldDef::default()).unwrap();
    let dot = Shape::circle(0.25).unwrap();
    add_terrain(&mut world, (1..=2000).map(|x| dot.placed(Vec2::new(x as f32, 0.0), 0.0).unwrap()));
    let tested = std::cell::Cell::new(0);
    let counted = |_: ColliderRef<'_>| tested.replace(tested.get() + 1) < u32::MAX;
    let (filter, end) = (any().only(&counted), Vec2::new(3000.0, 0.0));
    world.cast_ray_each(Vec2::ZERO, end, filter, |_| Break(())).unwrap().unwrap();
    world.overlap_box_each(Vec2::ZERO, end, filter, |_| Break(())).unwrap().unwrap();
    assert!(tested.get() < 20, "{}", tested.get());
}
