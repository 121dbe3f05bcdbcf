//! A set of slots that is walked in rising order, at a cost that follows its members and not its range.

use super::digest::{Digest, Hasher};
use super::fields::clone_fields;

#[derive(Debug, Default)]
pub(crate) struct BitSet {
    words: Vec<u64>,
    /// One bit for each word that is not zero.
    summary: Vec<u64>,
}

clone_fields!(BitSet { words, summary });

/// Visits 64 x `base` plus the place of each bit that is set.
#[inline(always)]
pub(crate) fn for_each_bit(mut bits: u64, base: usize, mut visit: impl FnMut(usize)) {
    while bits != 0 {
        visit(base * 64 + bits.trailing_zeros() as usize);
        bits &= bits - 1;
    }
}

/// The place of each bit that is set. Its length is known, so a list grows only once to take them.
#[inline(always)]
pub(crate) fn bits_of(mut bits: u64) -> impl Iterator<Item = usize> {
    (0..bits.count_ones()).map(move |_| {
        let lowest = bits.trailing_zeros();
        bits &= bits - 1;
        lowest as usize
    })
}

impl BitSet {
    /// Returns whether the slot is new to the set.
    #[inline]
    pub fn insert(&mut self, slot: u32) -> bool {
        let (word, bit) = (slot as usize / 64, 1 << (slot % 64));
        if word >= self.words.len() {
            self.words.resize(word + 1, 0);
            self.summary.resize(word / 64 + 1, 0);
        }
        let is_new = self.words[word] & bit == 0;
        self.words[word] |= bit;
        self.summary[word / 64] |= 1 << (word % 64);
        is_new
    }

    #[inline]
    pub fn remove(&mut self, slot: u32) {
        let word = slot as usize / 64;
        if let Some(bits) = self.words.get_mut(word) {
            *bits &= !(1 << (slot % 64));
            if *bits == 0 {
                self.summary[word / 64] &= !(1 << (word % 64));
            }
        }
    }

    pub fn set(&mut self, slot: u32, is_member: bool) {
        if is_member { _ = self.insert(slot) } else { self.remove(slot) }
    }

    #[inline]
    pub fn contains(&self, slot: u32) -> bool {
        self.words.get(slot as usize / 64).is_some_and(|bits| bits >> (slot % 64) & 1 == 1)
    }

    #[cfg(feature = "parallel")]
    pub fn len(&self) -> usize {
        let mut count = 0;
        for (group, &bits) in self.summary.iter().enumerate() {
            for_each_bit(bits, group, |word| count += self.words[word].count_ones() as usize);
        }
        count
    }

    pub fn is_empty(&self) -> bool {
        self.summary.iter().all(|&bits| bits == 0)
    }

    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(u32)) {
        for (group, &bits) in self.summary.iter().enumerate() {
            for_each_bit(bits, group, |word| for_each_bit(self.words[word], word, |slot| visit(slot as u32)));
        }
    }

    /// Visits the members that `other` has too.
    #[inline(always)]
    pub fn for_each_shared(&self, other: &Self, mut visit: impl FnMut(u32)) {
        for (group, (bits, other_bits)) in self.summary.iter().zip(&other.summary).enumerate() {
            for_each_bit(bits & other_bits, group, |word| {
                for_each_bit(self.words[word] & other.words[word], word, |slot| visit(slot as u32))
            });
        }
    }

    pub fn clear(&mut self) {
        for (group, bits) in self.summary.iter_mut().enumerate() {
            for_each_bit(std::mem::take(bits), group, |word| self.words[word] = 0);
        }
    }

    pub fn add_all(&mut self, other: &Self) {
        if self.words.len() < other.words.len() {
            self.words.resize(other.words.len(), 0);
            self.summary.resize(other.summary.len(), 0);
        }
        for (group, &bits) in other.summary.iter().enumerate() {
            self.summary[group] |= bits;
            for_each_bit(bits, group, |word| self.words[word] |= other.words[word]);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = u32> + '_ {
        let words = self.summary.iter().enumerate();
        let words = words.flat_map(|(group, &bits)| bits_of(bits).map(move |bit| 64 * group + bit));
        words.flat_map(|word| bits_of(self.words[word]).map(move |bit| (64 * word + bit) as u32))
    }

    /// Replaces `list` with the members.
    pub fn list(&self, list: &mut Vec<u32>) {
        list.clear();
        for (group, &words) in self.summary.iter().enumerate() {
            for_each_bit(words, group, |word| {
                let first = word as u32 * 64;
                match self.words[word] {
                    u64::MAX => list.extend(first..first + 64),
                    bits => list.extend(bits_of(bits).map(move |bit| first + bit as u32)),
                }
            });
        }
    }
}

impl Digest for BitSet {
    fn digest(&self, hasher: &mut Hasher) {
        for (word, bits) in self.words.iter().enumerate().filter(|(_, bits)| **bits != 0) {
            word.digest(hasher);
            bits.digest(hasher);
        }
        hasher.word(u64::MAX);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_of_every_length_and_place_are_listed() {
        for (start, length) in (0..130).flat_map(|start| (0..140).map(move |length| (start, length))) {
            let members: Vec<u32> = (start..start + length).chain([start + length + 1, 4095, 4096]).collect();
            let (mut set, mut list) = (BitSet::default(), vec![7]);
            members.iter().for_each(|&slot| _ = set.insert(slot));
            set.list(&mut list);
            assert_eq!(list, members);
            assert!(set.iter().eq(members));
        }
    }
}
