//! Removing, editing and adding regions. They are few and may ride on bodies, so all are compared in every tick.

use bevy::ecs::entity::EntityHashSet;
use bevy::prelude::*;
use phys::{RegionDef, RegionId};

use super::hierarchy::Hierarchy;
use crate::components::node::PhysicsNode;
use crate::error::{Cause, Reports};
use crate::links::RegionLink;
use crate::math::sort_key;
use crate::placement::Placement;
use crate::prelude::*;

pub(super) fn sync_regions(
    regions: Query<(Entity, &Region, &Transform, &PhysicsNode)>,
    hierarchy: Hierarchy,
    mut physics: ResMut<PhysicsWorld>,
    mut reports: ResMut<Reports>,
    order: Res<InsertionOrder>,
) {
    let (mut present, mut changed) = (EntityHashSet::new(), Vec::new());
    for (entity, region, transform, node) in &regions {
        let Some(placement) = hierarchy.ancestry(entity).map(|ancestry| ancestry.place(transform)) else {
            continue;
        };
        present.insert(entity);
        let Some(def) = reports.check(entity, "Region", region_def(region, &placement)) else { continue };
        let link = physics.links.regions.get(&entity);
        if link.is_none_or(|link| link.def != def) {
            let place = [placement.origin.y, placement.origin.x, placement.angle].map(sort_key);
            changed.push(((link.map(|link| link.id), order.key(place), node.serial), entity, def));
        }
    }
    if changed.is_empty() && physics.links.regions.keys().all(|entity| present.contains(entity)) {
        return;
    }

    let PhysicsWorld { engine, links, .. } = &mut *physics;
    let unwanted = links.regions.extract_if(|entity, _| !present.contains(entity));
    let mut unwanted: Vec<RegionId> = unwanted.map(|(_, link)| link.id).collect();
    unwanted.sort_unstable();
    for id in unwanted {
        // It fails only if the game has removed it from the engine already.
        _ = engine.remove_region(id);
    }
    changed.sort_unstable_by_key(|&(key, ..)| key);
    for ((id, ..), entity, def) in changed {
        let result = match id {
            Some(id) => engine.edit_region(id, |_| def.clone()).map(|()| id),
            None => engine.add_region(def.clone()),
        };
        if let Some(id) = reports.check(entity, "Region", result) {
            links.regions.insert(entity, RegionLink { id, def });
        }
    }
}

fn region_def(region: &Region, placement: &Placement) -> Result<RegionDef, Cause> {
    let shape = placement.scale_alone().shape(region.shape.convex()?)?;
    let def = match region.effect {
        RegionEffect::Water { density, velocity, drag, damping } => {
            RegionDef::water(shape, density).velocity(velocity.to_phys()).drag(drag).damping(damping)
        }
        RegionEffect::Wind { density, velocity, drag } => {
            RegionDef::wind(shape, velocity.to_phys(), density).drag(drag)
        }
        RegionEffect::Gravity { acceleration, replaces_gravity } => {
            RegionDef::gravity(shape, acceleration.to_phys()).replaces_gravity(replaces_gravity)
        }
        RegionEffect::PointGravity { strength, radius, falloff, replaces_gravity } => {
            let def = RegionDef::point_gravity(shape, phys::Vec2::ZERO, strength, radius);
            def.falloff(falloff).replaces_gravity(replaces_gravity)
        }
    };
    Ok(def.position(placement.origin.to_phys()).angle(placement.angle).mask(region.mask))
}
