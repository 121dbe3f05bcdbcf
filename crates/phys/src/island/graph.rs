//! Puts islands to sleep, and wakes them.

use super::history::{is_confined, is_creeping};
use super::timer::is_sleep_candidate;
use crate::body::{Bodies, MotionHistory, STATIC_SLOT};
use crate::constraint::ConstraintEdge;
use crate::contact::Contacts;
use crate::contact::flags::state;
use crate::event::{Event, EventLog};
use crate::joint::Joints;
use crate::math::Spatial;
use crate::store::UnionFind;
use crate::tuning::Tuning;

#[derive(Debug, Default)]
pub(crate) struct Islands {
    sets: UnionFind,
    stack: Vec<u32>,
}

/// Bodies that must not sleep yet, however slow they are.
#[derive(Clone, Copy)]
pub(crate) struct KeptAwake<'a> {
    /// Those moved by a motor, a conveyor or a kinematic body.
    pub driven: &'a [u32],
    /// Those whose sag offset is rising. Under a load that flickers it always is, so a confined body may sleep.
    pub unsettled: &'a [u32],
}

/// All that sleep and waking change.
pub(crate) struct ConstraintGraph<'a> {
    pub bodies: &'a mut Bodies,
    pub contacts: &'a mut Contacts,
    pub joints: &'a mut Joints,
    pub event_log: &'a mut EventLog,
}

impl ConstraintGraph<'_> {
    /// Puts one body to sleep.
    pub fn sleep_body(&mut self, motion: u32) {
        let motions = &mut self.bodies.motions;
        motions.awake.remove(motion);
        // A character stops after every move, which is worth no event.
        motions.details[motion].sleep_was_reported = !motions.details[motion].is_character;
        (motions.velocities[motion as usize], motions.caches[motion as usize].last_delta) =
            (Spatial::ZERO, Spatial::ZERO);
        let (bodies, details) = (&*self.bodies, &self.bodies.motions.details[motion]);
        self.event_log
            .events
            .extend(details.sleep_was_reported.then(|| Event::Slept(bodies.id(details.body))));
        self.contacts.for_each_of(bodies, motion, |contacts, slot| {
            let contact = &contacts.pool[slot];
            if !bodies.motions.awake.contains(contact.other(motion)) && !contact.has(state::UNCHECKED) {
                contacts.awake.remove(slot);
            }
        });
        if details.is_dynamic {
            Joints::of_motion(&self.joints.links, motion).for_each(|slot| self.joints.awake.remove(slot));
        }
    }

    /// A spring's damper can balance its pull while the body is still on its way, so balance is not enough there.
    fn is_creeping_on_spring(&self, motion: u32, tuning: &Tuning) -> bool {
        let mut defs = Joints::of_motion(&self.joints.links, motion).map(|slot| &self.joints.table[slot].def);
        defs.any(|def| def.spring.or(def.linear_spring).is_some())
            && is_creeping(&self.bodies.motions, motion, tuning)
    }

    /// Whether a body has gone nowhere for a while, among things that it touches. One that touches nothing is not
    /// pinched, so its motion is real; but a very light float chatters on the water as it would on the ground.
    fn is_stuck(&mut self, motion: u32) -> bool {
        let mut is_touching = false;
        if is_confined(&self.bodies.motions.histories[motion as usize]) {
            is_touching = self.bodies.motions.reaction(motion).is_some();
            self.contacts.for_each_of(self.bodies, motion, |contacts, slot| {
                is_touching |= contacts.pool[slot].point_count > 0
            });
        }
        is_touching
    }

    /// Visits the dynamic bodies that a body touches or is joined to.
    fn for_each_neighbour(&mut self, motion: u32, mut visit: impl FnMut(u32)) {
        let motions = &self.bodies.motions;
        let mut visit = |other: u32| motions.details[other].is_dynamic.then(|| visit(other));
        self.contacts.for_each_of(self.bodies, motion, |contacts, slot| {
            if contacts.pool[slot].point_count > 0 {
                visit(contacts.pool[slot].other(motion));
            }
        });
        for joint in Joints::of_motion(&self.joints.links, motion).map(|slot| &self.joints.table[slot]) {
            if !joint.is_idle {
                visit(joint.motions[usize::from(joint.motions[0] == motion)]);
            }
        }
    }
}

impl Islands {
    /// Wakes a body's island, and calls `woken` with each contact that was asleep. A kinematic body belongs to
    /// no island, and wakes all that it touches.
    pub fn wake(&mut self, graph: &mut ConstraintGraph<'_>, motion: u32, mut woken: impl FnMut(u32)) {
        self.stack.push(motion);
        while let Some(motion) = self.stack.pop() {
            if motion == STATIC_SLOT || !graph.bodies.motions.awake.insert(motion) {
                continue;
            }
            let timer = &mut graph.bodies.motions.caches[motion as usize].sleep;
            (timer.ticks, timer.start_speed) = (0.0, 0.0);
            graph.bodies.motions.histories[motion as usize] = MotionHistory::default();
            graph.bodies.motions.excursions[motion as usize] = Spatial::ZERO;
            if std::mem::take(&mut graph.bodies.motions.details[motion].sleep_was_reported) {
                graph
                    .event_log
                    .events
                    .push(Event::Woke(graph.bodies.id(graph.bodies.motions.details[motion].body)));
            }
            graph.contacts.for_each_of(graph.bodies, motion, |contacts, slot| {
                if contacts.awake.insert(slot) {
                    woken(slot);
                }
            });
            for slot in Joints::of_motion(&graph.joints.links, motion) {
                if !graph.joints.table[slot].is_idle {
                    graph.joints.awake.insert(slot);
                }
            }
            graph.for_each_neighbour(motion, |other| self.stack.push(other));
        }
    }

    /// Puts a dynamic body's island to sleep however it moves, unless a kinematic body is moving it. Returns the
    /// bodies that it stopped.
    pub fn force_asleep(&mut self, graph: &mut ConstraintGraph<'_>, motion: u32) -> Vec<u32> {
        let (mut pending, mut stopped) = (vec![motion], Vec::new());
        while let Some(motion) = pending.pop() {
            if graph.bodies.motions.awake.contains(motion) {
                graph.sleep_body(motion);
                stopped.push(motion);
                graph.for_each_neighbour(motion, |other| pending.push(other));
            }
        }
        let motions = &graph.bodies.motions;
        for kinematic in
            motions.awake.iter().filter(|&motion| !motions.details[motion].is_dynamic).collect::<Vec<_>>()
        {
            graph.for_each_neighbour(kinematic, |other| self.stack.push(other));
        }
        self.wake(graph, STATIC_SLOT, |_| {});
        stopped
    }

    /// Puts to sleep every island of `awake` bodies of which each is either a sleep candidate in balance or stuck, and
    /// none is `kept_awake`.
    pub fn sleep<'a>(
        &mut self,
        graph: &mut ConstraintGraph<'_>,
        awake: &[u32],
        kept_awake: KeptAwake<'_>,
        edges: impl Iterator<Item = &'a ConstraintEdge>,
        tuning: &Tuning,
    ) {
        // Every body that must stay awake starts in one set, so an island may sleep if it never joins that set.
        const STAYS_AWAKE: u32 = STATIC_SLOT;
        self.sets.resize(graph.bodies.motions.caches.len());
        for &motion in awake {
            let motions = &graph.bodies.motions;
            let is_calm = is_sleep_candidate((), &motions.caches[motion as usize].sleep, tuning)
                && motions.histories[motion as usize].was_balanced
                && !graph.is_creeping_on_spring(motion, tuning);
            self.sets.reset(motion, if is_calm || graph.is_stuck(motion) { motion } else { STAYS_AWAKE });
        }
        for &motion in kept_awake.unsettled {
            if !is_confined(&graph.bodies.motions.histories[motion as usize]) {
                self.sets.reset(motion, STAYS_AWAKE);
            }
        }
        kept_awake.driven.iter().for_each(|&motion| self.sets.reset(motion, STAYS_AWAKE));
        edges.filter(|edge| !edge.is_one_body()).for_each(|edge| self.sets.union(edge.motions));
        for &motion in awake {
            if self.sets.find(motion) != STAYS_AWAKE {
                graph.sleep_body(motion);
            }
        }
    }
}
