//! Reads Science Birds XML, including the malformed files that are common. Pieces keep their outlines, friction and
//! relative weights, so a structure that is stable there is stable here. Damage and score follow this game's rules.

mod shapes;
mod tags;

use shapes::{SCALE, Sizes};
use tags::Tag;

use crate::file::{self, Fault, FileError, Invalid, PathSegment, printable};
use crate::layout::Layout;
use crate::level::{Block, Level, Loaded, Note, NoteKind, Pig, Terrain, Tnt};
use crate::limits::{MAX_LENGTH, MAX_NAME_CHARS, MIN_LENGTH};
use crate::outline::Outline;

/// The y of the ground, in Science Birds units.
const GROUND: f32 = -3.5;
/// The loaded bird's offset from the slingshot, in Science Birds units.
const LAUNCH_OFFSET: [f32; 2] = [-0.15, 0.8];
/// Half of the world's extent, for each unit of `width`.
const HALF_WIDTH: f32 = 8.75;
/// Metres. Generators leave overlaps of 0.02; a level built for the smaller sizes has them from 0.05 up.
const DEEP_OVERLAP: f32 = 0.045;

const RULES: [(&str, f32); 11] = [
    ("world.launch_speed", 20.0),
    ("world.friction", 0.4),
    ("wood.friction", 4.0),
    ("stone.friction", 4.0),
    ("ice.friction", 0.74),
    ("tnt.friction", 0.4),
    ("small.friction", 0.4),
    ("medium.friction", 0.4),
    ("large.friction", 0.4),
    ("stone.density", 1.0),
    ("ice.density", 1.0),
];

const ELEMENTS: [(&str, &[&str]); 11] = [
    ("Level", &["width"]),
    ("Camera", &["x", "y", "minWidth", "maxWidth"]),
    ("Score", &["highScore"]),
    ("Birds", &[]),
    ("Bird", &["type"]),
    ("Slingshot", &["x", "y"]),
    ("GameObjects", &[]),
    ("Block", &["type", "material", "x", "y", "rotation"]),
    ("Pig", &["type", "material", "x", "y", "rotation"]),
    ("TNT", &["type", "material", "x", "y", "rotation"]),
    ("Platform", &["type", "material", "x", "y", "rotation", "scaleX", "scaleY"]),
];

pub(crate) fn read(name: &str, bytes: &[u8]) -> Result<Loaded, FileError> {
    let text = file::decode(bytes)?;
    let tags = tags::scan(&text)?;
    let name: String = name.chars().take(MAX_NAME_CHARS).collect();

    let (mut level, mut message) =
        (convert(&name, &tags, Sizes::Classic)?, "read with the classic Science Birds sizes");
    let classic_overlaps = deep_overlaps(&level)?;
    if classic_overlaps > 0 {
        let smaller = convert(&name, &tags, Sizes::PhyQ)?;
        // A few pieces may overlap at any size, so the smaller sizes only need to remove most overlaps.
        if 2 * deep_overlaps(&smaller)? < classic_overlaps {
            (level, message) =
                (smaller, "read with the Phy-Q sizes, because its pieces overlap at the classic ones");
        }
    }
    let mut notes = vec![Note { kind: NoteKind::Sizes, message: message.to_owned() }];
    notes.extend(unknown_names(&tags));
    Ok(Loaded { level, notes })
}

fn deep_overlaps(level: &Level) -> Result<usize, FileError> {
    Ok(Layout::new(level)?.first_overlaps(DEEP_OVERLAP, Layout::HEAP).len())
}

fn convert(name: &str, tags: &[Tag<'_>], sizes: Sizes) -> Result<Level, FileError> {
    let all = |name: &'static str| tags.iter().filter(move |tag| tag.is(name));
    if let Some(second) = all("Level").nth(1).or(all("Slingshot").nth(1)) {
        return Err(second.locate(FileError::new(Fault::Malformed, format!("a second <{}>", second.name))));
    }
    let mut level = Level::new(name);
    level.rules = RULES.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
    for tag in tags {
        add(&mut level, tag, sizes)?;
    }
    let sling = all("Slingshot")
        .next()
        .ok_or_else(|| tags[0].locate(FileError::new(Fault::Malformed, "the level has no <Slingshot>")))?;
    level.sling = position(sling, LAUNCH_OFFSET)?;

    // Files often leave `width` out, with pieces past where the level would then end.
    let xs = level.entries().map(|entry| entry.at[0]).chain([level.sling[0]]);
    let extents =
        xs.map(|x| x.abs().ceil() + SCALE).chain([tags[0].number("width", Some(1.0))? * HALF_WIDTH * SCALE]);
    let half_width = extents.max_by(f32::total_cmp).unwrap_or(0.0).clamp(0.0, MAX_LENGTH);
    level.bounds = Some([-half_width, half_width]);

    level.locate_fault().map_err(|Invalid { path, error }| {
        let tag = match &path[..] {
            [PathSegment::Key(list), PathSegment::Index(index), ..] => {
                let name = match list.as_str() {
                    "terrain" => "Platform",
                    "blocks" => "Block",
                    "pigs" => "Pig",
                    _ => "TNT",
                };
                all(name).nth(*index)
            }
            [PathSegment::Key(key)] if key == "sling" => Some(sling),
            _ => None,
        };
        tag.unwrap_or(&tags[0]).locate(error)
    })?;
    Ok(level)
}

fn position(tag: &Tag<'_>, offset: [f32; 2]) -> Result<[f32; 2], FileError> {
    Ok([(tag.number("x", None)? + offset[0]) * SCALE, (tag.number("y", None)? + offset[1] - GROUND) * SCALE])
}

fn add(level: &mut Level, tag: &Tag<'_>, sizes: Sizes) -> Result<(), FileError> {
    let at = || position(tag, [0.0; 2]);
    let degrees = || tag.number("rotation", Some(0.0));
    if tag.is("Bird") {
        level.birds.push(tag.choice("type", shapes::BIRDS)?);
    } else if tag.is("Block") {
        let shape = tag.choice("type", shapes::BLOCKS)?.outline(sizes);
        level.blocks.push(Block {
            degrees: degrees()?,
            ..Block::new(shape, tag.choice("material", shapes::MATERIALS)?, at()?)
        });
    } else if tag.is("Pig") {
        let (kind, geometry) = tag.choice("type", shapes::PIGS)?;
        level.pigs.push(Pig {
            shape: Some(geometry.outline()),
            degrees: degrees()?,
            ..Pig::new(kind, at()?)
        });
    } else if tag.is("TNT") {
        level.tnt.push(Tnt {
            shape: Some(shapes::TNT.outline(sizes)),
            degrees: degrees()?,
            ..Tnt::new(at()?)
        });
    } else if tag.is("Platform") {
        // A negative scale mirrors a box, which leaves it as it was.
        let side = |key: &str| {
            Ok((tag.number(key, Some(1.0))?.abs() * shapes::PLATFORM * SCALE).clamp(MIN_LENGTH, f32::MAX))
        };
        level.terrain.push(Terrain {
            degrees: degrees()?,
            ..Terrain::new(Outline::Rect([side("scaleX")?, side("scaleY")?]), at()?)
        });
    }
    Ok(())
}

/// One note for each unknown element or attribute.
fn unknown_names(tags: &[Tag<'_>]) -> Vec<Note> {
    const MAX_NOTES: usize = 20;
    let unknown = tags.iter().flat_map(|tag| match ELEMENTS.iter().find(|(name, _)| tag.is(name)) {
        None => vec![(tag, file::unknown_name("element", &tag.name, &ELEMENTS.map(|(name, _)| name)))],
        Some((element, known)) => {
            let unknown = tag
                .attributes
                .iter()
                .filter(|(key, _)| !known.iter().any(|name| name.eq_ignore_ascii_case(key)));
            unknown
                .map(|(key, _)| (tag, file::unknown_name(&format!("<{element}> attribute"), key, known)))
                .collect()
        }
    });
    let mut seen = std::collections::BTreeSet::new();
    let firsts = unknown.filter(|(_, error)| seen.insert(error.message.clone())).take(MAX_NOTES);
    let note = |(tag, error): (&Tag<'_>, FileError)| Note {
        kind: NoteKind::Ignored,
        message: printable(&format!("line {}: passed over an {}", tag.line(), error.message)),
    };
    firsts.map(note).collect()
}
