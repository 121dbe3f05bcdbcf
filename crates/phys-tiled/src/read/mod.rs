//! From files to a [`Map`]: tilesets and templates are fetched, groups are flattened, and every tile id is checked.

mod cells;
mod files;
mod objects;
mod paths;
mod raw;
mod tilesets;
mod xml;

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use files::Files;
use phys::Vec2;

use crate::map::Cells;
use crate::tile::Tilesets;
use crate::{Error, Fault, Layer, Map, Object};

impl Map {
    /// Reads a map, and the tilesets and templates that it names. Each may be JSON or XML. No image is read.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        read_map(path.as_ref(), &mut files::from_disk).map_err(|error| error.in_file(path.as_ref()))
    }

    /// Like [`load`](Self::load), but reads files through a callback, for example from an archive. The path of
    /// a tileset or template is joined to that of the file that names it, and each `folder/..` is removed.
    pub fn load_with(
        path: impl AsRef<Path>,
        mut read: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Self, Error> {
        let map = path.as_ref();
        let mut read = |file: &Path| if file == map { read(map) } else { read(&paths::normalise(file)) };
        read_map(map, &mut read).map_err(|error| error.in_file(map))
    }
}

fn read_map(path: &Path, read: &mut dyn FnMut(&Path) -> io::Result<Vec<u8>>) -> Result<Map, Error> {
    let mut files = Files { read, opened: 0 };
    let raw: raw::Map = files.open(path, "map", xml::map)?;
    if raw.orientation != "orthogonal" {
        return Err(Error::new(
            Fault::Unsupported,
            format!("the map is {:?}, and only orthogonal ones are read", raw.orientation),
        ));
    }
    let tile_size = Vec2::new(raw.tilewidth, raw.tileheight);
    tilesets::check_tile_size(tile_size)?;
    let mut reader = Reader {
        files,
        tilesets: Tilesets::default(),
        tileset_files: BTreeMap::new(),
        templates: BTreeMap::new(),
        layers: Vec::new(),
        cells: 0,
        corners: 0,
        name_bytes: 0,
    };
    for entry in raw.tilesets {
        let listing = (entry.firstgid, reader.tileset(entry, path)?);
        reader.tilesets.listed.push(listing);
    }
    reader.tilesets.listed.sort_by_key(|&(first_id, _)| first_id);
    raw.layers.into_iter().try_for_each(|layer| reader.layer(layer, None, path))?;
    Ok(Map {
        file: path.to_owned(),
        tile_size,
        size: [raw.width, raw.height],
        scale: Vec2::new(1.0, -1.0) / tile_size.y,
        layers: reader.layers,
        tilesets: reader.tilesets,
        class: raw.class,
        properties: raw.properties.into(),
    })
}

struct Reader<'a> {
    files: Files<'a>,
    tilesets: Tilesets,
    /// The index of each external tileset, by its normalised path.
    tileset_files: BTreeMap<PathBuf, usize>,
    /// By normalised path.
    templates: BTreeMap<PathBuf, Rc<Object>>,
    layers: Vec<Layer>,
    // The totals that the limits apply to.
    cells: usize,
    corners: usize,
    name_bytes: usize,
}

impl Reader<'_> {
    fn layer(&mut self, mut raw: raw::Layer, parent: Option<usize>, map: &Path) -> Result<(), Error> {
        let offset = parent.map_or(Vec2::ZERO, |parent| self.layers[parent].offset)
            + Vec2::new(raw.offsetx, raw.offsety);
        Error::finite(offset.is_finite(), "offset").map_err(|error| error.in_layer(&raw.name))?;
        let cells = self.cells(&mut raw).map_err(|error| error.in_layer(&raw.name))?;
        let objects = raw.objects.into_iter().map(|object| self.layer_object(object, offset, map));
        let objects = objects.collect::<Result<_, _>>().map_err(|error| error.in_layer(&raw.name))?;
        let index = self.layers.len();
        self.layers.push(Layer {
            id: raw.id,
            name: raw.name,
            class: raw.class,
            properties: raw.properties.into(),
            objects,
            parent,
            offset,
            cells,
        });
        raw.layers.into_iter().try_for_each(|layer| self.layer(layer, Some(index), map))
    }

    fn cells(&mut self, raw: &mut raw::Layer) -> Result<Cells, Error> {
        let whole = raw.data.take().map(|data| {
            vec![raw::Chunk { x: raw.startx, y: raw.starty, width: raw.width, height: raw.height, data }]
        });
        let mut chunks = match (raw.kind.as_str(), whole.or(raw.chunks.take())) {
            ("tilelayer", Some(chunks)) => chunks,
            ("tilelayer", None) => return Err(Error::malformed("it has no `data`")),
            ("objectgroup" | "imagelayer" | "group", _) => Vec::new(),
            (kind, _) => {
                return Err(Error::new(Fault::Unsupported, format!("unknown kind of layer {kind:?}")));
            }
        };
        for chunk in &mut chunks {
            (chunk.x, chunk.y) = (chunk.x.saturating_add(raw.x as i32), chunk.y.saturating_add(raw.y as i32));
        }
        let cells = cells::unpack(chunks, &raw.compression, &mut self.cells)?;
        cells.ids.iter().try_for_each(|&id| self.global_tile(id).map(drop))?;
        Ok(cells)
    }
}
