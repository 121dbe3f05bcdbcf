//! A set of named fields, each of which may be missing.
//!
//! A derived struct would not do. Formats such as postcard store no names, so they could neither leave a field out nor
//! read old bytes once a field was added. In those formats the fields are a map, and in the others a struct.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, DeserializeSeed, MapAccess, Visitor};
use serde::ser::{SerializeMap, SerializeStruct};
use serde::{Deserializer, Serialize, Serializer};

/// Why fields that could each be read do not make a value.
pub(super) type Fault = Box<dyn std::error::Error>;

/// Implemented by `fields!`.
pub(super) trait Fields: Default {
    const NAME: &'static str;
    const FIELDS: &'static [&'static str];

    /// How many are present.
    fn count(&self) -> usize;

    fn write_present<S: Serializer>(&self, writer: &mut Writer<S>) -> Result<(), S::Error>;

    fn read_field<'de, A: MapAccess<'de>>(&mut self, name: &str, map: &mut A) -> Result<(), A::Error>;

    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut writer: Writer<S> = match serializer.is_human_readable() {
            true => Writer::Struct(serializer.serialize_struct(Self::NAME, self.count())?),
            false => Writer::Map(serializer.serialize_map(Some(self.count()))?),
        };
        self.write_present(&mut writer)?;
        match writer {
            Writer::Struct(fields) => fields.end(),
            Writer::Map(map) => map.end(),
        }
    }

    /// `build` runs while the format still knows its place in the file, so that a fault is reported there.
    fn read<'de, D: Deserializer<'de>, T>(
        deserializer: D,
        build: fn(Self) -> Result<T, Fault>,
    ) -> Result<T, D::Error> {
        match deserializer.is_human_readable() {
            true => {
                deserializer.deserialize_struct(Self::NAME, Self::FIELDS, Reader { build, is_struct: true })
            }
            false => deserializer.deserialize_map(Reader { build, is_struct: false }),
        }
    }
}

pub(super) enum Writer<S: Serializer> {
    Struct(S::SerializeStruct),
    Map(S::SerializeMap),
}

impl<S: Serializer> Writer<S> {
    pub fn field(&mut self, name: &'static str, value: &Option<impl Serialize>) -> Result<(), S::Error> {
        match (self, value) {
            (_, None) => Ok(()),
            (Self::Struct(fields), Some(value)) => fields.serialize_field(name, value),
            (Self::Map(map), Some(value)) => map.serialize_entry(name, value),
        }
    }
}

struct Reader<F, T> {
    build: fn(F) -> Result<T, Fault>,
    is_struct: bool,
}

impl<'de, F: Fields, T> Visitor<'de> for Reader<F, T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the fields of a {}", F::NAME)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<T, A::Error> {
        let mut fields = F::default();
        while let Some(name) = map.next_key_seed(Name::<F> { is_struct: self.is_struct, of: PhantomData })? {
            fields.read_field(name, &mut map)?;
        }
        (self.build)(fields).map_err(|fault| de::Error::custom(format_args!("{}: {fault}", F::NAME)))
    }
}

/// Reads the name of one of `F`'s fields. Any other is refused, so that a misspelt setting is not silently lost.
struct Name<F> {
    is_struct: bool,
    of: PhantomData<F>,
}

impl<'de, F: Fields> DeserializeSeed<'de> for Name<F> {
    type Value = &'static str;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        if self.is_struct {
            deserializer.deserialize_identifier(self)
        } else {
            deserializer.deserialize_str(self)
        }
    }
}

impl<F: Fields> Visitor<'_> for Name<F> {
    type Value = &'static str;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the name of a field of a {}", F::NAME)
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self::Value, E> {
        F::FIELDS
            .iter()
            .copied()
            .find(|&known| known == name)
            .ok_or_else(|| E::unknown_field(name, F::FIELDS))
    }
}

pub(super) fn required<T>(name: &str, value: Option<T>) -> Result<T, Fault> {
    value.ok_or_else(|| format!("missing field `{name}`").into())
}

/// Refuses two fields that say the same thing in different ways.
pub(super) fn exclusive<A, B>([first, second]: [&str; 2], a: &Option<A>, b: &Option<B>) -> Result<(), Fault> {
    if a.is_some() && b.is_some() {
        Err(format!("give `{first}` or `{second}`, not both").into())
    } else {
        Ok(())
    }
}

/// Declares `$form`, which has an `Option` for each field of the public type `$name`.
macro_rules! fields {
    ($form:ident for $name:ident { $($field:ident: $type:ty),* $(,)? }) => {
        #[derive(Clone, Default)]
        pub(super) struct $form {
            $(pub $field: Option<$type>),*
        }

        impl $crate::data::fields::Fields for $form {
            const NAME: &'static str = stringify!($name);
            const FIELDS: &'static [&'static str] = &[$(stringify!($field)),*];

            fn count(&self) -> usize {
                [$(self.$field.is_some()),*].into_iter().filter(|&is_present| is_present).count()
            }

            fn write_present<S: serde::Serializer>(
                &self,
                writer: &mut $crate::data::fields::Writer<S>,
            ) -> Result<(), S::Error> {
                $(writer.field(stringify!($field), &self.$field)?;)*
                Ok(())
            }

            fn read_field<'de, A: serde::de::MapAccess<'de>>(&mut self, name: &str, map: &mut A) -> Result<(), A::Error> {
                $(if name == stringify!($field) && self.$field.replace(map.next_value()?).is_some() {
                    return Err(serde::de::Error::duplicate_field(stringify!($field)));
                })*
                Ok(())
            }
        }
    };
}

/// Implements `serde` for `$name` by way of `$form::of` and `$form::build`.
macro_rules! serde_by {
    ($form:ident for $name:ty) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $crate::data::fields::Fields::write(&$form::of(self), serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $crate::data::fields::Fields::read(deserializer, $form::build)
            }
        }
    };
}

/// Implements `serde` for a type by way of its `#[serde(remote)]` copy.
macro_rules! serde_by_remote {
    ($remote:ident for $name:ty) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $remote::serialize(self, serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $remote::deserialize(deserializer)
            }
        }
    };
}

pub(super) use {fields, serde_by, serde_by_remote};
