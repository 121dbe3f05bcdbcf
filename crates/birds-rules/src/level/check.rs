//! Whether a level's values make sense, and the way to the first that does not.

use std::collections::BTreeSet;

use super::{Entry, Level, Outline};
use crate::file::{Fault, FileError, Step};
use crate::limits::{MAX_BIRDS, MAX_CORNERS, MAX_LENGTH, MAX_NAME_CHARS, MAX_PIECES, MIN_LENGTH};
use crate::rules::Rules;

/// Far more than any real file has, yet exact enough in an f32.
const MAX_DEGREES: f32 = 1.0e5;

fn key(name: &str) -> Step {
    Step::Key(name.to_owned())
}

pub(crate) fn within(what: &str, value: f32, min: f32, max: f32) -> Result<(), FileError> {
    if (min..=max).contains(&value) {
        return Ok(());
    }
    Err(FileError::new(Fault::BadValue, format!("{what} is {value:?}, but must be from {min} to {max}")))
}

fn at_most(what: &str, count: usize, limit: usize) -> Result<(), FileError> {
    if count <= limit {
        return Ok(());
    }
    Err(FileError::new(Fault::TooLarge, format!("{count} {what}, but the limit is {limit}")))
}

fn point(value: [f32; 2]) -> Result<(), FileError> {
    value.into_iter().try_for_each(|coordinate| within("a coordinate", coordinate, -MAX_LENGTH, MAX_LENGTH))
}

fn outline(outline: &Outline) -> Result<(), FileError> {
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

/// The key at fault, and what is wrong.
fn piece<'a>(
    entry: &Entry<'a>,
    bounds: Option<[f32; 2]>,
    ids: &mut BTreeSet<&'a str>,
) -> Result<(), (&'static str, FileError)> {
    let blame = |key: &'static str| move |error: FileError| (key, error);
    point(entry.at).map_err(blame("at"))?;
    if let Some([left, right]) = bounds.filter(|_| entry.kind != crate::PieceKind::Terrain) {
        within("x", entry.at[0], left, right).map_err(blame("at"))?;
    }
    within("the angle", entry.degrees, -MAX_DEGREES, MAX_DEGREES).map_err(blame("degrees"))?;
    entry.shape.map_or(Ok(()), outline).map_err(blame("shape"))?;
    let Some(id) = entry.id else { return Ok(()) };
    at_most("characters", id.chars().count(), MAX_NAME_CHARS).map_err(blame("id"))?;
    if !ids.insert(id) {
        return Err(("id", FileError::new(Fault::BadValue, format!("another piece has the id `{id}`"))));
    }
    Ok(())
}

impl Level {
    /// Checks every value. Reading a file does this already; a level built in code may need it.
    pub fn check(&self) -> Result<(), FileError> {
        self.locate_fault().map_err(|(_, error)| error)
    }

    pub(crate) fn locate_fault(&self) -> Result<(), (Vec<Step>, FileError)> {
        let blame = |name: &'static str| {
            move |error: FileError| {
                (vec![key(name)], FileError { message: format!("{name}: {}", error.message), ..error })
            }
        };
        at_most("pieces", self.entries().count(), MAX_PIECES).map_err(|error| (Vec::new(), error))?;
        at_most("birds", self.birds.len(), MAX_BIRDS).map_err(blame("birds"))?;
        at_most("characters", self.name.chars().count(), MAX_NAME_CHARS).map_err(blame("name"))?;
        at_most("characters", self.hint.as_ref().map_or(0, |hint| hint.chars().count()), MAX_NAME_CHARS)
            .map_err(blame("hint"))?;
        point(self.sling).and(within("y", self.sling[1], 0.0, MAX_LENGTH)).map_err(blame("sling"))?;
        if let Some([left, right]) = self.bounds {
            point([left, right])
                .and(within("the sling's x", self.sling[0], left, right))
                .map_err(blame("bounds"))?;
        }
        Rules::new(&self.rules).map_err(|(name, error)| (vec![key("rules"), key(&name)], error))?;

        let mut ids = BTreeSet::new();
        self.entries().try_for_each(|entry| {
            piece(&entry, self.bounds, &mut ids).map_err(|(field, error)| {
                let (list, index) = (entry.kind.list(), entry.index);
                let message = format!("{list}[{index}].{field}: {}", error.message);
                (vec![key(list), Step::Index(index), key(field)], FileError { message, ..error })
            })
        })
    }
}
