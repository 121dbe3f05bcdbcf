//! The search for wins. It keeps the most promising games after each number of birds, and takes turns at each
//! depth between fresh shots from those games and small changes to the shots that led to them.

pub(crate) mod aim;
mod attempt;

use std::cmp::Reverse;
use std::sync::Arc;

use attempt::{Attempt, Node};
use birds_rules::{Game, Phase, Shot};

use crate::Options;
use crate::dice::Dice;
use crate::runner::{finish, map};

/// Games kept for each number of birds: those still in play, and as many wins.
const WIDTH: usize = 8;
/// Shots between looks at the results. It must not follow the number of threads.
const BATCH: u32 = 16;
/// Even a small budget visits each depth about this many times.
const FEWEST_VISITS: u32 = 3;
/// The share of shots that vary a kept one, at the start and at the end of the budget.
const REFINING: [f32; 2] = [0.15, 0.7];
/// How far a varied shot strays, in multiples of a shaky hand.
const STRIDES: [f32; 3] = [0.4, 1.0, 2.5];

/// What [`search`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found {
    /// The best win: that with the fewest birds, and of those the highest score.
    pub win: Option<Vec<Shot>>,
    /// How many ticks were simulated.
    pub ticks: u64,
}

/// Only the search of a [`Check`](crate::Check), from any game that has a bird waiting. A win holds the shots
/// still to be played.
pub fn search(game: &Game, options: Options) -> Found {
    let mut search = Search::new(game, options.shots, Dice::new(options.seed).fork());
    while finish(search.round()) {}
    let best = search.wins.iter().min_by_key(|win| (win.shots.len(), Reverse(win.score)));
    Found { win: best.map(|win| win.shots[game.shots().len()..].to_vec()), ticks: search.ticks }
}

/// A finished game, in brief.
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

/// The best results of one bird, best first.
#[derive(Default)]
struct Layer {
    open: Vec<Node>,
    won: Vec<Node>,
}

pub(crate) struct Search {
    start: Arc<Game>,
    /// By bird.
    layers: Vec<Layer>,
    /// The bird whose turn is next.
    depth: usize,
    budget: u32,
    dice: Dice,
    pub shots: u32,
    pub ticks: u64,
    pub wins: Vec<Play>,
}

impl Search {
    pub fn new(start: &Game, budget: u32, dice: Dice) -> Self {
        let layers = start.birds_left().iter().map(|_| Layer::default()).collect();
        Self {
            start: Arc::new(start.clone()),
            layers,
            depth: 0,
            budget,
            dice,
            shots: 0,
            ticks: 0,
            wins: Vec::new(),
        }
    }

    /// Tries one batch of shots. Returns `false` when the budget is spent.
    pub async fn round(&mut self) -> bool {
        if self.shots >= self.budget || self.layers.is_empty() {
            return false;
        }
        let size = (self.budget / (FEWEST_VISITS * self.layers.len() as u32)).clamp(2, BATCH);
        let attempts: Vec<Attempt> =
            (0..size.min(self.budget - self.shots)).map(|_| self.propose()).collect();
        self.shots += attempts.len() as u32;
        for (node, ticks) in map(attempts, Attempt::run).await {
            self.ticks += u64::from(ticks);
            node.into_iter().for_each(|node| self.admit(node));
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

    fn propose(&mut self) -> Attempt {
        let (layer, dice) = (&self.layers[self.depth], &mut self.dice);
        // A shot that cannot join the kept games need not be watched to its end.
        let to_beat = layer.open.get(WIDTH - 1).map(|node| node.promise);
        let refining = REFINING[0] + (REFINING[1] - REFINING[0]) * self.shots as f32 / self.budget as f32;
        let kept = if layer.won.is_empty() || dice.chance(0.3) { &layer.open } else { &layer.won };
        if let Some(node) = dice.pick_early(kept).filter(|_| dice.chance(refining)) {
            let shot = aim::shake(node.shot, STRIDES[dice.below(STRIDES.len())], dice);
            return Attempt { from: node.from.clone(), shot, to_beat };
        }
        let earlier = self.depth.checked_sub(1).and_then(|depth| dice.pick_early(&self.layers[depth].open));
        let from = earlier.map_or(&self.start, |node| &node.game).clone();
        Attempt { shot: aim::at_anything(&from, dice), from, to_beat }
    }

    fn admit(&mut self, node: Node) {
        let (layer, won) = (&mut self.layers[self.depth], node.game.phase() == Phase::Won);
        if won {
            self.wins.push(Play::of(&node.game));
        }
        let kept = if won { &mut layer.won } else { &mut layer.open };
        if kept.iter().any(|other| other.resembles(&node) && other.promise >= node.promise) {
            return;
        }
        kept.retain(|other| !other.resembles(&node));
        kept.insert(kept.partition_point(|other| other.promise >= node.promise), node);
        kept.truncate(WIDTH);
    }

    /// Wins that differ in idea: the best for each number of birds, then the second best, and so on.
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
            .min_by_key(|node| (node.game.pigs_left(), Reverse(node.promise)))
            .map_or(&self.start, |node| &node.game)
    }
}
