//! A collider's components, as definitions for the engine.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use phys::ColliderDef;

use crate::components::collider::Geometry;
use crate::error::Cause;
use crate::placement::Placement;
use crate::prelude::*;

#[derive(QueryData)]
pub(super) struct SurfaceComponents {
    density: Option<&'static ColliderDensity>,
    friction: Option<&'static Friction>,
    restitution: Option<&'static Restitution>,
    rolling_resistance: Option<&'static RollingResistance>,
    surface_speed: Option<&'static SurfaceSpeed>,
    one_way: Option<&'static OneWay>,
    layers: Option<&'static CollisionLayers>,
    is_sensor: Has<Sensor>,
    has_events: Has<CollisionEventsEnabled>,
    has_hooks: Has<ActiveCollisionHooks>,
}

/// What is `None` has the engine's default.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Surface {
    density: Option<ColliderDensity>,
    friction: Option<Friction>,
    restitution: Option<Restitution>,
    rolling_resistance: RollingResistance,
    surface_speed: SurfaceSpeed,
    one_way: Option<OneWay>,
    layers: CollisionLayers,
    is_sensor: bool,
    has_events: bool,
    has_hooks: bool,
}

/// All that decides an entity's colliders.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ColliderSpec {
    collider: Collider,
    /// In its body's frame.
    pub placement: Placement,
    surface: Surface,
}

impl ColliderSpec {
    pub(super) fn new(
        collider: &Collider,
        placement: Placement,
        own: &SurfaceComponentsItem<'_, '_>,
        of_body: &SurfaceComponentsItem<'_, '_>,
    ) -> Self {
        let surface = Surface {
            density: own.density.copied(),
            friction: own.friction.or(of_body.friction).copied(),
            restitution: own.restitution.or(of_body.restitution).copied(),
            rolling_resistance: own.rolling_resistance.copied().unwrap_or_default(),
            surface_speed: own.surface_speed.copied().unwrap_or_default(),
            one_way: own.one_way.copied(),
            layers: own.layers.copied().unwrap_or_default(),
            is_sensor: own.is_sensor,
            has_events: own.has_events,
            has_hooks: own.has_hooks,
        };
        Self { collider: collider.clone(), placement, surface }
    }

    pub fn is_sensor(&self) -> bool {
        self.surface.is_sensor
    }

    /// One for each part.
    pub fn defs(&self) -> Result<Vec<ColliderDef>, Cause> {
        match self.collider.0.as_ref().map_err(|cause| *cause)? {
            Geometry::Parts(shapes) if shapes.is_empty() => Err(phys::Error::NoArea.into()),
            Geometry::Parts(shapes) => shapes
                .iter()
                .map(|shape| Ok(self.dress(ColliderDef::new(self.placement.shape(shape)?))))
                .collect(),
            Geometry::Tiles(_) if self.placement != Placement::IDENTITY => {
                Err(Cause::Unsupported("a tile grid that is scaled, or offset from its body,"))
            }
            Geometry::Tiles(tiles) => Ok(vec![self.dress(ColliderDef::tiles(tiles.grid()?))]),
        }
    }

    /// For a character.
    pub fn convex_def(&self) -> Result<ColliderDef, Cause> {
        Ok(self.dress(ColliderDef::new(self.placement.shape(self.collider.convex()?)?)))
    }

    /// The cells that differ, if nothing else does.
    pub fn cell_changes_since(&self, old: &Self) -> Option<Vec<([u32; 2], Cell)>> {
        let (Ok(Geometry::Tiles(new_tiles)), Ok(Geometry::Tiles(old_tiles))) =
            (&self.collider.0, &old.collider.0)
        else {
            return None;
        };
        new_tiles
            .changes_since(old_tiles)
            .filter(|_| (self.placement, self.surface) == (old.placement, old.surface))
    }

    fn dress(&self, mut def: ColliderDef) -> ColliderDef {
        let surface = &self.surface;
        if let Some(ColliderDensity(density)) = surface.density {
            def = def.density(density);
        }
        if let Some(Friction { coefficient, combine_rule }) = surface.friction {
            def = def.friction(coefficient).friction_mix(combine_rule);
        }
        if let Some(Restitution { coefficient, combine_rule }) = surface.restitution {
            def = def.restitution(coefficient).restitution_mix(combine_rule);
        }
        if let Some(OneWay(side)) = surface.one_way {
            def = def.one_way(self.placement.normal(side).to_phys());
        }
        def.rolling_resistance(surface.rolling_resistance.0)
            .surface_speed(surface.surface_speed.0)
            .filter(surface.layers.filter())
            .sensor(surface.is_sensor)
            .contact_events(surface.has_events)
            .asks_hooks(surface.has_hooks)
    }
}
