//! The search against uniformly random shots, at equal simulated ticks, on fresh levels. Fewer birds win, and
//! then the higher score; a tie counts against the search.

use std::cmp::Reverse;

use birds_rules::{Game, Phase, Shot};
use birds_search::{Options, search};
use levelgen::{Brief, generate};
use rayon::prelude::*;
use scenes::Random;

const SEEDS: u64 = 5;
const LEVELS: u32 = 8;

/// Greater is better, and `None` is no win.
type Merit = Option<(Reverse<usize>, u32)>;

fn merit(game: &Game) -> Merit {
    (game.phase() == Phase::Won).then(|| (Reverse(game.shots().len()), game.score()))
}

/// Whole plays, each given up once it has used more birds than the best so far.
fn at_random(start: &Game, mut ticks: u64, random: &mut Random) -> Merit {
    let mut best: Merit = None;
    while ticks > 0 {
        let mut game = start.clone();
        while game.phase() == Phase::Aiming && best.is_none_or(|(birds, _)| game.shots().len() < birds.0) {
            let shot = Shot::new(random.between(-100.0, 800.0) as i32, random.between(300.0, 1000.0) as u32);
            game.play(shot.tap_at(random.between(10.0, 180.0) as u32)).expect("a shot in range");
            ticks = ticks.saturating_sub(game.shot_ticks().into());
        }
        best = best.max(merit(&game));
    }
    best
}

fn main() {
    let mut total = 0;
    for seed in 1..=SEEDS {
        let beats_random = |&number: &u32| {
            let (level, _) =
                generate(seed, number, Brief::default(), Options::default().shots(100)).expect("a level");
            let mut game = Game::new(&level).expect("a valid level");
            let found = search(&game, Options::default().seed(seed));
            let random = at_random(&game, found.ticks, &mut Random::new(seed));
            found.win.into_iter().flatten().for_each(|shot| game.play(shot).expect("a shot in range"));
            merit(&game) > random
        };
        let wins = (1..=LEVELS).into_par_iter().filter(beats_random).count();
        println!("seed {seed}: the search is ahead on {wins} of {LEVELS} levels");
        total += wins as u64;
    }
    println!("in all: {}%", 100 * total / (SEEDS * u64::from(LEVELS)));
}
