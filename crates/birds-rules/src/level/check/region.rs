//! Validates one region.

use super::values::{Key, MAX_DEGREES, MAX_SPEED, check_keys, number, outline, point, vector};
use crate::file::{Extra, Invalid, unknown_name};
use crate::kinds::RegionKind::{self, Gravity, Pull, Water, Wind};
use crate::level::Region;
use crate::limits::{MAX_LENGTH, MIN_LENGTH};
use crate::rules::Rules;

/// Metres a second squared.
const MAX_ACCELERATION: f32 = 1000.0;

pub(super) fn region(region: &Region, rules: &Rules) -> Result<(), Invalid> {
    point(region.at).map_err(Invalid::under("at"))?;
    outline(&region.shape).map_err(Invalid::under("shape"))?;
    number("degrees", region.degrees, -MAX_DEGREES, MAX_DEGREES)?;
    let table: [Key<'_, RegionKind>; 7] = [
        ("density", region.density.is_some(), &[Water, Wind], &[]),
        ("velocity", region.velocity.is_some(), &[Water, Wind], &[Wind]),
        ("acceleration", region.acceleration.is_some(), &[Gravity], &[Gravity]),
        ("strength", region.strength.is_some(), &[Pull], &[Pull]),
        ("radius", region.radius.is_some(), &[Pull], &[Pull]),
        ("falloff", region.falloff.is_some(), &[Pull], &[]),
        ("replaces_gravity", region.replaces_gravity, &[Gravity, Pull], &[]),
    ];
    check_keys(&format!("a region of {}", region.kind), region.kind, &table)?;
    number("density", region.density, 0.001, 100.0)?;
    vector("velocity", region.velocity, MAX_SPEED)?;
    vector("acceleration", region.acceleration, MAX_ACCELERATION)?;
    number("strength", region.strength, -MAX_ACCELERATION, MAX_ACCELERATION)?;
    number("radius", region.radius, MIN_LENGTH, MAX_LENGTH)?;
    if !region.only.is_empty() {
        let known = rules.selectors();
        if let Some(index) =
            region.only.iter().position(|name| !known.iter().any(|known| known.eq_ignore_ascii_case(name)))
        {
            return Err(Invalid::in_item("only", index)(
                unknown_name("name", &region.only[index], &known).into(),
            ));
        }
    }
    Extra::check(region.extra.as_ref())
}
