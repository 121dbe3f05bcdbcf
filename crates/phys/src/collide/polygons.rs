//! Two convex cores: find the axis that parts them best, then clip the facing edge to it.

use super::{Manifold, ManifoldPoint, Tolerance};
use crate::math::{Transform, Vec2, direction_and_length, max, min};
use crate::shape::{Corner, next};

/// The share of the slop by which the second shape's axis must win, so that ties do not flicker.
const AXIS_PREFERENCE: f32 = 0.1;

/// The manifold in the first core's frame.
#[inline(always)]
pub(super) fn collide(
    cores: [&[Corner]; 2],
    radii: [f32; 2],
    second_in_first: Transform,
    tolerance: Tolerance,
) -> Manifold {
    let first_in_second = second_in_first.relative(Transform::default());
    let radius = radii[0] + radii[1];

    let (first_edge, first_distance) = best_axis(cores[0], cores[1], second_in_first);
    if first_distance - radius > tolerance.reach {
        return Manifold::apart(cores[0][first_edge].normal, first_distance - radius);
    }
    let (second_edge, second_distance) = best_axis(cores[1], cores[0], first_in_second);
    if second_distance - radius > tolerance.reach {
        let normal = second_in_first.rotation.apply(cores[1][second_edge].normal);
        return Manifold::apart(-normal, second_distance - radius);
    }

    if second_distance > first_distance + AXIS_PREFERENCE * tolerance.slop {
        let manifold = clip(cores[1], second_edge, cores[0], first_in_second, [radii[1], radii[0]]);
        manifold.flipped().transformed(second_in_first)
    } else {
        clip(cores[0], first_edge, cores[1], second_in_first, radii)
    }
}

/// A core against an edge that has no ends, in the edge's frame.
#[inline(never)]
pub(crate) fn with_plane(plane: Corner, core: &[Corner], frame: Transform, radii: [f32; 2]) -> Manifold {
    let facing = facing_edge(core, frame.rotation.undo(plane.normal));
    let points = [next(facing, core.len()), facing].map(|corner| {
        let point = frame.apply(core[corner].point);
        let gap = plane.normal.dot(point - plane.point) - radii[0] - radii[1];
        ManifoldPoint { offset: point - plane.normal * (radii[1] + 0.5 * gap), gap }
    });
    let count = if points[0].offset == points[1].offset { 1 } else { 2 };
    Manifold {
        normal: plane.normal,
        gap: min(points[0].gap, points[1].gap),
        features: [0, facing as u16],
        count,
        points,
    }
}

/// The edge of `core` that `other` is farthest above, and by how much.
#[inline(always)]
fn best_axis(core: &[Corner], other: &[Corner], other_frame: Transform) -> (usize, f32) {
    match (<&[Corner; 4]>::try_from(core), <&[Corner; 4]>::try_from(other)) {
        (Ok(core), Ok(other)) => best_axis_of_quads(core, other, other_frame),
        _ => best_axis_by_walking(core, other, other_frame),
    }
}

/// Boxes and capsules: all sixteen heights, with no branch.
#[inline(always)]
fn best_axis_of_quads(core: &[Corner; 4], other: &[Corner; 4], other_frame: Transform) -> (usize, f32) {
    let mut heights = [f32::MAX; 4];
    for corner in other {
        let point = other_frame.apply(corner.point);
        for (height, edge) in heights.iter_mut().zip(core) {
            *height = min(*height, edge.normal.dot(point - edge.point));
        }
    }
    let mut best = (0, heights[0]);
    for (edge, &height) in heights.iter().enumerate().skip(1) {
        best = if height > best.1 { (edge, height) } else { best };
    }
    best
}

/// As the normals turn, the lowest corner of `other` moves the same way round, so one lap of each does.
fn best_axis_by_walking(core: &[Corner], other: &[Corner], other_frame: Transform) -> (usize, f32) {
    let mut best = (0, f32::MIN);
    let mut lowest = lowest_corner(other, other_frame.rotation.undo(core[0].normal));
    for (edge, corner) in core.iter().enumerate() {
        let normal = other_frame.rotation.undo(corner.normal);
        // Edge directions come from normals, which a capsule's ends have although they have no length.
        for _ in 0..other.len() {
            if normal.dot(other[lowest].normal.perp()) >= 0.0 {
                break;
            }
            lowest = next(lowest, other.len());
        }
        let height = corner.normal.dot(other_frame.apply(other[lowest].point) - corner.point);
        if height > best.1 {
            best = (edge, height);
        }
    }
    best
}

/// The corner of a core that lies farthest against `normal`.
fn lowest_corner(core: &[Corner], normal: Vec2) -> usize {
    let edge = facing_edge(core, normal);
    if normal.dot(core[edge].normal.perp()) < 0.0 { next(edge, core.len()) } else { edge }
}

/// The edge of a core that best faces against `normal`.
#[inline(always)]
fn facing_edge(core: &[Corner], normal: Vec2) -> usize {
    let mut best = (0, f32::MAX);
    for (edge, corner) in core.iter().enumerate() {
        let alignment = corner.normal.dot(normal);
        best = if alignment < best.1 { (edge, alignment) } else { best };
    }
    best.0
}

/// The part of `other`'s facing edge that lies over `edge` of `core`, in `core`'s frame.
#[inline(always)]
fn clip(core: &[Corner], edge: usize, other: &[Corner], other_frame: Transform, radii: [f32; 2]) -> Manifold {
    let Corner { point: start, normal } = core[edge];
    let tangent = normal.perp();
    let length = tangent.dot(core[next(edge, core.len())].point - start);
    let facing = facing_edge(other, other_frame.rotation.undo(normal));
    let features = [edge as u16, facing as u16];
    let radius = radii[0] + radii[1];

    // From here a point is (distance along the edge, height above it). The facing edge runs backwards.
    let over_edge = |corner: usize| {
        let from_start = other_frame.apply(other[corner].point) - start;
        Vec2::new(tangent.dot(from_start), normal.dot(from_start))
    };
    let from_edge = |v: Vec2| tangent * v.x + normal * v.y;
    let (low, high) = (over_edge(next(facing, other.len())), over_edge(facing));
    let distance = min(low.y, high.y);

    if distance > 0.0
        && let Some((point, corner)) = nearest_corners(low, high, length, radius > 0.0)
    {
        let (normal, distance) = direction_and_length(from_edge(point - corner), normal);
        return Manifold::single(normal, distance, start + from_edge(point), radii, features);
    }

    let (from, to) = (max(low.x, 0.0), min(high.x, length));
    if to <= from {
        let deepest = if low.y < high.y { low } else { high };
        return Manifold::single(normal, distance, start + from_edge(deepest), radii, features);
    }
    let slope = (high.y - low.y) / (high.x - low.x);
    let point = |along: f32, height: f32| {
        let gap = height - radius;
        ManifoldPoint { offset: start + from_edge(Vec2::new(along, radii[0] + 0.5 * gap)), gap }
    };
    let points = [point(from, low.y + slope * (from - low.x)), point(to, high.y - slope * (high.x - to))];
    Manifold { normal, gap: distance - radius, features, count: 2, points }
}

/// An end of the facing edge and an end of the reference edge, if the cores meet corner to corner.
#[inline(always)]
fn nearest_corners(low: Vec2, high: Vec2, length: f32, rounded: bool) -> Option<(Vec2, Vec2)> {
    let passes_by = high.x <= 0.0 || low.x >= length;
    if !passes_by && !rounded {
        return None;
    }
    [(low, high), (high, low)].into_iter().find_map(|(point, other_end)| {
        let corner = Vec2::new(if point.x < 0.0 { 0.0 } else { length }, 0.0);
        let beyond = point.x < 0.0 || point.x > length;
        (beyond && (point - corner).dot(other_end - point) >= 0.0).then_some((point, corner))
    })
}
