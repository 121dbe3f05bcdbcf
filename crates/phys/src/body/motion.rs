//! The state that a step changes, for every body that can move, in arrays that share one index: the body's *motion
//! slot*. Slot 0 never moves and has no inverse mass: it stands in for every fixed body.

use super::cache::BodyCache;
use super::history::MotionHistory;
use crate::math::{CenterPose, Pose, Rotation, Spatial, Transform, Vec2, WideTransform, wrap_angle};
use crate::simd::Real;
use crate::store::{BitSet, Pool, clone_fields, digest_fields};
use crate::tuning::Tuning;

/// The motion slot of every fixed body.
pub(crate) const STATIC_SLOT: u32 = 0;

/// The fields of a moving body that an ordinary tick does not read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Motion {
    /// Force and torque for the next tick.
    pub force: Spatial,
    /// The same for every tick.
    pub constant_force: Spatial,
    /// What each component of gravity is multiplied by: the gravity scale, or zero along a locked axis.
    pub gravity_share: Vec2,
    pub body: u32,
    pub is_dynamic: bool,
    pub is_character: bool,
    /// `Event::Slept` was sent, and `Event::Woke` not yet.
    pub sleep_was_reported: bool,
    pub mass: f32,
    pub inertia: f32,
}

digest_fields!(Motion { force, body, sleep_was_reported } derived { constant_force, gravity_share, is_dynamic, is_character, mass, inertia });

/// See [`Motions::reactions`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reaction {
    pub motion: u32,
    pub acceleration: Spatial,
}

digest_fields!(Reaction { motion, acceleration });

/// How far the next tick moves a body if nothing is in its way.
#[inline(always)]
pub(crate) fn predicted_displacement<W: Real>(
    cpu: W::Cpu,
    velocity: Spatial<W>,
    acceleration: Spatial<W>,
    tuning: &Tuning,
) -> Spatial<W> {
    // Each substep h moves at the velocity that it ends with, which over a tick T sums to v T + a T (T + h) / 2.
    let (tick, lead) = (W::splat(cpu, tuning.tick), W::splat(cpu, 0.5 * (tuning.tick + tuning.substep)));
    Spatial {
        x: (velocity.x + acceleration.x * lead) * tick,
        y: (velocity.y + acceleration.y * lead) * tick,
        angular: (velocity.angular + acceleration.angular * lead) * tick,
        ..velocity
    }
}

#[derive(Debug)]
pub(crate) struct Motions {
    pub poses: Vec<CenterPose>,
    /// What rounding has kept out of each pose so far. It is added to the next move, so that slow motion far from the
    /// origin is not lost (compensated summation).
    pub residuals: Vec<Spatial>,
    /// Of each body's origin. They follow from the poses.
    pub frames: Vec<WideTransform>,
    /// Zero while asleep.
    pub velocities: Vec<Spatial>,
    /// From gravity and applied forces. Within a tick, also from regions.
    pub accelerations: Vec<Spatial>,
    /// The share of each part of the velocity that survives a substep.
    pub damping_factors: Vec<Spatial>,
    /// 1/m along x and y, and 1/I. Zero along a locked axis, and for a kinematic body.
    pub inverse_masses: Vec<Spatial>,
    pub caches: Vec<BodyCache>,
    pub histories: Vec<MotionHistory>,
    /// How far each body has moved since it last strayed, which restarts [`MotionHistory::confined_samples`].
    pub excursions: Vec<Spatial>,
    pub details: Pool<Motion>,
    pub awake: BitSet,
    /// Those with a force for the next tick.
    pub forced: BitSet,
    /// Kinematic bodies with a target pose, whose velocity holds for the next tick only.
    pub targeted: BitSet,
    /// Those that had one in the tick just run.
    pub arrived: BitSet,
    /// Those that were awake in the ticks last run.
    pub moved: BitSet,
    /// Those that are still being put together: added since the last tick, and given only colliders. The velocity in
    /// their definition is meant for the centre of mass that they end up with.
    pub unfinished: BitSet,
    /// Those with many colliders that have gained one since the last tick. The next one refits their boxes and contacts.
    pub reshaped: BitSet,
    /// Those that are kinematic or have several colliders, and so may be walls to others.
    pub wall_like: BitSet,
    /// Dynamic bodies with a local force or a speed cap of their own.
    pub with_substep_forces: BitSet,
    /// For each body that is far lighter than the fluid around it, sorted by slot: the acceleration that its contacts and
    /// joints gave it in the last substep. See "Stiff fluids" in docs/regions.md.
    pub reactions: Vec<Reaction>,
    /// The least and the greatest mass that any has had. They only spare a search, so no result depends on them.
    pub mass_range: [f32; 2],
}

clone_fields!(Motions {
    poses,
    residuals,
    frames,
    velocities,
    accelerations,
    damping_factors,
    inverse_masses,
    caches,
    histories,
    excursions,
    details,
    awake,
    forced,
    targeted,
    arrived,
    moved,
    unfinished,
    reshaped,
    wall_like,
    with_substep_forces,
    reactions,
    mass_range
});
digest_fields!(Motions { poses, residuals, frames, velocities, caches, histories, excursions, details, awake, targeted, arrived, unfinished, reshaped, reactions } derived { accelerations, damping_factors, inverse_masses, forced, moved, wall_like, with_substep_forces, mass_range });

impl Default for Motions {
    fn default() -> Self {
        let mut motions = Self {
            poses: Vec::new(),
            residuals: Vec::new(),
            frames: Vec::new(),
            velocities: Vec::new(),
            accelerations: Vec::new(),
            damping_factors: Vec::new(),
            inverse_masses: Vec::new(),
            caches: Vec::new(),
            histories: Vec::new(),
            excursions: Vec::new(),
            details: Pool::with_null(),
            awake: BitSet::default(),
            forced: BitSet::default(),
            targeted: BitSet::default(),
            arrived: BitSet::default(),
            moved: BitSet::default(),
            unfinished: BitSet::default(),
            reshaped: BitSet::default(),
            wall_like: BitSet::default(),
            with_substep_forces: BitSet::default(),
            reactions: Vec::new(),
            mass_range: [f32::MAX, 0.0],
        };
        motions.resize();
        motions
    }
}

impl Motions {
    fn spatial_arrays(&mut self) -> [&mut Vec<Spatial>; 6] {
        [
            &mut self.residuals,
            &mut self.excursions,
            &mut self.velocities,
            &mut self.accelerations,
            &mut self.damping_factors,
            &mut self.inverse_masses,
        ]
    }

    /// Makes every array as long as `details`.
    pub fn resize(&mut self) {
        let slots = self.details.slots().len();
        self.spatial_arrays().into_iter().for_each(|array| array.resize(slots, Spatial::ZERO));
        self.poses.resize(slots, CenterPose::default());
        self.frames.resize(slots, WideTransform::default());
        self.caches.resize(slots, BodyCache::default());
        self.histories.resize(slots, MotionHistory::default());
    }

    pub fn insert(&mut self, body: u32) -> u32 {
        let slot = self.details.insert(Motion { body, ..Motion::default() });
        self.resize();
        slot
    }

    pub fn remove(&mut self, slot: u32) {
        self.details.remove(slot);
        for set in [
            &mut self.awake,
            &mut self.forced,
            &mut self.targeted,
            &mut self.arrived,
            &mut self.moved,
            &mut self.unfinished,
            &mut self.reshaped,
            &mut self.wall_like,
            &mut self.with_substep_forces,
        ] {
            set.remove(slot);
        }
        self.reactions.retain(|reaction| reaction.motion != slot);
        let slot = slot as usize;
        self.spatial_arrays().into_iter().for_each(|array| array[slot] = Spatial::ZERO);
        (self.poses[slot], self.frames[slot], self.caches[slot], self.histories[slot]) = Default::default();
    }

    #[inline(always)]
    pub fn frame(&self, slot: u32) -> Transform {
        self.frames[slot as usize].into()
    }

    /// Puts the body's origin on `position`.
    pub fn place(&mut self, slot: u32, position: Vec2, angle: f32) {
        self.frames[slot as usize] = Transform::new(position, angle).into();
        self.caches[slot as usize].last_delta = Spatial::ZERO;
        self.residuals[slot as usize] = Spatial::ZERO;
        self.poses[slot as usize].angle = wrap_angle(angle);
        self.recenter(slot);
    }

    /// After the centre of mass has moved within the body.
    pub fn recenter(&mut self, slot: u32) {
        let center = self.frame(slot).apply(self.caches[slot as usize].local_center());
        self.poses[slot as usize].center = center.into();
    }

    /// After the centre of mass has moved within the body by `local_shift`: makes the velocity and the last move those
    /// of the new centre, so that every point of the body goes on as it did. v' = v + ω × shift.
    pub fn keep_motion(&mut self, slot: u32, local_shift: Vec2) {
        let shift = self.frame(slot).rotation.apply(local_shift);
        let (velocity, last_delta) =
            (&mut self.velocities[slot as usize], &mut self.caches[slot as usize].last_delta);
        *velocity += Spatial::new(shift.perp() * velocity.angular, 0.0);
        *last_delta += Spatial::new(shift - Rotation::new(wrap_angle(last_delta.angular)).undo(shift), 0.0);
    }

    /// Subtracts `origin` from a body's position. Nearer to zero there is room for its residual.
    pub fn shift_origin(&mut self, slot: u32, origin: Vec2) {
        let slot = slot as usize;
        let (pose, residual) = (&mut self.poses[slot], &mut self.residuals[slot]);
        let exact = |center: f32, residual: f32, origin: f32| {
            let shifted = f64::from(center) - f64::from(origin) + f64::from(residual);
            (shifted as f32, (shifted - f64::from(shifted as f32)) as f32)
        };
        (pose.center.x, residual.x) = exact(pose.center.x, residual.x, origin.x);
        (pose.center.y, residual.y) = exact(pose.center.y, residual.y, origin.y);
        let frame = &mut self.frames[slot];
        frame.position = pose.center - self.caches[slot].extents.local_center.rotated(frame.rotation);
    }

    /// Where the body's origin was this far through the last tick.
    pub fn pose_between(&self, slot: u32, fraction: f32) -> Pose {
        let cache = &self.caches[slot as usize];
        let pose = self.poses[slot as usize] - cache.last_delta * (1.0 - fraction);
        let frame = Transform::around(pose.position(), pose.angle, cache.local_center());
        Pose::new(frame.position, wrap_angle(pose.angle))
    }

    /// `None` unless it is in a stiff fluid.
    pub fn reaction(&self, slot: u32) -> Option<Spatial> {
        let index = self.reactions.binary_search_by_key(&slot, |reaction| reaction.motion).ok()?;
        Some(self.reactions[index].acceleration)
    }

    pub fn forget_target(&mut self, slot: u32) {
        self.targeted.remove(slot);
        self.arrived.remove(slot);
    }

    /// Stops the kinematic bodies that reached their targets and have no new one.
    #[inline]
    pub fn stop_at_targets(&mut self) {
        self.arrived.for_each(|slot| self.velocities[slot as usize] = Spatial::ZERO);
        self.arrived.clear();
        std::mem::swap(&mut self.arrived, &mut self.targeted);
    }

    /// After a body's force, mass or gravity has changed.
    pub fn derive_acceleration(&mut self, slot: u32, tuning: &Tuning) {
        let Motion { force, constant_force, gravity_share, .. } = self.details[slot];
        self.accelerations[slot as usize] = Spatial::new(tuning.settings.gravity * gravity_share, 0.0)
            + self.acceleration_from(slot, force + constant_force, tuning);
    }

    /// What a force and torque do to a body.
    pub fn acceleration_from(&self, slot: u32, force: Spatial, tuning: &Tuning) -> Spatial {
        // Enough to reverse the top speed within a tick; more could only overflow.
        let limit = 2.0 * tuning.max_speed / tuning.tick;
        self.caches[slot as usize].capped((force * self.inverse_masses[slot as usize]).saturated(), limit)
    }

    pub fn add_force(&mut self, slot: u32, force: Spatial, tuning: &Tuning) {
        self.details[slot].force += force;
        self.forced.insert(slot);
        self.derive_acceleration(slot, tuning);
    }

    #[inline]
    pub fn clear_forces(&mut self, tuning: &Tuning) {
        let mut forced = std::mem::take(&mut self.forced);
        forced.for_each(|slot| {
            self.details[slot].force = Spatial::ZERO;
            self.derive_acceleration(slot, tuning);
        });
        forced.clear();
        self.forced = forced;
    }

    #[inline]
    pub fn predicted_displacement(&self, slot: u32, tuning: &Tuning) -> Spatial {
        predicted_displacement((), self.velocities[slot as usize], self.accelerations[slot as usize], tuning)
    }
}
