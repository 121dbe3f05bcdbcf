//! Makes what [`Hooks`](crate::Hooks) are given, so that a caller can test them with no world.

use crate::event::Party;
use crate::id::{BodyId, ColliderId};
use crate::impact::Impact;
use crate::math::Vec2;
use crate::narrow_phase::Pair;

impl Party {
    /// A party with no cell and user data of zero, for a test. Set the other fields as it needs. Ids for it come from a
    /// world, or from [`BodyId::from_bits`] and [`ColliderId::from_bits`].
    pub fn new(body: BodyId, collider: ColliderId) -> Self {
        Self { collider, cell: None, body, user_data: 0, collider_user_data: 0 }
    }
}

impl Pair {
    /// A pair to test [`Hooks::allow_contact`](crate::Hooks::allow_contact) with.
    pub fn new(parties: [Party; 2], normal: Vec2, gap: f32) -> Self {
        Self { parties, normal, gap }
    }
}

impl Impact {
    /// An impact in tick 0 that has broken nothing, to test [`Hooks::impact`](crate::Hooks::impact) with.
    pub fn new(parties: [Party; 2], point: Vec2, normal: Vec2, speed: f32, impulse: f32) -> Self {
        Self {
            bodies: parties.map(|party| party.body),
            colliders: parties.map(|party| party.collider),
            user_data: parties.map(|party| party.user_data),
            point,
            normal,
            speed,
            impulse,
            broken: [false; 2],
            tick: 0,
        }
    }
}
