//! Steps some whole islands through a tick.

use std::ops::Range;

use super::batch::{ApplyRegaps, Batches, Prepare, Regap, Store};
use super::colour::Colouring;
use super::joints::{JointSolver, JointWork};
use super::sweeps::{Push, Relax};
use crate::body::Motions;
use crate::contact::{Active, Contact, NULL};
use crate::joint::{Joints, Outcome};
use crate::math::Row;
use crate::simd::Lanes;
use crate::tuning::{Softness, Tuning};

/// Whole islands: their awake bodies, and what links them.
#[derive(Clone, Copy)]
pub(super) struct Problem<'a> {
    pub bodies: &'a [u32],
    pub contacts: &'a [Active],
    /// The general ones, and the pins.
    pub joints: [&'a [Active]; 2],
}

impl<'a> Problem<'a> {
    pub fn new(bodies: &'a [u32], [contacts, general, pins]: &'a [Vec<Active>; 3]) -> Self {
        Self { bodies, contacts, joints: [general, pins] }
    }

    pub fn links(&self) -> [&'a [Active]; 3] {
        [self.contacts, self.joints[0], self.joints[1]]
    }
}

/// Where each motion is in a stepper's arrays.
#[derive(Clone, Copy)]
pub(super) struct Places<'a>(pub &'a [u32]);

impl Places<'_> {
    pub const SAME: Self = Self(&[]);

    #[inline(always)]
    pub fn of(self, motion: u32) -> u32 {
        self.0.get(motion as usize).copied().unwrap_or(motion)
    }

    #[inline(always)]
    pub fn convert<const N: usize>(self, motions: &mut [[u32; N]; 2]) {
        if !self.0.is_empty() {
            motions.as_flattened_mut().iter_mut().for_each(|motion| *motion = self.0[*motion as usize]);
        }
    }
}

/// The rows of [`Motions`] that a substep needs, by place.
pub(crate) struct Flight<'a> {
    pub velocities: &'a mut [Row],
    pub retentions: &'a [Row],
    pub accelerations: &'a [Row],
}

impl<'a> Flight<'a> {
    /// Where places are motions.
    pub fn of(Motions { velocities, retentions, accelerations, .. }: &'a mut Motions) -> Self {
        Self { velocities, retentions, accelerations }
    }
}

pub(crate) struct Stepper {
    /// By place: how far it has moved in this tick. Zero for all that are not awake.
    pub travel: Vec<Row>,
    /// By place: the change of velocity that its contacts made in the last substep. Jacobians are frozen
    /// for the tick, so adding this again is the whole warm start, with no pass over the contacts.
    pub support: Vec<Row>,
    /// The awake bodies' places.
    members: Vec<u32>,
    /// The same as runs of neighbours, which a loop can take with no lookups.
    runs: Vec<Range<usize>>,
    joints: JointSolver,
    colouring: Colouring,
    lanes: Lanes<Batches>,
    lanes_by_contact: Vec<u32>,
    softness: [Softness; 2],
}

impl Stepper {
    pub(super) fn new(max_lanes: u32) -> Self {
        Self {
            travel: Vec::new(),
            support: Vec::new(),
            members: Vec::new(),
            runs: Vec::new(),
            joints: JointSolver::new(max_lanes),
            colouring: Colouring::default(),
            lanes: Lanes::new(max_lanes),
            lanes_by_contact: Vec::new(),
            softness: Default::default(),
        }
    }

    pub fn width(&self) -> usize {
        self.lanes.width()
    }

    /// Forgets the last problem.
    pub(super) fn make_room(&mut self, places: usize) {
        for run in self.runs.drain(..) {
            self.travel[run.clone()].fill(Row::ZERO);
            self.support[run].fill(Row::ZERO);
        }
        self.members.clear();
        self.travel.resize(places, Row::ZERO);
        self.support.resize(places, Row::ZERO);
    }

    pub(super) fn prepare(
        &mut self,
        problem: Problem<'_>,
        places: Places<'_>,
        motions: &Motions,
        contacts: &[Contact],
        joints: &Joints,
        tuning: &Tuning,
    ) {
        self.softness = Softness::of_contacts(tuning);
        self.members.extend(problem.bodies.iter().map(|&motion| places.of(motion)));
        let runs = self.members.chunk_by(|&place, &next| place + 1 == next);
        self.runs.extend(runs.map(|run| run[0] as usize..run[0] as usize + run.len()));

        let (sorts, members, support) = (problem.joints, &self.members[..], &mut self.support[..]);
        self.joints.prepare(JointWork {
            sorts,
            members,
            places,
            joints,
            motions,
            support,
            substep: tuning.substep,
        });
        self.colouring.assign(problem.contacts, &self.members, places, self.lanes.width(), NULL);
        self.lanes.run(Prepare {
            places,
            colouring: &self.colouring,
            contacts,
            motions,
            softness: &self.softness,
            support: &mut self.support,
        });
    }

    pub fn regap(&mut self, regaps: &[Regap]) {
        if !regaps.is_empty() {
            self.lanes.run(ApplyRegaps { regaps, lanes: &mut self.lanes_by_contact });
        }
    }

    /// `head_starts` are the bodies that the impact pass has already moved through part of the substep,
    /// each with the seconds that it covered.
    pub fn substep(&mut self, mut flight: Flight<'_>, head_starts: &[(u32, f32)], tuning: &Tuning) {
        self.accelerate(&mut flight, tuning.substep);
        let velocities = flight.velocities;
        let rates = self.softness.map(|softness| softness.rate);
        self.joints.push(velocities, &self.travel, tuning);
        self.lanes.run(Push {
            velocities,
            rates,
            max_speed: tuning.max_push_speed,
            per_substep: 1.0 / tuning.substep,
        });
        self.advance(velocities, head_starts, tuning.substep);
        self.joints.relax(velocities, tuning);
        self.lanes.run(Relax { velocities, travel: &self.travel, loaded_gap: tuning.loaded_gap });
        self.measure_support(velocities);
    }

    /// Gives `record` each contact's gaps and impulses, and the null contact's for each empty lane. Adds to
    /// `rising` the places of bodies that are being lifted.
    pub(super) fn report_contacts(
        &mut self,
        tuning: &Tuning,
        rising: &mut Vec<u32>,
        record: impl FnMut(u32, [Row; 2]),
    ) {
        self.lanes.run(Store { softness: &self.softness, tuning, rising, record });
    }

    pub(super) fn report_joints(&mut self, record: impl FnMut(u32, Outcome)) {
        self.joints.report(&self.travel, record);
    }

    /// Applies damping, forces and the warm start. Until `measure_support`, `support` holds the velocity
    /// that each body would have had with no contacts.
    fn accelerate(&mut self, flight: &mut Flight<'_>, substep: f32) {
        for run in &self.runs {
            let bodies = flight.velocities[run.clone()].iter_mut().zip(&mut self.support[run.clone()]);
            let drives = flight.retentions[run.clone()].iter().zip(&flight.accelerations[run.clone()]);
            for ((velocity, support), (&retention, &acceleration)) in bodies.zip(drives) {
                let free = *velocity * retention + acceleration * substep;
                (*velocity, *support) = (free + *support, free);
            }
        }
    }

    fn advance(&mut self, velocities: &[Row], head_starts: &[(u32, f32)], substep: f32) {
        for run in &self.runs {
            for (travel, &velocity) in self.travel[run.clone()].iter_mut().zip(&velocities[run.clone()]) {
                *travel += velocity * substep;
            }
        }
        for &(place, seconds) in head_starts {
            self.travel[place as usize] -= velocities[place as usize] * seconds;
        }
    }

    fn measure_support(&mut self, velocities: &[Row]) {
        for run in &self.runs {
            for (support, &velocity) in self.support[run.clone()].iter_mut().zip(&velocities[run.clone()]) {
                *support = velocity - *support;
            }
        }
    }
}
