//! Finds the entities that may have changed. Finding too many is harmless.

use bevy::ecs::component::ComponentId;
use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::entity_disabling::DefaultQueryFilters;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;

use crate::components::node::PhysicsNode;
use crate::components::synced::{LocalPose, Synced};
use crate::error::Reports;
use crate::world::PhysicsWorld;

#[derive(Resource, Default)]
pub(crate) struct Dirty {
    noted: Vec<Entity>,
    /// After a rollback, change ticks say nothing about what the restored engine has seen.
    pub is_everything: bool,
    /// For this tick: each that was noted, and its descendants. They come in no set order, and may be despawned.
    pub(super) entities: Vec<Entity>,
}

pub(super) fn watch<C: Component>(
    changed: Query<Entity, (Changed<C>, With<PhysicsNode>)>,
    mut dirty: ResMut<Dirty>,
) {
    dirty.noted.extend(changed.iter());
}

/// Leaves out the plugin's own writes.
pub(super) fn watch_transforms(
    changed: Query<(Entity, &Transform, Option<&Synced>), (Changed<Transform>, With<PhysicsNode>)>,
    mut dirty: ResMut<Dirty>,
) {
    for (entity, transform, synced) in &changed {
        let is_known = |synced: &Synced| {
            synced.is_body
                && synced.scale == transform.scale.truncate()
                && synced.exact.matches(&LocalPose::of(transform)) == [true; 3]
        };
        if !synced.is_some_and(is_known) {
            dirty.noted.push(entity);
        }
    }
}

/// An observer, since `RemovedComponents` forgets what happens in frames that have no tick.
pub(super) fn note_removal<C: Component>(
    event: On<Remove, C>,
    nodes: Query<(), With<PhysicsNode>>,
    mut dirty: ResMut<Dirty>,
) {
    if nodes.contains(event.entity) {
        dirty.noted.push(event.entity);
    }
}

/// An entity with `Disabled`, or any component like it, is as good as despawned.
pub(crate) fn watch_disabling(world: &mut World) {
    let ids: Vec<ComponentId> = world.resource::<DefaultQueryFilters>().disabling_ids().collect();
    let added = |event: On<Add>, mut world: DeferredWorld| note_family(event.entity, &mut world);
    let removed = |event: On<Remove>, mut world: DeferredWorld| note_family(event.entity, &mut world);
    world.spawn(Observer::new(added).with_components(ids.clone()));
    world.spawn(Observer::new(removed).with_components(ids));
}

/// No query sees a disabled entity, so `gather` could not find its descendants.
fn note_family(entity: Entity, world: &mut DeferredWorld) {
    let (mut family, mut pending) = (EntityHashSet::new(), vec![entity]);
    while let Some(entity) = pending.pop() {
        if world.get::<PhysicsNode>(entity).is_some() && family.insert(entity) {
            pending.extend(world.get::<Children>(entity).into_iter().flatten());
        }
    }
    world.resource_mut::<Dirty>().noted.extend(family);
}

pub(super) fn gather(
    mut dirty: ResMut<Dirty>,
    mut reports: ResMut<Reports>,
    physics: Res<PhysicsWorld>,
    nodes: Query<Entity, With<PhysicsNode>>,
    children: Query<&Children>,
) {
    let Dirty { noted, is_everything, entities } = &mut *dirty;
    noted.append(&mut reports.retries);
    let links = &physics.links;
    if std::mem::take(is_everything) || links.settings.is_none() {
        noted.extend(nodes.iter());
        noted.extend(links.bodies.keys().chain(links.colliders.keys()).chain(links.joints.keys()));
    }
    entities.clear();
    let mut seen = EntityHashSet::new();
    while let Some(entity) = noted.pop() {
        if seen.insert(entity) {
            entities.push(entity);
            noted.extend(children.get(entity).into_iter().flatten().filter(|&&child| nodes.contains(child)));
        }
    }
}
