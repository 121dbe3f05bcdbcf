//! A box that moves in a straight line: all that the broadphase needs to know of a ray or shape cast.

use crate::math::{Aabb, Transform, Vec2, max, min};
use crate::tiles::TileGrid;

/// The box is padded by this share of its coordinates, so that rounding never hides a hit.
const ROUNDING: f32 = 8.0 * f32::EPSILON;

#[derive(Clone, Copy, Debug)]
pub(crate) struct AabbCast {
    pub(super) start: Aabb,
    translation: Vec2,
    /// 1 / `translation`, and finite.
    pub(super) inverse_translation: Vec2,
}

impl AabbCast {
    #[inline]
    pub fn new(start: Aabb, translation: Vec2) -> Self {
        let scale = (start.min.abs() + start.max.abs() + translation.abs()).element_sum();
        let inverse_translation =
            translation.map(|part| if part.abs() > 1.0e-20 { 1.0 / part } else { 1.0e20 });
        Self { start: start.grown(ROUNDING * scale), translation, inverse_translation }
    }

    /// Walks a grid a few cells at a time, so that a long cast looks only along its line. A part may be
    /// visited twice. Takes and returns the maximum fraction, as `Tree::trace` does.
    pub(super) fn trace_grid(
        &self,
        grid: &TileGrid,
        frame: Transform,
        mut max_fraction: f32,
        mut visit: impl FnMut(u32) -> f32,
    ) -> f32 {
        let aabb_cast =
            Self::new(self.start.mapped(|point| frame.undo(point)), frame.rotation.undo(self.translation));
        if grid.has_walls() {
            (0..2).for_each(|wall| max_fraction = visit(wall));
        }
        let (near, far) = (
            -aabb_cast.start.max * aabb_cast.inverse_translation,
            (grid.extent() - aabb_cast.start.min) * aabb_cast.inverse_translation,
        );
        let entry = max(max(min(near.x, far.x), min(near.y, far.y)), 0.0);
        let exit = min(min(max(near.x, far.x), max(near.y, far.y)), 1.0);

        let spans = (aabb_cast.translation
            / (2.0 * grid.cell_size() + aabb_cast.start.max - aabb_cast.start.min))
            .abs();
        let count = ((exit - entry) * max(spans.x, spans.y)) as u32 + 1;
        let step = (exit - entry) / count as f32;
        for from in (0..count).map(|index| entry + step * index as f32) {
            if from > max_fraction || step < 0.0 {
                break;
            }
            let area = aabb_cast
                .start
                .mapped(|corner| corner + aabb_cast.translation * from)
                .swept(aabb_cast.translation * step);
            grid.parts_in(area).for_each(|number| max_fraction = visit(number));
        }
        max_fraction
    }
}
