//! The plugin, in headless apps.

mod bad_input;
mod bodies;
mod characters;
mod colliders;
mod equality;
mod events;
mod game;
mod joints;
mod order;
mod queries;
mod regions;
#[cfg(feature = "ggrs")]
mod rollback;
mod script;
mod time;
