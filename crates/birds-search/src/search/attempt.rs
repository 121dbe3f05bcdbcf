//! One shot of the search: how good its result is, and when it is not worth watching to the end.

use std::sync::Arc;

use birds_rules::{Event, Game, Shot};

/// What a dead pig is worth to the search, on top of its points. A hurt one counts by the health lost, at half.
const PIG_WORTH: f32 = 10_000.0;
/// A shot is judged once its bird has struck and nothing has been hit or broken for this long.
const LULL_TICKS: u32 = 40;
/// Tenths of a degree. Shots closer than this that kill the same pigs are one idea.
const SAME_ANGLE: i32 = 40;

pub(super) struct Attempt {
    pub from: Arc<Game>,
    pub shot: Shot,
    pub to_beat: Option<u64>,
}

/// A shot and the game that it left.
pub(super) struct Node {
    pub from: Arc<Game>,
    pub shot: Shot,
    pub game: Arc<Game>,
    pub promise: u64,
}

impl Attempt {
    /// The result, unless the shot was given up, and the ticks spent.
    pub fn run(self) -> (Option<Node>, u32) {
        let Self { from, shot, to_beat } = self;
        let mut game = Game::clone(&from);
        if game.launch(shot).is_err() {
            return (None, 0);
        }
        let mut lull = 0;
        while game.step() {
            let is_lively = game.events().iter().any(|event| !matches!(event, Event::BirdHit { .. }));
            let is_pending = game.can_tap() || game.projectiles().any(|(bird, _)| bird.since_hit.is_none());
            lull = if is_lively || is_pending { 0 } else { lull + 1 };
            if lull == LULL_TICKS && game.pigs_left() > 0 && to_beat.is_some_and(|bar| promise(&game) <= bar)
            {
                return (None, game.shot_ticks());
            }
        }
        let ticks = game.shot_ticks();
        (Some(Node { from, shot, promise: promise(&game), game: Arc::new(game) }), ticks)
    }
}

fn promise(game: &Game) -> u64 {
    let pigs = game.pieces().iter().filter(|piece| piece.kind.is_pig()).count();
    let alive = game.standing().filter(|(piece, ..)| piece.kind.is_pig());
    let left: f32 = alive.map(|(.., health)| 0.5 + 0.5 * health).sum();
    u64::from(game.score()) + (PIG_WORTH * (pigs as f32 - left)) as u64
}

impl Node {
    pub fn resembles(&self, other: &Self) -> bool {
        fn pigs(game: &Game) -> impl Iterator<Item = usize> {
            game.standing().filter(|(piece, ..)| piece.kind.is_pig()).map(|(piece, ..)| piece.index)
        }
        let mut shots = self.game.shots().iter().zip(other.game.shots());
        shots.all(|(a, b)| (a.angle - b.angle).abs() < SAME_ANGLE) && pigs(&self.game).eq(pigs(&other.game))
    }
}
