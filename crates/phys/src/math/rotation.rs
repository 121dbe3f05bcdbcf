//! Rotations. Sine and cosine are our own polynomials, so no platform's maths library reaches a result.

use std::f32::consts::{FRAC_2_PI, PI};

use glam::Vec2;

use crate::simd::{Real, columns};

/// The same direction as `angle`, from -π to π.
#[inline]
pub(crate) fn wrap_angle(angle: f32) -> f32 {
    if angle.abs() <= PI {
        return angle;
    }
    libm::remainder(f64::from(angle), std::f64::consts::TAU) as f32
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub(crate) struct Rotation<T = f32> {
    pub cos: T,
    pub sin: T,
}

columns!(Rotation { cos, sin });

impl<W: Real> Rotation<W> {
    /// Accurate to about 1e-7 for angles of up to a few hundred radians.
    #[inline(always)]
    pub fn from_angle(cpu: W::Cpu, angle: W) -> Self {
        // π/2 in two parts (Cody and Waite). The first has so few bits that its multiples are exact.
        const HALF_PI_HIGH: f32 = 1.570_312_5;
        const HALF_PI_LOW: f32 = 4.838_268e-4;
        let quarters = (angle * W::splat(cpu, FRAC_2_PI)).round(cpu);
        let x = angle - quarters * W::splat(cpu, HALF_PI_HIGH) - quarters * W::splat(cpu, HALF_PI_LOW);

        // Taylor series, which within ±π/4 are as exact as an f32.
        let (x2, one) = (x * x, W::splat(cpu, 1.0));
        let sin = x + x * x2 * cubic(cpu, x2, [-1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362_880.0]);
        let cos = one + x2 * cubic(cpu, x2, [-0.5, 1.0 / 24.0, -1.0 / 720.0, 1.0 / 40_320.0]);

        // For q from -2 to 2, q quarter turns have a cosine of 1 - |q| and a sine of q (2 - |q|).
        let q = quarters - (quarters * W::splat(cpu, 0.25)).round(cpu) * W::splat(cpu, 4.0);
        let quarter_cos = one - q.abs();
        Self { cos, sin }.then(Self { cos: quarter_cos, sin: q * (one + quarter_cos) })
    }

    /// This rotation followed by `next`.
    #[inline(always)]
    pub fn then(self, next: Self) -> Self {
        Self {
            cos: next.cos * self.cos - next.sin * self.sin,
            sin: next.sin * self.cos + next.cos * self.sin,
        }
    }

    /// `other`, as seen from this rotation.
    #[inline(always)]
    pub fn relative(self, other: Self) -> Self {
        Self {
            cos: self.cos * other.cos + self.sin * other.sin,
            sin: self.cos * other.sin - self.sin * other.cos,
        }
    }
}

/// a + bx + cx² + dx³, by Estrin's scheme.
#[inline(always)]
fn cubic<W: Real>(cpu: W::Cpu, x: W, [a, b, c, d]: [f32; 4]) -> W {
    (W::splat(cpu, a) + x * W::splat(cpu, b)) + (x * x) * (W::splat(cpu, c) + x * W::splat(cpu, d))
}

impl Rotation {
    pub const IDENTITY: Self = Self { cos: 1.0, sin: 0.0 };

    #[inline]
    pub fn new(angle: f32) -> Self {
        Self::from_angle((), angle)
    }

    #[inline(always)]
    pub fn apply(self, v: Vec2) -> Vec2 {
        Vec2::new(self.cos * v.x - self.sin * v.y, self.sin * v.x + self.cos * v.y)
    }

    /// Applies the inverse.
    #[inline(always)]
    pub fn undo(self, v: Vec2) -> Vec2 {
        Vec2::new(self.cos * v.x + self.sin * v.y, self.cos * v.y - self.sin * v.x)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[expect(clippy::disallowed_methods, reason = "the system's functions in f64 are the reference")]
    fn sine_and_cosine_match_double_precision() {
        for step in -200_000..=200_000 {
            let angle = step as f32 * 1.0e-3;
            let rotation = Rotation::new(angle);
            assert!((f64::from(rotation.sin) - f64::from(angle).sin()).abs() < 2.0e-7, "sin {angle}");
            assert!((f64::from(rotation.cos) - f64::from(angle).cos()).abs() < 2.0e-7, "cos {angle}");
        }
    }
}
