//! Changing how bodies respond to forces. Each change wakes the bodies that it concerns.

use super::state::World;
use crate::body::{Body, BodyProperties, Locks, Mass};
use crate::error::Error;
use crate::id::BodyId;
use crate::limits;
use crate::math::Vec2;

impl World {
    /// Changes the acceleration of free fall.
    pub fn set_gravity(&mut self, gravity: Vec2) -> Result<(), Error> {
        limits::point("gravity", gravity)?;
        if std::mem::replace(&mut self.tuning.settings.gravity, gravity) != gravity {
            for motion in 0..self.bodies.motions.poses.len() as u32 {
                if self.bodies.motions.details[motion].is_dynamic {
                    self.bodies.motions.derive_acceleration(motion, &self.tuning);
                    self.wake_body(self.bodies.motions.details[motion].body);
                }
            }
        }
        Ok(())
    }

    /// Sets how quickly velocity and angular velocity decay, per second.
    pub fn set_damping(&mut self, id: BodyId, linear: f32, angular: f32) -> Result<(), Error> {
        self.change_properties(id, |properties| BodyProperties {
            linear_damping: linear,
            angular_damping: angular,
            ..properties
        })
    }

    /// Sets the factor applied to gravity for a body.
    pub fn set_gravity_scale(&mut self, id: BodyId, gravity_scale: f32) -> Result<(), Error> {
        self.change_properties(id, |properties| BodyProperties { gravity_scale, ..properties })
    }

    /// Replaces a body's [constant force](crate::BodyDef::constant_force).
    pub fn set_constant_force(&mut self, id: BodyId, force: Vec2) -> Result<(), Error> {
        self.change_drive(id, |properties| properties.constant.force = force)
    }

    /// Replaces a body's [constant local force](crate::BodyDef::constant_local_force).
    pub fn set_constant_local_force(&mut self, id: BodyId, force: Vec2) -> Result<(), Error> {
        self.change_drive(id, |properties| properties.constant.local_force = force)
    }

    /// Replaces a body's constant torque.
    pub fn set_constant_torque(&mut self, id: BodyId, torque: f32) -> Result<(), Error> {
        self.change_drive(id, |properties| properties.constant.torque = torque)
    }

    /// Replaces or removes a body's [own speed cap](crate::BodyDef::max_speed).
    pub fn set_body_max_speed(&mut self, id: BodyId, speed: Option<f32>) -> Result<(), Error> {
        self.change_drive(id, |properties| properties.caps.linear = speed)
    }

    /// Replaces or removes the cap on a body's angular velocity.
    pub fn set_max_angular_velocity(
        &mut self,
        id: BodyId,
        radians_per_second: Option<f32>,
    ) -> Result<(), Error> {
        self.change_drive(id, |properties| properties.caps.angular = radians_per_second)
    }

    /// Sets where a body's mass comes from. Each point of the body keeps its velocity.
    pub fn set_mass(&mut self, id: BodyId, mass: Mass) -> Result<(), Error> {
        self.change_properties(id, |properties| BodyProperties { mass, ..properties })
    }

    /// Sets a body's locked axes, and zeroes its velocity along them.
    pub fn set_locks(&mut self, id: BodyId, locks: Locks) -> Result<(), Error> {
        self.change_properties(id, |properties| BodyProperties { locks, ..properties })
    }

    /// Sets whether a body may fall asleep.
    pub fn set_can_sleep(&mut self, id: BodyId, can_sleep: bool) -> Result<(), Error> {
        self.change_properties(id, |properties| BodyProperties { can_sleep, ..properties })
    }

    /// For a change that leaves mass, contacts and joints as they are, and so is cheap enough for every tick.
    fn change_drive(&mut self, id: BodyId, change: impl FnOnce(&mut BodyProperties)) -> Result<(), Error> {
        let body = self.bodies.find(id)?;
        let Body { mut properties, motion, .. } = self.bodies.records[body];
        change(&mut properties);
        properties.check()?;
        if properties != self.bodies.records[body].properties {
            self.bodies.records[body].properties = properties;
            if self.bodies.motions.details[motion].is_dynamic {
                self.bodies.derive_rates(body, &self.tuning);
                self.put_velocity(motion, self.bodies.motions.velocities[motion as usize]);
                self.wake_body(body);
            }
        }
        Ok(())
    }

    fn change_properties(
        &mut self,
        id: BodyId,
        change: impl FnOnce(BodyProperties) -> BodyProperties,
    ) -> Result<(), Error> {
        let body = self.bodies.find(id)?;
        let properties = change(self.bodies.records[body].properties);
        properties.check()?;
        if properties != self.bodies.records[body].properties {
            self.bodies.records[body].properties = properties;
            self.edit_mass(body);
        }
        Ok(())
    }
}
