//! A world as plain records, apart from its layout in memory. Saved worlds hold them, and desync reports compare
//! them. [`form`] is what a world is, and every later release must read it. [`caches`] is what else one version
//! of the simulation needs to go on bit for bit.

/// Declares a record that can be saved, and listed field by field.
macro_rules! record {
    ($($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub(crate) struct $name {
            $($(#[$field_doc])* pub $field: $type),*
        }

        impl $crate::saved::Record for $name {
            fn fields(&self) -> Vec<(&'static str, &dyn std::fmt::Debug)> {
                vec![$((stringify!($field), &self.$field)),*]
            }
        }
    )*};
}

pub(crate) mod caches;
mod describe;
#[cfg(feature = "serde")]
mod envelope;
// Without saving, some fields are only ever printed.
#[cfg_attr(not(feature = "serde"), allow(dead_code))]
pub(crate) mod form;
#[cfg(feature = "serde")]
mod rebuild;
#[cfg(feature = "serde")]
mod resume;

#[cfg(feature = "serde")]
pub use envelope::LoadError;
#[cfg(feature = "serde")]
pub(crate) use {
    envelope::{open, seal},
    rebuild::rebuild,
    resume::resume,
};

use crate::body::Bodies;
use crate::broadphase::Broadphase;
use crate::character::Characters;
use crate::contact::Contacts;
use crate::event::Journal;
use crate::joint::Joints;
use crate::tuning::Tuning;

pub(crate) trait Record {
    fn fields(&self) -> Vec<(&'static str, &dyn std::fmt::Debug)>;
}

/// A world's state, borrowed.
#[derive(Clone, Copy)]
pub(crate) struct State<'a> {
    pub tuning: &'a Tuning,
    pub bodies: &'a Bodies,
    pub broadphase: &'a Broadphase,
    pub contacts: &'a Contacts,
    pub joints: &'a Joints,
    pub characters: &'a Characters,
    pub journal: &'a Journal,
    pub tick: u64,
    pub remainder: u64,
}
