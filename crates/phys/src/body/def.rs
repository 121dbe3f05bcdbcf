//! How a caller describes a new body.

use crate::error::Error;
use crate::limits::{self, MAX_COEFFICIENT, MAX_MAGNITUDE, MAX_MASS, MIN_MASS};
use crate::math::{Spatial, Vec2, clamp, limit_length};
use crate::shape::MassProperties;
use crate::store::{Digest, Hasher, digest_as_word, digest_fields};

/// How a body moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BodyKind {
    /// Stays where it is put, whatever hits it.
    #[default]
    Fixed,
    /// Moved by gravity, forces and contacts.
    Dynamic,
    /// Moves at the velocity that you set. It pushes dynamic bodies, and passes through fixed and kinematic ones.
    Kinematic,
}

digest_as_word!(BodyKind);

/// The world axes along or about which a dynamic body cannot move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Locks {
    /// It cannot move along x.
    pub x: bool,
    /// It cannot move along y.
    pub y: bool,
    /// It cannot rotate.
    pub rotation: bool,
}

digest_fields!(Locks { x, y, rotation });

impl Locks {
    /// Nothing is locked.
    pub const NONE: Self = Self { x: false, y: false, rotation: false };
    /// Only rotation is locked, so the body stays upright.
    pub const ROTATION: Self = Self { rotation: true, ..Self::NONE };

    /// 1 where it may move, and 0 where it may not.
    pub(crate) fn freedom(self) -> Spatial {
        let free = |is_locked: bool| if is_locked { 0.0 } else { 1.0 };
        Spatial::new(Vec2::new(free(self.x), free(self.y)), free(self.rotation))
    }
}

/// Where a dynamic body's mass comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Mass {
    /// From its colliders' areas and densities. If they have no mass, it has a mass of 1 and no torque turns it.
    #[default]
    FromColliders,
    /// This total mass, distributed as its colliders' mass is.
    Total(f32),
    /// Exactly this mass, centre and inertia, whatever its colliders.
    Exact(MassProperties),
    /// Its colliders' mass and this besides, as for cargo or ballast. Here an inertia of zero is a point mass.
    Added(MassProperties),
}

impl Mass {
    pub(crate) fn applied_to(self, natural: MassProperties) -> MassProperties {
        let or_unit = |of: MassProperties| {
            if of.mass < MIN_MASS { MassProperties::new(1.0, Vec2::ZERO, 0.0) } else { of }
        };
        match self {
            Self::FromColliders => or_unit(natural),
            Self::Total(mass) => {
                let natural = or_unit(natural);
                MassProperties { mass, inertia: natural.inertia / natural.mass * mass, ..natural }
            }
            Self::Exact(exact) => exact,
            Self::Added(added) => or_unit(natural.combined(added)),
        }
    }

    fn check(self) -> Result<(), Error> {
        let (MassProperties { mass, center, inertia }, least) = match self {
            Self::Added(added) => (added, 0.0),
            _ => (self.applied_to(MassProperties::default()), MIN_MASS),
        };
        limits::within("mass", mass, least, MAX_MASS)?;
        limits::point("centre of mass", center)?;
        if inertia == 0.0 { Ok(()) } else { limits::within("inertia", inertia, MIN_MASS, MAX_MASS) }
    }
}

impl Digest for Mass {
    fn digest(&self, hasher: &mut Hasher) {
        match self {
            Self::FromColliders => hasher.word(0),
            Self::Total(mass) => [1.0, *mass].digest(hasher),
            Self::Exact(exact) => Some(*exact).digest(hasher),
            Self::Added(added) => {
                hasher.word(3);
                added.digest(hasher);
            }
        }
    }
}

/// What acts on a dynamic body in every tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ConstantForces {
    pub force: Vec2,
    /// In the body's frame.
    pub local_force: Vec2,
    pub torque: f32,
}

digest_fields!(ConstantForces { force, local_force, torque });

/// A dynamic body's own limits, beside the world's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct SpeedCaps {
    pub linear: Option<f32>,
    pub angular: Option<f32>,
}

digest_fields!(SpeedCaps { linear, angular });

impl SpeedCaps {
    pub fn applied_to(self, velocity: Spatial) -> Spatial {
        Spatial::new(
            self.linear.map_or(velocity.linear(), |most| limit_length(velocity.linear(), most)),
            self.angular.map_or(velocity.angular, |most| clamp(velocity.angular, -most, most)),
        )
    }
}

/// How a body responds to forces. It keeps these through a change of kind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BodyProperties {
    pub linear_damping: f32,
    pub angular_damping: f32,
    pub gravity_scale: f32,
    pub mass: Mass,
    pub locks: Locks,
    pub can_sleep: bool,
    pub constant: ConstantForces,
    pub caps: SpeedCaps,
}

digest_fields!(BodyProperties {
    linear_damping,
    angular_damping,
    gravity_scale,
    mass,
    locks,
    can_sleep,
    constant,
    caps
});

impl Default for BodyProperties {
    fn default() -> Self {
        Self {
            linear_damping: 0.0,
            angular_damping: 0.0,
            gravity_scale: 1.0,
            mass: Mass::FromColliders,
            locks: Locks::NONE,
            can_sleep: true,
            constant: ConstantForces::default(),
            caps: SpeedCaps::default(),
        }
    }
}

impl BodyProperties {
    pub fn check(&self) -> Result<(), Error> {
        limits::coefficient("linear damping", self.linear_damping)?;
        limits::coefficient("angular damping", self.angular_damping)?;
        limits::within("gravity scale", self.gravity_scale, -MAX_COEFFICIENT, MAX_COEFFICIENT)?;
        limits::vector("constant force", self.constant.force)?;
        limits::vector("constant local force", self.constant.local_force)?;
        limits::scalar("constant torque", self.constant.torque)?;
        limits::within("max speed", self.caps.linear.unwrap_or(0.0), 0.0, MAX_MAGNITUDE)?;
        limits::within("max angular velocity", self.caps.angular.unwrap_or(0.0), 0.0, MAX_MAGNITUDE)?;
        self.mass.check()
    }

    /// Whether its acceleration must be found anew in each substep, even outside every region.
    pub fn has_substep_forces(&self) -> bool {
        self.constant.local_force != Vec2::ZERO || self.caps != SpeedCaps::default()
    }
}

/// A body to add with [`World::add_body`](crate::World::add_body). It starts at rest on the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct BodyDef {
    pub(crate) kind: BodyKind,
    pub(crate) position: Vec2,
    pub(crate) angle: f32,
    pub(crate) velocity: Vec2,
    pub(crate) angular_velocity: f32,
    pub(crate) properties: BodyProperties,
    pub(crate) enabled: bool,
    pub(crate) user_data: u64,
}

impl BodyDef {
    /// A body of the given kind.
    pub fn new(kind: BodyKind) -> Self {
        Self {
            kind,
            position: Vec2::ZERO,
            angle: 0.0,
            velocity: Vec2::ZERO,
            angular_velocity: 0.0,
            properties: BodyProperties::default(),
            enabled: true,
            user_data: 0,
        }
    }

    /// A body that stays where it is put. It ignores the velocities set here.
    pub fn fixed() -> Self {
        Self::new(BodyKind::Fixed)
    }

    /// A body that gravity, forces and contacts move.
    pub fn dynamic() -> Self {
        Self::new(BodyKind::Dynamic)
    }

    /// A body that moves at the velocity it is given, or [to a target](crate::World::set_target_pose).
    pub fn kinematic() -> Self {
        Self::new(BodyKind::Kinematic)
    }

    /// The position of the body's origin in the world.
    pub fn position(self, position: Vec2) -> Self {
        Self { position, ..self }
    }

    /// The angle in radians, from the x axis towards the y axis.
    pub fn angle(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    /// The velocity of the centre of mass.
    pub fn velocity(self, velocity: Vec2) -> Self {
        Self { velocity, ..self }
    }

    /// The angular velocity, in radians a second.
    pub fn angular_velocity(self, angular_velocity: f32) -> Self {
        Self { angular_velocity, ..self }
    }

    /// Velocity decays as `exp(-damping × seconds)`.
    pub fn linear_damping(mut self, damping: f32) -> Self {
        self.properties.linear_damping = damping;
        self
    }

    /// Angular velocity decays as `exp(-damping × seconds)`.
    pub fn angular_damping(mut self, damping: f32) -> Self {
        self.properties.angular_damping = damping;
        self
    }

    /// The factor applied to gravity for this body.
    pub fn gravity_scale(mut self, scale: f32) -> Self {
        self.properties.gravity_scale = scale;
        self
    }

    /// A force at the centre of mass that acts in every tick. Like gravity, it lets the body sleep.
    pub fn constant_force(mut self, force: Vec2) -> Self {
        self.properties.constant.force = force;
        self
    }

    /// Like [`constant_force`](Self::constant_force), but it turns with the body, as a rocket's thrust does.
    pub fn constant_local_force(mut self, force: Vec2) -> Self {
        self.properties.constant.local_force = force;
        self
    }

    /// A torque that acts in every tick.
    pub fn constant_torque(mut self, torque: f32) -> Self {
        self.properties.constant.torque = torque;
        self
    }

    /// A dynamic body's own cap on the speed of its centre of mass, in world units a second. Reaching it sends no event.
    pub fn max_speed(mut self, speed: f32) -> Self {
        self.properties.caps.linear = Some(speed);
        self
    }

    /// A dynamic body's own cap on its angular velocity, in radians a second.
    pub fn max_angular_velocity(mut self, radians_per_second: f32) -> Self {
        self.properties.caps.angular = Some(radians_per_second);
        self
    }

    /// Overrides the mass that its colliders would give it.
    pub fn mass(mut self, mass: Mass) -> Self {
        self.properties.mass = mass;
        self
    }

    /// Locks its movement along x or y, or its rotation.
    pub fn locks(mut self, locks: Locks) -> Self {
        self.properties.locks = locks;
        self
    }

    /// Whether it may fall asleep. One that may not keeps its island awake.
    pub fn can_sleep(mut self, can_sleep: bool) -> Self {
        self.properties.can_sleep = can_sleep;
        self
    }

    /// A disabled body neither moves nor collides.
    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    /// Any number of your own, such as an entity's id. It never affects the simulation.
    pub fn user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        limits::point("position", self.position)?;
        limits::scalar("angle", self.angle)?;
        limits::vector("velocity", self.velocity)?;
        limits::scalar("angular velocity", self.angular_velocity)?;
        self.properties.check()
    }
}
