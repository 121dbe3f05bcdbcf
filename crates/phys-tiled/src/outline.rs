//! Converts an object's geometry to the engine's shapes, under any affine transform.

use std::f32::consts::TAU;

use phys::limits::MIN_LENGTH;
use phys::{Error, Shape, Vec2, trig};

use crate::affine::Affine;
use crate::object::Geometry;

const ELLIPSE_CORNERS: u32 = 24;
const UNIT_BOX: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
/// The relative distortion up to which a circle is still a circle.
const ROUNDNESS: f32 = 1.0e-3;

/// What is too thin to have an area becomes segments. What is too short for that gives [`Error::NoLength`].
pub(crate) fn shapes(geometry: &Geometry, size: Vec2, to_world: Affine) -> Result<Vec<Shape>, Error> {
    let mut points: Vec<Vec2> = geometry.points().iter().map(|&point| to_world.point(point)).collect();
    match geometry {
        Geometry::Marker => Ok(Vec::new()),
        Geometry::Polyline(_) => Shape::chain(&points),
        // A polygon that the engine cannot fill, such as one that crosses itself, collides along its edges.
        Geometry::Polygon(_) => Shape::concave(&points).or_else(|_| {
            points.extend(points.first().copied());
            Shape::chain(&points)
        }),
        Geometry::Rect | Geometry::Ellipse | Geometry::Capsule => {
            let shape = match convex(geometry, size, to_world) {
                // Rounding can also fold a sliver over.
                Err(Error::NoArea | Error::NotConvex { .. }) => long_axis(size, to_world),
                shape => shape,
            };
            Ok(vec![shape?])
        }
    }
}

fn convex(geometry: &Geometry, size: Vec2, to_world: Affine) -> Result<Shape, Error> {
    if *geometry == Geometry::Rect {
        return Shape::polygon(&UNIT_BOX.map(|fraction| to_world.point(fraction * size)));
    }
    // Both are an ellipse swept from -end to end. A capsule's is a circle, and an ellipse's sweep is zero.
    let half = 0.5 * size.abs();
    let shorter = if half.x < half.y { half.x } else { half.y };
    let radii = if *geometry == Geometry::Capsule { Vec2::splat(shorter) } else { half };
    let (center, end) = (to_world.point(0.5 * size), to_world.vector(half - radii));
    let (across, down) = (to_world.x_axis * radii.x, to_world.y_axis * radii.y);

    let radius = across.length();
    let is_round = (down.length() - radius).abs() <= ROUNDNESS * radius
        && across.dot(down).abs() <= ROUNDNESS * radius * radius;
    if !is_round {
        let corners = (0..ELLIPSE_CORNERS).flat_map(|corner| {
            let out = trig::heading(TAU * corner as f32 / ELLIPSE_CORNERS as f32);
            let rim = center + across * out.x + down * out.y;
            [rim - end, rim + end]
        });
        Shape::hull(&corners.collect::<Vec<_>>())
    } else if radius < MIN_LENGTH {
        Err(Error::NoArea)
    } else {
        Shape::capsule(center - end, center + end, radius)
    }
}

fn long_axis(size: Vec2, to_world: Affine) -> Result<Shape, Error> {
    let (across, down) = (to_world.x_axis * size.x, to_world.y_axis * size.y);
    let half = 0.5 * if across.length() > down.length() { across } else { down };
    let center = to_world.point(0.5 * size);
    Shape::segment(center - half, center + half)
}
