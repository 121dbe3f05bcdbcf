//! From the sections beside the core to regions, and to the newer settings of bodies and colliders.

use super::error::{LoadError, ensure};
use super::extensions::Extensions;
use super::form;
use super::restore::table;
use crate::body::{Bodies, ConstantForces, Mass, Mix, SpeedCaps};
use crate::region::{Falloff, Field, Fluid, Region, RegionDef, RegionKind, Regions};
use crate::shape::{MassProperties, Shape};
use crate::tuning::Tuning;

fn choice<T: Copy>(choices: &[T], index: u8, what: &'static str) -> Result<T, LoadError> {
    choices.get(usize::from(index)).copied().ok_or(LoadError::Inconsistent(what))
}

/// Before the bodies' masses are derived.
pub(super) fn extend_bodies(bodies: &mut Bodies, extensions: &Extensions) -> Result<(), LoadError> {
    for saved in &extensions.bodies {
        ensure(bodies.records.contains(saved.slot), "the list of bodies' extensions")?;
        let properties = &mut bodies.records[saved.slot].properties;
        if let Some((mass, center, inertia)) = saved.added_mass {
            properties.mass = Mass::Added(MassProperties::new(mass, center.into(), inertia));
        }
        properties.constant = ConstantForces {
            force: saved.constant_force.into(),
            local_force: saved.constant_local_force.into(),
            torque: saved.constant_torque,
        };
        properties.caps = SpeedCaps { linear: saved.max_speed, angular: saved.max_angular_velocity };
        properties.check()?;
    }
    for saved in &extensions.colliders {
        ensure(bodies.colliders.contains(saved.slot), "the list of colliders' extensions")?;
        let [friction, restitution] = saved.mixes.map(|index| {
            choice(&[Mix::Standard, Mix::Average, Mix::Min, Mix::Multiply, Mix::Max], index, "a mixing rule")
        });
        let material = &mut bodies.colliders[saved.slot].material;
        (material.friction_mix, material.restitution_mix) = (friction?, restitution?);
    }
    Ok(())
}

pub(super) fn restore_regions(extensions: &Extensions, tuning: &Tuning) -> Result<Regions, LoadError> {
    let Some(saved) = &extensions.regions else { return Ok(Regions::default()) };
    ensure(saved[1].1.is_empty(), "the table of regions")?;
    Ok(Regions::from_table(table(saved, |saved| Ok(Region::new(region(saved)?, tuning)))?))
}

fn region(saved: &form::Region) -> Result<RegionDef, LoadError> {
    use RegionKind::{Gravity, PointGravity, Water, Wind};
    let &form::Region { angle, density, drag, damping, strength, replaces_gravity, mask, user_data, .. } =
        saved;
    let falloffs = [Falloff::InverseSquare, Falloff::Inverse, Falloff::Constant];
    let def = RegionDef {
        kind: choice(&[Water, Wind, Gravity, PointGravity], saved.kind, "a region's kind")?,
        shape: Shape::from_saved(&saved.corners, saved.radius)?,
        position: saved.position.into(),
        angle,
        fluid: Fluid { density, velocity: saved.velocity.into(), drag, damping },
        field: Field {
            acceleration: saved.acceleration.into(),
            center: saved.center.into(),
            strength,
            radius: saved.field_radius,
            falloff: choice(&falloffs, saved.falloff, "a region's falloff")?,
            replaces_gravity,
        },
        mask,
        user_data,
    };
    def.check()?;
    Ok(def)
}
