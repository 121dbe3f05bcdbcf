//! All that a step changes about bodies, in flat arrays that share one index.
//! Slot 0 never moves and has no inverse mass: it stands in for every fixed body.

use crate::limits::MIN_LENGTH;
use crate::math::{Pose, Row, Transform, Vec2, clamp, limit_length, max, wrap_angle};
use crate::simd::Real;
use crate::store::{BitSet, Pool, clone_fields, digest_fields};
use crate::tuning::Tuning;

/// The motion slot of every fixed body.
pub(crate) const STILL: u32 = 0;

/// How a body comes to rest: it is kinematic and stops when told, it may not sleep, or it may.
pub(crate) mod rest {
    pub const WHEN_TOLD: f32 = -1.0;
    pub const NEVER: f32 = 0.0;
    pub const WHEN_CALM: f32 = 1.0;
}

/// What an ordinary tick has no need of.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Motion {
    /// Force and torque for the next tick.
    pub force: Row,
    /// What each part of gravity is multiplied by.
    pub gravity_share: Vec2,
    pub body: u32,
    pub is_dynamic: bool,
    pub is_character: bool,
    /// Its falling asleep was reported, and its waking not yet.
    pub has_slept: bool,
    pub mass: f32,
    pub inertia: f32,
}

digest_fields!(Motion { force, body, has_slept } derived { gravity_share, is_dynamic, is_character, mass, inertia });

/// What the end of a tick reads and writes, as rows side by side.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Course {
    /// The centre of mass in the body's frame, the outer radius and the inner radius.
    pub build: Row,
    /// The least and greatest x and y of the centre at which the fat boxes still fit, if it has not turned.
    pub range: Row,
    /// For how many ticks it has been slow and not gaining speed; its speed when that count began; how it
    /// comes to [`rest`]; and its angle when `range` was found.
    pub calm: Row,
    /// How far the last tick moved it.
    pub last_travel: Row,
}

digest_fields!(Course { range, calm } derived { build, last_travel });

impl Course {
    #[inline(always)]
    pub fn local_center(&self) -> Vec2 {
        self.build.linear()
    }

    /// No part of it is farther than this from its centre of mass.
    #[inline(always)]
    pub fn outer_radius(&self) -> f32 {
        self.build.0[2]
    }

    /// Half the thickness of its thinnest collider.
    #[inline(always)]
    pub fn inner_radius(&self) -> f32 {
        self.build.0[3]
    }

    #[inline(always)]
    pub fn calm_ticks(&self) -> f32 {
        self.calm.0[0]
    }

    /// Has the fat boxes checked at the next chance.
    pub fn forget_range(&mut self) {
        self.range = Row::ZERO;
    }

    /// `velocity`, held to the speed cap at the centre and at the rim.
    #[inline]
    pub fn capped(&self, velocity: Row, max_speed: f32) -> Row {
        let radius = max(self.outer_radius(), MIN_LENGTH);
        if velocity.reach(radius) <= max_speed {
            return velocity;
        }
        let max_spin = max_speed / radius;
        Row::new(limit_length(velocity.linear(), max_speed), clamp(velocity.angular(), -max_spin, max_spin))
    }
}

/// How far the next tick moves a body if nothing is in its way.
#[inline(always)]
pub(crate) fn stride<W: Real>(
    cpu: W::Cpu,
    mut velocity: [W; 4],
    acceleration: [W; 4],
    tuning: &Tuning,
) -> [W; 4] {
    // Each substep moves at the velocity that it ends with, which sums to a x T x (T + h) / 2.
    let (tick, lead) = (W::splat(cpu, tuning.tick), W::splat(cpu, 0.5 * (tuning.tick + tuning.substep)));
    for part in 0..3 {
        velocity[part] = (velocity[part] + acceleration[part] * lead) * tick;
    }
    velocity
}

#[derive(Debug)]
pub(crate) struct Motions {
    /// Centre of mass, angle, and the reach of the farthest core corner.
    pub poses: Vec<Row>,
    /// Each is a [`Transform`].
    pub frames: Vec<Row>,
    /// Zero while asleep.
    pub velocities: Vec<Row>,
    /// From gravity and applied forces.
    pub accelerations: Vec<Row>,
    /// The share of each part of the velocity that survives a substep.
    pub retentions: Vec<Row>,
    /// Of mass (twice) and of inertia.
    pub inverse_masses: Vec<Row>,
    pub courses: Vec<Course>,
    pub details: Pool<Motion>,
    pub awake: BitSet,
    /// Those with a force for the next tick.
    pub pushed: BitSet,
    /// Kinematic bodies whose velocity holds for the next tick only, and those whose tick has just run.
    pub aimed: BitSet,
    pub arrived: BitSet,
    /// Those that were awake in the ticks last run.
    pub moved: BitSet,
}

clone_fields!(Motions {
    poses,
    frames,
    velocities,
    accelerations,
    retentions,
    inverse_masses,
    courses,
    details,
    awake,
    pushed,
    aimed,
    arrived,
    moved
});
digest_fields!(Motions { poses, frames, velocities, courses, details, awake, aimed, arrived } derived { accelerations, retentions, inverse_masses, pushed, moved });

impl Default for Motions {
    fn default() -> Self {
        let (still, none) = (|| vec![Row::ZERO], BitSet::default);
        Self {
            poses: still(),
            frames: still(),
            velocities: still(),
            accelerations: still(),
            retentions: still(),
            inverse_masses: still(),
            courses: vec![Course::default()],
            details: Pool::with_null(),
            awake: none(),
            pushed: none(),
            aimed: none(),
            arrived: none(),
            moved: none(),
        }
    }
}

impl Motions {
    fn rows(&mut self) -> [&mut Vec<Row>; 6] {
        let Self { poses, frames, velocities, accelerations, retentions, inverse_masses, .. } = self;
        [poses, frames, velocities, accelerations, retentions, inverse_masses]
    }

    /// Gives every slot of `details` its rows.
    pub fn make_room(&mut self) {
        let slots = self.details.slots().len();
        self.rows().into_iter().for_each(|rows| rows.resize(slots, Row::ZERO));
        self.courses.resize(slots, Course::default());
    }

    pub fn insert(&mut self, body: u32) -> u32 {
        let slot = self.details.insert(Motion { body, ..Motion::default() });
        self.make_room();
        slot
    }

    pub fn remove(&mut self, slot: u32) {
        self.details.remove(slot);
        for set in [&mut self.awake, &mut self.pushed, &mut self.aimed, &mut self.arrived, &mut self.moved] {
            set.remove(slot);
        }
        self.rows().into_iter().for_each(|rows| rows[slot as usize] = Row::ZERO);
        self.courses[slot as usize] = Course::default();
    }

    #[inline(always)]
    pub fn frame(&self, slot: u32) -> Transform {
        Transform::from_row(self.frames[slot as usize])
    }

    /// Puts the body's origin on `position`.
    pub fn place(&mut self, slot: u32, position: Vec2, angle: f32) {
        self.frames[slot as usize] = Transform::new(position, angle).row();
        self.courses[slot as usize].last_travel = Row::ZERO;
        self.poses[slot as usize].0[2] = wrap_angle(angle);
        self.recenter(slot);
    }

    /// After the centre of mass has moved within the body.
    pub fn recenter(&mut self, slot: u32) {
        let center = self.frame(slot).apply(self.courses[slot as usize].local_center());
        let pose = &mut self.poses[slot as usize];
        (pose.0[0], pose.0[1]) = (center.x, center.y);
    }

    /// Where the body's origin was this far through the last tick.
    pub fn pose_between(&self, slot: u32, fraction: f32) -> Pose {
        let course = &self.courses[slot as usize];
        let pose = self.poses[slot as usize] - course.last_travel * (1.0 - fraction);
        let frame = Transform::around(pose.linear(), pose.angular(), course.local_center());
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

    /// After a body's force, mass or gravity has changed.
    pub fn derive_acceleration(&mut self, slot: u32, tuning: &Tuning) {
        let Motion { force, gravity_share, .. } = self.details[slot];
        // Enough to reverse the top speed within a tick; more could only overflow.
        let limit = 2.0 * tuning.max_speed / tuning.tick;
        let push = (force * self.inverse_masses[slot as usize]).0.map(|part| clamp(part, f32::MIN, f32::MAX));
        self.accelerations[slot as usize] = Row::new(tuning.settings.gravity * gravity_share, 0.0)
            + self.courses[slot as usize].capped(Row(push), limit);
    }

    #[inline]
    pub fn spend_forces(&mut self, tuning: &Tuning) {
        let mut pushed = std::mem::take(&mut self.pushed);
        pushed.for_each(|slot| {
            self.details[slot].force = Row::ZERO;
            self.derive_acceleration(slot, tuning);
        });
        pushed.clear();
        self.pushed = pushed;
    }

    #[inline]
    pub fn stride(&self, slot: u32, tuning: &Tuning) -> Row {
        Row(stride((), self.velocities[slot as usize].0, self.accelerations[slot as usize].0, tuning))
    }
}
