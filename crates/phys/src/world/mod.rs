//! The world: all state, and the public calls that read and change it. Nothing below imports it.

mod bodies;
mod body_ref;
mod chain;
mod chain_def;
mod character_edit;
mod characters;
mod clock;
mod collider_ref;
mod colliders;
mod contacts;
mod counters;
mod debug_draw;
mod def;
mod difference;
mod explosion;
mod forces;
mod getters;
mod hook_inputs;
mod hooks;
mod joint_ref;
mod joints;
mod origin;
mod presence;
mod properties;
mod query;
mod reacting;
mod redraw;
mod regions;
#[cfg(feature = "serde")]
mod saving;
mod settings;
mod stage;
mod state;
mod step;
mod touches;
#[cfg(debug_assertions)]
mod validate;

pub use body_ref::BodyRef;
pub use chain::Chain;
pub use chain_def::ChainDef;
pub use clock::Advance;
pub use collider_ref::ColliderRef;
pub use contacts::{ContactPoint, ContactRef};
pub use counters::Counters;
pub use debug_draw::{DebugDraw, DebugView, Ink};
pub use def::WorldDef;
pub use difference::{Difference, Subject};
pub use explosion::{BlastHit, Explosion};
pub use hooks::Hooks;
pub use joint_ref::JointRef;
pub use query::{Hit, QueryFilter};
pub use regions::RegionRef;
pub use stage::{Profile, Stage};
pub use state::World;
