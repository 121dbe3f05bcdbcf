//! Samples each body's motion ten times a second, to learn two things that its speed does not tell.
//!
//! - Whether it is *in balance*. A pendulum is slow at the top of its swing, but its acceleration is steady there. That
//!   of a body which comes to rest vanishes, and that of one which sways about its place of rest reverses.
//! - Whether it is *confined*. A light body that is pinched between heavy ones can buzz, or keep a velocity that the
//!   solver takes back in each substep, and go nowhere.

use super::timer::fastest_point;
use crate::body::{Motion, MotionHistory, Motions, sleep_policy};
use crate::math::{Spatial, Vec2, inverse, min};
use crate::region::Regions;
use crate::tuning::Tuning;

/// Hertz. Often enough to see a sway reverse, and seldom enough to average out the solver's noise.
const SAMPLE_RATE: f32 = 10.0;
/// Sleep speeds a second: 2 mm/s² by default. A smaller acceleration is balance.
const BALANCE_TOLERANCE: f32 = 0.04;
/// The tolerance is also at most this share of the body's gravity, so that weak gravity is still felt.
const GRAVITY_SHARE: f32 = 2.0e-4;
/// An acceleration that changes by less than this share between samples is steady.
const STEADY_SHARE: f32 = 0.1;
/// So is one that grows by less than this share, as that of a post does while it starts to topple.
const TOPPLING_SHARE: f32 = 0.4;
/// A body is only coasting to a stop if other forces do less than this share of the work that damping does.
const COASTING_SHARE: f32 = 0.1;
/// Under this share of the sleep speed, 2.5 mm/s by default, a body's velocity is mostly the solver's noise.
const STILL_SHARE: f32 = 0.05;
/// Two seconds, in which sag compensation does nearly all of its work.
const SAMPLES_TO_CONFINE: u8 = 20;
/// Samples for which a steady acceleration keeps a body from counting as confined.
const STEADY_DELAY: u8 = 5;
/// Seconds. A confined body strays no farther than the sleep speed takes it in this time: 1 cm by default.
const CONFINEMENT: f32 = 0.2;

/// Whether a body moves by more than the solver's noise.
pub(crate) fn is_creeping(motions: &Motions, slot: u32, tuning: &Tuning) -> bool {
    let radius = motions.caches[slot as usize].extents.outer_radius;
    fastest_point(motions.velocities[slot as usize], radius) > STILL_SHARE * tuning.sleep_speed
}

pub(super) fn is_confined(history: &MotionHistory) -> bool {
    history.confined_samples >= SAMPLES_TO_CONFINE
}

/// Takes a sample of the `awake` bodies, if one is due. Returns whether it found any confined.
pub(crate) fn sample_motion(
    motions: &mut Motions,
    regions: &Regions,
    awake: &[u32],
    tick: u64,
    tuning: &Tuning,
) -> bool {
    let ticks = (tuning.ticks_per_second / SAMPLE_RATE).ceil() as u32;
    if !tick.is_multiple_of(u64::from(ticks)) {
        return false;
    }
    let seconds = ticks as f32 * tuning.tick;
    let sampler = Sampler {
        sleep_speed: tuning.sleep_speed,
        substeps: (ticks * tuning.settings.substeps) as f32,
        tolerance: BALANCE_TOLERANCE * tuning.sleep_speed * seconds,
        regions,
        gravity: tuning.settings.gravity,
        gravity_tolerance: GRAVITY_SHARE * seconds,
    };
    let mut is_any_confined = false;
    for &slot in awake {
        is_any_confined |= sampler.sample(motions, slot);
    }
    is_any_confined
}

/// What one sample says of the forces on a slow body.
#[derive(Clone, Copy, PartialEq)]
enum Trend {
    /// They cancel, or have just reversed to slow it down.
    Balanced,
    /// They give it much the same acceleration as in the last sample.
    Steady,
    /// They speed it up more and more. Towards a place of rest they would do so less and less.
    Toppling,
    Unclear,
}

/// Tolerances are changes of velocity between two samples.
struct Sampler<'a> {
    sleep_speed: f32,
    /// Between samples.
    substeps: f32,
    tolerance: f32,
    regions: &'a Regions,
    /// The world's.
    gravity: Vec2,
    /// Per unit of gravity.
    gravity_tolerance: f32,
}

impl Sampler<'_> {
    /// Returns whether the body is confined.
    #[inline(always)]
    fn sample(&self, motions: &mut Motions, slot: u32) -> bool {
        let index = slot as usize;
        let (cache, velocity) = (&motions.caches[index], motions.velocities[index]);
        if cache.sleep.policy != sleep_policy::WHEN_SLOW {
            return false;
        }
        let (radius, history) = (cache.extents.outer_radius, &mut motions.histories[index]);
        let speed = fastest_point(velocity, radius);
        let mut trend = Trend::Unclear;
        if speed <= self.sleep_speed {
            // An acceleration takes two samples to measure, and a reversal three.
            history.slow_samples = history.slow_samples.min(2) + 1;
            let gravity = self.regions.gravity_at(motions.poses[index].position(), self.gravity);
            trend = self.trend(
                history,
                velocity,
                speed,
                gravity,
                motions.damping_factors[index],
                &motions.details[slot],
            );
        } else {
            history.slow_samples = 0;
        }
        history.velocity = velocity;

        let excursion = &mut motions.excursions[index];
        let has_strayed = fastest_point(*excursion, radius) > CONFINEMENT * self.sleep_speed;
        let stays_balanced = history.was_balanced && trend == Trend::Unclear && !has_strayed;
        history.was_balanced = history.slow_samples >= 2 && (trend == Trend::Balanced || stays_balanced);
        if has_strayed {
            (history.confined_samples, *excursion) = (0, Spatial::ZERO);
        } else {
            let most =
                if trend == Trend::Steady { SAMPLES_TO_CONFINE - STEADY_DELAY } else { SAMPLES_TO_CONFINE };
            history.confined_samples = history.confined_samples.min(most - 1) + 1;
        }
        is_confined(history)
    }

    /// Also stores the new imbalance.
    #[inline(always)]
    fn trend(
        &self,
        history: &mut MotionHistory,
        velocity: Spatial,
        speed: f32,
        gravity: Vec2,
        damping_factor: Spatial,
        details: &Motion,
    ) -> Trend {
        // The product of two velocities as in kinetic energy, per unit of mass.
        let gyration_squared = details.inertia * inverse(details.mass);
        let dot = |a: Spatial, b: Spatial| a.xy().dot(b.xy()) + gyration_squared * a.angular * b.angular;
        // A constant force counts as gravity does.
        let force = details.constant_force;
        let push =
            Spatial::new(force.linear() * inverse(details.mass), force.angular * inverse(details.inertia))
                * self.gravity_tolerance;
        let (absolute, relative) = (
            self.tolerance * self.tolerance,
            (gravity * self.gravity_tolerance * details.gravity_share).length_squared() + dot(push, push),
        );
        let negligible = if relative > 0.0 { min(absolute, relative) } else { absolute };

        let mean = (velocity + history.velocity) * 0.5;
        let damped = (mean - mean * damping_factor) * self.substeps;
        let imbalance = velocity - history.velocity + damped;
        let old = std::mem::replace(&mut history.imbalance, imbalance);
        let (size, is_still) = (dot(imbalance, imbalance), speed <= STILL_SHARE * self.sleep_speed);
        if size <= negligible && is_still {
            return Trend::Balanced;
        }

        let (change, power, alignment) =
            (dot(imbalance - old, imbalance - old), dot(imbalance, mean), dot(imbalance, old));
        let is_coasting = power.abs() < COASTING_SHARE * dot(damped, mean);
        // A body that rolls over a tipping point feels no force for a moment too, so that has to last.
        let is_drifting = size <= negligible && change <= negligible;
        let has_reversed = history.slow_samples == 3 && alignment < 0.0 && (power <= 0.0 || is_still);
        let is_growing = power > 0.0 && alignment > dot(old, old);
        match () {
            () if is_coasting || is_drifting || has_reversed => Trend::Balanced,
            () if size <= negligible => Trend::Unclear,
            () if change < STEADY_SHARE * STEADY_SHARE * size => Trend::Steady,
            () if is_growing && change < TOPPLING_SHARE * TOPPLING_SHARE * size => Trend::Steady,
            () if is_growing && !is_still => Trend::Toppling,
            () => Trend::Unclear,
        }
    }
}
