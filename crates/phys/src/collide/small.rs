//! Shapes of a few corners, a pair to a lane. Every corner is measured against every edge.

use super::clip::{Edge, Facing};
use super::{AXIS_PREFERENCE, Couple, Manifolds};
use crate::shape::Shape;
use crate::simd::{Frame, Point, Real, Wide, each_lane, point};

/// A core, padded to `M` corners, and its radius.
#[derive(Clone, Copy)]
pub(crate) struct Outline<W, const M: usize> {
    points: [Point<W>; M],
    normals: [Point<W>; M],
    radius: W,
    /// Before the padding.
    corners: W,
}

impl<W: Real, const M: usize> Outline<W, M> {
    /// For shapes of at most `M` corners. Not for half-planes.
    #[inline(always)]
    pub fn load<const N: usize>(cpu: W::Cpu, shapes: [&Shape; N]) -> Self
    where
        W: Wide<N>,
    {
        let radius = W::load(cpu, &each_lane(|lane| shapes[lane].radius()));
        let corners = W::load(cpu, &each_lane(|lane| shapes[lane].corner_count() as i32 as f32));
        let mut outline =
            Self { points: [point(radius, radius); M], normals: [point(radius, radius); M], radius, corners };
        for index in 0..M {
            let [x, y, normal_x, normal_y] = W::pick(cpu, shapes, |shape| shape.padded_corner(index).row());
            (outline.points[index], outline.normals[index]) = (point(x, y), point(normal_x, normal_y));
        }
        outline
    }

    #[inline(always)]
    fn placed(mut self, frame: &Frame<W>) -> Self {
        for index in 0..M {
            self.points[index] = self.points[index].rotated(frame.turn) + frame.origin;
            self.normals[index] = self.normals[index].rotated(frame.turn);
        }
        self
    }

    #[inline(always)]
    fn is_point(&self, cpu: W::Cpu) -> W::Mask {
        W::splat(cpu, 1.5).above(self.corners)
    }

    /// How far `other` is above each edge.
    #[inline(always)]
    fn heights(&self, other: &Self) -> [W; M] {
        let mut heights = [self.radius; M];
        for (edge, height) in heights.iter_mut().enumerate() {
            let normal = self.normals[edge];
            let mut lowest = normal.dot(other.points[0]);
            for corner in 1..M {
                lowest = normal.dot(other.points[corner]).smaller(lowest);
            }
            *height = lowest - normal.dot(self.points[edge]);
        }
        heights
    }

    /// The greatest of the heights, and that edge's normal. A point has no edges to offer.
    #[inline(always)]
    fn best_axis(&self, cpu: W::Cpu, heights: &[W; M]) -> (W, Point<W>) {
        let (mut best, mut normal) = (heights[0], self.normals[0]);
        for (edge, &height) in heights.iter().enumerate().skip(1) {
            (best, normal) =
                (height.larger(best), Point::select(height.above(best), self.normals[edge], normal));
        }
        (W::select(self.is_point(cpu), W::splat(cpu, f32::MIN), best), normal)
    }

    /// The edge of the best axis if this is the reference, and else the one that best faces `normal`.
    #[inline(always)]
    fn edge(&self, cpu: W::Cpu, is_reference: W::Mask, heights: &[W; M], normal: Point<W>) -> Edge<W> {
        let mut best = W::select(is_reference, heights[0], -self.normals[0].dot(normal));
        let mut edge = Edge { start: self.points[0], end: self.points[1], index: W::splat(cpu, 0.0) };
        for (index, &height) in heights.iter().enumerate().skip(1) {
            let merit = W::select(is_reference, height, -self.normals[index].dot(normal));
            let is_better = merit.above(best);
            best = merit.larger(best);
            edge = Edge {
                start: Point::select(is_better, self.points[index], edge.start),
                end: Point::select(is_better, self.points[(index + 1) % M], edge.end),
                index: W::select(is_better, W::splat(cpu, index as f32), edge.index),
            };
        }
        edge
    }
}

impl<W: Real, const M: usize> Couple<W> for [Outline<W, M>; 2] {
    #[inline(always)]
    fn manifolds(&self, cpu: W::Cpu, frames: &[Frame<W>; 2], slop: f32) -> Manifolds<W> {
        // Working in one shape's frame keeps precision far from the origin.
        let (a, b) = (&self[0], &self[1].placed(&frames[0].relative(&frames[1])));
        let heights = [a.heights(b), b.heights(a)];
        let (first, second) = (a.best_axis(cpu, &heights[0]), b.best_axis(cpu, &heights[1]));
        let flip = second.0.above(first.0 + W::splat(cpu, AXIS_PREFERENCE * slop));
        let normal = Point::select(flip, second.1, first.1);
        let facing = Facing {
            edges: [a.edge(cpu, !flip, &heights[0], normal), b.edge(cpu, flip, &heights[1], normal)],
            radii: [a.radius, b.radius],
            normal,
            is_second_reference: flip,
            are_points: a.is_point(cpu) & b.is_point(cpu),
        };
        facing.manifolds(cpu).rotated(frames[0].turn)
    }
}
