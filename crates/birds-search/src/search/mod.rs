//! A stochastic beam search for wins. It keeps the best games after each number of birds. At each depth it mixes new
//! shots from those games with mutations of the shots that led to them.

pub(crate) mod aim;
mod attempt;
mod outlook;

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

pub(crate) use attempt::heuristic;
use attempt::{Attempt, Bar, Node, Outcome, are_similar};
use birds_rules::{Game, Phase, Shot};
use outlook::{Hopes, Outlook};

use crate::Options;
use crate::rng::Rng;
use crate::runner::{finish, map, pause};

/// Games kept for each number of birds: those still in play, and as many wins.
const BEAM_WIDTH: usize = 8;
/// Shots per batch. It must not depend on the thread count, or results would.
const BATCH_SIZE: u32 = 16;
/// Even a small budget visits each depth about this many times.
const MIN_VISITS: u32 = 3;
/// The fraction of shots that mutate a kept shot, at the start of the budget.
const INITIAL_MUTATION_RATE: f32 = 0.15;
/// The same at the end of the budget.
const FINAL_MUTATION_RATE: f32 = 0.7;
/// Mutation sizes, in multiples of the shaky player's noise.
const MUTATION_SCALES: [f32; 3] = [0.4, 1.0, 2.5];

/// What [`search`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found {
    /// The best win: that with the fewest birds, and of those the highest score.
    pub win: Option<Vec<Shot>>,
    /// How many ticks were simulated.
    pub ticks: u64,
}

/// Runs only the search stage of a [`Check`](crate::Check), from any game that has a bird waiting. A win lists only
/// the shots still to be played.
pub fn search(game: &Game, options: Options) -> Found {
    let mut search = Search::new(game, options.shots, Rng::new(options.seed).fork());
    while finish(search.round()) {}
    let best = search.wins.iter().min_by_key(|win| (win.shots.len(), Reverse(win.score)));
    Found { win: best.map(|win| win.shots[game.shots().len()..].to_vec()), ticks: search.ticks }
}

/// The summary of a finished game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Play {
    pub shots: Vec<Shot>,
    pub score: u32,
    pub won: bool,
}

impl Play {
    pub fn of(game: &Game) -> Self {
        Self { shots: game.shots().to_vec(), score: game.score(), won: game.phase() == Phase::Won }
    }
}

/// The beam at one depth, best first.
#[derive(Default)]
struct Layer {
    open: Vec<Node>,
    won: Vec<Node>,
    outlook: Outlook,
}

pub(crate) struct Search {
    start: Arc<Game>,
    /// One for each remaining bird.
    layers: Vec<Layer>,
    /// The bird whose turn is next.
    depth: usize,
    budget: u32,
    /// Each list of shots that has been tried. Another try would end alike.
    tried: BTreeSet<Vec<Shot>>,
    rng: Rng,
    pub shots: u32,
    pub ticks: u64,
    pub wins: Vec<Play>,
}

impl Search {
    pub fn new(start: &Game, budget: u32, rng: Rng) -> Self {
        let layers = start.birds_left().iter().map(|_| Layer::default()).collect();
        Self {
            start: Arc::new(start.clone()),
            layers,
            depth: 0,
            budget,
            tried: BTreeSet::new(),
            rng,
            shots: 0,
            ticks: 0,
            wins: Vec::new(),
        }
    }

    /// Plays a plan, and offers the game after each of its shots to the beam. Returns its score if it wins.
    pub async fn start_from(&mut self, plan: &[Shot]) -> Option<u32> {
        let mut game = self.start.clone();
        for (depth, &shot) in plan.iter().enumerate() {
            // With nothing to beat, the shot runs to its end.
            let bar = Bar { beams: [&[], &[]], width: BEAM_WIDTH, hopes: &Hopes::default() };
            let Outcome { node, ticks, .. } = Attempt { from: game.clone(), shot, is_sample: false }.run(bar);
            let Some(node) = node else { break };
            self.ticks += u64::from(ticks);
            game = node.game.clone();
            if self.tried.insert(game.shots().to_vec()) {
                self.insert(depth, node);
            }
            pause().await;
        }
        (game.phase() == Phase::Won).then(|| game.score())
    }

    /// Tries one batch of shots. Returns `false` when the budget is spent.
    pub async fn round(&mut self) -> bool {
        if self.shots >= self.budget || self.layers.is_empty() {
            return false;
        }
        let size = (self.budget / (MIN_VISITS * self.layers.len() as u32)).clamp(2, BATCH_SIZE);
        let proposals: Vec<_> = (0..size.min(self.budget - self.shots)).map(|_| self.propose()).collect();
        self.shots += proposals.len() as u32;
        let Layer { open, won, outlook } = &mut self.layers[self.depth];
        let attempts: Vec<Attempt> = proposals
            .into_iter()
            .filter(|(from, shot)| self.tried.insert([from.shots(), &[*shot]].concat()))
            .map(|(from, shot)| Attempt { from, shot, is_sample: outlook.wants_sample() })
            .collect();
        let bar = Bar { beams: [open, won], width: BEAM_WIDTH, hopes: &outlook.hopes() };
        for Outcome { node, lesson, ticks } in map(attempts, |attempt| attempt.run(bar)).await {
            self.ticks += u64::from(ticks);
            lesson
                .iter()
                .for_each(|(standings, last)| self.layers[self.depth].outlook.learn(standings, *last));
            node.into_iter().for_each(|node| self.insert(self.depth, node));
        }
        let goes_on = self.depth + 1 < self.useful_birds() && !self.layers[self.depth].open.is_empty();
        self.depth = if goes_on { self.depth + 1 } else { 0 };
        true
    }

    /// The shortest win may be a fluke, so for a while plans with one more bird are still sought.
    fn useful_birds(&self) -> usize {
        let spare = usize::from(self.shots < self.budget / 3);
        let shortest = self.layers.iter().position(|layer| !layer.won.is_empty());
        shortest.map_or(usize::MAX, |depth| depth + 1 + spare).min(self.layers.len())
    }

    /// A shot to try, and the game to try it in.
    fn propose(&mut self) -> (Arc<Game>, Shot) {
        let (layer, rng) = (&self.layers[self.depth], &mut self.rng);
        let mutation_rate = INITIAL_MUTATION_RATE
            + (FINAL_MUTATION_RATE - INITIAL_MUTATION_RATE) * self.shots as f32 / self.budget as f32;
        let kept = if layer.won.is_empty() || rng.chance(0.3) { &layer.open } else { &layer.won };
        if let Some(node) = rng.choose_biased(kept).filter(|_| rng.chance(mutation_rate)) {
            let shot = aim::perturb(node.shot, MUTATION_SCALES[rng.index(MUTATION_SCALES.len())], rng);
            return (node.from.clone(), shot);
        }
        let earlier = self.depth.checked_sub(1).and_then(|depth| rng.choose_biased(&self.layers[depth].open));
        let from = earlier.map_or(&self.start, |node| &node.game);
        (from.clone(), aim::at_any_piece(from, rng))
    }

    fn insert(&mut self, depth: usize, node: Node) {
        let (layer, won) = (&mut self.layers[depth], node.game.phase() == Phase::Won);
        if won {
            self.wins.push(Play::of(&node.game));
        } else if node.game.is_spoiled() {
            return;
        }
        let kept = if won { &mut layer.won } else { &mut layer.open };
        if kept.iter().any(|other| are_similar(&other.game, &node.game) && other.heuristic >= node.heuristic)
        {
            return;
        }
        kept.retain(|other| !are_similar(&other.game, &node.game));
        kept.insert(kept.partition_point(|other| other.heuristic >= node.heuristic), node);
        kept.truncate(BEAM_WIDTH);
    }

    /// Dissimilar wins: the best for each number of birds, then the second best, and so on.
    pub fn plans(&self) -> Vec<Play> {
        let shortest = self.layers.iter().filter(|layer| !layer.won.is_empty()).take(2);
        let mut ranked: Vec<(usize, &Node)> =
            shortest.flat_map(|layer| layer.won.iter().enumerate()).collect();
        ranked.sort_by_key(|&(rank, _)| rank);
        ranked.into_iter().map(|(_, node)| Play::of(&node.game)).collect()
    }

    /// The game that came nearest to a win.
    pub fn closest(&self) -> &Game {
        let nodes = self.layers.iter().flat_map(|layer| &layer.open);
        nodes
            .min_by_key(|node| (node.game.is_spoiled(), node.game.targets_left(), Reverse(node.heuristic)))
            .map_or(&self.start, |node| &node.game)
    }
}
