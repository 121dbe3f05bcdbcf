//! Sorts groups into batches, and runs the passes over them. A group of a unique shape has a batch of one lane.

use std::ops::Range;

use super::data::{Block, Group, Node, Traits};
use super::elimination::{MAX_FRONT, Plan, Plans};
use super::load::load_lane;
use super::pass::{Pass, RunPass};
use super::shape::{Shape, Shapes};
use super::strength::Effort;
use super::substep::{Arrays, Outcome};
use crate::contact::{Contact, SolvedContact};
use crate::joint::{Geometry, RowKind, SolvedJoint};
use crate::math::{Matrix, Planar, Spatial};
use crate::simd::{Column, Columns, Kernel, Lanes, PerWidth, Wide};
use crate::solver::island_set::Sources;
use crate::store::BitSet;
use crate::threads;
use crate::tuning::Tuning;

/// Fewer alike groups than this are quicker one at a time.
const MIN_LANES: usize = 2;

#[derive(Clone, Debug)]
struct Batch<const N: usize> {
    blocks: Range<usize>,
    nodes: Range<usize>,
    first_gain: usize,
    plan: Plan,
    traits: Traits,
    energy_debt: Column<N>,
    /// Of a pass whose results wait for other threads to finish.
    outcome: Outcome<N>,
}

/// Where a contact or a rated joint is, for the impact pass.
#[derive(Clone, Copy, Debug)]
struct Entry {
    key: Key,
    block: u32,
    lane: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Joint(u32),
    Contact(u32),
}

#[derive(Debug, Default)]
pub(super) struct Batches<const N: usize> {
    list: Vec<Batch<N>>,
    blocks: Vec<Block<N>>,
    nodes: Vec<Node<N>>,
    gains: Vec<Matrix<Column<N>>>,
    couplings: Vec<Matrix<Column<N>>>,
    entries: Vec<Entry>,
    are_entries_sorted: bool,
}

impl<const N: usize> Batches<N> {
    pub fn clear(&mut self) {
        self.list.clear();
        self.blocks.clear();
        self.nodes.clear();
        self.gains.clear();
        self.entries.clear();
        self.are_entries_sorted = false;
    }

    /// Adds a batch of up to `N` alike `groups`.
    pub fn add(
        &mut self,
        groups: &[Shape],
        shapes: &Shapes,
        plan: &Plan,
        is_net: bool,
        sources: Sources<'_>,
    ) {
        let (first_block, first_node, first_gain) = (self.blocks.len(), self.nodes.len(), self.gains.len());
        self.blocks.resize(first_block + groups[0].links.len(), Block::EMPTY);
        self.nodes.resize(first_node + groups[0].nodes.len(), Node::EMPTY);
        self.gains.resize(first_gain + plan.members.len(), Columns::ZERO);
        if !plan.members.is_empty() {
            self.couplings.resize(self.couplings.len().max(MAX_FRONT * MAX_FRONT), Columns::ZERO);
        }
        let (blocks, nodes) = (&mut self.blocks[first_block..], &mut self.nodes[first_node..]);
        let mut energy_debt = [0.0; N];
        for (lane, shape) in groups.iter().enumerate() {
            let (links, shape_nodes) =
                (&shapes.links[shape.links.clone()], &shapes.nodes[shape.nodes.clone()]);
            energy_debt[lane] = load_lane((blocks, links), (nodes, shape_nodes), lane, sources);
        }

        let mut traits = Traits { is_net, ..Traits::default() };
        for (block, loaded @ Block { class, slots, .. }) in (first_block as u32..).zip(&*blocks) {
            traits.turns |= loaded.turns();
            traits.has_driven_rows |= class.rows.contains(&RowKind::Driven);
            traits.has_contacts |= !class.is_joint();
            traits.has_caps |= class.is_capped;
            traits.has_ratings |= class.is_rated;
            if class.is_rated || class.geometry == Geometry::Contact {
                let key = if class.is_rated { Key::Joint } else { Key::Contact };
                self.entries.extend((0..).zip(&slots[..groups.len()]).map(|(lane, &slot)| Entry {
                    key: key(slot),
                    block,
                    lane,
                }));
            }
        }
        let (blocks, nodes) = (first_block..self.blocks.len(), first_node..self.nodes.len());
        self.list.push(Batch {
            blocks,
            nodes,
            first_gain,
            plan: plan.clone(),
            traits,
            energy_debt,
            outcome: Outcome::NONE,
        });
    }

    pub fn count(&self) -> usize {
        self.list.len()
    }

    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    #[inline(always)]
    pub fn group<'a>(&'a mut self, index: usize, plans: &'a Plans) -> Group<'a, N> {
        self.whole().into_group(index, plans).0
    }

    #[inline(always)]
    pub fn whole(&mut self) -> Stretch<'_, N> {
        let Self { list, blocks, nodes, gains, couplings, .. } = self;
        Stretch { list, blocks, nodes, gains, couplings, first: Starts::default() }
    }

    /// Cuts the batches into `parts` that have about equally many blocks.
    pub fn split(&mut self, parts: usize) -> impl ExactSizeIterator<Item = Stretch<'_, N>> {
        let (room, blocks) =
            (if self.gains.is_empty() { 0 } else { MAX_FRONT * MAX_FRONT }, self.blocks.len());
        self.couplings.resize(self.couplings.len().max(parts * room), Columns::ZERO);
        let mut rest = self.whole();
        threads::ranges(blocks, parts).map(move |range| rest.take_before(range.end, room))
    }

    fn find(&mut self, key: Key) -> Option<(&mut Block<N>, usize)> {
        if !std::mem::replace(&mut self.are_entries_sorted, true) {
            self.entries.sort_unstable_by_key(|entry| entry.key);
        }
        let entry = self.entries[self.entries.binary_search_by_key(&key, |entry| entry.key).ok()?];
        Some((&mut self.blocks[entry.block as usize], entry.lane as usize))
    }
}

/// Some batches in a row, borrowed.
pub(super) struct Stretch<'a, const N: usize> {
    list: &'a mut [Batch<N>],
    blocks: &'a mut [Block<N>],
    nodes: &'a mut [Node<N>],
    gains: &'a mut [Matrix<Column<N>>],
    couplings: &'a mut [Matrix<Column<N>>],
    /// Where its blocks, nodes and gains begin among those of all batches.
    first: Starts,
}

#[derive(Clone, Copy, Default)]
struct Starts {
    block: usize,
    node: usize,
    gain: usize,
}

impl<'a, const N: usize> Stretch<'a, N> {
    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// One batch, and the place for its outcome.
    #[inline(always)]
    pub fn group<'b>(&'b mut self, index: usize, plans: &'b Plans) -> (Group<'b, N>, &'b mut Outcome<N>) {
        let Self { list, blocks, nodes, gains, couplings, first } = self;
        Stretch { list, blocks, nodes, gains, couplings, first: *first }.into_group(index, plans)
    }

    #[inline(always)]
    fn into_group(self, index: usize, plans: &'a Plans) -> (Group<'a, N>, &'a mut Outcome<N>) {
        let (batch, Starts { block, node, gain }) = (&mut self.list[index], self.first);
        let group = Group {
            blocks: &mut self.blocks[batch.blocks.start - block..batch.blocks.end - block],
            nodes: &mut self.nodes[batch.nodes.start - node..batch.nodes.end - node],
            steps: &plans.steps[batch.plan.steps.clone()],
            members: &plans.members[batch.plan.members.clone()],
            gains: &mut self.gains[batch.first_gain - gain..][..batch.plan.members.len()],
            couplings: self.couplings,
            traits: batch.traits,
            energy_debt: &mut batch.energy_debt,
        };
        (group, &mut batch.outcome)
    }

    /// Splits off the batches that begin before a block, with `room` for factoring.
    fn take_before(&mut self, block: usize, room: usize) -> Self {
        fn take<'a, T>(items: &mut &'a mut [T], count: usize) -> &'a mut [T] {
            items.split_off_mut(..count.min(items.len())).unwrap_or_default()
        }
        let count = self.list.partition_point(|batch| batch.blocks.start < block);
        let next = match self.list.get(count) {
            Some(next) => Starts { block: next.blocks.start, node: next.nodes.start, gain: next.first_gain },
            None => Starts { block: usize::MAX, node: usize::MAX, gain: usize::MAX },
        };
        let first = std::mem::replace(&mut self.first, next);
        Self {
            list: take(&mut self.list, count),
            blocks: take(&mut self.blocks, next.block - first.block),
            nodes: take(&mut self.nodes, next.node - first.node),
            gains: take(&mut self.gains, next.gain - first.gain),
            couplings: take(&mut self.couplings, room),
            first,
        }
    }
}

pub(super) struct AllBatches;

impl PerWidth for AllBatches {
    type Of<const N: usize> = Batches<N>;
}

/// Declares a kernel that does not use the lanes' arithmetic.
macro_rules! kernel {
    ($name:ident $(<$life:lifetime>)? { $($field:ident: $type:ty),* } |$batches:ident| $body:expr) => {
        struct $name $(<$life>)? { $($field: $type),* }

        impl $(<$life>)? Kernel<AllBatches> for $name $(<$life>)? {
            fn run<const N: usize, W: Wide<N>>(self, _: W::Cpu, $batches: &mut Batches<N>) {
                let Self { $($field),* } = self;
                $body
            }
        }
    };
}

kernel!(Clear {} | batches | batches.clear());

kernel!(Add<'a> { groups: &'a [Shape], shapes: &'a Shapes, plan: &'a Plan, is_net: bool, sources: Sources<'a> }
    |batches| batches.add(groups, shapes, plan, is_net, sources));

kernel!(SetSeparations<'a> { contact: u32, separations: [f32; 2], is_found: &'a mut bool } |batches| {
    if let Some((block, lane)) = batches.find(Key::Contact(contact)) {
        block.surface.separations.set_lane(lane, separations);
        *is_found = true;
    }
});

kernel!(Relinearize<'a> { tracked: &'a BitSet, contacts: &'a [Contact], is_found: &'a mut bool } |batches| {
    for entry in &batches.entries {
        if let Key::Contact(slot) = entry.key && tracked.contains(slot) {
            batches.blocks[entry.block as usize].load_manifold(entry.lane as usize, &contacts[slot as usize]);
            *is_found = true;
        }
    }
});

kernel!(ReloadAccelerations<'a> { accelerations: &'a [Spatial], substep: f32 } |batches| {
    for node in batches.nodes.iter_mut().filter(|node| node.is_dynamic) {
        for lane in 0..N {
            node.free_fall.set_lane(lane, (accelerations[node.indices[lane] as usize] * substep).into());
        }
    }
});

kernel!(SpendRating<'a> { joint: u32, spent: Planar, left: &'a mut Effort } |batches| {
    if let Some((block, lane)) = batches.find(Key::Joint(joint)) {
        let rating = block.strength.rating.lane(lane).less((), spent);
        block.strength.rating.set_lane(lane, rating);
        *left = rating.less((), block.reaction.lane(lane));
    }
});

struct Store<'a> {
    plans: &'a Plans,
    deltas: &'a [Spatial],
    store_joint: &'a mut dyn FnMut(u32, SolvedJoint),
    store_contact: &'a mut dyn FnMut(u32, SolvedContact),
}

impl Kernel<AllBatches> for Store<'_> {
    #[inline(always)]
    fn run<const N: usize, W: Wide<N>>(self, cpu: W::Cpu, batches: &mut Batches<N>) {
        for index in 0..batches.list.len() {
            batches.group(index, self.plans).store::<W>(
                cpu,
                self.deltas,
                self.store_joint,
                self.store_contact,
            );
        }
    }
}

pub(in crate::solver) struct DirectSolver {
    plans: Plans,
    /// Batches of this CPU's width, and of one lane.
    sets: [Lanes<AllBatches>; 2],
    is_empty: bool,
    has_nets: bool,
    substep: u32,
    /// A contact's separations were set since the last substep.
    has_overrides: bool,
    /// Whether its passes may be shared between threads.
    pub may_share: bool,
}

impl DirectSolver {
    pub fn new(max_lanes: u32) -> Self {
        let sets = [Lanes::new(max_lanes), Lanes::new(1)];
        Self {
            plans: Plans::default(),
            sets,
            is_empty: true,
            has_nets: false,
            substep: 0,
            has_overrides: false,
            may_share: false,
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.is_empty
    }

    #[inline]
    pub fn clear(&mut self) {
        if !self.is_empty {
            self.plans.clear();
            self.sets.iter_mut().for_each(|set| set.run(Clear {}));
        }
        (self.is_empty, self.has_nets, self.substep) = (true, false, 0);
    }

    /// Takes every shape that can be factored. For each other, `refuse` is given the shape's index.
    pub fn add(
        &mut self,
        shapes: &mut Shapes,
        is_net: bool,
        sources: Sources<'_>,
        mut refuse: impl FnMut(u32),
    ) {
        shapes.list.sort_unstable_by_key(|shape| (shape.colour, shape.hash, shape.index));
        let width = self.sets[0].width();
        for alike in shapes.list.chunk_by(|a, b| shapes.are_alike(a, b)) {
            let Some(plan) = self.plans.add(&shapes.links[alike[0].links.clone()], alike[0].nodes.len())
            else {
                alike.iter().for_each(|shape| refuse(shape.index));
                continue;
            };
            (self.is_empty, self.has_nets) = (false, self.has_nets | is_net);
            for groups in alike.chunks(width) {
                // A net's joints must keep their order, so they stay in one set.
                let is_wide = is_net || groups.len() >= MIN_LANES;
                for groups in groups.chunks(if is_wide { width } else { 1 }) {
                    self.sets[usize::from(!is_wide)].run(Add {
                        groups,
                        shapes,
                        plan: &plan,
                        is_net,
                        sources,
                    });
                }
            }
        }
    }

    #[inline]
    pub fn run(&mut self, pass: Pass, arrays: &mut Arrays<'_>, tuning: &Tuning) {
        if self.is_empty || !(self.has_nets || matches!(pass, Pass::Biased | Pass::Relax)) {
            return;
        }
        arrays.has_impacts |= std::mem::take(&mut self.has_overrides);
        for set in &mut self.sets {
            set.run(RunPass {
                pass,
                arrays,
                plans: &self.plans,
                substep: self.substep,
                may_share: self.may_share,
                tuning,
            });
        }
    }

    pub fn end_substep(&mut self) {
        self.substep += 1;
    }

    /// `accelerations` are by solver index.
    pub fn reload_accelerations(&mut self, accelerations: &[Spatial], substep: f32) {
        self.sets.iter_mut().for_each(|set| set.run(ReloadAccelerations { accelerations, substep }));
    }

    /// Takes up the new geometry of the `tracked` contacts.
    pub fn relinearize(&mut self, tracked: &BitSet, contacts: &[Contact]) {
        let is_found = &mut self.has_overrides;
        self.sets.iter_mut().for_each(|set| set.run(Relinearize { tracked, contacts, is_found }));
    }

    /// Sets a contact's separations at the start of the tick. Returns whether it has that contact.
    pub fn set_separations(&mut self, contact: u32, separations: [f32; 2]) -> bool {
        let mut is_found = false;
        self.sets
            .iter_mut()
            .for_each(|set| set.run(SetSeparations { contact, separations, is_found: &mut is_found }));
        self.has_overrides |= is_found;
        is_found
    }

    /// Takes an impulse off a joint's rating for this tick, and returns what is left.
    pub fn spend_rating(&mut self, joint: u32, spent: Planar) -> Effort {
        let mut left = Effort::default();
        self.sets.iter_mut().for_each(|set| set.run(SpendRating { joint, spent, left: &mut left }));
        left
    }

    pub fn store(
        &mut self,
        deltas: &[Spatial],
        store_joint: &mut dyn FnMut(u32, SolvedJoint),
        store_contact: &mut dyn FnMut(u32, SolvedContact),
    ) {
        for set in self.sets.iter_mut().filter(|_| !self.is_empty) {
            set.run(Store { plans: &self.plans, deltas, store_joint, store_contact });
        }
    }
}
