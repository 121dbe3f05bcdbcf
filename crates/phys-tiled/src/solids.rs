//! Selects the solid parts of a map.

use std::fmt;

use phys::{Cell, ColliderDef};

use crate::{Error, Fault, Layer, Map, Properties, Tile};

#[derive(Clone, Copy, Debug)]
enum LayerFilter<'a> {
    All,
    Named(&'a str),
    Id(u32),
}

/// What is solid in a map. By default that is every tile and object of the chosen layers, hidden or not. A tile
/// with shapes drawn on it is solid in those shapes, and any other in its whole cell, or as an object in its
/// whole image.
#[derive(Clone, Copy)]
#[must_use]
pub struct Solids<'a> {
    filter: LayerFilter<'a>,
    property: Option<&'a str>,
    one_way: Option<&'a str>,
    pub(crate) cells: &'a dyn Fn(Tile<'_>) -> Option<Cell>,
    pub(crate) customise: &'a dyn Fn(ColliderDef) -> ColliderDef,
    pub(crate) side_walls: bool,
}

impl<'a> Solids<'a> {
    /// Every layer.
    pub fn all_layers() -> Self {
        Self {
            filter: LayerFilter::All,
            property: None,
            one_way: None,
            cells: &|_| None,
            customise: &|def| def,
            side_walls: false,
        }
    }

    /// The layers with this name. A group includes all its descendants.
    pub fn layer(name: &'a str) -> Self {
        Self { filter: LayerFilter::Named(name), ..Self::all_layers() }
    }

    /// The layer or group with this id.
    pub fn layer_id(id: u32) -> Self {
        Self { filter: LayerFilter::Id(id), ..Self::all_layers() }
    }

    /// Only tiles and objects with this property [set](crate::Properties::is_set). It is an error if nothing in
    /// the map has such a property.
    pub fn property(self, name: &'a str) -> Self {
        Self { property: Some(name), ..self }
    }

    /// Tiles and objects with this property set are solid too, but only from above.
    pub fn one_way(self, name: &'a str) -> Self {
        Self { one_way: Some(name), ..self }
    }

    /// Sets a callback that chooses the cell for a tile of a tile layer, such as a slope. It takes priority over the
    /// other rules. Return the cell for the unflipped tile, or `None` to apply those rules.
    pub fn cells(self, cells: &'a dyn Fn(Tile<'_>) -> Option<Cell>) -> Self {
        Self { cells, ..self }
    }

    /// Changes each collider before it is added, for friction, filters or user data.
    pub fn colliders(self, customise: &'a dyn Fn(ColliderDef) -> ColliderDef) -> Self {
        Self { customise, ..self }
    }

    /// Makes everything to the left and right of a tile layer solid.
    pub fn side_walls(self, side_walls: bool) -> Self {
        Self { side_walls, ..self }
    }

    /// `None` if a tile or object with these properties is not solid; else whether it is one-way.
    pub(crate) fn solidity(&self, properties: &Properties) -> Option<bool> {
        let is_set = |name: &str| properties.is_set(name);
        let is_one_way = self.one_way.is_some_and(is_set);
        (is_one_way || self.property.is_none_or(is_set)).then_some(is_one_way)
    }

    pub(crate) fn layers<'m>(&self, map: &'m Map) -> Result<Vec<&'m Layer>, Error> {
        let is_named = |layer: &Layer| match self.filter {
            LayerFilter::All => true,
            LayerFilter::Named(name) => layer.name == name,
            LayerFilter::Id(id) => layer.id == id,
        };
        let is_chosen = |&layer: &&Layer| {
            std::iter::successors(Some(layer), |layer| map.layers.get(layer.parent?)).any(is_named)
        };
        let layers: Vec<&Layer> = map.layers.iter().filter(is_chosen).collect();
        match self.filter {
            LayerFilter::Named(name) if layers.is_empty() => {
                return Err(map.no_layer(&format!("called {name:?}")));
            }
            LayerFilter::Id(id) if layers.is_empty() => return Err(map.no_layer(&format!("number {id}"))),
            _ => {}
        }
        let of_tiles =
            map.tilesets.all.iter().flat_map(|tileset| tileset.tiles.values()).map(|tile| &tile.properties);
        let mut all = of_tiles.chain(map.objects().map(|object| &object.properties));
        match self.property.filter(|name| !all.any(|properties| properties.get(name).is_some())) {
            Some(name) => {
                Err(Error::new(Fault::Missing, format!("no tile or object has the property {name:?}")))
            }
            None => Ok(layers),
        }
    }
}

impl fmt::Debug for Solids<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solids")
            .field("layers", &self.filter)
            .field("property", &self.property)
            .finish_non_exhaustive()
    }
}
