//! Map errors and their locations.

use std::fmt::Display;
use std::path::{Path, PathBuf};

/// The kind of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fault {
    /// A map, tileset or template cannot be opened.
    Unreadable,
    /// A file is not what Tiled writes.
    Malformed,
    /// The file is valid, but uses an unsupported feature, such as isometric orientation.
    Unsupported,
    /// It is past one of the [`limits`](crate::limits), or one of the engine's.
    TooLarge,
    /// A layer or property that was asked for is not in the map.
    Missing,
}

/// Why a map was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {message}", printable(&file.to_string_lossy()))]
#[non_exhaustive]
pub struct Error {
    /// The kind of fault.
    pub fault: Fault,
    /// The file that contains the error.
    pub file: PathBuf,
    /// What is wrong and where, safe to print.
    pub message: String,
}

fn printable(text: &str) -> String {
    let is_plain = |c: char| "\"'\\".contains(c);
    text.chars().map(|c| if is_plain(c) { c.to_string() } else { c.escape_debug().to_string() }).collect()
}

impl Error {
    pub(crate) fn new(fault: Fault, message: impl ToString) -> Self {
        Self { fault, file: PathBuf::new(), message: printable(&message.to_string()) }
    }

    pub(crate) fn malformed(message: impl ToString) -> Self {
        Self::new(Fault::Malformed, message)
    }

    pub(crate) fn at_most(count: usize, limit: usize, what: &str) -> Result<(), Self> {
        if count <= limit {
            Ok(())
        } else {
            Err(Self::new(Fault::TooLarge, format!("more than {limit} {what}")))
        }
    }

    pub(crate) fn finite(is_finite: bool, what: &str) -> Result<(), Self> {
        if is_finite { Ok(()) } else { Err(Self::malformed(format!("its {what} is not a finite number"))) }
    }

    /// Sets the file, unless the error is already attributed to one, such as a tileset.
    pub(crate) fn in_file(self, file: &Path) -> Self {
        if self.file == Path::new("") { Self { file: file.to_owned(), ..self } } else { self }
    }

    /// Puts a place before the message, unless the error is already attributed to a file.
    pub(crate) fn at(self, place: impl Display) -> Self {
        let is_elsewhere = self.file != Path::new("");
        if is_elsewhere { self } else { Self { message: format!("{place}: {}", self.message), ..self } }
    }

    pub(crate) fn in_layer(self, name: &str) -> Self {
        self.at(format_args!("layer {name:?}"))
    }
}

impl From<phys::Error> for Error {
    fn from(error: phys::Error) -> Self {
        Self::new(
            if matches!(error, phys::Error::OutOfRange { .. }) { Fault::TooLarge } else { Fault::Malformed },
            error,
        )
    }
}
