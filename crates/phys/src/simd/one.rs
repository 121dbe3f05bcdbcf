//! One lane: plain floats, the reference that the wider forms must match.

use super::{Real, Wide};
use crate::math::Row;

impl Real for f32 {
    type Cpu = ();
    type Mask = bool;

    #[inline(always)]
    fn splat((): (), value: f32) -> Self {
        value
    }

    #[inline(always)]
    fn root(self) -> Self {
        self.sqrt()
    }

    #[inline(always)]
    fn above(self, other: Self) -> bool {
        self > other
    }

    #[inline(always)]
    fn bits(mask: bool) -> u64 {
        u64::from(mask)
    }

    #[inline(always)]
    fn select(mask: bool, yes: Self, no: Self) -> Self {
        if mask { yes } else { no }
    }

    #[inline(always)]
    fn magnitude(self) -> Self {
        self.abs()
    }
}

impl Wide<1> for f32 {
    #[inline(always)]
    fn load((): (), values: &[f32; 1]) -> Self {
        values[0]
    }

    #[inline(always)]
    fn array(self) -> [f32; 1] {
        [self]
    }

    #[inline(always)]
    fn columns((): (), rows: [Row; 1]) -> [Self; 4] {
        rows[0].0
    }

    #[inline(always)]
    fn rows(columns: [Self; 4]) -> [Row; 1] {
        [Row(columns)]
    }
}
