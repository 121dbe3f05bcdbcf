//! Adding and moving characters.

use super::body_ref::BodyRef;
use super::state::World;
use crate::body::{BodyDef, Filter, PartId, STATIC_SLOT};
use crate::character::{Character, CharacterDef, CharacterMove, CharacterQuery, Movement, Surface};
use crate::error::Error;
use crate::id::BodyId;
use crate::limits::{self, MAX_LENGTH};
use crate::math::{Rotation, Spatial, Vec2, clamp, min, wrap_angle};
use crate::shape::Shape;
use crate::store::NONE;

/// Skins: how far a character is sunk into a platform to drop through it.
const DROP_DEPTH: f32 = 4.0;

impl World {
    /// Adds a character: a kinematic body with one collider, moved by [`move_character`](Self::move_character).
    /// Each tick carries it along with the ground that it stands on. Read and remove it like any other body.
    ///
    /// ```
    /// # use phys::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// # let floor = world.add_body(BodyDef::fixed())?;
    /// # world.add_collider(floor, ColliderDef::new(Shape::half_plane(Vec2::ZERO, Vec2::Y)?))?;
    /// let hero = world.add_character(CharacterDef::capsule(0.6, 1.8)?.position(Vec2::new(0.0, 2.0)))?;
    /// let movement = world.move_character(hero, Vec2::new(1.0, -5.0))?;
    /// assert!(movement.ground.is_some());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn add_character(&mut self, def: CharacterDef) -> Result<BodyId, Error> {
        let (settings, collider) = (def.checked_settings(&self.tuning)?, def.collider);
        limits::count("the number of colliders", self.bodies.colliders.count() + 1, limits::MAX_COUNT)?;
        let rotation = Rotation::new(wrap_angle(def.angle));
        let position = CharacterQuery { rotation, ..self.query(&collider.shape, collider.filter, NONE) }
            .lifted(def.position, settings.up, settings.max_lift, &mut Vec::new())
            .ok_or(Error::Buried)?;

        let id =
            self.add_body(BodyDef::kinematic().position(position).angle(def.angle).user_data(def.user_data))?;
        let (body, motion) = (id.0.slot, self.bodies.records[id.0.slot].motion);
        self.bodies.motions.details[motion].is_character = true;
        let index = self.characters.find(body).unwrap_or_else(|index| index);
        self.characters
            .list
            .insert(index, Character { body, settings, ground: None, dropping: None, moved: Vec2::ZERO });
        self.add_collider(id, collider)?;
        Ok(id)
    }

    /// Moves a character by `travel` immediately, sliding along whatever blocks it. It never tunnels. No gravity
    /// is applied: add it to your own velocity, and pass velocity × [`tick_seconds`](Self::tick_seconds) each tick.
    pub fn move_character(&mut self, id: BodyId, travel: Vec2) -> Result<Movement, Error> {
        let index = self.character(id)?;
        limits::point("travel", travel)?;
        let Character { settings, ground, dropping, .. } = self.characters.list[index];
        let movement = self.walk(index, |walk| walk.run(travel, ground.is_some()));
        let character = &mut self.characters.list[index];
        character.ground = movement.ground;
        character.dropping = dropping.filter(|_| movement.ground.is_none() && travel.dot(settings.up) <= 0.0);
        for Surface { party, normal } in [movement.left, movement.right].into_iter().flatten() {
            let sideways = normal - settings.up * normal.dot(settings.up);
            self.push_body(
                party.body,
                -sideways.normalize_or_zero(),
                travel / self.tuning.tick,
                settings.push_force,
            );
        }
        Ok(movement)
    }

    /// Lets a character fall through the one-way platform that it stands on. Returns whether it stood on one.
    pub fn drop_through(&mut self, id: BodyId) -> Result<bool, Error> {
        let index = self.character(id)?;
        let Character { settings, ground, body, .. } = self.characters.list[index];
        let platform = ground
            .and_then(|ground| self.part_of(ground))
            .map(|id| self.bodies.part(id))
            .filter(|part| part.is_one_way());
        let Some(platform) = platform.map(|part| part.collider.body) else { return Ok(false) };
        let depth = DROP_DEPTH
            * self
                .query(&Shape::placeholder(), Filter::default(), body)
                .skin(self.bodies.frame(body).position);
        self.characters.list[index].dropping = Some(self.bodies.id(platform));
        let ground = self.walk(index, |walk| walk.run(settings.up * -depth, false)).ground;
        // Once it is inside a fixed platform it is through, and must land on the next of the same body.
        let moves = self.bodies.records[platform].motion != STATIC_SLOT;
        let character = &mut self.characters.list[index];
        (character.ground, character.dropping) = (ground, character.dropping.filter(|_| moves));
        Ok(true)
    }

    /// Teleports a character, and lifts it out of any terrain there.
    pub fn respawn_character(&mut self, id: BodyId, position: Vec2) -> Result<(), Error> {
        let Character { settings, body, .. } = self.characters.list[self.character(id)?];
        limits::point("position", position)?;
        let lifted = self.query_of(body).map_or(Some(position), |query| {
            query.lifted(position, settings.up, settings.max_lift, &mut Vec::new())
        });
        self.set_pose(id, lifted.ok_or(Error::Buried)?, self.bodies.angle(body))
    }

    /// Ends a tick for every character. `has_solved` is whether anything moved in it.
    pub(super) fn carry_characters(&mut self, has_solved: bool) {
        let deltas = std::mem::take(self.scratch.solver.bodies_and_deltas_mut().1);
        for index in 0..self.characters.list.len() {
            let ground = self.characters.list[index]
                .ground
                .and_then(|ground| Some((self.part_of(ground)?, ground.normal)));
            self.walk(index, |walk| walk.follow_ground(ground, if has_solved { &deltas } else { &[] }));
            let character = &mut self.characters.list[index];
            character.ground = character.ground.filter(|_| ground.is_some());
            let (moved, motion) =
                (std::mem::take(&mut character.moved), self.bodies.records[character.body].motion);
            self.bodies.motions.caches[motion as usize].last_delta = Spatial::new(moved, 0.0);
            if moved != Vec2::ZERO {
                self.bodies.motions.moved.insert(motion);
            }
        }
        *self.scratch.solver.bodies_and_deltas_mut().1 = deltas;
    }

    pub(super) fn character(&self, id: BodyId) -> Result<usize, Error> {
        self.characters.find(self.bodies.find(id)?).map_err(|_| Error::Immovable(id))
    }

    /// The part that a surface belongs to, unless it has been removed.
    fn part_of(&self, Surface { party, .. }: Surface) -> Option<PartId> {
        let slot = self.bodies.find_collider(party.collider).ok()?;
        let collider = &self.bodies.colliders[slot];
        let number = match self.bodies.grid(collider) {
            Some(grid) => party
                .cell
                .filter(|&[column, row]| !grid.get(column, row).is_empty())
                .map(|cell| grid.part_of(cell))?,
            None => 0,
        };
        self.bodies.records[collider.body].enabled.then_some(PartId::new(slot, number))
    }

    pub(super) fn query<'a>(&'a self, shape: &'a Shape, filter: Filter, body: u32) -> CharacterQuery<'a> {
        let Self { bodies, broadphase, tuning, .. } = self;
        CharacterQuery {
            bodies,
            broadphase,
            tuning,
            shape,
            rotation: Rotation::IDENTITY,
            filter,
            ignored: [body; 2],
            dropping: NONE,
        }
    }

    /// A character's shape is its oldest collider that is not a sensor.
    pub(super) fn solid_collider_of(&self, body: u32) -> Option<u32> {
        self.bodies.colliders_of(body).filter(|&slot| !self.bodies.colliders[slot].role.is_sensor).last()
    }

    fn query_of(&self, body: u32) -> Option<CharacterQuery<'_>> {
        let collider = &self.bodies.colliders[self.solid_collider_of(body)?];
        let dropping =
            self.characters.of(body)?.dropping.and_then(|id| self.bodies.find(id).ok()).unwrap_or(NONE);
        Some(CharacterQuery {
            rotation: self.bodies.frame(body).rotation,
            dropping,
            ..self.query(&collider.shape, collider.filter, body)
        })
    }

    /// Plans a move, and makes it. A character that is disabled or has no shape stays where it is.
    fn walk(&mut self, index: usize, plan: impl FnOnce(&mut CharacterMove<'_>)) -> Movement {
        let Character { body, settings, .. } = self.characters.list[index];
        let (from, mut found) = (self.bodies.frame(body).position, std::mem::take(&mut self.scratch.near));
        let motion = self.bodies.records[body].motion as usize;
        let residual = self.bodies.motions.residuals[motion].linear();
        let walked = self.query_of(body).filter(|_| self.bodies.records[body].enabled).map(|query| {
            let mut walk = CharacterMove::new(query, settings, from, residual, &mut found);
            plan(&mut walk);
            (walk.at, walk.residual, walk.movement)
        });
        self.scratch.near = found;
        let Some((to, residual, movement)) = walked else { return Movement::default() };
        let to = if to.is_finite() { to.map(|part| clamp(part, -MAX_LENGTH, MAX_LENGTH)) } else { from };
        let is_in_range = residual.is_finite() && to.abs().cmplt(Vec2::splat(MAX_LENGTH)).all();
        self.bodies.motions.residuals[motion] =
            Spatial::new(if is_in_range { residual } else { Vec2::ZERO }, 0.0);
        if to != from {
            self.characters.list[index].moved += to - from;
            self.shift(body, to, self.characters.list[index].moved);
        }
        Movement { travel: to - from, ..movement }
    }

    /// Moves a character's body. Its fat AABBs also cover the path by which it `came`, so that sensors
    /// along that path see it.
    pub(super) fn shift(&mut self, body: u32, to: Vec2, came: Vec2) {
        let motion = self.bodies.records[body].motion;
        self.wake_motion(motion);
        self.bodies.motions.frames[motion as usize].position = to.into();
        self.bodies.motions.recenter(motion);
        self.broadphase.fit(&mut self.bodies, motion, Spatial::new(-came, 0.0), &self.tuning);
        self.contacts.for_each_of(&self.bodies, motion, |contacts, slot| contacts.pool[slot].invalidate());
    }

    /// Brings a dynamic body up to a character's speed, through its centre so that a crate does not tip.
    fn push_body(&mut self, id: BodyId, direction: Vec2, velocity: Vec2, max_force: f32) {
        let Ok(motion) = self.dynamic(id) else { return };
        let lag = (velocity - self.bodies.motions.velocities[motion as usize].linear()).dot(direction);
        if lag > 0.0 {
            let impulse = min(lag * self.bodies.motions.details[motion].mass, max_force * self.tuning.tick);
            self.add_impulse(motion, Spatial::new(direction * impulse, 0.0));
        }
    }
}

impl BodyRef<'_> {
    /// Whether it was [added as a character](World::add_character).
    pub fn is_character(&self) -> bool {
        self.world.characters.of(self.slot).is_some()
    }

    /// What it stands on, if it is a character.
    pub fn ground(&self) -> Option<Surface> {
        self.world.characters.of(self.slot)?.ground
    }
}
