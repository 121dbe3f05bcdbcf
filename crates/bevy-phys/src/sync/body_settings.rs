//! A body's components, as settings of the engine.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use phys::{BodyDef, BodyId, BodyKind, Locks, MassProperties};

use super::Editor;
use crate::prelude::*;

/// What sort of body an entity is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Body(RigidBody),
    /// Its settings, without its input.
    Character(CharacterController),
}

impl Role {
    pub const STATIC: Self = Self::Body(RigidBody::Static);

    pub fn is_character(self) -> bool {
        matches!(self, Self::Character(_))
    }

    pub fn kind(self) -> BodyKind {
        match self {
            Self::Body(RigidBody::Dynamic) => BodyKind::Dynamic,
            Self::STATIC => BodyKind::Fixed,
            _ => BodyKind::Kinematic,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BodySettings {
    linear_damping: f32,
    angular_damping: f32,
    gravity_scale: f32,
    mass: phys::Mass,
    locks: Locks,
    can_sleep: bool,
    force: phys::Vec2,
    local_force: phys::Vec2,
    torque: f32,
    max_speed: Option<f32>,
    max_angular_velocity: Option<f32>,
    pub is_enabled: bool,
}

#[derive(QueryData)]
pub(super) struct BodyComponents {
    body: Option<&'static RigidBody>,
    character: Option<&'static CharacterController>,
    velocity: Option<&'static LinearVelocity>,
    angular_velocity: Option<&'static AngularVelocity>,
    linear_damping: Option<&'static LinearDamping>,
    angular_damping: Option<&'static AngularDamping>,
    gravity_scale: Option<&'static GravityScale>,
    mass: Option<&'static Mass>,
    mass_override: Option<&'static MassOverride>,
    locks: Option<&'static LockedAxes>,
    force: Option<&'static ConstantForce>,
    local_force: Option<&'static ConstantLocalForce>,
    torque: Option<&'static ConstantTorque>,
    max_speed: Option<&'static MaxLinearSpeed>,
    max_angular_velocity: Option<&'static MaxAngularSpeed>,
    cannot_sleep: Has<SleepingDisabled>,
    is_disabled: Has<RigidBodyDisabled>,
}

impl BodyComponentsItem<'_, '_> {
    pub fn role(&self) -> Option<Role> {
        let settings =
            |&character| CharacterController { translation: None, drop_through: false, ..character };
        self.character.map(settings).map(Role::Character).or(self.body.copied().map(Role::Body))
    }

    pub fn velocities(&self) -> (Vec2, f32) {
        (self.velocity.map_or(Vec2::ZERO, |it| it.0), self.angular_velocity.map_or(0.0, |it| it.0))
    }

    pub fn settings(&self) -> BodySettings {
        let LockedAxes { x, y, rotation } = self.locks.copied().unwrap_or_default();
        let mass = match (self.mass_override, self.mass) {
            (Some(&MassOverride { mass, center, inertia, is_added }), _) => {
                let properties = MassProperties::new(mass, center.to_phys(), inertia);
                if is_added { phys::Mass::Added(properties) } else { phys::Mass::Exact(properties) }
            }
            (None, Some(&Mass(total))) => phys::Mass::Total(total),
            (None, None) => phys::Mass::FromColliders,
        };
        BodySettings {
            linear_damping: self.linear_damping.map_or(0.0, |it| it.0),
            angular_damping: self.angular_damping.map_or(0.0, |it| it.0),
            gravity_scale: self.gravity_scale.map_or(1.0, |it| it.0),
            mass,
            locks: Locks { x, y, rotation },
            can_sleep: !self.cannot_sleep,
            force: self.force.map_or(Vec2::ZERO, |it| it.0).to_phys(),
            local_force: self.local_force.map_or(Vec2::ZERO, |it| it.0).to_phys(),
            torque: self.torque.map_or(0.0, |it| it.0),
            max_speed: self.max_speed.map(|it| it.0),
            max_angular_velocity: self.max_angular_velocity.map(|it| it.0),
            is_enabled: !self.is_disabled,
        }
    }
}

impl BodySettings {
    /// Those of a body that the engine has just made from a character's definition.
    pub const OF_NEW_CHARACTER: Self = Self {
        linear_damping: 0.0,
        angular_damping: 0.0,
        gravity_scale: 1.0,
        mass: phys::Mass::FromColliders,
        locks: Locks::NONE,
        can_sleep: true,
        force: phys::Vec2::ZERO,
        local_force: phys::Vec2::ZERO,
        torque: 0.0,
        max_speed: None,
        max_angular_velocity: None,
        is_enabled: true,
    };

    pub fn def(&self, kind: BodyKind) -> BodyDef {
        let def = BodyDef::new(kind)
            .linear_damping(self.linear_damping)
            .angular_damping(self.angular_damping)
            .gravity_scale(self.gravity_scale)
            .mass(self.mass)
            .locks(self.locks)
            .can_sleep(self.can_sleep)
            .constant_force(self.force)
            .constant_local_force(self.local_force)
            .constant_torque(self.torque)
            .enabled(self.is_enabled);
        let def = self.max_speed.map_or(def, |speed| def.max_speed(speed));
        self.max_angular_velocity.map_or(def, |speed| def.max_angular_velocity(speed))
    }
}

impl Editor<'_> {
    /// Applies each setting that differs. One that is refused keeps its old value in `applied`.
    pub(super) fn edit_settings(
        &mut self,
        entity: Entity,
        id: BodyId,
        applied: &mut BodySettings,
        wanted: &BodySettings,
    ) {
        macro_rules! apply {
            ($field:ident, $source:literal, $method:ident($($argument:expr),*)) => {
                if applied.$field != wanted.$field
                    && self.reports.check(entity, $source, self.engine.$method(id, $($argument),*)).is_some()
                {
                    applied.$field = wanted.$field;
                    self.touched.push(id);
                }
            };
        }
        apply!(linear_damping, "LinearDamping", set_damping(wanted.linear_damping, applied.angular_damping));
        apply!(
            angular_damping,
            "AngularDamping",
            set_damping(applied.linear_damping, wanted.angular_damping)
        );
        apply!(gravity_scale, "GravityScale", set_gravity_scale(wanted.gravity_scale));
        apply!(mass, "Mass", set_mass(wanted.mass));
        apply!(locks, "LockedAxes", set_locks(wanted.locks));
        apply!(can_sleep, "SleepingDisabled", set_can_sleep(wanted.can_sleep));
        apply!(force, "ConstantForce", set_constant_force(wanted.force));
        apply!(local_force, "ConstantLocalForce", set_constant_local_force(wanted.local_force));
        apply!(torque, "ConstantTorque", set_constant_torque(wanted.torque));
        apply!(max_speed, "MaxLinearSpeed", set_body_max_speed(wanted.max_speed));
        apply!(
            max_angular_velocity,
            "MaxAngularSpeed",
            set_max_angular_velocity(wanted.max_angular_velocity)
        );
        apply!(is_enabled, "RigidBodyDisabled", set_enabled(wanted.is_enabled));
    }
}
