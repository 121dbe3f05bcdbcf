//! What a caller learns of an impact, and may answer.

use crate::id::{BodyId, ColliderId};
use crate::math::Vec2;

/// Two colliders hit each other. A hit is reported once, when the gap really closes, and never for a
/// resting load. Arrays hold the two sides in the same order; a fixed body comes first.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// The two bodies.
    pub bodies: [BodyId; 2],
    /// The two colliders.
    pub colliders: [ColliderId; 2],
    /// The user data of the two bodies.
    pub user_data: [u64; 2],
    /// Where they hit. For a flat landing, the centre of the blow.
    pub point: Vec2,
    /// The unit direction from the first body into the second.
    pub normal: Vec2,
    /// How fast they approached along the normal.
    pub speed: f32,
    /// The impulse that would just stop the approach: effective mass x speed. It includes neither bounce
    /// nor weight, which makes it a fair measure of damage. The effective mass includes what the bodies are joined to.
    pub impulse: f32,
    /// Which of the bodies broke, by the caller's [`Response`].
    pub broken: [bool; 2],
    /// The tick in which it happened, counting from 0.
    pub tick: u64,
}

/// What an impact does, as decided by [`Hooks::impact`](crate::Hooks::impact) before either body is slowed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct Response {
    pub(super) broken: [bool; 2],
    pub(super) absorbs: f32,
}

impl Response {
    /// Both bodies hold, and collide as usual.
    pub const SOLID: Self = Self { broken: [false; 2], absorbs: 0.0 };

    /// The marked bodies give way after taking an impulse of `absorbs`, or the impact's own if that is
    /// less, so whatever hit them flies on. They stop colliding at once and are disabled when the tick ends;
    /// removing them is left to the caller. A negative or NaN impulse counts as zero.
    pub fn smash(broken: [bool; 2], absorbs: f32) -> Self {
        Self { broken, absorbs: if absorbs > 0.0 { absorbs } else { 0.0 } }
    }

    /// Which of the two bodies give way.
    pub fn broken(&self) -> [bool; 2] {
        self.broken
    }

    /// The impulse that they take first.
    pub fn absorbs(&self) -> f32 {
        self.absorbs
    }
}
