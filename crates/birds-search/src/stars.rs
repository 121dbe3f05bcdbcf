//! Star thresholds from winning scores. They are means and not percentiles: scores cluster by the number of
//! birds used, and a percentile would jump from one cluster to the next with the seed.

use birds_rules::PinnedStars;
use serde::{Deserialize, Serialize};

/// The scores that earn stars. Any win earns one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stars {
    /// The least score for two stars.
    pub two: u32,
    /// The least score for three stars.
    pub three: u32,
}

impl From<PinnedStars> for Stars {
    fn from(PinnedStars { two, three }: PinnedStars) -> Self {
        Self { two, three }
    }
}

impl Stars {
    /// How many stars a win with this score earns.
    pub fn earned_by(self, score: u32) -> u32 {
        1 + u32::from(score >= self.two) + u32::from(score >= self.three)
    }

    /// The three-star threshold is the mean of the top tenth of `sample`. The two-star threshold is midway between
    /// the mean of `sample` and three quarters of the three-star one; the mean alone varies too much with the
    /// fraction of plays that need a spare bird. Both are then adjusted as little as possible so that scores in
    /// `known` earn each of one, two and three stars. Both lists must be sorted. `None` if `known` has fewer than
    /// three distinct scores.
    pub(crate) fn measure(sample: &[u32], known: &[u32]) -> Option<Self> {
        let (&lowest, &best) = (known.first()?, known.last()?);
        let runner_up = known.iter().copied().rfind(|&score| lowest < score && score < best)?;
        let sample = if sample.is_empty() { known } else { sample };
        let top = mean(&sample[9 * sample.len() / 10..]);
        let two = round(mean(&[mean(sample), top - top / 4]), lowest + 1, runner_up);
        let earns_two = known.iter().copied().find(|&score| score >= two)?;
        let three = round(top, earns_two + 1, best);
        Some(Self { two, three })
    }
}

fn mean(scores: &[u32]) -> u32 {
    (scores.iter().map(|&score| u64::from(score)).sum::<u64>() / scores.len() as u64) as u32
}

/// The roundest number near `score` from `least` to `most`.
fn round(score: u32, least: u32, most: u32) -> u32 {
    let score = score.clamp(least, most);
    let near = [100, 10]
        .into_iter()
        .flat_map(|step| [score / step * step, (score / step * step).saturating_add(step)]);
    near.into_iter().find(|round| (least..=most).contains(round)).unwrap_or(score)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    #[test]
    fn even_scores_give_the_means_of_their_shares() {
        let scores: Vec<u32> = (12_000..=24_000).collect();
        // The top tenth runs from 22,800, and the mean is 18,000: (18,000 + 0.75 x 23,400) / 2 = 17,775.
        assert_eq!(Stars::measure(&scores, &scores), Some(Stars { two: 17_700, three: 23_400 }));
    }

    #[test]
    fn every_number_of_stars_is_earned_by_a_known_win() {
        let mut rng = Rng::new(1);
        for _ in 0..2000 {
            let spread = [3, 40, 30_000][rng.index(3)];
            let mut known: Vec<u32> = (0..=rng.index(12)).map(|_| 5000 + rng.index(spread) as u32).collect();
            known.sort_unstable();
            let sample: Vec<u32> = known.iter().copied().filter(|_| rng.chance(0.5)).collect();
            let stars = Stars::measure(&sample, &known);
            known.dedup();
            assert_eq!(stars.is_some(), known.len() >= 3);
            for count in 1..=3 {
                assert!(stars.is_none_or(|stars| known.iter().any(|&score| stars.earned_by(score) == count)));
            }
        }
    }
}
