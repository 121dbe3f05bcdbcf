//! An XML start tag, with typed access to its attributes.

use std::str::FromStr;

use quick_xml::XmlVersion;
use quick_xml::events::BytesStart;

use crate::Error;

pub struct Tag {
    pub name: String,
    /// The nesting level. The root's is 1.
    pub depth: usize,
    line: usize,
    attributes: Vec<(String, String)>,
}

impl Tag {
    pub fn new(start: &BytesStart<'_>, line: usize, depth: usize) -> Result<Self, quick_xml::Error> {
        let attributes = start.attributes().map(|attribute| {
            let attribute = attribute?;
            Ok((
                attribute.key.as_ref().to_owned(),
                attribute.normalized_value(XmlVersion::Implicit1_0)?.into_owned(),
            ))
        });
        let attributes = attributes.collect::<Result<_, quick_xml::Error>>()?;
        Ok(Self { name: start.name().as_ref().to_owned(), depth, line, attributes })
    }

    pub fn error(&self, what: impl std::fmt::Display) -> Error {
        Error::malformed(format!("line {}: <{}> {what}", self.line, self.name))
    }

    pub fn optional<T: FromStr>(&self, key: &str) -> Result<Option<T>, Error> {
        let value = self.attributes.iter().find(|(name, _)| name == key);
        // Text keeps its spaces, and a number may have some around it.
        value
            .map(|(_, value)| {
                value
                    .parse()
                    .or_else(|_| value.trim().parse())
                    .map_err(|_| self.error(format_args!("has a bad `{key}`")))
            })
            .transpose()
    }

    pub fn required<T: FromStr>(&self, key: &str) -> Result<T, Error> {
        self.optional(key)?.ok_or_else(|| self.error(format_args!("has no `{key}`")))
    }

    pub fn or_default<T: FromStr + Default>(&self, key: &str) -> Result<T, Error> {
        self.optional(key).map(Option::unwrap_or_default)
    }
}
