//! Reads the bodies and colliders that the dirty entities ask for.

use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::body_settings::{BodyComponents, BodySettings, Role};
use super::collider_spec::{ColliderSpec, SurfaceComponents};
use super::hierarchy::{Ancestry, Hierarchy};
use crate::components::node::PhysicsNode;
use crate::components::synced::{LocalPose, Synced};
use crate::error::{Cause, Reports};
use crate::placement::Placement;
use crate::prelude::*;

pub(super) struct WantedBody {
    pub serial: u64,
    pub role: Role,
    pub settings: BodySettings,
    pub local: LocalPose,
    pub scale: Vec2,
    pub ancestry: Ancestry,
    pub placement: Placement,
    pub velocity: Vec2,
    pub angular_velocity: f32,
}

pub(super) struct WantedCollider {
    pub serial: u64,
    pub body: Entity,
    pub spec: ColliderSpec,
}

/// A dirty entity that is missing here is to have no body, or no collider.
#[derive(Default)]
pub(super) struct Plan {
    pub bodies: EntityHashMap<WantedBody>,
    pub colliders: EntityHashMap<WantedCollider>,
}

#[derive(SystemParam)]
pub(super) struct Sources<'w, 's> {
    hierarchy: Hierarchy<'w, 's>,
    nodes: Query<
        'w,
        's,
        (&'static PhysicsNode, &'static Transform, Option<&'static Collider>, Has<ColliderDisabled>),
        With<Synced>,
    >,
    bodies: Query<'w, 's, BodyComponents>,
    surfaces: Query<'w, 's, SurfaceComponents>,
}

impl Sources<'_, '_> {
    pub fn plan(&self, entities: &[Entity], reports: &mut Reports) -> Plan {
        let mut plan = Plan::default();
        for &entity in entities {
            self.read(entity, &mut plan, reports);
        }
        plan
    }

    fn read(&self, entity: Entity, plan: &mut Plan, reports: &mut Reports) -> Option<()> {
        let (&PhysicsNode { serial, .. }, transform, collider, is_disabled) = self.nodes.get(entity).ok()?;
        let (ancestry, components) = (self.hierarchy.ancestry(entity)?, self.bodies.get(entity).ok()?);
        let stands_alone = collider.is_some() && ancestry.body.is_none();
        let role = components.role().or(stands_alone.then_some(Role::Body(RigidBody::Static)));
        let is_character = role.is_some_and(Role::is_character);
        if is_character {
            let shape = collider.ok_or(Cause::Unsupported("a character with no Collider of its own"));
            reports.check(entity, "CharacterController", shape)?;
        }

        let placement = ancestry.place(transform);
        // A character cannot do without its shape, so the whole of it is disabled instead.
        if let Some(collider) = collider.filter(|_| is_character || !is_disabled) {
            let (body, within) = match ancestry.body.filter(|_| role.is_none()) {
                Some((body, within)) => (body, within.then(transform)),
                None => (entity, placement.scale_alone()),
            };
            let (own, inherited) = (self.surfaces.get(entity).ok()?, self.surfaces.get(body).ok()?);
            let spec = ColliderSpec::new(collider, within, &own, &inherited);
            plan.colliders.insert(entity, WantedCollider { serial, body, spec });
        }

        let mut settings = components.settings();
        settings.is_enabled &= !(is_character && is_disabled);
        let (velocity, angular_velocity) = components.velocities();
        let (role, local, scale) = (role?, LocalPose::of(transform), transform.scale.truncate());
        let body = WantedBody {
            serial,
            role,
            settings,
            local,
            scale,
            ancestry,
            placement,
            velocity,
            angular_velocity,
        };
        plan.bodies.insert(entity, body);
        Some(())
    }
}
