//! Each sound is a few ringing tones over a burst of filtered noise, all dying away.

use std::f32::consts::TAU;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

/// Samples a second.
pub(crate) const RATE: u32 = 22_050;
/// The loudest sample. It leaves room for several sounds at once.
const PEAK: f32 = 0.35;
/// Seconds. A sound that starts or stops at once clicks.
const RAMP: f32 = 0.002;

/// A kind of sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Sound {
    /// A high ring, as of ice or glass.
    Clink,
    /// Wood.
    Knock,
    /// Stone.
    Clack,
    /// Something soft.
    Thump,
    /// An explosion.
    Boom,
    /// A string or band that is let go.
    Twang,
    /// A rush of air.
    Whoosh,
    /// A pig.
    Squeal,
    /// Four rising notes.
    Fanfare,
    /// Three falling notes.
    Lament,
}

struct Recipe {
    /// Hertz.
    tones: &'static [f32],
    /// Seconds from one tone's start to the next.
    stagger: f32,
    /// Seconds in which it falls to 1/e.
    decay: f32,
    /// The change of pitch in that time, as a share.
    glide: f32,
    /// The noise's loudness beside a tone's, and the hertz above which it is cut.
    noise: [f32; 2],
}

impl Sound {
    fn recipe(self) -> Recipe {
        let struck = |tones, decay, glide, noise| Recipe { tones, stagger: 0.0, decay, glide, noise };
        let tune = |tones, stagger| Recipe { tones, stagger, decay: 0.2, glide: 0.0, noise: [0.0, 1.0] };
        match self {
            // A free bar rings at 1, 2.76 and 5.40 times its lowest tone.
            Self::Clink => struck(&[1700.0, 4690.0, 9180.0], 0.06, 0.0, [0.4, 9000.0]),
            Self::Knock => struck(&[290.0, 800.0, 1570.0], 0.035, 0.0, [1.0, 1800.0]),
            Self::Clack => struck(&[140.0, 610.0], 0.025, 0.0, [3.0, 2600.0]),
            Self::Thump => struck(&[120.0], 0.045, -0.1, [1.5, 400.0]),
            Self::Boom => struck(&[62.0], 0.22, -0.08, [9.0, 260.0]),
            Self::Twang => struck(&[170.0, 340.0, 510.0], 0.08, 0.15, [0.3, 1200.0]),
            Self::Whoosh => struck(&[420.0], 0.09, 0.5, [5.0, 1500.0]),
            Self::Squeal => struck(&[760.0, 1520.0, 2280.0], 0.09, -0.1, [0.3, 3000.0]),
            Self::Fanfare => tune(&[523.3, 659.3, 784.0, 1046.5], 0.11),
            Self::Lament => tune(&[392.0, 349.2, 293.7], 0.2),
        }
    }

    /// A stronger sound is louder and rings for longer.
    pub(crate) fn samples(self, strength: f32) -> Vec<f32> {
        let Recipe { tones, stagger, decay, glide, noise: [noise, cutoff] } = self.recipe();
        let strength = if strength > 0.0 { strength.min(1.0) } else { 0.0 };
        let decay = decay * (0.6 + 0.6 * strength);
        let length = 5.0 * decay + stagger * tones.len() as f32;
        let (mut random, mut hiss, keep) =
            (Pcg32::seed_from_u64(strength.to_bits().into()), 0.0, (-TAU * cutoff / RATE as f32).exp());
        let envelope = |age: f32| (age / RAMP).clamp(0.0, 1.0) * (-age.max(0.0) / decay).exp();
        let sample = |index: u32| {
            let time = index as f32 / RATE as f32;
            hiss = keep * hiss + (1.0 - keep) * (random.next_u32() as i32 as f32 / i32::MAX as f32);
            let ring = |(order, hertz): (usize, &f32)| {
                let age = time - stagger * order as f32;
                let weight = if stagger > 0.0 { 1.0 } else { 1.0 / (order + 1) as f32 };
                weight * envelope(age) * (TAU * hertz * age * (1.0 + 0.5 * glide * age / decay)).sin()
            };
            (tones.iter().enumerate().map(ring).sum::<f32>() + noise * hiss * envelope(time))
                * ((length - time) / RAMP).min(1.0)
        };
        let raw: Vec<f32> = (0..(length * RATE as f32) as u32).map(sample).collect();
        let gain = PEAK * (0.1 + 0.9 * strength)
            / raw.iter().fold(f32::EPSILON, |peak, sample| peak.max(sample.abs()));
        raw.into_iter().map(|sample| sample * gain).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Sound::*;
    use super::*;

    #[test]
    fn a_harder_blow_is_louder_and_none_clips_or_clicks() {
        for sound in [Clink, Knock, Clack, Thump, Boom, Twang, Whoosh, Squeal, Fanfare, Lament] {
            let [soft, hard] = [0.2, 9.0].map(|strength| sound.samples(strength));
            let energy = |samples: &[f32]| samples.iter().map(|sample| sample * sample).sum::<f32>();
            assert!(
                energy(&hard) > 4.0 * energy(&soft) && hard.iter().all(|sample| sample.abs() <= 1.001 * PEAK)
            );
            assert!(hard[0].abs() < 0.001 && hard[hard.len() - 1].abs() < 0.001);
        }
    }

    #[test]
    fn ice_rings_higher_than_wood_and_wood_higher_than_flesh() {
        let [ice, wood, flesh] = [Clink, Knock, Thump].map(|sound| {
            let samples = sound.samples(0.5);
            samples.windows(2).filter(|two| two[0] * two[1] < 0.0).count() as f32 / samples.len() as f32
        });
        assert!(ice > 1.5 * wood && wood > 1.5 * flesh, "{ice} {wood} {flesh}");
    }
}
