//! One tick, stage by stage.

use super::counters::Counters;
use super::hooks::Hooks;
use super::stage::Stage;
use super::state::{Scratch, World};
use crate::contact::{CrowdContacts, Wanted};
use crate::continuous::ContinuousContext;
use crate::event::Event;
use crate::impact::ImpactContext;
use crate::integrate::{BodyArrays, ForceContext};
use crate::island::{ConstraintGraph, KeptAwake, SleepCandidates, sample_motion};
use crate::math::Spatial;
use crate::narrow_phase::{NarrowPhase, NarrowPhaseContext, bends_its_surface, list_moving_walls};
use crate::solver::{SolvedTick, Sources};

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
        #[cfg(feature = "parallel")]
        let _team = crate::threads::Team::start(self.bodies.motions.awake.len());
        self.counters = Counters::default();
        self.bodies.motions.stop_at_targets();
        self.bodies.motions.unfinished.clear();
        hooks.begin_stage(Stage::Forces);
        self.follow_reshaped();
        self.predict_forces();
        hooks.begin_stage(Stage::Broadphase);
        self.find_pairs();
        self.event_log.begin_touches();
        let is_awake = !self.bodies.motions.awake.is_empty();
        if is_awake {
            hooks.begin_stage(Stage::NarrowPhase);
            self.update_contacts(hooks);
            hooks.begin_stage(Stage::Solver);
            self.solve(hooks);
            hooks.begin_stage(Stage::Events);
            self.note_solid_touches();
            hooks.begin_stage(Stage::Continuous);
            self.solve_continuous(hooks);
            hooks.begin_stage(Stage::Events);
            self.finish_touches();
            hooks.begin_stage(Stage::Finalize);
            self.restore_angular_momentum();
            self.scratch.forces.end_tick(&mut self.bodies, &self.tuning);
            let candidates = self.finalize_bodies();
            self.scratch.forces.forget(&mut self.bodies.motions, &self.tuning);
            self.break_joints();
            self.put_islands_to_sleep(candidates);
            self.disable_broken_and_lost();
        } else {
            hooks.begin_stage(Stage::Events);
            self.finish_touches_at_rest();
            hooks.begin_stage(Stage::Finalize);
        }
        self.carry_characters(is_awake);
        self.event_log.end_tick();
        self.tick += 1;
        #[cfg(debug_assertions)]
        self.validate();
        hooks.begin_stage(Stage::End);
    }

    pub(super) fn forget_last_ticks(&mut self) {
        self.impacts.clear();
        self.event_log.forget_delivered();
        self.bodies.motions.moved.clear();
        self.redraws.next_frame();
    }

    /// Gives the awake bodies that regions may reach an acceleration to predict their motion with.
    fn predict_forces(&mut self) {
        let Self { bodies, regions, tuning, scratch, .. } = self;
        scratch.forces.add_awake(&mut ForceContext { bodies, regions, tuning });
    }

    fn find_pairs(&mut self) {
        let (mut context, scratch) = self.pair_context();
        scratch.pairs.update(&mut context);
        scratch.pairs.admit_predicted(&mut context);
    }

    fn update_contacts(&mut self, hooks: &mut dyn Hooks) {
        self.scratch.narrow_phase.begin(&self.contacts);
        self.scratch.pushes.clear();
        self.update_pending_contacts(hooks);
        let Self { bodies, joints, contacts, tuning, scratch, .. } = self;
        list_moving_walls(&scratch.narrow_phase.active, bodies, joints, contacts, tuning, &mut scratch.walls);
        self.find_crowds();
        let Self { bodies, joints, contacts, tuning, scratch, .. } = self;
        // A dynamic wall is itself one of the crowd that it touches.
        scratch.walls.retain(|&wall| {
            !scratch.crowds.contains(wall) || bends_its_surface(&bodies.motions, wall, tuning)
        });
        scratch.pushes.start(&scratch.walls, bodies, joints, contacts, &scratch.crowds, tuning);
        while self.scratch.pushes.advance(
            &mut self.bodies,
            &mut self.broadphase,
            &mut self.contacts,
            &self.scratch.crowds,
            &self.tuning,
        ) {
            let (mut context, scratch) = self.pair_context();
            scratch.pairs.search_bodies(&mut context, scratch.pushes.displaced(), Wanted::All);
            self.scratch.pushes.list_stale(
                &self.bodies,
                &mut self.contacts,
                &mut self.scratch.narrow_phase.pending,
            );
            self.update_pending_contacts(hooks);
        }
        if !self.scratch.pushes.is_empty() {
            self.find_crowds();
        }
        let Self { bodies, joints, contacts, tuning, scratch, .. } = self;
        scratch.tracker.begin(
            &scratch.walls,
            &scratch.narrow_phase.grazing,
            bodies,
            joints,
            contacts,
            &scratch.crowds,
            tuning,
        );
        scratch.tracker.add_taut_chains(&scratch.narrow_phase.active, bodies, joints, contacts, tuning);
        scratch.narrow_phase.kinematic_touches.extend(&scratch.tracker.bodies);
        if scratch.tracker.fit_riders(bodies, &mut self.broadphase, tuning) {
            let (mut context, scratch) = self.pair_context();
            scratch.pairs.search_bodies(&mut context, scratch.tracker.riders(), Wanted::All);
        }
    }

    fn find_crowds(&mut self) {
        let Scratch { narrow_phase: NarrowPhase { active, fast, .. }, crowds, walls, .. } = &mut self.scratch;
        let contacts = CrowdContacts { all: self.contacts.pool.slots(), active, fast };
        crowds.begin(&self.bodies.motions, contacts, !walls.is_empty());
    }

    /// Waking an island brings more contacts, and they may reach further islands.
    fn update_pending_contacts(&mut self, hooks: &mut dyn Hooks) {
        let Self { bodies, joints, broadphase, contacts, event_log, tuning, scratch, .. } = self;
        let narrow_phase = &mut scratch.narrow_phase;
        while !narrow_phase.pending.is_empty() {
            let context = NarrowPhaseContext { bodies, joints, broadphase, pushes: &scratch.pushes, tuning };
            narrow_phase.update(&context, contacts, scratch.max_lanes, &mut |pair, surface| {
                let is_allowed = hooks.allow_contact(pair);
                if is_allowed {
                    hooks.modify_surface(pair, surface);
                }
                is_allowed
            });
            while let Some(motion) = narrow_phase.to_wake.pop() {
                let woken = |contact| narrow_phase.pending.push(contact);
                scratch.islands.wake(
                    &mut ConstraintGraph { bodies, contacts, joints, event_log },
                    motion,
                    woken,
                );
            }
            narrow_phase.pending.sort_unstable();
        }
    }

    fn solve(&mut self, hooks: &mut dyn Hooks) {
        // The narrow phase may have woken more.
        self.predict_forces();
        let Self { bodies, broadphase, contacts, joints, regions, tuning, scratch, .. } = self;
        scratch.narrow_phase.kinematic_touches.extend(scratch.forces.bodies());
        let (solver, impacts, forces, narrow_phase) =
            (&mut scratch.solver, &mut scratch.impacts, &mut scratch.forces, &scratch.narrow_phase);
        solver.begin(&bodies.motions, contacts, joints, narrow_phase);
        scratch.free_islands.begin_tick(solver.bodies(), &bodies.motions, joints);
        let is_disturbed = !narrow_phase.fast.is_empty() || !scratch.tracker.is_idle();
        scratch.slots.clear();
        scratch.slots.extend(scratch.tracker.steered(contacts).chain(forces.bodies()));
        let sources = Sources { motions: &bodies.motions, contacts: contacts.pool.slots(), joints, tuning };
        let (main, active) =
            solver.prepare_main(sources, &narrow_phase.active, &scratch.crowds, &scratch.slots);
        impacts.begin_tick(&narrow_phase.fast, contacts.pool.slots().len(), bodies.motions.poses.len());
        impacts.keep_history(bodies.sensors > 0 || !narrow_phase.approaches.is_empty());
        for _ in 0..tuning.settings.substeps {
            if is_disturbed {
                main.publish(&mut bodies.motions.velocities);
            }
            if !forces.is_idle() {
                hooks.begin_stage(Stage::Forces);
                forces.update(&mut ForceContext { bodies, regions, tuning }, &main.integrator.deltas);
            }
            if !scratch.tracker.is_idle() {
                hooks.begin_stage(Stage::NarrowPhase);
                let (tracker, broken) = (&mut scratch.tracker, impacts.broken());
                let context =
                    NarrowPhaseContext { bodies, joints, broadphase, pushes: &scratch.pushes, tuning };
                tracker.rebuild(&context, contacts, &main.integrator, broken);
                tracker.walk_curves(bodies, contacts, &mut main.integrator.deltas, broken, tuning);
                main.relinearize(&tracker.contacts, contacts.pool.slots());
            }
            hooks.begin_stage(Stage::Impacts);
            let (tick, events, hook) = (self.tick, &mut self.impacts, &mut |impact: &_| hooks.impact(impact));
            let head_starts = impacts.run(&mut ImpactContext {
                bodies,
                contacts,
                joints,
                solver: main,
                crowds: &mut scratch.crowds,
                active,
                tuning,
                tick,
                events,
                hook,
            });
            hooks.begin_stage(Stage::Solver);
            if !forces.is_idle() {
                forces.begin_substep(
                    &mut ForceContext { bodies, regions, tuning },
                    &main.integrator.deltas,
                    head_starts,
                );
                main.reload_accelerations(&bodies.motions.accelerations, tuning);
            }
            main.substep(BodyArrays::of(&mut bodies.motions), head_starts, tuning);
            forces.end_substep(&bodies.motions, tuning);
        }
        forces.keep_means(&mut bodies.motions, tuning);
        // Chunks come second, since an impact may break what they rest on.
        let releases = impacts.releases();
        solver.solve_chunks(&mut bodies.motions, contacts, joints, &narrow_phase.active, releases, tuning);
        solver.store(&mut bodies.motions, contacts, joints, tuning);
        impacts.end_tick(contacts, joints);
        solver.list_broken_joints(joints);
        scratch.crowds.find_grains(&bodies.motions, joints);
        scratch.tracker.end(contacts, tuning);
        self.counters = Counters::of_tick(narrow_phase, solver);
        scratch.narrow_phase.restore_surfaces(bodies, contacts);
    }

    fn solve_continuous(&mut self, hooks: &mut dyn Hooks) {
        let Self { bodies, broadphase, contacts, joints, event_log, tuning, scratch, .. } = self;
        let ((awake, deltas), broken) = (scratch.solver.bodies_and_deltas_mut(), scratch.impacts.broken());
        let allows = &mut |pair: &_| hooks.allow_contact(pair);
        let pairs = &mut scratch.pairs;
        let mut context = ContinuousContext {
            bodies,
            broadphase,
            contacts,
            joints,
            pairs,
            crowds: &scratch.crowds,
            event_log,
            tuning,
            awake,
            deltas,
            broken,
            allows,
        };
        scratch.continuous.run(&mut context, &scratch.narrow_phase, &scratch.pushes, scratch.max_lanes);
    }

    fn restore_angular_momentum(&mut self) {
        let Self { bodies, joints, tuning, scratch, .. } = self;
        let (solver, contacts) =
            (&scratch.solver, [&scratch.narrow_phase.active[..], &scratch.continuous.holds]);
        let tick = SolvedTick { bodies: solver.bodies(), deltas: solver.deltas(), contacts };
        scratch.free_islands.end_tick(&tick, solver.joints(), &mut bodies.motions, joints, tuning);
    }

    fn finalize_bodies(&mut self) -> SleepCandidates {
        let Self { bodies, broadphase, contacts, joints, event_log, tuning, scratch, .. } = self;
        bodies.motions.moved.add_all(&bodies.motions.awake);
        bodies.motions.clear_forces(tuning);
        let (awake, deltas) = (scratch.solver.bodies(), scratch.solver.deltas());
        let parts = scratch.finalizer.run(&mut bodies.motions, awake, deltas, tuning, scratch.max_lanes);
        for &slot in parts.iter().flat_map(|part| &part.fast_or_kinematic) {
            let velocity = &mut bodies.motions.velocities[slot as usize];
            let capped = bodies.motions.caches[slot as usize].capped(*velocity, tuning.max_speed);
            if std::mem::replace(velocity, capped) != capped {
                event_log.events.push(Event::SpeedCapped(bodies.id(bodies.motions.details[slot].body)));
            }
            if !bodies.motions.details[slot].is_dynamic && capped == Spatial::ZERO {
                ConstraintGraph { bodies, contacts, joints, event_log }.sleep_body(slot);
            }
        }
        scratch.slots.clear();
        parts.iter().for_each(|part| scratch.slots.extend_from_slice(&part.needing_refit));
        broadphase.refit_all(bodies, &scratch.slots, &mut scratch.refits, tuning);
        SleepCandidates {
            any: parts.iter().any(|part| part.candidates.any),
            all: parts.iter().all(|part| part.candidates.all),
        }
    }

    fn break_joints(&mut self) {
        for &slot in &self.scratch.solver.broken_joints {
            let (joint, user_data) = (self.joints.id(slot), self.joints.table[slot].def.user_data);
            self.event_log.events.push(Event::JointBroke { joint, user_data });
        }
        for index in 0..self.scratch.solver.broken_joints.len() {
            self.destroy_joint(self.scratch.solver.broken_joints[index]);
        }
    }

    fn put_islands_to_sleep(&mut self, candidates: SleepCandidates) {
        if !self.tuning.settings.sleep {
            return;
        }
        let is_any_confined = sample_motion(
            &mut self.bodies.motions,
            &self.regions,
            self.scratch.solver.bodies(),
            self.tick,
            &self.tuning,
        );
        if (is_any_confined && !candidates.any) || candidates.are_worth_searching(self.tick) {
            let (mut graph, scratch, tuning) = self.graph();
            let (solver, contacts) = (&scratch.solver, &scratch.narrow_phase.active);
            let edges = contacts.iter().chain(solver.joints());
            let kept_awake = KeptAwake { driven: &solver.kept_awake, unsettled: &solver.unsettled };
            scratch.islands.sleep(&mut graph, solver.bodies(), kept_awake, edges, tuning);
        }
    }

    fn disable_broken_and_lost(&mut self) {
        self.scratch.impacts.broken().list(&mut self.scratch.slots);
        self.scratch.impacts.broken().clear();
        for motion in self.scratch.continuous.lost.drain(..) {
            let body = self.bodies.motions.details[motion].body;
            self.event_log.events.push(Event::BodyLost(self.bodies.id(body)));
            self.scratch.slots.push(body);
        }
        while let Some(body) = self.scratch.slots.pop() {
            self.disable(body);
        }
    }
}
