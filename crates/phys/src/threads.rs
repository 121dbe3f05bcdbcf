//! Sharing a stage's work between threads. How it is shared never reaches a result.

use std::sync::{Mutex, PoisonError};

/// In a single pass over bodies, fewer are not worth a thread.
pub(crate) const BODIES_FOR_A_THREAD: usize = 4096;
/// Enough that two threads seldom want the same one.
const STRIPES: usize = 256;

/// Into how many parts to cut `amount` of work, so that each has at least `least`.
#[inline]
pub(crate) fn parts_for(amount: usize, least: usize) -> usize {
    #[cfg(feature = "parallel")]
    if amount >= 2 * least {
        return rayon::current_num_threads().min(amount / least);
    }
    let _ = (amount, least);
    1
}

/// Does each job, and returns when all are done.
#[inline]
pub(crate) fn for_each<T: Send>(jobs: impl ExactSizeIterator<Item = T>, work: impl Fn(T) + Sync) {
    #[cfg(feature = "parallel")]
    if jobs.len() > 1 {
        return rayon::in_place_scope(|scope| {
            let (work, last) = (&work, jobs.len() - 1);
            for (index, job) in jobs.enumerate() {
                if index < last { scope.spawn(move |_| work(job)) } else { work(job) }
            }
        });
    }
    jobs.for_each(work);
}

/// Cuts rising `slots` into `parts` even runs, each with the slot before which it ends. The last is open-ended.
pub(crate) fn runs(slots: &[u32], parts: usize) -> impl ExactSizeIterator<Item = (&[u32], u32)> {
    (0..parts).map(move |part| {
        let [from, to] = [part, part + 1].map(|cut| slots.len() * cut / parts);
        (&slots[from..to], slots.get(to).copied().unwrap_or(u32::MAX))
    })
}

/// Some of an array, still indexed by the slots of the whole.
pub(crate) struct Window<'a, T> {
    first: u32,
    items: &'a mut [T],
}

impl<'a, T> Window<'a, T> {
    pub fn new(items: &'a mut [T]) -> Self {
        Self { first: 0, items }
    }

    /// Reads by slot. It holds its own copy of the bounds, which a loop can keep in registers.
    #[inline(always)]
    pub fn view<'b>(&'b self) -> impl Fn(u32) -> &'b T + Copy {
        let (first, items) = (self.first, &*self.items);
        move |slot| &items[slot.wrapping_sub(first) as usize]
    }

    pub fn into_items(self) -> &'a mut [T] {
        self.items
    }

    pub fn first(&self) -> u32 {
        self.first
    }

    /// Splits off all that comes before `end`.
    pub fn take_before(&mut self, end: u32) -> Self {
        let count = self.items.len().min((end - self.first) as usize);
        let (items, rest) = std::mem::take(&mut self.items).split_at_mut(count);
        let taken = Self { first: self.first, items };
        *self = Self { first: self.first + count as u32, items: rest };
        taken
    }
}

impl<T> std::ops::Index<u32> for Window<'_, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, slot: u32) -> &T {
        &self.items[slot.wrapping_sub(self.first) as usize]
    }
}

impl<T> std::ops::IndexMut<u32> for Window<'_, T> {
    #[inline(always)]
    fn index_mut(&mut self, slot: u32) -> &mut T {
        &mut self.items[slot.wrapping_sub(self.first) as usize]
    }
}

/// An array in which threads work on different slots, which may lie among each other. Each stripe has a lock.
pub(crate) struct Striped<'a, T> {
    /// A stripe is two to the power of this long.
    shift: u32,
    stripes: [Mutex<&'a mut [T]>; STRIPES],
}

impl<'a, T> Striped<'a, T> {
    pub fn new(items: &'a mut [T]) -> Self {
        let length = items.len().div_ceil(STRIPES).next_power_of_two();
        let mut stripes = items.chunks_mut(length);
        Self {
            shift: length.ilog2(),
            stripes: std::array::from_fn(|_| Mutex::new(stripes.next().unwrap_or_default())),
        }
    }

    /// Visits the item in each slot, with the slot's index. Slots that come in order need few locks.
    #[inline(always)]
    pub fn visit(&self, slots: &[u32], mut visit: impl FnMut(usize, &mut T)) {
        let mut index = 0;
        while let Some(&first) = slots.get(index) {
            let number = first >> self.shift;
            let mut lock = self.stripes[number as usize].lock().unwrap_or_else(PoisonError::into_inner);
            let stripe = &mut **lock;
            while let Some(item) = slots
                .get(index)
                .and_then(|slot| stripe.get_mut(slot.wrapping_sub(number << self.shift) as usize))
            {
                visit(index, item);
                index += 1;
            }
            assert!(slots.get(index) != Some(&first), "a slot past the end");
        }
    }
}
