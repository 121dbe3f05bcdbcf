//! Hulls, concave outlines and chains, and shapes that make no sense.

use std::f32::consts::TAU;

use phys::{BodyDef, BodyKind, ColliderDef, Error, QueryFilter, Shape, Vec2};
use scenes::{Body, Geometry, Random, Scene};

use crate::support::*;

fn area(shape: &Shape) -> f32 {
    shape.mass_properties(1.0).mass
}

fn points(pairs: &[(i32, i32)]) -> Vec<Vec2> {
    pairs.iter().map(|&(x, y)| Vec2::new(x as f32, y as f32)).collect()
}

#[test]
fn regular_240_gon_keeps_every_corner() {
    let ring: Vec<Vec2> = (0..240).map(|corner| heading(TAU * corner as f32 / 240.0)).collect();
    for shape in [
        Shape::polygon(&ring).unwrap(),
        Shape::hull(&ring).unwrap(),
        Shape::concave(&ring).unwrap().remove(0),
    ] {
        assert_near(area(&shape), 3.14123, 1.0e-4);
        assert_eq!(shape.vertices().len(), 240);
    }
}

#[test]
fn plus_splits_into_three_rectangles_from_any_start_and_winding() {
    let mut plus = points(&[
        (1, 0),
        (2, 0),
        (2, 1),
        (2, 1),
        (3, 1),
        (3, 2),
        (2, 2),
        (2, 3),
        (1, 3),
        (1, 2),
        (0, 2),
        (0, 1),
        (1, 1),
    ]);
    for turn in 0..2 * plus.len() {
        plus.rotate_left(1);
        if turn == plus.len() {
            plus.reverse();
        }
        let mut areas: Vec<f32> = Shape::concave(&plus).unwrap().iter().map(area).collect();
        areas.sort_by(f32::total_cmp);
        assert_eq!(areas, [1.0, 1.0, 3.0]);
    }
}

#[test]
fn parts_of_a_random_star_cover_it_exactly_once() {
    for seed in 0..200 {
        let mut random = Random::new(seed);
        let count = 4 + random.below(40);
        let star: Vec<Vec2> = (0..count)
            .map(|corner| heading(TAU * corner as f32 / count as f32) * random.between(0.3, 3.0))
            .collect();
        let edges = || (0..count).map(|corner| (star[corner], star[(corner + 1) % count]));
        let parts = Shape::concave(&star).unwrap();
        assert_share(parts.iter().map(area).sum(), edges().map(|(a, b)| 0.5 * a.perp_dot(b)).sum(), 1.0e-5);

        let mut world = Scene::new([]).build().world;
        add_terrain(&mut world, parts);
        for point in (0..100).map(|_| random.point(3.0)) {
            let crosses = |&(a, b): &(Vec2, Vec2)| {
                (a.y > point.y) != (b.y > point.y)
                    && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
            };
            assert_eq!(
                world.overlap_point(point, QueryFilter::default()).unwrap().len(),
                edges().filter(crosses).count() % 2
            );
        }
    }
}

#[test]
fn hull_is_made_of_its_points_and_holds_them_all() {
    for seed in 0..200 {
        let mut random = Random::new(seed);
        let cloud: Vec<Vec2> = (0..3 + random.below(60)).map(|_| random.point(2.0)).collect();
        let corners: Vec<Vec2> = Shape::hull(&cloud).unwrap().vertices().collect();
        for (index, &corner) in corners.iter().enumerate() {
            let edge = corners[(index + 1) % corners.len()] - corner;
            assert!(
                cloud.contains(&corner) && cloud.iter().all(|&point| edge.perp_dot(point - corner) > -1.0e-5)
            );
        }
    }
}

#[test]
fn senseless_shapes_are_refused_by_name() {
    let line = points(&[(0, 0), (1, 1), (2, 2)]);
    assert!(matches!(
        Shape::concave(&points(&[(0, 0), (2, 2), (2, 0), (0, 2)])),
        Err(Error::SelfCrossing { edges: [0, 2], .. })
    ));
    assert!(matches!(Shape::circle(0.0), Err(Error::OutOfRange { what: "radius", .. })));
    assert_eq!(
        [Shape::hull(&line).err(), Shape::concave(&line).err(), Shape::hull(&[]).err()],
        [Some(Error::NoArea); 3]
    );
    let pointless = [
        Shape::chain(&[]).err(),
        Shape::chain(&[Vec2::X; 3]).err(),
        Shape::segment(Vec2::X, Vec2::X).err(),
        Shape::half_plane(Vec2::X, Vec2::ZERO).err(),
    ];
    assert_eq!(pointless, [Some(Error::NoLength); 4]);
    for bad in [Vec2::NAN, Vec2::INFINITY] {
        let outline = [Vec2::ZERO, Vec2::X, bad];
        let errors = [
            Shape::hull(&outline).err(),
            Shape::concave(&outline).err(),
            Shape::chain(&outline).err(),
            Shape::half_plane(Vec2::X, bad).err(),
        ];
        assert!(errors.iter().all(|error| matches!(error, Some(Error::OutOfRange { .. }))));
    }
}

#[test]
fn half_plane_stays_on_a_fixed_body() {
    let (mut world, plane) = (Scene::new([]).build().world, Shape::half_plane(Vec2::ZERO, Vec2::Y).unwrap());
    let (ground, body) =
        (add_terrain(&mut world, [plane.clone()]), world.add_body(BodyDef::dynamic()).unwrap());
    let hash = world.state_hash();
    assert!(matches!(world.add_collider(body, ColliderDef::new(plane)), Err(Error::Unsupported { .. })));
    assert!(matches!(world.set_kind(ground, BodyKind::Kinematic), Err(Error::Unsupported { .. })));
    assert_eq!(world.state_hash(), hash);
}

#[test]
fn coincident_circles_part_the_same_way_each_time() {
    let parted = || {
        let mut built = Scene::weightless([Body::ball(0.5, 1.0, 1.0), Body::ball(0.5, 1.0, 1.0)]).build();
        built.world.settle(5 * SECOND).unwrap();
        built.body(1).position() - built.body(0).position()
    };
    assert_near(parted().length(), 1.0, 0.01);
    assert_eq!(parted(), parted());
}

#[test]
fn ball_comes_to_rest_on_random_hulls() {
    for seed in 0..1000 {
        let mut random = Random::new(seed);
        let walls = [-5.5, 5.5].map(|x| Body::rect(1.0, 40.0, x, 20.0).fixed());
        let mut built = Scene::on_ground(walls).build();
        for index in 0..10 {
            let cloud: Vec<Vec2> = (0..8).map(|_| random.point(1.0)).collect();
            let hull = Geometry::Polygon(Shape::hull(&cloud).unwrap().vertices().collect());
            built.add(&Body::new(hull, index as f32 - 4.5, random.between(0.0, 1.0)).fixed());
        }
        built.add(&Body::ball(0.5, random.between(-4.0, 4.0), 6.0).rolling_resistance(0.1));
        assert!(built.world.settle(30 * SECOND).is_some(), "seed {seed}: {:?}", built.last());
        let at = built.last().position();
        let nearest =
            built.world.nearest(at, 1.0, QueryFilter::default().exclude(built.last().id())).unwrap().unwrap();
        assert!((nearest.distance - 0.5).abs() < 0.005, "seed {seed}: {nearest:?}");
    }
}
