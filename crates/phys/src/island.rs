//! Sleep. An island is the bodies that contacts with points join together; it sleeps and wakes whole and
//! keeps its impulses meanwhile. Islands are found when needed and never stored.

use crate::body::{Bodies, Motion, STILL};
use crate::contact::{Active, Contacts};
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
    if speed > min(tuning.sleep_speed, motion.calm_speed + GAIN_SHARE * tuning.sleep_speed) {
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

impl Islands {
    /// Wakes a body's island, and calls `woken` with each contact that was asleep.
    pub fn wake(
        &mut self,
        bodies: &mut Bodies,
        contacts: &mut Contacts,
        motion: u32,
        mut woken: impl FnMut(u32),
    ) {
        self.stack.push(motion);
        while let Some(motion) = self.stack.pop() {
            if motion == STILL || !bodies.motions.awake.insert(motion) {
                continue;
            }
            let details = &mut bodies.motions.details[motion];
            (details.calm_ticks, details.calm_speed) = (0, 0.0);
            contacts.for_each_of(bodies, motion, |contacts, slot| {
                if contacts.awake.insert(slot) {
                    woken(slot);
                }
                if contacts.pool[slot].count > 0 {
                    self.stack.push(contacts.pool[slot].other(motion));
                }
            });
        }
    }

    /// Puts to sleep every island whose bodies are all drowsy.
    pub fn sleep(
        &mut self,
        bodies: &mut Bodies,
        contacts: &mut Contacts,
        solver: &Solver,
        active: &[Active],
        tick: u64,
        tuning: &Tuning,
    ) {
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
        for &motion in &solver.rising {
            self.parents[motion as usize] = RESTLESS;
        }
        for link in active.iter().filter(|link| link.motions[0] != STILL) {
            let [a, b] = link.motions.map(|motion| self.root(motion));
            self.parents[a.max(b) as usize] = a.min(b);
        }

        for &motion in awake {
            if self.root(motion) != RESTLESS {
                bodies.motions.awake.remove(motion);
                bodies.motions.velocities[motion as usize] = Row::ZERO;
                contacts.for_each_of(bodies, motion, |contacts, slot| {
                    if !bodies.motions.awake.contains(contacts.pool[slot].other(motion)) {
                        contacts.awake.remove(slot);
                    }
                });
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
