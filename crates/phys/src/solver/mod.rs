//! The substepping solver. All here is scratch: it is filled from the state at the start of a
//! tick, and holds nothing that can change a later one.

mod batch;
mod chunks;
mod colour;
mod grip;
mod joints;
mod stepper;
mod sweeps;
mod worker;

pub(crate) use batch::Regap;
use chunks::Chunks;
pub(crate) use stepper::{Flight, Stepper};
use stepper::{Places, Problem};

use crate::body::{Motions, STILL};
use crate::contact::{Active, Contacts, NarrowPhase};
use crate::joint::Joints;
use crate::math::Row;
use crate::tuning::Tuning;

pub(crate) struct Solver {
    /// The awake bodies' motions.
    pub awake: Vec<u32>,
    /// The general ones, and the pins.
    pub active_joints: [Vec<Active>; 2],
    /// Bodies that must not sleep however slow they are: those being lifted out of their sag, or moved by a
    /// motor or a kinematic body. In no set order.
    pub restless: Vec<u32>,
    /// Joints that took more than their rating in the last tick, in slot order.
    pub overloaded: Vec<u32>,
    /// Solves in place, by motion, all that is not set apart in chunks. Its `travel` ends up with every body's.
    pub main: Stepper,
    chunks: Chunks,
    is_divided: bool,
    /// Awake kinematic bodies, and those that they touch or hold.
    towed: Vec<u32>,
    has_breakable: bool,
}

impl Solver {
    pub fn new(max_lanes: u32) -> Self {
        Self {
            awake: Vec::new(),
            active_joints: Default::default(),
            restless: Vec::new(),
            overloaded: Vec::new(),
            main: Stepper::new(max_lanes),
            chunks: Chunks::new(max_lanes),
            is_divided: false,
            towed: Vec::new(),
            has_breakable: false,
        }
    }

    /// Lists the tick's work, solves the chunks, and readies `main` for the rest.
    pub fn prepare(
        &mut self,
        motions: &mut Motions,
        contacts: &mut Contacts,
        joints: &mut Joints,
        found: &NarrowPhase,
        tuning: &Tuning,
    ) {
        if self.is_divided {
            self.awake.iter().for_each(|&slot| self.main.travel[slot as usize] = Row::ZERO);
        }
        motions.awake.list(&mut self.awake);
        self.main.make_room(motions.poses.len());
        self.restless.clone_from(&found.carried);
        self.towed.clone_from(&found.towed);
        self.overloaded.clear();
        self.list_joints(joints, motions);

        let mut all = Problem {
            bodies: &self.awake,
            contacts: &found.active,
            joints: [&self.active_joints[0], &self.active_joints[1]],
        };
        let struck = found.fast.iter().map(|&slot| contacts.pool[slot].motions[1]);
        self.is_divided =
            self.chunks.divide(all, motions.poses.len(), struck.chain(self.towed.iter().copied()));
        if self.is_divided {
            self.chunks.solve(all, motions, contacts, joints, &mut self.main.travel, tuning);
            self.chunks.hand_back(joints, &mut self.restless);
            all = self.chunks.rest();
        }
        self.main.prepare(all, Places::SAME, motions, contacts.pool.slots(), joints, tuning);
    }

    /// `main`, and which of the `active` contacts it has.
    pub fn main_with<'a>(&'a mut self, active: &'a [Active]) -> (&'a mut Stepper, &'a [Active]) {
        (&mut self.main, if self.is_divided { self.chunks.rest().contacts } else { active })
    }

    fn list_joints(&mut self, joints: &Joints, motions: &Motions) {
        self.active_joints.iter_mut().for_each(Vec::clear);
        self.has_breakable = false;
        joints.awake.for_each(|slot| {
            let joint = &joints.table[slot];
            let [a, b] = joint.motions;
            let [other, own] = if joint.yields[1] { [a, b] } else { [b, a] };
            let is_anchored = joint.yields != [true; 2];
            self.active_joints[usize::from(joint.is_pin)]
                .push(Active { slot, motions: [if is_anchored { STILL } else { other }, own] });
            self.has_breakable |= joint.is_breakable;
            let is_towed = is_anchored && motions.awake.contains(other);
            if is_towed {
                self.towed.extend([other, own]);
            }
            if joint.is_running || is_towed {
                self.restless.push(own);
            }
        });
    }

    /// Writes back what `main` found.
    pub fn store(&mut self, contacts: &mut Contacts, joints: &mut Joints, tuning: &Tuning) {
        self.main
            .report_contacts(tuning, &mut self.restless, |slot, result| contacts.pool[slot].record(result));
        contacts.reset_null();
        self.main.report_joints(|slot, result| joints.table[slot].record(result));
        if self.has_breakable {
            let slots = self.active_joints[0].iter().map(|joint| joint.slot);
            self.overloaded.extend(slots.filter(|&slot| joints.table[slot].is_overloaded(tuning)));
        }
    }
}
