//! Floats in lanes. A kernel is written once against [`Wide`] and runs 1, 4 or 8 lanes at a time.
//! Every operation here rounds as its scalar form does, so the width never changes a bit.

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod eight;
mod four;
mod one;
mod plane;
mod real;

use fearless_simd::Level;
pub(crate) use plane::{Frame, Point, point};
pub(crate) use real::Real;

use crate::math::Row;

/// `N` floats, and the ways between them and memory.
pub(crate) trait Wide<const N: usize>: Real {
    fn load(cpu: Self::Cpu, values: &[f32; N]) -> Self;
    fn array(self) -> [f32; N];
    /// One row for each lane, turned into four columns.
    fn columns(cpu: Self::Cpu, rows: [Row; N]) -> [Self; 4];
    /// The inverse of `columns`.
    fn rows(columns: [Self; 4]) -> [Row; N];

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

    /// The columns of one row that each of `records` has.
    #[inline(always)]
    fn pick<T: Copy>(cpu: Self::Cpu, records: [T; N], row: impl Fn(T) -> Row) -> [Self; 4] {
        let mut rows = [Row::ZERO; N];
        for lane in 0..N {
            rows[lane] = row(records[lane]);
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

/// Up to `N` slots as a full set of lanes. Spare lanes repeat the last, so they work out what it does.
#[inline(always)]
pub(crate) fn padded<const N: usize>(slots: &[u32]) -> [u32; N] {
    slots.try_into().unwrap_or_else(|_| each_lane(|lane| slots[lane.min(slots.len() - 1)]))
}

/// `std::array::from_fn`, but sure to be inlined.
#[inline(always)]
pub(crate) fn each_lane<T: Copy, const N: usize>(value: impl Fn(usize) -> T) -> [T; N] {
    let mut values = [value(0); N];
    for (lane, slot) in values.iter_mut().enumerate().skip(1) {
        *slot = value(lane);
    }
    values
}

/// Data of which there is one kind for each width, such as a list of `Batch<N>`.
pub(crate) trait PerWidth {
    type Of<const N: usize>: Default;
}

impl PerWidth for () {
    type Of<const N: usize> = ();
}

/// Work on a [`PerWidth`]'s data, written for any width.
pub(crate) trait Kernel<T: PerWidth> {
    fn run<const N: usize, W: Wide<N>>(self, cpu: W::Cpu, data: &mut T::Of<N>);
}

/// The instruction set chosen for this CPU, with the data for its width.
pub(crate) enum Lanes<T: PerWidth> {
    One(T::Of<1>),
    Four(four::Cpu, T::Of<4>),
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
        match four::detect(level).filter(|_| max_lanes >= 4) {
            Some(cpu) => Self::Four(cpu, Default::default()),
            None => Self::One(Default::default()),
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
            Self::Four(cpu, data) => four::run(*cpu, kernel, data),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Eight(cpu, data) => eight::run(*cpu, kernel, data),
        }
    }
}

#[cfg(test)]
mod tests;
