//! Adding, moving, disabling and removing bodies.

use super::body_ref::BodyRef;
use super::state::World;
use crate::body::{Body, BodyDef, BodyKind, ONLY_FIXED, STATIC_SLOT};
use crate::error::Error;
use crate::id::BodyId;
use crate::limits;
use crate::math::{Pose, Spatial, Transform, Vec2, wrap_angle};
use crate::store::NONE;

impl World {
    /// Adds a body. It touches nothing until it has a [collider](Self::add_collider).
    pub fn add_body(&mut self, def: BodyDef) -> Result<BodyId, Error> {
        def.check()?;
        limits::count("the number of bodies", self.bodies.records.count() + 1, limits::MAX_COUNT)?;
        let BodyDef { kind, enabled, properties, user_data, .. } = def;
        let record = Body {
            kind,
            enabled,
            motion: STATIC_SLOT,
            first_collider: NONE,
            properties,
            user_data,
            ..Body::default()
        };
        let body = self.bodies.records.insert(record, kind == BodyKind::Fixed);
        if kind != BodyKind::Fixed {
            let motion = self.bodies.motions.insert(body);
            self.bodies.records[body].motion = motion;
            self.bodies.motions.unfinished.insert(motion);
            self.bodies.motions.velocities[motion as usize] =
                Spatial::new(def.velocity, def.angular_velocity);
        }
        self.place(body, Pose::new(def.position, def.angle));
        self.update_mass(body);
        Ok(self.bodies.id(body))
    }

    /// Removes a body with its colliders and joints, and wakes what it touched or held.
    pub fn remove_body(&mut self, id: BodyId) -> Result<(), Error> {
        let body = self.bodies.find(id)?;
        let motion = self.bodies.records[body].motion;
        // No event may name a body that has been removed.
        self.bodies.motions.details[motion].sleep_was_reported = false;
        self.disable(body);
        for joint in self.joints_of(body) {
            self.destroy_joint(joint);
        }
        while self.bodies.records[body].first_collider != NONE {
            self.bodies.detach(self.bodies.records[body].first_collider);
        }
        self.characters.list.retain(|character| character.body != body);
        self.bodies.records.remove(body);
        if motion != STATIC_SLOT {
            self.bodies.motions.remove(motion);
        }
        Ok(())
    }

    /// A read-only view of a body.
    pub fn body(&self, id: BodyId) -> Result<BodyRef<'_>, Error> {
        Ok(BodyRef::new(self, self.bodies.find(id)?))
    }

    /// Every body, in an order that is the same on every machine.
    pub fn bodies(&self) -> impl Iterator<Item = BodyRef<'_>> {
        self.bodies.records.slots().map(|body| BodyRef::new(self, body))
    }

    /// The bodies moved by the last [`step`](Self::step), [`advance`](Self::advance) or [`settle`](Self::settle).
    /// To update only the sprites that need it, see [`to_redraw`](Self::to_redraw).
    pub fn moved(&self) -> impl Iterator<Item = BodyRef<'_>> {
        let motions = &self.bodies.motions;
        motions.moved.iter().map(|motion| BodyRef::new(self, motions.details[motion].body))
    }

    /// Teleports a body's origin to `position`, ignoring anything in between. Wakes what it touched and
    /// what it now touches. To carry things along, give a kinematic body a [target](Self::set_target_pose).
    pub fn set_pose(&mut self, id: BodyId, position: Vec2, angle: f32) -> Result<(), Error> {
        let body = self.bodies.find(id)?;
        limits::point("position", position)?;
        limits::scalar("angle", angle)?;
        self.while_disabled(body, |world| world.place(body, Pose::new(position, angle)));
        if let Ok(index) = self.characters.find(body) {
            let character = &mut self.characters.list[index];
            (character.ground, character.dropping, character.moved) = (None, None, Vec2::ZERO);
        }
        Ok(())
    }

    /// Enables or disables a body. A disabled body neither moves nor collides, and its joints have no effect.
    /// It keeps its id, pose and velocity.
    pub fn set_enabled(&mut self, id: BodyId, enabled: bool) -> Result<(), Error> {
        let body = self.bodies.find(id)?;
        if enabled {
            self.enable(body);
        } else {
            self.disable(body);
        }
        Ok(())
    }

    /// Makes a body fixed, dynamic or kinematic. It keeps its id, colliders and joints, and each of its points keeps its
    /// velocity unless it is made fixed.
    pub fn set_kind(&mut self, id: BodyId, kind: BodyKind) -> Result<(), Error> {
        let body = self.bodies.find(id)?;
        if self.bodies.records[body].kind == kind {
            return Ok(());
        }
        Error::unless(self.characters.of(body).is_none(), "changing the kind of a character")?;
        let mut colliders = self.bodies.colliders_of(body).map(|slot| &self.bodies.colliders[slot]);
        Error::unless(
            colliders.all(|collider| collider.grid == NONE && collider.shape.plane().is_none()),
            ONLY_FIXED,
        )?;
        drop(colliders);
        self.while_disabled(body, |world| {
            let joints = world.joints_of(body);
            joints.iter().for_each(|&joint| world.joints.unlink(joint));
            world.change_kind(body, kind);
            joints.iter().for_each(|&joint| world.joints.link(&world.bodies, joint));
            world.edit_mass(body);
        });
        Ok(())
    }

    /// Replaces a body's user data.
    pub fn set_user_data(&mut self, id: BodyId, user_data: u64) -> Result<(), Error> {
        let body = self.bodies.find(id)?;
        self.bodies.records[body].user_data = user_data;
        Ok(())
    }

    /// Wakes a body and its island: all that it touches or is joined to.
    pub fn wake(&mut self, id: BodyId) -> Result<(), Error> {
        self.wake_body(self.bodies.find(id)?);
        Ok(())
    }

    /// Stops a dynamic body and its island, and puts them to sleep. It does nothing if the world's sleep is off,
    /// and a moving kinematic body wakes what it touches again.
    pub fn put_to_sleep(&mut self, id: BodyId) -> Result<(), Error> {
        let motion = self.dynamic(id)?;
        if self.tuning.settings.sleep {
            let (mut graph, scratch, _) = self.graph();
            for motion in scratch.islands.force_asleep(&mut graph, motion) {
                self.redraws.note(self.bodies.motions.details[motion].body);
            }
        }
        Ok(())
    }

    fn place(&mut self, body: u32, Pose { position, angle }: Pose) {
        self.redraws.note(body);
        match self.bodies.records[body].motion {
            STATIC_SLOT => {
                let record = &mut self.bodies.records[body];
                (record.frame, record.angle) = (Transform::new(position, angle), wrap_angle(angle));
            }
            motion => self.bodies.motions.place(motion, position, angle),
        }
    }

    /// For a body that is disabled, and whose joints are unlinked.
    fn change_kind(&mut self, body: u32, kind: BodyKind) {
        let pose = BodyRef::new(self, body).pose();
        let (old, motions) = (self.bodies.records[body].motion, &mut self.bodies.motions);
        let motion = match (old, kind) {
            (STATIC_SLOT, _) => {
                let record = &mut self.bodies.records[body];
                (record.frame, record.angle) = Default::default();
                motions.insert(body)
            }
            (_, BodyKind::Fixed) => {
                motions.remove(old);
                STATIC_SLOT
            }
            _ => {
                motions.forget_target(old);
                motions.details[old].force = Spatial::ZERO;
                old
            }
        };
        let record = &mut self.bodies.records[body];
        (record.kind, record.motion) = (kind, motion);
        let mut colliders = self.bodies.walk(body);
        while let Some(collider) = colliders.next(&self.bodies) {
            self.bodies.colliders[collider].motion = motion;
        }
        if motion != old {
            self.place(body, pose);
        }
    }
}
