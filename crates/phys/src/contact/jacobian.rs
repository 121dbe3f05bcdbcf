//! How two bodies' motion moves their contact points, and how impulses there move the bodies.
//! The same code serves one contact and a lane-full. A body's motion is its row, as columns.

use super::Masses;
use crate::simd::Real;

/// With n the normal, t = n turned left, and r from a body's centre of mass to a point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Jacobian<W> {
    /// n.x, n.y, then r x t for each body. Both points lie on one line along t, so they share it.
    pub axis: [W; 4],
    /// r x n for each body at the first point, then at the second.
    pub arms: [W; 4],
}

impl<W: Real> Jacobian<W> {
    /// How fast each gap opens, given velocities; or how much it has opened, given displacements.
    #[inline(always)]
    pub fn opening(&self, [a, b]: &[[W; 4]; 2]) -> [W; 2] {
        let ([nx, ny, ..], [a1, b1, a2, b2]) = (self.axis, self.arms);
        let linear = nx * (b[0] - a[0]) + ny * (b[1] - a[1]);
        [linear + (b1 * b[2] - a1 * a[2]), linear + (b2 * b[2] - a2 * a[2])]
    }

    /// How fast the surfaces slide along t.
    #[inline(always)]
    pub fn sliding(&self, [a, b]: &[[W; 4]; 2]) -> W {
        let [nx, ny, arm_a, arm_b] = self.axis;
        (nx * (b[1] - a[1]) - ny * (b[0] - a[0])) + (arm_b * b[2] - arm_a * a[2])
    }

    /// The change in sliding speed per unit of friction impulse.
    #[inline(always)]
    pub fn sliding_response(&self, cpu: W::Cpu, masses: &Masses<W>) -> W {
        let ([nx, _, arm_a, arm_b], [turn_a, turn_b]) = (self.axis, masses.angular());
        masses.along(cpu, nx) + turn_a * arm_a * arm_a + turn_b * arm_b * arm_b
    }

    /// Applies an impulse along n at each point.
    #[inline(always)]
    pub fn press(&self, bodies: &mut [[W; 4]; 2], masses: &Masses<W>, [first, second]: [W; 2]) {
        let ([nx, ny, ..], [a1, b1, a2, b2]) = (self.axis, self.arms);
        masses.shove(bodies, nx * (first + second), ny * (first + second));
        masses.twist(bodies, a1 * first + a2 * second, b1 * first + b2 * second);
    }

    /// The same, with an impulse along t.
    #[inline(always)]
    pub fn apply(&self, bodies: &mut [[W; 4]; 2], masses: &Masses<W>, [first, second]: [W; 2], friction: W) {
        let ([nx, ny, arm_a, arm_b], [a1, b1, a2, b2], normal) = (self.axis, self.arms, first + second);
        masses.shove(bodies, nx * normal - ny * friction, ny * normal + nx * friction);
        masses.twist(
            bodies,
            a1 * first + a2 * second + arm_a * friction,
            b1 * first + b2 * second + arm_b * friction,
        );
    }
}
