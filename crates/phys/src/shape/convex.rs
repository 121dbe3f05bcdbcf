//! A convex shape: its constructors, and the geometry that collision needs.

use std::sync::Arc;

use super::corner::{Corner, next};
use super::{concave, outline};
use crate::error::Error;
use crate::limits;
use crate::math::{Aabb, Transform, Vec2, clamp, direction_and_length, max, min};
use crate::store::{Digest, Hasher};

/// This many corners are stored in place.
const INLINE: usize = 4;

/// The geometry of a collider, in its body's frame. Cheap to clone.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    /// The first corners. If there are fewer, the first of them fills the rest.
    head: [Corner; INLINE],
    /// All of them, if there are more. Clones share these.
    large: Option<Arc<[Corner]>>,
    count: u32,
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

    /// A capsule: all points within `radius` of the segment from `a` to `b`. If they coincide, it is a circle.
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

    /// The smallest convex polygon that holds all the points, which may come in any order.
    pub fn hull(points: &[Vec2]) -> Result<Self, Error> {
        Self::polygon(&outline::hull(points)?)
    }

    /// Any outline that does not cross itself, in either winding, split exactly into convex polygons.
    /// Add each as a collider of the same body.
    pub fn concave(points: &[Vec2]) -> Result<Vec<Self>, Error> {
        let parts = concave::split(points)?.into_iter().map(|part| Self::polygon(&part));
        // A part thinner than the smallest size adds nothing to the outline.
        let parts: Vec<Self> = parts.filter(|part| *part != Err(Error::NoArea)).collect::<Result<_, _>>()?;
        if parts.is_empty() { Err(Error::NoArea) } else { Ok(parts) }
    }

    /// A line with no thickness and no mass, solid from both sides.
    pub fn segment(a: Vec2, b: Vec2) -> Result<Self, Error> {
        limits::point("segment end", a)?;
        limits::point("segment end", b)?;
        let (axis, length) = direction_and_length(b - a, Vec2::X);
        if length < limits::MIN_LENGTH {
            Err(Error::NoLength)
        } else {
            Ok(Self::from_rectangle([a, b, b, a], axis, 0.0))
        }
    }

    /// The segments from each point to the next; repeat the first point to close a loop. Add each as a collider.
    /// On a fixed or kinematic body, things slide over the joins as over one piece.
    pub fn chain(points: &[Vec2]) -> Result<Vec<Self>, Error> {
        limits::count("the number of points", points.len(), limits::MAX_POINTS)?;
        let links = points.windows(2).map(|ends| Self::segment(ends[0], ends[1]));
        let links: Vec<Self> =
            links.filter(|link| *link != Err(Error::NoLength)).collect::<Result<_, _>>()?;
        if links.is_empty() { Err(Error::NoLength) } else { Ok(links) }
    }

    /// A half-plane: everything behind the line through `point`, where `normal` points out. Only for fixed bodies.
    pub fn half_plane(point: Vec2, normal: Vec2) -> Result<Self, Error> {
        limits::point("point", point)?;
        Ok(Self::from_corners(&[Corner { point, normal: limits::direction("normal", normal)? }], 0.0))
    }

    /// The same shape grown by `radius` on all sides, which rounds its corners.
    pub fn rounded(&self, radius: f32) -> Result<Self, Error> {
        limits::size("radius", radius)?;
        limits::size("radius", self.radius + radius)?;
        Error::unless(self.plane().is_none(), "rounding a half-plane")?;
        Ok(Self { radius: self.radius + radius, ..self.clone() })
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

    /// The outward normal, if it is a half-plane.
    pub fn half_plane_normal(&self) -> Option<Vec2> {
        self.plane().map(|plane| plane.normal)
    }

    /// A polygon's corners, counter-clockwise; the two ends of a capsule or segment; a circle's centre; or a
    /// point on a half-plane's edge.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vec2> + '_ {
        let corners = self.corners();
        let is_line = corners.len() == 4 && corners[1].point == corners[2].point;
        corners[..if is_line { 2 } else { corners.len() }].iter().map(|corner| corner.point)
    }

    /// A box of any size, even none.
    pub(crate) fn from_bounds(Aabb { min, max }: Aabb) -> Self {
        Self::from_rectangle([min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)], Vec2::X, 0.0)
    }

    fn from_rectangle(points: [Vec2; 4], axis: Vec2, radius: f32) -> Self {
        let normals = [-axis.perp(), axis, axis.perp(), -axis];
        Self::from_corners(&[0, 1, 2, 3].map(|i| Corner { point: points[i], normal: normals[i] }), radius)
    }

    pub(crate) fn from_corners(corners: &[Corner], radius: f32) -> Self {
        let head = std::array::from_fn(|index| *corners.get(index).unwrap_or(&corners[0]));
        Self {
            head,
            large: (corners.len() > INLINE).then(|| corners.into()),
            count: corners.len() as u32,
            radius,
        }
    }

    /// Each row is a point and a normal.
    #[cfg(feature = "serde")]
    pub(crate) fn from_saved(rows: &[[f32; 4]], radius: f32) -> Result<Self, Error> {
        // Loose, since placing a shape rounds it.
        const NORMAL_TOLERANCE: f32 = 0.01;
        limits::count("the number of points", rows.len(), limits::MAX_VERTICES)?;
        limits::within("radius", radius, 0.0, limits::MAX_LENGTH)?;
        let corner = |&[x, y, normal_x, normal_y]: &[f32; 4]| Corner {
            point: Vec2::new(x, y),
            normal: Vec2::new(normal_x, normal_y),
        };
        let corners: Vec<Corner> = rows.iter().map(corner).collect();
        for (vertex, corner) in corners.iter().enumerate() {
            limits::point("polygon point", corner.point)?;
            let is_unit = (corner.normal.length() - 1.0).abs() < NORMAL_TOLERANCE;
            if !is_unit
                || corner.normal.perp_dot(corners[next(vertex, corners.len())].normal) < -NORMAL_TOLERANCE
            {
                return Err(Error::NotConvex { vertex });
            }
        }
        if matches!(corners.len(), 0 | 2) {
            Err(Error::NoArea)
        } else {
            Ok(Self::from_corners(&corners, radius))
        }
    }

    /// Stands in for a shape that is not known yet.
    pub(crate) fn unit_circle() -> Self {
        Self::from_corners(&[Corner { point: Vec2::ZERO, normal: Vec2::Y }], 1.0)
    }

    /// What fills a free collider slot.
    pub(crate) fn placeholder() -> Self {
        Self::from_corners(&[Corner::default()], 1.0)
    }

    #[inline(always)]
    pub(crate) fn corners(&self) -> &[Corner] {
        self.large.as_deref().unwrap_or(&self.head[..INLINE.min(self.count as usize)])
    }

    #[inline(always)]
    pub(crate) fn corner_count(&self) -> u32 {
        self.count
    }

    /// Past the last corner this is the first again: an edge of no length, which changes no result.
    #[inline(always)]
    pub(crate) fn padded_corner(&self, index: usize) -> &Corner {
        self.head.get(index).unwrap_or_else(|| self.corners().get(index).unwrap_or(&self.head[0]))
    }

    #[inline(always)]
    pub(crate) fn plane(&self) -> Option<Corner> {
        match self.corners() {
            [edge] if self.radius == 0.0 => Some(*edge),
            _ => None,
        }
    }

    /// Like `bounds`, for any shape. A half-plane that is square to the axes gets one true side.
    pub(crate) fn any_bounds(&self, frame: Transform) -> Aabb {
        let Some(plane) = self.plane() else { return self.bounds(frame) };
        let (point, normal) = (frame.apply(plane.point), frame.rotation.apply(plane.normal));
        let mut bounds = Aabb::EVERYWHERE;
        for axis in (0..2).filter(|axis| normal[1 - axis] == 0.0) {
            (if normal[axis] > 0.0 { &mut bounds.max } else { &mut bounds.min })[axis] = point[axis];
        }
        bounds
    }

    /// Not for half-planes.
    #[inline]
    pub(crate) fn bounds(&self, frame: Transform) -> Aabb {
        let at = |corner: &Corner| Aabb::at(frame.apply(corner.point));
        let [a, b, c, d] = &self.head;
        let head = at(a).union(at(b)).union(at(c).union(at(d)));
        self.large
            .iter()
            .flat_map(|corners| &corners[INLINE..])
            .map(at)
            .fold(head, Aabb::union)
            .grown(self.radius)
    }

    /// The distance from `center` to the farthest corner of the core.
    pub(crate) fn core_radius(&self, center: Vec2) -> f32 {
        self.corners().iter().fold(0.0, |reach, corner| max(reach, corner.point.distance(center)))
    }

    /// How far the core reaches along a unit `direction`.
    #[inline(always)]
    pub(crate) fn core_reach(&self, direction: Vec2) -> f32 {
        self.corners().iter().map(|corner| corner.point.dot(direction)).fold(f32::MIN, max)
    }

    /// The radius of a circle that fits inside: about half the shape's thickness. It scales tolerances, so
    /// a segment counts as a tenth of its length.
    pub(crate) fn inner_radius(&self, center: Vec2) -> f32 {
        let depths = self.corners().iter().map(|corner| corner.normal.dot(corner.point - center));
        match self.vertices().len() {
            1 if self.radius == 0.0 => limits::MAX_LENGTH,
            2 if self.radius == 0.0 => 0.2 * self.core_radius(center),
            _ => max(depths.fold(f32::MAX, min), 0.0) + self.radius,
        }
    }

    /// Its farthest point along a unit `direction`. Not for half-planes.
    pub(crate) fn support(&self, direction: Vec2) -> Vec2 {
        let points = self.corners().iter().map(|corner| corner.point);
        let farthest = points
            .reduce(|best, point| if point.dot(direction) > best.dot(direction) { point } else { best });
        farthest.unwrap_or_default() + direction * self.radius
    }

    /// The outward normal of the surface where it is nearest to `point`, and the distance; negative inside.
    pub(crate) fn distance(&self, point: Vec2) -> (Vec2, f32) {
        if let Some(plane) = self.plane() {
            return (plane.normal, plane.normal.dot(point - plane.point));
        }
        let (normal, distance, _) = self.core_distance(point);
        (normal, distance - self.radius)
    }

    /// The outward normal of the core where it is nearest to `point`, and the distance along that normal,
    /// which is negative inside. Also the index of the edge there. Not for half-planes.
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

impl Digest for Shape {
    fn digest(&self, hasher: &mut Hasher) {
        self.corners().digest(hasher);
        self.radius.digest(hasher);
    }
}
