//! The state of a bird or an egg.

use phys::{BodyId, ColliderId};

use crate::kinds::BirdKind;
use crate::pack::Rgb;

/// A projectile's user data is this plus its index. Pieces count from zero.
pub(super) const FIRST_PROJECTILE: u64 = 1 << 32;

pub(super) fn projectile_index(user_data: u64) -> Option<usize> {
    (user_data >> 32 == 1).then_some(user_data as u32 as usize)
}

/// A bird or an egg.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Projectile {
    /// The kind of bird that it is, or that laid it.
    pub kind: BirdKind,
    /// Whether it is an egg.
    pub is_egg: bool,
    /// Its current radius, in metres.
    pub radius: f32,
    /// Ticks since its first hit.
    pub since_hit: Option<u32>,
    /// Ticks since it used its ability.
    pub since_ability: Option<u32>,
    /// The colour of its bird.
    pub colour: Rgb,
    /// The index of its bird among the rules'.
    pub(super) profile: usize,
    pub(super) body: BodyId,
    pub(super) collider: ColliderId,
    /// The horizontal velocity that a boomerang accelerates towards.
    pub(super) return_speed: f32,
}

impl Projectile {
    pub(super) fn mark_hit(&mut self) {
        self.since_hit.get_or_insert(0);
    }

    pub(super) fn hash_words(&self) -> [u32; 5] {
        let Self {
            kind,
            is_egg,
            since_hit,
            since_ability,
            return_speed,
            radius: _,
            colour: _,
            profile: _,
            body: _,
            collider: _,
        } = *self;
        let [hit, ability] = [since_hit, since_ability].map(|ticks| ticks.unwrap_or(u32::MAX));
        [kind as u32, u32::from(is_egg), hit, ability, return_speed.to_bits()]
    }

    /// Whether it has an unused ability that triggers automatically after a hit.
    pub(super) fn has_fuse(&self) -> bool {
        matches!(self.kind, BirdKind::Bomb | BirdKind::Balloon) && self.since_ability.is_none()
    }
}
