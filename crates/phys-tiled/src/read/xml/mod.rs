//! The streaming reader of `.tmx`, `.tsx` and `.tx` files.

mod elements;
mod properties;
mod stream;
mod tag;

pub use elements::{map, template, tileset};
pub use stream::{Stream, read_document};
pub use tag::Tag;
