//! Joints in the coloured solver. They have colours of their own, and go before the contacts in each pass.

mod batch;
mod drive;
mod frame;

use batch::{Batch, Pass};
use drive::Drives;

use super::colour::Colouring;
use crate::body::{Motions, STILL};
use crate::contact::Active;
use crate::id::NONE;
use crate::joint::{Joint, Joints};
use crate::math::Row;
use crate::simd::{Kernel, Lanes, PerWidth, Wide};
use crate::tuning::{Softness, Tuning};

#[derive(Default)]
struct Lists<const N: usize> {
    batches: Vec<Batch<N>>,
    drives: Vec<Drives<N>>,
}

struct JointBatches;

impl PerWidth for JointBatches {
    type Of<const N: usize> = Lists<N>;
}

pub(crate) struct JointSolver {
    /// The awake joints.
    pub active: Vec<Active>,
    /// Those that took more than their rating in the last tick, in slot order.
    pub overloaded: Vec<u32>,
    colouring: Colouring,
    lanes: Lanes<JointBatches>,
}

impl JointSolver {
    pub fn new(max_lanes: u32) -> Self {
        Self {
            active: Vec::new(),
            overloaded: Vec::new(),
            colouring: Colouring::default(),
            lanes: Lanes::new(max_lanes),
        }
    }

    /// Lists the awake joints, and adds to `restless` the bodies that they keep moving.
    #[inline]
    pub fn begin(&mut self, joints: &Joints, motions: &Motions, restless: &mut Vec<u32>) {
        self.active.clear();
        joints.awake.for_each(|slot| {
            let joint = &joints.table[slot];
            let [a, b] = joint.motions;
            let [other, own] = if joint.yields[1] { [a, b] } else { [b, a] };
            let is_anchored = joint.yields != [true; 2];
            self.active.push(Active { slot, motions: [if is_anchored { STILL } else { other }, own] });
            if joint.is_running || (is_anchored && motions.awake.contains(other)) {
                restless.push(own);
            }
        });
    }

    pub(super) fn prepare(
        &mut self,
        joints: &Joints,
        motions: &Motions,
        awake: &[u32],
        support: &mut [Row],
        tuning: &Tuning,
    ) {
        if !self.active.is_empty() {
            self.colouring.assign(&self.active, awake, motions.poses.len(), self.lanes.width());
            let (active, colouring) = (&self.active[..], &self.colouring);
            self.lanes.run(Prepare { active, colouring, joints, motions, support, substep: tuning.substep });
        }
    }

    #[inline]
    pub(super) fn push(&mut self, velocities: &mut [Row], travel: &[Row], tuning: &Tuning) {
        if !self.active.is_empty() {
            let pass = Pass {
                substep: tuning.substep,
                elapsed: 0.0,
                repair: Softness::of_joints(tuning).firmness_and_pull(),
            };
            self.lanes.run(Push { velocities, travel, pass });
        }
    }

    #[inline]
    pub(super) fn relax(&mut self, velocities: &mut [Row], tuning: &Tuning) {
        if !self.active.is_empty() {
            self.lanes.run(Relax {
                velocities,
                pass: Pass { substep: tuning.substep, elapsed: tuning.substep, repair: [1.0, 0.0] },
            });
        }
    }

    pub(super) fn store(&mut self, joints: &mut Joints, travel: &[Row], tuning: &Tuning) {
        self.overloaded.clear();
        if !self.active.is_empty() {
            self.lanes.run(Store { joints, travel, overloaded: &mut self.overloaded, tuning });
            self.overloaded.sort_unstable();
        }
    }
}

struct Prepare<'a> {
    active: &'a [Active],
    colouring: &'a Colouring,
    joints: &'a Joints,
    motions: &'a Motions,
    support: &'a mut [Row],
    substep: f32,
}

impl Kernel<JointBatches> for Prepare<'_> {
    #[inline(always)]
    fn run<const N: usize, W: Wide<N>>(self, cpu: W::Cpu, Lists { batches, drives }: &mut Lists<N>) {
        batches.resize(self.colouring.batches, Batch::EMPTY);
        batches.iter_mut().for_each(|batch| (batch.joints, batch.drives) = ([NONE; N], NONE));
        for (active, &lane) in self.active.iter().zip(&self.colouring.lanes) {
            batches[lane as usize / N].joints[lane as usize % N] = active.slot;
        }
        drives.clear();
        let vacant = Joint::default();
        for batch in batches {
            let joints =
                batch.joints.map(|slot| if slot == NONE { &vacant } else { &self.joints.table[slot] });
            if joints.iter().any(|joint| joint.is_driven) {
                batch.drives = drives.len() as u32;
                drives.push(Drives::load::<W>(cpu, joints, self.substep));
            }
            batch.load::<W>(cpu, joints, self.motions);
            batch.warm_start::<W>(cpu, drives.get(batch.drives as usize), self.support);
        }
    }
}

struct Push<'a> {
    velocities: &'a mut [Row],
    travel: &'a [Row],
    pass: Pass,
}

impl Kernel<JointBatches> for Push<'_> {
    #[inline(always)]
    fn run<const N: usize, W: Wide<N>>(self, cpu: W::Cpu, Lists { batches, drives }: &mut Lists<N>) {
        for batch in batches {
            batch.push::<W>(
                cpu,
                drives.get_mut(batch.drives as usize),
                self.velocities,
                self.travel,
                self.pass,
            );
        }
    }
}

struct Relax<'a> {
    velocities: &'a mut [Row],
    pass: Pass,
}

impl Kernel<JointBatches> for Relax<'_> {
    #[inline(always)]
    fn run<const N: usize, W: Wide<N>>(self, cpu: W::Cpu, Lists { batches, drives }: &mut Lists<N>) {
        for batch in batches {
            batch.relax::<W>(cpu, drives.get_mut(batch.drives as usize), self.velocities, self.pass);
        }
    }
}

struct Store<'a> {
    joints: &'a mut Joints,
    travel: &'a [Row],
    overloaded: &'a mut Vec<u32>,
    tuning: &'a Tuning,
}

impl Kernel<JointBatches> for Store<'_> {
    #[inline(always)]
    fn run<const N: usize, W: Wide<N>>(self, cpu: W::Cpu, Lists { batches, drives }: &mut Lists<N>) {
        for batch in batches {
            let [impulses, reactions] = batch.results::<W>(cpu, self.travel);
            for (lane, slot) in batch.joints.into_iter().enumerate().filter(|&(_, slot)| slot != NONE) {
                let joint = &mut self.joints.table[slot];
                (joint.impulses, joint.reaction) = (impulses[lane], reactions[lane]);
                if joint.is_driven {
                    joint.drive_impulses = drives[batch.drives as usize].impulses_of(lane);
                }
                if joint.is_breakable && joint.is_overloaded(self.tuning) {
                    self.overloaded.push(slot);
                }
            }
        }
    }
}
