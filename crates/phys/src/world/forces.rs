//! Pushing bodies. Every call here wakes the body's island, unless it asks for no change at all.

use super::World;
use crate::body::STILL;
use crate::error::Error;
use crate::id::BodyId;
use crate::limits;
use crate::math::{Row, Vec2, clamp};

impl World {
    /// Sets the velocity of a body's centre of mass.
    pub fn set_velocity(&mut self, id: BodyId, velocity: Vec2) -> Result<(), Error> {
        let motion = self.movable(id)?;
        limits::vector("velocity", velocity)?;
        let spin = self.bodies.motions.velocities[motion as usize].angular();
        self.change_velocity(motion, Row::new(velocity, spin));
        Ok(())
    }

    /// Sets a body's spin, in radians a second.
    pub fn set_angular_velocity(&mut self, id: BodyId, spin: f32) -> Result<(), Error> {
        let motion = self.movable(id)?;
        limits::scalar("angular velocity", spin)?;
        let velocity = self.bodies.motions.velocities[motion as usize].linear();
        self.change_velocity(motion, Row::new(velocity, spin));
        Ok(())
    }

    /// Pushes on a body's centre of mass throughout the next tick.
    pub fn apply_force(&mut self, id: BodyId, force: Vec2) -> Result<(), Error> {
        let motion = self.movable(id)?;
        limits::vector("force", force)?;
        self.add_force(motion, Row::new(force, 0.0));
        Ok(())
    }

    /// Pushes at a point in the world throughout the next tick.
    pub fn apply_force_at(&mut self, id: BodyId, force: Vec2, point: Vec2) -> Result<(), Error> {
        let motion = self.movable(id)?;
        limits::vector("force", force)?;
        limits::point("point", point)?;
        self.add_force(motion, self.acting_at(motion, force, point));
        Ok(())
    }

    /// Twists a body throughout the next tick.
    pub fn apply_torque(&mut self, id: BodyId, torque: f32) -> Result<(), Error> {
        let motion = self.movable(id)?;
        limits::scalar("torque", torque)?;
        self.add_force(motion, Row::new(Vec2::ZERO, torque));
        Ok(())
    }

    /// Adds to a body's momentum at once.
    pub fn apply_impulse(&mut self, id: BodyId, impulse: Vec2) -> Result<(), Error> {
        let motion = self.movable(id)?;
        limits::vector("impulse", impulse)?;
        self.add_impulse(motion, Row::new(impulse, 0.0));
        Ok(())
    }

    /// Strikes a body at a point in the world.
    pub fn apply_impulse_at(&mut self, id: BodyId, impulse: Vec2, point: Vec2) -> Result<(), Error> {
        let motion = self.movable(id)?;
        limits::vector("impulse", impulse)?;
        limits::point("point", point)?;
        self.add_impulse(motion, self.acting_at(motion, impulse, point));
        Ok(())
    }

    /// Adds to a body's angular momentum at once.
    pub fn apply_angular_impulse(&mut self, id: BodyId, impulse: f32) -> Result<(), Error> {
        let motion = self.movable(id)?;
        limits::scalar("angular impulse", impulse)?;
        self.add_impulse(motion, Row::new(Vec2::ZERO, impulse));
        Ok(())
    }

    fn movable(&self, id: BodyId) -> Result<u32, Error> {
        match self.bodies.records[self.bodies.find(id)?].motion {
            STILL => Err(Error::Immovable(id)),
            motion => Ok(motion),
        }
    }

    /// A force or impulse with its moment about the centre of mass.
    pub(super) fn acting_at(&self, motion: u32, push: Vec2, point: Vec2) -> Row {
        Row::new(push, (point - self.bodies.motions.poses[motion as usize].linear()).perp_dot(push))
    }

    fn add_force(&mut self, motion: u32, force: Row) {
        let details = &mut self.bodies.motions.details[motion];
        let body = details.body;
        if force != Row::ZERO && self.bodies.records[body].enabled {
            details.force += force;
            self.rouse(body);
        }
    }

    pub(super) fn add_impulse(&mut self, motion: u32, impulse: Row) {
        let motions = &self.bodies.motions;
        let change =
            (impulse * motions.inverse_masses[motion as usize]).0.map(|part| clamp(part, f32::MIN, f32::MAX));
        self.change_velocity(motion, motions.velocities[motion as usize] + Row(change));
    }

    fn change_velocity(&mut self, motion: u32, velocity: Row) {
        let motions = &mut self.bodies.motions;
        if motions.velocities[motion as usize] != velocity {
            motions.velocities[motion as usize] =
                motions.details[motion].capped(velocity, self.tuning.max_speed);
            self.rouse(self.bodies.motions.details[motion].body);
        }
    }
}
