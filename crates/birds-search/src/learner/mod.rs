//! Difficulty as the tries that a player who learns needs. It is a model, not a study of people.

mod player;
mod tries;

use birds_rules::Game;
use player::Player;
use serde::{Deserialize, Serialize};
pub use tries::Tries;

use crate::rng::Rng;
use crate::runner::{finish, map};
use crate::{Code, Options, Problem, Severity, Stars};

/// All the players together may take this many times the search's budget of shots.
const BUDGET_FACTOR: u32 = 2;
/// There is a player for each this many shots of the search's budget.
const SHOTS_PER_PLAYER: u32 = 62;
/// The fewest whose range is a 90% interval for the median.
const MIN_PLAYERS: u32 = 5;
const MAX_PLAYERS: u32 = 128;
/// With fewer tries each, a goal that was not reached says more about the budget than about the level.
const ENOUGH_TRIES: u32 = 20;
/// The same for the number of players.
const ENOUGH_PLAYERS: u32 = 16;

/// How many tries a newcomer needs. Each player starts with plain shots at what is in sight, has a shaky hand, and keeps
/// and varies what scored.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Learner {
    /// The sample size.
    pub players: u32,
    /// The most tries that a player was given for three stars. One with no win by then was given more.
    pub tries: u32,
    /// The tries to a first win.
    pub first_win: Tries,
    /// The tries to three stars.
    pub three_stars: Tries,
}

/// Runs only the learner of a [`Check`](crate::Check), with the same figures. A win needs `three_stars` points for three
/// stars.
pub fn learn(start: &Game, three_stars: u32, options: Options) -> Learner {
    finish(measure(start, three_stars, options))
}

pub(crate) async fn measure(start: &Game, three_stars: u32, options: Options) -> Learner {
    let count = (options.shots / SHOTS_PER_PLAYER).clamp(MIN_PLAYERS, MAX_PLAYERS) as usize;
    // The search has the seed itself.
    let mut rng = Rng::new(!options.seed);
    let players = (0..count).map(|_| Player::new(rng.fork())).collect();
    let mut class = Class { start, count, players, tries: 0, to_win: Vec::new() };

    let budget = BUDGET_FACTOR * options.shots;
    let to_stars = class.play_for(three_stars, Vec::new(), budget).await;
    let tries = class.tries;
    // The first win matters more, so those who are still without one get a second budget.
    class.players.retain(|player| !player.has_won());
    let to_win = class.play_for(0, class.to_win.clone(), budget).await;
    Learner {
        players: count as u32,
        tries,
        first_win: Tries::of(&to_win, count, class.tries),
        three_stars: Tries::of(&to_stars, count, tries),
    }
}

/// Players who take their tries in rounds, so that all who have not finished have had the same number.
struct Class<'a> {
    start: &'a Game,
    /// How many there were at first.
    count: usize,
    players: Vec<Player>,
    tries: u32,
    /// The try of each first win.
    to_win: Vec<u32>,
}

impl Class<'_> {
    /// Each plays until it wins with `goal` points, and its try is added to `needed`. All stop when that bounds the median,
    /// or when they have spent `budget` shots.
    async fn play_for(&mut self, goal: u32, mut needed: Vec<u32>, budget: u32) -> Vec<u32> {
        let (start, mut spent) = (self.start, 0);
        while spent < budget && needed.len() <= Tries::ranks(self.count)[1] {
            self.tries += 1;
            let play = |mut player: Player| (player.has_won(), player.play(start), player);
            for (had_won, (shots, score), player) in map(std::mem::take(&mut self.players), play).await {
                spent += shots.max(1);
                self.to_win.extend((score.is_some() && !had_won).then_some(self.tries));
                if score.is_some_and(|score| score >= goal) {
                    needed.push(self.tries);
                } else {
                    self.players.push(player);
                }
            }
        }
        needed
    }
}

impl Learner {
    /// What a designer should be told of these figures.
    pub(crate) fn problem(self, stars: Stars) -> Option<Problem> {
        let Self { players, tries, first_win, three_stars } = self;
        let is_open = first_win.median.is_none() || three_stars.reached == 0;
        if is_open && (tries < ENOUGH_TRIES || players < ENOUGH_PLAYERS) {
            let message = format!(
                "the budget is too small to tell how hard the level is: it gave {players} learners {tries} tries each. \
                 Raise `--shots`"
            );
            return Some(Problem::new(Severity::Hint, Code::SmallBudget, message));
        }
        let message = format!(
            "the third star is out of a learner's reach: none of {players} scored {} in {tries} tries each. Make the \
             best shots easier to find, or pin lower `stars`",
            stars.three
        );
        (three_stars.reached == 0).then(|| Problem::new(Severity::Warning, Code::HardStar, message))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_is_out_of_reach_only_if_enough_tries_show_it() {
        let code = |players: u32, tries: u32, to_stars: &[u32]| {
            let [first_win, three_stars] = [&vec![1; players as usize], to_stars]
                .map(|needed| Tries::of(needed, players as usize, tries));
            Some(Learner { players, tries, first_win, three_stars }.problem(Stars { two: 1, three: 2 })?.code)
        };
        assert_eq!(code(32, 40, &[]), Some(Code::HardStar));
        assert_eq!([code(32, 5, &[]), code(5, 40, &[])], [Some(Code::SmallBudget); 2]);
        assert_eq!(code(32, 40, &[39]), None);
    }
}
