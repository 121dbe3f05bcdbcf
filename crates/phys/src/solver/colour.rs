//! Graph colouring. No two constraints of one colour share a moving body, so lanes can solve them at once
//! and still match solving them in turn. The order of colours is part of the simulation's definition.

use crate::body::STILL;
use crate::contact::Active;

/// Colours in each group. The one after the last is the overflow, whose members each get a batch.
const COLOURS: usize = 32;
const GROUP: usize = COLOURS + 1;

#[derive(Debug, Default)]
pub(super) struct Colouring {
    /// By motion: the colours taken among moving pairs, and among anchored ones.
    taken: Vec<[u32; 2]>,
    /// For each constraint: its colour at first, then its batch x width + lane.
    pub lanes: Vec<u32>,
    /// Batches from here on hold constraints with a fixed or kinematic body. They come last, so that the ground has the
    /// last word.
    pub first_anchored: usize,
    pub batches: usize,
}

impl Colouring {
    /// Gives each constraint, in order, the lowest colour free on its bodies, and then a lane.
    pub fn assign(&mut self, active: &[Active], awake: &[u32], slots: usize, width: usize) {
        self.taken.resize(slots, [0; 2]);
        for &motion in awake {
            self.taken[motion as usize] = [0; 2];
        }

        let mut counts = [0_u32; 2 * GROUP];
        self.lanes.clear();
        self.lanes.extend(active.iter().map(|&Active { motions: [a, b], .. }| {
            let group = usize::from(a == STILL);
            let (a, b) = (if a == STILL { b } else { a } as usize, b as usize);
            let colour = (self.taken[a][group] | self.taken[b][group]).trailing_ones();
            let bit = 1_u32.unbounded_shl(colour);
            self.taken[a][group] |= bit;
            self.taken[b][group] |= bit;
            let colour = group * GROUP + colour as usize;
            counts[colour] += 1;
            colour as u32
        }));

        // Each colour's next free lane, and the step to the one after.
        let mut cursors = [(0, 1); 2 * GROUP];
        let (width, mut batches) = (width as u32, 0);
        for (colour, &count) in counts.iter().enumerate() {
            if colour == GROUP {
                self.first_anchored = batches as usize;
            }
            let step = if colour % GROUP == COLOURS { width } else { 1 };
            cursors[colour] = (batches * width, step);
            batches += (count * step + width - 1) >> width.trailing_zeros();
        }
        self.batches = batches as usize;
        for lane in &mut self.lanes {
            let (next, step) = &mut cursors[*lane as usize];
            *lane = *next;
            *next += *step;
        }
    }
}
