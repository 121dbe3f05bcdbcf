//! Generational ids. A slot's generation rises when it is freed, so a stale id never names its successor.

use std::fmt;

/// The index that stands for "none" in linked lists and optional slots.
pub(crate) const NONE: u32 = u32::MAX;

/// A slot in a table, and the generation that the slot had when it was filled.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key {
    pub slot: u32,
    pub generation: u32,
}

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        ///
        /// Ids are part of the world's state: they hold in its clones, and a rollback hands the same ones
        /// out again.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) Key);

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({}v{})", stringify!($name), self.0.slot, self.0.generation)
            }
        }
    };
}

id! {
    /// Names a body.
    BodyId
}
id! {
    /// Names a collider.
    ColliderId
}
