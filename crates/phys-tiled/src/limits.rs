//! What a map may hold. Anything past these is refused before it is unpacked.

/// Bytes in one file.
pub const MAX_FILE_BYTES: usize = 64 << 20;
/// Cells in all tile layers together. A layer of an infinite map counts by the box around its chunks.
pub const MAX_CELLS: usize = 1 << 24;
/// Tileset and template files, together.
pub const MAX_FILES: usize = 256;
/// Corners of all shapes that are not cells of a grid, and also of all objects, together.
pub const MAX_CORNERS: usize = 1 << 21;
/// Elements within elements, in an XML file.
pub const MAX_DEPTH: usize = 64;
