//! Custom properties, their inheritance, and the members of classes and lists.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

use serde_json::Value as Json;

type Table = BTreeMap<String, Value>;

/// Custom properties by name. A value of any type is held as text, which is the same for both file formats.
#[derive(Clone, Default)]
pub struct Properties {
    /// The owner's table, then those that it inherits. They are shared, so inheriting copies no value.
    tables: Vec<Arc<Table>>,
}

impl Properties {
    pub(crate) const EMPTY: Self = Self { tables: Vec::new() };

    /// Of two values with one name, the later is kept.
    pub(crate) fn new(values: impl IntoIterator<Item = (String, Json)>) -> Self {
        let table: Table = values.into_iter().map(|(name, json)| (name, Value::new(json))).collect();
        if table.is_empty() { Self::EMPTY } else { Self { tables: vec![Arc::new(table)] } }
    }

    /// Adds the properties of `base` that it does not have itself.
    pub(crate) fn inherit(&mut self, base: &Self) {
        self.tables.extend_from_slice(&base.tables);
    }

    /// A property's value. A class or a list is given in Tiled's JSON form, such as `{"grip":0.5}`. A dot selects
    /// one of its members or items, as in `surface.grip` or `stops.0`.
    pub fn get(&self, name: &str) -> Option<&str> {
        find(name, &|name| self.tables.iter().find_map(|table| table.get(name)))
    }

    /// Whether the property exists and is not `false`, `0` or empty text. A class or a list is always set.
    pub fn is_set(&self, name: &str) -> bool {
        self.get(name).is_some_and(|value| !["false", "0", ""].contains(&value))
    }

    fn merged(&self) -> BTreeMap<&str, &str> {
        let entries = self.tables.iter().rev().flat_map(|table| table.iter());
        entries.map(|(name, value)| (name.as_str(), value.text.as_str())).collect()
    }
}

impl PartialEq for Properties {
    fn eq(&self, other: &Self) -> bool {
        self.merged() == other.merged()
    }
}

impl Eq for Properties {}

impl fmt::Debug for Properties {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Properties").field(&self.merged()).finish()
    }
}

/// A name may itself contain dots, so the whole path is tried first, and then each way to split it.
fn find<'a>(path: &str, lookup: &dyn Fn(&str) -> Option<&'a Value>) -> Option<&'a str> {
    lookup(path).map(|value| value.text.as_str()).or_else(|| {
        path.match_indices('.').find_map(|(dot, _)| {
            let members = lookup(&path[..dot])?.members()?;
            find(&path[dot + 1..], &|name| members.get(name))
        })
    })
}

struct Value {
    text: String,
    /// `Some` for a class or a list. It is filled on first use, or each level of nesting would repeat the text.
    members: Option<OnceLock<Table>>,
}

impl Value {
    fn new(mut json: Json) -> Self {
        canonicalise(&mut json);
        let members = (json.is_object() || json.is_array()).then(OnceLock::new);
        let text = match json {
            Json::Null => String::new(),
            Json::String(text) => text,
            json => json.to_string(),
        };
        Self { text, members }
    }

    fn members(&self) -> Option<&Table> {
        // An item of a list is an object that holds its `type` and its `value`.
        let item = |mut item: Json| Self::new(item.get_mut("value").map(Json::take).unwrap_or(item));
        Some(self.members.as_ref()?.get_or_init(|| match serde_json::from_str(&self.text) {
            Ok(Json::Object(class)) => {
                class.into_iter().map(|(name, json)| (name, Self::new(json))).collect()
            }
            Ok(Json::Array(list)) => {
                (0..).map(|index: usize| index.to_string()).zip(list.into_iter().map(item)).collect()
            }
            _ => Table::new(),
        }))
    }
}

/// Gives equal values equal text: members are sorted by name, and a whole number has no fraction or exponent.
fn canonicalise(json: &mut Json) {
    match json {
        Json::Number(number) if number.is_f64() => {
            let is_whole = |value: &f64| value.fract() == 0.0 && value.abs() < i64::MAX as f64;
            if let Some(whole) = number.as_f64().filter(is_whole) {
                *json = (whole as i64).into();
            }
        }
        Json::Object(class) => {
            class.sort_keys();
            class.values_mut().for_each(canonicalise);
        }
        Json::Array(list) => list.iter_mut().for_each(canonicalise),
        _ => {}
    }
}
