//! Union-find. A tree's root is its lowest slot, so slot 0 roots whatever is joined to it.

#[derive(Debug, Default)]
pub(crate) struct Forest {
    parents: Vec<u32>,
}

impl Forest {
    pub fn make_room(&mut self, slots: usize) {
        self.parents.resize(slots, 0);
    }

    /// Starts a slot afresh, on its own or under slot 0.
    #[inline]
    pub fn plant(&mut self, slot: u32, parent: u32) {
        self.parents[slot as usize] = parent;
    }

    #[inline]
    pub fn join(&mut self, [a, b]: [u32; 2]) {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b) as usize] = a.min(b);
    }

    #[inline]
    pub fn root(&mut self, mut slot: u32) -> u32 {
        while self.parents[slot as usize] != slot {
            let grandparent = self.parents[self.parents[slot as usize] as usize];
            self.parents[slot as usize] = grandparent;
            slot = grandparent;
        }
        slot
    }
}
