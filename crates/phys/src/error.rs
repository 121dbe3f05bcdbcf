//! What the engine refuses, and why. A call that returns an error has changed nothing.

use std::fmt;

use crate::id::{BodyId, ColliderId};

/// Why a call was refused. The world is unchanged.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// The body was removed, or never belonged to this world.
    UnknownBody(BodyId),
    /// The collider was removed, or never belonged to this world.
    UnknownCollider(ColliderId),
    /// The call needs a body that can move this way, and this one cannot.
    Immovable(BodyId),
    /// A number is NaN, infinite or past one of the [`limits`](crate::limits).
    #[non_exhaustive]
    OutOfRange {
        /// The quantity, such as `"radius"`.
        what: &'static str,
        /// What was given.
        value: f32,
        /// The least value allowed.
        min: f32,
        /// The greatest value allowed.
        max: f32,
    },
    /// The points lie on one line, or there are fewer than three.
    NoArea,
    /// The outline turns inward, or crosses itself.
    #[non_exhaustive]
    NotConvex {
        /// The index of the point at which it does.
        vertex: usize,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownBody(id) => write!(f, "{id:?} was removed, or belongs to another world"),
            Self::UnknownCollider(id) => write!(f, "{id:?} was removed, or belongs to another world"),
            Self::Immovable(id) => write!(f, "{id:?} cannot be moved this way; make it dynamic"),
            Self::OutOfRange { what, value, min, max } => {
                write!(f, "{what} is {value:?}, but must be from {min:?} to {max:?}")
            }
            Self::NoArea => write!(f, "the points enclose no area"),
            Self::NotConvex { vertex } => write!(f, "the outline is not convex at point {vertex}"),
        }
    }
}

impl std::error::Error for Error {}
