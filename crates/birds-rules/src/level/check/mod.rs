//! Validates a level, and finds the path of the first invalid value.

use std::collections::BTreeMap;

use super::joint::Joint;
use super::model::Level;
use super::pieces::Entry;
use crate::file::{Fault, FileError, PathSegment, unknown_name, within};
use crate::kinds::{JointKind, PieceKind};
use crate::limits::{MAX_BIRDS, MAX_CORNERS, MAX_JOINTS, MAX_LENGTH, MAX_NAME_CHARS, MAX_PIECES, MIN_LENGTH};
use crate::outline::Outline;
use crate::rules::{MAX_STRENGTH, Rules};

/// Far above any real angle, yet still precise enough in an `f32`.
const MAX_DEGREES: f32 = 1.0e5;
/// Metres by which a rope may be shorter than the distance between its ends, to allow for rounded lengths.
const ROPE_TOLERANCE: f32 = 0.05;

fn key(name: &str) -> PathSegment {
    PathSegment::Key(name.to_owned())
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

/// An error in one field of a piece or joint.
struct FieldError {
    field: &'static str,
    error: FileError,
}

fn in_field(field: &'static str) -> impl Fn(FileError) -> FieldError {
    move |error| FieldError { field, error }
}

fn require(holds: bool, field: &'static str, message: &str) -> Result<(), FieldError> {
    if holds { Ok(()) } else { Err(FieldError { field, error: FileError::new(Fault::BadValue, message) }) }
}

fn piece<'a>(
    entry: &Entry<'a>,
    bounds: Option<[f32; 2]>,
    ids: &mut BTreeMap<&'a str, PieceKind>,
) -> Result<(), FieldError> {
    point(entry.at).map_err(in_field("at"))?;
    if let Some([left, right]) = bounds.filter(|_| entry.kind != PieceKind::Terrain) {
        within("x", entry.at[0], left, right).map_err(in_field("at"))?;
    }
    within("the angle", entry.degrees, -MAX_DEGREES, MAX_DEGREES).map_err(in_field("degrees"))?;
    entry.shape.map_or(Ok(()), outline).map_err(in_field("shape"))?;
    let Some(id) = entry.id else { return Ok(()) };
    at_most("characters", id.chars().count(), MAX_NAME_CHARS).map_err(in_field("id"))?;
    require(ids.insert(id, entry.kind).is_none(), "id", &format!("another piece has the id `{id}`"))
}

fn joint(joint: &Joint, ids: &BTreeMap<&str, PieceKind>) -> Result<(), FieldError> {
    let find = |id: &str| ids.get(id).ok_or_else(|| unknown_name("id", id, &ids.keys().collect::<Vec<_>>()));
    let held = *find(&joint.piece).map_err(in_field("piece"))?;
    require(held != PieceKind::Terrain, "piece", "terrain needs no holding; name it as `to`")?;
    joint.to.as_deref().map(find).transpose().map_err(in_field("to"))?;
    require(joint.to.as_ref() != Some(&joint.piece), "to", "a piece cannot be joined to itself")?;
    point(joint.at).map_err(in_field("at"))?;
    within("the strength", joint.strength.unwrap_or(1.0), 1.0, MAX_STRENGTH).map_err(in_field("strength"))?;
    if joint.kind != JointKind::Rope {
        require(joint.end.is_none(), "end", "only a rope has an `end`")?;
        return require(joint.length.is_none(), "length", "only a rope has a `length`");
    }
    require(joint.end.is_some(), "end", "a rope needs an `end`")?;
    let [at, end] = joint.ends();
    point(end.into()).map_err(in_field("end"))?;
    let min_length = if at.distance(end) > MIN_LENGTH + ROPE_TOLERANCE {
        at.distance(end) - ROPE_TOLERANCE
    } else {
        MIN_LENGTH
    };
    within("the length", joint.reach(), min_length, 3.0 * MAX_LENGTH).map_err(in_field("length"))
}

fn in_list(
    list: &str,
    index: usize,
    FieldError { field, error }: FieldError,
) -> (Vec<PathSegment>, FileError) {
    let message = format!("{list}[{index}].{field}: {}", error.message);
    (vec![key(list), PathSegment::Index(index), key(field)], FileError { message, ..error })
}

impl Level {
    /// Checks every value. Reading a file does this already; a level built in code may need it.
    pub fn check(&self) -> Result<(), FileError> {
        self.locate_fault().map_err(|(_, error)| error)
    }

    pub(crate) fn locate_fault(&self) -> Result<(), (Vec<PathSegment>, FileError)> {
        let in_field = |name: &'static str| {
            move |error: FileError| {
                (vec![key(name)], FileError { message: format!("{name}: {}", error.message), ..error })
            }
        };
        within("it", self.format as f32, 1.0, Self::FORMAT as f32).map_err(in_field("format"))?;
        at_most("pieces", self.entries().count(), MAX_PIECES).map_err(|error| (Vec::new(), error))?;
        at_most("joints", self.joints.len(), MAX_JOINTS).map_err(in_field("joints"))?;
        at_most("birds", self.birds.len(), MAX_BIRDS).map_err(in_field("birds"))?;
        at_most("characters", self.name.chars().count(), MAX_NAME_CHARS).map_err(in_field("name"))?;
        at_most("characters", self.hint.as_ref().map_or(0, |hint| hint.chars().count()), MAX_NAME_CHARS)
            .map_err(in_field("hint"))?;
        point(self.sling).and(within("y", self.sling[1], 0.0, MAX_LENGTH)).map_err(in_field("sling"))?;
        if let Some([left, right]) = self.bounds {
            point([left, right])
                .and(within("the sling's x", self.sling[0], left, right))
                .map_err(in_field("bounds"))?;
        }
        Rules::new(&self.rules).map_err(|(name, error)| (vec![key("rules"), key(&name)], error))?;

        let mut ids = BTreeMap::new();
        for entry in self.entries() {
            piece(&entry, self.bounds, &mut ids)
                .map_err(|error| in_list(entry.kind.list(), entry.index, error))?;
        }
        let mut joints = self.joints.iter().enumerate();
        joints.try_for_each(|(index, one)| joint(one, &ids).map_err(|error| in_list("joints", index, error)))
    }
}
