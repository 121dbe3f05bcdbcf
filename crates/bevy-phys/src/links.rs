//! Which of the engine's ids belongs to which entity, and what each was last given.
//!
//! These are hash maps, so nothing that reaches the engine may follow their order.

use std::collections::BTreeMap;

use bevy::ecs::entity::EntityHashMap;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use phys::{BodyId, ColliderId, JointId, RegionDef, RegionId};

use crate::components::joint::Joint;
use crate::sync::{AppliedSettings, BodySettings, ColliderSpec, Role};

#[derive(Clone, Debug)]
pub(crate) struct BodyLink {
    pub id: BodyId,
    pub role: Role,
    pub settings: BodySettings,
    pub is_sleeping: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct ColliderLink {
    pub body: BodyId,
    /// One for each convex part. There is at least one.
    pub parts: Vec<ColliderId>,
    pub spec: ColliderSpec,
}

#[derive(Clone, Debug)]
pub(crate) struct JointLink {
    pub id: JointId,
    pub joint: Joint,
}

#[derive(Clone, Debug)]
pub(crate) struct RegionLink {
    pub id: RegionId,
    pub def: RegionDef,
}

/// The entities behind one of the engine's colliders.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Owner {
    pub collider: Entity,
    pub body: Entity,
}

/// Each body's entity, by the slot in the low half of its id. The write-back goes through the bodies in about that
/// order, and with a hash map most of its time went on cache misses.
#[derive(Clone, Debug, Default)]
pub(crate) struct BodyEntities(Vec<Option<(BodyId, Entity)>>);

impl BodyEntities {
    #[inline]
    fn slot(id: BodyId) -> usize {
        id.to_bits() as u32 as usize
    }

    #[inline]
    pub fn get(&self, id: BodyId) -> Option<Entity> {
        self.0.get(Self::slot(id))?.and_then(|(held, entity)| (held == id).then_some(entity))
    }

    pub fn insert(&mut self, id: BodyId, entity: Entity) {
        self.0.resize(self.0.len().max(Self::slot(id) + 1), None);
        self.0[Self::slot(id)] = Some((id, entity));
    }

    pub fn remove(&mut self, id: BodyId) {
        if self.get(id).is_some() {
            self.0[Self::slot(id)] = None;
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Links {
    pub bodies: EntityHashMap<BodyLink>,
    pub colliders: EntityHashMap<ColliderLink>,
    pub joints: EntityHashMap<JointLink>,
    pub regions: EntityHashMap<RegionLink>,
    pub body_entities: BodyEntities,
    pub joint_entities: HashMap<JointId, Entity>,
    pub owners: HashMap<ColliderId, Owner>,
    /// Removed colliders. They keep their owners until a tick has reported the ends of their contacts.
    pub retired: Vec<ColliderId>,
    /// The depth in the hierarchy of each body that lies under a moving body.
    pub nested: BTreeMap<BodyId, usize>,
    /// How many pairs of parts touch, for each sorted pair of collider entities.
    pub touching: HashMap<[Entity; 2], u32>,
    /// A body or joint has gone, and may have taken joints with it.
    pub may_have_dead_joints: bool,
    /// `None` until the first sync.
    pub settings: Option<AppliedSettings>,
}

impl Links {
    /// What was added to the engine directly has no entity, and gets `Entity::PLACEHOLDER`.
    pub fn owner(&self, collider: ColliderId, body: BodyId) -> Owner {
        self.owners.get(&collider).copied().unwrap_or_else(|| Owner {
            collider: Entity::PLACEHOLDER,
            body: self.body_entities.get(body).unwrap_or(Entity::PLACEHOLDER),
        })
    }

    /// Parents before their children.
    pub fn nested_from_the_top(&self) -> Vec<(Entity, BodyId)> {
        let mut nested: Vec<(usize, BodyId)> = self.nested.iter().map(|(&id, &depth)| (depth, id)).collect();
        nested.sort_unstable();
        nested.into_iter().filter_map(|(_, id)| Some((self.body_entities.get(id)?, id))).collect()
    }

    /// Follows the entities that a rollback has spawned again.
    #[cfg(feature = "ggrs")]
    pub fn rename(&mut self, names: &mut EntityHashMap<Entity>) {
        use bevy::ecs::entity::MapEntities;

        fn rekey<T>(map: &mut EntityHashMap<T>, names: &EntityHashMap<Entity>) {
            let moved: Vec<_> =
                names.iter().filter_map(|(old, &new)| Some((new, map.remove(old)?))).collect();
            map.extend(moved);
        }
        rekey(&mut self.bodies, names);
        rekey(&mut self.colliders, names);
        rekey(&mut self.joints, names);
        rekey(&mut self.regions, names);
        self.joints.values_mut().for_each(|link| link.joint.map_entities(names));
        let bodies = self.body_entities.0.iter_mut().flatten().map(|(_, entity)| entity);
        let owners = self.owners.values_mut().flat_map(|owner| [&mut owner.collider, &mut owner.body]);
        for entity in owners.chain(bodies).chain(self.joint_entities.values_mut()) {
            *entity = names.get_mapped(*entity);
        }
        let rename_pair =
            |(pair, count): ([Entity; 2], u32)| (sorted(pair.map(|one| names.get_mapped(one))), count);
        self.touching = self.touching.drain().map(rename_pair).collect();
    }
}

/// The same key for either order of a pair.
pub(crate) fn sorted([a, b]: [Entity; 2]) -> [Entity; 2] {
    [a.min(b), a.max(b)]
}
