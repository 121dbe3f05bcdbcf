//! Changing a world's settings while it runs.

use super::def::WorldDef;
use super::state::World;
use crate::error::Error;
use crate::tuning::Tuning;

impl World {
    /// Slows time down or speeds it up, by a factor from 0.01 to 4. [`advance`](Self::advance) runs as many ticks as
    /// before, and each simulates this share of the usual time, so slow motion has a real tick in every frame.
    /// [`tick_seconds`](Self::tick_seconds) follows it. Nothing wakes.
    ///
    /// A joint's [break force](crate::JointDef::break_force) is a mean over a tick, so in slow motion a smaller blow
    /// breaks it. A change takes a pass over all bodies, contacts and joints.
    pub fn set_time_scale(&mut self, scale: f32) -> Result<(), Error> {
        self.retune(|def| def.time_scale(scale))
    }

    /// The factor set with [`set_time_scale`](Self::set_time_scale).
    pub fn time_scale(&self) -> f32 {
        self.tuning.settings.time_scale
    }

    /// Changes the number of [substeps](WorldDef::substeps). Nothing wakes.
    pub fn set_substeps(&mut self, substeps: u32) -> Result<(), Error> {
        self.retune(|def| def.substeps(substeps))
    }

    /// Changes the world's [speed cap](WorldDef::max_speed), and slows what is faster.
    pub fn set_max_speed(&mut self, metres_per_second: f32) -> Result<(), Error> {
        self.retune(|def| def.max_speed(metres_per_second))
    }

    /// Changes the [speed below which a body may sleep](WorldDef::sleep_speed). What is asleep stays so.
    pub fn set_sleep_speed(&mut self, metres_per_second: f32) -> Result<(), Error> {
        self.retune(|def| def.sleep_speed(metres_per_second))
    }

    /// Turns sleep on or off. Turning it off wakes every dynamic body.
    pub fn set_sleep(&mut self, sleep: bool) {
        if std::mem::replace(&mut self.tuning.settings.sleep, sleep) == sleep {
            return;
        }
        for motion in 0..self.bodies.motions.poses.len() as u32 {
            let motions = &mut self.bodies.motions;
            // With sleep off no samples are taken, so the old ones say nothing.
            motions.histories[motion as usize] = Default::default();
            if !sleep && motions.details[motion].is_dynamic {
                let body = motions.details[motion].body;
                self.wake_body(body);
            }
        }
    }

    fn retune(&mut self, edit: impl FnOnce(WorldDef) -> WorldDef) -> Result<(), Error> {
        let def = edit(WorldDef { settings: self.tuning.settings, max_lanes: self.scratch.max_lanes });
        def.check()?;
        if def.settings != self.tuning.settings {
            let old = std::mem::replace(&mut self.tuning, Tuning::new(def.settings));
            self.retune_bodies(&old);
            if (old.tick, old.substep) != (self.tuning.tick, self.tuning.substep) {
                self.contacts
                    .pool
                    .slots_mut()
                    .iter_mut()
                    .for_each(|contact| contact.retime(&old, &self.tuning));
                for slot in self.joints.table.slots().collect::<Vec<_>>() {
                    self.joints.table[slot].retime(&self.bodies.motions, &old, &self.tuning);
                }
            }
        }
        Ok(())
    }

    fn retune_bodies(&mut self, old: &Tuning) {
        let shortening = old.tick / self.tuning.tick;
        for motion in 1..self.bodies.motions.poses.len() as u32 {
            let (body, index) = (self.bodies.motions.details[motion].body, motion as usize);
            // A free slot names a body that is not its own.
            if !self.bodies.records.contains(body) || self.bodies.records[body].motion != motion {
                continue;
            }
            self.bodies.derive_rates(body, &self.tuning);
            let motions = &mut self.bodies.motions;
            motions.caches[index].sleep.ticks *= shortening;
            if shortening != 1.0 {
                // Samples that are not evenly spaced cannot be compared.
                motions.histories[index].slow_samples = 0;
            }
            let velocity =
                motions.velocities[index] * if motions.targeted.contains(motion) { shortening } else { 1.0 };
            self.put_velocity(motion, velocity);
            if self.bodies.motions.awake.contains(motion) {
                self.fit_prediction(motion);
            }
        }
    }
}
