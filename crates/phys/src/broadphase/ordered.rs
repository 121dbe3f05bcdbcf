//! The colliders in an area in slot order, with no allocation.
//!
//! A tree finds its items in an order that follows its history of edits, and a loaded world has other trees. So the slots
//! are put in order on the stack: a few by sorting, and more by marking them in a bit set, one window of slots at a time.

use std::ops::ControlFlow;

use super::proxies::{Broadphase, parts_in};
use crate::body::{Bodies, PartId};
use crate::math::Aabb;
use crate::tuning::Tuning;

/// Up to this many are sorted.
const FEW: usize = 64;
/// The bit set is 8 KiB, and each 65,536 slots cost one search of the trees.
const WINDOW_WORDS: usize = 1024;
const WINDOW: u32 = WINDOW_WORDS as u32 * u64::BITS;

impl Broadphase {
    /// Visits the parts that [`near`](Self::near) lists, in the same order, until `visit` breaks.
    pub fn try_for_each_near<B>(
        &self,
        bodies: &Bodies,
        area: Aabb,
        tuning: &Tuning,
        mut visit: impl FnMut(PartId) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let visit_parts = |slot: u32| parts_in(bodies, slot, area, tuning).try_for_each(&mut visit);
        let (mut slots, mut count) = ([0; FEW], 0);
        self.for_each_collider(area, |slot| {
            if let Some(free) = slots.get_mut(count) {
                *free = slot;
            }
            count += 1;
        });
        let Some(few) = slots.get_mut(..count) else { return self.try_for_each_by_window(area, visit_parts) };
        few.sort_unstable();
        few.iter().copied().try_for_each(visit_parts)
    }

    /// Not inlined, so that small queries do not pay for its stack frame.
    #[inline(never)]
    fn try_for_each_by_window<B>(
        &self,
        area: Aabb,
        mut visit: impl FnMut(u32) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut next_start = Some(0);
        while let Some(start) = next_start.take() {
            let mut words = [0_u64; WINDOW_WORDS];
            self.for_each_collider(area, |slot| match slot.checked_sub(start) {
                None => {}
                Some(offset @ ..WINDOW) => words[(offset / u64::BITS) as usize] |= 1 << (offset % u64::BITS),
                Some(_) => next_start = Some(next_start.map_or(slot, |least: u32| least.min(slot))),
            });
            for (first, word) in (start..).step_by(u64::BITS as usize).zip(&mut words) {
                while *word != 0 {
                    visit(first + word.trailing_zeros())?;
                    *word &= *word - 1;
                }
            }
        }
        ControlFlow::Continue(())
    }
}
