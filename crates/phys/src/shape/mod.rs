//! Shapes. Each is a convex core, grown by a radius: a circle's core is a point, and a capsule's is a
//! rectangle of no height, so that one polygon routine serves both.

mod mass;
mod outline;

use std::sync::Arc;

pub use mass::MassProperties;

use crate::error::Error;
use crate::limits;
use crate::math::{Aabb, Transform, Vec2, clamp, direction_and_length, max, min};
use crate::store::{Digest, Hasher, digest_fields};

/// A corner of a core, with the outward normal of the edge that leaves it, counter-clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Corner {
    pub point: Vec2,
    pub normal: Vec2,
}

digest_fields!(Corner { point, normal });

/// Cores of up to this many corners are stored in place; larger ones are shared between clones.
const INLINE: usize = 4;

#[derive(Clone, Debug, PartialEq)]
enum Core {
    Inline(u8, [Corner; INLINE]),
    Large(Arc<[Corner]>),
}

/// The geometry of a collider, in its body's frame. Cheap to clone.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    core: Core,
    radius: f32,
}

impl Shape {
    /// A circle around the origin.
    pub fn circle(radius: f32) -> Result<Self, Error> {
        limits::size("radius", radius)?;
        Ok(Self::from_corners(&[Corner { point: Vec2::ZERO, normal: Vec2::Y }], radius))
    }

    /// A rectangle around the origin, from its full width and height.
    pub fn rect(width: f32, height: f32) -> Result<Self, Error> {
        limits::size("width", width)?;
        limits::size("height", height)?;
        let (x, y) = (0.5 * width, 0.5 * height);
        let points = [Vec2::new(-x, -y), Vec2::new(x, -y), Vec2::new(x, y), Vec2::new(-x, y)];
        Ok(Self::from_rectangle(points, Vec2::X, 0.0))
    }

    /// Everything within `radius` of the line from `a` to `b`. With `a` on `b` it is a circle.
    pub fn capsule(a: Vec2, b: Vec2, radius: f32) -> Result<Self, Error> {
        limits::point("capsule end", a)?;
        limits::point("capsule end", b)?;
        limits::size("radius", radius)?;
        let (axis, length) = direction_and_length(b - a, Vec2::X);
        if length < limits::MIN_LENGTH {
            return Ok(Self::from_corners(&[Corner { point: a, normal: Vec2::Y }], radius));
        }
        Ok(Self::from_rectangle([a, b, b, a], axis, radius))
    }

    /// A convex polygon, in either winding. Repeated points, and points along an edge, are dropped.
    pub fn polygon(points: &[Vec2]) -> Result<Self, Error> {
        Ok(Self::from_corners(&outline::convex_corners(points)?, 0.0))
    }

    /// The same shape, turned by `angle` about the origin and then moved by `offset`.
    pub fn placed(&self, offset: Vec2, angle: f32) -> Result<Self, Error> {
        limits::point("offset", offset)?;
        limits::scalar("angle", angle)?;
        let frame = Transform::new(offset, angle);
        let place = |corner: &Corner| {
            let point = frame.apply(corner.point);
            limits::point("placed point", point)?;
            Ok(Corner { point, normal: frame.rotation.apply(corner.normal) })
        };
        let corners = self.corners().iter().map(place).collect::<Result<Vec<_>, Error>>()?;
        Ok(Self::from_corners(&corners, self.radius))
    }

    /// How far the shape reaches past its [`vertices`](Self::vertices): zero for a sharp polygon.
    #[inline]
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// A polygon's corners, counter-clockwise; a capsule's two ends; or a circle's centre.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vec2> + '_ {
        let corners = self.corners();
        let is_line = corners.len() == 4 && corners[1].point == corners[2].point;
        corners[..if is_line { 2 } else { corners.len() }].iter().map(|corner| corner.point)
    }

    fn from_rectangle(points: [Vec2; 4], axis: Vec2, radius: f32) -> Self {
        let normals = [-axis.perp(), axis, axis.perp(), -axis];
        Self::from_corners(&[0, 1, 2, 3].map(|i| Corner { point: points[i], normal: normals[i] }), radius)
    }

    fn from_corners(corners: &[Corner], radius: f32) -> Self {
        if corners.len() > INLINE {
            return Self { core: Core::Large(corners.into()), radius };
        }
        let mut inline = [Corner::default(); INLINE];
        inline[..corners.len()].copy_from_slice(corners);
        Self { core: Core::Inline(corners.len() as u8, inline), radius }
    }

    /// What fills a free collider slot.
    pub(crate) fn placeholder() -> Self {
        Self::from_corners(&[Corner::default()], 0.0)
    }

    #[inline(always)]
    pub(crate) fn corners(&self) -> &[Corner] {
        match &self.core {
            Core::Inline(count, corners) => &corners[..usize::from(*count)],
            Core::Large(corners) => corners,
        }
    }

    #[inline]
    pub(crate) fn bounds(&self, frame: Transform) -> Aabb {
        let points = self.corners().iter().map(|corner| Aabb::at(frame.apply(corner.point)));
        points.fold(Aabb::EMPTY, Aabb::union).grown(self.radius)
    }

    /// The distance from `center` to the farthest corner of the core.
    pub(crate) fn core_reach(&self, center: Vec2) -> f32 {
        self.corners().iter().fold(0.0, |reach, corner| max(reach, corner.point.distance(center)))
    }

    /// The radius of a circle that fits inside: about half the shape's thickness.
    pub(crate) fn inner_radius(&self) -> f32 {
        let center = self.mass_properties(1.0).center;
        let depths = self.corners().iter().map(|corner| corner.normal.dot(corner.point - center));
        max(depths.fold(f32::MAX, min), 0.0) + self.radius
    }

    /// The shape's extent along a unit `axis`.
    pub(crate) fn width_along(&self, axis: Vec2) -> f32 {
        let heights = self.corners().iter().map(|corner| corner.point.dot(axis));
        let (low, high) = heights.fold((f32::MAX, f32::MIN), |(low, high), h| (min(low, h), max(high, h)));
        high - low + 2.0 * self.radius
    }

    /// The outward normal of the core where it is nearest to `point`, and the distance along that normal,
    /// which is negative inside. Also the index of the edge there.
    #[inline]
    pub(crate) fn core_distance(&self, point: Vec2) -> (Vec2, f32, usize) {
        let corners = self.corners();
        if let [center] = corners {
            let (normal, distance) = direction_and_length(point - center.point, Vec2::Y);
            return (normal, distance, 0);
        }
        let (mut edge, mut height) = (0, f32::MIN);
        for (index, corner) in corners.iter().enumerate() {
            let above = corner.normal.dot(point - corner.point);
            if above > height {
                (edge, height) = (index, above);
            }
        }
        let Corner { point: start, normal } = corners[edge];
        let end = corners[next(edge, corners.len())].point;
        let along = normal.perp().dot(point - start);
        let nearest = clamp(along, 0.0, normal.perp().dot(end - start));
        if height <= 0.0 || nearest == along {
            return (normal, height, edge);
        }
        let (normal, distance) = direction_and_length(point - if along < 0.0 { start } else { end }, normal);
        (normal, distance, edge)
    }
}

/// The index after `index` around a ring of `count`.
#[inline(always)]
pub(crate) fn next(index: usize, count: usize) -> usize {
    if index + 1 < count { index + 1 } else { 0 }
}

impl Digest for Shape {
    fn digest(&self, hasher: &mut Hasher) {
        self.corners().digest(hasher);
        self.radius.digest(hasher);
    }
}
