//! The engine, as a resource.

use bevy::prelude::*;
use phys::{BodyId, BodyRef, ColliderId, JointId, JointRef, RegionId, WorldDef};

use crate::links::Links;

/// The [`phys::World`] that the plugin runs, and the map between its ids and entities. An entity is in it from the
/// first [`PhysicsSystems::Sync`](crate::PhysicsSystems::Sync) after it is spawned.
#[derive(Resource, Clone, Debug)]
pub struct PhysicsWorld {
    pub(crate) engine: phys::World,
    pub(crate) links: Links,
    /// What `engine` was made from.
    pub(crate) def: WorldDef,
}

impl PhysicsWorld {
    pub(crate) fn new(def: WorldDef) -> Result<Self, phys::Error> {
        Ok(Self { engine: phys::World::new(def)?, links: Links::default(), def })
    }

    /// The engine, for anything that has no component or system parameter.
    pub fn engine(&self) -> &phys::World {
        &self.engine
    }

    /// The engine, to set off an explosion or add a map. Rollback covers such calls, but their order is yours to keep
    /// the same on every peer. What you add has no entity, and is named by `Entity::PLACEHOLDER` in events and hits.
    ///
    /// Do not step it, and use components to edit or remove what has them.
    pub fn engine_mut(&mut self) -> &mut phys::World {
        &mut self.engine
    }

    /// A hash of the whole simulation. It does not depend on entity ids, so peers can compare it.
    pub fn state_hash(&self) -> u64 {
        self.engine.state_hash()
    }

    /// Starts again from an empty engine at tick zero. The next tick adds every entity as if it were new.
    pub fn reset(&mut self) {
        if let Ok(fresh) = Self::new(self.def) {
            *self = fresh;
        }
    }

    /// An entity's body, with its exact pose, mass and so on.
    pub fn body(&self, entity: Entity) -> Option<BodyRef<'_>> {
        self.engine.body(self.body_id(entity)?).ok()
    }

    /// An entity's joint, with its angle, force and so on.
    pub fn joint(&self, entity: Entity) -> Option<JointRef<'_>> {
        self.engine.joint(self.joint_id(entity)?).ok()
    }

    /// The id of an entity's body.
    pub fn body_id(&self, entity: Entity) -> Option<BodyId> {
        self.links.bodies.get(&entity).map(|link| link.id)
    }

    /// The ids of the convex parts of an entity's collider.
    pub fn collider_ids(&self, entity: Entity) -> &[ColliderId] {
        self.links.colliders.get(&entity).map_or(&[], |link| &link.parts)
    }

    /// The id of an entity's joint.
    pub fn joint_id(&self, entity: Entity) -> Option<JointId> {
        self.links.joints.get(&entity).map(|link| link.id)
    }

    /// The id of an entity's region.
    pub fn region_id(&self, entity: Entity) -> Option<RegionId> {
        self.links.regions.get(&entity).map(|link| link.id)
    }

    /// The entity of a body.
    pub fn body_entity(&self, id: BodyId) -> Option<Entity> {
        self.links.body_entities.get(id)
    }

    /// The entity of a collider.
    pub fn collider_entity(&self, id: ColliderId) -> Option<Entity> {
        self.links.owners.get(&id).map(|owner| owner.collider)
    }
}
