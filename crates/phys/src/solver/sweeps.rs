//! The two passes over contacts in a substep. `Push` decides how bodies move, repairing overlap as a
//! spring would. `Relax` then takes the repair back out of the velocities and applies friction.

use super::batch::{Batch, Batches};
use crate::contact::RELEASED;
use crate::math::Row;
use crate::simd::{Kernel, Wide};
use crate::tuning::Tuning;

pub(super) struct Push<'a> {
    pub velocities: &'a mut [Row],
    /// Per second: how fast a spring asks its overlap to shrink, between moving bodies and then anchored.
    pub rates: [f32; 2],
    pub first_anchored: usize,
    pub tuning: &'a Tuning,
}

impl Kernel<Batches> for Push<'_> {
    #[inline(always)]
    fn run<const N: usize, W: Wide<N>>(self, cpu: W::Cpu, batches: &mut Vec<Batch<N>>) {
        let (moving, anchored) = batches.split_at_mut(self.first_anchored);
        let tuning = *self.tuning;
        for batch in moving {
            let bodies = push::<N, W>(cpu, batch, self.velocities, self.rates[0], &tuning);
            batch.scatter(bodies, self.velocities, false);
        }
        for batch in anchored {
            let bodies = push::<N, W>(cpu, batch, self.velocities, self.rates[1], &tuning);
            batch.scatter(bodies, self.velocities, true);
        }
    }
}

#[inline(always)]
fn push<const N: usize, W: Wide<N>>(
    cpu: W::Cpu,
    batch: &mut Batch<N>,
    velocities: &[Row],
    rate: f32,
    tuning: &Tuning,
) -> [[W; 4]; 2] {
    let (jacobian, block) = (batch.jacobian::<W>(cpu), batch.block::<W>(cpu));
    let masses = batch.masses(cpu);
    let [first, second, ..] = W::load_each(cpu, &batch.impulses);
    let (old, gaps) = ([first, second], W::load_each(cpu, &batch.gaps));
    let mut bodies = batch.gather::<W>(cpu, velocities);

    let mut needs = block.needs(old, jacobian.opening(&bodies));
    for point in 0..2 {
        // A closed point is a spring. An open one may close its gap, and no more.
        let is_spring = W::splat(cpu, 0.0).above(gaps[point]);
        let spring_speed = (gaps[point] * W::splat(cpu, rate)).larger(W::splat(cpu, -tuning.max_push_speed));
        let allowed = W::select(is_spring, spring_speed, gaps[point] * W::splat(cpu, 1.0 / tuning.substep));
        let firmness = W::select(is_spring, W::load(cpu, &batch.firmness), W::splat(cpu, 1.0));
        needs[point] = firmness * (needs[point] - block.effective_mass[point] * allowed);
    }
    let new = block.solve(cpu, needs);

    jacobian.press(&mut bodies, &masses, [new[0] - old[0], new[1] - old[1]]);
    [batch.impulses[0], batch.impulses[1]] = W::arrays(new);
    bodies
}

pub(super) struct Relax<'a> {
    pub velocities: &'a mut [Row],
    pub travel: &'a [Row],
    pub first_anchored: usize,
    pub tuning: &'a Tuning,
}

impl Kernel<Batches> for Relax<'_> {
    #[inline(always)]
    fn run<const N: usize, W: Wide<N>>(self, cpu: W::Cpu, batches: &mut Vec<Batch<N>>) {
        let tuning = *self.tuning;
        for (index, batch) in batches.iter_mut().enumerate() {
            let bodies = relax::<N, W>(cpu, batch, self.velocities, self.travel, &tuning);
            batch.scatter(bodies, self.velocities, index >= self.first_anchored);
        }
    }
}

#[inline(always)]
fn relax<const N: usize, W: Wide<N>>(
    cpu: W::Cpu,
    batch: &mut Batch<N>,
    velocities: &[Row],
    travel: &[Row],
    tuning: &Tuning,
) -> [[W; 4]; 2] {
    let (jacobian, block) = (batch.jacobian::<W>(cpu), batch.block::<W>(cpu));
    let masses = batch.masses(cpu);
    let [first, second, old_friction, old_rolling] = W::load_each(cpu, &batch.impulses);
    let (old, zero) = ([first, second], W::splat(cpu, 0.0));

    let opened = jacobian.opening(&batch.gather::<W>(cpu, travel));
    let start_gaps = W::load_each(cpu, &batch.start_gaps);
    let gaps = [start_gaps[0] + opened[0], start_gaps[1] + opened[1]];
    batch.gaps = W::arrays(gaps);

    // Closed points stop the approach rigidly. Open ones let go, so no speed is lost before a real touch.
    let mut bodies = batch.gather::<W>(cpu, velocities);
    let mut needs = block.needs(old, jacobian.opening(&bodies));
    for point in 0..2 {
        let closed_below = W::select(old[point].above(zero), W::splat(cpu, tuning.loaded_gap), zero);
        needs[point] = W::select(closed_below.above(gaps[point]), needs[point], W::splat(cpu, RELEASED));
    }
    let normal = block.solve(cpu, needs);
    let load = normal[0] + normal[1];

    let [coefficient, rolling_length, rolling_mass, surface_speed] = W::load_each(cpu, &batch.resistance);
    let sliding = jacobian.sliding(&bodies) + surface_speed;
    let (normal, friction) =
        batch.grip::<W>(cpu).solve(cpu, sliding, (old, old_friction), normal, coefficient * load);
    jacobian.apply(&mut bodies, &masses, [normal[0] - old[0], normal[1] - old[1]], friction - old_friction);

    let rolling =
        (old_rolling - rolling_mass * (bodies[1][2] - bodies[0][2])).limited(cpu, rolling_length * load);
    masses.twist(&mut bodies, rolling - old_rolling, rolling - old_rolling);

    batch.impulses = W::arrays([normal[0], normal[1], friction, rolling]);
    batch.total = (W::load(cpu, &batch.total) + load).array();
    bodies
}
