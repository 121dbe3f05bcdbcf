//! The median of a sample of tries in which some players had not finished, and its confidence interval.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Standard deviations on each side of a 90% interval.
const Z: f32 = 1.645;

/// The median number of tries that players need to reach a goal, with a 90% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Tries {
    /// It is interpolated within its try, so that levels with the same whole number can be ordered. `None` if half of
    /// the players had not reached the goal when the budget ran out.
    pub median: Option<f32>,
    /// The interval's lower end.
    pub low: u32,
    /// Its upper end, if the budget showed one.
    pub high: Option<u32>,
    /// How many players reached the goal.
    pub reached: u32,
}

impl Tries {
    /// The ranks, from 0, of the order statistics that bound the median of `players`: n/2 ∓ z √n / 2, rounded outwards.
    pub(super) fn ranks(players: usize) -> [usize; 2] {
        let outside = (0.5 * (players as f32 - Z * (players as f32).sqrt() - 1.0)) as usize;
        [outside, players - 1 - outside]
    }

    /// `needed` has the tries of those who reached the goal, lowest first. The other `players` failed in `given` tries.
    pub(super) fn of(needed: &[u32], players: usize, given: u32) -> Self {
        let [low, high] = Self::ranks(players).map(|rank| needed.get(rank).copied());
        // The median of grouped data, where try t stands for t - 1/2 to t + 1/2.
        let median = needed.get((players - 1) / 2).map(|&middle| {
            let [before, through] =
                [middle, middle + 1].map(|end| needed.partition_point(|&tries| tries < end) as f32);
            let exact = middle as f32 - 0.5 + (0.5 * players as f32 - before) / (through - before);
            (100.0 * exact).round() / 100.0
        });
        Self { median, low: low.unwrap_or(given + 1), high, reached: needed.len() as u32 }
    }
}

impl fmt::Display for Tries {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.median, self.high) {
            (Some(median), Some(high)) => write!(f, "{median:.1} ({} to {high})", self.low),
            (Some(median), None) => write!(f, "{median:.1} ({} or more)", self.low),
            (None, _) => write!(f, "{} or more", self.low),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    #[test]
    fn the_median_is_interpolated_within_its_try() {
        assert_eq!(Tries::of(&[1; 10], 10, 1).median, Some(1.0));
        assert_eq!(Tries::of(&[1, 1, 2, 2, 2, 2, 3, 3], 10, 3).median, Some(2.25));
        assert_eq!(Tries::of(&[], 10, 7), Tries { median: None, low: 8, high: None, reached: 0 });
    }

    #[test]
    fn the_interval_holds_the_true_median_nine_times_in_ten() {
        let mut rng = Rng::new(1);
        for players in [5, 8, 20, 32, 100] {
            let holds = |_: &u32| {
                let mut needed: Vec<u32> = (0..players).map(|_| 1 + rng.index(10_001) as u32).collect();
                needed.sort_unstable();
                let tries = Tries::of(&needed, players, 10_001);
                (tries.low..=tries.high.unwrap()).contains(&5001)
            };
            let count = (0..2000).filter(holds).count();
            assert!((1780..=1990).contains(&count), "{count} of 2,000 with {players} players");
        }
    }
}
