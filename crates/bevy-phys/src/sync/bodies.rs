//! Removing, editing and adding bodies.

use bevy::prelude::*;
use phys::{BodyId, Pose};

use super::Editor;
use super::body_settings::{BodySettings, Role};
use super::characters::character_def;
use super::plan::{Plan, WantedBody};
use crate::components::body::RigidBody;
use crate::components::synced::Synced;
use crate::links::BodyLink;
use crate::math::{ToPhys, sort_key};

impl Editor<'_> {
    pub(super) fn remove_bodies(&mut self, dirty: &[Entity], plan: &Plan) {
        let unwanted = dirty.iter().filter_map(|entity| {
            let link = self.links.bodies.get(entity)?;
            let stays =
                plan.bodies.get(entity).is_some_and(|it| it.role.is_character() == link.role.is_character());
            (!stays).then_some((link.id, *entity))
        });
        let mut unwanted: Vec<(BodyId, Entity)> = unwanted.collect();
        unwanted.sort_unstable();
        for (id, entity) in unwanted {
            // It fails only if the game has removed it from the engine already. Its colliders are dirty too.
            _ = self.engine.remove_body(id);
            self.links.bodies.remove(&entity);
            self.links.body_entities.remove(id);
            self.links.nested.remove(&id);
            self.links.may_have_dead_joints = true;
        }
    }

    pub(super) fn edit_bodies(&mut self, plan: &Plan, synced: &mut Query<&mut Synced>) {
        let linked = plan
            .bodies
            .iter()
            .filter_map(|(&entity, wanted)| Some((self.links.bodies.get(&entity)?.clone(), entity, wanted)));
        let mut linked: Vec<(BodyLink, Entity, &WantedBody)> = linked.collect();
        linked.sort_unstable_by_key(|(link, ..)| link.id);
        for (mut link, entity, wanted) in linked {
            let Ok(mut synced) = synced.get_mut(entity) else { continue };
            if link.role != wanted.role && self.edit_role(entity, link.id, wanted.role) {
                if link.role == Role::STATIC {
                    // It sets off at whatever velocity its components hold.
                    (synced.velocity, synced.angular_velocity) = (Vec2::ZERO, 0.0);
                }
                link.role = wanted.role;
                self.touched.push(link.id);
            }
            self.edit_settings(entity, link.id, &mut link.settings, &wanted.settings);
            self.follow_transform(entity, &link, wanted, &mut synced);
            self.note_place(link.id, wanted, &mut synced);
            self.links.bodies.insert(entity, link);
        }
    }

    fn edit_role(&mut self, entity: Entity, id: BodyId, role: Role) -> bool {
        let (source, result) = match role {
            Role::Body(_) => ("RigidBody", self.engine.set_kind(id, role.kind())),
            Role::Character(settings) => {
                let edit = |old: phys::CharacterDef| {
                    character_def(&settings, old.get_collider().clone(), old.get_position(), old.get_angle())
                };
                ("CharacterController", self.engine.edit_character(id, edit))
            }
        };
        self.reports.check(entity, source, result).is_some()
    }

    /// Moves a body if the game has moved its `Transform` or an ancestor's.
    fn follow_transform(
        &mut self,
        entity: Entity,
        link: &BodyLink,
        wanted: &WantedBody,
        synced: &mut Synced,
    ) {
        let [same_x, same_y, same_rotation] = wanted.local.matches(&synced.exact);
        let same_parent = wanted.ancestry.parent == synced.parent;
        let (has_moved, has_turned) = (!(same_x && same_y && same_parent), !(same_rotation && same_parent));
        if !has_moved && !has_turned {
            return;
        }
        let (id, engine) = (link.id, &mut *self.engine);
        let result = engine.body(id).map(|body| body.pose()).and_then(|old| {
            let position = if has_moved { wanted.placement.origin.to_phys() } else { old.position };
            let angle = if has_turned { wanted.placement.angle } else { old.angle };
            match link.role {
                // Until it arrives, the write-back puts the `Transform` where the body really is.
                Role::Body(RigidBody::KinematicPositionBased) => {
                    return engine.set_target_pose(id, position, angle).map(|()| Pose::new(position, angle));
                }
                _ if (position, angle) == (old.position, old.angle) => {}
                Role::Body(_) => engine.set_pose(id, position, angle)?,
                Role::Character(_) => engine.edit_character(id, |def| def.position(position).angle(angle))?,
            }
            Ok(engine.body(id)?.pose())
        });
        if let Some(pose) = self.reports.check(entity, "Transform", result) {
            (synced.pose, synced.exact, synced.parent) = (pose, wanted.local, wanted.ancestry.parent);
        }
        // The game's write has been read. If it was refused, the write-back undoes it.
        synced.shown = wanted.local;
        self.touched.push(id);
    }

    fn note_place(&mut self, id: BodyId, wanted: &WantedBody, synced: &mut Synced) {
        (synced.scale, synced.is_nested) = (wanted.scale, wanted.ancestry.is_nested);
        match synced.is_nested {
            true => self.links.nested.insert(id, wanted.ancestry.depth),
            false => self.links.nested.remove(&id),
        };
    }

    /// Adds either the new characters or the other new bodies. Returns whether there were any.
    pub(super) fn add_bodies(
        &mut self,
        plan: &Plan,
        synced: &mut Query<&mut Synced>,
        characters: bool,
    ) -> bool {
        let is_new = |entity: &Entity| !self.links.bodies.contains_key(entity);
        let mut new: Vec<_> = plan
            .bodies
            .iter()
            .filter(|(entity, it)| it.role.is_character() == characters && is_new(entity))
            .collect();
        new.sort_by_cached_key(|(_, it)| {
            let (origin, velocity) = (it.placement.origin, it.velocity);
            let place = [origin.y, origin.x, it.placement.angle, velocity.y, velocity.x, it.angular_velocity];
            (self.order.key(place.map(sort_key)), it.serial)
        });
        for &(&entity, wanted) in &new {
            let (Ok(mut synced), Some(link)) = (synced.get_mut(entity), self.add_body(entity, wanted, plan))
            else {
                continue;
            };
            *synced = Synced {
                is_body: true,
                pose: self.engine.body(link.id).map(|body| body.pose()).unwrap_or_default(),
                exact: wanted.local,
                shown: wanted.local,
                parent: wanted.ancestry.parent,
                velocity: wanted.velocity,
                angular_velocity: wanted.angular_velocity,
                ..default()
            };
            self.note_place(link.id, wanted, &mut synced);
            self.touched.push(link.id);
            self.links.body_entities.insert(link.id, entity);
            self.links.bodies.insert(entity, link);
        }
        !new.is_empty()
    }

    fn add_body(&mut self, entity: Entity, wanted: &WantedBody, plan: &Plan) -> Option<BodyLink> {
        let (position, angle) = (wanted.placement.origin.to_phys(), wanted.placement.angle);
        let WantedBody { role, settings, .. } = *wanted;
        let Role::Character(controller) = role else {
            let def = settings.def(role.kind()).position(position).angle(angle);
            let def = def.velocity(wanted.velocity.to_phys()).angular_velocity(wanted.angular_velocity);
            let id = self.reports.check(entity, "RigidBody", self.engine.add_body(def))?;
            return Some(BodyLink { id, role, settings, is_sleeping: false });
        };

        let spec = &plan.colliders.get(&entity)?.spec;
        let collider = self.reports.check(entity, "Collider", spec.convex_def())?;
        let def = character_def(&controller, collider, position, angle);
        let id = self.reports.check(entity, "CharacterController", self.engine.add_character(def))?;
        let parts = self.engine.body(id).ok()?.colliders().map(|collider| collider.id()).collect();
        self.link_collider(entity, (entity, id), parts, spec);
        let mut applied = BodySettings::OF_NEW_CHARACTER;
        self.edit_settings(entity, id, &mut applied, &settings);
        Some(BodyLink { id, role, settings: applied, is_sleeping: false })
    }
}
