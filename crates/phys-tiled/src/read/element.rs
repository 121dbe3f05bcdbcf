//! An XML file as a tree of bounded depth.

use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use crate::Error;
use crate::limits::MAX_DEPTH;

#[derive(Default)]
pub struct Element {
    pub name: String,
    pub text: String,
    pub children: Vec<Element>,
    attributes: Vec<(String, String)>,
    line: usize,
}

impl Element {
    pub fn parse(text: &str) -> Result<Self, Error> {
        let (mut reader, mut open) = (Reader::from_str(text), Vec::<Self>::new());
        reader.config_mut().expand_empty_elements = true;
        let (mut line, mut counted) = (1, 0);
        loop {
            let position = reader.buffer_position() as usize;
            line += text.as_bytes()[counted..position].iter().filter(|&&byte| byte == b'\n').count();
            counted = position;
            let blame = |cause: &dyn std::fmt::Display| {
                Error::malformed(format!("line {line}: not valid XML: {cause}"))
            };
            let words = match reader.read_event().map_err(|error| blame(&error))? {
                Event::Start(start) => {
                    open.push(Self::new(&start, line).map_err(|error| blame(&error))?);
                    Error::at_most(open.len(), MAX_DEPTH, "levels of nesting")?;
                    continue;
                }
                Event::End(_) => {
                    let closed = open.pop().unwrap_or_default();
                    let Some(parent) = open.last_mut() else { return Ok(closed) };
                    parent.children.push(closed);
                    continue;
                }
                Event::Text(words) => words.to_string(),
                Event::CData(words) => words.to_string(),
                Event::GeneralRef(name) => {
                    escape::unescape(&format!("&{};", &*name)).map_err(|error| blame(&error))?.into_owned()
                }
                Event::Eof => return Err(blame(&"the file ends too soon")),
                _ => continue,
            };
            open.last_mut().into_iter().for_each(|element| element.text += &words);
        }
    }

    fn new(start: &BytesStart<'_>, line: usize) -> Result<Self, quick_xml::Error> {
        let attributes = start.attributes().map(|attribute| {
            let attribute = attribute?;
            Ok((
                attribute.key.as_ref().to_owned(),
                attribute.normalized_value(XmlVersion::Implicit1_0)?.into_owned(),
            ))
        });
        let attributes = attributes.collect::<Result<_, quick_xml::Error>>()?;
        Ok(Self { name: start.name().as_ref().to_owned(), attributes, line, ..Self::default() })
    }

    pub fn error(&self, what: impl std::fmt::Display) -> Error {
        Error::malformed(format!("line {}: <{}> {what}", self.line, self.name))
    }

    pub fn optional<T: FromStr>(&self, key: &str) -> Result<Option<T>, Error> {
        let value = self.attributes.iter().find(|(name, _)| name == key);
        value
            .map(|(_, value)| value.parse().map_err(|_| self.error(format_args!("has a bad `{key}`"))))
            .transpose()
    }

    pub fn required<T: FromStr>(&self, key: &str) -> Result<T, Error> {
        self.optional(key)?.ok_or_else(|| self.error(format_args!("has no `{key}`")))
    }

    pub fn or_default<T: FromStr + Default>(&self, key: &str) -> Result<T, Error> {
        self.optional(key).map(Option::unwrap_or_default)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    /// Reads each child of that name.
    pub fn each<T>(&self, name: &str, read: impl Fn(&Self) -> Result<T, Error>) -> Result<Vec<T>, Error> {
        self.children.iter().filter(|child| child.name == name).map(read).collect()
    }
}
