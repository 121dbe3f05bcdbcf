//! Tilesets, and a tile as it is placed.

use std::collections::BTreeMap;

use phys::Vec2;

use crate::affine::Affine;
use crate::{Error, Fault, Object, Properties};

/// The top bits of a global id. The fourth is for hexagonal maps.
const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;
pub(crate) const FLAGS: u32 = 0xf << 28;

/// A tileset's data for one tile.
#[derive(Clone, Debug, Default)]
pub(crate) struct TileData {
    pub class: String,
    pub properties: Properties,
    pub objects: Vec<Object>,
    /// Those of its objects that have a length or an area.
    pub shapes: Vec<Object>,
    /// The tile's size in pixels, if the tileset is an image collection.
    pub size: Option<Vec2>,
}

static DEFAULT_DATA: TileData = TileData {
    class: String::new(),
    properties: Properties::EMPTY,
    objects: Vec::new(),
    shapes: Vec::new(),
    size: None,
};

#[derive(Clone, Debug)]
pub(crate) struct Tileset {
    pub name: String,
    pub class: String,
    pub properties: Properties,
    /// The number of tile ids, if the file gives it.
    pub count: Option<u32>,
    pub tile_size: Vec2,
    pub offset: Vec2,
    /// Where a tile object's position lies in its box.
    pub anchor: Vec2,
    /// Whether a tile layer draws its tiles at the size of a cell, and not at their own.
    pub fits_grid: bool,
    /// Whether a resized tile keeps its aspect ratio, centred in its box.
    pub keeps_aspect: bool,
    /// Whether its collision shapes are drawn in an isometric projection.
    pub is_isometric: bool,
    pub tiles: BTreeMap<u32, TileData>,
}

/// A tile by its tileset's index. Unlike a global id, it can name a tileset that only a template uses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TileRef {
    tileset: usize,
    id: u32,
    flags: u32,
}

impl TileRef {
    /// `None` if `global` is below the tileset's first id.
    pub fn new(tileset: usize, first_id: u32, global: u32) -> Option<Self> {
        Some(Self { tileset, id: (global & !FLAGS).checked_sub(first_id)?, flags: global & FLAGS })
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tilesets {
    pub all: Vec<Tileset>,
    /// The first global id and the index of each tileset that the map lists, in the order of those ids.
    pub listed: Vec<(u32, usize)>,
}

impl Tilesets {
    /// `None` for an empty cell, or an id below every tileset's.
    pub fn locate(&self, global: u32) -> Option<TileRef> {
        // An empty tileset shares its first id with the next one, so the last match is taken.
        let end = self.listed.partition_point(|&(first_id, _)| first_id <= global & !FLAGS);
        let &(first_id, index) = self.listed[..end].last()?;
        TileRef::new(index, first_id, global)
    }

    /// `None` if the tileset has no such tile.
    pub fn get(&self, TileRef { tileset, id, flags }: TileRef) -> Option<Tile<'_>> {
        let tileset = self.all.get(tileset)?;
        let data = tileset
            .tiles
            .get(&id)
            .or(tileset.count.is_none_or(|count| id < count).then_some(&DEFAULT_DATA))?;
        Some(Tile { tileset, data, id, flags })
    }
}

/// A tile of a layer or of an object.
#[derive(Clone, Copy, Debug)]
pub struct Tile<'a> {
    pub(crate) tileset: &'a Tileset,
    pub(crate) data: &'a TileData,
    id: u32,
    flags: u32,
}

impl<'a> Tile<'a> {
    /// Its id within its tileset.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// Its tileset's name.
    pub fn tileset(&self) -> &'a str {
        &self.tileset.name
    }

    /// Its tileset's class.
    pub fn tileset_class(&self) -> &'a str {
        &self.tileset.class
    }

    /// Its tileset's custom properties. The tile does not inherit them.
    pub fn tileset_properties(&self) -> &'a Properties {
        &self.tileset.properties
    }

    /// Its class, which older maps call its type.
    pub fn class(&self) -> &'a str {
        &self.data.class
    }

    /// Its custom properties.
    pub fn properties(&self) -> &'a Properties {
        &self.data.properties
    }

    /// The objects drawn on it in Tiled's collision editor, in the pixels of its unflipped image.
    pub fn objects(&self) -> &'a [Object] {
        &self.data.objects
    }

    /// Its flip flags, in the order in which they apply: diagonal (x and y swapped), horizontal, vertical.
    pub fn flips(&self) -> [bool; 3] {
        [FLIP_DIAGONAL, FLIP_X, FLIP_Y].map(|flag| self.flags & flag != 0)
    }

    /// Pixels, before any flip.
    pub(crate) fn size(&self) -> Vec2 {
        self.data.size.unwrap_or(self.tileset.tile_size)
    }

    /// Applies its flips to a vector from its middle.
    pub(crate) fn flip(&self, vector: Vec2) -> Vec2 {
        let [swaps, mirrors_x, mirrors_y] = self.flips();
        let [x, y] = if swaps { [vector.y, vector.x] } else { [vector.x, vector.y] };
        Vec2::new(if mirrors_x { -x } else { x }, if mirrors_y { -y } else { y })
    }

    /// From the pixels of its image to those of a box that it is drawn in, with the origin at the box's top left.
    ///
    ///   p ↦ box / 2 + shift + flip(scale (p - size / 2))
    pub(crate) fn transform(&self, box_size: Vec2) -> Affine {
        let scale = self.scale(box_size);
        let about_middle = Affine {
            x_axis: self.flip(scale.with_y(0.0)),
            y_axis: self.flip(scale.with_x(0.0)),
            translation: 0.5 * box_size + self.image_shift(box_size),
        };
        Affine::from_translation(-0.5 * self.size()).then(about_middle)
    }

    /// From the middle of a box to the middle of its image in that box.
    pub(crate) fn image_shift(&self, box_size: Vec2) -> Vec2 {
        // A box whose sides are swapped keeps its bottom left corner. The offset is scaled, but never flipped.
        let [swaps, ..] = self.flips();
        let swap_shift = if swaps { 0.5 * (box_size.y - box_size.x) } else { 0.0 };
        self.tileset.offset * self.scale(box_size) + swap_shift
    }

    fn scale(&self, box_size: Vec2) -> Vec2 {
        let scale = box_size / self.size();
        let smaller = if scale.x < scale.y { scale.x } else { scale.y };
        if self.tileset.keeps_aspect { Vec2::splat(smaller) } else { scale }
    }

    pub(crate) fn error(&self, fault: Fault, message: &str) -> Error {
        Error::new(fault, format!("tile {} of tileset {:?}: {message}", self.id, self.tileset.name))
    }
}
