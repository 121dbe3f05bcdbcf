//! All that a step changes about bodies, in flat arrays that share one index.
//! Slot 0 never moves and has no inverse mass: it stands in for every fixed body.

use std::f32::consts::PI;

use crate::id::NONE;
use crate::math::{Pose, Row, Transform, Vec2, clamp, limit_length, max, wrap_angle};
use crate::store::{BitSet, Pool, clone_fields, digest_fields};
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
    /// How far the last tick moved it.
    pub last_travel: Row,
    /// How far it may go from `fitted_at` before they need another check.
    pub slack: f32,
    pub frame: Transform,
    pub local_center: Vec2,
    /// What each part of gravity is multiplied by.
    pub gravity_share: Vec2,
    pub body: u32,
    /// The first of its joints. `STILL` has those of all fixed bodies.
    pub first_joint: u32,
    pub is_dynamic: bool,
    pub can_sleep: bool,
    /// Its falling asleep was reported, and its waking not yet.
    pub has_slept: bool,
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

digest_fields!(Motion { force, fitted_at, slack, frame, body, first_joint, has_slept, calm_ticks, calm_speed } derived { last_travel, retention, local_center, gravity_share, is_dynamic, can_sleep, mass, inertia, outer_radius, inner_radius });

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
    /// Kinematic bodies whose velocity holds for the next tick only, and those whose tick has just run.
    pub aimed: BitSet,
    pub arrived: BitSet,
    /// Those that were awake in the ticks last run.
    pub moved: BitSet,
}

clone_fields!(Motions { poses, velocities, inverse_masses, details, awake, aimed, arrived, moved });
digest_fields!(Motions { poses, velocities, details, awake, aimed, arrived } derived { inverse_masses, moved });

impl Default for Motions {
    fn default() -> Self {
        let still = vec![Row::ZERO];
        let mut details = Pool::<Motion>::with_null();
        details[STILL].first_joint = NONE;
        Self {
            poses: still.clone(),
            velocities: still.clone(),
            inverse_masses: still,
            details,
            awake: BitSet::default(),
            aimed: BitSet::default(),
            arrived: BitSet::default(),
            moved: BitSet::default(),
        }
    }
}

impl Motions {
    pub fn insert(&mut self, body: u32) -> u32 {
        let slot = self.details.insert(Motion { body, first_joint: NONE, ..Motion::default() });
        for rows in [&mut self.poses, &mut self.velocities, &mut self.inverse_masses] {
            rows.resize(self.details.slots().len(), Row::ZERO);
        }
        slot
    }

    pub fn remove(&mut self, slot: u32) {
        self.details.remove(slot);
        for set in [&mut self.awake, &mut self.aimed, &mut self.arrived, &mut self.moved] {
            set.remove(slot);
        }
        for rows in [&mut self.poses, &mut self.velocities, &mut self.inverse_masses] {
            rows[slot as usize] = Row::ZERO;
        }
    }

    /// Puts the body's origin on `position`.
    pub fn place(&mut self, slot: u32, position: Vec2, angle: f32) {
        let motion = &mut self.details[slot];
        (motion.frame, motion.last_travel) = (Transform::new(position, angle), Row::ZERO);
        let center = motion.frame.apply(motion.local_center);
        let pose = &mut self.poses[slot as usize];
        *pose = Row([center.x, center.y, wrap_angle(angle), pose.0[3]]);
    }

    /// After the centre of mass has moved within the body.
    pub fn recenter(&mut self, slot: u32) {
        let center = self.details[slot].frame.apply(self.details[slot].local_center);
        let pose = &mut self.poses[slot as usize];
        (pose.0[0], pose.0[1]) = (center.x, center.y);
    }

    /// Where the body's origin was this far through the last tick.
    pub fn pose_between(&self, slot: u32, fraction: f32) -> Pose {
        let motion = &self.details[slot];
        let pose = self.poses[slot as usize] - motion.last_travel * (1.0 - fraction);
        let frame = Transform::around(pose.linear(), pose.angular(), motion.local_center);
        Pose::new(frame.position, wrap_angle(pose.angular()))
    }

    pub fn forget_target(&mut self, slot: u32) {
        self.aimed.remove(slot);
        self.arrived.remove(slot);
    }

    /// Stops the kinematic bodies that reached their targets and have no new one.
    #[inline]
    pub fn halt_arrivals(&mut self) {
        self.arrived.for_each(|slot| self.velocities[slot as usize] = Row::ZERO);
        self.arrived.clear();
        std::mem::swap(&mut self.arrived, &mut self.aimed);
    }

    /// From gravity and applied forces.
    #[inline]
    pub fn acceleration(&self, slot: u32, tuning: &Tuning) -> Row {
        let motion = &self.details[slot];
        let gravity = Row::new(tuning.settings.gravity * motion.gravity_share, 0.0);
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

    /// Ends a tick in which the body moved by `travel`. Returns whether its speed had to be capped.
    #[inline]
    pub fn finish_tick(&mut self, slot: u32, travel: Row, tuning: &Tuning) -> bool {
        let pose = &mut self.poses[slot as usize];
        *pose += travel;
        if pose.angular().abs() > WRAP_ANGLE {
            pose.0[2] = wrap_angle(pose.angular());
        }
        let motion = &mut self.details[slot];
        motion.frame = Transform::around(pose.linear(), pose.angular(), motion.local_center);
        (motion.force, motion.last_travel) = (Row::ZERO, travel);
        let velocity = &mut self.velocities[slot as usize];
        let capped = motion.capped(*velocity, tuning.max_speed);
        std::mem::replace(velocity, capped) != capped
    }
}
