//! Whether a pixel of a generated map is solid. The crate maps shapes forward into the world. This works the other
//! way and in `f64`: it undoes each step of Tiled's drawing, until the pixel is in a shape's own frame.

#![expect(clippy::disallowed_methods, reason = "the sign of a zero from `min` or `max` changes no pixel")]

use serde_json::Value;

use crate::generate::{ALIGNMENTS, TILES_PER_SET, items};

type Point = [f64; 2];

pub struct Picture<'a> {
    pub map: &'a Value,
    /// Scales every shape about its middle, so that a test can leave out the pixels on an edge.
    pub growth: f64,
}

fn pair(value: &Value, x: &str, y: &str) -> Point {
    [x, y].map(|key| value[key].as_f64().unwrap_or(0.0))
}

/// The point from an object's position, with the object's rotation undone.
fn unrotate(object: &Value, [x, y]: Point) -> Point {
    let [left, top] = pair(object, "x", "y");
    let angle = object["rotation"].as_f64().unwrap_or(0.0).to_radians();
    let (sin, cos) = (libm::sin(angle), libm::cos(angle));
    [(x - left) * cos + (y - top) * sin, (y - top) * cos - (x - left) * sin]
}

struct PlacedTile<'a> {
    set: &'a Value,
    shapes: &'a [Value],
    size: Point,
    gid: u64,
}

impl Picture<'_> {
    pub fn is_solid(&self, point: Point) -> bool {
        items(&self.map["layers"]).iter().any(|layer| self.in_layer(layer, point))
    }

    fn in_layer(&self, layer: &Value, [x, y]: Point) -> bool {
        let offset = pair(layer, "offsetx", "offsety");
        let point = [x - offset[0], y - offset[1]];
        items(&layer["layers"]).iter().any(|child| self.in_layer(child, point))
            || items(&layer["objects"]).iter().any(|object| self.in_object(object, point))
            || items(&layer["chunks"]).iter().chain([layer]).any(|block| self.in_cells(block, point))
    }

    fn in_cells(&self, block: &Value, point: Point) -> bool {
        let (cell, first) = (pair(self.map, "tilewidth", "tileheight"), pair(block, "x", "y"));
        (0..).zip(items(&block["data"])).any(|(index, gid): (u64, _)| {
            let Some(tile) = self.tile(gid) else { return false };
            let columns = block["width"].as_u64().unwrap();
            let x = point[0] - (first[0] + (index % columns) as f64) * cell[0];
            let y = point[1] - (first[1] + (index / columns) as f64) * cell[1];
            if tile.shapes.is_empty() {
                return self.in_box(cell, [x, y]);
            }
            let size = if tile.set["tilerendersize"] == "grid" { cell } else { tile.size };
            self.in_tile(&tile, size, [x, y - cell[1]])
        })
    }

    fn in_object(&self, object: &Value, point: Point) -> bool {
        let Some(tile) = self.tile(&object["gid"]) else { return self.in_shape(object, point) };
        let given = pair(object, "width", "height");
        let size = [0, 1].map(|axis| if given[axis] == 0.0 { tile.size[axis] } else { given[axis] });
        let name = tile.set["objectalignment"].as_str().unwrap_or("bottomleft");
        let alignment = ALIGNMENTS.iter().position(|&known| known == name).unwrap();
        let [x, y] = unrotate(object, point);
        let (right, up) = ((alignment % 3) as f64 / 2.0, 1.0 - (alignment / 3) as f64 / 2.0);
        self.in_tile(&tile, size, [x + right * size[0], y - up * size[1]])
    }

    fn tile(&self, gid: &Value) -> Option<PlacedTile<'_>> {
        let gid = gid.as_u64()?;
        let (index, per_set) = (((gid & 0x0fff_ffff) as usize).checked_sub(1)?, TILES_PER_SET as usize);
        let set = &self.map["tilesets"][index / per_set];
        let tile = &set["tiles"][index % per_set];
        let sizes = [
            pair(tile, "width", "height"),
            pair(tile, "imagewidth", "imageheight"),
            pair(set, "tilewidth", "tileheight"),
        ];
        let size = sizes.into_iter().find(|size| size[0] > 0.0)?;
        Some(PlacedTile { set, shapes: items(&tile["objectgroup"]["objects"]), size, gid })
    }

    /// The point is from the bottom left corner of the frame that the tile is drawn in.
    fn in_tile(&self, tile: &PlacedTile<'_>, frame: Point, point: Point) -> bool {
        let mut scale = [frame[0] / tile.size[0], frame[1] / tile.size[1]];
        if tile.set["fillmode"] == "preserve-aspect-fit" {
            scale = [scale[0].min(scale[1]); 2];
        }
        let offset = pair(&tile.set["tileoffset"], "x", "y");
        let is_set = |bit: u32| tile.gid >> bit & 1 == 1;
        let [width, height] = if is_set(29) { [frame[1], frame[0]] } else { frame };
        let (mut x, mut y) = (point[0] - offset[0] * scale[0], point[1] - offset[1] * scale[1] + height);
        if is_set(30) {
            y = height - y;
        }
        if is_set(31) {
            x = width - x;
        }
        let point = if is_set(29) { [y, x] } else { [x, y] };
        let point = [0, 1].map(|axis| {
            let margin = (frame[axis] - tile.size[axis] * scale[axis]) / 2.0;
            (point[axis] - margin) / scale[axis]
        });
        match tile.shapes {
            [] => self.in_box(tile.size, point),
            shapes => shapes.iter().any(|shape| self.in_shape(shape, point)),
        }
    }

    fn in_box(&self, size: Point, point: Point) -> bool {
        (0..2).all(|axis| (2.0 * point[axis] / size[axis] - 1.0).abs() < self.growth)
    }

    fn in_shape(&self, shape: &Value, point: Point) -> bool {
        let (size, point) = (pair(shape, "width", "height"), unrotate(shape, point));
        let [half_x, half_y] = size.map(|side| side / 2.0);
        let [x, y] = [0, 1].map(|axis| (point[axis] - size[axis] / 2.0) / self.growth);
        let in_unit_circle = |x: f64, y: f64| x * x + y * y < 1.0;
        if let Some(corners) = shape["polygon"].as_array() {
            let corners: Vec<Point> = corners.iter().map(|corner| pair(corner, "x", "y")).collect();
            let edges = corners.iter().zip(corners.iter().cycle().skip(1));
            let crossed = edges.filter(|(a, b)| {
                (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0])
            });
            crossed.count() % 2 == 1
        } else if shape["ellipse"] == true {
            in_unit_circle(x / half_x, y / half_y)
        } else if shape["capsule"] == true {
            let radius = half_x.min(half_y);
            let past_axis = |at: f64, half: f64| (at.abs() - half + radius).max(0.0) / radius;
            in_unit_circle(past_axis(x, half_x), past_axis(y, half_y))
        } else {
            self.in_box(size, point)
        }
    }
}
