//! Friction at a contact, solved with its normal impulses. Friction at a box's base also tips it; where both
//! points bear load they take up that moment in the same pass, so a face holds or slides at once.

use crate::contact::{Block, Jacobian, Masses};
use crate::simd::Real;

#[derive(Clone, Copy, Debug)]
pub(super) struct Grip<W> {
    /// The change in sliding speed per unit of normal impulse at each point.
    pub coupling: [W; 2],
    /// The normal impulse that each point sheds per unit of friction, if both stay closed.
    pub shift: [W; 2],
    /// The effective mass along the tangent while the bodies are free to tip.
    pub free_mass: W,
    /// The same while both points hold: the inverse of a Schur complement.
    pub held_mass: W,
}

impl<W: Real> Grip<W> {
    #[inline(always)]
    pub fn new(cpu: W::Cpu, jacobian: &Jacobian<W>, block: &Block<W>, masses: &Masses<W>) -> Self {
        let [a1, b1, a2, b2] = jacobian.arms;
        let ([nx, ny, arm_a, arm_b], [mass_x, mass_y]) = (jacobian.axis, masses.linear());
        let (turn_a, turn_b) = (masses.angular()[0] * arm_a, masses.angular()[1] * arm_b);
        let skew = nx * ny * (mass_y - mass_x);
        let coupling = [skew + turn_a * a1 + turn_b * b1, skew + turn_a * a2 + turn_b * b2];
        let alone = [coupling[0] * block.effective_mass[0], coupling[1] * block.effective_mass[1]];
        let second = (alone[1] - block.coupling[1] * alone[0]) * block.gain;
        let shift = [alone[0] - block.coupling[0] * second, second];

        let free = jacobian.sliding_response(cpu, masses);
        // Holding a body cannot make it harder to slide than its whole mass; rounding could say so.
        let held = (free - coupling[0] * shift[0] - coupling[1] * shift[1]).larger(masses.along(cpu, nx));
        Self { coupling, shift, free_mass: free.inverse(cpu), held_mass: held.inverse(cpu) }
    }

    /// New normal and friction impulses. `sliding` was measured under the `old` ones, and `normal` is the
    /// answer without friction.
    #[inline(always)]
    pub fn solve(&self, cpu: W::Cpu, sliding: W, old: ([W; 2], W), normal: [W; 2], limit: W) -> ([W; 2], W) {
        let ((old_normal, old_friction), zero) = (old, W::splat(cpu, 0.0));
        let sliding = sliding
            + self.coupling[0] * (normal[0] - old_normal[0])
            + self.coupling[1] * (normal[1] - old_normal[1]);
        let free = (old_friction - self.free_mass * sliding).limited(cpu, limit);
        let held = (old_friction - self.held_mass * sliding).limited(cpu, limit);
        let shifted = [
            normal[0] - self.shift[0] * (held - old_friction),
            normal[1] - self.shift[1] * (held - old_friction),
        ];

        let holds = normal[0].smaller(normal[1]).above(zero) & shifted[0].smaller(shifted[1]).above(zero);
        (
            [W::select(holds, shifted[0], normal[0]), W::select(holds, shifted[1], normal[1])],
            W::select(holds, held, free),
        )
    }
}
