//! Finds a level that is won whatever is shot.

use birds_rules::{Game, Phase, Shot};

use crate::problem::list;
use crate::runner::pause;
use crate::{Code, Problem, Severity};

/// Tenths of a degree. One bird may hit a pig by chance, but not in every one of these directions.
const ANGLES: [i32; 5] = [1800, 1350, 900, 450, 0];

/// Plays the level with every bird dropped from the sling, and then with every bird shot in each direction.
pub(crate) async fn check(start: &Game) -> Option<Problem> {
    let dropped = Shot::new(-900, 1);
    for shot in [dropped].into_iter().chain(ANGLES.map(|angle| Shot::new(angle, Shot::FULL_POWER))) {
        let mut game = start.clone();
        while game.play(shot).is_ok() {
            pause().await;
        }
        if game.phase() != Phase::Won {
            return None;
        }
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
