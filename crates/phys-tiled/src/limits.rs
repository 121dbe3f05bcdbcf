//! Limits on a map. A map that exceeds one is rejected before its data is decompressed.

/// Bytes in one file. The same limit applies to the names and classes of all objects together.
pub const MAX_FILE_BYTES: usize = 64 << 20;
/// Cells in all tile layers together. A layer of an infinite map counts as the bounding box of its chunks.
pub const MAX_CELLS: usize = 1 << 24;
/// Tileset and template files, together.
pub const MAX_FILES: usize = 256;
/// Total corners of all shapes that are not grid cells. The same limit applies to the corners of all objects.
pub const MAX_CORNERS: usize = 1 << 21;
/// The nesting depth of XML elements.
pub const MAX_DEPTH: usize = 64;
