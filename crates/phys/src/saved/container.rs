//! The bytes of a saved world. docs/determinism.md has the layout.
//!
//! A feature adds to the format with a new [`Tag`] and a new field of [`Extensions`]. It writes its section only if the
//! world uses it, and a missing section must mean what the world was before that feature.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::caches::Caches;
use super::error::{LoadError, NEWEST_FORMAT, ensure};
use super::extensions::Extensions;
use super::form;
use crate::version::SIMULATION_VERSION;

const MARK: &[u8; 8] = b"physwrld";
/// The mark and the two versions. The checksum follows.
const HEADER_LENGTH: usize = 16;

/// Names a section of format 2. A reader that does not know an even tag must refuse the file; an odd one it skips.
type Tag = u32;

/// [`form::World`].
const CORE: Tag = 0;
/// [`Caches`], which only the same simulation version reads.
const CACHES: Tag = 1;
/// A list of [`form::JointExtension`].
const JOINTS: Tag = 2;
/// A [`form::Table`] of [`form::Region`].
const REGIONS: Tag = 4;
/// A list of [`form::BodyExtension`].
const BODIES: Tag = 6;
/// A list of [`form::ColliderExtension`].
const COLLIDERS: Tag = 8;
/// One float.
const TIME_SCALE: Tag = 10;
const KNOWN: [Tag; 7] = [CORE, CACHES, JOINTS, REGIONS, BODIES, COLLIDERS, TIME_SCALE];

/// The contents of a saved world, of any format.
pub(crate) struct Document {
    pub core: form::World,
    pub extensions: Extensions,
    /// `None` if they are from another version of the simulation.
    pub caches: Option<Caches>,
}

/// In rising order of their tags.
type Sections<'a> = Vec<(Tag, &'a [u8])>;

/// FNV-1a, which unlike the state's hash can never change.
fn checksum(header: &[u8], body: &[u8]) -> u64 {
    header
        .iter()
        .chain(body)
        .fold(0xcbf2_9ce4_8422_2325, |sum, &byte| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

fn to_postcard(value: &impl Serialize) -> Vec<u8> {
    // Encoding fails only for a sequence of unknown length, and these have none.
    postcard::to_allocvec(value).unwrap_or_default()
}

/// Writes the lowest format that holds the document, so that older releases read all that they can.
pub(crate) fn encode(Document { core, extensions, caches }: &Document) -> Vec<u8> {
    let Extensions { joints, regions, bodies, colliders, time_scale } = extensions;
    let sections = [
        Some((CORE, to_postcard(core))),
        caches.as_ref().map(|caches| (CACHES, to_postcard(caches))),
        (!joints.is_empty()).then(|| (JOINTS, to_postcard(joints))),
        regions.as_ref().map(|regions| (REGIONS, to_postcard(regions))),
        (!bodies.is_empty()).then(|| (BODIES, to_postcard(bodies))),
        (!colliders.is_empty()).then(|| (COLLIDERS, to_postcard(colliders))),
        time_scale.as_ref().map(|scale| (TIME_SCALE, to_postcard(scale))),
    ];
    let sections: Vec<(Tag, Vec<u8>)> = sections.into_iter().flatten().collect();
    let (format, body) = match &sections[..] {
        [(CORE, core), (CACHES, caches)] => (1_u32, [&core[..], caches].concat()),
        _ => (NEWEST_FORMAT, to_postcard(&sections)),
    };
    let header = [&MARK[..], &format.to_le_bytes(), &SIMULATION_VERSION.to_le_bytes()].concat();
    [&header[..], &checksum(&header, &body).to_le_bytes(), &body].concat()
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Document, LoadError> {
    if !bytes.iter().zip(MARK).all(|(byte, mark)| byte == mark) {
        return Err(LoadError::NotAWorld);
    }
    let (header, rest) = bytes.split_first_chunk::<HEADER_LENGTH>().ok_or(LoadError::Damaged)?;
    let [format, simulation] = [2, 3].map(|word| u32::from_le_bytes(header.as_chunks().0[word]));
    if format > NEWEST_FORMAT {
        return Err(LoadError::NewerFormat(format));
    }
    let (sum, body) = rest.split_first_chunk().ok_or(LoadError::Damaged)?;
    // A fuzzer would never get past the checksum.
    if u64::from_le_bytes(*sum) != checksum(header, body) && !cfg!(fuzzing) {
        return Err(LoadError::Damaged);
    }
    let sections = match format {
        1 => migrate_format_1(body)?,
        2 => whole(postcard::take_from_bytes(body))?,
        _ => return Err(LoadError::Damaged),
    };
    read_sections(&sections, simulation == SIMULATION_VERSION)
}

/// Format 1 is the core and then the caches, with no tags or lengths.
fn migrate_format_1(body: &[u8]) -> Result<Sections<'_>, LoadError> {
    let (_, caches) = postcard::take_from_bytes::<form::World>(body).map_err(|_| LoadError::Damaged)?;
    Ok(vec![(CORE, &body[..body.len() - caches.len()]), (CACHES, caches)])
}

fn read_sections(sections: &Sections<'_>, is_same_simulation: bool) -> Result<Document, LoadError> {
    ensure(sections.is_sorted_by(|(before, _), (after, _)| before < after), "the order of the sections")?;
    if let Some(&(tag, _)) = sections.iter().find(|&&(tag, _)| tag % 2 == 0 && !KNOWN.contains(&tag)) {
        return Err(LoadError::UnknownSection(tag));
    }
    Ok(Document {
        core: section(sections, CORE)?.ok_or(LoadError::Inconsistent("the list of sections"))?,
        extensions: Extensions {
            joints: section(sections, JOINTS)?.unwrap_or_default(),
            regions: section(sections, REGIONS)?,
            bodies: section(sections, BODIES)?.unwrap_or_default(),
            colliders: section(sections, COLLIDERS)?.unwrap_or_default(),
            time_scale: section(sections, TIME_SCALE)?,
        },
        caches: if is_same_simulation { section(sections, CACHES)? } else { None },
    })
}

fn section<T: DeserializeOwned>(sections: &Sections<'_>, tag: Tag) -> Result<Option<T>, LoadError> {
    let found = sections.iter().find(|&&(other, _)| other == tag);
    found.map(|(_, bytes)| whole(postcard::take_from_bytes(bytes))).transpose()
}

/// A value that took all of its bytes.
fn whole<T>(decoded: postcard::Result<(T, &[u8])>) -> Result<T, LoadError> {
    decoded.ok().and_then(|(value, rest)| rest.is_empty().then_some(value)).ok_or(LoadError::Damaged)
}
