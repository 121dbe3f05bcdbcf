//! Sleep. An island is the bodies that joints and contacts with points join together; it sleeps and wakes whole and
//! keeps its impulses meanwhile. Islands are found when needed and never stored.

use crate::body::{Bodies, Motion, STILL};
use crate::contact::{Active, Contacts};
use crate::event::{Event, Journal};
use crate::joint::Joints;
use crate::math::{Row, max, min};
use crate::solver::Solver;
use crate::tuning::Tuning;

/// Ticks between searches for a calm island, while other bodies still move.
const SEARCH_INTERVAL: u64 = 4;
/// A gain of this share of the sleep speed restarts the count, so that a slow topple is not frozen.
const GAIN_SHARE: f32 = 0.1;
/// Overlap repair moves a body without giving it velocity. It counts at this weight.
const TRAVEL_WEIGHT: f32 = 0.5;

/// Half a second.
fn ticks_to_sleep(tuning: &Tuning) -> u32 {
    tuning.settings.tick_rate.div_ceil(2)
}

/// Whether a body has been calm for long enough to sleep.
#[inline]
pub(crate) fn is_drowsy(motion: &Motion, tuning: &Tuning) -> bool {
    motion.calm_ticks >= ticks_to_sleep(tuning)
}

/// Counts a tick towards a body's sleep, or starts the count again.
#[inline]
pub(crate) fn count_calm(motion: &mut Motion, velocity: Row, travel: Row, tuning: &Tuning) {
    let fastest_point = |row: Row| row.linear().length() + motion.outer_radius * row.angular().abs();
    let speed = max(fastest_point(velocity), fastest_point(travel) * (TRAVEL_WEIGHT / tuning.tick));
    if !motion.can_sleep
        || speed > min(tuning.sleep_speed, motion.calm_speed + GAIN_SHARE * tuning.sleep_speed)
    {
        (motion.calm_ticks, motion.calm_speed) = (0, speed);
    } else {
        motion.calm_ticks = (motion.calm_ticks + 1).min(ticks_to_sleep(tuning));
    }
}

#[derive(Debug, Default)]
pub(crate) struct Islands {
    /// By motion: the union-find forest.
    parents: Vec<u32>,
    stack: Vec<u32>,
}

/// All that sleep and waking change.
pub(crate) struct Web<'a> {
    pub bodies: &'a mut Bodies,
    pub contacts: &'a mut Contacts,
    pub joints: &'a mut Joints,
    pub journal: &'a mut Journal,
}

impl Web<'_> {
    /// Puts one body to sleep.
    pub fn lull(&mut self, motion: u32) {
        let motions = &mut self.bodies.motions;
        motions.awake.remove(motion);
        motions.details[motion].has_slept = true;
        (motions.velocities[motion as usize], motions.details[motion].last_travel) = (Row::ZERO, Row::ZERO);
        let (bodies, details) = (&*self.bodies, &self.bodies.motions.details[motion]);
        self.journal.events.push(Event::Slept(bodies.id(details.body)));
        self.contacts.for_each_of(bodies, motion, |contacts, slot| {
            if !bodies.motions.awake.contains(contacts.pool[slot].other(motion)) {
                contacts.awake.remove(slot);
            }
        });
        if details.is_dynamic {
            Joints::of_motion(&self.joints.table, &bodies.motions, motion)
                .for_each(|slot| self.joints.awake.remove(slot));
        }
    }

    /// Visits the dynamic bodies that a body touches or is joined to.
    fn for_each_linked(&mut self, motion: u32, mut visit: impl FnMut(u32)) {
        let motions = &self.bodies.motions;
        let mut visit = |other: u32| motions.details[other].is_dynamic.then(|| visit(other));
        self.contacts.for_each_of(self.bodies, motion, |contacts, slot| {
            if contacts.pool[slot].count > 0 {
                visit(contacts.pool[slot].other(motion));
            }
        });
        for joint in
            Joints::of_motion(&self.joints.table, motions, motion).map(|slot| &self.joints.table[slot])
        {
            if !joint.is_idle {
                visit(joint.motions[usize::from(joint.motions[0] == motion)]);
            }
        }
    }
}

impl Islands {
    /// Wakes a body's island, and calls `woken` with each contact that was asleep. A kinematic body belongs to
    /// no island, and wakes all that it touches.
    pub fn wake(&mut self, web: &mut Web<'_>, motion: u32, mut woken: impl FnMut(u32)) {
        self.stack.push(motion);
        while let Some(motion) = self.stack.pop() {
            if motion == STILL || !web.bodies.motions.awake.insert(motion) {
                continue;
            }
            let details = &mut web.bodies.motions.details[motion];
            (details.calm_ticks, details.calm_speed) = (0, 0.0);
            if std::mem::take(&mut details.has_slept) {
                web.journal.events.push(Event::Woke(web.bodies.id(web.bodies.motions.details[motion].body)));
            }
            web.contacts.for_each_of(web.bodies, motion, |contacts, slot| {
                if contacts.awake.insert(slot) {
                    woken(slot);
                }
            });
            for slot in Joints::of_motion(&web.joints.table, &web.bodies.motions, motion) {
                if !web.joints.table[slot].is_idle {
                    web.joints.awake.insert(slot);
                }
            }
            web.for_each_linked(motion, |other| self.stack.push(other));
        }
    }

    /// Puts a dynamic body's island to sleep however it moves, unless a kinematic body is moving it.
    pub fn force_asleep(&mut self, web: &mut Web<'_>, motion: u32) {
        let mut slept = vec![motion];
        while let Some(motion) = slept.pop() {
            if web.bodies.motions.awake.contains(motion) {
                web.lull(motion);
                web.for_each_linked(motion, |other| slept.push(other));
            }
        }
        let motions = &web.bodies.motions;
        for kinematic in
            motions.awake.iter().filter(|&motion| !motions.details[motion].is_dynamic).collect::<Vec<_>>()
        {
            web.for_each_linked(kinematic, |other| self.stack.push(other));
        }
        self.wake(web, STILL, |_| {});
    }

    /// Puts to sleep every island whose bodies are all drowsy.
    pub fn sleep(
        &mut self,
        web: &mut Web<'_>,
        solver: &Solver,
        active: &[Active],
        tick: u64,
        tuning: &Tuning,
    ) {
        let bodies = &*web.bodies;
        let awake = &solver.awake;
        let drowsy = |motion: u32| is_drowsy(&bodies.motions.details[motion], tuning);
        let worth_searching = if tick.is_multiple_of(SEARCH_INTERVAL) {
            awake.iter().any(|&motion| drowsy(motion))
        } else {
            awake.iter().all(|&motion| drowsy(motion))
        };
        if !worth_searching {
            return;
        }

        // Every restless body starts under one root, so an island may sleep if it never joins that root.
        const RESTLESS: u32 = STILL;
        self.parents.resize(bodies.motions.poses.len(), RESTLESS);
        for &motion in awake {
            self.parents[motion as usize] = if drowsy(motion) { motion } else { RESTLESS };
        }
        for &motion in &solver.restless {
            self.parents[motion as usize] = RESTLESS;
        }
        for link in active.iter().chain(&solver.joints.active).filter(|link| link.motions[0] != STILL) {
            let [a, b] = link.motions.map(|motion| self.root(motion));
            self.parents[a.max(b) as usize] = a.min(b);
        }

        for &motion in awake {
            if self.root(motion) != RESTLESS {
                web.lull(motion);
            }
        }
    }

    fn root(&mut self, mut motion: u32) -> u32 {
        while self.parents[motion as usize] != motion {
            let grandparent = self.parents[self.parents[motion as usize] as usize];
            self.parents[motion as usize] = grandparent;
            motion = grandparent;
        }
        motion
    }
}
