//! A newcomer to a level: plain shots at what is in sight, a shaky hand, and a memory of the best try so far.

use birds_rules::{Game, Phase, Shot};

use crate::difficulty::shoot;
use crate::rng::Rng;
use crate::search::{aim, heuristic};
use crate::spare::with_copy;

/// The error of a shot that is judged by eye, in multiples of the shaky hand's. One that is repeated has only that.
const FRESH_AIM_ERROR: f32 = 2.0;
/// The chance of repeating a shot of the best try, if it destroyed a target, or if it did less.
const KEEP_KILL: f32 = 0.85;
const KEEP_OTHER: f32 = 0.4;
/// After this many tries with no gain, the player is half as sure of its shots, and half its new ones are experiments.
const PATIENCE: f32 = 20.0;
/// The chance that a new shot goes straight at a target, after the first try.
const AT_TARGET: f32 = 0.5;

pub(super) struct Player {
    rng: Rng,
    /// The shots of its best try, and whether each destroyed a target.
    plan: Vec<(Shot, bool)>,
    /// Whether that try won, and how near it came to a good win.
    best: (bool, u64),
    tries_since_gain: u32,
}

impl Player {
    pub fn new(rng: Rng) -> Self {
        Self { rng, plan: Vec::new(), best: (false, 0), tries_since_gain: 0 }
    }

    pub fn has_won(&self) -> bool {
        self.best.0
    }

    /// Plays the level once. Returns how many shots that took, and the score of a win.
    pub fn play(&mut self, start: &Game) -> (u32, Option<u32>) {
        with_copy(start, |game| {
            let mut played = Vec::new();
            while game.phase() == Phase::Aiming {
                let (shot, targets) = (self.aim(game), game.targets_left());
                if !shoot(game, shot) {
                    break;
                }
                played.push((shot, game.targets_left() < targets));
            }
            let (shots, result) = (played.len() as u32, (game.phase() == Phase::Won, heuristic(game)));
            self.tries_since_gain += 1;
            if result > self.best {
                (self.plan, self.best, self.tries_since_gain) = (played, result, 0);
            }
            (shots, result.0.then(|| game.score()))
        })
    }

    fn aim(&mut self, game: &Game) -> Shot {
        let (rng, confidence) = (&mut self.rng, PATIENCE / (PATIENCE + self.tries_since_gain as f32));
        if let Some(&(shot, has_killed)) = self.plan.get(game.shots().len())
            && rng.chance(confidence * if has_killed { KEEP_KILL } else { KEEP_OTHER })
        {
            return aim::perturb(shot, 1.0, rng);
        }
        let intended = if !rng.chance(confidence) {
            aim::at_any_piece(game, rng)
        } else if self.plan.is_empty() || rng.chance(AT_TARGET) {
            aim::at_pig(game, rng)
        } else {
            aim::at_piece_in_sight(game, rng)
        };
        aim::perturb(intended, FRESH_AIM_ERROR, rng)
    }
}
