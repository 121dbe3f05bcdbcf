//! Reads the definitions of bodies and colliders. The builders hold the plain names.

use super::collider::ColliderDef;
use super::def::{BodyDef, BodyKind, Locks, Mass};
use super::filter::Filter;
use super::mix::Mix;
use crate::math::Vec2;
use crate::shape::Shape;
use crate::tiles::TileGrid;

/// Its settings, read back.
impl BodyDef {
    /// Whether it is fixed, dynamic or kinematic.
    pub fn get_kind(&self) -> BodyKind {
        self.kind
    }

    /// See [`position`](Self::position).
    pub fn get_position(&self) -> Vec2 {
        self.position
    }

    /// See [`angle`](Self::angle).
    pub fn get_angle(&self) -> f32 {
        self.angle
    }

    /// See [`velocity`](Self::velocity).
    pub fn get_velocity(&self) -> Vec2 {
        self.velocity
    }

    /// See [`angular_velocity`](Self::angular_velocity).
    pub fn get_angular_velocity(&self) -> f32 {
        self.angular_velocity
    }

    /// See [`linear_damping`](Self::linear_damping).
    pub fn get_linear_damping(&self) -> f32 {
        self.properties.linear_damping
    }

    /// See [`angular_damping`](Self::angular_damping).
    pub fn get_angular_damping(&self) -> f32 {
        self.properties.angular_damping
    }

    /// See [`gravity_scale`](Self::gravity_scale).
    pub fn get_gravity_scale(&self) -> f32 {
        self.properties.gravity_scale
    }

    /// See [`mass`](Self::mass).
    pub fn get_mass(&self) -> Mass {
        self.properties.mass
    }

    /// See [`locks`](Self::locks).
    pub fn get_locks(&self) -> Locks {
        self.properties.locks
    }

    /// See [`can_sleep`](Self::can_sleep).
    pub fn get_can_sleep(&self) -> bool {
        self.properties.can_sleep
    }

    /// See [`constant_force`](Self::constant_force).
    pub fn get_constant_force(&self) -> Vec2 {
        self.properties.constant.force
    }

    /// See [`constant_local_force`](Self::constant_local_force).
    pub fn get_constant_local_force(&self) -> Vec2 {
        self.properties.constant.local_force
    }

    /// See [`constant_torque`](Self::constant_torque).
    pub fn get_constant_torque(&self) -> f32 {
        self.properties.constant.torque
    }

    /// See [`max_speed`](Self::max_speed).
    pub fn get_max_speed(&self) -> Option<f32> {
        self.properties.caps.linear
    }

    /// See [`max_angular_velocity`](Self::max_angular_velocity).
    pub fn get_max_angular_velocity(&self) -> Option<f32> {
        self.properties.caps.angular
    }

    /// See [`enabled`](Self::enabled).
    pub fn get_enabled(&self) -> bool {
        self.enabled
    }

    /// See [`user_data`](Self::user_data).
    pub fn get_user_data(&self) -> u64 {
        self.user_data
    }
}

/// Its settings, read back.
impl ColliderDef {
    /// Its shape. A tile grid's is its outer rectangle.
    pub fn get_shape(&self) -> &Shape {
        &self.shape
    }

    /// Its cells, if it is a [tile grid](Self::tiles).
    pub fn get_tiles(&self) -> Option<&TileGrid> {
        self.grid.as_ref()
    }

    /// See [`density`](Self::density).
    pub fn get_density(&self) -> f32 {
        self.material.density
    }

    /// See [`friction`](Self::friction).
    pub fn get_friction(&self) -> f32 {
        self.material.friction
    }

    /// See [`restitution`](Self::restitution).
    pub fn get_restitution(&self) -> f32 {
        self.material.restitution
    }

    /// See [`friction_mix`](Self::friction_mix).
    pub fn get_friction_mix(&self) -> Mix {
        self.material.friction_mix
    }

    /// See [`restitution_mix`](Self::restitution_mix).
    pub fn get_restitution_mix(&self) -> Mix {
        self.material.restitution_mix
    }

    /// See [`rolling_resistance`](Self::rolling_resistance).
    pub fn get_rolling_resistance(&self) -> f32 {
        self.material.rolling_resistance
    }

    /// See [`surface_speed`](Self::surface_speed).
    pub fn get_surface_speed(&self) -> f32 {
        self.material.surface_speed
    }

    /// See [`one_way`](Self::one_way). It is `None` if it is solid all round.
    pub fn get_one_way(&self) -> Option<Vec2> {
        Some(self.role.one_way).filter(|&up| up != Vec2::ZERO)
    }

    /// See [`sensor`](Self::sensor).
    pub fn get_sensor(&self) -> bool {
        self.role.is_sensor
    }

    /// See [`contact_events`](Self::contact_events).
    pub fn get_contact_events(&self) -> bool {
        self.role.contact_events
    }

    /// See [`asks_hooks`](Self::asks_hooks).
    pub fn get_asks_hooks(&self) -> bool {
        self.role.asks_hooks
    }

    /// See [`filter`](Self::filter).
    pub fn get_filter(&self) -> Filter {
        self.filter
    }

    /// See [`user_data`](Self::user_data).
    pub fn get_user_data(&self) -> u64 {
        self.user_data
    }
}

impl PartialEq for ColliderDef {
    fn eq(&self, other: &Self) -> bool {
        let Self { shape, grid, material, role, filter, user_data } = self;
        (shape, material, role, filter, user_data, grid)
            == (&other.shape, &other.material, &other.role, &other.filter, &other.user_data, &other.grid)
    }
}

/// Its settings, read back.
impl Filter {
    /// See [`layers`](Self::layers).
    pub fn get_layers(&self) -> u32 {
        self.layers
    }

    /// See [`mask`](Self::mask).
    pub fn get_mask(&self) -> u32 {
        self.mask
    }

    /// See [`group`](Self::group).
    pub fn get_group(&self) -> i32 {
        self.group
    }
}
