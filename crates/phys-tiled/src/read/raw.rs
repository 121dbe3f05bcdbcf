//! A file's contents under the names of Tiled's JSON format. XML is read into the same types.

use std::collections::BTreeMap;
use std::marker::PhantomData;

use phys::Vec2;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde_json::{Number, Value};

use crate::Error;

#[derive(Deserialize)]
pub struct Map {
    pub orientation: String,
    pub width: u32,
    pub height: u32,
    pub tilewidth: f32,
    pub tileheight: f32,
    pub layers: Vec<Layer>,
    #[serde(default)]
    pub tilesets: Vec<Tileset>,
    #[serde(default)]
    pub class: String,
    #[serde(default)]
    pub properties: Properties,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Layer {
    #[serde(rename = "type")]
    pub kind: String,
    pub id: u32,
    pub name: String,
    pub class: String,
    /// In cells. Only old maps set it, and Tiled applies it to tile layers only.
    pub x: f32,
    pub y: f32,
    /// The first column and row of `data`.
    pub startx: i32,
    pub starty: i32,
    pub offsetx: f32,
    pub offsety: f32,
    pub properties: Properties,
    pub width: u32,
    pub height: u32,
    pub compression: String,
    pub data: Option<Data>,
    pub chunks: Option<Vec<Chunk>>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
}

#[derive(Deserialize)]
pub struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: Data,
}

pub enum Data {
    Ids(Vec<u32>),
    Base64(String),
}

/// Not derived, because an untagged enum would first buffer the whole layer as generic values.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct DataVisitor;

        impl<'de> serde::de::Visitor<'de> for DataVisitor {
            type Value = Data;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str("a list of tile ids, or base64")
            }

            fn visit_str<E>(self, text: &str) -> Result<Data, E> {
                Ok(Data::Base64(text.to_owned()))
            }

            fn visit_seq<A: serde::de::SeqAccess<'de>>(self, ids: A) -> Result<Data, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(ids)).map(Data::Ids)
            }
        }
        deserializer.deserialize_any(DataVisitor)
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Object {
    pub id: u32,
    pub x: f32,
    pub y: f32,
    #[serde(deserialize_with = "nullable")]
    pub template: String,
    #[serde(deserialize_with = "nullable")]
    pub name: String,
    /// Tiled 1.9 writes `class`, and every other version `type`.
    #[serde(deserialize_with = "nullable")]
    pub class: String,
    #[serde(rename = "type", deserialize_with = "nullable")]
    pub kind: String,
    #[serde(deserialize_with = "nullable")]
    pub width: f32,
    #[serde(deserialize_with = "nullable")]
    pub height: f32,
    pub rotation: Option<f32>,
    #[serde(deserialize_with = "nullable")]
    pub gid: u32,
    pub point: bool,
    pub ellipse: bool,
    pub capsule: bool,
    pub text: Option<IgnoredAny>,
    pub polygon: Option<Vec<Point>>,
    pub polyline: Option<Vec<Point>>,
    pub properties: Properties,
}

#[derive(Clone, Copy, Default, Deserialize)]
pub(crate) struct Point {
    pub x: f32,
    pub y: f32,
}

impl From<Point> for Vec2 {
    fn from(point: Point) -> Self {
        Self::new(point.x, point.y)
    }
}

#[derive(Deserialize)]
pub(crate) struct Property {
    pub name: String,
    #[serde(default, rename = "type")]
    pub kind: String,
    #[serde(default)]
    pub value: Value,
}

pub type Properties = Collection<Property, String, Value>;

impl From<Properties> for crate::Properties {
    fn from(properties: Properties) -> Self {
        match properties {
            Collection::List(list) => {
                Self::new(list.into_iter().map(|Property { name, kind, value }| (name, typed(&kind, value))))
            }
            Collection::Keyed(values) => Self::new(values),
        }
    }
}

/// Converts a property's text, or the lack of a value, to its declared type. Text that does not fit is kept.
pub fn typed(kind: &str, value: Value) -> Value {
    let Some(text) = value.as_str().or(value.is_null().then_some("")) else { return value };
    match (kind, text.trim()) {
        ("bool", "true" | "1") => true.into(),
        ("bool", "false" | "0" | "") => false.into(),
        ("int" | "float" | "object", "") => 0.into(),
        ("int" | "float" | "object", text) => {
            let number = text.parse::<i64>().map(Number::from).ok();
            number.or_else(|| Number::from_f64(text.parse().ok()?)).map_or(value, Value::Number)
        }
        ("class", "") => Value::Object(serde_json::Map::new()),
        ("list", "") => Value::Array(Vec::new()),
        _ => value,
    }
}

/// Properties and tiles are lists since Tiled 1.2. Before that they were objects, keyed by name or id.
pub(crate) enum Collection<T, K, V> {
    List(Vec<T>),
    Keyed(BTreeMap<K, V>),
}

impl<T, K, V> Default for Collection<T, K, V> {
    fn default() -> Self {
        Self::List(Vec::new())
    }
}

/// Not derived, because an untagged enum would hide the cause and place of an error.
impl<'de, T: Deserialize<'de>, K: Deserialize<'de> + Ord, V: Deserialize<'de>> Deserialize<'de>
    for Collection<T, K, V>
{
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct CollectionVisitor<T, K, V>(PhantomData<(T, K, V)>);

        impl<'de, T: Deserialize<'de>, K: Deserialize<'de> + Ord, V: Deserialize<'de>> serde::de::Visitor<'de>
            for CollectionVisitor<T, K, V>
        {
            type Value = Collection<T, K, V>;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str("a list or an object")
            }

            fn visit_seq<A: serde::de::SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(list)).map(Collection::List)
            }

            fn visit_unit<E>(self) -> Result<Self::Value, E> {
                Ok(Collection::default())
            }

            fn visit_map<A: serde::de::MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
                BTreeMap::deserialize(MapAccessDeserializer::new(map)).map(Collection::Keyed)
            }
        }
        deserializer.deserialize_any(CollectionVisitor(PhantomData))
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tileset {
    #[serde(rename = "type")]
    pub kind: String,
    pub firstgid: u32,
    #[serde(deserialize_with = "nullable")]
    pub source: String,
    pub name: String,
    pub class: String,
    pub properties: Properties,
    /// An image collection has none.
    pub image: Option<IgnoredAny>,
    pub tilewidth: f32,
    pub tileheight: f32,
    pub tilecount: Option<u32>,
    pub tileoffset: Point,
    pub objectalignment: String,
    pub tilerendersize: String,
    pub fillmode: String,
    pub grid: Grid,
    pub tiles: Collection<Tile, u32, Tile>,
    /// Where the properties of tiles were before Tiled 1.2.
    pub tileproperties: BTreeMap<u32, Properties>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Grid {
    pub orientation: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tile {
    pub id: Option<u32>,
    pub class: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub properties: Properties,
    pub objectgroup: Option<Layer>,
    #[serde(deserialize_with = "nullable")]
    pub imagewidth: f32,
    #[serde(deserialize_with = "nullable")]
    pub imageheight: f32,
    /// The size of the part of the image that the tile uses, or zero for all of it.
    #[serde(deserialize_with = "nullable")]
    pub width: f32,
    #[serde(deserialize_with = "nullable")]
    pub height: f32,
}

/// A tileset's tiles with their properties, from either spelling.
pub fn tiles_by_id(
    tiles: Collection<Tile, u32, Tile>,
    properties: BTreeMap<u32, Properties>,
) -> Result<BTreeMap<u32, Tile>, Error> {
    let mut tiles = match tiles {
        Collection::List(list) => {
            let by_id: Option<_> = list.into_iter().map(|tile| Some((tile.id?, tile))).collect();
            by_id.ok_or_else(|| Error::malformed("a tile has no `id`"))?
        }
        Collection::Keyed(tiles) => tiles,
    };
    for (id, properties) in properties {
        tiles.entry(id).or_default().properties = properties;
    }
    Ok(tiles)
}

/// Some tools write `null` for an optional field.
fn nullable<'de, D: serde::Deserializer<'de>, T: Deserialize<'de> + Default>(
    deserializer: D,
) -> Result<T, D::Error> {
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}

pub fn non_empty(text: String, fallback: String) -> String {
    if text.is_empty() { fallback } else { text }
}

#[derive(Deserialize)]
pub struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}
