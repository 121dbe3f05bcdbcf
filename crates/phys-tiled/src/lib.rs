//! Orthogonal [Tiled](https://www.mapeditor.org) maps, `.tmj` and `.tmx`, as colliders for [`phys`].
//!
//! ```no_run
//! use phys::{CharacterDef, World, WorldDef};
//! use phys_tiled::{Map, Solids};
//!
//! let map = Map::load("level.tmj")?;
//! let mut world = World::new(WorldDef::default())?;
//! map.add_to(&mut world, &Solids::layer("main").property("solid").one_way("platform"))?;
//!
//! if let Some(start) = map.objects().find(|object| object.name == "player") {
//!     world.add_character(CharacterDef::capsule(0.6, 1.4)?.position(map.to_world(start.center())))?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod affine;
mod colliders;
mod error;
pub mod limits;
mod map;
mod object;
mod outline;
mod properties;
mod read;
mod solids;
mod tile;

pub use error::{Error, Fault};
pub use map::{Layer, Map};
pub use object::Object;
pub use phys;
pub use properties::Properties;
pub use solids::Solids;
pub use tile::Tile;

/// Runs the examples in the manual as doctests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/platformers.md")]
struct Manual;
