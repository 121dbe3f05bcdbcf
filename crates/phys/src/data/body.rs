//! The forms of bodies and colliders.

use serde::{Deserialize, Serialize};

use super::fields::{Fault, Fields, exclusive, required, serde_by_remote};
use super::form::form;
use crate::body::{BodyDef, BodyKind, ColliderDef, Filter, Locks, Mass, Mix};
use crate::math::{Pose, Vec2};
use crate::shape::{MassProperties, Shape};
use crate::tiles::TileGrid;

form! {
    BodyForm for BodyDef;
    new {
        kind: BodyKind = BodyDef::get_kind;
    }
    start = |form| Ok(BodyDef::new(form.kind.unwrap_or_default()));
    settings {
        position: Vec2 = BodyDef::get_position => BodyDef::position;
        angle: f32 = BodyDef::get_angle => BodyDef::angle;
        velocity: Vec2 = BodyDef::get_velocity => BodyDef::velocity;
        angular_velocity: f32 = BodyDef::get_angular_velocity => BodyDef::angular_velocity;
        linear_damping: f32 = BodyDef::get_linear_damping => BodyDef::linear_damping;
        angular_damping: f32 = BodyDef::get_angular_damping => BodyDef::angular_damping;
        gravity_scale: f32 = BodyDef::get_gravity_scale => BodyDef::gravity_scale;
        mass: Mass = BodyDef::get_mass => BodyDef::mass;
        locks: Locks = BodyDef::get_locks => BodyDef::locks;
        can_sleep: bool = BodyDef::get_can_sleep => BodyDef::can_sleep;
        constant_force: Vec2 = BodyDef::get_constant_force => BodyDef::constant_force;
        constant_local_force: Vec2 = BodyDef::get_constant_local_force => BodyDef::constant_local_force;
        constant_torque: f32 = BodyDef::get_constant_torque => BodyDef::constant_torque;
        max_speed: f32 = BodyDef::get_max_speed => BodyDef::max_speed;
        max_angular_velocity: f32 = BodyDef::get_max_angular_velocity => BodyDef::max_angular_velocity;
        enabled: bool = BodyDef::get_enabled => BodyDef::enabled;
        user_data: u64 = BodyDef::get_user_data => BodyDef::user_data;
    }
    check = BodyDef::check;
}

form! {
    ColliderForm for ColliderDef;
    new {
        shape: Shape = |def| def.get_tiles().is_none().then(|| def.get_shape().clone());
        tiles: TileGrid = |def| def.get_tiles().cloned();
    }
    start = |form| {
        exclusive(["shape", "tiles"], &form.shape, &form.tiles)?;
        match form.tiles.clone() {
            Some(grid) => Ok(ColliderDef::tiles(grid)),
            None => required("shape", form.shape.clone()).map(ColliderDef::new),
        }
    };
    settings {
        density: f32 = ColliderDef::get_density => ColliderDef::density;
        friction: f32 = ColliderDef::get_friction => ColliderDef::friction;
        restitution: f32 = ColliderDef::get_restitution => ColliderDef::restitution;
        friction_mix: Mix = ColliderDef::get_friction_mix => ColliderDef::friction_mix;
        restitution_mix: Mix = ColliderDef::get_restitution_mix => ColliderDef::restitution_mix;
        rolling_resistance: f32 = ColliderDef::get_rolling_resistance => ColliderDef::rolling_resistance;
        surface_speed: f32 = ColliderDef::get_surface_speed => ColliderDef::surface_speed;
        one_way: Vec2 = ColliderDef::get_one_way => ColliderDef::one_way;
        sensor: bool = ColliderDef::get_sensor => ColliderDef::sensor;
        contact_events: bool = ColliderDef::get_contact_events => ColliderDef::contact_events;
        asks_hooks: bool = ColliderDef::get_asks_hooks => ColliderDef::asks_hooks;
        filter: Filter = ColliderDef::get_filter => ColliderDef::filter;
        user_data: u64 = ColliderDef::get_user_data => ColliderDef::user_data;
    }
    check = |def| def.clone().checked(true).map(drop);
}

/// A collider with no shape of its own, as a chain's links have.
#[derive(Clone)]
pub(super) struct LinkCollider(pub ColliderDef);

impl Serialize for LinkCollider {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ColliderForm { shape: None, ..ColliderForm::of(&self.0) }.write(serializer)
    }
}

impl<'de> Deserialize<'de> for LinkCollider {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        ColliderForm::read(deserializer, |form| match form {
            ColliderForm { shape: None, tiles: None, .. } => {
                ColliderForm { shape: Some(Shape::unit_circle()), ..form }.build().map(Self)
            }
            _ => Err(Fault::from("a chain's links get their shape from its path and thickness")),
        })
    }
}

form! {
    FilterForm for Filter;
    new {}
    start = |_| Ok(Filter::default());
    settings {
        layers: u32 = Filter::get_layers => Filter::layers;
        mask: u32 = Filter::get_mask => Filter::mask;
        group: i32 = Filter::get_group => Filter::group;
    }
    check = |_| Ok(());
}

form! {
    LocksForm for Locks;
    new {}
    start = |_| Ok(Locks::NONE);
    settings {
        x: bool = |locks| locks.x => |locks, x| Locks { x, ..locks };
        y: bool = |locks| locks.y => |locks, y| Locks { y, ..locks };
        rotation: bool = |locks| locks.rotation => |locks, rotation| Locks { rotation, ..locks };
    }
    check = |_| Ok(());
}

form! {
    MassPropertiesForm for MassProperties;
    new {
        mass: f32 = |own| own.mass;
    }
    start = |form| Ok(MassProperties::new(required("mass", form.mass)?, Vec2::ZERO, 0.0));
    settings {
        center: Vec2 = |own| own.center => |own, center| MassProperties { center, ..own };
        inertia: f32 = |own| own.inertia => |own, inertia| MassProperties { inertia, ..own };
    }
    check = |_| Ok(());
}

form! {
    PoseForm for Pose;
    new {}
    start = |_| Ok(Pose::default());
    settings {
        position: Vec2 = |pose| pose.position => |pose, position| Pose { position, ..pose };
        angle: f32 = |pose| pose.angle => |pose, angle| Pose { angle, ..pose };
    }
    check = |_| Ok(());
}

// Formats with no names store a variant's index, so a new one goes last.

#[derive(Serialize, Deserialize)]
#[serde(remote = "BodyKind", rename = "BodyKind", rename_all = "snake_case")]
enum BodyKindForm {
    Fixed,
    Dynamic,
    Kinematic,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Mass", rename = "Mass", rename_all = "snake_case")]
enum MassForm {
    FromColliders,
    Total(f32),
    Exact(MassProperties),
    Added(MassProperties),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Mix", rename = "Mix", rename_all = "snake_case")]
enum MixForm {
    Standard,
    Average,
    Min,
    Multiply,
    Max,
}

serde_by_remote!(BodyKindForm for BodyKind);
serde_by_remote!(MassForm for Mass);
serde_by_remote!(MixForm for Mix);
