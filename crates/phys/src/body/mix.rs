//! How two colliders' coefficients make those of their contact.

use crate::math::{max, min};
use crate::store::digest_as_word;

/// A rule that makes a contact's friction or restitution from those of its two colliders. If their rules differ, the
/// one that is later in this list is used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Mix {
    /// The geometric mean of two frictions, and the larger of two restitutions.
    #[default]
    Standard,
    /// Half their sum.
    Average,
    /// The smaller. With a restitution of 0, nothing bounces off the collider.
    Min,
    /// Their product.
    Multiply,
    /// The larger. With a high friction, even ice sticks to the collider.
    Max,
}

digest_as_word!(Mix);

impl Mix {
    /// `None` for the standard rule, which depends on the coefficient.
    #[inline]
    pub(crate) fn apply(self, a: f32, b: f32) -> Option<f32> {
        match self {
            Self::Standard => None,
            Self::Average => Some(0.5 * (a + b)),
            Self::Min => Some(min(a, b)),
            Self::Multiply => Some(a * b),
            Self::Max => Some(max(a, b)),
        }
    }
}
