//! The ranges of numbers, points and shapes, and which keys go with which kind.

use crate::file::{Fault, FileError, Invalid, at_most, within};
use crate::limits::{MAX_CORNERS, MAX_LENGTH, MAX_POINTS, MIN_LENGTH};
use crate::outline::Outline;

/// Far above any real angle, yet still precise enough in an `f32`.
pub(super) const MAX_DEGREES: f32 = 1.0e5;
/// Metres a second, and degrees a second.
pub(super) const MAX_SPEED: f32 = 100.0;
pub(super) const MAX_SPIN: f32 = 3600.0;

/// Checks the number at `key`, if there is one.
pub(super) fn number(key: &str, value: impl Into<Option<f32>>, min: f32, max: f32) -> Result<(), Invalid> {
    value.into().map_or(Ok(()), |value| within("it", value, min, max)).map_err(Invalid::under(key))
}

pub(super) fn vector(key: &str, value: impl Into<Option<[f32; 2]>>, max: f32) -> Result<(), Invalid> {
    value.into().into_iter().flatten().try_for_each(|part| number(key, part, -max, max))
}

pub(super) fn points(key: &str, list: &[[f32; 2]]) -> Result<(), Invalid> {
    at_most("points", list.len(), MAX_POINTS)
        .and(list.iter().copied().try_for_each(point))
        .map_err(Invalid::under(key))
}

pub(super) fn point(value: [f32; 2]) -> Result<(), FileError> {
    value.into_iter().try_for_each(|coordinate| within("a coordinate", coordinate, -MAX_LENGTH, MAX_LENGTH))
}

pub(super) fn outline(outline: &Outline) -> Result<(), FileError> {
    let size = |what: &str, value: f32| within(what, value, MIN_LENGTH, MAX_LENGTH);
    match *outline {
        Outline::Rect([width, height]) | Outline::Triangle([width, height]) => {
            size("the width", width)?;
            size("the height", height)?;
        }
        Outline::Circle(radius) => size("the radius", radius)?,
        Outline::Capsule([length, thickness]) => {
            size("the thickness", thickness)?;
            within("the length", length, thickness, MAX_LENGTH)?;
        }
        Outline::Polygon(ref corners) => {
            at_most("corners", corners.len(), MAX_CORNERS)?;
            corners.iter().copied().try_for_each(point)?;
        }
    }
    outline.shapes().map(drop).map_err(|error| FileError::new(Fault::BadValue, error.to_string()))
}

/// A key, whether it is set, the kinds that take it, and those that need it.
pub(super) type Key<'a, K> = (&'a str, bool, &'a [K], &'a [K]);

/// `what` is the thing of this `kind`, in an error.
pub(super) fn check_keys<K: PartialEq>(what: &str, kind: K, keys: &[Key<'_, K>]) -> Result<(), Invalid> {
    for &(key, is_set, takers, needers) in keys {
        let message = match is_set {
            true if !takers.contains(&kind) => format!("{what} has no `{key}`"),
            false if needers.contains(&kind) => format!("{what} needs `{key}`"),
            _ => continue,
        };
        return Invalid::unless(false, key, &message);
    }
    Ok(())
}
