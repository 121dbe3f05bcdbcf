//! Decides which strip owns each body, and which strips solve each contact.

use crate::body::Motions;
use crate::constraint::ConstraintEdge;
use crate::math::{Aabb, Vec2};

/// One bit for each strip.
pub(super) type StripSet = u16;
pub(super) const MAX_STRIPS: usize = StripSet::BITS as usize;
/// The borders are placed by the positions of about this many contacts.
const SAMPLES: usize = 512;

#[derive(Debug, Default)]
pub(super) struct Cut {
    /// By motion: the one strip that owns it. None owns a kinematic body.
    pub owners: Vec<StripSet>,
    /// By motion: the strips that have a copy of it.
    pub holders: Vec<StripSet>,
    /// For each contact, in colour order: the strips that solve it.
    pub solvers: Vec<StripSet>,
    samples: Vec<Vec2>,
}

impl Cut {
    /// Cuts `bodies` into `count` strips that have equally many of the contacts, which are in colour order.
    pub fn make(&mut self, count: usize, bodies: &[u32], contacts: &[ConstraintEdge], motions: &Motions) {
        let (axis, borders) = self.place_borders(count, contacts, motions);
        self.owners.resize(motions.poses.len(), 0);
        self.holders.resize(motions.poses.len(), 0);
        for &motion in bodies {
            let place = motions.poses[motion as usize].position()[axis];
            let owner = 1 << borders[..count - 1].iter().filter(|&&border| border < place).count();
            let is_kinematic = motions.wall_like.contains(motion) && !motions.details[motion].is_dynamic;
            (self.owners[motion as usize], self.holders[motion as usize]) =
                if is_kinematic { (0, StripSet::MAX) } else { (owner, owner) };
        }

        // Backwards through a pass: whoever needs one body after a contact needs that contact, and both bodies before it.
        self.solvers.resize(contacts.len(), 0);
        let holders = &mut self.holders[..];
        for (edge, solvers) in contacts.iter().zip(&mut self.solvers).rev() {
            let [a, b] = edge.dynamic_motions().map(|motion| motion as usize);
            *solvers = holders[a] | holders[b];
            (holders[a], holders[b]) = (*solvers, *solvers);
        }
    }

    /// The axis along which the contacts spread most, and the borders on it.
    fn place_borders(
        &mut self,
        count: usize,
        contacts: &[ConstraintEdge],
        motions: &Motions,
    ) -> (usize, [f32; MAX_STRIPS]) {
        let sampled = contacts.iter().step_by(contacts.len().div_ceil(SAMPLES));
        self.samples.clear();
        self.samples.extend(sampled.map(|edge| motions.poses[edge.motions[1] as usize].position()));
        let bounds = self.samples.iter().map(|&point| Aabb::at(point)).fold(Aabb::EMPTY, Aabb::union);
        let (size, mut borders) = (bounds.max - bounds.min, [0.0; MAX_STRIPS]);
        let axis = usize::from(size.y > size.x);
        self.samples.sort_unstable_by(|a, b| a[axis].total_cmp(&b[axis]));
        for (strip, border) in borders[..count - 1].iter_mut().enumerate() {
            *border = self.samples[(strip + 1) * self.samples.len() / count][axis];
        }
        (axis, borders)
    }
}
