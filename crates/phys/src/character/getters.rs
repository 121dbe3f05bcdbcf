//! Reads a character's definition. The builders hold the plain names.

use super::def::CharacterDef;
use crate::body::{ColliderDef, Filter};
use crate::math::Vec2;
use crate::shape::Shape;

/// Its settings, read back.
impl CharacterDef {
    /// See [`shape`](Self::shape).
    pub fn get_shape(&self) -> &Shape {
        &self.collider.shape
    }

    /// See [`collider`](Self::collider).
    pub fn get_collider(&self) -> &ColliderDef {
        &self.collider
    }

    /// See [`position`](Self::position).
    pub fn get_position(&self) -> Vec2 {
        self.position
    }

    /// See [`angle`](Self::angle).
    pub fn get_angle(&self) -> f32 {
        self.angle
    }

    /// See [`up`](Self::up). It is `None` if it is left to the default.
    pub fn get_up(&self) -> Option<Vec2> {
        self.up
    }

    /// See [`max_slope`](Self::max_slope).
    pub fn get_max_slope(&self) -> f32 {
        self.max_slope
    }

    /// See [`step_height`](Self::step_height). It is `None` if it is left to the default.
    pub fn get_step_height(&self) -> Option<f32> {
        self.step_height
    }

    /// See [`snap_distance`](Self::snap_distance). It is `None` if it is left to the default.
    pub fn get_snap_distance(&self) -> Option<f32> {
        self.snap_distance
    }

    /// See [`max_lift`](Self::max_lift). It is `None` if it is left to the default.
    pub fn get_max_lift(&self) -> Option<f32> {
        self.max_lift
    }

    /// See [`push_force`](Self::push_force).
    pub fn get_push_force(&self) -> f32 {
        self.push_force
    }

    /// See [`filter`](Self::filter).
    pub fn get_filter(&self) -> Filter {
        self.collider.filter
    }

    /// See [`user_data`](Self::user_data).
    pub fn get_user_data(&self) -> u64 {
        self.user_data
    }
}
