//! The form of a character.

use super::fields::required;
use super::form::form;
use crate::body::ColliderDef;
use crate::character::CharacterDef;
use crate::math::Vec2;
use crate::shape::Shape;
use crate::world::{World, WorldDef};

form! {
    CharacterForm for CharacterDef;
    new {
        collider: ColliderDef = |def| def.get_collider().clone();
    }
    start = |form| {
        let collider = required("collider", form.collider.clone())?;
        Ok(CharacterDef::new(Shape::unit_circle()).collider(|_| collider))
    };
    settings {
        position: Vec2 = CharacterDef::get_position => CharacterDef::position;
        angle: f32 = CharacterDef::get_angle => CharacterDef::angle;
        up: Vec2 = CharacterDef::get_up => CharacterDef::up;
        max_slope: f32 = CharacterDef::get_max_slope => CharacterDef::max_slope;
        step_height: f32 = CharacterDef::get_step_height => CharacterDef::step_height;
        snap_distance: f32 = CharacterDef::get_snap_distance => CharacterDef::snap_distance;
        max_lift: f32 = CharacterDef::get_max_lift => CharacterDef::max_lift;
        push_force: f32 = CharacterDef::get_push_force => CharacterDef::push_force;
        user_data: u64 = CharacterDef::get_user_data => CharacterDef::user_data;
    }
    check = |def| World::new(WorldDef::default())?.add_character(def.clone()).map(drop);
}
