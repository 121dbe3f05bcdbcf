//! What the engine refuses, and why. A call that returns an error has changed nothing.

use std::fmt;

use crate::id::{BodyId, ColliderId, JointId, RegionId};

/// Why a call was refused. The world is unchanged.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// The body was removed, or never belonged to this world.
    UnknownBody(BodyId),
    /// The collider was removed, or never belonged to this world.
    UnknownCollider(ColliderId),
    /// The joint was removed, broke, or never belonged to this world.
    UnknownJoint(JointId),
    /// The call does not apply to this kind of body, such as a force on a fixed one.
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
    /// The outline crosses or touches itself.
    #[non_exhaustive]
    SelfCrossing {
        /// The indices of the points at which the two edges start.
        edges: [usize; 2],
    },
    /// There are fewer than two distinct points, or a direction is zero.
    NoLength,
    /// A character is too deep in terrain to be [lifted out](crate::CharacterDef::max_lift), or has no room for an edit.
    Buried,
    /// A chain's link lies inside a body that the chain is attached to, and would be pushed out against its hinges.
    #[non_exhaustive]
    BuriedLink {
        /// The link's index, from the start of the path.
        link: usize,
        /// The body that it lies in.
        body: BodyId,
    },
    /// The parts of a request do not go together, such as a motor on a weld.
    #[non_exhaustive]
    Unsupported {
        /// What was asked for.
        what: &'static str,
    },
    /// The region was removed, or never belonged to this world.
    UnknownRegion(RegionId),
    /// A chain's path turns back so sharply that a link's two hinges are under half a thickness apart.
    #[non_exhaustive]
    FoldedChain {
        /// The link's index, from the start of the path.
        link: usize,
    },
}

impl Error {
    pub(crate) fn unless(is_fine: bool, what: &'static str) -> Result<(), Self> {
        if is_fine { Ok(()) } else { Err(Self::Unsupported { what }) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownBody(id) => write!(f, "{id:?} was removed, or belongs to another world"),
            Self::UnknownCollider(id) => write!(f, "{id:?} was removed, or belongs to another world"),
            Self::UnknownJoint(id) => write!(f, "{id:?} was removed, broke, or belongs to another world"),
            Self::UnknownRegion(id) => write!(f, "{id:?} was removed, or belongs to another world"),
            Self::SelfCrossing { edges: [a, b] } => write!(f, "the edges from points {a} and {b} cross"),
            Self::Buried => write!(f, "the character is too deep in terrain to be lifted out"),
            Self::BuriedLink { link, body } => {
                write!(f, "link {link} lies inside {body:?}: end the chain at its surface, or filter the two")
            }
            Self::NoLength => write!(f, "the line or direction has no length"),
            Self::Unsupported { what } => write!(f, "{what} is not possible"),
            Self::Immovable(id) => write!(f, "{id:?} is not of a kind that this applies to"),
            Self::OutOfRange { what, value, min, max } => {
                write!(f, "{what} is {value:?}, but must be from {min:?} to {max:?}")
            }
            Self::NoArea => write!(f, "the points enclose no area"),
            Self::NotConvex { vertex } => write!(f, "the outline is not convex at point {vertex}"),
            Self::FoldedChain { link } => {
                write!(f, "the chain's path folds back on itself within link {link}: widen the bend")
            }
        }
    }
}

impl std::error::Error for Error {}
