//! Bounded reads and atomic writes.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::error::{Fault, FileError};
use super::text;
use crate::limits::MAX_FILE_BYTES;

/// The start and end of a temporary file's name. Its writer holds a lock on it, which ends with the process.
#[cfg(not(target_family = "wasm"))]
const TEMPORARY: [&str; 2] = [".birds-", ".partial"];

/// Replaces a file atomically, so a crash or a full disk leaves the old one intact. Follows symbolic links, and
/// refuses to replace a device or a pipe. If the process is killed, [`remove_leftovers`] clears up after it.
#[cfg(not(target_family = "wasm"))]
pub fn write(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    use std::io::{Error, ErrorKind, Write};
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    if path.metadata().is_ok_and(|old| !old.is_file() && !old.is_dir()) {
        return Err(Error::new(ErrorKind::InvalidInput, "not an ordinary file"));
    }
    // `tempfile` would create it with owner-only permissions.
    let create = |path: &Path| {
        let file = File::create_new(path)?;
        // On a file system without locks, nothing is taken for a leftover either.
        file.lock().ok();
        // If it was taken for one before it was locked, this error makes `tempfile` try another name.
        if path.exists() { Ok(file) } else { Err(ErrorKind::AlreadyExists.into()) }
    };
    let mut temporary =
        tempfile::Builder::new().prefix(TEMPORARY[0]).suffix(TEMPORARY[1]).make_in(folder, create)?;
    temporary.write_all(bytes)?;
    if let Ok(old) = path.metadata() {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.as_file().sync_all()?;
    temporary.persist(&path).map(drop).map_err(|error| error.error)
}

/// Removes from a folder the temporary files of every [`write()`] that was killed. Those of a write under way stay,
/// in any process, and so does one that cannot be removed.
#[cfg(not(target_family = "wasm"))]
pub fn remove_leftovers(folder: &Path) {
    let folder = if folder == Path::new("") { Path::new(".") } else { folder };
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let is_temporary = |name: &str| name.starts_with(TEMPORARY[0]) && name.ends_with(TEMPORARY[1]);
        if entry.file_name().to_str().is_some_and(is_temporary)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            std::fs::remove_file(entry.path()).ok();
        }
    }
}

/// Reads a file. One larger than [`MAX_FILE_BYTES`] is rejected without being read to its end.
pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    let unreadable =
        |error: std::io::Error| FileError::new(Fault::Unreadable, format!("cannot read the file: {error}"));
    // Opening a pipe would wait for ever.
    if !path.metadata().map_err(unreadable)?.is_file() {
        return Err(FileError::new(Fault::Unreadable, "not an ordinary file"));
    }
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(unreadable)?;
    text::check_size(&bytes)?;
    Ok(bytes)
}
