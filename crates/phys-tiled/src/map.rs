//! A map and its layers, once read.

use std::path::PathBuf;

use phys::Vec2;

use crate::tile::Tilesets;
use crate::{Error, Fault, Object, Properties, Tile};

/// A map. In the world its top left corner is the origin, and by default y is up and a tile is one unit high.
#[derive(Clone, Debug)]
pub struct Map {
    pub(crate) file: PathBuf,
    /// Pixels.
    pub(crate) tile_size: Vec2,
    pub(crate) size: [u32; 2],
    /// World units per pixel, along x and y.
    pub(crate) scale: Vec2,
    pub(crate) layers: Vec<Layer>,
    pub(crate) tilesets: Tilesets,
    pub(crate) class: String,
    pub(crate) properties: Properties,
}

/// A layer of any kind. A group is a layer without tiles or objects.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Layer {
    /// Its id.
    pub id: u32,
    /// Its name.
    pub name: String,
    /// Its class.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
    /// Its objects, with the offsets of the layer and its groups added.
    pub objects: Vec<Object>,
    /// How far its tiles are drawn from their cells, in pixels. It includes the offsets of its groups.
    pub offset: Vec2,
    /// The index of its group.
    pub(crate) parent: Option<usize>,
    pub(crate) cells: Cells,
}

/// A rectangle of cells, each a global tile id with its flip flags, row by row from the top.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cells {
    /// The first column.
    pub left: i32,
    /// The first row.
    pub top: i32,
    pub columns: u32,
    pub rows: u32,
    pub ids: Vec<u32>,
}

impl Map {
    /// Sets the length of a pixel in world units.
    #[must_use]
    pub fn units_per_pixel(self, units: f32) -> Self {
        Self { scale: self.scale.signum() * units, ..self }
    }

    /// Makes y point down in the world, as it does in the map.
    #[must_use]
    pub fn y_down(self, y_down: bool) -> Self {
        Self { scale: Vec2::new(self.scale.x, if y_down { self.scale.x } else { -self.scale.x }), ..self }
    }

    /// Converts map pixels to world coordinates.
    pub fn to_world(&self, pixel: Vec2) -> Vec2 {
        pixel * self.scale
    }

    /// Its columns and rows. An infinite map may have tiles outside them.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The width and height of a cell, in pixels.
    pub fn tile_size(&self) -> Vec2 {
        self.tile_size
    }

    /// Its class.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// Its custom properties.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// Every layer from back to front. A group comes before its children.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The first layer of that name.
    pub fn layer(&self, name: &str) -> Result<&Layer, Error> {
        self.layers
            .iter()
            .find(|layer| layer.name == name)
            .ok_or_else(|| self.no_layer(&format!("called {name:?}")))
    }

    /// The objects of every layer.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.layers.iter().flat_map(|layer| &layer.objects)
    }

    /// The tiles of one of its layers, each with its column and row.
    pub fn tiles<'a>(&'a self, layer: &'a Layer) -> impl Iterator<Item = ([i32; 2], Tile<'a>)> {
        let Cells { left, top, columns, ref ids, .. } = layer.cells;
        let place = move |index: u32| [left + (index % columns) as i32, top + (index / columns) as i32];
        (0..).zip(ids).filter_map(move |(index, &id)| {
            Some((place(index), self.tilesets.get(self.tilesets.locate(id)?)?))
        })
    }

    /// The tile that an object shows, if it is a tile object.
    pub fn tile_of(&self, object: &Object) -> Option<Tile<'_>> {
        self.tilesets.get(object.tile?)
    }

    pub(crate) fn no_layer(&self, wanted: &str) -> Error {
        const MAX_LISTED: usize = 20;
        let names: Vec<&str> = self.layers.iter().take(MAX_LISTED).map(|layer| layer.name.as_str()).collect();
        Error::new(Fault::Missing, format!("no layer is {wanted}; the map has {names:?}")).in_file(&self.file)
    }
}
