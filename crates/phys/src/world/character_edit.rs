//! Reading and changing a character's definition.

use super::body_ref::BodyRef;
use super::state::World;
use crate::character::{Character, CharacterDef, CharacterQuery, CharacterSettings};
use crate::error::Error;
use crate::id::BodyId;
use crate::limits;
use crate::math::{Rotation, Transform, Vec2, clamp, max, min, wrap_angle};

impl World {
    /// Changes anything about a character. It keeps its id, and its collider keeps its own.
    ///
    /// With a new shape or angle, a character on the ground keeps its feet on it, and any is moved clear of the terrain that
    /// it would overlap. If there is no room, as for standing up in a low tunnel, the error is [`Error::Buried`]. A new
    /// position teleports it, as [`respawn_character`](Self::respawn_character) does.
    ///
    /// ```
    /// # use phys::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// # let hero = world.add_character(CharacterDef::capsule(0.6, 1.8)?)?;
    /// let crouched = Shape::circle(0.3)?;
    /// world.edit_character(hero, |def| def.shape(crouched).step_height(0.1))?;
    /// world.edit_character(hero, |def| def.upright(Vec2::X))?; // to walk on a wall
    /// # Ok::<(), Error>(())
    /// ```
    pub fn edit_character(
        &mut self,
        id: BodyId,
        edit: impl FnOnce(CharacterDef) -> CharacterDef,
    ) -> Result<(), Error> {
        let index = self.character(id)?;
        let character @ Character { body, .. } = self.characters.list[index];
        let (collider, old) = self
            .character_def(&character)
            .ok_or(Error::Unsupported { what: "editing a character that has no collider" })?;
        let mut new = edit(old.clone());
        let settings = new.checked_settings(&self.tuning)?;
        new.angle = wrap_angle(new.angle);
        let place = self.place_after_edit(&character, &old, &new, settings)?;
        limits::point("position", place)?;

        // All has been checked, so nothing below fails and leaves half an edit.
        self.edit_collider(self.bodies.collider_id(collider), |_| new.collider)?;
        self.set_user_data(id, new.user_data)?;
        let character = &mut self.characters.list[index];
        character.settings = settings;
        character.ground = character.ground.filter(|ground| settings.can_stand_on(ground.normal));
        if place == old.position && new.angle == old.angle {
            return Ok(());
        }
        if new.position != old.position || !self.bodies.records[body].enabled {
            return self.set_pose(id, place, new.angle);
        }
        character.moved += place - old.position;
        let (moved, motion) = (character.moved, self.bodies.records[body].motion as usize);
        self.bodies.motions.poses[motion].angle = new.angle;
        self.bodies.motions.frames[motion] = Transform::new(place, new.angle).into();
        self.shift(body, place, moved);
        Ok(())
    }

    /// With the slot of its collider. One that has only sensors is described by the oldest.
    fn character_def(&self, &Character { body, settings, .. }: &Character) -> Option<(u32, CharacterDef)> {
        let slot = self.solid_collider_of(body).or_else(|| self.bodies.colliders_of(body).last())?;
        let body = BodyRef::new(self, body);
        let def = CharacterDef::with_settings(self.bodies.definition(slot), settings);
        Some((slot, def.position(body.position()).angle(body.angle()).user_data(body.user_data())))
    }

    /// Where a character is to be once it has a new definition, whose `settings` are given.
    fn place_after_edit(
        &self,
        character: &Character,
        old: &CharacterDef,
        new: &CharacterDef,
        settings: CharacterSettings,
    ) -> Result<Vec2, Error> {
        let [before, after] = [old, new].map(|def| CharacterQuery {
            rotation: Rotation::new(def.angle),
            ..self.query(&def.collider.shape, def.collider.filter, character.body)
        });
        if new.collider.role.is_sensor || !self.bodies.records[character.body].enabled {
            return Ok(new.position);
        }
        if new.position != old.position {
            return after
                .lifted(new.position, settings.up, settings.max_lift, &mut Vec::new())
                .ok_or(Error::Buried);
        }
        let was_solid = !old.collider.role.is_sensor;
        if was_solid && (before.shape, before.filter, old.angle) == (after.shape, after.filter, new.angle) {
            return Ok(old.position);
        }

        // Along up, by as much as keeps the gap to the plane of its ground.
        let ground = character.ground.map(|ground| ground.normal);
        let ground = ground.filter(|&normal| character.settings.can_stand_on(normal));
        let rise = ground.map_or(0.0, |normal| {
            (before.feet(Vec2::ZERO, normal) - after.feet(Vec2::ZERO, normal))
                / normal.dot(character.settings.up)
        });
        let up = character.settings.up;
        // Its ground carries its feet, so as far as it turns with that ground, it turns about them.
        let carrier = character.ground.and_then(|ground| self.body(ground.party.body).ok());
        let carried = carrier.map_or(0.0, |body| body.angular_velocity() * self.tuning.tick);
        let shared_turn = clamp(wrap_angle(new.angle - old.angle), min(carried, 0.0), max(carried, 0.0));
        let start = old.position + up * rise - up.perp() * (before.feet(Vec2::ZERO, up) * shared_turn);
        let is_reachable =
            |&place: &Vec2| !after.is_terrain_between(before.center(old.position), after.center(place));
        // An edit is not what traps a character that is crushed already.
        let was_buried = || was_solid && before.is_buried(old.position);
        after
            .pushed_out(start, ground, settings.max_lift)
            .filter(is_reachable)
            .or_else(|| was_buried().then_some(old.position))
            .ok_or(Error::Buried)
    }
}

impl BodyRef<'_> {
    /// If it is a character with a collider, a definition that would make another like it, where it is now. Every
    /// setting is filled in.
    pub fn character_def(&self) -> Option<CharacterDef> {
        self.world.character_def(self.world.characters.of(self.slot)?).map(|(_, def)| def)
    }
}
