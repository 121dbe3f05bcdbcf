//! Objects, and the shapes drawn on tiles.

use phys::{Vec2, trig};

use crate::Properties;
use crate::affine::Affine;
use crate::tile::TileRef;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Geometry {
    /// A point, or text.
    Marker,
    Rect,
    Ellipse,
    Capsule,
    Polygon(Vec<Vec2>),
    Polyline(Vec<Vec2>),
}

impl Geometry {
    pub fn points(&self) -> &[Vec2] {
        if let Self::Polygon(points) | Self::Polyline(points) = self { points } else { &[] }
    }
}

/// An object of a layer, or a shape drawn on a tile. Lengths are in pixels, with y down.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// Its id.
    pub id: u32,
    /// Its name.
    pub name: String,
    /// Its class, which older maps call its type. Without one it has its template's, or else its tile's.
    pub class: String,
    /// Its rotation origin: a rectangle's top left corner, and usually a tile's bottom left.
    pub position: Vec2,
    /// Its width and height. Tiled gives a polygon or polyline none.
    pub size: Vec2,
    /// Its rotation, in degrees clockwise.
    pub degrees: f32,
    /// Its custom properties, then its template's, then its tile's.
    pub properties: Properties,
    pub(crate) geometry: Geometry,
    pub(crate) tile: Option<TileRef>,
    /// Where `position` lies in its bounding box, as a fraction of its size.
    pub(crate) anchor: Vec2,
    /// From the middle of its box to the middle of its tile's image.
    pub(crate) image_shift: Vec2,
}

impl Object {
    /// The middle of its box, in the map's pixels. For a tile object it is the middle of the image, which the
    /// tileset's offset moves.
    pub fn center(&self) -> Vec2 {
        self.transform().point(0.5 * self.size + self.image_shift)
    }

    /// The corners of a polygon or polyline, in the map's pixels. Other objects have none.
    pub fn points(&self) -> impl Iterator<Item = Vec2> {
        let transform = self.transform();
        self.geometry.points().iter().map(move |&point| transform.point(point))
    }

    /// From its local frame, whose origin is the top left of its box, to that of its layer or tile.
    pub(crate) fn transform(&self) -> Affine {
        let x_axis = trig::heading(self.degrees.to_radians());
        let rotation = Affine { x_axis, y_axis: x_axis.perp(), translation: self.position };
        Affine::from_translation(-self.anchor * self.size).then(rotation)
    }

    /// Whether it has a length or an area, and so something to collide with.
    pub(crate) fn has_extent(&self) -> bool {
        match &self.geometry {
            Geometry::Marker => false,
            Geometry::Polygon(points) | Geometry::Polyline(points) => {
                points.windows(2).any(|ends| ends[0] != ends[1])
            }
            Geometry::Rect | Geometry::Ellipse | Geometry::Capsule => self.size != Vec2::ZERO,
        }
    }
}
