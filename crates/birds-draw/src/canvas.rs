//! All that a backend must be able to paint.

use birds_rules::Rgb;
use birds_rules::phys::Vec2;

/// Red, green, blue and opacity, in sRGB and not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    pub(crate) const WHITE: Self = Self::hex(0xffffff);
    pub(crate) const INK: Self = Self::hex(0x2b2233);

    pub(crate) const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue, 255])
    }

    pub(crate) fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (f32::from(alpha) * opacity) as u8])
    }

    pub(crate) fn mixed(self, other: Self, share: f32) -> Self {
        let mix = |from: u8, to: u8| f32::from(from) + (f32::from(to) - f32::from(from)) * share;
        Self(std::array::from_fn(|part| mix(self.0[part], other.0[part]).round() as u8))
    }
}

impl From<Rgb> for Colour {
    fn from(Rgb([red, green, blue]): Rgb) -> Self {
        Self([red, green, blue, 255])
    }
}

/// A surface to paint on, in pixels from its top left corner. Later marks cover earlier ones.
pub trait Canvas {
    /// Fills a convex polygon of either winding.
    fn fill(&mut self, corners: &[Vec2], colour: Colour);

    /// Fills a circle.
    fn disc(&mut self, center: Vec2, radius: f32, colour: Colour);

    /// Draws a line through the points, and back to the first if it is closed.
    fn stroke(&mut self, points: &[Vec2], is_closed: bool, width: f32, colour: Colour);

    /// Fills a rectangle with a blend from the first colour at its top to the second at its bottom.
    fn blend(&mut self, top_left: Vec2, bottom_right: Vec2, colours: [Colour; 2]);
}
