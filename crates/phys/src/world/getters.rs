//! Reads a world's definition, and gives back those of a live world and body.

use super::body_ref::BodyRef;
use super::def::WorldDef;
use super::state::World;
use crate::body::BodyDef;
use crate::math::Vec2;

/// Its settings, read back.
impl WorldDef {
    /// See [`gravity`](Self::gravity).
    pub fn get_gravity(&self) -> Vec2 {
        self.settings.gravity
    }

    /// See [`units_per_metre`](Self::units_per_metre).
    pub fn get_units_per_metre(&self) -> f32 {
        self.settings.units_per_metre
    }

    /// See [`tick_rate`](Self::tick_rate).
    pub fn get_tick_rate(&self) -> u32 {
        self.settings.tick_rate
    }

    /// See [`substeps`](Self::substeps).
    pub fn get_substeps(&self) -> u32 {
        self.settings.substeps
    }

    /// See [`sleep`](Self::sleep).
    pub fn get_sleep(&self) -> bool {
        self.settings.sleep
    }

    /// See [`sleep_speed`](Self::sleep_speed).
    pub fn get_sleep_speed(&self) -> f32 {
        self.settings.sleep_metres_per_second
    }

    /// See [`impact_speed`](Self::impact_speed).
    pub fn get_impact_speed(&self) -> f32 {
        self.settings.impact_metres_per_second
    }

    /// See [`max_speed`](Self::max_speed).
    pub fn get_max_speed(&self) -> f32 {
        self.settings.max_metres_per_second
    }

    /// See [`max_backlog`](Self::max_backlog).
    pub fn get_max_backlog(&self) -> u32 {
        self.settings.max_backlog
    }

    /// See [`time_scale`](Self::time_scale).
    pub fn get_time_scale(&self) -> f32 {
        self.settings.time_scale
    }

    /// See [`max_lanes`](Self::max_lanes).
    pub fn get_max_lanes(&self) -> u32 {
        self.max_lanes
    }
}

impl World {
    /// A definition that would make an empty world with the settings that this one has now.
    pub fn def(&self) -> WorldDef {
        WorldDef { settings: self.tuning.settings, max_lanes: self.scratch.max_lanes }
    }
}

impl BodyRef<'_> {
    /// A definition that would make another like it, with its present pose and velocity. Its
    /// [colliders](Self::colliders) and [joints](Self::joints) have their own.
    pub fn def(&self) -> BodyDef {
        BodyDef {
            kind: self.kind(),
            position: self.position(),
            angle: self.angle(),
            velocity: self.velocity(),
            angular_velocity: self.angular_velocity(),
            properties: self.record.properties,
            enabled: self.is_enabled(),
            user_data: self.user_data(),
        }
    }
}
