//! Moving and pushing bodies. Only a dynamic body takes forces and impulses.
//! A call here wakes the body's island, unless it asks for no change at all or its name says otherwise.

use super::state::World;
use crate::body::BodyKind;
use crate::error::Error;
use crate::event::Event;
use crate::id::BodyId;
use crate::limits;
use crate::math::{Spatial, Transform, Vec2, wrap_angle};

impl World {
    /// Sets the velocity of a body's centre of mass.
    pub fn set_velocity(&mut self, id: BodyId, velocity: Vec2) -> Result<(), Error> {
        let motion = self.movable(id)?;
        limits::vector("velocity", velocity)?;
        let spin = self.bodies.motions.velocities[motion as usize].angular;
        self.change_velocity(motion, Spatial::new(velocity, spin));
        Ok(())
    }

    /// Sets a body's angular velocity, in radians a second.
    pub fn set_angular_velocity(&mut self, id: BodyId, spin: f32) -> Result<(), Error> {
        let motion = self.movable(id)?;
        limits::scalar("angular velocity", spin)?;
        let velocity = self.bodies.motions.velocities[motion as usize].linear();
        self.change_velocity(motion, Spatial::new(velocity, spin));
        Ok(())
    }

    /// Gives a kinematic body the velocity that brings its origin to a pose in the next tick, carrying and
    /// pushing things on its way. Then it stops. It turns the shorter way, and keeps to the speed cap.
    pub fn set_target_pose(&mut self, id: BodyId, position: Vec2, angle: f32) -> Result<(), Error> {
        let motion = self.motion_of(id, |kind| kind == BodyKind::Kinematic)?;
        limits::point("position", position)?;
        limits::scalar("angle", angle)?;
        let pose = self.bodies.motions.poses[motion as usize];
        let center =
            Transform::new(position, angle).apply(self.bodies.motions.caches[motion as usize].local_center());
        let travel =
            Spatial::new(center - pose.position(), wrap_angle(wrap_angle(angle) - wrap_angle(pose.angle)));
        self.change_velocity(motion, travel * self.tuning.ticks_per_second);
        self.bodies.motions.residuals[motion as usize] = Spatial::ZERO;
        self.bodies.motions.targeted.insert(motion);
        Ok(())
    }

    /// Applies a force at a body's centre of mass throughout the next tick.
    pub fn apply_force(&mut self, id: BodyId, force: Vec2) -> Result<(), Error> {
        let motion = self.dynamic(id)?;
        limits::vector("force", force)?;
        self.add_force(motion, Spatial::new(force, 0.0));
        Ok(())
    }

    /// Applies a force at a point in the world throughout the next tick.
    pub fn apply_force_at(&mut self, id: BodyId, force: Vec2, point: Vec2) -> Result<(), Error> {
        let motion = self.dynamic(id)?;
        limits::vector("force", force)?;
        limits::point("point", point)?;
        self.add_force(motion, self.acting_at(motion, force, point));
        Ok(())
    }

    /// Applies a torque to a body throughout the next tick.
    pub fn apply_torque(&mut self, id: BodyId, torque: f32) -> Result<(), Error> {
        let motion = self.dynamic(id)?;
        limits::scalar("torque", torque)?;
        self.add_force(motion, Spatial::new(Vec2::ZERO, torque));
        Ok(())
    }

    /// Like [`apply_force`](Self::apply_force), but it passes over a sleeping body, and does not keep one awake that is
    /// at rest. It suits a force that you apply in every tick.
    pub fn apply_force_if_awake(&mut self, id: BodyId, force: Vec2) -> Result<(), Error> {
        let motion = self.dynamic(id)?;
        limits::vector("force", force)?;
        self.add_force_if_awake(motion, Spatial::new(force, 0.0));
        Ok(())
    }

    /// [`apply_force_if_awake`](Self::apply_force_if_awake), at a point in the world.
    pub fn apply_force_at_if_awake(&mut self, id: BodyId, force: Vec2, point: Vec2) -> Result<(), Error> {
        let motion = self.dynamic(id)?;
        limits::vector("force", force)?;
        limits::point("point", point)?;
        self.add_force_if_awake(motion, self.acting_at(motion, force, point));
        Ok(())
    }

    /// [`apply_force_if_awake`](Self::apply_force_if_awake), for a torque.
    pub fn apply_torque_if_awake(&mut self, id: BodyId, torque: f32) -> Result<(), Error> {
        let motion = self.dynamic(id)?;
        limits::scalar("torque", torque)?;
        self.add_force_if_awake(motion, Spatial::new(Vec2::ZERO, torque));
        Ok(())
    }

    /// Applies an impulse at a body's centre of mass. Its velocity changes immediately.
    pub fn apply_impulse(&mut self, id: BodyId, impulse: Vec2) -> Result<(), Error> {
        let motion = self.dynamic(id)?;
        limits::vector("impulse", impulse)?;
        self.add_impulse(motion, Spatial::new(impulse, 0.0));
        Ok(())
    }

    /// Applies an impulse at a point in the world. The body's velocity and angular velocity change immediately.
    pub fn apply_impulse_at(&mut self, id: BodyId, impulse: Vec2, point: Vec2) -> Result<(), Error> {
        let motion = self.dynamic(id)?;
        limits::vector("impulse", impulse)?;
        limits::point("point", point)?;
        self.add_impulse(motion, self.acting_at(motion, impulse, point));
        Ok(())
    }

    /// Applies an angular impulse. The body's angular velocity changes immediately.
    pub fn apply_angular_impulse(&mut self, id: BodyId, impulse: f32) -> Result<(), Error> {
        let motion = self.dynamic(id)?;
        limits::scalar("angular impulse", impulse)?;
        self.add_impulse(motion, Spatial::new(Vec2::ZERO, impulse));
        Ok(())
    }

    fn movable(&self, id: BodyId) -> Result<u32, Error> {
        self.motion_of(id, |kind| kind != BodyKind::Fixed)
    }

    pub(super) fn dynamic(&self, id: BodyId) -> Result<u32, Error> {
        self.motion_of(id, |kind| kind == BodyKind::Dynamic)
    }

    fn motion_of(&self, id: BodyId, suits: impl Fn(BodyKind) -> bool) -> Result<u32, Error> {
        let record = &self.bodies.records[self.bodies.find(id)?];
        let is_character = self.bodies.motions.details[record.motion].is_character;
        if suits(record.kind) && !is_character { Ok(record.motion) } else { Err(Error::Immovable(id)) }
    }

    /// A force or impulse with its moment about the centre of mass.
    pub(super) fn acting_at(&self, motion: u32, push: Vec2, point: Vec2) -> Spatial {
        Spatial::new(push, (point - self.bodies.motions.poses[motion as usize].position()).perp_dot(push))
    }

    fn add_force(&mut self, motion: u32, force: Spatial) {
        let body = self.bodies.motions.details[motion].body;
        if force != Spatial::ZERO && self.bodies.records[body].enabled {
            self.bodies.motions.add_force(motion, force, &self.tuning);
            self.wake_body(body);
        }
    }

    fn add_force_if_awake(&mut self, motion: u32, force: Spatial) {
        if force != Spatial::ZERO && self.bodies.motions.awake.contains(motion) {
            self.bodies.motions.add_force(motion, force, &self.tuning);
            self.fit_prediction(motion);
        }
    }

    pub(super) fn add_impulse(&mut self, motion: u32, impulse: Spatial) {
        let motions = &self.bodies.motions;
        let change = (impulse * motions.inverse_masses[motion as usize]).saturated();
        self.change_velocity(motion, motions.velocities[motion as usize] + change);
    }

    fn change_velocity(&mut self, motion: u32, velocity: Spatial) {
        let (body, old) =
            (self.bodies.motions.details[motion].body, self.bodies.motions.velocities[motion as usize]);
        self.bodies.motions.forget_target(motion);
        self.bodies.finish(body);
        self.put_velocity(motion, velocity);
        if self.bodies.motions.velocities[motion as usize] != old {
            self.wake_body(body);
        }
    }

    /// Stores a velocity, held to the body's locks and the speed caps.
    pub(super) fn put_velocity(&mut self, motion: u32, velocity: Spatial) {
        let details = &self.bodies.motions.details[motion];
        let wanted = self.bodies.restricted(details.body, velocity);
        let capped = self.bodies.motions.caches[motion as usize].capped(wanted, self.tuning.max_speed);
        if capped != wanted {
            self.event_log.note_once(Event::SpeedCapped(self.bodies.id(details.body)));
        }
        self.bodies.motions.velocities[motion as usize] = capped;
    }
}
