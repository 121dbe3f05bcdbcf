//! Adding, moving, disabling and removing bodies.

use super::{BodyRef, World};
use crate::body::{Body, BodyDef, BodyKind, STILL};
use crate::error::Error;
use crate::id::{BodyId, NONE};
use crate::limits;
use crate::math::{Row, Transform, Vec2, limit_length, wrap_angle};

impl World {
    /// Adds a body. It touches nothing until it has a [collider](Self::add_collider).
    pub fn add_body(&mut self, def: BodyDef) -> Result<BodyId, Error> {
        def.check()?;
        let record = Body {
            kind: def.kind,
            enabled: def.enabled,
            motion: STILL,
            first_collider: NONE,
            frame: Transform::new(def.position, def.angle),
            angle: wrap_angle(def.angle),
            linear_damping: def.linear_damping,
            angular_damping: def.angular_damping,
            user_data: def.user_data,
        };
        let body = self.bodies.records.insert(record, def.kind == BodyKind::Fixed);
        if def.kind != BodyKind::Fixed {
            let motions = &mut self.bodies.motions;
            let slot = motions.insert(body);
            motions.place(slot, def.position, def.angle);
            motions.set_damping(slot, def.linear_damping, def.angular_damping, &self.tuning);
            let velocity = Row::new(limit_length(def.velocity, self.tuning.max_speed), def.angular_velocity);
            motions.velocities[slot as usize] = motions.details[slot].capped(velocity, self.tuning.max_speed);
            self.bodies.records[body].motion = slot;
            self.bodies.weigh(body);
            self.rouse(body);
        }
        Ok(self.bodies.id(body))
    }

    /// Removes a body and its colliders, and wakes what it touched.
    pub fn remove_body(&mut self, id: BodyId) -> Result<(), Error> {
        let body = self.bodies.find(id)?;
        self.disable(body);
        let mut colliders = self.bodies.walk(body);
        while let Some(collider) = colliders.next(&self.bodies) {
            self.bodies.colliders.remove(collider);
        }
        let motion = self.bodies.records.remove(body).motion;
        if motion != STILL {
            self.bodies.motions.remove(motion);
        }
        Ok(())
    }

    /// Reads a body.
    pub fn body(&self, id: BodyId) -> Result<BodyRef<'_>, Error> {
        Ok(BodyRef::new(self, self.bodies.find(id)?))
    }

    /// Every body, in an order that is the same on every machine.
    pub fn bodies(&self) -> impl Iterator<Item = BodyRef<'_>> {
        self.bodies.records.slots().map(|body| BodyRef::new(self, body))
    }

    /// Puts a body's origin on `position` at once, through anything in between. Wakes what it touched and
    /// what it now touches.
    pub fn set_pose(&mut self, id: BodyId, position: Vec2, angle: f32) -> Result<(), Error> {
        let body = self.bodies.find(id)?;
        limits::point("position", position)?;
        limits::scalar("angle", angle)?;
        self.while_lifted_out(body, |world| match world.bodies.records[body].motion {
            STILL => {
                let record = &mut world.bodies.records[body];
                (record.frame, record.angle) = (Transform::new(position, angle), wrap_angle(angle));
            }
            motion => world.bodies.motions.place(motion, position, angle),
        });
        Ok(())
    }

    /// A disabled body neither moves nor collides, but keeps its id, pose and velocity.
    pub fn set_enabled(&mut self, id: BodyId, enabled: bool) -> Result<(), Error> {
        let body = self.bodies.find(id)?;
        if enabled {
            self.enable(body);
        } else {
            self.disable(body);
        }
        Ok(())
    }

    /// Sets how quickly velocity and spin decay, per second.
    pub fn set_damping(&mut self, id: BodyId, linear: f32, angular: f32) -> Result<(), Error> {
        let body = self.bodies.find(id)?;
        limits::coefficient("linear damping", linear)?;
        limits::coefficient("angular damping", angular)?;
        let record = &mut self.bodies.records[body];
        (record.linear_damping, record.angular_damping) = (linear, angular);
        if record.motion != STILL {
            self.bodies.motions.set_damping(record.motion, linear, angular, &self.tuning);
        }
        Ok(())
    }

    /// Replaces a body's user data.
    pub fn set_user_data(&mut self, id: BodyId, user_data: u64) -> Result<(), Error> {
        let body = self.bodies.find(id)?;
        self.bodies.records[body].user_data = user_data;
        Ok(())
    }

    /// Wakes a body and its island.
    pub fn wake(&mut self, id: BodyId) -> Result<(), Error> {
        self.rouse(self.bodies.find(id)?);
        Ok(())
    }

    /// After any change to how a body moves: wakes it, and makes its fat boxes cover its next stride.
    pub(super) fn rouse(&mut self, body: u32) {
        let Body { motion, enabled, .. } = self.bodies.records[body];
        if motion != STILL && enabled {
            self.wake_motion(motion);
            self.broadphase.fit(&mut self.bodies, motion, &self.tuning);
        }
    }

    pub(super) fn wake_motion(&mut self, motion: u32) {
        if motion != STILL {
            self.scratch.islands.wake(&mut self.bodies, &mut self.contacts, motion, |_| {});
            self.bodies.motions.details[motion].calm_ticks = 0;
        }
    }

    /// Makes a change that leaves none of a body's contacts valid.
    pub(super) fn while_lifted_out(&mut self, body: u32, change: impl FnOnce(&mut Self)) {
        let was_enabled = self.bodies.records[body].enabled;
        self.disable(body);
        change(self);
        if was_enabled {
            self.enable(body);
        }
    }

    fn enable(&mut self, body: u32) {
        if self.bodies.records[body].enabled {
            return;
        }
        self.bodies.records[body].enabled = true;
        let mut colliders = self.bodies.walk(body);
        while let Some(collider) = colliders.next(&self.bodies) {
            self.enter(collider);
        }
        self.rouse(body);
    }

    pub(super) fn disable(&mut self, body: u32) {
        let Body { motion, enabled, .. } = self.bodies.records[body];
        if !enabled {
            return;
        }
        let mut colliders = self.bodies.walk(body);
        while let Some(collider) = colliders.next(&self.bodies) {
            self.leave(collider);
        }
        self.bodies.records[body].enabled = false;
        self.bodies.motions.awake.remove(motion);
    }
}
