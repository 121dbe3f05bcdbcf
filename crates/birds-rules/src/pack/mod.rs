//! Packs: the order of a game's levels, the rules that they share, and its own materials, pigs and birds.

mod kinds;
mod model;
mod rgb;

pub use kinds::{BirdDef, Kinds, MaterialDef, PigDef};
pub use model::{Episode, Pack};
pub use rgb::Rgb;
