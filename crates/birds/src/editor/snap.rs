//! Pulling what is placed onto the grid, and flush with its neighbours.

use birds_rules::phys::Vec2;

/// Metres.
pub const GRID: f32 = 0.2;
const GRID_DEGREES: f32 = 15.0;
/// Metres. Only a piece this near counts as a neighbour.
const NEAR: f32 = 2.5;

#[derive(Clone, Copy, Debug)]
pub struct Snap {
    pub to_grid: bool,
    pub to_neighbours: bool,
}

impl Default for Snap {
    fn default() -> Self {
        Self { to_grid: true, to_neighbours: true }
    }
}

impl Snap {
    pub fn point(self, point: Vec2) -> Vec2 {
        if self.to_grid { (point / GRID).round() * GRID } else { point }
    }

    pub fn degrees(self, degrees: f32) -> f32 {
        if self.to_grid { (degrees / GRID_DEGREES).round() * GRID_DEGREES } else { degrees }
    }

    /// The nudge for a box. An edge or middle within `reach` of a neighbour's, or of the ground, lines up with it.
    /// Along an axis with none, its bottom left corner goes to the grid.
    pub fn nudge(self, [low, high]: [Vec2; 2], others: &[[Vec2; 2]], reach: f32) -> Vec2 {
        let lines =
            |[low, high]: [Vec2; 2], axis: usize| [low[axis], high[axis], 0.5 * (low[axis] + high[axis])];
        let along = |axis: usize| {
            let near =
                others.iter().filter(|other| (other[0] - high).max(low - other[1]).max_element() < NEAR);
            let nudges = near.flat_map(|&other| {
                let ([a, b, middle], [c, d, own_middle]) = (lines(other, axis), lines([low, high], axis));
                [a - c, a - d, b - c, b - d, middle - own_middle]
            });
            let nudges = nudges
                .chain((axis == 1).then_some(-low.y))
                .filter(|nudge| self.to_neighbours && nudge.abs() < reach);
            nudges.min_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or((self.point(low) - low)[axis])
        };
        Vec2::new(along(0), along(1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_neighbour_outranks_the_grid() {
        let (post, plank) =
            ([Vec2::ZERO, Vec2::new(0.4, 2.07)], [Vec2::new(-1.03, 2.2), Vec2::new(2.97, 2.6)]);
        assert!(Snap::default().nudge(plank, &[post], 0.2).distance(Vec2::new(0.03, -0.13)) < 1.0e-5);
        assert_eq!(Snap { to_grid: false, to_neighbours: false }.nudge(plank, &[post], 0.2), Vec2::ZERO);
    }
}
