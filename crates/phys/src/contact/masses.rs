//! How readily two bodies give way. A lock shows as a zero, so x and y are kept apart.

use crate::simd::Real;

/// Inverse mass along x, along y, and inverse inertia, of each body in turn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Masses<W>(pub [W; 6]);

impl<W: Real> Masses<W> {
    #[inline(always)]
    pub fn of([a, b]: [[W; 4]; 2]) -> Self {
        Self([a[0], a[1], a[2], b[0], b[1], b[2]])
    }

    /// Of both bodies together, along x and y.
    #[inline(always)]
    pub fn linear(&self) -> [W; 2] {
        [self.0[0] + self.0[3], self.0[1] + self.0[4]]
    }

    /// Of each body.
    #[inline(always)]
    pub fn angular(&self) -> [W; 2] {
        [self.0[2], self.0[5]]
    }

    /// Of both together along a unit direction with this `y`. It is kept from falling near zero, where pushing a body
    /// nearly along its lock would shoot it out sideways.
    #[inline(always)]
    pub fn along(&self, cpu: W::Cpu, y: W) -> W {
        const LEAST_SHARE: f32 = 0.01;
        let [mass_x, mass_y] = self.linear();
        (mass_x + (mass_y - mass_x) * (y * y)).larger((mass_x + mass_y) * W::splat(cpu, LEAST_SHARE))
    }

    /// A linear impulse on the second body, and its opposite on the first.
    #[inline(always)]
    pub fn shove(&self, [a, b]: &mut [[W; 4]; 2], x: W, y: W) {
        (a[0], a[1]) = (a[0] - self.0[0] * x, a[1] - self.0[1] * y);
        (b[0], b[1]) = (b[0] + self.0[3] * x, b[1] + self.0[4] * y);
    }

    /// Angular impulses: against the first body, and on the second.
    #[inline(always)]
    pub fn twist(&self, [a, b]: &mut [[W; 4]; 2], on_a: W, on_b: W) {
        (a[2], b[2]) = (a[2] - self.0[2] * on_a, b[2] + self.0[5] * on_b);
    }
}
