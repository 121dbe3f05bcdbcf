//! Scenes as plain data, described once for tests, benchmarks and the peer engines.

mod build;
mod catalogue;
mod description;
mod fairground;
mod gallery;
mod random;

pub use build::Built;
pub use catalogue::*;
pub use description::{Body, Geometry, Hinge, Part, Scene};
pub use fairground::fairground;
pub use gallery::{Exhibit, GALLERY};
pub use random::Random;
