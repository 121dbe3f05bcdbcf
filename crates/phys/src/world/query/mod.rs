//! Ray casts, shape casts and overlap queries. They go through the broadphase, work before the first tick, and never
//! see a disabled body. Answers that tie come in the order of the colliders' slots, so the shape of a tree never
//! reaches a result, even of a visit that stops early.

mod batch;
mod cast;
mod filter;
mod hit;
mod overlap;
mod probe;
mod single;

pub use filter::QueryFilter;
pub use hit::Hit;
