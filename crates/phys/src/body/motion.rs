//! All that a step changes about bodies, in flat arrays that share one index.
//! Slot 0 never moves and has no inverse mass: it stands in for every fixed body.

use std::f32::consts::PI;

use crate::math::{Row, Transform, Vec2, clamp, limit_length, max, wrap_angle};
use crate::store::{BitSet, Pool, digest_fields, state_fields};
use crate::tuning::Tuning;

/// The motion slot of every fixed body.
pub(crate) const STILL: u32 = 0;

/// Radians. An angle is wrapped only past this, so that a body resting at ±π does not jump to and fro.
const WRAP_ANGLE: f32 = 1.25 * PI;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Motion {
    /// Force and torque for the next tick.
    pub force: Row,
    /// The share of each part of the velocity that survives a substep.
    pub retention: Row,
    /// The pose at which its fat boxes were last checked.
    pub fitted_at: Row,
    /// How far it may go from `fitted_at` before they need another check.
    pub slack: f32,
    pub frame: Transform,
    pub local_center: Vec2,
    pub body: u32,
    pub mass: f32,
    pub inertia: f32,
    /// No part of it is farther than this from its centre of mass.
    pub outer_radius: f32,
    /// Half the thickness of its thinnest collider.
    pub inner_radius: f32,
    /// For how many ticks it has been slow, and not gaining speed.
    pub calm_ticks: u32,
    /// Its speed when that count began.
    pub calm_speed: f32,
}

digest_fields!(Motion {
    force,
    retention,
    fitted_at,
    slack,
    frame,
    local_center,
    body,
    mass,
    inertia,
    outer_radius,
    inner_radius,
    calm_ticks,
    calm_speed
});

impl Motion {
    /// `velocity`, held to the speed cap at the centre and at the rim.
    #[inline]
    pub fn capped(&self, velocity: Row, max_speed: f32) -> Row {
        if velocity.reach(self.outer_radius) <= max_speed && self.outer_radius > 0.0 {
            return velocity;
        }
        let max_spin = max_speed / max(self.outer_radius, crate::limits::MIN_LENGTH);
        Row::new(limit_length(velocity.linear(), max_speed), clamp(velocity.angular(), -max_spin, max_spin))
    }
}

#[derive(Debug)]
pub(crate) struct Motions {
    /// Centre of mass, angle, and the reach of the farthest core corner.
    pub poses: Vec<Row>,
    /// Zero while asleep.
    pub velocities: Vec<Row>,
    /// Of mass (twice) and of inertia.
    pub inverse_masses: Vec<Row>,
    pub details: Pool<Motion>,
    pub awake: BitSet,
}

state_fields!(Motions { poses, velocities, inverse_masses, details, awake });

impl Default for Motions {
    fn default() -> Self {
        let still = vec![Row::ZERO];
        Self {
            poses: still.clone(),
            velocities: still.clone(),
            inverse_masses: still,
            details: Pool::with_null(),
            awake: BitSet::default(),
        }
    }
}

impl Motions {
    pub fn insert(&mut self, body: u32) -> u32 {
        let slot = self.details.insert(Motion { body, ..Motion::default() });
        for rows in [&mut self.poses, &mut self.velocities, &mut self.inverse_masses] {
            rows.resize(self.details.slots().len(), Row::ZERO);
        }
        slot
    }

    pub fn remove(&mut self, slot: u32) {
        self.details.remove(slot);
        self.awake.remove(slot);
        for rows in [&mut self.poses, &mut self.velocities, &mut self.inverse_masses] {
            rows[slot as usize] = Row::ZERO;
        }
    }

    /// Puts the body's origin on `position`.
    pub fn place(&mut self, slot: u32, position: Vec2, angle: f32) {
        let motion = &mut self.details[slot];
        motion.frame = Transform::new(position, angle);
        let center = motion.frame.apply(motion.local_center);
        let pose = &mut self.poses[slot as usize];
        *pose = Row([center.x, center.y, wrap_angle(angle), pose.0[3]]);
    }

    pub fn set_damping(&mut self, slot: u32, linear: f32, angular: f32, tuning: &Tuning) {
        let [linear, angular] = [linear, angular].map(|damping| libm::expf(-damping * tuning.substep));
        self.details[slot].retention = Row([linear, linear, angular, 0.0]);
    }

    /// From gravity and applied forces.
    #[inline]
    pub fn acceleration(&self, slot: u32, tuning: &Tuning) -> Row {
        let motion = &self.details[slot];
        let gravity = Row::new(tuning.settings.gravity, 0.0);
        if motion.force == Row::ZERO {
            return gravity;
        }
        // Enough to reverse the top speed within a tick; more could only overflow.
        let limit = 2.0 * tuning.max_speed / tuning.tick;
        gravity + motion.capped(motion.force * self.inverse_masses[slot as usize], limit)
    }

    /// How far the next tick moves the body if nothing is in its way.
    #[inline]
    pub fn stride(&self, slot: u32, tuning: &Tuning) -> Row {
        if !self.awake.contains(slot) {
            return Row::ZERO;
        }
        // Each substep moves at the velocity that it ends with, which sums to a x T x (T + h) / 2.
        let gain = self.acceleration(slot, tuning) * (0.5 * (tuning.tick + tuning.substep));
        (self.velocities[slot as usize] + gain) * tuning.tick
    }

    /// Ends a tick in which the body moved by `travel`.
    #[inline]
    pub fn finish_tick(&mut self, slot: u32, travel: Row, tuning: &Tuning) {
        let pose = &mut self.poses[slot as usize];
        *pose += travel;
        if pose.angular().abs() > WRAP_ANGLE {
            pose.0[2] = wrap_angle(pose.angular());
        }
        let motion = &mut self.details[slot];
        motion.frame = Transform::around(pose.linear(), pose.angular(), motion.local_center);
        motion.force = Row::ZERO;
        let velocity = &mut self.velocities[slot as usize];
        *velocity = motion.capped(*velocity, tuning.max_speed);
    }
}
