//! Materials, pigs and birds as data.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::rgb::Rgb;
use crate::kinds::{BirdKind, Material, PigKind};
use crate::level::is_default;

/// Declares a definition. Each of its `numbers` is optional, and is also a rule of that name.
macro_rules! definition {
    ($(#[$doc:meta])* $name:ident { $($fields:tt)* } numbers { $($(#[$number_doc:meta])* $number:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $name {
            $($fields)*
            /// The colour that it is drawn in.
            #[serde(default, skip_serializing_if = "is_default")]
            pub colour: Option<Rgb>,
            $($(#[$number_doc])* #[serde(default, skip_serializing_if = "is_default")] pub $number: Option<f32>,)*
        }

        impl $name {
            /// Those that it sets, with their names.
            pub(crate) fn numbers(&self) -> impl Iterator<Item = (&'static str, f32)> + use<> {
                [$((stringify!($number), self.$number)),*].into_iter().filter_map(|(name, value)| Some((name, value?)))
            }
        }
    };
}

definition! {
    /// A material of a game's own.
    MaterialDef {
        /// The standard material whose pattern and sound it has, and whose numbers fill its gaps. By default, wood.
        #[serde(default, skip_serializing_if = "is_default")]
        pub like: Option<Material>,
    }
    numbers {
        /// Kilograms for each square metre.
        density,
        /// Its coefficient of friction.
        friction,
        /// Health for each square metre.
        toughness,
        /// Its restitution, from 0 to 1.
        bounce,
    }
}

definition! {
    /// A pig of a game's own.
    PigDef {
        /// The standard pig whose face it has, and whose numbers fill its gaps. By default, the small one.
        #[serde(default, skip_serializing_if = "is_default")]
        pub like: Option<PigKind>,
    }
    numbers {
        /// Metres.
        radius,
        /// Kilograms for each square metre.
        density,
        /// Its coefficient of friction.
        friction,
        /// The damage that destroys it, in N·s.
        health,
    }
}

definition! {
    /// A bird of a game's own.
    BirdDef {
        /// The standard bird whose trick and face it has, and whose numbers fill its gaps. By default, the basic one.
        #[serde(default, skip_serializing_if = "is_default")]
        pub trick: Option<BirdKind>,
        /// What its damage to each material is multiplied by.
        #[serde(default, skip_serializing_if = "is_default")]
        pub against: BTreeMap<String, f32>,
    }
    numbers {
        /// Metres.
        radius,
        /// Kilograms.
        mass,
        /// Its restitution, from 0 to 1.
        bounce,
    }
}

/// Materials, pigs and birds, by the names that levels call them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Kinds {
    /// What blocks can be made of.
    #[serde(default, skip_serializing_if = "is_default")]
    pub materials: BTreeMap<String, MaterialDef>,
    /// The targets.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pigs: BTreeMap<String, PigDef>,
    /// What is fired.
    #[serde(default, skip_serializing_if = "is_default")]
    pub birds: BTreeMap<String, BirdDef>,
}

impl Kinds {
    /// Those that every level has.
    pub fn standard() -> &'static Self {
        static STANDARD: LazyLock<Kinds> = LazyLock::new(|| {
            serde_json::from_str(include_str!("standard.json")).expect("the standard kinds are valid")
        });
        &STANDARD
    }

    /// Every name, with the key of its list.
    pub(crate) fn names(&self) -> impl Iterator<Item = (&'static str, &String)> {
        (self.materials.keys().map(|name| ("materials", name)))
            .chain(self.pigs.keys().map(|name| ("pigs", name)))
            .chain(self.birds.keys().map(|name| ("birds", name)))
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.materials.contains_key(name) || self.pigs.contains_key(name) || self.birds.contains_key(name)
    }
}
