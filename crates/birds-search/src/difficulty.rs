//! Estimates difficulty by Monte Carlo sampling of two players. The "shaky" player follows a winning plan with noise
//! on every shot, and the other shoots at random.

use birds_rules::{Game, Phase, Shot};
use serde::{Deserialize, Serialize};

use crate::quiet::Quiet;
use crate::rng::Rng;
use crate::runner::{Runner, map};
use crate::search::{Play, aim};
use crate::spare::with_copy;
use crate::{Learner, Stage};

/// The search budget is divided by this to give the number of plays for each player.
const SHOTS_PER_PLAY: u32 = 8;
/// Ensures that a tiny budget still gives a rate.
const MIN_PLAYS: u32 = 8;
/// How many plans are screened, and how many of the best the shaky player then uses.
const CANDIDATES: usize = 12;
const BEST_PLANS: usize = 3;
/// The maximum number of extra rounds while there are few wins.
const EXTRA_ROUNDS: u32 = 3;
/// Plays between pauses.
const BATCH_SIZE: usize = 16;

/// How often a level is won.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Difficulty {
    /// The sample size of each rate.
    pub plays: u32,
    /// The fraction of plays won by following a winning plan with noise on every shot (a "shaky hand"). Lower is
    /// harder.
    pub win_rate: f32,
    /// The fraction of those plays that the first bird wins.
    pub one_shot_rate: f32,
    /// The fraction of plays won by random shots.
    pub random_win_rate: f32,
    /// The fraction of those plays that the first bird wins.
    pub random_one_shot_rate: f32,
    /// How many tries a newcomer needs, if that was [measured](crate::Options::learner).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub learner: Option<Learner>,
}

pub(crate) struct Trials {
    pub difficulty: Difficulty,
    /// The shaky player's wins, with every plan tried.
    pub shaky_wins: Vec<Play>,
    /// The random player's wins.
    pub random_wins: Vec<Play>,
    /// The plan that does best under a shaky hand.
    pub best_plan: Vec<Shot>,
}

/// Screens `plans`, which are sorted best first, and measures the level with those most robust to noise.
pub(crate) async fn measure(
    start: &Game,
    plans: &[Play],
    budget: u32,
    rng: &mut Rng,
    runner: &Runner,
) -> Trials {
    let plays = (budget / SHOTS_PER_PLAY).max(MIN_PLAYS);
    let mut sampler = Sampler { start, rng, runner, done: 0, total: 3 * plays };

    let candidates = &plans[..plans.len().min(CANDIDATES).min(plays as usize / 4)];
    let tries = plays as usize / candidates.len();
    let screening =
        sampler.play(candidates.iter().flat_map(|plan| vec![Some(&plan.shots[..]); tries]).collect()).await;
    let total_score =
        |plays: &[Play]| plays.iter().filter(|play| play.won).map(|win| u64::from(win.score)).sum::<u64>();
    let mut ranked: Vec<(u64, &Play)> = screening.chunks(tries).map(total_score).zip(candidates).collect();
    ranked.sort_by_key(|&(total_score, _)| std::cmp::Reverse(total_score));

    let (_, best_plan) = ranked[0];
    let best_plans = ranked.iter().take(BEST_PLANS).map(|(_, plan)| Some(&plan.shots[..]));
    let shaky = sampler.play(best_plans.cycle().take(plays as usize).collect()).await;
    let random = sampler.play(vec![None; plays as usize]).await;

    // Without extra plays, a hard level's star thresholds would come from very few wins.
    let mut extra = Vec::new();
    for _ in 0..EXTRA_ROUNDS {
        let wins = [&shaky, &screening, &extra].into_iter().flatten().filter(|play| play.won).count();
        if 2 * wins >= plays as usize {
            break;
        }
        let round = candidates.iter().map(|plan| Some(&plan.shots[..])).cycle().take(plays as usize);
        extra.extend(sampler.play(round.collect()).await);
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
            learner: None,
        },
        shaky_wins: shaky.into_iter().chain(screening).chain(extra).filter(|play| play.won).collect(),
        random_wins: random.into_iter().filter(|play| play.won).collect(),
        best_plan: best_plan.shots.clone(),
    }
}

struct Sampler<'a> {
    start: &'a Game,
    rng: &'a mut Rng,
    runner: &'a Runner,
    done: u32,
    total: u32,
}

impl Sampler<'_> {
    /// One play for each plan; `None` is the random player.
    async fn play(&mut self, plans: Vec<Option<&[Shot]>>) -> Vec<Play> {
        let start = self.start;
        let players = (0..).zip(plans).map(|(number, plan)| Player { number, plan, rng: self.rng.fork() });
        // Plays that open with the same shot share its ticks.
        let mut openings: Vec<(Shot, Player<'_>)> =
            players.map(|mut player| (player.aim(start), player)).collect();
        openings.sort_by_key(|&(shot, _)| shot);
        let groups: Vec<_> = openings.chunk_by(|a, b| a.0 == b.0).collect();

        let mut plays = Vec::new();
        for batch in groups.chunks(BATCH_SIZE) {
            self.runner.reached(Stage::Measuring, self.done.min(self.total), self.total);
            plays.extend(
                map(batch.to_vec(), |group| play_from_one_opening(start, group)).await.into_iter().flatten(),
            );
            self.done += batch.iter().map(|group| group.len() as u32).sum::<u32>();
        }
        plays.sort_by_key(|&(number, _)| number);
        plays.into_iter().map(|(_, play)| play).collect()
    }
}

#[derive(Clone)]
struct Player<'a> {
    /// Its place among the plays.
    number: usize,
    /// `None` for the random player.
    plan: Option<&'a [Shot]>,
    rng: Rng,
}

impl Player<'_> {
    /// When a plan runs out with pigs left, its player aims the spare birds straight at them.
    fn aim(&mut self, game: &Game) -> Shot {
        let Some(plan) = self.plan else { return aim::random(game, &mut self.rng) };
        let intended =
            plan.get(game.shots().len()).copied().unwrap_or_else(|| aim::at_pig(game, &mut self.rng));
        aim::perturb(intended, 1.0, &mut self.rng)
    }

    fn finish(mut self, game: &mut Game) -> (usize, Play) {
        while game.phase() == Phase::Aiming {
            let shot = self.aim(game);
            if !shoot(game, shot) {
                break;
            }
        }
        (self.number, Play::of(game))
    }
}

/// Returns false if the shot cannot be played. The last bird's is cut short once it is quiet with pigs left.
pub(crate) fn shoot(game: &mut Game, shot: Shot) -> bool {
    let (is_launched, mut quiet) = (game.launch(shot).is_ok(), Quiet::default());
    while game.step() && !(game.birds_left().is_empty() && quiet.begins(game) && game.targets_left() > 0) {}
    is_launched
}

/// Plays for some players whose first shots are the same.
fn play_from_one_opening(start: &Game, group: &[(Shot, Player<'_>)]) -> Vec<(usize, Play)> {
    with_copy(start, |game| {
        shoot(game, group[0].0);
        let opened = (group.len() > 1).then(|| game.clone());
        let finish = |(index, (_, player)): (usize, &(Shot, Player<'_>))| {
            if let Some(opened) = opened.as_ref().filter(|_| index > 0) {
                game.clone_from(opened);
            }
            player.clone().finish(game)
        };
        group.iter().enumerate().map(finish).collect()
    })
}
