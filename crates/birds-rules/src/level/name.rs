//! How a file names a material, a pig or a bird.

use serde::{Deserialize, Deserializer, Serialize};

use crate::kinds::{BirdKind, Material, PigKind};

/// A standard kind, or one that the level or its pack defines.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "{K}Name"))]
#[serde(untagged)]
pub(super) enum Name<K> {
    Standard(K),
    Own(String),
}

pub(super) trait Standard: Copy + 'static {
    const KINDS: &[Self];
    /// What an own kind stands as until its definition has been looked up.
    const UNKNOWN: Self;

    fn text(self) -> &'static str;
}

macro_rules! standard {
    ($($kind:ident: $unknown:ident),*) => {$(
        impl Standard for $kind {
            const KINDS: &[Self] = Self::ALL;
            const UNKNOWN: Self = Self::$unknown;

            fn text(self) -> &'static str {
                self.name()
            }
        }
    )*};
}

standard!(Material: Wood, PigKind: Small, BirdKind: Basic);

impl<K: Standard> Name<K> {
    pub fn new(kind: K, own: Option<String>) -> Self {
        own.map_or(Self::Standard(kind), Self::Own)
    }

    pub fn kind(&self) -> K {
        if let Self::Standard(kind) = *self { kind } else { K::UNKNOWN }
    }

    pub fn into_own(self) -> Option<String> {
        if let Self::Own(name) = self { Some(name) } else { None }
    }
}

impl<'de, K: Standard> Deserialize<'de> for Name<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?.to_ascii_lowercase();
        Ok(K::KINDS
            .iter()
            .find(|kind| kind.text() == name)
            .map_or(Self::Own(name), |&kind| Self::Standard(kind)))
    }
}
