//! The two passes over contacts in a substep. `Push` decides how bodies move, repairing overlap as a
//! spring would. `Relax` then takes the repair back out of the velocities and applies friction.

use super::batch::{Batch, Batches, twist};
use super::softness::Softness;
use crate::contact::RELEASED;
use crate::math::Row;
use crate::simd::{Kernel, Wide};
use crate::tuning::Tuning;

/// Whether a point is in contact: closed, or still loaded and only just open.
#[inline(always)]
fn engaged<const N: usize, W: Wide<N>>(cpu: W::Cpu, gap: W, impulse: W, tuning: &Tuning) -> W::Mask {
    let zero = W::splat(cpu, 0.0);
    zero.above(gap) | (impulse.above(zero) & W::splat(cpu, tuning.loaded_gap).above(gap))
}

pub(super) struct Push<'a> {
    pub velocities: &'a mut [Row],
    pub softness: &'a [Softness; 2],
    pub first_anchored: usize,
    pub tuning: &'a Tuning,
}

impl Kernel<Batches> for Push<'_> {
    #[inline(always)]
    fn run<const N: usize, W: Wide<N>>(self, cpu: W::Cpu, batches: &mut Vec<Batch<N>>) {
        let (moving, anchored) = batches.split_at_mut(self.first_anchored);
        let tuning = *self.tuning;
        for (batches, softness) in [(moving, self.softness[0]), (anchored, self.softness[1])] {
            for batch in batches {
                push::<N, W>(cpu, batch, self.velocities, &softness, &tuning);
            }
        }
    }
}

#[inline(always)]
fn push<const N: usize, W: Wide<N>>(
    cpu: W::Cpu,
    batch: &mut Batch<N>,
    velocities: &mut [Row],
    softness: &Softness,
    tuning: &Tuning,
) {
    let (jacobian, block) = (batch.jacobian::<W>(cpu), batch.block::<W>(cpu));
    let masses = W::load_each(cpu, &batch.masses);
    let [first, second, ..] = W::load_each(cpu, &batch.impulses);
    let (old, gaps) = ([first, second], W::load_each(cpu, &batch.gaps));
    let mut bodies = batch.gather::<W>(cpu, velocities);

    let mut needs = block.needs(old, jacobian.opening(&bodies));
    for point in 0..2 {
        // An engaged point is a spring. An open one may close its gap, and no more.
        let is_spring = engaged(cpu, gaps[point], old[point], tuning);
        let stretch = gaps[point] - W::load(cpu, &batch.lift);
        let spring_speed =
            (stretch * W::splat(cpu, softness.rate)).larger(W::splat(cpu, -tuning.max_push_speed));
        let allowed = W::select(is_spring, spring_speed, gaps[point] * W::splat(cpu, 1.0 / tuning.substep));
        let firmness = W::select(is_spring, W::splat(cpu, softness.firmness), W::splat(cpu, 1.0));
        needs[point] = firmness * (needs[point] - block.effective_mass[point] * allowed);
    }
    let new = block.solve(cpu, needs);

    let change = [new[0] - old[0], new[1] - old[1]];
    jacobian.turn_by_normal(&mut bodies, masses, change);
    jacobian.push(&mut bodies, masses, change[0] + change[1], W::splat(cpu, 0.0));
    [batch.impulses[0], batch.impulses[1]] = W::arrays(new);
    batch.scatter(bodies, velocities);
}

pub(super) struct Relax<'a> {
    pub velocities: &'a mut [Row],
    pub travel: &'a [Row],
    pub tuning: &'a Tuning,
}

impl Kernel<Batches> for Relax<'_> {
    #[inline(always)]
    fn run<const N: usize, W: Wide<N>>(self, cpu: W::Cpu, batches: &mut Vec<Batch<N>>) {
        let tuning = *self.tuning;
        for batch in batches {
            relax::<N, W>(cpu, batch, self.velocities, self.travel, &tuning);
        }
    }
}

#[inline(always)]
fn relax<const N: usize, W: Wide<N>>(
    cpu: W::Cpu,
    batch: &mut Batch<N>,
    velocities: &mut [Row],
    travel: &[Row],
    tuning: &Tuning,
) {
    let (jacobian, block) = (batch.jacobian::<W>(cpu), batch.block::<W>(cpu));
    let masses = W::load_each(cpu, &batch.masses);
    let [first, second, old_friction, old_rolling] = W::load_each(cpu, &batch.impulses);
    let old = [first, second];

    let opened = jacobian.opening(&batch.gather::<W>(cpu, travel));
    let start_gaps = W::load_each(cpu, &batch.start_gaps);
    let gaps = [start_gaps[0] + opened[0], start_gaps[1] + opened[1]];
    batch.gaps = W::arrays(gaps);

    // Engaged points stop the approach rigidly. Open ones let go, so no speed is lost before a real touch.
    let mut bodies = batch.gather::<W>(cpu, velocities);
    let mut needs = block.needs(old, jacobian.opening(&bodies));
    for point in 0..2 {
        let holds = engaged(cpu, gaps[point], old[point], tuning);
        needs[point] = W::select(holds, needs[point], W::splat(cpu, RELEASED));
    }
    let new = block.solve(cpu, needs);
    let (change, load) = ([new[0] - old[0], new[1] - old[1]], new[0] + new[1]);
    jacobian.turn_by_normal(&mut bodies, masses, change);

    let [friction_coefficient, friction_mass, rolling_length, rolling_mass] =
        W::load_each(cpu, &batch.resistance);
    let rolling =
        (old_rolling - rolling_mass * (bodies[1][2] - bodies[0][2])).limited(cpu, rolling_length * load);
    twist(&mut bodies, masses, rolling - old_rolling);

    let friction =
        (old_friction - friction_mass * jacobian.sliding(&bodies)).limited(cpu, friction_coefficient * load);
    jacobian.turn_by_friction(&mut bodies, masses, friction - old_friction);

    jacobian.push(&mut bodies, masses, change[0] + change[1], friction - old_friction);
    batch.impulses = W::arrays([new[0], new[1], friction, rolling]);
    batch.total = (W::load(cpu, &batch.total) + load).array();
    batch.scatter(bodies, velocities);
}
