//! Graph colouring. The order of colours is the order in which each body meets its constraints, and is part of the
//! simulation's definition. Any batching that keeps that order, and never has a body twice in a batch, gives the
//! same bits as solving them one by one.

use super::stepper::Places;
use crate::body::STILL;
use crate::contact::Active;

/// Colours in each group. Whatever finds none free comes after them, in its own order.
const COLOURS: usize = 32;
const GROUP: usize = COLOURS + 1;

#[derive(Debug, Default)]
pub(super) struct Colouring {
    /// Each batch's lanes: the slot of a constraint, or the vacant slot.
    pub seats: Vec<u32>,
    /// Batches from here on hold constraints with a fixed or kinematic body. They come last, so that the ground
    /// has the last word.
    pub first_anchored: usize,
    /// What the seats were last given to. A resting pile keeps them from tick to tick.
    seated: Vec<Active>,
    /// By place: the colours taken among moving pairs and among anchored ones, and the last open batch that it was in.
    bodies: Vec<[u32; 3]>,
    colours: Vec<u8>,
    /// Indices into `seated`, by colour.
    sorted: Vec<u32>,
}

impl Colouring {
    /// `members` are the places of all the constraints' bodies, rising.
    pub fn assign(
        &mut self,
        active: &[Active],
        members: &[u32],
        places: Places<'_>,
        width: usize,
        vacant: u32,
    ) {
        if self.seated == active {
            return;
        }
        active.clone_into(&mut self.seated);
        self.bodies
            .resize(self.bodies.len().max(members.last().map_or(0, |&last| last as usize + 1)), [0; 3]);
        members.iter().for_each(|&place| self.bodies[place as usize] = [0; 3]);
        let (ends, mut start) = (self.sort_by_colour(active, places), 0);

        self.seats.clear();
        for group in ends.chunks(GROUP) {
            self.first_anchored = self.seats.len() / width;
            for (colour, &end) in group.iter().enumerate() {
                if start == group[COLOURS] as usize {
                    break;
                }
                while start < end as usize {
                    let end = if colour == COLOURS { start + 1 } else { end as usize };
                    self.seat(std::mem::replace(&mut start, end)..end, places, width, vacant);
                }
            }
            self.seats.resize(self.seats.len().next_multiple_of(width), vacant);
        }
    }

    /// Gives each constraint, in order, the lowest colour free on its bodies. Returns where each colour ends.
    fn sort_by_colour(&mut self, active: &[Active], places: Places<'_>) -> [u32; 2 * GROUP] {
        let (bodies, mut counts) = (&mut self.bodies[..], [0_u32; 2 * GROUP]);
        self.colours.resize(active.len(), 0);
        for (link, colour) in active.iter().zip(&mut self.colours) {
            let (group, [a, b]) = (usize::from(link.motions[0] == STILL), ends(link, places));
            let lowest = (bodies[a as usize][group] | bodies[b as usize][group]).trailing_ones();
            bodies[a as usize][group] |= 1_u32.unbounded_shl(lowest);
            bodies[b as usize][group] |= 1_u32.unbounded_shl(lowest);
            *colour = (group * GROUP) as u8 + lowest as u8;
            counts[usize::from(*colour)] += 1;
        }
        counts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        self.sorted.resize(active.len(), 0);
        let sorted = &mut self.sorted[..];
        for (index, &colour) in (0..).zip(&self.colours) {
            sorted[counts[usize::from(colour)] as usize] = index;
            counts[usize::from(colour)] += 1;
        }
        counts
    }

    /// Seats some sorted constraints that share no body: those that can in the free lanes of the last batch, and
    /// the others in new ones.
    fn seat(&mut self, which: std::ops::Range<usize>, places: Places<'_>, width: usize, vacant: u32) {
        let Self { seats, bodies, sorted, seated, .. } = self;
        let (bodies, seated) = (&mut bodies[..], &seated[..]);
        let (links, mut squeezed) = (&mut sorted[which], 0);
        let mut full = (seats.len() + width - 1) & !(width - 1);
        for index in 0..links.len() {
            if seats.len() == full {
                break;
            }
            // A batch is known by the lane at which it ends.
            let link = &seated[links[index] as usize];
            let motions = ends(link, places);
            if motions.iter().all(|&place| bodies[place as usize][2] != full as u32) {
                motions.iter().for_each(|&place| bodies[place as usize][2] = full as u32);
                seats.push(link.slot);
                links.swap(squeezed, index);
                squeezed += 1;
            }
        }
        let links = &links[squeezed..];
        if !links.is_empty() {
            seats.resize(full, vacant);
            seats.extend(links.iter().map(|&link| seated[link as usize].slot));
            full = (seats.len() + width - 1) & !(width - 1);
            for &link in &links[links.len() & !(width - 1)..] {
                ends(&seated[link as usize], places)
                    .iter()
                    .for_each(|&place| bodies[place as usize][2] = full as u32);
            }
        }
    }
}

/// The places of a constraint's dynamic bodies. If it has one, that is both.
#[inline(always)]
fn ends(&Active { motions: [a, b], .. }: &Active, places: Places<'_>) -> [u32; 2] {
    [places.of(if a == STILL { b } else { a }), places.of(b)]
}
