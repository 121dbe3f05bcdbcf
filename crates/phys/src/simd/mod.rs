//! Floats in lanes. A kernel is written once against [`Wide`] and runs 1, 4 or 8 lanes at a time.
//! Every operation here rounds as its scalar form does, so the width never changes a bit.

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod eight;
mod four;
mod one;

use std::f32::consts::TAU;
use std::ops::{Add, BitAnd, BitOr, Div, Mul, Sub};

use fearless_simd::Level;

use crate::math::Row;

/// `N` floats. Code that uses this must be `#[inline(always)]`, to inherit its caller's CPU features.
pub(crate) trait Wide<const N: usize>:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    /// Proof that the CPU can run this type.
    type Cpu: Copy;
    type Mask: Copy + BitAnd<Output = Self::Mask> + BitOr<Output = Self::Mask>;

    fn splat(cpu: Self::Cpu, value: f32) -> Self;
    fn load(cpu: Self::Cpu, values: &[f32; N]) -> Self;
    fn array(self) -> [f32; N];
    fn root(self) -> Self;
    fn above(self, other: Self) -> Self::Mask;
    /// One bit for each lane that is set.
    fn bits(mask: Self::Mask) -> u64;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;
    /// One row for each lane, turned into four columns.
    fn columns(cpu: Self::Cpu, rows: [Row; N]) -> [Self; 4];
    /// The inverse of `columns`.
    fn rows(columns: [Self; 4]) -> [Row; N];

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

    /// The same direction as an angle, within about π of zero.
    #[inline(always)]
    fn wrapped(self, cpu: Self::Cpu) -> Self {
        // Adding 1.5 x 2^23 rounds to a whole number.
        let rounder = Self::splat(cpu, 12_582_912.0);
        let turns = (self * Self::splat(cpu, 1.0 / TAU) + rounder) - rounder;
        self - turns * Self::splat(cpu, TAU)
    }

    /// The cosine and sine, from Taylor series at half the angle.
    #[inline(always)]
    fn cos_sin(self, cpu: Self::Cpu) -> [Self; 2] {
        const COS: [f32; 6] = [2.087_676e-9, -2.755_732e-7, 1.0 / 40_320.0, -1.0 / 720.0, 1.0 / 24.0, -0.5];
        const SIN: [f32; 6] =
            [1.605_904e-10, -2.505_211e-8, 1.0 / 362_880.0, -1.0 / 5040.0, 1.0 / 120.0, -1.0 / 6.0];
        let half = self.wrapped(cpu) * Self::splat(cpu, 0.5);
        let (square, one) = (half * half, Self::splat(cpu, 1.0));
        let (mut cos, mut sin) = (Self::splat(cpu, COS[0]), Self::splat(cpu, SIN[0]));
        for term in 1..6 {
            (cos, sin) =
                (cos * square + Self::splat(cpu, COS[term]), sin * square + Self::splat(cpu, SIN[term]));
        }
        let (cos, sin) = (cos * square + one, half + half * (sin * square));
        [(cos - sin) * (cos + sin), (sin + sin) * cos]
    }

    #[inline(always)]
    fn load_each<const M: usize>(cpu: Self::Cpu, columns: &[[f32; N]; M]) -> [Self; M] {
        let mut loaded = [Self::splat(cpu, 0.0); M];
        for column in 0..M {
            loaded[column] = Self::load(cpu, &columns[column]);
        }
        loaded
    }

    #[inline(always)]
    fn arrays<const M: usize>(columns: [Self; M]) -> [[f32; N]; M] {
        let mut arrays = [[0.0; N]; M];
        for column in 0..M {
            arrays[column] = columns[column].array();
        }
        arrays
    }

    #[inline(always)]
    fn gather(cpu: Self::Cpu, table: &[Row], slots: &[u32; N]) -> [Self; 4] {
        let mut rows = [Row::ZERO; N];
        for lane in 0..N {
            rows[lane] = table[slots[lane] as usize];
        }
        Self::columns(cpu, rows)
    }

    #[inline(always)]
    fn scatter(columns: [Self; 4], table: &mut [Row], slots: &[u32; N]) {
        let rows = Self::rows(columns);
        for lane in 0..N {
            table[slots[lane] as usize] = rows[lane];
        }
    }
}

/// Data of which there is one kind for each width, such as a list of `Batch<N>`.
pub(crate) trait PerWidth {
    type Of<const N: usize>: Default;
}

/// Work on a [`PerWidth`]'s data, written for any width.
pub(crate) trait Kernel<T: PerWidth> {
    fn run<const N: usize, W: Wide<N>>(self, cpu: W::Cpu, data: &mut T::Of<N>);
}

/// The instruction set chosen for this CPU, with the data for its width.
pub(crate) enum Lanes<T: PerWidth> {
    One(T::Of<1>),
    Four(Level, T::Of<4>),
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Eight(fearless_simd::Avx2, T::Of<8>),
}

impl<T: PerWidth> Lanes<T> {
    /// The widest form that the CPU has, up to `max_lanes`.
    pub fn new(max_lanes: u32) -> Self {
        let level = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if let Some(cpu) = level.as_avx2().filter(|_| max_lanes >= 8) {
            return Self::Eight(cpu, Default::default());
        }
        if max_lanes >= 4 && !level.is_fallback() {
            Self::Four(level, Default::default())
        } else {
            Self::One(Default::default())
        }
    }

    pub fn width(&self) -> usize {
        match self {
            Self::One(_) => 1,
            Self::Four(..) => 4,
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Eight(..) => 8,
        }
    }

    pub fn run(&mut self, kernel: impl Kernel<T>) {
        match self {
            Self::One(data) => kernel.run::<1, f32>((), data),
            Self::Four(level, data) => fearless_simd::dispatch!(*level, cpu => four::run(cpu, kernel, data)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Eight(cpu, data) => eight::run(*cpu, kernel, data),
        }
    }
}
