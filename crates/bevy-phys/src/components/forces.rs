//! Pushing a dynamic body.

use bevy::prelude::*;

/// A force at the centre of mass that acts in every tick. Like gravity, it lets the body sleep.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Default)]
pub struct ConstantForce(pub Vec2);

/// Like [`ConstantForce`], but it turns with the body, as a rocket's thrust does.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Default)]
pub struct ConstantLocalForce(pub Vec2);

/// A torque that acts in every tick.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Default)]
pub struct ConstantTorque(pub f32);

/// Forces and impulses for the next tick alone. Every [`RigidBody`](crate::RigidBody) has it. Vectors and points are
/// in the world. The order of the calls does not affect the result, even by rounding.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Forces {
    pub(crate) pushes: Vec<Push>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Push {
    pub kind: PushKind,
    /// A torque or angular impulse is in x.
    pub amount: Vec2,
    pub point: Vec2,
}

/// Impulses come before forces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum PushKind {
    Impulse,
    ImpulseAt,
    AngularImpulse,
    Force,
    ForceAt,
    ForceIfAwake,
    Torque,
}

impl Forces {
    /// A force at the centre of mass. It wakes the body.
    pub fn apply_force(&mut self, force: Vec2) -> &mut Self {
        self.push(PushKind::Force, force, Vec2::ZERO)
    }

    /// A force at a point.
    pub fn apply_force_at_point(&mut self, force: Vec2, point: Vec2) -> &mut Self {
        self.push(PushKind::ForceAt, force, point)
    }

    /// A force at the centre of mass that lets the body sleep, and does nothing while it does.
    pub fn apply_force_if_awake(&mut self, force: Vec2) -> &mut Self {
        self.push(PushKind::ForceIfAwake, force, Vec2::ZERO)
    }

    /// A torque.
    pub fn apply_torque(&mut self, torque: f32) -> &mut Self {
        self.push(PushKind::Torque, Vec2::new(torque, 0.0), Vec2::ZERO)
    }

    /// An impulse at the centre of mass. The velocity changes when the tick begins.
    pub fn apply_linear_impulse(&mut self, impulse: Vec2) -> &mut Self {
        self.push(PushKind::Impulse, impulse, Vec2::ZERO)
    }

    /// An impulse at a point.
    pub fn apply_linear_impulse_at_point(&mut self, impulse: Vec2, point: Vec2) -> &mut Self {
        self.push(PushKind::ImpulseAt, impulse, point)
    }

    /// An angular impulse.
    pub fn apply_angular_impulse(&mut self, impulse: f32) -> &mut Self {
        self.push(PushKind::AngularImpulse, Vec2::new(impulse, 0.0), Vec2::ZERO)
    }

    fn push(&mut self, kind: PushKind, amount: Vec2, point: Vec2) -> &mut Self {
        self.pushes.push(Push { kind, amount, point });
        self
    }
}
