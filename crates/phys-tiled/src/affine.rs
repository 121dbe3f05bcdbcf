//! Affine transforms between the frames of a shape, a tile, an object, the map and the world.

use phys::Vec2;

/// p ↦ x_axis p.x + y_axis p.y + translation
#[derive(Clone, Copy, Debug)]
pub(crate) struct Affine {
    pub x_axis: Vec2,
    pub y_axis: Vec2,
    pub translation: Vec2,
}

impl Affine {
    pub fn from_scale(scale: Vec2) -> Self {
        Self { x_axis: scale.with_y(0.0), y_axis: scale.with_x(0.0), translation: Vec2::ZERO }
    }

    pub fn from_translation(translation: Vec2) -> Self {
        Self { x_axis: Vec2::X, y_axis: Vec2::Y, translation }
    }

    pub fn vector(self, vector: Vec2) -> Vec2 {
        self.x_axis * vector.x + self.y_axis * vector.y
    }

    pub fn point(self, point: Vec2) -> Vec2 {
        self.vector(point) + self.translation
    }

    /// This transform, followed by `outer`.
    pub fn then(self, outer: Self) -> Self {
        Self {
            x_axis: outer.vector(self.x_axis),
            y_axis: outer.vector(self.y_axis),
            translation: outer.point(self.translation),
        }
    }
}
