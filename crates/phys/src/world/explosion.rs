//! Radial blasts.

use super::query::QueryFilter;
use super::state::World;
use crate::body::{Filter, Part, PartId};
use crate::broadphase::AabbCast;
use crate::error::Error;
use crate::event::Party;
use crate::id::{BodyId, ColliderId};
use crate::limits;
use crate::math::{Aabb, Vec2, direction_and_length, max};

/// Shielding is sampled this share of the way from a collider's nearest point to each of its outer edges.
const SAMPLE_SPREAD: f32 = 2.0 / 3.0;
/// Samples are drawn in by this share towards the centre, clear of whatever the collider stands on.
const SAMPLE_INSET: f32 = 0.05;

/// A blast to set off with [`World::explode`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Explosion {
    center: Vec2,
    radius: f32,
    impulse_per_length: f32,
    full_radius: f32,
    filter: Option<Filter>,
    shielded: bool,
}

impl Explosion {
    /// A blast that fades linearly from `center` to zero at `radius`. At full strength it gives a collider
    /// `impulse_per_length` for each unit of its width as seen from the blast. A negative value pulls.
    pub fn new(center: Vec2, radius: f32, impulse_per_length: f32) -> Self {
        Self { center, radius, impulse_per_length, full_radius: 0.0, filter: None, shielded: false }
    }

    /// Keeps full strength out to this distance, and only then fades.
    pub fn full_radius(self, full_radius: f32) -> Self {
        Self { full_radius, ..self }
    }

    /// Reaches only what a collider with this filter would touch.
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter: Some(filter), ..self }
    }

    /// Whether colliders shield those behind them. Three lines of sight are tested to each collider, and
    /// each carries a third of the blast.
    pub fn shielded(self, shielded: bool) -> Self {
        Self { shielded, ..self }
    }

    fn reaches(&self) -> QueryFilter<'static> {
        self.filter.map_or_else(QueryFilter::default, |filter| QueryFilter::default().like(filter))
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        limits::point("centre", self.center)?;
        limits::size("radius", self.radius)?;
        limits::within("full radius", self.full_radius, 0.0, self.radius)?;
        limits::scalar("impulse per length", self.impulse_per_length)
    }
}

/// Its settings, read back.
impl Explosion {
    /// Where it goes off.
    pub fn get_center(&self) -> Vec2 {
        self.center
    }

    /// The distance at which it has faded to zero.
    pub fn get_radius(&self) -> f32 {
        self.radius
    }

    /// The impulse at full strength, for each unit of width.
    pub fn get_impulse_per_length(&self) -> f32 {
        self.impulse_per_length
    }

    /// See [`full_radius`](Self::full_radius).
    pub fn get_full_radius(&self) -> f32 {
        self.full_radius
    }

    /// See [`filter`](Self::filter).
    pub fn get_filter(&self) -> Option<Filter> {
        self.filter
    }

    /// See [`shielded`](Self::shielded).
    pub fn get_shielded(&self) -> bool {
        self.shielded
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
    /// For a tile grid, the column and row.
    pub cell: Option<[u32; 2]>,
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
    /// Sets off a blast now. Returns every solid collider that it reached, fixed ones too, nearest first.
    pub fn explode(&mut self, explosion: Explosion) -> Result<Vec<BlastHit>, Error> {
        explosion.check()?;
        let area = Aabb::at(explosion.center).grown(explosion.radius);
        let mut hits: Vec<BlastHit> = self
            .parts_in(area, &explosion.reaches())
            .filter_map(|id| self.blast_hit(&explosion, id))
            .collect();
        hits.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        for hit in &hits {
            let motion = self.bodies.records[hit.body.0.slot].motion;
            if self.bodies.motions.details[motion].is_dynamic {
                self.add_impulse(motion, self.acting_at(motion, hit.impulse, hit.point));
            }
        }
        Ok(hits)
    }

    fn blast_hit(&self, explosion: &Explosion, id: PartId) -> Option<BlastHit> {
        let part @ Part { shape, frame, .. } = self.bodies.part(id);
        let source = frame.undo(explosion.center);
        let (outward, distance) = shape.distance(source);
        let distance = max(distance, 0.0);
        if distance >= explosion.radius {
            return None;
        }

        let nearest = source - outward * distance;
        let center = if shape.plane().is_some() { nearest - outward } else { self.center_of(&part) };
        // From inside, the blast drives the shape away from itself, and not at all from dead centre.
        let direction =
            if distance > 0.0 { -outward } else { direction_and_length(center - source, Vec2::ZERO).0 };
        let edges = [direction.perp(), -direction.perp()].map(|side| match shape.plane() {
            Some(_) => nearest + side * (explosion.radius * explosion.radius - distance * distance).sqrt(),
            None => shape.support(side),
        });
        let faded = distance - explosion.full_radius;
        let mut strength =
            if faded > 0.0 { 1.0 - faded / (explosion.radius - explosion.full_radius) } else { 1.0 };
        if explosion.shielded && distance > 0.0 {
            let samples =
                [nearest, nearest.lerp(edges[0], SAMPLE_SPREAD), nearest.lerp(edges[1], SAMPLE_SPREAD)];
            let in_sight = |sample: &Vec2| {
                self.is_in_sight(explosion, id, frame.apply(sample.lerp(center, SAMPLE_INSET)))
            };
            strength *= samples.into_iter().filter(in_sight).count() as f32 / 3.0;
        }

        let size = explosion.impulse_per_length * strength * direction.perp().dot(edges[0] - edges[1]);
        let Party { body, collider, cell, user_data, .. } = self.bodies.party(id);
        let (point, impulse) = (frame.apply(nearest), frame.rotation.apply(direction) * size);
        (strength > 0.0).then_some(BlastHit {
            body,
            collider,
            cell,
            user_data,
            point,
            distance,
            strength,
            impulse,
        })
    }

    /// In the part's frame.
    fn center_of(&self, part: &Part<'_>) -> Vec2 {
        match self.bodies.grid(part.collider) {
            Some(_) => part.shape.mass_properties(1.0).center,
            None => part.collider.mass.center,
        }
    }

    /// Whether the line from the blast to a point of a part meets that part before any other.
    fn is_in_sight(&self, explosion: &Explosion, target: PartId, point: Vec2) -> bool {
        let (origin, travel, reaches) = (explosion.center, point - explosion.center, explosion.reaches());
        let entry =
            |id: PartId| self.bodies.part(id).cast_ray(origin, travel).map_or(1.0, |(fraction, _)| fraction);
        let (until, mut is_clear) = (entry(target) - self.tuning.slop / travel.length(), true);
        self.broadphase.for_each_along(&self.bodies, AabbCast::new(Aabb::at(origin), travel), |id| {
            is_clear &= entry(id) >= until || !reaches.sees(self, id.collider());
            if is_clear { 1.0 } else { 0.0 }
        });
        is_clear
    }
}
