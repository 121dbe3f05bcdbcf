//! A value that parsed and still is wrong, with the path to it.

use super::error::{Fault, FileError};

/// One segment of the path from a document's root to a value.
#[derive(Clone, Debug)]
pub(crate) enum PathSegment {
    Key(String),
    Index(usize),
}

#[derive(Debug)]
pub(crate) struct Invalid {
    pub path: Vec<PathSegment>,
    pub error: FileError,
}

impl From<FileError> for Invalid {
    fn from(error: FileError) -> Self {
        Self { path: Vec::new(), error }
    }
}

impl Invalid {
    /// Puts an error at a key, and begins its message with that.
    pub fn under(key: &str) -> impl Fn(FileError) -> Self {
        move |error| Self::from(error).within(key)
    }

    /// The same for one that is inside the value at a key.
    pub fn within(self, key: &str) -> Self {
        self.prefixed(key, vec![PathSegment::Key(key.into())])
    }

    /// The same for one that is in an item of a list.
    pub fn in_item(list: &str, index: usize) -> impl Fn(Self) -> Self {
        move |invalid| {
            invalid.prefixed(
                &format!("{list}[{index}]"),
                vec![PathSegment::Key(list.into()), PathSegment::Index(index)],
            )
        }
    }

    /// Like `within`, but the message is left as it is.
    pub fn quietly_within(mut self, key: &str) -> Self {
        self.path.insert(0, PathSegment::Key(key.into()));
        self
    }

    fn prefixed(self, name: &str, outer: Vec<PathSegment>) -> Self {
        let separator = if self.path.is_empty() { ": " } else { "." };
        let error = FileError::new(self.error.fault, format!("{name}{separator}{}", self.error.message));
        Self { path: [outer, self.path].concat(), error }
    }

    /// An error at `key`, unless a condition `holds`.
    pub fn unless(holds: bool, key: &str, message: &str) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self::under(key)(FileError::new(Fault::BadValue, message))) }
    }
}

pub(crate) fn at_most(what: &str, count: usize, limit: usize) -> Result<(), FileError> {
    if count <= limit {
        return Ok(());
    }
    Err(FileError::new(Fault::TooLarge, format!("{count} {what}, but the limit is {limit}")))
}
