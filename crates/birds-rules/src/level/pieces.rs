//! Pieces as a level file describes them.

use serde::{Deserialize, Serialize};

use super::name::Name;
use super::path::TerrainPath;
use crate::file::{Extra, FileError};
use crate::kinds::{Goal, Material, PieceKind, PigKind};
use crate::outline::Outline;
use crate::rules::{Rules, find};

/// Default values are not serialised, so that adding an optional key does not change every level's hash.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Declares a piece: its own fields, then those that all pieces have.
macro_rules! piece {
    ($(#[$attribute:meta])* $visibility:vis $name:ident { $($fields:tt)* }) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(deny_unknown_fields)]
        #[non_exhaustive]
        $(#[$attribute])*
        $visibility struct $name {
            /// A name for it, unique in the level, which joints and reports use.
            #[serde(default, skip_serializing_if = "is_default")]
            pub id: Option<String>,
            $($fields)*
            /// Where its centre is.
            pub at: [f32; 2],
            /// How far it is turned, counter-clockwise.
            #[serde(default, skip_serializing_if = "is_default")]
            pub degrees: f32,
            /// Its velocity at the start, in m/s. Not for terrain.
            #[serde(default, skip_serializing_if = "is_default")]
            pub velocity: [f32; 2],
            /// How fast it turns at the start, in degrees a second. Terrain goes on turning.
            #[serde(default, skip_serializing_if = "is_default")]
            pub spin: f32,
            /// Whether it is meant to move before any shot, as a pendulum or a lift's cargo is. Not for terrain.
            #[serde(default, skip_serializing_if = "is_default")]
            pub moves: bool,
            /// What the player must do about it. By default pigs are to be destroyed, and other pieces do not matter.
            #[serde(default, skip_serializing_if = "is_default")]
            pub goal: Option<Goal>,
            /// Any JSON. It is kept, and never read.
            #[serde(default, skip_serializing_if = "is_default")]
            pub extra: Option<Extra>,
        }
    };
}

/// Builds a piece from its own fields, and either a place or another piece with the fields that all have.
macro_rules! with_common {
    ($name:ident { $($own:tt)* } at $at:expr) => {
        $name { $($own)*, id: None, at: $at, degrees: 0.0, velocity: [0.0; 2], spin: 0.0, moves: false, goal: None, extra: None }
    };
    ($name:ident { $($own:tt)* } from $other:ident) => {
        $name {
            $($own)*,
            id: $other.id,
            at: $other.at,
            degrees: $other.degrees,
            velocity: $other.velocity,
            spin: $other.spin,
            moves: $other.moves,
            goal: $other.goal,
            extra: $other.extra,
        }
    };
}

piece! {
    /// A piece that can be moved and broken.
    #[serde(from = "BlockForm", into = "BlockForm")]
    pub Block {
        /// Its shape.
        pub shape: Outline,
        /// What it is made of; or the standard material that its own is like.
        pub material: Material,
        /// The name of its material, if that is one of a game's own.
        pub own_material: Option<String>,
    }
}

piece! {
    /// A piece that can be moved and broken.
    BlockForm {
        /// Its shape.
        shape: Outline,
        /// What it is made of.
        material: Name<Material>,
    }
}

impl From<BlockForm> for Block {
    fn from(form: BlockForm) -> Self {
        with_common!(Self { shape: form.shape, material: form.material.kind(), own_material: form.material.into_own() } from form)
    }
}

impl From<Block> for BlockForm {
    fn from(block: Block) -> Self {
        with_common!(Self { shape: block.shape, material: Name::new(block.material, block.own_material) } from block)
    }
}

piece! {
    /// A target.
    #[serde(from = "PigForm", into = "PigForm")]
    pub Pig {
        /// Its size and toughness; or the standard pig that its own kind is like.
        pub kind: PigKind,
        /// The name of its kind, if that is one of a game's own.
        pub own_kind: Option<String>,
        /// A shape in place of its kind's circle.
        pub shape: Option<Outline>,
    }
}

piece! {
    /// A target.
    PigForm {
        /// Its size and toughness.
        kind: Name<PigKind>,
        /// A shape in place of its kind's circle.
        #[serde(default, skip_serializing_if = "is_default")]
        shape: Option<Outline>,
    }
}

impl From<PigForm> for Pig {
    fn from(form: PigForm) -> Self {
        with_common!(Self { kind: form.kind.kind(), own_kind: form.kind.into_own(), shape: form.shape } from form)
    }
}

impl From<Pig> for PigForm {
    fn from(pig: Pig) -> Self {
        with_common!(Self { kind: Name::new(pig.kind, pig.own_kind), shape: pig.shape } from pig)
    }
}

piece! {
    /// A box that explodes when broken.
    pub Tnt {
        /// A shape in place of the 1 m box.
        #[serde(default, skip_serializing_if = "is_default")]
        pub shape: Option<Outline>,
    }
}

piece! {
    /// It lifts what is tied to it, and pops when a bird hits it.
    pub Balloon {
        /// The weight that it can bear, in newtons.
        pub lift: f32,
        /// A shape in place of the circle of radius 0.7 m.
        #[serde(default, skip_serializing_if = "is_default")]
        pub shape: Option<Outline>,
    }
}

piece! {
    /// A bonus, which scores when a bird hits it or it breaks.
    pub Treasure {
        /// A shape in place of the gem, which is 1 m wide and 0.7 m high.
        #[serde(default, skip_serializing_if = "is_default")]
        pub shape: Option<Outline>,
    }
}

piece! {
    /// A piece that never breaks, and that nothing can push.
    pub Terrain {
        /// Its shape.
        pub shape: Outline,
        /// A route that it follows for ever.
        #[serde(default, skip_serializing_if = "is_default")]
        pub path: Option<TerrainPath>,
        /// Makes it a conveyor: its top runs to the right at this speed, in m/s.
        #[serde(default, skip_serializing_if = "is_default")]
        pub conveyor: f32,
        /// Its restitution, from 0 to 1.
        #[serde(default, skip_serializing_if = "is_default")]
        pub bounce: f32,
    }
}

impl Block {
    /// An upright block.
    pub fn new(shape: Outline, material: Material, at: [f32; 2]) -> Self {
        with_common!(Self { shape, material, own_material: None } at at)
    }
}

impl Pig {
    /// A round pig.
    pub fn new(kind: PigKind, at: [f32; 2]) -> Self {
        with_common!(Self { kind, own_kind: None, shape: None } at at)
    }
}

impl Tnt {
    /// A 1 m box.
    pub fn new(at: [f32; 2]) -> Self {
        with_common!(Self { shape: None } at at)
    }
}

impl Balloon {
    /// A round balloon that bears `lift` newtons.
    pub fn new(lift: f32, at: [f32; 2]) -> Self {
        with_common!(Self { lift, shape: None } at at)
    }
}

impl Treasure {
    /// A gem.
    pub fn new(at: [f32; 2]) -> Self {
        with_common!(Self { shape: None } at at)
    }
}

impl Terrain {
    /// Upright terrain.
    pub fn new(shape: Outline, at: [f32; 2]) -> Self {
        with_common!(Self { shape, path: None, conveyor: 0.0, bounce: 0.0 } at at)
    }
}

/// The fields common to all kinds of piece.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry<'a> {
    pub kind: PieceKind,
    /// The name of its material or kind of pig, if that is one of a game's own.
    pub own: Option<&'a str>,
    /// Its index in the list of its kind.
    pub index: usize,
    pub id: Option<&'a str>,
    pub shape: Option<&'a Outline>,
    pub at: [f32; 2],
    pub degrees: f32,
    pub velocity: [f32; 2],
    pub spin: f32,
    pub moves: bool,
    pub goal: Option<Goal>,
    pub extra: Option<&'a Extra>,
}

impl Entry<'_> {
    /// The index of its material or kind of pig among the rules'; zero for another piece.
    pub fn profile(&self, rules: &Rules) -> Result<usize, FileError> {
        match (self.kind, self.own) {
            (PieceKind::Block(_), Some(name)) => find(&rules.kinds.materials, "name", name),
            (PieceKind::Pig(_), Some(name)) => find(&rules.kinds.pigs, "name", name),
            (PieceKind::Block(material), None) => Ok(material as usize),
            (PieceKind::Pig(kind), None) => Ok(kind as usize),
            _ => Ok(0),
        }
    }
}
