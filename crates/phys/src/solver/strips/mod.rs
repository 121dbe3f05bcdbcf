//! Threads inside one island. The bodies are cut into *strips*. For a pass over the contacts, a thread
//! solves those of its own bodies, and every earlier contact that they depend on, in colour order. Near a border two
//! threads thus solve the same contact, and get the same bits as one thread would. They never wait for each other within
//! a pass. See "Strips" in docs/solver.md.
//!
//! A body is *private* if one strip has it, and nothing but that strip's contacts acts on it. The strip then integrates
//! it. Any other is *shared*: it stays in the world's arrays, from which strips copy it before each pass, and to which
//! its owner's copy goes back.

mod cut;
mod strip;

use cut::{Cut, MAX_STRIPS};
use strip::Strip;

use super::colour::ColourOrder;
use super::contacts::SeparationOverride;
use super::island_set::Sources;
use crate::contact::Contact;
use crate::integrate::{HeadStart, Integrator};
use crate::math::Spatial;
use crate::store::BitSet;
use crate::threads::{self, Window};
use crate::tuning::Tuning;

/// With fewer contacts, a strip's pass takes no longer than handing it out.
const MIN_CONTACTS_PER_STRIP: usize = 1536;

pub(super) struct Strips {
    /// The motion slots of the shared bodies, rising.
    pub shared: Vec<u32>,
    max_lanes: u32,
    /// The first `count` are in use.
    strips: Vec<Strip>,
    count: usize,
    cut: Cut,
    /// What the cut was made for.
    bodies: Vec<u32>,
    claims: Vec<u32>,
    claimed: BitSet,
    /// For each thread.
    unsettled: Vec<Vec<u32>>,
    /// For the next biased solve.
    overrides: Vec<SeparationOverride>,
}

impl Strips {
    pub fn new(max_lanes: u32) -> Self {
        let (shared, strips, count, cut, bodies, claims, claimed, unsettled, overrides) = Default::default();
        Self { shared, max_lanes, strips, count, cut, bodies, claims, claimed, unsettled, overrides }
    }

    /// How many strips this many contacts are worth. One means none.
    pub fn count_for(contacts: usize) -> usize {
        threads::parts_for(contacts, MIN_CONTACTS_PER_STRIP).min(MAX_STRIPS)
    }

    #[inline]
    pub fn is_in_use(&self) -> bool {
        self.count > 0
    }

    pub fn disuse(&mut self) {
        self.count = 0;
    }

    fn each(&mut self, work: impl Fn(&mut Strip) + Sync) {
        threads::for_each(self.strips[..self.count].iter_mut(), work);
    }

    fn in_use(&self) -> &[Strip] {
        &self.strips[..self.count]
    }

    /// Cuts the `bodies`, unless they and the contacts are those of the last tick. Then does what `ColouredSolver::prepare`
    /// does. `claims` are the bodies that something else acts on, other than the impact pass.
    pub fn prepare(
        &mut self,
        bodies: &[u32],
        (order, is_order_new): (&ColourOrder, bool),
        claims: &[u32],
        sources: Sources<'_>,
        warm_velocities: &mut [Spatial],
    ) {
        let count = Self::count_for(order.edges.len());
        let is_new = is_order_new || count != self.count || claims != self.claims || bodies != self.bodies;
        if is_new {
            self.count = count;
            self.strips.resize_with(count.max(self.strips.len()), || Strip::new(self.max_lanes));
            bodies.clone_into(&mut self.bodies);
            claims.clone_into(&mut self.claims);
            self.claimed.clear();
            claims.iter().for_each(|&motion| _ = self.claimed.insert(motion));
            self.cut.make(count, bodies, &order.edges, sources.motions);
        }
        let (cut, claimed, warm) = (&self.cut, &self.claimed, &*warm_velocities);
        let is_shared = |motion: u32| {
            claimed.contains(motion) | (cut.holders[motion as usize] != cut.owners[motion as usize])
        };
        if is_new {
            self.shared.clear();
            self.shared.extend(bodies.iter().filter(|&&motion| is_shared(motion)));
        }
        threads::for_each(self.strips[..count].iter_mut().enumerate(), |(index, strip)| {
            if is_new {
                strip.take(1 << index, cut, bodies, is_shared, order);
            }
            strip.prepare(sources, warm);
        });
        self.export_warm_start(warm_velocities);
    }

    fn export_warm_start(&self, warm_velocities: &mut [Spatial]) {
        self.in_use()
            .iter()
            .for_each(|strip| strip.members.export(&strip.integrator.warm_velocities, warm_velocities));
    }

    fn export_velocities(&self, velocities: &mut [Spatial]) {
        self.in_use().iter().for_each(|strip| strip.members.export(&strip.velocities, velocities));
    }

    pub fn override_separations(&mut self, overrides: &[SeparationOverride]) {
        self.overrides.extend_from_slice(overrides);
    }

    pub fn relinearize(
        &mut self,
        tracked: &BitSet,
        contacts: &[Contact],
        deltas: &[Spatial],
        warm_velocities: &mut [Spatial],
    ) {
        self.each(|Strip { members, solver, integrator, .. }| {
            members.import(deltas, &mut integrator.deltas);
            members.import(warm_velocities, &mut integrator.warm_velocities);
            solver.relinearize(tracked, contacts, &integrator.deltas, &mut integrator.warm_velocities);
        });
        self.export_warm_start(warm_velocities);
    }

    /// A contact may be listed more than once.
    pub fn find_closing(&mut self, world_velocities: &[Spatial], tuning: &Tuning, closing: &mut Vec<u32>) {
        self.each(|Strip { members, solver, velocities, closing, .. }| {
            members.import(world_velocities, velocities);
            solver.find_closing(velocities, tuning, closing);
        });
        self.strips.iter_mut().for_each(|strip| closing.append(&mut strip.closing));
    }

    /// Also takes the private bodies through the integration before and after it.
    pub fn solve_biased(
        &mut self,
        velocities: &mut [Spatial],
        deltas: &[Spatial],
        struck: &[HeadStart],
        tuning: &Tuning,
    ) {
        let mut overrides = std::mem::take(&mut self.overrides);
        self.each(|strip| {
            strip.import_struck(struck, velocities, deltas);
            strip.solve_biased(velocities, &overrides, tuning);
        });
        overrides.clear();
        self.overrides = overrides;
        self.export_velocities(velocities);
    }

    pub fn relax(&mut self, velocities: &mut [Spatial], deltas: &[Spatial], tuning: &Tuning) {
        self.each(|strip| strip.relax(velocities, deltas, tuning));
        self.export_velocities(velocities);
    }

    /// Writes the private bodies to the world's arrays, for the impact pass and tracking to read. A strip's bodies lie
    /// among the others', so here each thread takes a range of slots instead.
    pub fn publish(
        &self,
        velocities: &mut [Spatial],
        Integrator { deltas, warm_velocities, .. }: &mut Integrator,
    ) {
        let [velocities, deltas, warm] =
            [velocities, deltas, warm_velocities].map(|all| Window::split(all, self.count));
        let strips = self.in_use();
        threads::for_each(velocities.zip(deltas).zip(warm), |((mut velocities, mut deltas), mut warm)| {
            for Strip { members, velocities: own, integrator, .. } in strips {
                members.export_private(own, &mut velocities);
                members.export_private(&integrator.deltas, &mut deltas);
                members.export_private(&integrator.warm_velocities, &mut warm);
            }
        });
    }

    /// Ends a tick: writes the private bodies and all contacts to the world, and lists the `unsettled` bodies.
    pub fn store(
        &mut self,
        contacts: &mut [Contact],
        [velocities, deltas]: [&mut [Spatial]; 2],
        tuning: &Tuning,
        unsettled: &mut Vec<u32>,
    ) {
        self.unsettled.resize_with(self.count.max(self.unsettled.len()), Vec::new);
        let bodies = Window::split(velocities, self.count).zip(Window::split(deltas, self.count));
        let (strips, jobs) = (&self.strips[..self.count], Window::split(contacts, self.count).zip(bodies));
        threads::for_each(
            jobs.zip(&mut self.unsettled),
            |((mut contacts, (mut velocities, mut deltas)), unsettled)| {
                for Strip { members, velocities: own, integrator, solver, .. } in strips {
                    members.export_private(own, &mut velocities);
                    members.export_private(&integrator.deltas, &mut deltas);
                    let earlier = unsettled.len();
                    solver.store(Some(contacts.slots()), tuning, unsettled, |slot, solved| {
                        if let Some(contact) = contacts.get_mut(slot) {
                            contact.store(solved);
                        }
                    });
                    unsettled[earlier..].iter_mut().for_each(|index| *index = members.motion(*index));
                }
            },
        );
        self.unsettled.iter_mut().for_each(|list| unsettled.append(list));
    }
}
