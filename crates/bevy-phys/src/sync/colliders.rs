//! Removing, editing and adding colliders.

use bevy::prelude::*;
use phys::{BodyId, ColliderDef, ColliderId};

use super::Editor;
use super::collider_spec::ColliderSpec;
use super::plan::Plan;
use crate::error::Cause;
use crate::links::{ColliderLink, Owner};
use crate::math::sort_key;

impl Editor<'_> {
    /// One that changes bodies is removed here, and added again later.
    pub(super) fn remove_colliders(&mut self, dirty: &[Entity], plan: &Plan) {
        let mut unwanted = Vec::new();
        for entity in dirty {
            let body = plan.colliders.get(entity).and_then(|wanted| self.links.bodies.get(&wanted.body));
            if self
                .links
                .colliders
                .get(entity)
                .is_some_and(|link| body.is_none_or(|body| body.id != link.body))
            {
                unwanted.extend(self.links.colliders.remove(entity).into_iter().flat_map(|link| link.parts));
            }
        }
        unwanted.sort_unstable();
        self.remove_parts(&unwanted);
    }

    pub(super) fn edit_colliders(&mut self, plan: &Plan) {
        let changed = plan.colliders.iter().filter_map(|(&entity, wanted)| {
            let link = self.links.colliders.get(&entity).filter(|link| link.spec != wanted.spec)?;
            Some((link.clone(), entity, wanted))
        });
        let mut changed: Vec<_> = changed.collect();
        changed.sort_unstable_by_key(|(link, ..)| link.parts[0]);
        for (link, entity, wanted) in changed {
            let is_character = self.links.bodies.get(&entity).is_some_and(|body| body.role.is_character());
            let result = self.edit_parts(&link, &wanted.spec, is_character);
            if let Some(parts) = self.reports.check(entity, "Collider", result) {
                self.link_collider(entity, (wanted.body, link.body), parts, &wanted.spec);
                self.touched.push(link.body);
            }
        }
    }

    fn edit_parts(
        &mut self,
        link: &ColliderLink,
        spec: &ColliderSpec,
        is_character: bool,
    ) -> Result<Vec<ColliderId>, Cause> {
        if let Some(cells) = spec.cell_changes_since(&link.spec) {
            for ([column, row], cell) in cells {
                self.engine.set_cell(link.parts[0], column, row, cell)?;
            }
            return Ok(link.parts.clone());
        }
        let defs = if is_character { vec![spec.convex_def()?] } else { spec.defs()? };
        match (&link.parts[..], &defs[..]) {
            // This keeps its feet on the ground, and refuses a shape for which there is no room.
            (_, [def]) if is_character && !link.spec.is_sensor() => {
                self.engine.edit_character(link.body, |character| character.collider(|_| def.clone()))?
            }
            (&[part], [def]) => self.engine.edit_collider(part, |_| def.clone())?,
            (parts, _) if parts.len() == defs.len() => {
                defs.iter().try_for_each(|def| self.check_part(link.body, def))?;
                parts
                    .iter()
                    .zip(defs)
                    .try_for_each(|(&part, def)| self.engine.edit_collider(part, |_| def))?
            }
            (old, _) => {
                let parts = self.add_parts(link.body, defs)?;
                self.remove_parts(old);
                return Ok(parts);
            }
        }
        Ok(link.parts.clone())
    }

    /// Adds the new colliders whose bodies are in the engine.
    pub(super) fn add_colliders(&mut self, plan: &Plan) {
        let new = plan.colliders.iter().filter(|(entity, _)| !self.links.colliders.contains_key(*entity));
        let mut new: Vec<_> =
            new.filter_map(|(&entity, it)| Some((self.links.bodies.get(&it.body)?.id, entity, it))).collect();
        new.sort_by_cached_key(|&(body, entity, it)| {
            let at = &it.spec.placement;
            let place = (entity != it.body, [at.origin.y, at.origin.x, at.angle].map(sort_key));
            (body, self.order.key(place), it.serial)
        });
        for (body, entity, wanted) in new {
            let result = wanted.spec.defs().and_then(|defs| self.add_parts(body, defs));
            if let Some(parts) = self.reports.check(entity, "Collider", result) {
                self.link_collider(entity, (wanted.body, body), parts, &wanted.spec);
                self.touched.push(body);
            }
        }
    }

    pub(super) fn link_collider(
        &mut self,
        entity: Entity,
        (body, id): (Entity, BodyId),
        parts: Vec<ColliderId>,
        spec: &ColliderSpec,
    ) {
        self.links.owners.extend(parts.iter().map(|&part| (part, Owner { collider: entity, body })));
        self.links.colliders.insert(entity, ColliderLink { body: id, parts, spec: spec.clone() });
    }

    /// Adds all or none.
    fn add_parts(&mut self, body: BodyId, defs: Vec<ColliderDef>) -> Result<Vec<ColliderId>, Cause> {
        defs.iter().try_for_each(|def| self.check_part(body, def))?;
        let mut parts = Vec::with_capacity(defs.len());
        for def in defs {
            parts.push(self.engine.add_collider(body, def).inspect_err(|_| self.remove_parts(&parts))?);
        }
        Ok(parts)
    }

    /// Parts differ only in shape, so this is the one way in which the engine may take the first and refuse a later one.
    fn check_part(&self, body: BodyId, def: &ColliderDef) -> Result<(), Cause> {
        let is_plane = def.get_shape().half_plane_normal().is_some();
        match is_plane && self.engine.body(body)?.kind() != phys::BodyKind::Fixed {
            true => Err(Cause::Unsupported("a half-space on a body that is not static")),
            false => Ok(()),
        }
    }

    fn remove_parts(&mut self, parts: &[ColliderId]) {
        for &part in parts {
            // It may have gone with its body.
            _ = self.engine.remove_collider(part);
        }
        self.links.retired.extend(parts);
    }
}
