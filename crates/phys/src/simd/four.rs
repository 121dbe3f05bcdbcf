//! Four lanes: SSE, NEON and WebAssembly SIMD.

use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x4, mask32x4};

use super::{Kernel, PerWidth, Real, Wide};
use crate::math::Row;

// An x86 without AVX2 gets SSE2 alone: each further level would be one more copy of every kernel.
#[cfg(target_arch = "x86_64")]
pub(super) type Cpu = fearless_simd::Sse2;
#[cfg(not(target_arch = "x86_64"))]
pub(super) type Cpu = Level;

pub(super) fn detect(level: Level) -> Option<Cpu> {
    #[cfg(target_arch = "x86_64")]
    return level.as_sse2();
    #[cfg(not(target_arch = "x86_64"))]
    (!level.is_fallback()).then_some(level)
}

pub(super) fn run<T: PerWidth>(cpu: Cpu, kernel: impl Kernel<T>, data: &mut T::Of<4>) {
    #[cfg(target_arch = "x86_64")]
    run_with(cpu, kernel, data);
    #[cfg(not(target_arch = "x86_64"))]
    fearless_simd::dispatch!(cpu, cpu => run_with(cpu, kernel, data));
}

#[inline(always)]
fn run_with<S: Simd, T: PerWidth>(cpu: S, kernel: impl Kernel<T>, data: &mut T::Of<4>) {
    kernel.run::<4, f32x4<S>>(cpu, data);
}

#[inline(always)]
fn transpose<S: Simd>([a, b, c, d]: [f32x4<S>; 4]) -> [f32x4<S>; 4] {
    let ((ac_low, ac_high), (bd_low, bd_high)) = (a.interleave(c), b.interleave(d));
    let ((x, y), (z, w)) = (ac_low.interleave(bd_low), ac_high.interleave(bd_high));
    [x, y, z, w]
}

impl<S: Simd> Real for f32x4<S> {
    type Cpu = S;
    type Mask = mask32x4<S>;

    #[inline(always)]
    fn splat(cpu: S, value: f32) -> Self {
        cpu.splat_f32x4(value)
    }

    #[inline(always)]
    fn root(self) -> Self {
        self.sqrt()
    }

    #[inline(always)]
    fn above(self, other: Self) -> Self::Mask {
        self.simd_gt(other)
    }

    #[inline(always)]
    fn bits(mask: Self::Mask) -> u64 {
        mask.to_bitmask()
    }

    #[inline(always)]
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self {
        mask.select(yes, no)
    }

    #[inline(always)]
    fn magnitude(self) -> Self {
        self.abs()
    }
}

impl<S: Simd> Wide<4> for f32x4<S> {
    #[inline(always)]
    fn load(cpu: S, values: &[f32; 4]) -> Self {
        Self::load_array_ref(cpu, values)
    }

    #[inline(always)]
    fn array(self) -> [f32; 4] {
        self.to_array()
    }

    #[inline(always)]
    fn columns(cpu: S, [a, b, c, d]: [Row; 4]) -> [Self; 4] {
        transpose([
            Self::load(cpu, &a.0),
            Self::load(cpu, &b.0),
            Self::load(cpu, &c.0),
            Self::load(cpu, &d.0),
        ])
    }

    #[inline(always)]
    fn rows(columns: [Self; 4]) -> [Row; 4] {
        let [a, b, c, d] = transpose(columns);
        [Row(a.array()), Row(b.array()), Row(c.array()), Row(d.array())]
    }
}
