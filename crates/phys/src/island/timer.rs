//! Each body's sleep timer. A body whose timer has run out is a *sleep candidate*.

use crate::body::{SleepTimer, sleep_policy};
use crate::math::Spatial;
use crate::simd::Real;
use crate::tuning::Tuning;

/// Ticks between searches for an island that can sleep, while other bodies still move.
const SEARCH_INTERVAL: u64 = 4;
/// A gain of this share of the sleep speed restarts the timer, so that a slow topple is not frozen.
const GAIN_SHARE: f32 = 0.1;
/// Overlap repair moves a body without giving it velocity. That motion counts at this weight.
const DELTA_WEIGHT: f32 = 0.5;

#[inline(always)]
pub(crate) fn is_sleep_candidate<W: Real>(cpu: W::Cpu, timer: &SleepTimer<W>, tuning: &Tuning) -> W::Mask {
    !W::splat(cpu, tuning.ticks_to_sleep).gt(timer.ticks)
}

/// Counts a tick towards a body's sleep, or starts the count again.
#[inline(always)]
pub(crate) fn update_sleep_timer<W: Real>(
    cpu: W::Cpu,
    timer: SleepTimer<W>,
    radius: W,
    velocity: Spatial<W>,
    delta: Spatial<W>,
    tuning: &Tuning,
) -> SleepTimer<W> {
    let speed = fastest_point(velocity, radius)
        .max(fastest_point(delta, radius) * W::splat(cpu, DELTA_WEIGHT / tuning.tick));
    let limit = (timer.start_speed + W::splat(cpu, GAIN_SHARE * tuning.sleep_speed))
        .min(W::splat(cpu, tuning.sleep_speed));
    let is_slow = timer.policy.gt(W::splat(cpu, sleep_policy::NEVER)) & !speed.gt(limit);
    let counted = (timer.ticks + W::splat(cpu, 1.0)).min(W::splat(cpu, tuning.ticks_to_sleep));
    SleepTimer {
        ticks: W::select(is_slow, counted, W::splat(cpu, 0.0)),
        start_speed: W::select(is_slow, timer.start_speed, speed),
        ..timer
    }
}

#[inline(always)]
pub(super) fn fastest_point<W: Real>(motion: Spatial<W>, radius: W) -> W {
    motion.xy().dot(motion.xy()).sqrt() + radius * motion.angular.abs()
}

/// How many of the awake bodies are sleep candidates.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SleepCandidates {
    pub any: bool,
    pub all: bool,
}

impl SleepCandidates {
    /// Whether to look for islands that can sleep.
    pub fn are_worth_searching(self, tick: u64) -> bool {
        self.all || (self.any && tick.is_multiple_of(SEARCH_INTERVAL))
    }
}
