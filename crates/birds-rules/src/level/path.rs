//! The route of moving terrain, as a function of time.

use phys::Vec2;
use serde::{Deserialize, Serialize};

use super::pieces::is_default;

/// A route from a piece's `at` through some points, and back. It starts and stops gently at each, so that cargo stays on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TerrainPath {
    /// Where its centre goes, in turn.
    pub through: Vec<[f32; 2]>,
    /// Its mean speed between two points, in m/s. Midway it is half as fast again.
    pub speed: f32,
    /// How long it rests at each point, in seconds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pause: f32,
    /// Whether it goes straight from the last point to its start, and not back the way it came.
    #[serde(default, skip_serializing_if = "is_default")]
    pub loops: bool,
}

impl TerrainPath {
    /// There and back, with no pause.
    pub fn new(through: Vec<[f32; 2]>, speed: f32) -> Self {
        Self { through, speed, pause: 0.0, loops: false }
    }

    /// The points of one round, from `start` and back to it.
    pub fn stops(&self, start: Vec2) -> impl Iterator<Item = Vec2> + Clone + '_ {
        let back = self.through.iter().rev().skip(1).filter(|_| !self.loops);
        [start].into_iter().chain(self.through.iter().chain(back).map(|&point| point.into())).chain([start])
    }

    /// Where a piece that began at `start` is after some `seconds`.
    pub fn position(&self, start: Vec2, seconds: f64) -> Vec2 {
        let legs = self.stops(start).zip(self.stops(start).skip(1));
        let legs = legs.map(|(from, to)| (from, to, f64::from(from.distance(to) / self.speed)));
        let pause = f64::from(self.pause);
        let round: f64 = legs.clone().map(|(.., duration)| duration + pause).sum();
        let mut left = if round > 0.0 { seconds % round } else { 0.0 };
        for (from, to, duration) in legs {
            if left < duration {
                let share = (left / duration) as f32;
                return from + (to - from) * (share * share * (3.0 - 2.0 * share));
            }
            left -= duration + pause;
            if left < 0.0 {
                return to;
            }
        }
        start
    }
}
