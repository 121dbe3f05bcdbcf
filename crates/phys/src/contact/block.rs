//! Both points of a manifold, solved together and exactly. Solved in turn, they would spin a box that
//! lands flat and let a thin post rock.

use super::{Jacobian, Masses};
use crate::simd::Real;

/// Points that nearly coincide make K singular, so their coupling is held to this.
const MAX_COUPLING: f32 = 0.999;

/// A need so negative that its point takes no impulse, yet small enough not to overflow.
pub(crate) const RELEASED: f32 = -1.0e22;

/// K, the change in each point's opening speed per unit of impulse at each, in the form that solves it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Block<W> {
    /// 1 / K11 and 1 / K22.
    pub effective_mass: [W; 2],
    /// K12 / K11 and K12 / K22.
    pub coupling: [W; 2],
    /// 1 / (1 - the product of the couplings).
    pub gain: W,
}

impl<W: Real> Block<W> {
    #[inline(always)]
    pub fn new(cpu: W::Cpu, jacobian: &Jacobian<W>, masses: &Masses<W>) -> Self {
        let ([inertia_a, inertia_b], [a1, b1, a2, b2]) = (masses.angular(), jacobian.arms);
        let linear = masses.along(cpu, jacobian.axis[1]);
        let (turn_a, turn_b) = (inertia_a * a1, inertia_b * b1);
        let first = (linear + turn_a * a1 + turn_b * b1).inverse(cpu);
        let second = (linear + inertia_a * a2 * a2 + inertia_b * b2 * b2).inverse(cpu);
        let cross = linear + turn_a * a2 + turn_b * b2;

        let (one, limit) = (W::splat(cpu, 1.0), W::splat(cpu, MAX_COUPLING));
        let singular = ((cross * first) * (cross * second)).above(limit * limit);
        let cross = W::select(singular, cross * limit, cross);
        let coupling = [cross * first, cross * second];
        Self { effective_mass: [first, second], coupling, gain: one / (one - coupling[0] * coupling[1]) }
    }

    /// The impulse that each point would need, acting alone, to stop the approach that `impulses` hold
    /// back and that still remains in `opening`.
    #[inline(always)]
    pub fn needs(&self, impulses: [W; 2], opening: [W; 2]) -> [W; 2] {
        [
            (impulses[0] + self.coupling[0] * impulses[1]) - self.effective_mass[0] * opening[0],
            (impulses[1] + self.coupling[1] * impulses[0]) - self.effective_mass[1] * opening[1],
        ]
    }

    /// The least pair of impulses, neither pulling, that meets both needs. Starting from the second
    /// point's unconstrained answer, one clamped pass over the two is exact in all four cases.
    #[inline(always)]
    pub fn solve(&self, cpu: W::Cpu, needs: [W; 2]) -> [W; 2] {
        let zero = W::splat(cpu, 0.0);
        let guess = ((needs[1] - self.coupling[1] * needs[0]) * self.gain).larger(zero);
        let first = (needs[0] - self.coupling[0] * guess).larger(zero);
        [first, (needs[1] - self.coupling[1] * first).larger(zero)]
    }
}
