//! One frame's state.

use bevy::ecs::change_detection::Tick;
use bevy::ecs::query::SpawnDetails;
use bevy::ecs::system::SystemChangeTick;
use bevy::prelude::*;
use bevy_ggrs::{GgrsComponentSnapshots, GgrsSnapshots, Rollback, RollbackFrameCount, RollbackId};

use super::column::{Column, Names, Saves};
use crate::components::node::PhysicsNode;
use crate::prelude::*;
use crate::step::LastTick;
use crate::sync::Dirty;

pub(super) type Snapshots = GgrsSnapshots<PhysicsWorld, Snapshot>;

pub(super) struct Snapshot {
    /// When it was taken. This only tells which entities existed then.
    taken: Tick,
    physics: PhysicsWorld,
    settings: (Gravity, SubstepCount, PhysicsTime),
    /// Each physics entity that has a parent, with that parent.
    parents: Vec<(Entity, Entity)>,
    columns: Vec<Box<dyn Column>>,
}

pub(super) fn save(world: &mut World, children: &mut QueryState<(Entity, &ChildOf), With<PhysicsNode>>) {
    let columns = world
        .resource_scope(|world, mut saves: Mut<Saves>| saves.0.iter_mut().map(|save| save(world)).collect());
    let snapshot = Snapshot {
        taken: world.increment_change_tick(),
        physics: world.resource::<PhysicsWorld>().clone(),
        settings: (*world.resource(), *world.resource(), *world.resource()),
        parents: children.iter(world).map(|(entity, child_of)| (entity, child_of.parent())).collect(),
        columns,
    };
    let frame = world.resource::<RollbackFrameCount>().0;
    world.resource_mut::<Snapshots>().push(frame, snapshot);
}

/// A rollback despawns each entity that got `Rollback` after the frame. One that is older, such as the root of a level
/// that has since had its first body, must only lose it again.
pub(super) fn spare_older_entities(
    nodes: Query<(Entity, &RollbackId, SpawnDetails), With<PhysicsNode>>,
    (entities, snapshots): (Res<GgrsComponentSnapshots<Entity>>, Res<Snapshots>),
    frame: Res<RollbackFrameCount>,
    now: SystemChangeTick,
    mut commands: Commands,
) {
    let (Some(saved), Some(snapshot)) = (entities.peek(frame.0), snapshots.peek(frame.0)) else { return };
    for (entity, id, spawn) in &nodes {
        if !spawn.spawn_tick().is_newer_than(snapshot.taken, now.this_run()) && saved.get(id).is_none() {
            commands.entity(entity).remove::<(PhysicsNode, Rollback, RollbackId)>();
        }
    }
}

/// A rollback despawns what was spawned after the frame, with its children. An older entity may have become one.
pub(super) fn spare_children(
    children: Query<(Entity, &ChildOf), With<PhysicsNode>>,
    ids: Query<&RollbackId>,
    entities: Res<GgrsComponentSnapshots<Entity>>,
    frame: Res<RollbackFrameCount>,
    mut commands: Commands,
) {
    let Some(saved) = entities.peek(frame.0) else { return };
    for (child, child_of) in &children {
        if ids.get(child_of.parent()).is_ok_and(|parent| saved.get(parent).is_none()) {
            commands.entity(child).remove::<ChildOf>();
        }
    }
}

pub(super) fn load(world: &mut World, ids: &mut QueryState<(&RollbackId, Entity)>) {
    let frame = world.resource::<RollbackFrameCount>().0;
    let mut names = new_names(world, ids, frame);
    world.resource_scope(|world, mut snapshots: Mut<Snapshots>| {
        let snapshot = snapshots.rollback(frame).get();
        restore_parents(world, snapshot, &mut names);
        snapshot.columns.iter().for_each(|column| column.restore(world, &mut names));
        world.flush();
        snapshot.columns.iter().for_each(|column| column.prune(world, &mut names));

        let physics = world.resource_mut::<PhysicsWorld>().into_inner();
        physics.engine.clone_from(&snapshot.physics.engine);
        physics.links.clone_from(&snapshot.physics.links);
        if !names.is_empty() {
            physics.links.rename(&mut names);
        }
        let (gravity, substeps, time) = snapshot.settings;
        world.resource_mut::<Gravity>().set_if_neq(gravity);
        world.resource_mut::<SubstepCount>().set_if_neq(substeps);
        world.resource_mut::<PhysicsTime>().set_if_neq(time);
    });
    world.resource_mut::<Dirty>().is_everything = true;
    *world.resource_mut::<LastTick>() = LastTick::default();
}

/// `RollbackEntityMap` misses an entity that an earlier rollback to the same frame spawned again, so this goes by
/// `RollbackId`.
fn new_names(world: &World, ids: &mut QueryState<(&RollbackId, Entity)>, frame: i32) -> Names {
    let Some(saved) = world.resource::<GgrsComponentSnapshots<Entity>>().peek(frame) else {
        return Names::default();
    };
    let pairs = ids.iter(world).filter_map(|(id, present)| Some((*saved.get(id)?, present)));
    pairs.filter(|(old, present)| old != present).collect()
}

/// `bevy_ggrs` has restored all but those that its map misses.
fn restore_parents(world: &mut World, snapshot: &Snapshot, names: &mut Names) {
    for &(child, parent) in &snapshot.parents {
        let child_of = ChildOf(names.get_mapped(parent));
        if let Ok(mut child) = world.get_entity_mut(names.get_mapped(child))
            && child.get() != Some(&child_of)
        {
            child.insert(child_of);
        }
    }
}
