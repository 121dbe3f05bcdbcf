//! What a collider is made of, and what it touches. Each goes on the collider's entity.

use bevy::prelude::*;

use crate::CoefficientCombine;

/// Mass per square world unit. The default is 1.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[reflect(Component)]
pub struct ColliderDensity(pub f32);

/// A collider without it uses its body's, or else 0.6.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
pub struct Friction {
    /// The coefficient of friction.
    pub coefficient: f32,
    /// How a contact combines its two. By default it takes their geometric mean.
    #[reflect(ignore)]
    pub combine_rule: CoefficientCombine,
}

impl Friction {
    /// No friction.
    pub const ZERO: Self = Self::new(0.0);

    /// This coefficient, with the standard rule.
    pub const fn new(coefficient: f32) -> Self {
        Self { coefficient, combine_rule: CoefficientCombine::Standard }
    }

    /// Replaces the rule.
    pub const fn with_combine_rule(self, combine_rule: CoefficientCombine) -> Self {
        Self { combine_rule, ..self }
    }
}

/// A collider without it uses its body's, or else does not bounce.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
pub struct Restitution {
    /// The share of the approach speed that a bounce gives back, from 0 to 1.
    pub coefficient: f32,
    /// How a contact combines its two. By default it takes the larger.
    #[reflect(ignore)]
    pub combine_rule: CoefficientCombine,
}

impl Restitution {
    /// This coefficient, with the standard rule.
    pub const fn new(coefficient: f32) -> Self {
        Self { coefficient, combine_rule: CoefficientCombine::Standard }
    }

    /// Replaces the rule.
    pub const fn with_combine_rule(self, combine_rule: CoefficientCombine) -> Self {
        Self { combine_rule, ..self }
    }
}

/// Rolling is resisted by a torque of this × the radius × the normal force.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Default)]
pub struct RollingResistance(pub f32);

/// Makes a collider a conveyor, whose top moves along +x at this speed.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Default)]
pub struct SurfaceSpeed(pub f32);

/// Makes a collider solid only from the side that this points to, in the entity's frame.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[reflect(Component)]
pub struct OneWay(pub Vec2);

/// The collider stops nothing and has no mass. It always reports [collisions](crate::CollisionStart).
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default)]
pub struct Sensor;

/// Takes a collider, with its mass, out of the simulation.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default)]
pub struct ColliderDisabled;

/// A solid collider's [collisions](crate::CollisionStart) are reported. One of a pair is enough.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default)]
pub struct CollisionEventsEnabled;

/// The collider's contacts are passed to the [`CollisionHooks`](crate::CollisionHooks) in every tick.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default)]
pub struct ActiveCollisionHooks;

/// Two colliders touch if each is a member of a layer in the other's filters.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component, Default)]
pub struct CollisionLayers {
    /// The layers that it is on, one bit each. By default, the first.
    pub memberships: u32,
    /// The layers that it touches. By default, all.
    pub filters: u32,
    /// Whatever their layers, two of the same positive group always touch, and two of the same negative group never.
    pub group: i32,
}

impl Default for CollisionLayers {
    fn default() -> Self {
        Self::new(1, u32::MAX)
    }
}

impl CollisionLayers {
    /// These layers, and no group.
    pub const fn new(memberships: u32, filters: u32) -> Self {
        Self { memberships, filters, group: 0 }
    }

    /// Replaces the group.
    pub const fn with_group(self, group: i32) -> Self {
        Self { group, ..self }
    }

    pub(crate) fn filter(self) -> phys::Filter {
        phys::Filter::default().layers(self.memberships).mask(self.filters).group(self.group)
    }
}
