//! The bytes of a saved world: a mark, the format's and the simulation's versions, a checksum, then the form and
//! the caches in postcard's encoding.

use std::fmt;

use super::caches::Caches;
use super::form;
use crate::SIMULATION_VERSION;
use crate::error::Error;

const MARK: &[u8; 8] = b"physwrld";
/// The newest version of the format, which is the one written.
const FORMAT: u32 = 1;
/// The mark and the two versions. The checksum follows.
const HEAD: usize = 16;

/// Why bytes are not a saved world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum LoadError {
    /// They do not begin as one does.
    NotAWorld,
    /// A later release wrote them, in this version of the format.
    NewerFormat(u32),
    /// They were cut short or changed.
    Damaged,
    /// This part of them does not fit the rest.
    Inconsistent(&'static str),
    /// They hold a value that the engine refuses.
    Refused(Error),
}

impl From<Error> for LoadError {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAWorld => write!(f, "this is not a saved world"),
            Self::NewerFormat(format) => {
                write!(f, "the world is saved in format {format}, and this release reads up to {FORMAT}")
            }
            Self::Damaged => write!(f, "the saved world was cut short or changed"),
            Self::Inconsistent(what) => write!(f, "in the saved world, {what} does not fit the rest"),
            Self::Refused(error) => write!(f, "in the saved world, {error}"),
        }
    }
}

impl std::error::Error for LoadError {}

pub(super) fn ensure(is_fine: bool, what: &'static str) -> Result<(), LoadError> {
    if is_fine { Ok(()) } else { Err(LoadError::Inconsistent(what)) }
}

pub(super) fn finite(values: &[f32], what: &'static str) -> Result<(), LoadError> {
    ensure(values.iter().all(|value| value.is_finite()), what)
}

/// FNV-1a, which unlike the state's hash can never change.
fn checksum(head: &[u8], body: &[u8]) -> u64 {
    head.iter()
        .chain(body)
        .fold(0xcbf2_9ce4_8422_2325, |sum, &byte| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

pub(crate) fn seal(form: &form::World, caches: &Caches) -> Vec<u8> {
    let head = [&MARK[..], &FORMAT.to_le_bytes(), &SIMULATION_VERSION.to_le_bytes()].concat();
    // Encoding fails only for a sequence of unknown length, and these have none.
    let body = postcard::to_allocvec(&(form, caches)).unwrap_or_default();
    [&head[..], &checksum(&head, &body).to_le_bytes(), &body].concat()
}

/// The caches are left out if they are from another version of the simulation.
pub(crate) fn open(bytes: &[u8]) -> Result<(form::World, Option<Caches>), LoadError> {
    if !bytes.iter().zip(MARK).all(|(byte, mark)| byte == mark) {
        return Err(LoadError::NotAWorld);
    }
    let (head, rest) = bytes.split_first_chunk::<HEAD>().ok_or(LoadError::Damaged)?;
    let [format, simulation] = [2, 3].map(|word| u32::from_le_bytes(head.as_chunks().0[word]));
    if format > FORMAT {
        return Err(LoadError::NewerFormat(format));
    }
    let (sum, body) = rest.split_first_chunk().ok_or(LoadError::Damaged)?;
    // A fuzzer would never get past the checksum.
    if format == 0 || (u64::from_le_bytes(*sum) != checksum(head, body) && !cfg!(fuzzing)) {
        return Err(LoadError::Damaged);
    }
    let (form, rest) = postcard::take_from_bytes(body).map_err(|_| LoadError::Damaged)?;
    let caches = (simulation == SIMULATION_VERSION).then(|| postcard::from_bytes(rest)).transpose();
    Ok((form, caches.map_err(|_| LoadError::Damaged)?))
}
