//! Which edits leave a level the same to play.

use super::model::Level;
use crate::hash::Hash;

impl Level {
    /// The [`content_hash`](Self::content_hash) without the name and the hint, which have no effect on play.
    pub fn play_hash(&self) -> Hash {
        Self { name: String::new(), hint: None, ..self.clone() }.content_hash()
    }
}
