//! A forward-only cursor over `quick_xml` events. It keeps no tree, so memory does not grow with the element count.

use std::borrow::Cow;
use std::fmt::Display;

use quick_xml::events::Event;
use quick_xml::{Reader, escape};

use super::tag::Tag;
use crate::Error;
use crate::limits::MAX_DEPTH;

/// A direct child of an element.
pub enum Node<'a> {
    Element(Tag),
    Text(Cow<'a, str>),
}

/// A syntax error ends the stream like the end of the file, and [`read_document`] reports it.
pub struct Stream<'a> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
    /// The number of open elements.
    depth: usize,
    /// The line of the next event.
    line: usize,
    error: Option<Error>,
}

/// Calls `read` on the root element. A syntax error anywhere in the root takes priority over the result of `read`.
pub fn read_document<T>(
    text: &str,
    read: impl FnOnce(&mut Stream<'_>, &Tag) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut stream = Stream { text, reader: Reader::from_str(text), depth: 0, line: 1, error: None };
    stream.reader.config_mut().expand_empty_elements = true;
    let root = loop {
        if let Some(Node::Element(root)) = stream.read_event()? {
            break root;
        }
    };
    let result = read(&mut stream, &root);
    while stream.next_node(&root).is_some() {}
    stream.error.map_or(result, Err)
}

impl<'a> Stream<'a> {
    /// The next direct child of `parent`, or `None` after its end tag. Skips the unread rest of the previous child.
    pub fn next_node(&mut self, parent: &Tag) -> Option<Node<'a>> {
        while self.error.is_none() && self.depth >= parent.depth {
            let is_direct_child = self.depth == parent.depth;
            match self.read_event() {
                Ok(Some(node)) if is_direct_child => return Some(node),
                Ok(_) => {}
                Err(error) => self.error = Some(error),
            }
        }
        None
    }

    /// Like [`next_node`](Self::next_node), but skips text.
    pub fn next_element(&mut self, parent: &Tag) -> Option<Tag> {
        loop {
            if let Node::Element(tag) = self.next_node(parent)? {
                return Some(tag);
            }
        }
    }

    /// Reads every child element of `parent` that has this name.
    pub fn read_all<T>(
        &mut self,
        parent: &Tag,
        name: &str,
        read: impl Fn(&mut Self, &Tag) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let mut items = Vec::new();
        while let Some(child) = self.next_element(parent) {
            if child.name == name {
                items.push(read(self, &child)?);
            }
        }
        Ok(items)
    }

    /// `None` for an event that starts no node, such as an end tag or a comment.
    fn read_event(&mut self) -> Result<Option<Node<'a>>, Error> {
        let line = self.line;
        let invalid = |cause: &dyn Display| Error::malformed(format!("line {line}: not valid XML: {cause}"));
        let start = self.reader.buffer_position() as usize;
        let event = self.reader.read_event().map_err(|error| invalid(&error))?;
        let consumed = &self.text.as_bytes()[start..self.reader.buffer_position() as usize];
        self.line += consumed.iter().filter(|&&byte| byte == b'\n').count();
        Ok(match event {
            Event::Start(start) => {
                self.depth += 1;
                let tag = Tag::new(&start, line, self.depth).map_err(|error| invalid(&error))?;
                Error::at_most(self.depth, MAX_DEPTH, "levels of nesting")?;
                Some(Node::Element(tag))
            }
            Event::End(_) => {
                self.depth = self.depth.saturating_sub(1);
                None
            }
            Event::Text(text) => Some(Node::Text(text.xml10_content())),
            Event::CData(text) => Some(Node::Text(text.xml10_content())),
            // Only predefined and numeric references resolve, so an entity declared in a DTD is never expanded.
            Event::GeneralRef(name) => {
                let reference = format!("&{};", &*name);
                let text = escape::unescape(&reference).map_err(|error| invalid(&error))?;
                Some(Node::Text(text.into_owned().into()))
            }
            Event::Eof => return Err(invalid(&"the file ends too soon")),
            _ => None,
        })
    }
}
