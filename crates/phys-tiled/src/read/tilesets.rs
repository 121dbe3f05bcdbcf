//! Reads tilesets, each file once, and resolves global tile ids.

use std::collections::BTreeMap;
use std::path::Path;

use phys::Vec2;

use super::{Reader, paths, raw, xml};
use crate::tile::{FLAGS, TileData, TileRef, Tileset};
use crate::{Error, Fault, Object};

/// Where a tile object's position lies in its box, for each `objectalignment`.
const ALIGNMENTS: [(&str, [f32; 2]); 10] = [
    ("unspecified", [0.0, 1.0]),
    ("topleft", [0.0, 0.0]),
    ("top", [0.5, 0.0]),
    ("topright", [1.0, 0.0]),
    ("left", [0.0, 0.5]),
    ("center", [0.5, 0.5]),
    ("right", [1.0, 0.5]),
    ("bottomleft", [0.0, 1.0]),
    ("bottom", [0.5, 1.0]),
    ("bottomright", [1.0, 1.0]),
];

impl Reader<'_> {
    /// The index of the tileset that `file` embeds or refers to.
    pub(super) fn tileset(&mut self, entry: raw::Tileset, file: &Path) -> Result<usize, Error> {
        if entry.firstgid == 0 {
            return Err(Error::malformed("a tileset has no `firstgid`").in_file(file));
        }
        if entry.source.is_empty() {
            return self.add_tileset(entry, file);
        }
        let path = paths::resolve(file, &entry.source);
        let key = paths::normalise(&path);
        if let Some(&index) = self.tileset_files.get(&key) {
            return Ok(index);
        }
        let raw = self.files.open(&path, "tileset", xml::tileset)?;
        let index = self.add_tileset(raw, &path)?;
        self.tileset_files.insert(key, index);
        Ok(index)
    }

    /// The tile of a global id of the map. `None` for an empty cell.
    pub(super) fn global_tile(&self, global: u32) -> Result<Option<TileRef>, Error> {
        if global & !FLAGS == 0 {
            return Ok(None);
        }
        self.check_tile(self.tilesets.locate(global), global).map(Some)
    }

    /// Checks that what `global` was resolved to exists, and has a size.
    pub(super) fn check_tile(&self, found: Option<TileRef>, global: u32) -> Result<TileRef, Error> {
        match found.and_then(|found| Some((found, self.tilesets.get(found)?))) {
            Some((found, tile)) if is_size(tile.size()) => Ok(found),
            Some((_, tile)) => Err(tile.error(Fault::Malformed, "it has no size")),
            None => Err(Error::new(Fault::Missing, format!("no tileset has tile {}", global & !FLAGS))),
        }
    }

    fn add_tileset(&mut self, raw: raw::Tileset, file: &Path) -> Result<usize, Error> {
        let place = format!("tileset {:?}", raw.name);
        let tileset = self.convert_tileset(raw, file).map_err(|error| error.at(place).in_file(file))?;
        self.tilesets.all.push(tileset);
        Ok(self.tilesets.all.len() - 1)
    }

    fn convert_tileset(&mut self, raw: raw::Tileset, file: &Path) -> Result<Tileset, Error> {
        if !["", "tileset"].contains(&raw.kind.as_str()) {
            return Err(Error::malformed(format!("not a Tiled tileset: its `type` is {:?}", raw.kind)));
        }
        // The tiles of an image collection have their own sizes, and an empty collection has none.
        let tile_size = Vec2::new(raw.tilewidth, raw.tileheight);
        if raw.image.is_some() {
            check_tile_size(tile_size)?;
        }
        let mut tiles = BTreeMap::new();
        for (id, tile) in raw::tiles_by_id(raw.tiles, raw.tileproperties)? {
            let tile = self.tile(tile, file).map_err(|error| error.at(format_args!("tile {id}")))?;
            tiles.insert(id, tile);
        }
        let offset = Vec2::from(raw.tileoffset);
        Error::finite(offset.is_finite(), "offset")?;
        Ok(Tileset {
            name: raw.name,
            class: raw.class,
            properties: raw.properties.into(),
            count: raw.tilecount,
            tile_size,
            offset,
            anchor: choose("objectalignment", &raw.objectalignment, &ALIGNMENTS)?.into(),
            fits_grid: choose("tilerendersize", &raw.tilerendersize, &[("tile", false), ("grid", true)])?,
            keeps_aspect: choose(
                "fillmode",
                &raw.fillmode,
                &[("stretch", false), ("preserve-aspect-fit", true)],
            )?,
            is_isometric: raw.grid.orientation == "isometric",
            tiles,
        })
    }

    fn tile(&mut self, raw: raw::Tile, file: &Path) -> Result<TileData, Error> {
        let group = raw.objectgroup.unwrap_or_default();
        let objects: Vec<Object> =
            group.objects.into_iter().map(|shape| self.tile_shape(shape, file)).collect::<Result<_, _>>()?;
        // Before Tiled 1.1 the group of shapes could have properties. Tiled now moves them to the tile.
        let mut properties = crate::Properties::from(raw.properties);
        properties.inherit(&group.properties.into());
        let side = |part: f32, image: f32| if part > 0.0 { part } else { image };
        let size = Vec2::new(side(raw.width, raw.imagewidth), side(raw.height, raw.imageheight));
        Ok(TileData {
            class: raw::non_empty(raw.class, raw.kind),
            properties,
            shapes: objects.iter().filter(|object| object.has_extent()).cloned().collect(),
            objects,
            size: Some(size).filter(|&size| is_size(size)),
        })
    }
}

fn is_size(size: Vec2) -> bool {
    size.is_finite() && size.cmpgt(Vec2::ZERO).all()
}

pub fn check_tile_size(size: Vec2) -> Result<(), Error> {
    if is_size(size) {
        Ok(())
    } else {
        Err(Error::malformed("`tilewidth` and `tileheight` must be above zero"))
    }
}

/// The meaning of an attribute's value. The first choice is the default.
fn choose<T: Copy>(attribute: &str, value: &str, choices: &[(&str, T)]) -> Result<T, Error> {
    let choice = choices.iter().find(|(name, _)| value.is_empty() || *name == value);
    let unknown = || Error::new(Fault::Unsupported, format!("unknown `{attribute}` {value:?}"));
    choice.map(|&(_, meaning)| meaning).ok_or_else(unknown)
}
