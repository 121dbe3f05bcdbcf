//! Characters: kinematic bodies that move by sweeping their shape, and keep a small gap, the *skin*, around it.
//! A sweep only stops at half that skin, so a character passes over the seams of what it stands on.

mod def;
mod getters;
mod mover;
mod query;
mod record;

pub use def::CharacterDef;
pub(crate) use def::CharacterSettings;
pub(crate) use mover::CharacterMove;
pub(crate) use query::CharacterQuery;
pub(crate) use record::{Character, Characters};
pub use record::{Movement, Surface};
