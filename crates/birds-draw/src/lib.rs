//! The slingshot game's art, drawn in code on any [`Canvas`]. It needs no window; with the `raster` feature it
//! makes PNG and GIF files.

// Nothing here reaches a simulation, so it need not round alike everywhere.
#![allow(clippy::disallowed_methods)]

mod art;
mod canvas;
mod effects;
mod painter;
mod pen;
#[cfg(feature = "raster")]
pub mod raster;
mod view;

pub use canvas::{Canvas, Colour};
pub use effects::Effects;
pub use painter::{Moment, Painter};
pub use view::View;
