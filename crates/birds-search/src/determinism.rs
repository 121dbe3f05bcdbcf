//! Do the same shots give the same bits: twice from scratch, and once through a clone made in mid-shot?

use birds_rules::{FileError, Game, Level, Shot};

use crate::runner::pause;
use crate::{Code, Problem, Severity};

/// Plays `shots` three ways in step, and reports the first tick at which they differ.
pub(crate) async fn examine(level: &Level, shots: &[Shot]) -> Result<Option<Problem>, FileError> {
    let mut games = [Game::new(level)?, Game::new(level)?, Game::new(level)?];
    // Restoring into a game with another past shows any state that a clone leaves behind.
    let mut spare = games[0].clone();
    spare.play(Shot::new(450, Shot::FULL_POWER)).ok();

    for (number, &shot) in (1..).zip(shots) {
        let mut rehearsal = games[0].clone();
        rehearsal.play(shot).ok();
        for game in &mut games {
            game.launch(shot).ok();
        }
        while games.each_mut().map(Game::step).contains(&true) {
            let tick = games[0].shot_ticks();
            if tick == rehearsal.shot_ticks() / 2 {
                spare.clone_from(&games[2]);
                std::mem::swap(&mut spare, &mut games[2]);
            }
            let [first, second, cloned] = games.each_ref().map(Game::state_hash);
            if first != second || first != cloned {
                let other = if first == second { "a run through a clone" } else { "a second run" };
                let what = games[0]
                    .first_difference(&games[if first == second { 2 } else { 1 }])
                    .unwrap_or_default();
                let message = format!(
                    "{other} differs from the first at tick {tick} of shot {number}: {what}. This is a fault in \
                     the engine: please report it with this level"
                );
                return Ok(Some(Problem::new(Severity::Error, Code::Nondeterministic, message)));
            }
        }
        pause().await;
    }
    Ok(None)
}
