//! Reads a joint's definition. The builders hold the plain names.

use super::def::JointDef;
use super::settings::{JointKind, JointLimits, JointMotor, JointSpring};
use crate::id::{BodyId, JointId};
use crate::math::Vec2;

/// Its settings, read back.
impl JointDef {
    /// What it lets its bodies do.
    pub fn get_kind(&self) -> JointKind {
        self.kind
    }

    /// Its two bodies. A drag joint has only the second, and a gear has none until it is added.
    pub fn get_bodies(&self) -> [Option<BodyId>; 2] {
        self.bodies
    }

    /// Each anchor that is given in the world.
    pub fn get_anchors(&self) -> [Option<Vec2>; 2] {
        [0, 1].map(|side| (!self.anchor_is_local[side]).then_some(self.anchors[side]))
    }

    /// Each anchor that is given in its body's frame. A live joint's both are.
    pub fn get_local_anchors(&self) -> [Option<Vec2>; 2] {
        [0, 1].map(|side| self.anchor_is_local[side].then_some(self.anchors[side]))
    }

    /// Its axis, if that is given in the world.
    pub fn get_axis(&self) -> Option<Vec2> {
        (!self.axis_is_local).then_some(self.axis)
    }

    /// Its axis, if that is given in the first body's frame.
    pub fn get_local_axis(&self) -> Option<Vec2> {
        self.axis_is_local.then_some(self.axis)
    }

    /// See [`reference_angle`](Self::reference_angle). It is `None` if it is left to the default.
    pub fn get_reference_angle(&self) -> Option<f32> {
        self.reference_angle
    }

    /// See [`target`](Self::target). It is `None` if it is left to the default.
    pub fn get_target(&self) -> Option<f32> {
        self.target
    }

    /// See [`limits`](Self::limits).
    pub fn get_limits(&self) -> Option<JointLimits> {
        self.limits
    }

    /// Its [`spring`](Self::spring) or [`stiffness`](Self::stiffness).
    pub fn get_spring(&self) -> Option<JointSpring> {
        self.spring
    }

    /// Its [`linear_spring`](Self::linear_spring) or [`linear_stiffness`](Self::linear_stiffness).
    pub fn get_linear_spring(&self) -> Option<JointSpring> {
        self.linear_spring
    }

    /// See [`motor`](Self::motor).
    pub fn get_motor(&self) -> Option<JointMotor> {
        self.motor
    }

    /// See [`velocity`](Self::velocity).
    pub fn get_velocity(&self) -> Vec2 {
        self.velocity
    }

    /// See [`max_force`](Self::max_force).
    pub fn get_max_force(&self) -> f32 {
        self.max_force
    }

    /// See [`ratio`](Self::ratio).
    pub fn get_ratio(&self) -> Option<f32> {
        self.ratio
    }

    /// See [`break_force`](Self::break_force).
    pub fn get_break_force(&self) -> Option<f32> {
        self.break_force
    }

    /// See [`break_torque`](Self::break_torque).
    pub fn get_break_torque(&self) -> Option<f32> {
        self.break_torque
    }

    /// Whether it was made as a rope, a bungee or a pulley.
    pub fn get_rope(&self) -> bool {
        self.is_rope
    }

    /// The two points in the world that a pulley's rope runs over.
    pub fn get_pulley_points(&self) -> Option<[Vec2; 2]> {
        (self.kind == JointKind::Pulley).then_some(self.pulley_points)
    }

    /// A gear's first and second joint.
    pub fn get_geared_joints(&self) -> Option<[JointId; 2]> {
        self.geared
    }

    /// See [`collide_connected`](Self::collide_connected).
    pub fn get_collide_connected(&self) -> bool {
        self.collides
    }

    /// See [`user_data`](Self::user_data).
    pub fn get_user_data(&self) -> u64 {
        self.user_data
    }
}
