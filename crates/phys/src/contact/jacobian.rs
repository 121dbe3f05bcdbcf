//! How two bodies' motion moves their contact points, and how impulses there move the bodies.
//! The same code serves one contact and a lane-full. A body's motion is its row, as columns.

use crate::simd::Wide;

/// With n the normal, t = n turned left, and r from a body's centre of mass to a point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Jacobian<W> {
    /// n.x, n.y, then r x t for each body. Both points lie on one line along t, so they share it.
    pub axis: [W; 4],
    /// r x n for each body at the first point, then at the second.
    pub arms: [W; 4],
}

impl<W> Jacobian<W> {
    /// How fast each gap opens, given velocities; or how much it has opened, given displacements.
    #[inline(always)]
    pub fn opening<const N: usize>(&self, [a, b]: &[[W; 4]; 2]) -> [W; 2]
    where
        W: Wide<N>,
    {
        let ([nx, ny, ..], [a1, b1, a2, b2]) = (self.axis, self.arms);
        let linear = nx * (b[0] - a[0]) + ny * (b[1] - a[1]);
        [linear + (b1 * b[2] - a1 * a[2]), linear + (b2 * b[2] - a2 * a[2])]
    }

    /// How fast the surfaces slide along t.
    #[inline(always)]
    pub fn sliding<const N: usize>(&self, [a, b]: &[[W; 4]; 2]) -> W
    where
        W: Wide<N>,
    {
        let [nx, ny, arm_a, arm_b] = self.axis;
        (nx * (b[1] - a[1]) - ny * (b[0] - a[0])) + (arm_b * b[2] - arm_a * a[2])
    }

    /// The change in sliding speed per unit of friction impulse. `masses` are the inverse mass and inverse
    /// inertia of each body in turn.
    #[inline(always)]
    pub fn sliding_response<const N: usize>(&self, [mass_a, inertia_a, mass_b, inertia_b]: [W; 4]) -> W
    where
        W: Wide<N>,
    {
        let [.., arm_a, arm_b] = self.axis;
        mass_a + mass_b + inertia_a * arm_a * arm_a + inertia_b * arm_b * arm_b
    }

    /// The turning part of an impulse along n at each point.
    #[inline(always)]
    pub fn turn_by_normal<const N: usize>(&self, [a, b]: &mut [[W; 4]; 2], masses: [W; 4], impulses: [W; 2])
    where
        W: Wide<N>,
    {
        let [a1, b1, a2, b2] = self.arms;
        a[2] = a[2] - masses[1] * (a1 * impulses[0] + a2 * impulses[1]);
        b[2] = b[2] + masses[3] * (b1 * impulses[0] + b2 * impulses[1]);
    }

    /// The turning part of an impulse along t.
    #[inline(always)]
    pub fn turn_by_friction<const N: usize>(&self, [a, b]: &mut [[W; 4]; 2], masses: [W; 4], impulse: W)
    where
        W: Wide<N>,
    {
        a[2] = a[2] - masses[1] * self.axis[2] * impulse;
        b[2] = b[2] + masses[3] * self.axis[3] * impulse;
    }

    /// The linear part of impulses along n and t, which can wait until both are known.
    #[inline(always)]
    pub fn push<const N: usize>(&self, [a, b]: &mut [[W; 4]; 2], masses: [W; 4], normal: W, friction: W)
    where
        W: Wide<N>,
    {
        let [nx, ny, ..] = self.axis;
        let (x, y) = (nx * normal - ny * friction, ny * normal + nx * friction);
        (a[0], a[1]) = (a[0] - masses[0] * x, a[1] - masses[0] * y);
        (b[0], b[1]) = (b[0] + masses[2] * x, b[1] + masses[2] * y);
    }
}
