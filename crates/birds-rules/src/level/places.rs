//! Where a level's file has each piece and joint.

use std::collections::BTreeMap;
use std::path::Path;

use jsonc_parser::common::Ranged;
use quick_xml::events::Event;

use crate::file::{self, Place};
use crate::layout::Piece;

/// The Science Birds element that fills each list.
const ELEMENTS: [(&str, &str); 4] =
    [("Platform", "terrain"), ("Block", "blocks"), ("Pig", "pigs"), ("TNT", "tnt")];
/// Bytes on each side of a place, which hold more characters than an excerpt keeps.
const EXCERPT_BYTES: usize = 256;

/// A top-level key in lower case, and an index if it means an item of that list.
type Name = (String, Option<usize>);

/// The places of a level's keys, and of the items of its lists, in its file.
#[derive(Clone, Debug, Default)]
pub struct Places(BTreeMap<Name, Place>);

impl Places {
    /// Finds them in a file that [`Level::from_named_bytes`](crate::Level::from_named_bytes) accepts. In any other
    /// file, some or all are missing.
    pub fn from_named_bytes(path: &Path, bytes: &[u8]) -> Self {
        let text = file::decode(bytes).unwrap_or_default();
        let offsets = if file::is_xml(path) { xml_offsets(&text) } else { json_offsets(&text) };

        // Lines and columns are counted in one pass, since a file may have thousands of pieces on one line.
        let (mut line, mut column, mut counted) = (1, 1, 0);
        let place = |(name, offset): (Name, usize)| {
            for character in text[counted..offset].chars() {
                (line, column) = if character == '\n' { (line + 1, 1) } else { (line, column + 1) };
            }
            counted = offset;
            let [start, end] = [offset.saturating_sub(EXCERPT_BYTES), offset + EXCERPT_BYTES]
                .map(|at| text.floor_char_boundary(at));
            (name, Place { line, column, ..Place::in_text(&text[start..end], offset - start) })
        };
        Self(offsets.into_iter().map(place).collect())
    }

    /// The start of an item of a list, such as `("joints", 0)`. For a piece, see [`Piece::list`].
    pub fn item(&self, list: &str, index: usize) -> Option<&Place> {
        self.0.get(&(list.to_owned(), Some(index)))
    }

    /// The start of a top-level key of a JSON file, such as `name`.
    pub fn key(&self, key: &str) -> Option<&Place> {
        self.0.get(&(key.to_owned(), None))
    }
}

impl Piece {
    /// The key of the level's list that has this piece at its [`index`](Self::index), such as `blocks`.
    pub fn list(&self) -> &'static str {
        self.kind.list()
    }
}

/// Byte offsets, in ascending order.
fn json_offsets(text: &str) -> Vec<(Name, usize)> {
    let parsed = jsonc_parser::parse_to_ast(text, &Default::default(), &Default::default());
    let root = parsed.ok().and_then(|parsed| parsed.value);
    let mut offsets = Vec::new();
    for property in root.iter().filter_map(|root| root.as_object()).flat_map(|root| &root.properties) {
        let key = property.name.as_str().to_ascii_lowercase();
        offsets.push(((key.clone(), None), property.start()));
        let items = property.value.as_array().into_iter().flat_map(|list| &list.elements);
        offsets.extend(items.enumerate().map(|(index, item)| ((key.clone(), Some(index)), item.start())));
    }
    offsets
}

/// Byte offsets, in ascending order. Like the level's reader, it ignores nesting.
fn xml_offsets(text: &str) -> Vec<(Name, usize)> {
    let mut reader = quick_xml::Reader::from_str(text);
    let config = reader.config_mut();
    (config.check_end_names, config.allow_unmatched_ends) = (false, true);
    let (mut offsets, mut counts) = (Vec::new(), [0; ELEMENTS.len()]);
    loop {
        let offset = text.floor_char_boundary(reader.buffer_position() as usize);
        match reader.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) => {
                for ((element, list), count) in ELEMENTS.into_iter().zip(&mut counts) {
                    if element.eq_ignore_ascii_case(tag.name().as_ref()) {
                        offsets.push(((list.to_owned(), Some(*count)), offset));
                        *count += 1;
                    }
                }
            }
            Ok(Event::Eof) | Err(_) => return offsets,
            Ok(_) => {}
        }
    }
}
