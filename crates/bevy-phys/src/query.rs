//! Casts and overlap tests.

use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use phys::limits::MAX_LENGTH;
use phys::{ColliderRef, Party, Pose, QueryFilter};

use crate::components::collider::Collider;
use crate::error::{Cause, Reports};
use crate::math::{ToBevy, ToPhys};
use crate::world::PhysicsWorld;

/// Queries of the world as the last tick left it. Results come in the same order on every machine.
///
/// A query with bad input finds nothing, and sends a [`PhysicsError`](crate::PhysicsError).
#[derive(SystemParam)]
pub struct SpatialQuery<'w> {
    physics: Res<'w, PhysicsWorld>,
    reports: Res<'w, Reports>,
}

/// Which colliders a query sees. By default, all but sensors.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpatialQueryFilter {
    /// Only colliders on one of these [layers](crate::CollisionLayers).
    pub mask: u32,
    /// Colliders to pass over, and bodies all of whose colliders to pass over.
    pub excluded_entities: Vec<Entity>,
    /// Whether it sees sensors too.
    pub sensors: bool,
    /// Whether casts pass through the open sides of [one-way](crate::OneWay) colliders.
    pub respects_one_way: bool,
}

impl Default for SpatialQueryFilter {
    fn default() -> Self {
        Self::from_mask(u32::MAX)
    }
}

impl SpatialQueryFilter {
    /// Sees only colliders on one of these layers.
    pub const fn from_mask(mask: u32) -> Self {
        Self { mask, excluded_entities: Vec::new(), sensors: false, respects_one_way: false }
    }

    /// Also passes over these colliders and bodies.
    pub fn with_excluded_entities(mut self, entities: impl IntoIterator<Item = Entity>) -> Self {
        self.excluded_entities.extend(entities);
        self
    }

    /// Sees sensors too.
    pub fn with_sensors(self) -> Self {
        Self { sensors: true, ..self }
    }
}

/// What a cast or a projection found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The collider.
    pub entity: Entity,
    /// Its body.
    pub body: Entity,
    /// For a tile grid, the column and row.
    pub cell: Option<[u32; 2]>,
    /// The point on the collider's surface.
    pub point: Vec2,
    /// The surface's outward unit normal there.
    pub normal: Vec2,
    /// How far the cast had gone; or how far away the surface is, which is negative from inside.
    pub distance: f32,
}

impl SpatialQuery<'_> {
    /// The nearest hit of a ray, which ignores a collider that it starts in. `max_distance` may be infinite.
    pub fn cast_ray(
        &self,
        origin: Vec2,
        direction: Dir2,
        max_distance: f32,
        filter: &SpatialQueryFilter,
    ) -> Option<Hit> {
        self.run("cast_ray", filter, |engine, filter| {
            Ok(engine
                .cast_ray(origin.to_phys(), travel(direction, max_distance)?, filter)?
                .map(|hit| self.hit(hit)))
        })
    }

    /// The first hit of a ray on each collider, nearest first.
    pub fn ray_hits(
        &self,
        origin: Vec2,
        direction: Dir2,
        max_distance: f32,
        filter: &SpatialQueryFilter,
    ) -> Vec<Hit> {
        self.run("ray_hits", filter, |engine, filter| {
            Ok(self.first_hits(engine.cast_ray_all(
                origin.to_phys(),
                travel(direction, max_distance)?,
                filter,
            )?))
        })
    }

    /// The nearest hit of a shape that moves without turning.
    pub fn cast_shape(
        &self,
        shape: &Collider,
        origin: Vec2,
        angle: f32,
        direction: Dir2,
        max_distance: f32,
        filter: &SpatialQueryFilter,
    ) -> Option<Hit> {
        self.run("cast_shape", filter, |engine, filter| {
            let (pose, travel) = (Pose::new(origin.to_phys(), angle), travel(direction, max_distance)?);
            let mut nearest: Option<phys::Hit> = None;
            for part in shape.parts()? {
                let hit = engine.cast_shape(part, pose, travel, filter)?;
                nearest =
                    hit.filter(|hit| nearest.is_none_or(|best| hit.distance < best.distance)).or(nearest);
            }
            Ok(nearest.map(|hit| self.hit(hit)))
        })
    }

    /// The first hit of a moving shape on each collider, nearest first.
    pub fn shape_hits(
        &self,
        shape: &Collider,
        origin: Vec2,
        angle: f32,
        direction: Dir2,
        max_distance: f32,
        filter: &SpatialQueryFilter,
    ) -> Vec<Hit> {
        self.run("shape_hits", filter, |engine, filter| {
            let (pose, travel) = (Pose::new(origin.to_phys(), angle), travel(direction, max_distance)?);
            let mut hits = Vec::new();
            for part in shape.parts()? {
                hits.extend(engine.cast_shape_all(part, pose, travel, filter)?);
            }
            hits.sort_by(|a, b| a.distance.total_cmp(&b.distance));
            Ok(self.first_hits(hits))
        })
    }

    /// The nearest surface to a point, within `max_distance`.
    pub fn project_point(&self, point: Vec2, max_distance: f32, filter: &SpatialQueryFilter) -> Option<Hit> {
        self.run("project_point", filter, |engine, filter| {
            Ok(engine.nearest(point.to_phys(), reach(max_distance)?, filter)?.map(|hit| self.hit(hit)))
        })
    }

    /// The colliders that contain a point.
    pub fn point_intersections(&self, point: Vec2, filter: &SpatialQueryFilter) -> Vec<Entity> {
        self.run("point_intersections", filter, |engine, filter| {
            Ok(self.entities(engine.overlap_point(point.to_phys(), filter)?))
        })
    }

    /// The colliders whose shapes touch or overlap a rectangle.
    pub fn rect_intersections(&self, rect: Rect, filter: &SpatialQueryFilter) -> Vec<Entity> {
        self.run("rect_intersections", filter, |engine, filter| {
            Ok(self.entities(engine.overlap_box(rect.min.to_phys(), rect.max.to_phys(), filter)?))
        })
    }

    /// The colliders that touch or overlap a shape.
    pub fn shape_intersections(
        &self,
        shape: &Collider,
        origin: Vec2,
        angle: f32,
        filter: &SpatialQueryFilter,
    ) -> Vec<Entity> {
        self.run("shape_intersections", filter, |engine, filter| {
            let mut parties = Vec::new();
            for part in shape.parts()? {
                parties.extend(engine.overlap_shape(part, Pose::new(origin.to_phys(), angle), filter)?);
            }
            Ok(self.entities(parties))
        })
    }

    /// The acceleration of free fall at a point, with that of [regions](crate::Region).
    pub fn gravity_at(&self, point: Vec2) -> Vec2 {
        self.physics.engine.gravity_at(point.to_phys()).to_bevy()
    }

    fn run<T: Default>(
        &self,
        name: &'static str,
        filter: &SpatialQueryFilter,
        query: impl FnOnce(&phys::World, QueryFilter<'_>) -> Result<T, Cause>,
    ) -> T {
        let SpatialQueryFilter { mask, excluded_entities: excluded, sensors, respects_one_way } = filter;
        let is_seen = |collider: ColliderRef<'_>| {
            let owner = self.physics.links.owner(collider.id(), collider.body().id());
            !excluded.contains(&owner.collider) && !excluded.contains(&owner.body)
        };
        let filter = QueryFilter::default().mask(*mask).sensors(*sensors).respect_one_way(*respects_one_way);
        let filter = if excluded.is_empty() { filter } else { filter.only(&is_seen) };
        query(&self.physics.engine, filter)
            .inspect_err(|&cause| self.reports.note_query(name, cause))
            .unwrap_or_default()
    }

    fn hit(&self, hit: phys::Hit) -> Hit {
        let owner = self.physics.links.owner(hit.collider, hit.body);
        let (point, normal) = (hit.point.to_bevy(), hit.normal.to_bevy());
        Hit {
            entity: owner.collider,
            body: owner.body,
            cell: hit.cell,
            point,
            normal,
            distance: hit.distance,
        }
    }

    fn first_hits(&self, hits: Vec<phys::Hit>) -> Vec<Hit> {
        let mut seen = EntityHashSet::new();
        hits.into_iter().map(|hit| self.hit(hit)).filter(|hit| seen.insert(hit.entity)).collect()
    }

    fn entities(&self, parties: Vec<Party>) -> Vec<Entity> {
        distinct(
            parties.into_iter().map(|party| self.physics.links.owner(party.collider, party.body).collider),
        )
    }
}

/// The first of each, in the same order.
pub(crate) fn distinct(entities: impl Iterator<Item = Entity>) -> Vec<Entity> {
    let mut seen = EntityHashSet::new();
    entities.filter(|&entity| seen.insert(entity)).collect()
}

fn reach(max_distance: f32) -> Result<f32, Cause> {
    match max_distance {
        MAX_LENGTH.. => Ok(MAX_LENGTH),
        0.0.. => Ok(max_distance),
        _ => Err(Cause::Unsupported("a negative or NaN distance")),
    }
}

fn travel(direction: Dir2, max_distance: f32) -> Result<phys::Vec2, Cause> {
    Ok((direction * reach(max_distance)?).to_phys())
}
