//! The substepping solver. All here is scratch: it is filled from the state at the start of a
//! tick, and holds nothing that outlives one.

mod batch;
mod colour;
mod grip;
mod joints;
mod sweeps;

pub(crate) use batch::Regap;
use batch::{ApplyRegaps, Batches, Prepare, Store};
use colour::Colouring;
use joints::JointSolver;
use sweeps::{Push, Relax};

use crate::body::Motions;
use crate::contact::{Active, Contacts};
use crate::joint::Joints;
use crate::math::Row;
use crate::simd::Lanes;
use crate::tuning::{Softness, Tuning};

/// What one substep does to an awake body's velocity when nothing touches it.
#[derive(Clone, Copy)]
struct Drive {
    retention: Row,
    gain: Row,
}

pub(crate) struct Solver {
    /// The awake bodies' motions.
    pub awake: Vec<u32>,
    /// By motion: how far it has moved in this tick. Zero for all that are not awake.
    pub travel: Vec<Row>,
    /// By motion: the change of velocity that its contacts made in the last substep. Jacobians are frozen
    /// for the tick, so adding this again is the whole warm start, with no pass over the contacts.
    pub support: Vec<Row>,
    /// Bodies that must not sleep however slow they are: those being lifted out of their sag, or moved by a
    /// motor or a kinematic body. In no set order.
    pub restless: Vec<u32>,
    pub joints: JointSolver,
    /// For each awake body.
    drives: Vec<Drive>,
    colouring: Colouring,
    lanes: Lanes<Batches>,
    softness: [Softness; 2],
}

impl Solver {
    pub fn new(max_lanes: u32, tuning: &Tuning) -> Self {
        Self {
            awake: Vec::new(),
            travel: Vec::new(),
            support: Vec::new(),
            restless: Vec::new(),
            joints: JointSolver::new(max_lanes),
            drives: Vec::new(),
            colouring: Colouring::default(),
            lanes: Lanes::new(max_lanes),
            softness: Softness::of_contacts(tuning),
        }
    }

    pub fn width(&self) -> usize {
        self.lanes.width()
    }

    pub fn prepare(
        &mut self,
        motions: &Motions,
        contacts: &Contacts,
        joints: &Joints,
        active: &[Active],
        tuning: &Tuning,
    ) {
        self.softness = Softness::of_contacts(tuning);
        for &slot in &self.awake {
            (self.travel[slot as usize], self.support[slot as usize]) = (Row::ZERO, Row::ZERO);
        }
        motions.awake.list(&mut self.awake);
        let slots = motions.poses.len();
        self.travel.resize(slots, Row::ZERO);
        self.support.resize(slots, Row::ZERO);
        self.drives.clear();
        self.drives.extend(self.awake.iter().map(|&slot| {
            let gain = motions.acceleration(slot, tuning) * tuning.substep;
            Drive { retention: motions.details[slot].retention, gain }
        }));

        self.joints.begin(joints, motions, &mut self.restless);
        self.joints.prepare(joints, motions, &self.awake, &mut self.support, tuning);
        self.colouring.assign(active, &self.awake, slots, self.lanes.width());
        let contacts = contacts.pool.slots();
        self.lanes.run(Prepare {
            active,
            colouring: &self.colouring,
            contacts,
            motions,
            softness: &self.softness,
            support: &mut self.support,
        });
    }

    pub fn regap(&mut self, regaps: &[Regap]) {
        if !regaps.is_empty() {
            self.lanes.run(ApplyRegaps { regaps, colouring: &self.colouring });
        }
    }

    /// `head_starts` are the bodies that the impact pass has already moved through part of the substep,
    /// each with the seconds that it covered.
    pub fn substep(&mut self, velocities: &mut [Row], head_starts: &[(u32, f32)], tuning: &Tuning) {
        self.accelerate(velocities);
        let first_anchored = self.colouring.first_anchored;
        self.joints.push(velocities, &self.travel, tuning);
        self.lanes.run(Push {
            velocities,
            rates: self.softness.map(|softness| softness.rate),
            first_anchored,
            tuning,
        });
        self.advance(velocities, head_starts, tuning.substep);
        self.joints.relax(velocities, tuning);
        self.lanes.run(Relax { velocities, travel: &self.travel, first_anchored, tuning });
        self.measure_support(velocities);
    }

    pub fn store(&mut self, contacts: &mut Contacts, joints: &mut Joints, tuning: &Tuning) {
        self.joints.store(joints, &self.travel, tuning);
        self.lanes.run(Store {
            contacts: contacts.pool.slots_mut(),
            softness: &self.softness,
            first_anchored: self.colouring.first_anchored,
            tuning,
            rising: &mut self.restless,
        });
    }

    /// Applies damping, forces and the warm start. Until `measure_support`, `support` holds the velocity
    /// that each body would have had with no contacts.
    fn accelerate(&mut self, velocities: &mut [Row]) {
        let support = &mut self.support[..velocities.len()];
        for (&slot, drive) in self.awake.iter().zip(&self.drives) {
            let (velocity, support) = (&mut velocities[slot as usize], &mut support[slot as usize]);
            let free = *velocity * drive.retention + drive.gain;
            (*velocity, *support) = (free + *support, free);
        }
    }

    fn advance(&mut self, velocities: &[Row], head_starts: &[(u32, f32)], substep: f32) {
        let travel = &mut self.travel[..velocities.len()];
        for &slot in &self.awake {
            travel[slot as usize] += velocities[slot as usize] * substep;
        }
        for &(slot, seconds) in head_starts {
            travel[slot as usize] -= velocities[slot as usize] * seconds;
        }
    }

    fn measure_support(&mut self, velocities: &[Row]) {
        let support = &mut self.support[..velocities.len()];
        for &slot in &self.awake {
            support[slot as usize] = velocities[slot as usize] - support[slot as usize];
        }
    }
}
