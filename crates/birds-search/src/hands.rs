//! Plays by imperfect players: one who knows a winning plan but has a shaky hand, and one who shoots at random.

use birds_rules::{Game, Phase, Shot};
use serde::{Deserialize, Serialize};

use crate::Stage;
use crate::dice::Dice;
use crate::runner::{Runner, map};
use crate::search::{Play, aim};

/// Search shots for each shaky play that counts, and for each random play.
const SHOTS_PER_PLAY: u32 = 8;
/// So that a tiny budget still gives a rate.
const FEWEST_PLAYS: u32 = 8;
/// How many plans are tried out, and how many of them the player then uses.
const CANDIDATES: usize = 12;
const FAVOURITES: usize = 3;
/// How often more plays are made while wins are scarce.
const EXTRA_ROUNDS: u32 = 3;
/// Plays between pauses.
const BATCH: usize = 16;

/// How often a level is won.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Difficulty {
    /// How many plays each rate rests on.
    pub plays: u32,
    /// The share of plays won with a good plan and a shaky hand. Lower is harder.
    pub win_rate: f32,
    /// The share of those plays that the first bird wins.
    pub one_shot_rate: f32,
    /// The share of plays won by random shots.
    pub random_win_rate: f32,
    /// The share of those plays that the first bird wins.
    pub random_one_shot_rate: f32,
}

pub(crate) struct Trials {
    pub difficulty: Difficulty,
    /// The shaky player's wins, with every plan tried.
    pub shaky_wins: Vec<Play>,
    /// The random player's.
    pub random_wins: Vec<Play>,
    /// The plan that does best under a shaky hand.
    pub favourite: Vec<Shot>,
}

/// Tries out `plans`, which has the most promising first, and measures the level with the steadiest of them.
pub(crate) async fn measure(
    start: &Game,
    plans: &[Play],
    budget: u32,
    dice: &mut Dice,
    runner: &Runner,
) -> Trials {
    let plays = (budget / SHOTS_PER_PLAY).max(FEWEST_PLAYS);
    let mut bench = Bench { start, dice, runner, done: 0, total: 3 * plays };

    let candidates = &plans[..plans.len().min(CANDIDATES).min(plays as usize / 4)];
    let tries = plays as usize / candidates.len();
    let tryouts =
        bench.play(candidates.iter().flat_map(|plan| vec![Some(&plan.shots[..]); tries]).collect()).await;
    let worth =
        |plays: &[Play]| plays.iter().filter(|play| play.won).map(|win| u64::from(win.score)).sum::<u64>();
    let mut ranked: Vec<(u64, &Play)> = tryouts.chunks(tries).map(worth).zip(candidates).collect();
    ranked.sort_by_key(|&(worth, _)| std::cmp::Reverse(worth));

    let favourites = ranked.iter().take(FAVOURITES).map(|(_, plan)| Some(&plan.shots[..]));
    let shaky = bench.play(favourites.cycle().take(plays as usize).collect()).await;
    let random = bench.play(vec![None; plays as usize]).await;

    // The stars of a hard level would rest on a handful of wins.
    let mut extra = Vec::new();
    for _ in 0..EXTRA_ROUNDS {
        let wins = [&shaky, &tryouts, &extra].into_iter().flatten().filter(|play| play.won).count();
        if 2 * wins >= plays as usize {
            break;
        }
        let round = candidates.iter().map(|plan| Some(&plan.shots[..])).cycle().take(plays as usize);
        extra.extend(bench.play(round.collect()).await);
    }

    let rate = |plays: &[Play], most_birds: usize| {
        let wins = plays.iter().filter(|play| play.won && play.shots.len() <= most_birds).count();
        (1000 * wins / plays.len()) as f32 / 1000.0
    };
    Trials {
        difficulty: Difficulty {
            plays,
            win_rate: rate(&shaky, usize::MAX),
            one_shot_rate: rate(&shaky, 1),
            random_win_rate: rate(&random, usize::MAX),
            random_one_shot_rate: rate(&random, 1),
        },
        shaky_wins: shaky.into_iter().chain(tryouts).chain(extra).filter(|play| play.won).collect(),
        random_wins: random.into_iter().filter(|play| play.won).collect(),
        favourite: ranked[0].1.shots.clone(),
    }
}

struct Bench<'a> {
    start: &'a Game,
    dice: &'a mut Dice,
    runner: &'a Runner,
    done: u32,
    total: u32,
}

impl Bench<'_> {
    /// One play for each plan; `None` is the random player.
    async fn play(&mut self, plans: Vec<Option<&[Shot]>>) -> Vec<Play> {
        let (start, mut plays) = (self.start, Vec::new());
        for batch in plans.chunks(BATCH) {
            self.runner.reached(Stage::Measuring, self.done.min(self.total), self.total);
            let jobs = batch.iter().map(|&plan| (plan, self.dice.fork())).collect();
            plays.extend(map(jobs, |(plan, dice)| play(start, plan, dice)).await);
            self.done += batch.len() as u32;
        }
        plays
    }
}

/// When a plan runs out with pigs left, its player aims the spare birds straight at them.
fn play(start: &Game, plan: Option<&[Shot]>, mut dice: Dice) -> Play {
    let mut game = start.clone();
    while game.phase() == Phase::Aiming {
        let shot = match plan {
            Some(plan) => {
                let meant =
                    plan.get(game.shots().len()).copied().unwrap_or_else(|| aim::at_pig(&game, &mut dice));
                aim::shake(meant, 1.0, &mut dice)
            }
            None => aim::blindly(&game, &mut dice),
        };
        if game.play(shot).is_err() {
            break;
        }
    }
    Play::of(&game)
}
