//! From the two edges that face each other to a manifold, with no branch.

use super::Manifolds;
use crate::simd::{Point, Real, point};

/// A direction shorter than this is none.
const SHORTEST: f32 = 1.0e-12;

/// An edge of a core, counter-clockwise.
#[derive(Clone, Copy)]
pub(super) struct Edge<W> {
    pub start: Point<W>,
    pub end: Point<W>,
    pub index: W,
}

/// The edges at which two cores meet, all in one frame.
pub(super) struct Facing<W: Real> {
    pub edges: [Edge<W>; 2],
    pub radii: [W; 2],
    /// The outward normal of the reference edge, which parts the cores best.
    pub normal: Point<W>,
    pub is_second_reference: W::Mask,
    /// Both cores are points, so neither has an edge to give a normal.
    pub are_points: W::Mask,
}

/// The other edge as the reference edge sees it: a point is (distance along, height above). It runs backwards.
struct Overhead<W> {
    low: Point<W>,
    high: Point<W>,
    /// Of the reference edge.
    length: W,
}

impl<W: Real> Facing<W> {
    #[inline(always)]
    pub fn manifolds(&self, cpu: W::Cpu) -> Manifolds<W> {
        let (flip, [a, b], zero) = (self.is_second_reference, self.edges, W::splat(cpu, 0.0));
        let (start, tangent) = (Point::select(flip, b.start, a.start), point(-self.normal.y, self.normal.x));
        let overhead = Overhead {
            low: self.over_edge(Point::select(flip, a.end, b.end) - start),
            high: self.over_edge(Point::select(flip, a.start, b.start) - start),
            length: tangent.dot(Point::select(flip, b.end, a.end) - start),
        };
        let (radius, other_radius) =
            (self.radii[0] + self.radii[1], W::select(flip, self.radii[0], self.radii[1]));

        let (is_at_corner, nearest, from_corner) = overhead.nearest_corners(cpu, radius);
        let is_at_corner = is_at_corner | self.are_points;
        let corner_distance = from_corner.dot(from_corner).root();
        let direction = from_corner * (W::splat(cpu, 1.0) / corner_distance);
        let is_slanted = is_at_corner & corner_distance.above(W::splat(cpu, SHORTEST));
        let direction = Point::select(is_slanted, direction, point(zero, W::splat(cpu, 1.0)));

        let (overlaps, clipped) = overhead.clipped(cpu);
        let has_two = overlaps & !is_at_corner;
        let deepest = Point::select(overhead.high.y.above(overhead.low.y), overhead.low, overhead.high);
        let (only, distance) = (
            Point::select(is_at_corner, nearest, deepest),
            W::select(is_at_corner, corner_distance, deepest.y),
        );

        let (mut offsets, mut gaps) = (clipped, [zero; 2]);
        for end in 0..2 {
            gaps[end] = W::select(has_two, clipped[end].y, distance) - radius;
            let midway = Point::select(has_two, clipped[end], only)
                - direction * (other_radius + gaps[end] * W::splat(cpu, 0.5));
            offsets[end] = start + tangent * midway.x + self.normal * midway.y;
        }
        let normal = tangent * direction.x + self.normal * direction.y;
        Manifolds {
            normal: Point::select(flip, -normal, normal),
            gap: distance - radius,
            features: [a.index, b.index],
            count: W::select(has_two, W::splat(cpu, 2.0), W::splat(cpu, 1.0)),
            offsets: [
                Point::select(flip, offsets[1], offsets[0]),
                Point::select(flip, offsets[0], offsets[1]),
            ],
            gaps: W::select_each(flip, [gaps[1], gaps[0]], gaps),
        }
    }

    #[inline(always)]
    fn over_edge(&self, from_start: Point<W>) -> Point<W> {
        point(self.normal.cross(from_start), self.normal.dot(from_start))
    }
}

impl<W: Real> Overhead<W> {
    /// Whether some of it lies over the reference edge, and the ends of that part.
    #[inline(always)]
    fn clipped(&self, cpu: W::Cpu) -> (W::Mask, [Point<W>; 2]) {
        let Self { low, high, length } = *self;
        let (from, to) = (low.x.larger(W::splat(cpu, 0.0)), high.x.smaller(length));
        let slope = (high.y - low.y) / (high.x - low.x);
        (
            to.above(from),
            [point(from, low.y + slope * (from - low.x)), point(to, high.y - slope * (high.x - to))],
        )
    }

    /// Whether the cores meet corner to corner; this edge's corner; and the way to it from the other.
    #[inline(always)]
    fn nearest_corners(&self, cpu: W::Cpu, radius: W) -> (W::Mask, Point<W>, Point<W>) {
        let (&Self { low, high, length }, zero) = (self, W::splat(cpu, 0.0));
        // Sharp cores that overlap along the edge are parted by its normal alone.
        let passes_by = !(high.x.above(zero) & length.above(low.x));
        let may = low.y.smaller(high.y).above(zero) & (passes_by | radius.above(zero));
        let (is_low, from_low) = self.beyond(cpu, low, high);
        let (is_high, from_high) = self.beyond(cpu, high, low);
        (
            may & (is_low | is_high),
            Point::select(is_low, low, high),
            Point::select(is_low, from_low, from_high),
        )
    }

    /// Whether `end` lies past an end of the reference edge and leads away from it, and the way from there.
    #[inline(always)]
    fn beyond(&self, cpu: W::Cpu, end: Point<W>, other_end: Point<W>) -> (W::Mask, Point<W>) {
        let zero = W::splat(cpu, 0.0);
        let from_corner = point(end.x - end.x.smaller(self.length).larger(zero), end.y);
        (from_corner.x.magnitude().above(zero) & !zero.above(from_corner.dot(other_end - end)), from_corner)
    }
}
