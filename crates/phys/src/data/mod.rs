//! `serde` for definitions: the form in which people write them in their own files. It is apart from the layout in memory,
//! and from saved worlds. Files depend on these names, so a field or variant may be added but never changed.

mod body;
mod character;
mod fields;
mod form;
mod grid;
mod joint;
mod query;
mod region;
mod shape;
mod world;
