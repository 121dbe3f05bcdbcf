//! Creates a level's regions in its world.

use phys::{RegionDef, RegionId, Vec2, World};

use crate::kinds::{Falloff, RegionKind};
use crate::level::Region;

/// Twice that of wood.
const WATER_DENSITY: f32 = 2.0;
const WIND_DENSITY: f32 = 0.1;

/// For each region that acts only on some things, their names. Each has a collision layer of its own, after the first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Selectors(Vec<Vec<String>>);

impl Selectors {
    pub fn new(regions: &[Region]) -> Self {
        Self(regions.iter().map(|region| region.only.clone()).filter(|only| !only.is_empty()).collect())
    }

    /// The layers of a thing with these names: that of its class, and its own.
    pub fn layers(&self, names: [&str; 2]) -> u32 {
        let is_chosen = |only: &[String]| {
            only.iter().any(|chosen| names.iter().any(|name| name.eq_ignore_ascii_case(chosen)))
        };
        (1..)
            .zip(&self.0)
            .filter(|(_, only)| is_chosen(only))
            .fold(1, |layers, (layer, _)| layers | 1 << layer)
    }
}

/// Returns those that are water. A concave region is several in the world.
pub(super) fn add_all(world: &mut World, regions: &[Region]) -> Result<Vec<RegionId>, phys::Error> {
    let (mut waters, mut layer) = (Vec::new(), 0);
    for region in regions {
        layer += u32::from(!region.only.is_empty());
        let mask = if region.only.is_empty() { u32::MAX } else { 1 << layer };
        for shape in region.shape.shapes()? {
            let def = definition(region, shape.placed(Vec2::ZERO, region.degrees.to_radians())?);
            let id = world.add_region(def.position(region.at.into()).mask(mask))?;
            waters.extend((region.kind == RegionKind::Water).then_some(id));
        }
    }
    Ok(waters)
}

fn definition(region: &Region, shape: phys::Shape) -> RegionDef {
    let velocity = Vec2::from(region.velocity.unwrap_or_default());
    let field = match region.kind {
        RegionKind::Water => {
            return RegionDef::water(shape, region.density.unwrap_or(WATER_DENSITY)).velocity(velocity);
        }
        RegionKind::Wind => return RegionDef::wind(shape, velocity, region.density.unwrap_or(WIND_DENSITY)),
        RegionKind::Gravity => RegionDef::gravity(shape, region.acceleration.unwrap_or_default().into()),
        RegionKind::Pull => {
            let [strength, radius] = [region.strength, region.radius].map(Option::unwrap_or_default);
            RegionDef::point_gravity(shape, Vec2::ZERO, strength, radius).falloff(match region.falloff {
                None | Some(Falloff::InverseSquare) => phys::Falloff::InverseSquare,
                Some(Falloff::Inverse) => phys::Falloff::Inverse,
                Some(Falloff::Constant) => phys::Falloff::Constant,
            })
        }
    };
    field.replaces_gravity(region.replaces_gravity)
}
