//! Tiled's XML elements, as the types of its JSON format.

use serde::de::IgnoredAny;

use super::element::Element;
use super::raw::{Chunk, Data, Layer, Map, Object, Point, Property, Template, Tile, Tileset};
use crate::{Error, Fault};

pub fn map(map: &Element) -> Result<Map, Error> {
    Ok(Map {
        orientation: map.required("orientation")?,
        width: map.required("width")?,
        height: map.required("height")?,
        tilewidth: map.required("tilewidth")?,
        tileheight: map.required("tileheight")?,
        layers: layers(map)?,
        tilesets: map.each("tileset", tileset)?,
        properties: properties(map)?,
    })
}

pub fn template(template: &Element) -> Result<Template, Error> {
    let object = template.each("object", object)?.pop().ok_or_else(|| template.error("has no object"))?;
    Ok(Template { tileset: template.each("tileset", tileset)?.pop(), object })
}

pub fn tileset(tileset: &Element) -> Result<Tileset, Error> {
    let offset = |offset: &Element| Ok(Point { x: offset.or_default("x")?, y: offset.or_default("y")? });
    Ok(Tileset {
        firstgid: tileset.or_default("firstgid")?,
        source: tileset.optional("source")?,
        name: tileset.or_default("name")?,
        tilewidth: tileset.or_default("tilewidth")?,
        tileheight: tileset.or_default("tileheight")?,
        tilecount: tileset.optional("tilecount")?,
        tileoffset: tileset.each("tileoffset", offset)?.pop().unwrap_or_default(),
        objectalignment: tileset.or_default("objectalignment")?,
        tiles: tileset.each("tile", tile)?,
    })
}

fn tile(tile: &Element) -> Result<Tile, Error> {
    let image = |side: &str| tile.child("image").map_or(Ok(None), |image| image.optional(side));
    Ok(Tile {
        id: tile.required("id")?,
        class: class(tile)?.unwrap_or_default(),
        properties: properties(tile)?,
        objectgroup: tile.each("objectgroup", layer)?.pop(),
        imagewidth: image("width")?,
        imageheight: image("height")?,
        width: tile.optional("width")?,
        height: tile.optional("height")?,
    })
}

fn class(owner: &Element) -> Result<Option<String>, Error> {
    Ok(owner.optional("class")?.or(owner.optional("type")?))
}

fn properties(owner: &Element) -> Result<Vec<Property>, Error> {
    let property = |property: &Element| {
        let value: String = property.optional("value")?.unwrap_or_else(|| property.text.clone());
        Ok(Property { name: property.required("name")?, value: value.into() })
    };
    owner.child("properties").map_or(Ok(Vec::new()), |list| list.each("property", property))
}

fn layers(owner: &Element) -> Result<Vec<Layer>, Error> {
    let is_layer =
        |child: &&Element| ["layer", "objectgroup", "imagelayer", "group"].contains(&child.name.as_str());
    owner.children.iter().filter(is_layer).map(layer).collect()
}

fn layer(element: &Element) -> Result<Layer, Error> {
    let mut layer = Layer {
        kind: if element.name == "layer" { "tilelayer".into() } else { element.name.clone() },
        id: element.or_default("id")?,
        name: element.or_default("name")?,
        offsetx: element.or_default("offsetx")?,
        offsety: element.or_default("offsety")?,
        properties: properties(element)?,
        width: element.or_default("width")?,
        height: element.or_default("height")?,
        objects: element.each("object", object)?,
        layers: layers(element)?,
        ..Layer::default()
    };
    let Some(holder) = element.child("data") else { return Ok(layer) };
    let encoding: String = holder.or_default("encoding")?;
    layer.compression = holder.or_default("compression")?;
    // An empty layer of an infinite map has neither chunks nor tiles.
    if holder.child("tile").is_none() && holder.text.trim().is_empty() {
        layer.chunks = Some(holder.each("chunk", |chunk| {
            let ([x, y], [width, height]) = (
                ["x", "y"].map(|key| chunk.required(key)),
                ["width", "height"].map(|key| chunk.required(key)),
            );
            Ok(Chunk { x: x?, y: y?, width: width?, height: height?, data: data(chunk, &encoding)? })
        })?);
    } else {
        layer.data = Some(data(holder, &encoding)?);
    }
    Ok(layer)
}

fn data(holder: &Element, encoding: &str) -> Result<Data, Error> {
    match encoding {
        "" => holder.each("tile", |tile| tile.or_default("gid")).map(Data::Ids),
        "base64" => Ok(Data::Base64(holder.text.clone())),
        "csv" => {
            let ids = holder.text.split(',').map(|id| id.trim().parse()).collect::<Result<_, _>>();
            ids.map(Data::Ids).map_err(|_| holder.error("holds something that is not a tile id"))
        }
        _ => Err(Error {
            fault: Fault::Unsupported,
            ..holder.error(format_args!("has the unknown encoding {encoding:?}"))
        }),
    }
}

fn object(object: &Element) -> Result<Object, Error> {
    Ok(Object {
        id: object.or_default("id")?,
        x: object.or_default("x")?,
        y: object.or_default("y")?,
        template: object.optional("template")?,
        name: object.optional("name")?,
        class: class(object)?,
        width: object.optional("width")?,
        height: object.optional("height")?,
        rotation: object.optional("rotation")?,
        gid: object.optional("gid")?,
        point: object.child("point").is_some(),
        ellipse: object.child("ellipse").is_some(),
        capsule: object.child("capsule").is_some(),
        text: object.child("text").map(|_| IgnoredAny),
        polygon: object.each("polygon", points)?.pop(),
        polyline: object.each("polyline", points)?.pop(),
        properties: properties(object)?,
    })
}

fn points(shape: &Element) -> Result<Vec<Point>, Error> {
    let point = |pair: &str| {
        pair.split_once(',').and_then(|(x, y)| Some(Point { x: x.parse().ok()?, y: y.parse().ok()? }))
    };
    let points = shape.required::<String>("points")?.split_whitespace().map(point).collect::<Option<_>>();
    points.ok_or_else(|| shape.error("has bad `points`"))
}
