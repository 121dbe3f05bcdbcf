//! The two passes over contacts in a substep. `Push` decides how bodies move, repairing overlap as a
//! spring would. `Relax` then takes the repair back out of the velocities and applies friction.

use super::batch::{Batch, Batches, Sides, sweep};
use crate::contact::RELEASED;
use crate::math::Row;
use crate::simd::{Kernel, Wide};

pub(super) struct Push<'a> {
    pub velocities: &'a mut [Row],
    /// Per second: how fast a spring asks its overlap to shrink, between moving bodies and then anchored.
    pub rates: [f32; 2],
    pub max_speed: f32,
    pub per_substep: f32,
}

impl Kernel<Batches> for Push<'_> {
    #[inline(always)]
    fn run<const N: usize, W: Wide<N>>(mut self, cpu: W::Cpu, batches: &mut Vec<Batch<N>>) {
        sweep(
            batches,
            #[inline(always)]
            |batch, sides| self.visit::<N, W>(cpu, batch, sides),
        );
    }
}

impl Push<'_> {
    #[inline(always)]
    fn visit<const N: usize, W: Wide<N>>(&mut self, cpu: W::Cpu, batch: &mut Batch<N>, sides: Sides<'_, N>) {
        let (jacobian, block) = (batch.jacobian::<W>(cpu), batch.block::<W>(cpu));
        let [first, second, ..] = W::load_each(cpu, &batch.impulses);
        let (old, gaps, firmness) =
            ([first, second], W::load_each(cpu, &batch.gaps), W::load(cpu, &batch.firmness));
        let rate = W::splat(cpu, self.rates[usize::from(sides.is_anchored)]);
        let mut bodies = sides.gather::<W>(cpu, self.velocities);

        let mut needs = block.needs(old, jacobian.opening(&bodies));
        for point in 0..2 {
            // A closed point is a spring. An open one may close its gap, and no more.
            let is_spring = W::splat(cpu, 0.0).above(gaps[point]);
            let spring_speed = (gaps[point] * rate).larger(W::splat(cpu, -self.max_speed));
            let allowed = W::select(is_spring, spring_speed, gaps[point] * W::splat(cpu, self.per_substep));
            let firmness = W::select(is_spring, firmness, W::splat(cpu, 1.0));
            needs[point] = firmness * (needs[point] - block.effective_mass[point] * allowed);
        }
        let new = block.solve(cpu, needs);

        jacobian.press(&mut bodies, &batch.masses::<W>(cpu), [new[0] - old[0], new[1] - old[1]]);
        [batch.impulses[0], batch.impulses[1]] = W::arrays(new);
        sides.scatter(bodies, self.velocities);
    }
}

pub(super) struct Relax<'a> {
    pub velocities: &'a mut [Row],
    pub travel: &'a [Row],
    pub loaded_gap: f32,
}

impl Kernel<Batches> for Relax<'_> {
    #[inline(always)]
    fn run<const N: usize, W: Wide<N>>(mut self, cpu: W::Cpu, batches: &mut Vec<Batch<N>>) {
        self.travel = &self.travel[..self.velocities.len()];
        sweep(
            batches,
            #[inline(always)]
            |batch, sides| self.visit::<N, W>(cpu, batch, sides),
        );
    }
}

impl Relax<'_> {
    #[inline(always)]
    fn visit<const N: usize, W: Wide<N>>(&mut self, cpu: W::Cpu, batch: &mut Batch<N>, sides: Sides<'_, N>) {
        let (opened, start_gaps) = (
            batch.jacobian::<W>(cpu).opening(&sides.gather::<W>(cpu, self.travel)),
            W::load_each(cpu, &batch.start_gaps),
        );
        let gaps = [start_gaps[0] + opened[0], start_gaps[1] + opened[1]];
        batch.gaps = W::arrays(gaps);

        // Closed points stop the approach rigidly. Open ones let go, so no speed is lost before a real touch.
        let mut bodies = sides.gather::<W>(cpu, self.velocities);
        let (jacobian, block) = (batch.jacobian::<W>(cpu), batch.block::<W>(cpu));
        let [first, second, old_friction, old_rolling] = W::load_each(cpu, &batch.impulses);
        let (old, zero) = ([first, second], W::splat(cpu, 0.0));
        let mut needs = block.needs(old, jacobian.opening(&bodies));
        for point in 0..2 {
            let closed_below = W::select(old[point].above(zero), W::splat(cpu, self.loaded_gap), zero);
            needs[point] = W::select(closed_below.above(gaps[point]), needs[point], W::splat(cpu, RELEASED));
        }
        let normal = block.solve(cpu, needs);
        let load = normal[0] + normal[1];

        let [coefficient, rolling_length, rolling_mass, surface_speed] = W::load_each(cpu, &batch.resistance);
        let sliding = jacobian.sliding(&bodies) + surface_speed;
        let (normal, friction) =
            batch.grip::<W>(cpu).solve(cpu, sliding, (old, old_friction), normal, coefficient * load);
        jacobian.apply(
            &mut bodies,
            &batch.masses::<W>(cpu),
            [normal[0] - old[0], normal[1] - old[1]],
            friction - old_friction,
        );
        [batch.impulses[0], batch.impulses[1], batch.impulses[2]] =
            W::arrays([normal[0], normal[1], friction]);
        batch.total = (W::load(cpu, &batch.total) + load).array();

        if batch.rolls {
            // Adding zero turns -0 into 0, so that a lane is the same whether or not its neighbours roll.
            let rolling = (old_rolling - rolling_mass * (bodies[1][2] - bodies[0][2]))
                .limited(cpu, rolling_length * load)
                + zero;
            batch.masses::<W>(cpu).twist(&mut bodies, rolling - old_rolling, rolling - old_rolling);
            batch.impulses[3] = rolling.array();
        }
        sides.scatter(bodies, self.velocities);
    }
}
