//! The marker on every entity that can affect the simulation.

use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;

/// On each body, collider, joint and region, and on their ancestors.
#[derive(Component, Clone, Copy, Debug, Default)]
#[component(on_add = number, clone_behavior = Ignore)]
pub(crate) struct PhysicsNode {
    /// Rises in the order of spawning. Only that order is used, so the counter need not be rolled back.
    pub serial: u64,
    /// A joint's anchors in the world, and where those were on its bodies when it was first added. It is built again from these.
    pub pinned_anchors: Option<[[Vec2; 2]; 2]>,
}

#[derive(Resource, Default)]
pub(crate) struct LastSerial(u64);

fn number(mut world: DeferredWorld, context: HookContext) {
    let Some(mut last) = world.get_resource_mut::<LastSerial>() else { return };
    last.0 += 1;
    let serial = last.0;
    // One that a rollback restores has its number already.
    if let Some(mut node) = world.get_mut::<PhysicsNode>(context.entity).filter(|node| node.serial == 0) {
        node.serial = serial;
    }
}

pub(crate) fn mark_parent(
    event: On<Insert, (PhysicsNode, ChildOf)>,
    children: Query<&ChildOf, With<PhysicsNode>>,
    mut commands: Commands,
) {
    if let Ok(child_of) = children.get(event.entity) {
        commands.entity(child_of.parent()).try_insert_if_new(PhysicsNode::default());
    }
}
