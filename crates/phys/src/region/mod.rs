//! Regions: parts of space that hold water, wind or gravity of their own. docs/regions.md has the model.
//!
//! | Module | Job |
//! |---|---|
//! | `def`, `set` | What a region is, and the world's table of them |
//! | `outline` | Shapes as polygons, and the part of one that lies in a region |
//! | `fluid` | Buoyancy and drag |

mod def;
mod fluid;
mod outline;
mod set;

pub use def::{Falloff, RegionDef, RegionKind};
#[cfg(feature = "serde")]
pub(crate) use def::{Field, Fluid};
pub(crate) use fluid::{FluidLoad, ImmersedBody, Immersion};
pub(crate) use outline::Outlines;
pub(crate) use set::{DEFAULT_LAYERS, Region, Regions};
