//! A world as plain records, apart from its layout in memory. Saved worlds hold them, and desync reports compare
//! them. [`form`] is what a world is, and every later release must read it. [`caches`] is what else one version
//! of the simulation needs to go on bit for bit.

pub(crate) mod caches;
mod capture;
#[cfg(feature = "serde")]
mod container;
#[cfg(feature = "serde")]
mod error;
mod extensions;
// Without saving, some fields are only ever printed.
#[cfg_attr(not(feature = "serde"), allow(dead_code))]
pub(crate) mod form;
mod grid;
mod joint;
mod record;
#[cfg(feature = "serde")]
mod restore;
#[cfg(feature = "serde")]
mod restore_caches;
#[cfg(feature = "serde")]
mod restore_extensions;
#[cfg(feature = "serde")]
mod restore_joints;

pub(crate) use capture::State;
#[cfg(feature = "serde")]
pub use error::LoadError;
pub(crate) use record::Record;
#[cfg(feature = "serde")]
pub(crate) use {
    container::{Document, decode, encode},
    restore::restore,
    restore_caches::restore_caches,
};
