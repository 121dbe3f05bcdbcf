//! One thread's part of the coloured solver, with its own copies of the bodies.

use super::cut::{Cut, StripSet};
use crate::body::STATIC_SLOT;
use crate::integrate::{BodyArrays, HeadStart, Integrator};
use crate::math::Spatial;
use crate::solver::colour::ColourOrder;
use crate::solver::contacts::{ColouredSolver, SeparationOverride};
use crate::solver::island_set::{SolverIndices, Sources};
use crate::threads::Window;
use crate::tuning::Tuning;

/// The motion slot of each of a strip's solver indices.
#[derive(Debug, Default)]
pub(super) struct Members {
    /// The static slot, the private bodies, the shared ones that it owns, and then the rest.
    motions: Vec<u32>,
    first_shared: usize,
    first_foreign: usize,
}

impl Members {
    /// Copies the shared bodies' values from an array of the world to the strip's own.
    pub fn import(&self, world: &[Spatial], own: &mut [Spatial]) {
        let shared = own[self.first_shared..].iter_mut().zip(&self.motions[self.first_shared..]);
        shared.for_each(|(own, &motion)| *own = world[motion as usize]);
    }

    /// The reverse, for those that it owns.
    pub fn export(&self, own: &[Spatial], world: &mut [Spatial]) {
        let owned = self.first_shared..self.first_foreign;
        own[owned.clone()]
            .iter()
            .zip(&self.motions[owned])
            .for_each(|(&own, &motion)| world[motion as usize] = own);
    }

    /// The same for the private bodies, to the part of the array that a window has.
    pub fn export_private(&self, own: &[Spatial], world: &mut Window<'_, Spatial>) {
        let (private, slots) = (&self.motions[1..self.first_shared], world.slots());
        let [start, end] =
            [slots.start, slots.end].map(|slot| private.partition_point(|&motion| motion < slot));
        private[start..end].iter().zip(&own[1 + start..]).for_each(|(&motion, &own)| world[motion] = own);
    }

    pub fn motion(&self, index: u32) -> u32 {
        self.motions[index as usize]
    }
}

/// Each starts a cache line of its own, since a thread writes to it all the time.
#[repr(align(128))]
pub(super) struct Strip {
    pub members: Members,
    pub solver: ColouredSolver,
    /// It integrates the private bodies.
    pub integrator: Integrator,
    /// These three are by solver index.
    pub velocities: Vec<Spatial>,
    damping_factors: Vec<Spatial>,
    accelerations: Vec<Spatial>,
    /// The contacts that will close.
    pub closing: Vec<u32>,
    /// Those of its private bodies, by solver index.
    head_starts: Vec<HeadStart>,
    /// By motion: its solver index, or that of the static slot.
    indices: Vec<u32>,
    order: ColourOrder,
}

impl Strip {
    pub fn new(max_lanes: u32) -> Self {
        let (members, integrator, velocities, damping_factors, accelerations) = Default::default();
        let (closing, head_starts, indices, order) = Default::default();
        let solver = ColouredSolver::new(max_lanes);
        Self {
            members,
            solver,
            integrator,
            velocities,
            damping_factors,
            accelerations,
            closing,
            head_starts,
            indices,
            order,
        }
    }

    /// Takes the `bodies` and contacts that a cut gives to its `bit`.
    pub fn take(
        &mut self,
        bit: StripSet,
        cut: &Cut,
        bodies: &[u32],
        is_shared: impl Fn(u32) -> bool,
        order: &ColourOrder,
    ) {
        let Members { motions, first_shared, first_foreign } = &mut self.members;
        motions.drain(..).for_each(|motion| self.indices[motion as usize] = STATIC_SLOT);
        self.indices.resize(self.indices.len().max(cut.owners.len()), STATIC_SLOT);
        let (owns, holds) = (
            |motion: u32| cut.owners[motion as usize] == bit,
            |motion: u32| cut.holders[motion as usize] & bit != 0,
        );
        motions.push(STATIC_SLOT);
        *first_shared = extend_where(motions, bodies, |motion| owns(motion) & !is_shared(motion));
        *first_foreign = extend_where(motions, bodies, |motion| owns(motion) & is_shared(motion));
        extend_where(motions, bodies, |motion| holds(motion) & !owns(motion));
        (0..).zip(&*motions).for_each(|(index, &motion)| self.indices[motion as usize] = index);

        self.order.select(order, |place| cut.solvers[place] & bit != 0);
        self.solver.pack(&mut self.order, SolverIndices(&self.indices), motions.len());
    }

    /// `warm_velocities` are the world's, with the warm start of the nets.
    pub fn prepare(&mut self, sources: Sources<'_>, warm_velocities: &[Spatial]) {
        let (private, count) =
            (&self.members.motions[..self.members.first_shared], self.members.motions.len());
        for (own, all) in [
            (&mut self.velocities, &sources.motions.velocities),
            (&mut self.damping_factors, &sources.motions.damping_factors),
            (&mut self.accelerations, &sources.motions.accelerations),
        ] {
            own.clear();
            own.extend(private.iter().map(|&motion| all[motion as usize]));
        }
        self.velocities.resize(count, Spatial::ZERO);
        self.integrator.reset_to_run(1..private.len(), count);
        self.members.import(warm_velocities, &mut self.integrator.warm_velocities);
        self.solver.prepare(SolverIndices(&self.indices), sources, &mut self.integrator.warm_velocities);
    }

    /// Copies the private bodies that the impact pass has changed from the world's arrays.
    pub fn import_struck(
        &mut self,
        struck: &[HeadStart],
        world_velocities: &[Spatial],
        world_deltas: &[Spatial],
    ) {
        self.head_starts.clear();
        for &HeadStart { motion, seconds } in struck {
            let index = self.indices[motion as usize];
            if (1..self.members.first_shared).contains(&(index as usize)) {
                self.velocities[index as usize] = world_velocities[motion as usize];
                self.integrator.deltas[index as usize] = world_deltas[motion as usize];
                self.head_starts.push(HeadStart { motion: index, seconds });
            }
        }
    }

    pub fn solve_biased(
        &mut self,
        world_velocities: &[Spatial],
        overrides: &[SeparationOverride],
        tuning: &Tuning,
    ) {
        let Self { velocities, damping_factors, accelerations, integrator, solver, .. } = self;
        integrator.integrate_velocities(
            &mut BodyArrays { velocities, damping_factors, accelerations },
            tuning.substep,
        );
        self.members.import(world_velocities, velocities);
        solver.override_separations(overrides);
        solver.solve_biased(velocities, tuning);
        integrator.integrate_positions(velocities, &self.head_starts, tuning.substep);
    }

    pub fn relax(&mut self, world_velocities: &[Spatial], world_deltas: &[Spatial], tuning: &Tuning) {
        self.members.import(world_velocities, &mut self.velocities);
        self.members.import(world_deltas, &mut self.integrator.deltas);
        self.solver.relax(&mut self.velocities, &self.integrator.deltas, tuning);
        self.integrator.measure_warm_start(&self.velocities);
    }
}

/// Appends the `items` that pass a test, with no branch on it. Returns the new length.
fn extend_where(list: &mut Vec<u32>, items: &[u32], keeps: impl Fn(u32) -> bool) -> usize {
    let mut end = list.len();
    list.resize(end + items.len(), 0);
    for &item in items {
        list[end] = item;
        end += usize::from(keeps(item));
    }
    list.truncate(end);
    end
}
