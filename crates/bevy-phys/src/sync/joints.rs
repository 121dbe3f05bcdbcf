//! Removing, editing and adding joints.

use std::mem::{discriminant, take};

use bevy::ecs::entity::Entities;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use phys::JointId;

use super::dirty::Dirty;
use super::hierarchy::Hierarchy;
use super::joint_def::{Ends, edited_def, joint_def};
use crate::components::node::PhysicsNode;
use crate::error::{Cause, Reports};
use crate::links::{JointLink, Links};
use crate::math::sort_key;
use crate::prelude::*;

#[derive(SystemParam)]
pub(super) struct JointSources<'w, 's> {
    joints: Query<'w, 's, (&'static Joint, &'static PhysicsNode), Without<JointDisabled>>,
    /// Whether each entity is meant to be a body, and a joint.
    claims: Query<'w, 's, (Has<RigidBody>, Has<CharacterController>, Has<Joint>)>,
    hierarchy: Hierarchy<'w, 's>,
    entities: &'w Entities,
}

impl JointSources<'_, '_> {
    fn wanted(&self, entity: Entity) -> Option<(&Joint, u64)> {
        let (joint, node) = self.joints.get(entity).ok()?;
        self.hierarchy.ancestry(entity).map(|_| (joint, node.serial))
    }

    /// A joint whose end is despawned is dropped. One whose end is only missing waits for it.
    fn wait(&self, entity: Entity, joint: &Joint, links: &Links, reports: &mut Reports) {
        if !ends_of(joint).iter().all(|&end| self.entities.contains(end)) {
            return;
        }
        reports.retries.push(entity);
        for end in ends_of(joint).into_iter().filter(|&end| self.hierarchy.ancestry(end).is_some()) {
            let Ok((is_body, is_character, is_joint)) = self.claims.get(end) else { continue };
            let fault = match joint.is_gear() {
                true => (!is_joint).then_some(Cause::NotAJoint(end)),
                false => (!is_body && !is_character && !links.bodies.contains_key(&end))
                    .then_some(Cause::NotABody(end)),
            };
            reports.check(entity, "Joint", fault.map_or(Ok(()), Err));
        }
    }
}

pub(super) fn sync_joints(
    dirty: Res<Dirty>,
    sources: JointSources,
    mut physics: ResMut<PhysicsWorld>,
    mut reports: ResMut<Reports>,
    order: Res<InsertionOrder>,
) {
    let is_joint =
        |entity: &Entity| physics.links.joints.contains_key(entity) || sources.joints.contains(*entity);
    let mut entities: Vec<Entity> = dirty.entities.iter().copied().filter(is_joint).collect();
    if entities.is_empty() && !physics.links.may_have_dead_joints {
        return;
    }
    let physics = &mut *physics;
    remove_joints(&entities, &sources, physics);
    if take(&mut physics.links.may_have_dead_joints) {
        forget_dead_joints(&mut entities, physics);
    }
    edit_joints(&entities, &sources, physics, &mut reports);
    for gears in [false, true] {
        add_joints(&entities, &sources, physics, &mut reports, *order, gears);
    }
}

/// Notes where the anchors that are given in the world lie on their bodies.
pub(super) fn pin_anchors(
    dirty: Res<Dirty>,
    mut nodes: Query<(&mut PhysicsNode, Has<Joint>)>,
    physics: Res<PhysicsWorld>,
) {
    for &entity in &dirty.entities {
        let Ok((mut node, is_joint)) = nodes.get_mut(entity) else { continue };
        let pinned = node.pinned_anchors.map(|[points, _]| points);
        match physics.links.joints.get(&entity).map(|link| link.joint.anchors) {
            Some(Anchors::World(points)) if pinned != Some(points) => {
                let local = physics.joint(entity).map(|joint| joint.local_anchors().map(ToBevy::to_bevy));
                node.pinned_anchors = local.map(|local| [points, local]);
            }
            Some(Anchors::Local(_)) if pinned.is_some() => node.pinned_anchors = None,
            None if pinned.is_some() && !is_joint => node.pinned_anchors = None,
            _ => {}
        }
    }
}

fn ends_of(joint: &Joint) -> [Entity; 2] {
    if let JointKind::Drag { .. } = joint.kind { [joint.entities[1]; 2] } else { joint.entities }
}

fn find_ends(joint: &Joint, physics: &PhysicsWorld) -> Option<Ends> {
    let [a, b] = ends_of(joint);
    Some(match joint.is_gear() {
        true => Ends::Joints([physics.joint_id(a)?, physics.joint_id(b)?]),
        false => Ends::Bodies([physics.body_id(a)?, physics.body_id(b)?]),
    })
}

/// One whose kind or ends have changed is removed here, and added again later.
fn remove_joints(entities: &[Entity], sources: &JointSources, physics: &mut PhysicsWorld) {
    let structure = |joint: &Joint| (discriminant(&joint.kind), ends_of(joint));
    let unwanted = entities.iter().filter_map(|&entity| {
        let link = physics.links.joints.get(&entity)?;
        let stays =
            sources.wanted(entity).is_some_and(|(joint, _)| structure(joint) == structure(&link.joint));
        (!stays).then_some(link.id)
    });
    let mut unwanted: Vec<JointId> = unwanted.collect();
    unwanted.sort_unstable();
    for id in unwanted {
        // It may have gone with a body.
        _ = physics.engine.remove_joint(id);
        physics.links.may_have_dead_joints = true;
    }
}

/// Unlinks the joints that the engine no longer has, and adds them to `entities`.
fn forget_dead_joints(entities: &mut Vec<Entity>, physics: &mut PhysicsWorld) {
    let PhysicsWorld { engine, links, .. } = physics;
    for (entity, link) in links.joints.extract_if(|_, link| engine.joint(link.id).is_err()) {
        links.joint_entities.remove(&link.id);
        entities.push(entity);
    }
    entities.sort_unstable();
    entities.dedup();
}

fn edit_joints(
    entities: &[Entity],
    sources: &JointSources,
    physics: &mut PhysicsWorld,
    reports: &mut Reports,
) {
    let changed = entities.iter().filter_map(|&entity| {
        let (link, (joint, _)) = (physics.links.joints.get(&entity)?, sources.wanted(entity)?);
        (link.joint != *joint).then(|| (link.clone(), entity, joint))
    });
    let mut changed: Vec<(JointLink, Entity, &Joint)> = changed.collect();
    changed.sort_unstable_by_key(|(link, ..)| link.id);
    for (JointLink { id, joint: old }, entity, joint) in changed {
        let Some(ends) = find_ends(joint, physics) else { continue };
        let def = physics.engine.joint(id).map(|present| edited_def(joint, &old, present, ends));
        if reports
            .check(entity, "Joint", def.and_then(|def| physics.engine.edit_joint(id, |_| def)))
            .is_some()
        {
            physics.links.joints.insert(entity, JointLink { id, joint: *joint });
        }
    }
}

fn add_joints(
    entities: &[Entity],
    sources: &JointSources,
    physics: &mut PhysicsWorld,
    reports: &mut Reports,
    order: InsertionOrder,
    gears: bool,
) {
    let mut new = Vec::new();
    for &entity in entities.iter().filter(|entity| !physics.links.joints.contains_key(*entity)) {
        let Some((joint, serial)) = sources.wanted(entity).filter(|(joint, _)| joint.is_gear() == gears)
        else {
            continue;
        };
        let (Anchors::Local([a, b]) | Anchors::World([a, b])) = joint.anchors;
        match find_ends(joint, physics) {
            Some(ends) => new.push((
                (order.key((ends, [a.y, a.x, b.y, b.x].map(sort_key))), serial),
                entity,
                joint,
                ends,
            )),
            None => sources.wait(entity, joint, &physics.links, reports),
        }
    }
    new.sort_unstable_by_key(|&(key, ..)| key);
    for (_, entity, &joint, ends) in new {
        let mut placed = joint;
        let pin = sources.joints.get(entity).ok().and_then(|(_, node)| node.pinned_anchors);
        if let Some([_, local]) = pin.filter(|&[points, _]| joint.anchors == Anchors::World(points)) {
            placed.anchors = Anchors::Local(local);
        }
        if let Some(id) = reports.check(entity, "Joint", physics.engine.add_joint(joint_def(&placed, ends))) {
            physics.links.joints.insert(entity, JointLink { id, joint });
            physics.links.joint_entities.insert(id, entity);
        }
    }
}
