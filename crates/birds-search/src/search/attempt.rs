//! Simulates and scores one shot of the search, and abandons it early if it cannot enter the beam.

use std::sync::Arc;

use birds_rules::phys::BodyId;
use birds_rules::{Game, Phase, Shot};

use super::outlook::{CHECKPOINTS, Hopes, Standing};
use crate::quiet::{Quiet, has_struck};
use crate::spare::with_copy;

/// The heuristic value of a destroyed pig, on top of its points. A damaged pig is worth half of this, times the
/// fraction of health lost.
const PIG_VALUE: f32 = 10_000.0;
/// Tenths of a degree. Shots closer than this that destroy the same pigs count as duplicates.
const SAME_ANGLE: i32 = 40;
/// The same for their waits, in ticks.
const SAME_WAIT: u32 = 30;

pub(super) struct Attempt {
    pub from: Arc<Game>,
    pub shot: Shot,
    /// It is not judged at the checkpoints, so that it shows what shots gain after them.
    pub is_sample: bool,
}

/// What an attempt has to beat.
#[derive(Clone, Copy)]
pub(super) struct Bar<'a> {
    /// The beam at its depth, best first: the games still in play, and the wins.
    pub beams: [&'a [Node]; 2],
    pub width: usize,
    pub hopes: &'a Hopes,
}

/// A shot and the game that it left.
pub(super) struct Node {
    pub from: Arc<Game>,
    pub shot: Shot,
    pub game: Arc<Game>,
    pub heuristic: u64,
    /// That without the points for unused birds, which a shot under way does not have yet.
    pub earned: u64,
}

pub(super) struct Outcome {
    /// `None` if the shot was abandoned.
    pub node: Option<Node>,
    /// For a sample: how it stood at each checkpoint, and its value when it ended.
    pub lesson: Option<(Vec<Standing>, u64)>,
    pub ticks: u32,
}

impl Attempt {
    pub fn run(self, bar: Bar<'_>) -> Outcome {
        with_copy(&self.from, |game| {
            let (mut standings, no_hopes) = (Vec::new(), Hopes::default());
            let bar = if self.is_sample { Bar { hopes: &no_hopes, ..bar } } else { bar };
            let earned = game.launch(self.shot).ok().and_then(|()| follow(game, bar, &mut standings));
            let node = earned.map(|earned| Node {
                from: self.from.clone(),
                shot: self.shot,
                heuristic: heuristic(game),
                earned,
                game: Arc::new(game.clone()),
            });
            let lesson = self.is_sample.then(|| (standings, earned.unwrap_or_else(|| heuristic(game))));
            Outcome { node, lesson, ticks: game.shot_ticks() }
        })
    }
}

/// Runs a shot to its end and returns what it [earned](Node::earned), unless it falls short of the bar on the way.
fn follow(game: &mut Game, bar: Bar<'_>, standings: &mut Vec<Standing>) -> Option<u64> {
    let (mut quiet, mut since_strike, mut score) = (Quiet::default(), 0, game.score());
    while game.step() && game.phase() == Phase::Flying {
        score = game.score();
        since_strike += u32::from(since_strike > 0 || has_struck(game));
        if CHECKPOINTS.get(standings.len()) == Some(&since_strike) {
            let standing = Standing { heuristic: heuristic(game), is_won: has_won(game) };
            let hope = bar.hopes[standings.len()][usize::from(standing.is_won)];
            standings.push(standing);
            if hope.is_some_and(|hope| !bar.is_cleared_by(game, standing.heuristic + hope, hope)) {
                return None;
            }
        }
        if quiet.begins(game) && !bar.is_cleared_by(game, heuristic(game), 0) {
            return None;
        }
    }
    Some(heuristic(game).saturating_sub(u64::from(game.score() - score)))
}

impl Bar<'_> {
    /// Whether a shot under way would enter the beam with this value, of which it has still to `gain` some.
    fn is_cleared_by(&self, game: &Game, value: u64, gain: u64) -> bool {
        let is_won = has_won(game);
        let beam = self.beams[usize::from(is_won)];
        // While it may yet destroy a pig, it may not end up like the shots that it is like now.
        let keeps_its_pigs = is_won || (gain as f32) < 0.5 * PIG_VALUE;
        let rivals = beam.iter().filter(|node| keeps_its_pigs && are_similar(&node.game, game));
        rivals.chain(beam.get(self.width - 1)).all(|node| value > node.earned)
    }
}

/// Whether the game is won unless the rest of the shot spoils it.
fn has_won(game: &Game) -> bool {
    game.targets_left() == 0 && !game.is_spoiled()
}

/// How near a game is to a good win. One that can no longer be won is worth nothing.
pub(crate) fn heuristic(game: &Game) -> u64 {
    if game.is_spoiled() {
        return 0;
    }
    let pigs = game.pieces().iter().filter(|piece| piece.is_target()).count();
    let alive = game.standing().filter(|(piece, ..)| piece.is_target());
    let left: f32 = alive.map(|(.., health)| 0.5 + 0.5 * health).sum();
    u64::from(game.score()) + (PIG_VALUE * (pigs as f32 - left)) as u64
}

pub(super) fn are_similar(first: &Game, second: &Game) -> bool {
    fn pigs(game: &Game) -> impl Iterator<Item = BodyId> {
        game.standing().filter(|(piece, ..)| piece.is_target()).map(|(piece, ..)| piece.body)
    }
    let mut shots = first.shots().iter().zip(second.shots());
    shots.all(|(a, b)| (a.angle - b.angle).abs() < SAME_ANGLE && a.wait.abs_diff(b.wait) < SAME_WAIT)
        && pigs(first).eq(pigs(second))
}
