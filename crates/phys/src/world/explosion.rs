//! Radial blasts.

use super::World;
use crate::body::Filter;
use crate::body::STILL;
use crate::error::Error;
use crate::id::{BodyId, ColliderId};
use crate::limits;
use crate::math::{Aabb, Vec2, direction_and_length, max};

/// A blast to set off with [`World::explode`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Explosion {
    center: Vec2,
    radius: f32,
    impulse_per_length: f32,
    full_radius: f32,
    filter: Option<Filter>,
}

impl Explosion {
    /// A blast that fades evenly from `center` to nothing at `radius`. At full strength it gives a collider
    /// `impulse_per_length` for each unit of the width that it shows the blast. A negative value pulls.
    pub fn new(center: Vec2, radius: f32, impulse_per_length: f32) -> Self {
        Self { center, radius, impulse_per_length, full_radius: 0.0, filter: None }
    }

    /// Keeps full strength out to this distance, and only then fades.
    pub fn full_radius(self, full_radius: f32) -> Self {
        Self { full_radius, ..self }
    }

    /// Reaches only what a collider with this filter would touch.
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter: Some(filter), ..self }
    }

    fn check(&self) -> Result<(), Error> {
        limits::point("centre", self.center)?;
        limits::size("radius", self.radius)?;
        limits::within("full radius", self.full_radius, 0.0, self.radius)?;
        limits::scalar("impulse per length", self.impulse_per_length)
    }
}

/// A collider that a blast reached.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BlastHit {
    /// Its body.
    pub body: BodyId,
    /// The collider.
    pub collider: ColliderId,
    /// The body's user data.
    pub user_data: u64,
    /// Its nearest point to the blast.
    pub point: Vec2,
    /// How far away that is; zero if the blast was inside it.
    pub distance: f32,
    /// The blast's strength there, from 1 down to 0.
    pub strength: f32,
    /// The impulse at `point`. Only a dynamic body is moved by it.
    pub impulse: Vec2,
}

impl World {
    /// Sets off a blast now. Returns every collider that it reached, fixed ones too, nearest first.
    pub fn explode(&mut self, explosion: Explosion) -> Result<Vec<BlastHit>, Error> {
        explosion.check()?;
        self.broadphase.near(Aabb::at(explosion.center).grown(explosion.radius), &mut self.scratch.near);
        let mut hits: Vec<BlastHit> =
            self.scratch.near.iter().filter_map(|&slot| self.blast_hit(&explosion, slot)).collect();
        hits.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        for hit in &hits {
            let motion = self.bodies.records[hit.body.0.slot].motion;
            if motion != STILL {
                self.add_impulse(motion, self.acting_at(motion, hit.impulse, hit.point));
            }
        }
        Ok(hits)
    }

    fn blast_hit(&self, explosion: &Explosion, slot: u32) -> Option<BlastHit> {
        let collider = &self.bodies.colliders[slot];
        if explosion.filter.is_some_and(|filter| !filter.allows(collider.filter)) {
            return None;
        }
        let frame = self.bodies.frame(collider.body);
        let source = frame.undo(explosion.center);
        let (outward, core_distance, _) = collider.shape.core_distance(source);
        let distance = max(core_distance - collider.shape.radius(), 0.0);
        if distance >= explosion.radius {
            return None;
        }

        // From inside, the blast drives the shape away from itself, and not at all from dead centre.
        let direction = if distance > 0.0 {
            -outward
        } else {
            direction_and_length(collider.mass.center - source, Vec2::ZERO).0
        };
        let faded = distance - explosion.full_radius;
        let strength =
            if faded > 0.0 { 1.0 - faded / (explosion.radius - explosion.full_radius) } else { 1.0 };
        let size = explosion.impulse_per_length * strength * collider.shape.width_along(direction.perp());
        Some(BlastHit {
            body: self.bodies.id(collider.body),
            collider: self.bodies.collider_id(slot),
            user_data: self.bodies.records[collider.body].user_data,
            point: frame.apply(source + direction * distance),
            distance,
            strength,
            impulse: frame.rotation.apply(direction) * size,
        })
    }
}
