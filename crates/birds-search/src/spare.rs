//! A spare game for each thread. Restoring into it reuses the engine's working memory, which a new clone has to grow.

use std::cell::Cell;

use birds_rules::Game;

thread_local! {
    static SPARE: Cell<Option<Game>> = const { Cell::new(None) };
}

/// Lends `work` a copy of a game.
pub(crate) fn with_copy<R>(original: &Game, work: impl FnOnce(&mut Game) -> R) -> R {
    let mut game = match SPARE.take() {
        Some(mut spare) => {
            spare.clone_from(original);
            spare
        }
        None => original.clone(),
    };
    let result = work(&mut game);
    SPARE.set(Some(game));
    result
}
