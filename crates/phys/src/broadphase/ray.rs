//! A box that moves in a straight line: all that the broadphase needs to know of a ray or shape cast.

use crate::math::{Aabb, Transform, Vec2, max, min};
use crate::tiles::TileGrid;

/// The box is padded by this share of its coordinates, so that rounding never hides a hit.
const ROUNDING: f32 = 8.0 * f32::EPSILON;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Beam {
    pub(super) start: Aabb,
    travel: Vec2,
    /// 1 / `travel`, and finite.
    pub(super) pace: Vec2,
}

impl Beam {
    #[inline]
    pub fn new(start: Aabb, travel: Vec2) -> Self {
        let scale = (start.min.abs() + start.max.abs() + travel.abs()).element_sum();
        let pace = travel.map(|part| if part.abs() > 1.0e-20 { 1.0 / part } else { 1.0e20 });
        Self { start: start.grown(ROUNDING * scale), travel, pace }
    }

    /// Walks a grid a few cells at a time, so that a long beam looks only along its line. A part may be
    /// visited twice. Takes and returns the share of the beam that is of interest.
    pub(super) fn trace_grid(
        &self,
        grid: &TileGrid,
        frame: Transform,
        mut reach: f32,
        mut visit: impl FnMut(u32) -> f32,
    ) -> f32 {
        let beam = Self::new(self.start.mapped(|point| frame.undo(point)), frame.rotation.undo(self.travel));
        if grid.has_walls() {
            (0..2).for_each(|wall| reach = visit(wall));
        }
        let (near, far) = (-beam.start.max * beam.pace, (grid.extent() - beam.start.min) * beam.pace);
        let entry = max(max(min(near.x, far.x), min(near.y, far.y)), 0.0);
        let exit = min(min(max(near.x, far.x), max(near.y, far.y)), 1.0);

        let strides = (beam.travel / (2.0 * grid.cell_size() + beam.start.max - beam.start.min)).abs();
        let count = ((exit - entry) * max(strides.x, strides.y)) as u32 + 1;
        let step = (exit - entry) / count as f32;
        for from in (0..count).map(|index| entry + step * index as f32) {
            if from > reach || step < 0.0 {
                break;
            }
            let area = beam.start.mapped(|corner| corner + beam.travel * from).swept(beam.travel * step);
            grid.for_each_part_in(area, |number| reach = visit(number));
        }
        reach
    }
}
