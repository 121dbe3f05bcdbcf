//! The form of a region. Each kind starts with the settings that its constructor gives it.

use serde::{Deserialize, Serialize};

use super::fields::{required, serde_by_remote};
use super::form::form;
use crate::math::Vec2;
use crate::region::{Falloff, RegionDef, RegionKind};
use crate::shape::Shape;

form! {
    RegionForm for RegionDef;
    new {
        kind: RegionKind = RegionDef::get_kind;
        shape: Shape = |def| def.get_shape().clone();
    }
    start = |form| {
        let shape = required("shape", form.shape.clone())?;
        Ok(match required("kind", form.kind)? {
            RegionKind::Water => RegionDef::water(shape, 0.0),
            RegionKind::Wind => RegionDef::wind(shape, Vec2::ZERO, 0.0),
            RegionKind::Gravity => RegionDef::gravity(shape, Vec2::ZERO),
            RegionKind::PointGravity => RegionDef::point_gravity(shape, Vec2::ZERO, 0.0, 0.0),
        })
    };
    settings {
        position: Vec2 = RegionDef::get_position => RegionDef::position;
        angle: f32 = RegionDef::get_angle => RegionDef::angle;
        density: f32 = RegionDef::get_density => RegionDef::density;
        velocity: Vec2 = RegionDef::get_velocity => RegionDef::velocity;
        drag: f32 = RegionDef::get_drag => RegionDef::drag;
        damping: f32 = RegionDef::get_damping => RegionDef::damping;
        acceleration: Vec2 = RegionDef::get_acceleration => RegionDef::acceleration;
        center: Vec2 = RegionDef::get_center => |mut def, center| { def.field.center = center; def };
        strength: f32 = RegionDef::get_strength => RegionDef::strength;
        radius: f32 = RegionDef::get_radius => |mut def, radius| { def.field.radius = radius; def };
        falloff: Falloff = RegionDef::get_falloff => RegionDef::falloff;
        replaces_gravity: bool = RegionDef::get_replaces_gravity => RegionDef::replaces_gravity;
        mask: u32 = RegionDef::get_mask => RegionDef::mask;
        user_data: u64 = RegionDef::get_user_data => RegionDef::user_data;
    }
    check = RegionDef::check;
}

// Formats with no names store a variant's index, so a new one goes last.

#[derive(Serialize, Deserialize)]
#[serde(remote = "RegionKind", rename = "RegionKind", rename_all = "snake_case")]
enum RegionKindForm {
    Water,
    Wind,
    Gravity,
    PointGravity,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Falloff", rename = "Falloff", rename_all = "snake_case")]
enum FalloffForm {
    InverseSquare,
    Inverse,
    Constant,
}

serde_by_remote!(RegionKindForm for RegionKind);
serde_by_remote!(FalloffForm for Falloff);
