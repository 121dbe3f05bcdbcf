//! Making shapes, and their mass.

use phys::{BodyDef, ColliderDef, Error, MassProperties, Shape, Vec2, World, WorldDef};
use scenes::Random;

use crate::support::*;

fn contains(shape: &Shape, point: Vec2) -> bool {
    let vertices: Vec<Vec2> = shape.vertices().collect();
    let edges =
        || (0..vertices.len()).map(|i| (vertices[i], vertices[(i + 1) % vertices.len()] - vertices[i]));
    let near_edge = |(start, edge): (Vec2, Vec2)| {
        let along = if edge == Vec2::ZERO {
            0.0
        } else {
            ((point - start).dot(edge) / edge.length_squared()).clamp(0.0, 1.0)
        };
        point.distance(start + edge * along) <= shape.radius()
    };
    (vertices.len() > 2 && edges().all(|(start, edge)| edge.perp_dot(point - start) >= 0.0))
        || edges().any(near_edge)
}

/// Area, centre and polar moment about the centre: find the outline along rays from inside, and sum the
/// thin sectors between them.
fn integrate(shape: &Shape) -> (f32, Vec2, f32) {
    const RAYS: u32 = 8000;
    let inside = shape.vertices().sum::<Vec2>() / shape.vertices().len() as f32;
    let step = std::f64::consts::TAU / f64::from(RAYS);
    let (mut area, mut x, mut y, mut second) = (0.0, 0.0, 0.0, 0.0);
    for ray in 0..RAYS {
        let direction = heading(((f64::from(ray) + 0.5) * step) as f32);
        let (mut low, mut high) = (0.0, 16.0);
        for _ in 0..26 {
            let middle = 0.5 * (low + high);
            *(if contains(shape, inside + direction * middle) { &mut low } else { &mut high }) = middle;
        }
        let r = f64::from(low);
        area += step * r * r / 2.0;
        x += step * r * r * r / 3.0 * f64::from(direction.x);
        y += step * r * r * r / 3.0 * f64::from(direction.y);
        second += step * r * r * r * r / 4.0;
    }
    (
        area as f32,
        inside + Vec2::new((x / area) as f32, (y / area) as f32),
        (second - (x * x + y * y) / area) as f32,
    )
}

#[track_caller]
pub fn assert_mass_matches_integration(shape: &Shape) {
    let MassProperties { mass, center, inertia, .. } = shape.mass_properties(2.5);
    let (area, centroid, moment) = integrate(shape);
    assert_share(mass, 2.5 * area, 1e-4);
    assert_share(inertia, 2.5 * moment, 1e-4);
    assert!(center.distance(centroid) < 1e-4, "{center} {centroid}");
}

#[test]
fn mass_matches_numerical_integration() {
    let mut random = Random::new(11);
    for _ in 0..4 {
        let shapes = [
            Shape::circle(random.between(0.1, 2.0)),
            Shape::rect(random.between(0.2, 3.0), random.between(0.2, 3.0)),
            Shape::capsule(random.point(2.0), random.point(2.0), random.between(0.1, 1.0)),
            Shape::polygon(&random.convex_outline(2.0)),
        ];
        for shape in shapes.map(Result::unwrap) {
            assert_mass_matches_integration(&shape);
            assert_mass_matches_integration(
                &shape.placed(random.point(3.0), random.between(-9.0, 9.0)).unwrap(),
            );
        }
    }
}

#[test]
fn two_halves_weigh_as_the_whole() {
    let mut world = World::new(WorldDef::default()).unwrap();
    let body = world.add_body(BodyDef::dynamic()).unwrap();
    for (width, x) in [(1.0, 0.5), (3.0, 2.5)] {
        let half = Shape::rect(width, 2.0).unwrap().placed(Vec2::new(x, 1.0), 0.0).unwrap();
        world.add_collider(body, ColliderDef::new(half)).unwrap();
    }
    let whole = world.body(body).unwrap().mass_properties();
    assert_eq!((whole.mass, whole.center), (8.0, Vec2::new(2.0, 1.0)));
    assert_share(whole.inertia, 8.0 * (16.0 + 4.0) / 12.0, 1e-6);
}

pub fn points(coordinates: &[(f32, f32)]) -> Vec<Vec2> {
    coordinates.iter().map(|&(x, y)| Vec2::new(x, y)).collect()
}

#[test]
fn polygon_takes_either_winding_and_drops_needless_points() {
    let mut outline =
        points(&[(0.0, 0.0), (1.0, 0.0), (2.0, 0.0), (2.0, 1.0), (2.0, 1.0), (0.0, 1.0), (0.0, 0.0)]);
    for _ in 0..2 {
        let shape = Shape::polygon(&outline).unwrap();
        assert_eq!((shape.vertices().len(), shape.mass_properties(1.0).mass), (4, 2.0));
        outline.reverse();
    }
}

#[test]
fn bad_outlines_are_refused_by_name() {
    let flat = [&[][..], &[(0.0, 0.0), (1.0, 1.0)], &[(0.0, 0.0), (1.0, 1.0), (3.0, 3.0)], &[(1.0, 1.0); 5]];
    for outline in flat {
        assert_eq!(Shape::polygon(&points(outline)), Err(Error::NoArea));
    }
    let dented = points(&[(0.0, 0.0), (2.0, 0.0), (1.0, 0.5), (1.0, 2.0)]);
    assert!(matches!(Shape::polygon(&dented), Err(Error::NotConvex { vertex: 2, .. })));
    let bow_tie = points(&[(0.0, 0.0), (1.0, 1.0), (1.0, 0.0), (0.0, 1.0)]);
    let star: Vec<Vec2> = (0..5).map(|i| heading(i as f32 * 0.8 * std::f32::consts::PI)).collect();
    for outline in [bow_tie, star] {
        assert!(matches!(Shape::polygon(&outline), Err(Error::NotConvex { .. })));
    }
    for size in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert!(matches!(Shape::circle(size), Err(Error::OutOfRange { what: "radius", .. })));
        assert!(matches!(Shape::rect(1.0, size), Err(Error::OutOfRange { what: "height", .. })));
    }
}
