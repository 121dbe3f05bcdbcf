//! Takes some whole islands through the substeps of a tick.

use super::colour::Colouring;
use super::contacts::{ColouredSolver, SeparationOverride};
use super::direct::{Arrays, DirectSolver, Effort, Pass};
use super::groups::Groups;
use super::hinges::{HingeBatches, PrepareHinges, RelaxHinges, SolveHinges, StoreHinges};
use super::island_set::{IslandSet, SolverIndices, Sources};
use super::nets::Nets;
use super::packing::Packing;
use super::strips::Strips;
use crate::constraint::Softness;
use crate::contact::{Contact, Crowds, SolvedContact};
use crate::integrate::{BodyArrays, HeadStart, Integrator};
use crate::joint::SolvedJoint;
use crate::math::{Planar, Spatial};
use crate::simd::Lanes;
use crate::store::{BitSet, NONE};
use crate::tuning::Tuning;

pub(crate) struct IslandSolver {
    pub integrator: Integrator,
    /// The solver indices of the awake bodies.
    bodies: Vec<u32>,
    groups: Groups,
    direct: DirectSolver,
    nets: Nets,
    hinge_colouring: Colouring,
    hinge_packing: Packing,
    hinges: Lanes<HingeBatches>,
    colouring: Colouring,
    /// The coloured contacts are in one of these two.
    contacts: ColouredSolver,
    strips: Strips,
    /// See [`Strips::prepare`].
    claims: Vec<u32>,
    /// The delta poses of the bodies with a [`HeadStart`], set aside while the joints are solved.
    advanced_deltas: Vec<Spatial>,
}

impl IslandSolver {
    pub(super) fn new(max_lanes: u32) -> Self {
        Self {
            integrator: Integrator::default(),
            bodies: Vec::new(),
            groups: Groups::default(),
            direct: DirectSolver::new(max_lanes),
            nets: Nets::default(),
            hinge_colouring: Colouring::default(),
            hinge_packing: Packing::default(),
            hinges: Lanes::new(max_lanes),
            colouring: Colouring::default(),
            contacts: ColouredSolver::new(max_lanes),
            strips: Strips::new(max_lanes),
            claims: Vec::new(),
            advanced_deltas: Vec::new(),
        }
    }

    pub fn width(&self) -> usize {
        self.contacts.width()
    }

    fn has_hinges(&self) -> bool {
        !self.groups.net_hinges.is_empty()
    }

    /// Sorts, colours and loads the constraints. `velocities` are by solver index. The work is shared between threads
    /// only if it is told which bodies are `steered` by tracking or substep forces.
    pub(super) fn prepare(
        &mut self,
        islands: IslandSet<'_>,
        indices: SolverIndices<'_>,
        velocities: &[Spatial],
        sources: Sources<'_>,
        crowds: &Crowds,
        steered: Option<&[u32]>,
    ) {
        let count = velocities.len();
        self.bodies.clear();
        self.bodies.extend(islands.bodies.iter().map(|&motion| indices.of(motion)));
        self.integrator.reset(&self.bodies, count);

        self.direct.may_share = steered.is_some();
        self.groups.assign(islands, indices, velocities, sources, crowds, &mut self.direct);
        self.groups.list_nets(islands.bodies, indices, count, sources, &mut self.nets);
        if !self.nets.is_empty() {
            self.prepare_nets(indices, sources);
        }
        let coloured = self.groups.coloured(islands.edges.contacts);
        let is_new = self.colouring.assign(coloured, &self.bodies, indices);
        if let Some(steered) = steered
            && Strips::count_for(coloured.len()) > 1
        {
            self.list_claims(islands, sources, steered);
            let (order, warm) = ((&self.colouring.order, is_new), &mut self.integrator.warm_velocities);
            self.strips.prepare(islands.bodies, order, &self.claims, sources, warm);
            self.integrator.restrict_to(&self.strips.shared);
            return;
        }
        if is_new || self.strips.is_in_use() {
            self.strips.disuse();
            self.contacts.pack(&mut self.colouring.order, indices, count);
        }
        self.contacts.prepare(indices, sources, &mut self.integrator.warm_velocities);
    }

    fn list_claims(&mut self, islands: IslandSet<'_>, sources: Sources<'_>, steered: &[u32]) {
        steered.clone_into(&mut self.claims);
        let joints = islands.edges.joints.iter().chain(islands.edges.hinges);
        self.claims.extend(joints.flat_map(|edge| sources.joints.table[edge.slot].motions));
        self.claims.extend(self.groups.direct_contacts(islands.edges.contacts).flat_map(|edge| edge.motions));
    }

    /// Brings the world's arrays up to date between substeps, where threads have their own.
    #[inline]
    pub fn publish(&mut self, velocities: &mut [Spatial]) {
        if self.strips.is_in_use() {
            self.strips.publish(velocities, &mut self.integrator);
        }
    }

    fn prepare_nets(&mut self, indices: SolverIndices<'_>, sources: Sources<'_>) {
        for edge in &self.groups.net_joints {
            self.nets.stiffen(&sources.joints.table[edge.slot], indices, sources);
        }
        if self.has_hinges() {
            if self.hinge_colouring.assign(&self.groups.net_hinges, &self.bodies, indices) {
                let (order, count) = (&mut self.hinge_colouring.order, self.integrator.deltas.len());
                self.hinge_packing.fill(order, indices, count, self.hinges.width(), NONE);
            }
            let (least_inertias, warm_velocities) = (&mut self.nets.least_inertias, &mut self.nets.changes);
            self.hinges.run(PrepareHinges {
                packing: &self.hinge_packing,
                indices,
                sources,
                least_inertias,
                warm_velocities,
            });
        }
        let Integrator { deltas, warm_velocities, .. } = &mut self.integrator;
        let velocities = &mut self.nets.changes;
        let mut arrays = Arrays {
            velocities,
            warm_velocities,
            deltas,
            supplied_work: &mut [],
            least_inertias: &self.nets.least_inertias,
            has_impacts: false,
        };
        self.direct.run(Pass::WarmStartNets, &mut arrays, sources.tuning);
        self.nets.warm_start(warm_velocities);
    }

    /// Hands each override to the solver that has its contact.
    pub fn override_separations(&mut self, overrides: &mut Vec<SeparationOverride>, contacts: &[Contact]) {
        if self.groups.has_direct_contacts() {
            overrides.retain(|&SeparationOverride { contact, start, .. }| {
                let offset = contacts[contact as usize].result.sag_offset;
                !self.direct.set_separations(contact, start.map(|separation| separation + offset))
            });
        }
        match self.strips.is_in_use() {
            true => self.strips.override_separations(overrides),
            false => self.contacts.override_separations(overrides),
        }
    }

    /// Lists the coloured contacts with an open point that will close fast in the coming substep, in no set order.
    pub fn find_closing(&mut self, velocities: &[Spatial], tuning: &Tuning, closing: &mut Vec<u32>) {
        match self.strips.is_in_use() {
            true => self.strips.find_closing(velocities, tuning, closing),
            false => self.contacts.find_closing(velocities, tuning, closing),
        }
    }

    /// Takes an impulse that a joint gave in an impact off its rating for this tick. Returns what is left.
    pub fn spend_rating(&mut self, joint: u32, spent: Planar) -> Effort {
        self.direct.spend_rating(joint, spent)
    }

    /// Takes up the accelerations of the coming substep.
    pub fn reload_accelerations(&mut self, accelerations: &[Spatial], tuning: &Tuning) {
        self.direct.reload_accelerations(accelerations, tuning.substep);
    }

    /// Takes up the new Jacobians and separations of the `tracked` contacts.
    pub fn relinearize(&mut self, tracked: &BitSet, contacts: &[Contact]) {
        if self.groups.has_direct_contacts() {
            self.direct.relinearize(tracked, contacts);
        }
        let Integrator { deltas, warm_velocities, .. } = &mut self.integrator;
        match self.strips.is_in_use() {
            true => self.strips.relinearize(tracked, contacts, deltas, warm_velocities),
            false => self.contacts.relinearize(tracked, contacts, deltas, warm_velocities),
        }
    }

    /// Integrate velocities, biased solve, integrate positions, relax. In each solve, joints come before contacts.
    pub fn substep(&mut self, mut bodies: BodyArrays<'_>, head_starts: &[HeadStart], tuning: &Tuning) {
        self.integrator.integrate_velocities(&mut bodies, tuning.substep);
        let velocities = bodies.velocities;
        let has_joints = !self.nets.is_empty() || !self.direct.is_empty();

        if has_joints {
            self.solve_joints(velocities, head_starts, tuning);
        }
        match self.strips.is_in_use() {
            true => self.strips.solve_biased(velocities, &self.integrator.deltas, head_starts, tuning),
            false => self.contacts.solve_biased(velocities, tuning),
        }
        self.integrator.integrate_positions(velocities, head_starts, tuning.substep);

        if has_joints {
            self.relax_joints(velocities, bodies.accelerations, tuning);
        }
        match self.strips.is_in_use() {
            true => self.strips.relax(velocities, &self.integrator.deltas, tuning),
            false => self.contacts.relax(velocities, &self.integrator.deltas, tuning),
        }
        self.integrator.measure_warm_start(velocities);
    }

    fn solve_joints(&mut self, velocities: &mut [Spatial], head_starts: &[HeadStart], tuning: &Tuning) {
        let has_hinges = self.has_hinges();
        let Integrator { deltas, warm_velocities, .. } = &mut self.integrator;
        // A joint must see both its bodies at one time, or it would find a gap that is not there.
        for &HeadStart { motion, seconds } in head_starts {
            self.advanced_deltas.push(deltas[motion as usize]);
            deltas[motion as usize] -= warm_velocities[motion as usize] * seconds;
        }
        self.nets.begin_pass(velocities);
        let mut arrays = Arrays {
            velocities,
            warm_velocities,
            deltas,
            supplied_work: &mut [],
            least_inertias: &[],
            has_impacts: !head_starts.is_empty(),
        };
        self.direct.run(Pass::Biased, &mut arrays, tuning);
        self.direct.run(Pass::BiasedNets, &mut arrays, tuning);
        if has_hinges {
            self.hinges.run(SolveHinges { velocities, deltas, softness: Softness::of_joints(tuning) });
        }
        self.nets.end_biased_pass(velocities, warm_velocities, tuning.substep);
        for (head_start, delta) in head_starts.iter().zip(self.advanced_deltas.drain(..)) {
            deltas[head_start.motion as usize] = delta;
        }
    }

    fn relax_joints(&mut self, velocities: &mut [Spatial], accelerations: &[Spatial], tuning: &Tuning) {
        let has_hinges = self.has_hinges();
        let Integrator { deltas, warm_velocities, .. } = &mut self.integrator;
        self.nets.begin_pass(velocities);
        let supplied_work = &mut self.nets.supplied_work;
        let mut arrays = Arrays {
            velocities,
            warm_velocities,
            deltas,
            supplied_work,
            least_inertias: &[],
            has_impacts: false,
        };
        self.direct.run(Pass::Relax, &mut arrays, tuning);
        self.direct.run(Pass::RelaxNets, &mut arrays, tuning);
        if has_hinges {
            self.hinges.run(RelaxHinges { velocities });
        }
        self.direct.end_substep();
        self.nets.balance(velocities, warm_velocities, accelerations, tuning.substep);
    }

    /// Writes what its strips hold to the world, if it has any. For `unsettled`, see `store`.
    pub(super) fn store_strips(
        &mut self,
        contacts: &mut [Contact],
        velocities: &mut [Spatial],
        tuning: &Tuning,
        unsettled: &mut Vec<u32>,
    ) {
        if self.strips.is_in_use() {
            self.strips.store(contacts, [velocities, &mut self.integrator.deltas], tuning, unsettled);
        }
    }

    /// Hands out every other constraint's results. `unsettled` gets the solver index of each body whose sag offset is
    /// still rising.
    pub(super) fn store(
        &mut self,
        tuning: &Tuning,
        unsettled: &mut Vec<u32>,
        mut store_contact: impl FnMut(u32, SolvedContact),
        mut store_joint: impl FnMut(u32, SolvedJoint),
    ) {
        self.direct.store(&self.integrator.deltas, &mut store_joint, &mut store_contact);
        if !self.strips.is_in_use() {
            self.contacts.store(None, tuning, unsettled, store_contact);
        }
        if self.has_hinges() {
            self.hinges.run(StoreHinges { deltas: &self.integrator.deltas, store: store_joint });
        }
    }
}
