//! Shapes as polygons, and the part of a polygon that lies behind some planes.

use std::f32::consts::TAU;
use std::ops::Range;
use std::sync::Arc;

use crate::body::Bodies;
use crate::math::{Rotation, Vec2, clamp, inverse, trig};
use crate::shape::Shape;

/// The sides of a collider's whole circle. A ball then floats within a thousandth of its radius of the right depth.
const COLLIDER_SIDES: f32 = 32.0;
/// The most sides of a region's whole circle, which is then within a slop of round up to a radius of 300 m.
const MAX_REGION_SIDES: f32 = 1024.0;

/// Keeps the points p for which normal · p ≤ offset.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plane {
    pub normal: Vec2,
    pub offset: f32,
}

/// Visits the corners of a polygon with the area of `shape`, counter-clockwise. Not for half-planes.
fn for_each_corner(shape: &Shape, mut visit: impl FnMut(Vec2)) {
    let (corners, radius) = (shape.corners(), shape.radius());
    if radius == 0.0 {
        return shape.vertices().for_each(visit);
    }
    let is_circle = corners.len() == 1;
    for (index, corner) in corners.iter().enumerate() {
        let from = corners[(index + corners.len() - 1) % corners.len()].normal;
        let turn = turn_at(corners.len(), from, corner.normal);
        // Less a little, so that rounding adds no piece to a right angle.
        let pieces = (turn * COLLIDER_SIDES / TAU - 0.01).ceil();
        let step = turn * inverse(pieces);
        let (half, rotation) = (Rotation::new(0.5 * step), Rotation::new(step));
        // The corners lie k radii out, so that the triangles between them have the area of the sector. With n pieces of δ
        // and two ends on the arc, (n - 1) k² sin δ + 2 k sin(δ / 2) = n δ.
        let (chords, end) = if is_circle { (pieces, 0.0) } else { (pieces - 1.0, half.sin) };
        let k = turn * inverse(end + (end * end + chords * rotation.sin * turn).sqrt());
        let mut arm = half.apply(from) * (radius * k);
        if !is_circle {
            visit(corner.point + from * radius);
        }
        for _ in 0..pieces as u32 {
            visit(corner.point + arm);
            arm = rotation.apply(arm);
        }
        if !is_circle {
            visit(corner.point + corner.normal * radius);
        }
    }
}

/// Planes that bound `shape` to within about `tolerance`.
pub(super) fn planes_of(shape: &Shape, tolerance: f32) -> Arc<[Plane]> {
    let (corners, radius) = (shape.corners(), shape.radius());
    let tangent =
        |point: Vec2, normal: Vec2, radius: f32| Plane { normal, offset: normal.dot(point) + radius };
    let mut planes = Vec::new();
    // A chord over δ is r δ² / 12 from the arc with its area.
    let sides = clamp(TAU * (radius / (12.0 * tolerance)).sqrt(), COLLIDER_SIDES, MAX_REGION_SIDES);
    for (index, corner) in corners.iter().enumerate() {
        planes.push(tangent(corner.point, corner.normal, radius));
        let from = corners[(index + corners.len() - 1) % corners.len()].normal;
        let turn = if radius > 0.0 { turn_at(corners.len(), from, corner.normal) } else { 0.0 };
        let pieces = (turn * sides / TAU).ceil();
        let step = turn * inverse(pieces);
        for piece in 0..pieces as u32 {
            let normal = trig::heading((piece as f32 + 0.5) * step).rotate(from);
            planes.push(tangent(corner.point, normal, radius * (1.0 - step * step / 24.0)));
        }
    }
    planes.into()
}

/// The angle between the normals of the two edges at a corner, of a core with `count` corners.
fn turn_at(count: usize, from: Vec2, to: Vec2) -> f32 {
    if count == 1 { TAU } else { trig::atan2(from.perp_dot(to).abs(), from.dot(to)) }
}

/// Replaces a convex `polygon` with its part behind `plane` (Sutherland and Hodgman). It may be a line.
pub(super) fn clip(polygon: &mut Vec<Vec2>, plane: Plane, spare: &mut Vec<Vec2>) {
    let height = |point: Vec2| plane.normal.dot(point) - plane.offset;
    if polygon.iter().all(|&point| height(point) <= 0.0) {
        return;
    }
    spare.clear();
    let mut last = polygon[polygon.len() - 1];
    for &point in polygon.iter() {
        let (before, now) = (height(last), height(point));
        if (before <= 0.0) != (now <= 0.0) {
            spare.push(last + (point - last) * (before / (before - now)));
        }
        if now <= 0.0 {
            spare.push(point);
        }
        last = point;
    }
    std::mem::swap(polygon, spare);
}

/// The integrals of 1, p and |p|² over an area.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Moments {
    pub area: f32,
    pub first: Vec2,
    pub second: f32,
}

impl Moments {
    /// Adds a polygon that has a corner.
    pub fn add(&mut self, polygon: &[Vec2]) {
        // Measuring from a corner keeps precision for a small part far from its body's centre.
        let (origin, mut own) = (polygon[0], Self::default());
        for pair in polygon[1..].windows(2) {
            let (a, b) = (pair[0] - origin, pair[1] - origin);
            let area = 0.5 * a.perp_dot(b);
            own.area += area;
            own.first += (a + b) * (area / 3.0);
            own.second += area * (a.dot(a) + a.dot(b) + b.dot(b)) / 6.0;
        }
        self.area += own.area;
        self.first += own.first + origin * own.area;
        self.second += own.second + 2.0 * origin.dot(own.first) + own.area * origin.length_squared();
    }
}

/// One collider's corners in [`Outlines::points`].
#[derive(Clone, Debug)]
struct Outline {
    points: Range<usize>,
    layers: u32,
}

/// The solid colliders of some bodies, as polygons in their bodies' frames, about their centres of mass. They turn with the
/// body, so that a ball is one rigid polygon, and its corners do no work.
#[derive(Debug, Default)]
pub(crate) struct Outlines {
    list: Vec<Outline>,
    points: Vec<Vec2>,
}

impl Outlines {
    pub fn clear(&mut self) {
        self.list.clear();
        self.points.clear();
    }

    /// Returns where the body's are.
    pub fn add(&mut self, bodies: &Bodies, body: u32, center: Vec2) -> Range<usize> {
        let first = self.list.len();
        let colliders = bodies.colliders_of(body).map(|slot| &bodies.colliders[slot]);
        for collider in colliders.filter(|collider| !collider.role.is_sensor) {
            let start = self.points.len();
            for_each_corner(&collider.shape, |point| self.points.push(point - center));
            self.list.push(Outline { points: start..self.points.len(), layers: collider.filter.layers });
        }
        first..self.list.len()
    }

    /// Those of one body that are on a layer in `mask`.
    pub(super) fn of(&self, body: Range<usize>, mask: u32) -> impl Iterator<Item = &[Vec2]> {
        let outlines = self.list[body].iter().filter(move |outline| outline.layers & mask != 0);
        outlines.map(|outline| &self.points[outline.points.clone()])
    }
}
