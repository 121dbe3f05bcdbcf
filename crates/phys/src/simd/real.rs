//! Arithmetic on one float or on a lane-full. Every operation rounds as its scalar form does.

use std::f32::consts::{FRAC_2_PI, TAU};
use std::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

/// Some floats. Code that uses this must be `#[inline(always)]`, to inherit its caller's CPU features.
pub(crate) trait Real:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self> + Neg<Output = Self>
{
    /// Proof that the CPU can run this type.
    type Cpu: Copy;
    type Mask: Copy + BitAnd<Output = Self::Mask> + BitOr<Output = Self::Mask> + Not<Output = Self::Mask>;

    fn splat(cpu: Self::Cpu, value: f32) -> Self;
    fn root(self) -> Self;
    fn magnitude(self) -> Self;
    fn above(self, other: Self) -> Self::Mask;
    /// One bit for each lane that is set.
    fn bits(mask: Self::Mask) -> u64;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;

    /// The larger, and `other` on a tie. Hardware `max` disagrees between CPUs on ±0.
    #[inline(always)]
    fn larger(self, other: Self) -> Self {
        Self::select(self.above(other), self, other)
    }

    /// The smaller, and `other` on a tie.
    #[inline(always)]
    fn smaller(self, other: Self) -> Self {
        Self::select(other.above(self), self, other)
    }

    /// `self`, held within ±`limit`.
    #[inline(always)]
    fn limited(self, cpu: Self::Cpu, limit: Self) -> Self {
        self.smaller(limit).larger(Self::splat(cpu, 0.0) - limit)
    }

    /// `1 / self`, or zero where there is nothing to invert.
    #[inline(always)]
    fn inverse(self, cpu: Self::Cpu) -> Self {
        let zero = Self::splat(cpu, 0.0);
        Self::select(self.above(zero), Self::splat(cpu, 1.0) / self, zero)
    }

    /// The nearest whole number, for values under four million.
    #[inline(always)]
    fn rounded(self, cpu: Self::Cpu) -> Self {
        // At 1.5 x 2^23 a float has no bits left for a fraction.
        let rounder = Self::splat(cpu, 12_582_912.0);
        (self + rounder) - rounder
    }

    /// The same direction as an angle, within about π of zero.
    #[inline(always)]
    fn wrapped(self, cpu: Self::Cpu) -> Self {
        self - (self * Self::splat(cpu, 1.0 / TAU)).rounded(cpu) * Self::splat(cpu, TAU)
    }

    /// The cosine and sine, to about 1e-7 for angles of up to a few hundred radians.
    #[inline(always)]
    fn cos_sin(self, cpu: Self::Cpu) -> [Self; 2] {
        // π/2 in two parts. The first has so few bits that its multiples are exact.
        const QUARTER_TURN: [f32; 2] = [1.570_312_5, 4.838_268e-4];
        let quarters = (self * Self::splat(cpu, FRAC_2_PI)).rounded(cpu);
        let x = self
            - quarters * Self::splat(cpu, QUARTER_TURN[0])
            - quarters * Self::splat(cpu, QUARTER_TURN[1]);

        // Taylor series, which within ±π/4 are as exact as an f32.
        let (x2, one) = (x * x, Self::splat(cpu, 1.0));
        let sin = x + x * x2 * cubic(cpu, x2, [-1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362_880.0]);
        let cos = one + x2 * cubic(cpu, x2, [-0.5, 1.0 / 24.0, -1.0 / 720.0, 1.0 / 40_320.0]);

        // For q from -2 to 2, q quarter turns have a cosine of 1 - |q| and a sine of q (2 - |q|).
        let q = quarters - (quarters * Self::splat(cpu, 0.25)).rounded(cpu) * Self::splat(cpu, 4.0);
        let turn_cos = one - q.magnitude();
        let turn_sin = q * (one + turn_cos);
        [turn_cos * cos - turn_sin * sin, turn_sin * cos + turn_cos * sin]
    }

    #[inline(always)]
    fn select_each<const M: usize>(mask: Self::Mask, yes: [Self; M], mut no: [Self; M]) -> [Self; M] {
        for index in 0..M {
            no[index] = Self::select(mask, yes[index], no[index]);
        }
        no
    }
}

#[inline(always)]
fn cubic<W: Real>(cpu: W::Cpu, x: W, [a, b, c, d]: [f32; 4]) -> W {
    (W::splat(cpu, a) + x * W::splat(cpu, b)) + (x * x) * (W::splat(cpu, c) + x * W::splat(cpu, d))
}
