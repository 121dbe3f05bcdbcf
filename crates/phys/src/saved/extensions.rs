//! The sections beside the core: what a world holds that the core's records cannot.

use super::capture::{State, table};
use super::form;
use super::joint::capture_extensions;
use crate::body::{BodyProperties, ConstantForces, Mass, Mix, SpeedCaps};
use crate::region::{Region, RegionDef};
use crate::simd::Packed;
use crate::store::Hasher;

/// Each is empty for a world that does not use its feature. Lists are in the order of the world's tables.
#[derive(Default)]
pub(crate) struct Extensions {
    pub joints: Vec<form::JointExtension>,
    pub regions: Option<form::Table<form::Region>>,
    pub bodies: Vec<form::BodyExtension>,
    pub colliders: Vec<form::ColliderExtension>,
    pub time_scale: Option<f32>,
}

impl State<'_> {
    pub fn extensions(&self) -> Extensions {
        let (records, colliders, regions) =
            (&self.bodies.records, &self.bodies.colliders, self.regions.table());
        let collider = |slot: u32| {
            let material = colliders[slot].material;
            let mixes = [material.friction_mix, material.restitution_mix];
            (mixes != [Mix::Standard; 2])
                .then(|| form::ColliderExtension { slot, mixes: mixes.map(|mix| mix as u8) })
        };
        Extensions {
            joints: capture_extensions(self.joints),
            // Those that were removed still decide the next ids.
            regions: (!regions.own.generations.is_empty())
                .then(|| table(regions, |slot| region(&regions[slot]))),
            bodies: records.slots().filter_map(|slot| body(slot, &records[slot].properties)).collect(),
            colliders: colliders.slots().filter_map(collider).collect(),
            time_scale: Some(self.tuning.settings.time_scale).filter(|&scale| scale != 1.0),
        }
    }
}

fn body(
    slot: u32,
    &BodyProperties { mass, constant, caps, .. }: &BodyProperties,
) -> Option<form::BodyExtension> {
    let added_mass = match mass {
        Mass::Added(added) => Some((added.mass, added.center.into(), added.inertia)),
        _ => None,
    };
    // By hash, which tells -0 from 0.
    let has_forces = Hasher::of(&constant) != Hasher::of(&ConstantForces::default());
    (added_mass.is_some() || has_forces || caps != SpeedCaps::default()).then(|| form::BodyExtension {
        slot,
        added_mass,
        constant_force: constant.force.into(),
        constant_local_force: constant.local_force.into(),
        constant_torque: constant.torque,
        max_speed: caps.linear,
        max_angular_velocity: caps.angular,
    })
}

fn region(Region { def, .. }: &Region) -> form::Region {
    let &RegionDef { kind, ref shape, position, angle, fluid, field, mask, user_data } = def;
    form::Region {
        kind: kind as u8,
        corners: shape.corners().iter().map(|corner| corner.packed().pack()).collect(),
        radius: shape.radius(),
        position: position.into(),
        angle,
        density: fluid.density,
        velocity: fluid.velocity.into(),
        drag: fluid.drag,
        damping: fluid.damping,
        acceleration: field.acceleration.into(),
        center: field.center.into(),
        strength: field.strength,
        field_radius: field.radius,
        falloff: field.falloff as u8,
        replaces_gravity: field.replaces_gravity,
        mask,
        user_data,
    }
}
