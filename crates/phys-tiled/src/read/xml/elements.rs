//! Converts Tiled's XML elements to the types of its JSON format.
//!
//! Each function gets an element's start tag, and reads its children from the stream.

use serde::de::IgnoredAny;

use super::properties::properties;
use super::stream::{Node, Stream};
use super::tag::Tag;
use crate::read::raw::{
    Chunk, Collection, Data, Layer, Map, Object, Point, Properties, Template, Tile, Tileset,
};
use crate::{Error, Fault};

const LAYER_TAGS: [&str; 4] = ["layer", "objectgroup", "imagelayer", "group"];

pub fn map(xml: &mut Stream<'_>, tag: &Tag) -> Result<Map, Error> {
    let mut map = Map {
        orientation: tag.required("orientation")?,
        width: tag.required("width")?,
        height: tag.required("height")?,
        tilewidth: tag.required("tilewidth")?,
        tileheight: tag.required("tileheight")?,
        layers: Vec::new(),
        tilesets: Vec::new(),
        class: tag.or_default("class")?,
        properties: Properties::default(),
    };
    map.properties = read_children(xml, tag, |xml, child| {
        match child.name.as_str() {
            "tileset" => map.tilesets.push(tileset(xml, child)?),
            name if LAYER_TAGS.contains(&name) => map.layers.push(layer(xml, child)?),
            _ => {}
        }
        Ok(())
    })?;
    Ok(map)
}

pub fn template(xml: &mut Stream<'_>, tag: &Tag) -> Result<Template, Error> {
    let (mut last_object, mut last_tileset) = (None, None);
    while let Some(child) = xml.next_element(tag) {
        match child.name.as_str() {
            "object" => last_object = Some(object(xml, &child)?),
            "tileset" => last_tileset = Some(tileset(xml, &child)?),
            _ => {}
        }
    }
    Ok(Template { tileset: last_tileset, object: last_object.ok_or_else(|| tag.error("has no object"))? })
}

pub fn tileset(xml: &mut Stream<'_>, tag: &Tag) -> Result<Tileset, Error> {
    let mut tileset = Tileset {
        firstgid: tag.or_default("firstgid")?,
        source: tag.or_default("source")?,
        class: tag.or_default("class")?,
        name: tag.or_default("name")?,
        tilewidth: tag.or_default("tilewidth")?,
        tileheight: tag.or_default("tileheight")?,
        tilecount: tag.optional("tilecount")?,
        objectalignment: tag.or_default("objectalignment")?,
        tilerendersize: tag.or_default("tilerendersize")?,
        fillmode: tag.or_default("fillmode")?,
        ..Tileset::default()
    };
    let mut tiles = Vec::new();
    tileset.properties = read_children(xml, tag, |xml, child| {
        match child.name.as_str() {
            "tileoffset" => {
                tileset.tileoffset = Point { x: child.or_default("x")?, y: child.or_default("y")? }
            }
            "grid" => tileset.grid.orientation = child.or_default("orientation")?,
            "image" => tileset.image = Some(IgnoredAny),
            "tile" => tiles.push(tile(xml, child)?),
            _ => {}
        }
        Ok(())
    })?;
    Ok(Tileset { tiles: Collection::List(tiles), ..tileset })
}

fn tile(xml: &mut Stream<'_>, tag: &Tag) -> Result<Tile, Error> {
    let mut tile = Tile {
        id: Some(tag.required("id")?),
        class: tag.or_default("class")?,
        kind: tag.or_default("type")?,
        width: tag.or_default("width")?,
        height: tag.or_default("height")?,
        ..Tile::default()
    };
    tile.properties = read_children(xml, tag, |xml, child| {
        match child.name.as_str() {
            "objectgroup" => tile.objectgroup = Some(layer(xml, child)?),
            "image" => {
                (tile.imagewidth, tile.imageheight) =
                    (child.or_default("width")?, child.or_default("height")?)
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(tile)
}

/// Returns the properties of `parent`, and passes every other child element to `read`.
fn read_children(
    xml: &mut Stream<'_>,
    parent: &Tag,
    mut read: impl FnMut(&mut Stream<'_>, &Tag) -> Result<(), Error>,
) -> Result<Properties, Error> {
    let mut list = Vec::new();
    while let Some(child) = xml.next_element(parent) {
        if child.name == "properties" {
            list.append(&mut properties(xml, &child)?);
        } else {
            read(xml, &child)?;
        }
    }
    // Spare capacity adds up over many objects.
    list.shrink_to_fit();
    Ok(Collection::List(list))
}

fn layer(xml: &mut Stream<'_>, tag: &Tag) -> Result<Layer, Error> {
    let mut result = Layer {
        kind: if tag.name == "layer" { "tilelayer".into() } else { tag.name.clone() },
        id: tag.or_default("id")?,
        name: tag.or_default("name")?,
        class: tag.or_default("class")?,
        x: tag.or_default("x")?,
        y: tag.or_default("y")?,
        offsetx: tag.or_default("offsetx")?,
        offsety: tag.or_default("offsety")?,
        width: tag.or_default("width")?,
        height: tag.or_default("height")?,
        ..Layer::default()
    };
    result.properties = read_children(xml, tag, |xml, child| {
        match child.name.as_str() {
            "object" => result.objects.push(object(xml, child)?),
            "data" if result.data.is_none() && result.chunks.is_none() => {
                layer_data(xml, child, &mut result)?
            }
            name if LAYER_TAGS.contains(&name) => result.layers.push(layer(xml, child)?),
            _ => {}
        }
        Ok(())
    })?;
    // A layer without `<data>` is empty.
    result.chunks.get_or_insert_default();
    Ok(result)
}

fn layer_data(xml: &mut Stream<'_>, tag: &Tag, layer: &mut Layer) -> Result<(), Error> {
    let encoding: String = tag.or_default("encoding")?;
    layer.compression = tag.or_default("compression")?;
    let (mut content, mut chunks) = (Content::default(), Vec::new());
    while let Some(node) = xml.next_node(tag) {
        match node {
            // Chunks beside tile data are ignored, so their errors are deferred.
            Node::Element(child) if child.name == "chunk" => {
                if chunks.last().is_none_or(Result::is_ok) {
                    chunks.push(chunk(xml, &child, &encoding));
                }
            }
            node => content.add(node, &encoding)?,
        }
    }
    // An empty layer of an infinite map has neither chunks nor tiles.
    if content.has_tile_elements || !content.text.is_empty() {
        layer.data = Some(content.into_data(tag, &encoding)?);
    } else {
        layer.chunks = Some(chunks.into_iter().collect::<Result<_, _>>()?);
    }
    Ok(())
}

fn chunk(xml: &mut Stream<'_>, tag: &Tag, encoding: &str) -> Result<Chunk, Error> {
    let (x, y) = (tag.required("x")?, tag.required("y")?);
    let (width, height) = (tag.required("width")?, tag.required("height")?);
    let mut content = Content::default();
    while let Some(node) = xml.next_node(tag) {
        content.add(node, encoding)?;
    }
    Ok(Chunk { x, y, width, height, data: content.into_data(tag, encoding)? })
}

/// The children of a `<data>` or `<chunk>` element.
#[derive(Default)]
struct Content {
    /// Without leading whitespace, so the indentation of `<tile>` elements is not stored.
    text: String,
    has_tile_elements: bool,
    ids: Vec<u32>,
}

impl Content {
    fn add(&mut self, node: Node<'_>, encoding: &str) -> Result<(), Error> {
        match node {
            Node::Text(text) => self.text += if self.text.is_empty() { text.trim_start() } else { &text },
            Node::Element(tile) if tile.name == "tile" => {
                self.has_tile_elements = true;
                if encoding.is_empty() {
                    self.ids.push(tile.or_default("gid")?);
                }
            }
            Node::Element(_) => {}
        }
        Ok(())
    }

    fn into_data(self, tag: &Tag, encoding: &str) -> Result<Data, Error> {
        match encoding {
            "" => Ok(Data::Ids(self.ids)),
            "base64" => Ok(Data::Base64(self.text)),
            "csv" => {
                let ids = self
                    .text
                    .trim_end()
                    .split_terminator(',')
                    .map(|id| id.trim().parse())
                    .collect::<Result<_, _>>();
                ids.map(Data::Ids).map_err(|_| tag.error("holds something that is not a tile id"))
            }
            _ => Err(Error {
                fault: Fault::Unsupported,
                ..tag.error(format_args!("has the unknown encoding {encoding:?}"))
            }),
        }
    }
}

fn object(xml: &mut Stream<'_>, tag: &Tag) -> Result<Object, Error> {
    let mut object = Object {
        id: tag.or_default("id")?,
        x: tag.or_default("x")?,
        y: tag.or_default("y")?,
        template: tag.or_default("template")?,
        name: tag.or_default("name")?,
        class: tag.or_default("class")?,
        kind: tag.or_default("type")?,
        width: tag.or_default("width")?,
        height: tag.or_default("height")?,
        rotation: tag.optional("rotation")?,
        gid: tag.or_default("gid")?,
        ..Object::default()
    };
    object.properties = read_children(xml, tag, |_, child| {
        match child.name.as_str() {
            "point" => object.point = true,
            "ellipse" => object.ellipse = true,
            "capsule" => object.capsule = true,
            "text" => object.text = Some(IgnoredAny),
            "polygon" => object.polygon = Some(points(child)?),
            "polyline" => object.polyline = Some(points(child)?),
            _ => {}
        }
        Ok(())
    })?;
    Ok(object)
}

fn points(tag: &Tag) -> Result<Vec<Point>, Error> {
    let point = |pair: &str| {
        pair.split_once(',').and_then(|(x, y)| Some(Point { x: x.parse().ok()?, y: y.parse().ok()? }))
    };
    let points = tag.required::<String>("points")?.split_whitespace().map(point).collect::<Option<_>>();
    points.ok_or_else(|| tag.error("has bad `points`"))
}
