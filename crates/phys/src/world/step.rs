//! One tick, stage by stage.

use super::{Counters, Hooks, World};
use crate::contact::{Scene, note_touches};
use crate::event::Event;
use crate::guard::Paths;
use crate::impact::Stage;
use crate::island::{Web, is_worth_searching};
use crate::math::Row;
use crate::solver::Flight;

impl World {
    /// Runs one tick.
    pub fn step(&mut self) {
        self.step_with(&mut ());
    }

    /// Runs one tick, with the caller's hooks.
    pub fn step_with(&mut self, hooks: &mut dyn Hooks) {
        self.forget_last_ticks();
        self.run_tick(hooks);
    }

    pub(super) fn run_tick(&mut self, hooks: &mut dyn Hooks) {
        hooks.before_tick(self);
        self.counters = Counters::default();
        self.bodies.motions.halt_arrivals();
        self.find_pairs();
        let is_awake = !self.bodies.motions.awake.is_empty();
        if is_awake {
            self.update_contacts(hooks);
            self.solve(hooks);
            self.guard_against_tunnelling(hooks);
            self.note_touches();
            let drowsy = self.move_bodies();
            self.break_joints();
            self.put_islands_to_sleep(drowsy);
            self.disable_broken_and_lost();
        }
        self.carry_characters(is_awake);
        self.journal.end_tick();
        self.tick += 1;
    }

    pub(super) fn forget_last_ticks(&mut self) {
        self.impacts.clear();
        self.journal.forget_delivered();
        self.bodies.motions.moved.clear();
    }

    pub(super) fn find_pairs(&mut self) {
        let Self { bodies, joints, broadphase, contacts, journal, tuning, scratch, .. } = self;
        scratch.pairs.update(bodies, joints, broadphase, contacts, journal, tuning);
    }

    /// Waking an island brings more contacts, and they may reach further islands.
    fn update_contacts(&mut self, hooks: &mut dyn Hooks) {
        let Self { bodies, joints, broadphase, contacts, journal, tuning, scratch, .. } = self;
        let narrow_phase = &mut scratch.narrow_phase;
        narrow_phase.begin(contacts);
        while !narrow_phase.pending.is_empty() {
            let scene = Scene { bodies, joints, broadphase, tuning };
            narrow_phase.update(&scene, contacts, scratch.max_lanes, &mut |pair| hooks.allow_contact(pair));
            while let Some(motion) = narrow_phase.disturbed.pop() {
                let woken = |contact| narrow_phase.pending.push(contact);
                scratch.islands.wake(&mut Web { bodies, contacts, joints, journal }, motion, woken);
            }
            narrow_phase.pending.sort_unstable();
        }
    }

    fn solve(&mut self, hooks: &mut dyn Hooks) {
        let Self { bodies, contacts, joints, tuning, scratch, .. } = self;
        let (solver, impacts, narrow_phase) =
            (&mut scratch.solver, &mut scratch.impacts, &scratch.narrow_phase);
        solver.prepare(&mut bodies.motions, contacts, joints, narrow_phase, tuning);
        impacts.begin_tick(&narrow_phase.fast, contacts.pool.slots().len(), bodies.motions.poses.len());
        let (stepper, active) = solver.main_with(&narrow_phase.active);
        for _ in 0..tuning.settings.substeps {
            let (tick, events, judge) =
                (self.tick, &mut self.impacts, &mut |impact: &_| hooks.impact(impact));
            impacts.run(&mut Stage {
                bodies,
                contacts,
                solver: stepper,
                active,
                tuning,
                tick,
                events,
                judge,
            });
            stepper.substep(Flight::of(&mut bodies.motions), &impacts.head_starts, tuning);
        }
        solver.store(contacts, joints, tuning);
        impacts.end_tick(contacts);
        self.counters = Counters::of_tick(narrow_phase, solver);
    }

    fn guard_against_tunnelling(&mut self, hooks: &mut dyn Hooks) {
        let Self { bodies, broadphase, contacts, joints, journal, tuning, scratch, .. } = self;
        let (awake, travel, broken) =
            (&scratch.solver.awake, &mut scratch.solver.main.travel, &scratch.impacts.broken);
        let allows = &mut |pair: &_| hooks.allow_contact(pair);
        let mut paths = Paths { bodies, broadphase, contacts, tuning, awake, travel, broken, allows };
        if scratch.guard.find_fast(&mut paths, scratch.max_lanes) {
            // A body that was struck in mid-tick may have crossed something that it had no pair with.
            scratch.pairs.update(paths.bodies, joints, paths.broadphase, paths.contacts, journal, tuning);
            scratch.guard.sweep(&mut paths, scratch.max_lanes);
        }
    }

    fn note_touches(&mut self) {
        let Self { bodies, characters, contacts, journal, tuning, scratch, .. } = self;
        if bodies.sensors > 0 || scratch.narrow_phase.is_observed {
            note_touches(bodies, characters, contacts, &scratch.solver.main.travel, journal, tuning);
        }
    }

    /// Returns whether any, and whether all, of them are drowsy.
    fn move_bodies(&mut self) -> [bool; 2] {
        let Self { bodies, broadphase, contacts, joints, journal, tuning, scratch, .. } = self;
        bodies.motions.moved.add_all(&bodies.motions.awake);
        bodies.motions.spend_forces(tuning);
        let (awake, travel) = (&scratch.solver.awake, &scratch.solver.main.travel);
        let parts = scratch.finisher.run(&mut bodies.motions, awake, travel, tuning, scratch.max_lanes);
        for &slot in parts.iter().flat_map(|part| &part.unusual) {
            let velocity = &mut bodies.motions.velocities[slot as usize];
            let capped = bodies.motions.courses[slot as usize].capped(*velocity, tuning.max_speed);
            if std::mem::replace(velocity, capped) != capped {
                journal.events.push(Event::SpeedCapped(bodies.id(bodies.motions.details[slot].body)));
            }
            if !bodies.motions.details[slot].is_dynamic && capped == Row::ZERO {
                Web { bodies, contacts, joints, journal }.lull(slot);
            }
        }
        for &slot in parts.iter().flat_map(|part| &part.straying) {
            broadphase.cover(bodies, slot, bodies.motions.stride(slot, tuning), tuning);
        }
        [parts.iter().any(|part| part.drowsy[0]), parts.iter().all(|part| part.drowsy[1])]
    }

    fn break_joints(&mut self) {
        for index in 0..self.scratch.solver.overloaded.len() {
            let slot = self.scratch.solver.overloaded[index];
            let (joint, user_data) = (self.joints.id(slot), self.joints.table[slot].def.user_data);
            self.journal.events.push(Event::JointBroke { joint, user_data });
            self.destroy_joint(slot);
        }
    }

    fn put_islands_to_sleep(&mut self, drowsy: [bool; 2]) {
        if self.tuning.settings.sleep && is_worth_searching(drowsy, self.tick) {
            let (mut web, scratch, tuning) = self.web();
            scratch.islands.sleep(&mut web, &scratch.solver, &scratch.narrow_phase.active, tuning);
        }
    }

    fn disable_broken_and_lost(&mut self) {
        self.scratch.impacts.broken.list(&mut self.scratch.slots);
        self.scratch.impacts.broken.clear();
        for motion in self.scratch.guard.lost.drain(..) {
            let body = self.bodies.motions.details[motion].body;
            self.journal.events.push(Event::BodyLost(self.bodies.id(body)));
            self.scratch.slots.push(body);
        }
        while let Some(body) = self.scratch.slots.pop() {
            self.disable(body);
        }
    }
}
