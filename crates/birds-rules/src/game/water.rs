//! What water does beyond buoying things up: pigs drown in it, and a bird that it has stopped is spent.

use phys::{BodyRef, Vec2};

use super::state::{Game, ticks};

/// A thing is in the water when that reaches to this share of its radius below its centre.
const WADING_SHARE: f32 = 0.5;

impl Game {
    /// Whether water that acts on a body reaches well up it.
    pub(super) fn is_in_water(&self, body: BodyRef<'_>, radius: f32) -> bool {
        !self.setup.waters.is_empty() && {
            let down = self.world.gravity_at(body.position()).normalize_or(Vec2::ZERO);
            let point = body.position() + down * (WADING_SHARE * radius);
            let layers = body.colliders().next().map_or(0, |collider| collider.filter().get_layers());
            let mut waters = self.setup.waters.iter().filter_map(|&id| self.world.region(id).ok());
            waters.any(|water| water.def().get_mask() & layers != 0 && water.contains(point))
        }
    }

    fn is_drowning(&self, index: usize) -> bool {
        let piece = &self.setup.pieces[index];
        self.setup.rules.world.drown_seconds > 0.0
            && self.world.body(piece.body).is_ok_and(|body| self.is_in_water(body, piece.reach))
    }

    pub(super) fn is_any_drowning(&self) -> bool {
        !self.setup.waters.is_empty() && self.setup.pigs.iter().any(|&index| self.is_drowning(index))
    }

    #[inline]
    pub(super) fn drown_pigs(&mut self) {
        if self.setup.waters.is_empty() {
            return;
        }
        for number in 0..self.setup.pigs.len() {
            let index = self.setup.pigs[number];
            if self.is_drowning(index) {
                let damage = self.setup.pieces[index].max_health
                    / ticks(self.setup.rules.world.drown_seconds).max(1) as f32;
                self.damage_handler().apply_damage(index, damage, None);
            }
        }
    }
}
