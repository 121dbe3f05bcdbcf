//! One tick, stage by stage.

use super::{Hooks, World};
use crate::guard::Paths;
use crate::impact::Stage;
use crate::island::count_calm;

impl World {
    /// Runs one tick.
    pub fn step(&mut self) {
        self.step_with(&mut ());
    }

    /// Runs one tick, with the caller's hooks.
    pub fn step_with(&mut self, hooks: &mut dyn Hooks) {
        self.impacts.clear();
        self.run_tick(hooks);
    }

    pub(super) fn run_tick(&mut self, hooks: &mut dyn Hooks) {
        hooks.before_tick(self);
        self.scratch.pairs.update(&self.bodies, &mut self.broadphase, &mut self.contacts);
        if !self.bodies.motions.awake.is_empty() {
            self.update_contacts();
            self.solve(hooks);
            self.guard_against_tunnelling();
            self.move_bodies();
            self.put_islands_to_sleep();
            self.disable_broken();
        }
        self.tick += 1;
    }

    /// Waking an island brings more contacts, and they may reach further islands.
    fn update_contacts(&mut self) {
        let narrow_phase = &mut self.scratch.narrow_phase;
        narrow_phase.begin(&self.contacts);
        while !narrow_phase.pending.is_empty() {
            narrow_phase.update(&self.bodies, &mut self.contacts, &self.tuning);
            while let Some(motion) = narrow_phase.disturbed.pop() {
                let woken = |contact| narrow_phase.pending.push(contact);
                self.scratch.islands.wake(&mut self.bodies, &mut self.contacts, motion, woken);
            }
        }
    }

    fn solve(&mut self, hooks: &mut dyn Hooks) {
        let Self { bodies, contacts, tuning, scratch, .. } = self;
        let (solver, impacts, active) =
            (&mut scratch.solver, &mut scratch.impacts, &scratch.narrow_phase.active);
        solver.prepare(&bodies.motions, contacts, active, tuning);
        impacts.begin_tick(
            &scratch.narrow_phase.fast,
            contacts.pool.slots().len(),
            bodies.motions.poses.len(),
        );
        for _ in 0..tuning.settings.substeps {
            let (tick, events, judge) =
                (self.tick, &mut self.impacts, &mut |impact: &_| hooks.impact(impact));
            impacts.run(&mut Stage { bodies, contacts, solver, active, tuning, tick, events, judge });
            solver.substep(&mut bodies.motions.velocities, &impacts.head_starts, tuning);
        }
        solver.store(contacts, tuning);
        impacts.end_tick(contacts);
    }

    fn guard_against_tunnelling(&mut self) {
        let solver = &mut self.scratch.solver;
        let mut paths =
            Paths { awake: &solver.awake, travel: &mut solver.travel, broken: &self.scratch.impacts.broken };
        self.scratch.guard.run(
            &mut paths,
            &mut self.bodies,
            &mut self.broadphase,
            &mut self.contacts,
            &self.tuning,
        );
    }

    fn move_bodies(&mut self) {
        let solver = &self.scratch.solver;
        for &slot in &solver.awake {
            let (motions, travel) = (&mut self.bodies.motions, solver.travel[slot as usize]);
            motions.finish_tick(slot, travel, &self.tuning);
            count_calm(&mut motions.details[slot], motions.velocities[slot as usize], travel, &self.tuning);
            self.broadphase.fit(&mut self.bodies, slot, &self.tuning);
        }
    }

    fn put_islands_to_sleep(&mut self) {
        if self.tuning.settings.sleep {
            let (solver, active) = (&self.scratch.solver, &self.scratch.narrow_phase.active);
            self.scratch.islands.sleep(
                &mut self.bodies,
                &mut self.contacts,
                solver,
                active,
                self.tick,
                &self.tuning,
            );
        }
    }

    fn disable_broken(&mut self) {
        self.scratch.impacts.broken.list(&mut self.scratch.slots);
        while let Some(body) = self.scratch.slots.pop() {
            self.scratch.impacts.broken.remove(body);
            self.disable(body);
        }
    }
}
