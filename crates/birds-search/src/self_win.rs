//! Finds a level that is won whatever is shot, or that destroys by itself a piece that matters.

use birds_rules::{Game, Goal, Phase, PieceKind, Shot};

use crate::problem::list;
use crate::runner::pause;
use crate::{Code, Problem, Severity};

/// Tenths of a degree. One bird may hit a pig by chance, but not in every one of these directions.
const ANGLES: [i32; 5] = [1800, 1350, 900, 450, 0];

/// The bird dropped from the sling, and then shot in each direction.
fn wasted_shots(wait: u32) -> impl Iterator<Item = Shot> {
    let shots =
        [Shot::new(-900, 1)].into_iter().chain(ANGLES.map(|angle| Shot::new(angle, Shot::FULL_POWER)));
    shots.map(move |shot| shot.after(wait))
}

pub(crate) async fn check(start: &Game) -> Option<Problem> {
    let wait = if start.is_timed() { Shot::MAX_WAIT } else { 0 };
    if !(wins_itself(start, 0).await || (wait > 0 && wins_itself(start, wait).await)) {
        return self_destructs(start, wait).await;
    }
    let pieces = start.pieces();
    let pigs: Vec<usize> = (0..pieces.len()).filter(|&index| pieces[index].is_target()).collect();
    let message = format!(
        "the level is won whatever is shot: even with every bird thrown away, the game destroys {}. Look for \
         what falls on a pig or moves it, and for birds that cannot miss",
        list(pigs.iter().map(|&index| pieces[index].to_string()))
    );
    Some(Problem::new(Severity::Warning, Code::WinsItself, message).about(pigs))
}

/// Whether each wasted shot wins, when all the birds are fired alike.
async fn wins_itself(start: &Game, wait: u32) -> bool {
    for shot in wasted_shots(wait) {
        let mut game = start.clone();
        while game.play(shot).is_ok() {
            pause().await;
        }
        if game.phase() != Phase::Won {
            return false;
        }
    }
    true
}

/// The pieces with a goal, and the treasure, that are gone after every wasted first shot.
async fn self_destructs(start: &Game, wait: u32) -> Option<Problem> {
    let pieces = start.pieces();
    let matters = |&index: &usize| pieces[index].goal.is_some() || pieces[index].kind == PieceKind::Treasure;
    let mut lost: Vec<usize> = (0..pieces.len()).filter(matters).collect();
    for shot in wasted_shots(wait) {
        let mut game = start.clone();
        game.play(shot).ok()?;
        lost.retain(|&index| game.world().body(pieces[index].body).is_err());
        lost.first()?;
        pause().await;
    }
    let is_fatal = lost.iter().any(|&index| pieces[index].goal == Some(Goal::Protect));
    let message = format!(
        "with no help from a bird, the game destroys {}{}. Look for pits, water and what moves",
        list(lost.iter().map(|&index| pieces[index].to_string())),
        if is_fatal { ", and the level is lost" } else { "" }
    );
    Some(Problem::new(Severity::Warning, Code::SelfDestructs, message).about(lost))
}
