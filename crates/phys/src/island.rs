//! Sleep. An island is the bodies that joints and contacts with points join together; it sleeps and wakes whole and
//! keeps its impulses meanwhile. Islands are found when needed and never stored.

use crate::body::{Bodies, Course, STILL, rest};
use crate::contact::{Active, Contacts};
use crate::event::{Event, Journal};
use crate::joint::Joints;
use crate::math::Row;
use crate::simd::Real;
use crate::solver::Solver;
use crate::store::Forest;
use crate::tuning::Tuning;

/// Ticks between searches for a calm island, while other bodies still move.
const SEARCH_INTERVAL: u64 = 4;
/// A gain of this share of the sleep speed restarts the count, so that a slow topple is not frozen.
const GAIN_SHARE: f32 = 0.1;
/// Overlap repair moves a body without giving it velocity. It counts at this weight.
const TRAVEL_WEIGHT: f32 = 0.5;

/// Half a second.
#[inline(always)]
fn ticks_to_sleep(tuning: &Tuning) -> f32 {
    tuning.settings.tick_rate.div_ceil(2) as f32
}

/// Whether a body has been calm for long enough to sleep.
#[inline]
pub(crate) fn is_drowsy(course: &Course, tuning: &Tuning) -> bool {
    course.calm_ticks() >= ticks_to_sleep(tuning)
}

/// Counts a tick towards a body's sleep, or starts the count again. Returns its new [`Course::calm`], and
/// whether it is drowsy.
#[inline(always)]
pub(crate) fn count_calm<W: Real>(
    cpu: W::Cpu,
    [ticks, calm_speed, rests, fitted_angle]: [W; 4],
    radius: W,
    velocity: [W; 4],
    travel: [W; 4],
    tuning: &Tuning,
) -> ([W; 4], W::Mask) {
    let speed = fastest_point(velocity, radius)
        .larger(fastest_point(travel, radius) * W::splat(cpu, TRAVEL_WEIGHT / tuning.tick));
    let limit = (calm_speed + W::splat(cpu, GAIN_SHARE * tuning.sleep_speed))
        .smaller(W::splat(cpu, tuning.sleep_speed));
    let is_calm = rests.above(W::splat(cpu, rest::NEVER)) & !speed.above(limit);
    let enough = W::splat(cpu, ticks_to_sleep(tuning));
    let ticks = W::select(is_calm, (ticks + W::splat(cpu, 1.0)).smaller(enough), W::splat(cpu, 0.0));
    ([ticks, W::select(is_calm, calm_speed, speed), rests, fitted_angle], !enough.above(ticks))
}

#[inline(always)]
fn fastest_point<W: Real>([x, y, spin, _]: [W; 4], radius: W) -> W {
    (x * x + y * y).root() + radius * spin.magnitude()
}

/// Whether to look for islands that can sleep, given whether any and all bodies are drowsy.
pub(crate) fn is_worth_searching([any, all]: [bool; 2], tick: u64) -> bool {
    all || (any && tick.is_multiple_of(SEARCH_INTERVAL))
}

#[derive(Debug, Default)]
pub(crate) struct Islands {
    forest: Forest,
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
        // A character stops after every move, which is no news.
        motions.details[motion].has_slept = !motions.details[motion].is_character;
        (motions.velocities[motion as usize], motions.courses[motion as usize].last_travel) =
            (Row::ZERO, Row::ZERO);
        let (bodies, details) = (&*self.bodies, &self.bodies.motions.details[motion]);
        self.journal.events.extend(details.has_slept.then(|| Event::Slept(bodies.id(details.body))));
        self.contacts.for_each_of(bodies, motion, |contacts, slot| {
            if !bodies.motions.awake.contains(contacts.pool[slot].other(motion)) {
                contacts.awake.remove(slot);
            }
        });
        if details.is_dynamic {
            Joints::of_motion(&self.joints.links, motion).for_each(|slot| self.joints.awake.remove(slot));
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
    pub fn wake(&mut self, web: &mut Web<'_>, motion: u32, mut woken: impl FnMut(u32)) {
        self.stack.push(motion);
        while let Some(motion) = self.stack.pop() {
            if motion == STILL || !web.bodies.motions.awake.insert(motion) {
                continue;
            }
            web.bodies.motions.courses[motion as usize].calm.0[..2].fill(0.0);
            if std::mem::take(&mut web.bodies.motions.details[motion].has_slept) {
                web.journal.events.push(Event::Woke(web.bodies.id(web.bodies.motions.details[motion].body)));
            }
            web.contacts.for_each_of(web.bodies, motion, |contacts, slot| {
                if contacts.awake.insert(slot) {
                    woken(slot);
                }
            });
            for slot in Joints::of_motion(&web.joints.links, motion) {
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
    pub fn sleep(&mut self, web: &mut Web<'_>, solver: &Solver, active: &[Active], tuning: &Tuning) {
        // Every restless body starts under one root, so an island may sleep if it never joins that root.
        const RESTLESS: u32 = STILL;
        let courses = &web.bodies.motions.courses;
        self.forest.make_room(courses.len());
        for &motion in &solver.awake {
            self.forest
                .plant(motion, if is_drowsy(&courses[motion as usize], tuning) { motion } else { RESTLESS });
        }
        solver.restless.iter().for_each(|&motion| self.forest.plant(motion, RESTLESS));
        for link in
            active.iter().chain(solver.active_joints.iter().flatten()).filter(|link| link.motions[0] != STILL)
        {
            self.forest.join(link.motions);
        }
        for &motion in &solver.awake {
            if self.forest.root(motion) != RESTLESS {
                web.lull(motion);
            }
        }
    }
}
