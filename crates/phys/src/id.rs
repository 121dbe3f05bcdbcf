//! Generational ids. A slot's generation rises when it is freed, so a stale id never names its successor.

use std::fmt;

use crate::store::{Digest, Hasher, Key};

/// An id as serde sees it.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
struct Bits(u64);

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        ///
        /// Ids are part of the world's state: they are valid in its clones, and a rollback hands the same ones
        /// out again.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(from = "Bits", into = "Bits"))]
        pub struct $name(pub(crate) Key);

        #[cfg(feature = "serde")]
        impl From<Bits> for $name {
            fn from(Bits(bits): Bits) -> Self {
                Self::from_bits(bits)
            }
        }

        #[cfg(feature = "serde")]
        impl From<$name> for Bits {
            fn from(id: $name) -> Self {
                Self(id.to_bits())
            }
        }

        impl $name {
            /// The id as one number, to send over a network or keep in a file.
            pub fn to_bits(self) -> u64 {
                u64::from(self.0.generation) << 32 | u64::from(self.0.slot)
            }

            /// The inverse of `to_bits`. A number that was never an id names nothing.
            pub fn from_bits(bits: u64) -> Self {
                Self(Key { slot: bits as u32, generation: (bits >> 32) as u32 })
            }
        }

        impl Digest for $name {
            fn digest(&self, hasher: &mut Hasher) {
                hasher.word(self.to_bits());
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({}v{})", stringify!($name), self.0.slot, self.0.generation)
            }
        }
    };
}

id! {
    /// A handle to a body.
    BodyId
}
id! {
    /// A handle to a collider.
    ColliderId
}
id! {
    /// A handle to a joint.
    JointId
}
id! {
    /// A handle to a region.
    RegionId
}
