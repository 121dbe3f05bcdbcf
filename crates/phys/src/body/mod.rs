//! Bodies and their colliders. Definitions sit in tables that a step only reads; what a step changes sits in
//! [`Motions`].

mod cache;
mod collider;
mod def;
mod filter;
mod getters;
mod history;
mod mix;
mod motion;
mod part;
mod summary;
mod table;

pub(crate) use cache::{BodyCache, FittedRange, SleepTimer, sleep_policy};
pub use collider::ColliderDef;
pub(crate) use collider::{Collider, ONLY_FIXED};
pub use def::{BodyDef, BodyKind, Locks, Mass};
pub(crate) use def::{BodyProperties, ConstantForces, SpeedCaps};
pub use filter::Filter;
pub(crate) use history::MotionHistory;
pub use mix::Mix;
pub(crate) use motion::{Motion, Motions, Reaction, STATIC_SLOT, predicted_displacement};
pub(crate) use part::{Part, PartId};
pub(crate) use table::{Bodies, Body};
