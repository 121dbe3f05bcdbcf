//! Feeds parsed JSON to serde. Unlike `serde_json` it matches keys and names in any letter case, and every
//! error keeps the offset of its cause.

use std::collections::BTreeSet;
use std::fmt;

use jsonc_parser::ast::{ObjectProp, Value};
use jsonc_parser::common::Ranged;
use serde::de::value::{MapAccessDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeSeed, IntoDeserializer, Visitor};

use super::error::{Fault, FileError, unknown_name};
use super::extra::Extra;

type Names = &'static [&'static str];

#[derive(Debug, thiserror::Error)]
#[error("{error}")]
pub(super) struct Located {
    error: FileError,
    offset: Option<usize>,
}

impl Located {
    /// Sets the offset unless it is already set, so the error points at the innermost value.
    fn or_at(self, offset: usize) -> Self {
        Self { offset: self.offset.or(Some(offset)), ..self }
    }

    pub fn in_text(self, text: &str) -> FileError {
        self.error.at(text, self.offset.unwrap_or(0))
    }
}

impl de::Error for Located {
    fn custom<T: fmt::Display>(message: T) -> Self {
        const MAX_CHARS: usize = 200;
        let message: String = message.to_string().chars().take(MAX_CHARS).collect();
        Self { error: FileError::new(Fault::Malformed, message), offset: None }
    }

    fn unknown_field(field: &str, expected: Names) -> Self {
        Self { error: unknown_name("key", field, expected), offset: None }
    }

    fn unknown_variant(variant: &str, expected: Names) -> Self {
        Self { error: unknown_name("name", variant, expected), offset: None }
    }

    fn missing_field(field: &'static str) -> Self {
        Self::custom(format_args!("the key `{field}` is missing"))
    }

    fn invalid_type(found: de::Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        let expected = match expected.to_string().as_str() {
            "f32" | "f64" => "a number".to_owned(),
            "i32" | "u32" | "u64" | "usize" => "a whole number".to_owned(),
            "a sequence" => "a list in [ ]".to_owned(),
            other if other.starts_with("struct ") || other == "a map" => "an object in { }".to_owned(),
            other => other.to_owned(),
        };
        let found = if found == de::Unexpected::Unit { de::Unexpected::Other("null") } else { found };
        Self::custom(format_args!("expected {expected}, but found {found}"))
    }
}

/// An object's value under `key`, in any letter case.
pub(super) fn member<'a>(object: &'a Value<'a>, key: &str) -> Option<&'a Value<'a>> {
    let mut properties = object.as_object()?.properties.iter();
    properties
        .find(|property| property.name.as_str().eq_ignore_ascii_case(key))
        .map(|property| &property.value)
}

/// Many tools write 1 as 1.0.
pub(super) fn whole(number: &str) -> &str {
    number.strip_suffix(".0").unwrap_or(number)
}

/// A value with its keys in the letter case that they have.
fn verbatim(value: &Value<'_>) -> Result<serde_json::Value, Located> {
    let fault = |message: &str, offset: usize| <Located as de::Error>::custom(message).or_at(offset);
    Ok(match value {
        Value::NullKeyword(_) => serde_json::Value::Null,
        Value::BooleanLit(boolean) => boolean.value.into(),
        Value::StringLit(string) => string.value.as_ref().into(),
        Value::NumberLit(number) => serde_json::Value::Number(
            number.value.parse().map_err(|_| fault("the number is out of range", value.start()))?,
        ),
        Value::Array(array) => array.elements.iter().map(verbatim).collect::<Result<_, _>>()?,
        Value::Object(object) => {
            let mut members = serde_json::Map::new();
            for property in &object.properties {
                if members.insert(property.name.as_str().into(), verbatim(&property.value)?).is_some() {
                    return Err(fault(
                        &format!("the key `{}` is given twice", property.name.as_str()),
                        property.start(),
                    ));
                }
            }
            members.into()
        }
    })
}

#[derive(Clone, Copy)]
pub(super) struct Node<'a>(pub &'a Value<'a>);

impl Node<'_> {
    fn visit<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Located> {
        match self.0 {
            Value::NullKeyword(_) => visitor.visit_unit(),
            Value::BooleanLit(boolean) => visitor.visit_bool(boolean.value),
            Value::StringLit(string) => visitor.visit_str(&string.value),
            Value::NumberLit(number) => {
                let digits = whole(number.value);
                match (digits.parse(), digits.parse(), digits.parse()) {
                    (Ok(whole), ..) => visitor.visit_u64(whole),
                    (_, Ok(negative), _) => visitor.visit_i64(negative),
                    (.., Ok(real)) => visitor.visit_f64(real),
                    _ => Err(de::Error::custom("not a number")),
                }
            }
            Value::Array(array) => de::Deserializer::deserialize_any(
                SeqDeserializer::new(array.elements.iter().map(Node)),
                visitor,
            ),
            Value::Object(object) => visitor.visit_map(Members::new(&object.properties)),
        }
    }
}

impl IntoDeserializer<'_, Located> for Node<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> de::Deserializer<'de> for Node<'_> {
    type Error = Located;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Located> {
        self.visit(visitor).map_err(|error| error.or_at(self.0.start()))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Located> {
        if let Value::NullKeyword(_) = self.0 { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: Names, visitor: V) -> Result<V::Value, Located> {
        // Serde would also fill a struct from a list, in the order of its fields.
        if let Value::Array(array) = self.0 {
            return Err(<Located as de::Error>::invalid_type(de::Unexpected::Other("a list"), &visitor)
                .or_at(array.start()));
        }
        self.deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        names: Names,
        visitor: V,
    ) -> Result<V::Value, Located> {
        match self.0 {
            Value::StringLit(name) => visitor.visit_enum(name.value.to_ascii_lowercase().into_deserializer()),
            Value::Object(object) if object.properties.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(Members::new(&object.properties)))
            }
            _ => Err(de::Error::custom(format_args!("expected exactly one of: {}", names.join(", ")))),
        }
        .map_err(|error: Located| error.or_at(self.0.start()))
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &str,
        visitor: V,
    ) -> Result<V::Value, Located> {
        if name != Extra::NAME {
            return self.deserialize_any(visitor);
        }
        visitor.visit_newtype_struct(verbatim(self.0)?).map_err(de::Error::custom)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        seq tuple tuple_struct map identifier ignored_any
    }
}

/// An object's members. Every key in our formats is lower case.
struct Members<'a> {
    properties: &'a [ObjectProp<'a>],
    seen: BTreeSet<String>,
}

impl<'a> Members<'a> {
    fn new(properties: &'a [ObjectProp<'a>]) -> Self {
        Self { properties, seen: BTreeSet::new() }
    }
}

impl<'de> de::MapAccess<'de> for Members<'_> {
    type Error = Located;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, Located> {
        let Some(property) = self.properties.first() else { return Ok(None) };
        let key = property.name.as_str().to_ascii_lowercase();
        let result = if self.seen.insert(key.clone()) {
            seed.deserialize(key.into_deserializer()).map(Some)
        } else {
            Err(de::Error::custom(format_args!("the key `{key}` is given twice")))
        };
        result.map_err(|error: Located| error.or_at(property.start()))
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Located> {
        let property =
            self.properties.split_off_first().ok_or_else(|| de::Error::custom("a value is missing"))?;
        seed.deserialize(Node(&property.value)).map_err(|error| error.or_at(property.value.start()))
    }
}
