//! Sharing a stage's work between threads. How it is shared never reaches a result.

use std::ops::Range;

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

    /// Cuts an array into even parts.
    pub fn split(items: &'a mut [T], parts: usize) -> impl ExactSizeIterator<Item = Self> {
        let (count, mut rest) = (items.len(), Self::new(items));
        (1..parts + 1).map(move |part| rest.take_before((count * part / parts) as u32))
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

    pub fn slots(&self) -> Range<u32> {
        self.first..self.first + self.items.len() as u32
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

/// One thread's results, by slot. The slots are kept apart, so that other threads can skim them.
#[derive(Default)]
pub(crate) struct Outbox<T> {
    slots: Vec<u32>,
    results: Vec<T>,
}

impl<T> Outbox<T> {
    #[inline(always)]
    pub fn push(&mut self, slot: u32, result: T) {
        self.slots.push(slot);
        self.results.push(result);
    }

    pub fn bound_for(&self, slots: Range<u32>) -> impl Iterator<Item = (u32, &T)> {
        self.slots.iter().copied().zip(&self.results).filter(move |(slot, _)| slots.contains(slot))
    }

    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    pub fn clear(&mut self) {
        self.slots.clear();
        self.results.clear();
    }
}
