//! Shapes. Each is a convex core, grown by a radius: a circle's core is a point, and a capsule's is a
//! rectangle of no height, so that one polygon routine serves both. A half-plane is one corner with no radius.

mod concave;
mod convex;
mod corner;
mod mass;
mod outline;
mod ray;
#[cfg(feature = "serde")]
mod untrusted;

pub use convex::Shape;
pub(crate) use corner::{Corner, next};
pub use mass::MassProperties;
