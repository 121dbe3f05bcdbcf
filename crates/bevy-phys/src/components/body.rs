//! A body, and how it moves.

use bevy::prelude::*;

use super::forces::Forces;
use super::node::PhysicsNode;
use super::synced::Synced;

/// Makes an entity a body. Its shape is its own [`Collider`](crate::Collider) and those of its descendants, down to
/// any that is a body itself. The plugin writes its `Transform`, and a write by the game teleports it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default)]
#[require(Transform, LinearVelocity, AngularVelocity, Forces, PhysicsNode, Synced)]
pub enum RigidBody {
    /// Moved by gravity, forces, contacts and joints.
    #[default]
    Dynamic,
    /// Stays where it is put.
    Static,
    /// Moves at the velocity that you set. It pushes and carries dynamic bodies.
    Kinematic,
    /// Kinematic, and travels in one tick to wherever you put its `Transform`, as a lift or an animated door does.
    KinematicPositionBased,
}

/// The velocity of a body's centre of mass, in the world's axes. Read it or set it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Default)]
pub struct LinearVelocity(pub Vec2);

/// A body's angular velocity, in radians a second anticlockwise. Read it or set it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Default)]
pub struct AngularVelocity(pub f32);

/// Velocity decays as `exp(-damping × seconds)`.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Default)]
pub struct LinearDamping(pub f32);

/// Angular velocity decays as `exp(-damping × seconds)`.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Default)]
pub struct AngularDamping(pub f32);

/// The factor applied to gravity for a body.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[reflect(Component)]
pub struct GravityScale(pub f32);

/// A cap on a dynamic body's speed.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[reflect(Component)]
pub struct MaxLinearSpeed(pub f32);

/// A cap on a dynamic body's angular velocity.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[reflect(Component)]
pub struct MaxAngularSpeed(pub f32);

/// A body's total mass, distributed as its colliders' mass is. Without it, the mass comes from their densities.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[reflect(Component)]
pub struct Mass(pub f32);

/// A mass with its centre and inertia. It takes the place of [`Mass`].
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Default)]
pub struct MassOverride {
    /// The mass.
    pub mass: f32,
    /// Its centre, in the body's frame.
    pub center: Vec2,
    /// Its moment of inertia about that centre.
    pub inertia: f32,
    /// Whether it is added to the colliders' mass, as cargo is. Otherwise it replaces that.
    pub is_added: bool,
}

/// The world axes along or about which a dynamic body cannot move.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default)]
pub struct LockedAxes {
    /// It cannot move along x.
    pub x: bool,
    /// It cannot move along y.
    pub y: bool,
    /// It cannot rotate.
    pub rotation: bool,
}

impl LockedAxes {
    /// The body stays upright.
    pub const ROTATION_LOCKED: Self = Self { x: false, y: false, rotation: true };
    /// The body can only turn.
    pub const TRANSLATION_LOCKED: Self = Self { x: true, y: true, rotation: false };
}

/// On each dynamic body that is asleep. Insert it to put a body's island to sleep, and remove it to wake that.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[component(storage = "SparseSet")]
#[reflect(Component, Default)]
pub struct Sleeping;

/// Keeps a body, and so its island, awake.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default)]
pub struct SleepingDisabled;

/// The body neither moves nor collides. The plugin inserts it on one that a [hook](crate::CollisionHooks::impact)
/// breaks, or that leaves the range of coordinates.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default)]
pub struct RigidBodyDisabled;

/// The body's `Transform` always holds its pose after the last tick.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default)]
pub struct NoInterpolation;
