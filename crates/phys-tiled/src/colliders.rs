//! Builds bodies from layers: a tile grid for full cells and slopes, and shapes for everything else.

use phys::limits::MIN_LENGTH;
use phys::{BodyDef, BodyId, Cell, ColliderDef, Shape, TileGrid, Vec2, World};

use crate::affine::Affine;
use crate::limits::MAX_CORNERS;
use crate::map::Cells;
use crate::object::Geometry;
use crate::{Error, Fault, Layer, Map, Object, Solids, Tile, outline};

/// A rectangle whose corners are this close to a cell's, in pixels, fills the cell. It allows for rounding only.
const CELL_TOLERANCE: f32 = 1.0e-3;

impl Map {
    /// Adds fixed bodies for what is solid, and returns them. A body's user data is its layer's id, and a collider's is
    /// its object's id, or zero. On an error the world is unchanged.
    pub fn add_to(&self, world: &mut World, solids: &Solids<'_>) -> Result<Vec<BodyId>, Error> {
        let mut builder = Builder {
            map: self,
            solids,
            world: world.clone(),
            bodies: Vec::new(),
            shapes: Vec::new(),
            corners: 0,
        };
        for layer in solids.layers(self).map_err(|error| error.in_file(&self.file))? {
            builder.add_layer(layer).map_err(|error| error.in_layer(&layer.name).in_file(&self.file))?;
        }
        world.clone_from(&builder.world);
        Ok(builder.bodies)
    }
}

struct Builder<'a> {
    map: &'a Map,
    solids: &'a Solids<'a>,
    world: World,
    bodies: Vec<BodyId>,
    /// The colliders of the current layer.
    shapes: Vec<ColliderDef>,
    corners: usize,
}

/// The settings common to all colliders of one tile or object.
#[derive(Clone, Copy)]
struct ColliderOptions {
    is_one_way: bool,
    user_data: u64,
}

impl Builder<'_> {
    fn add_layer(&mut self, layer: &Layer) -> Result<(), Error> {
        if !layer.cells.ids.is_empty() {
            self.add_tiles(layer)?;
        }
        for object in &layer.objects {
            self.object(object).map_err(|error| error.at(format_args!("object {}", object.id)))?;
        }
        let shapes = std::mem::take(&mut self.shapes);
        if shapes.is_empty() { Ok(()) } else { self.add_body(layer, Vec2::ZERO, shapes) }
    }

    fn add_body(&mut self, layer: &Layer, position: Vec2, colliders: Vec<ColliderDef>) -> Result<(), Error> {
        let body = self.world.add_body(BodyDef::fixed().position(position).user_data(layer.id.into()))?;
        for collider in colliders {
            self.world.add_collider(body, (self.solids.customise)(collider))?;
        }
        self.bodies.push(body);
        Ok(())
    }

    fn add_tiles(&mut self, layer: &Layer) -> Result<(), Error> {
        let map = self.map;
        let Cells { left, top, columns, rows, .. } = layer.cells;
        let y_down = map.scale.y > 0.0;
        let corner =
            |column: i32, row: i32| layer.offset + Vec2::new(column as f32, row as f32) * map.tile_size;
        let mut grid = TileGrid::new(columns, rows, map.tile_size * map.scale.x)?.y_down(y_down);
        let mut is_used = self.solids.side_walls;
        for ([column, row], tile) in map.tiles(layer) {
            let cell = self.tile(tile, corner(column, row));
            let cell = cell.map_err(|error| error.at(format_args!("column {column}, row {row}")))?;
            let row = row.abs_diff(top);
            grid.set(column.abs_diff(left), if y_down { row } else { rows - 1 - row }, cell)?;
            is_used |= !cell.is_empty();
        }
        let origin = map.to_world(corner(left, if y_down { top } else { top + rows as i32 }));
        let grid = ColliderDef::tiles(grid.side_walls(self.solids.side_walls));
        if is_used { self.add_body(layer, origin, vec![grid]) } else { Ok(()) }
    }

    /// The grid cell for a tile whose cell has its top left at `corner`. A tile that no cell can represent is added
    /// as shapes.
    fn tile(&mut self, tile: Tile<'_>, corner: Vec2) -> Result<Cell, Error> {
        let (cell_size, [swaps, mirrors_x, mirrors_y]) = (self.map.tile_size, tile.flips());
        if let Some(cell) = (self.solids.cells)(tile) {
            let [left, right] = cell.heights();
            if left == right && left % 1.0 == 0.0 {
                return Ok(cell);
            }
            if swaps {
                let y = |height: f32| if cell.is_hanging() { height } else { 1.0 - height };
                let corners = [[0.0, y(0.0)], [1.0, y(0.0)], [1.0, y(right)], [0.0, y(left)]];
                let flip = |fraction: [f32; 2]| tile.flip(Vec2::from(fraction) - 0.5) + 0.5;
                let corners = corners.map(|fraction| self.map.to_world(corner + flip(fraction) * cell_size));
                self.push_shapes(
                    vec![Shape::polygon(&corners)?],
                    corners.len(),
                    ColliderOptions { is_one_way: cell.is_one_way(), user_data: 0 },
                )?;
                return Ok(Cell::EMPTY);
            }
            let slope = if mirrors_x { Cell::slope(right, left) } else { Cell::slope(left, right) };
            let slope = if cell.is_hanging() != mirrors_y { slope.hanging() } else { slope };
            return Ok(if cell.is_one_way() { slope.one_way() } else { slope });
        }
        let Some(is_one_way) = self.solids.solidity(tile.properties()) else { return Ok(Cell::EMPTY) };
        // Tiled aligns a tile of any size to the bottom left corner of its cell.
        let size = if tile.tileset.fits_grid { cell_size } else { tile.size() };
        let to_cell = tile.transform(size).then(Affine::from_translation(Vec2::Y * (cell_size.y - size.y)));
        if collision_shapes(tile)?.iter().all(|shape| fills_cell(shape, to_cell, cell_size)) {
            return Ok(if is_one_way { Cell::ONE_WAY } else { Cell::SOLID });
        }
        let to_map = to_cell.then(Affine::from_translation(corner));
        self.tile_shapes(tile, to_map, ColliderOptions { is_one_way, user_data: 0 })?;
        Ok(Cell::EMPTY)
    }

    fn object(&mut self, object: &Object) -> Result<(), Error> {
        let Some(is_one_way) = self.solids.solidity(&object.properties) else { return Ok(()) };
        let options = ColliderOptions { is_one_way, user_data: object.id.into() };
        match self.map.tile_of(object) {
            Some(tile) => {
                self.tile_shapes(tile, tile.transform(object.size).then(object.transform()), options)
            }
            None if object.has_extent() => {
                self.outline(&object.geometry, object.size, object.transform(), options)
            }
            None => Ok(()),
        }
    }

    /// Adds a tile's collision shapes, or its whole image if it has none.
    fn tile_shapes(&mut self, tile: Tile<'_>, to_map: Affine, options: ColliderOptions) -> Result<(), Error> {
        match collision_shapes(tile)? {
            [] => self.outline(&Geometry::Rect, tile.size(), to_map, options),
            shapes => shapes.iter().try_for_each(|shape| {
                self.outline(&shape.geometry, shape.size, shape.transform().then(to_map), options)
            }),
        }
    }

    fn outline(
        &mut self,
        geometry: &Geometry,
        size: Vec2,
        to_map: Affine,
        options: ColliderOptions,
    ) -> Result<(), Error> {
        let shapes = match outline::shapes(geometry, size, to_map.then(Affine::from_scale(self.map.scale))) {
            // A speck adds nothing. But if a whole pixel is too small for the engine, the scale is at fault.
            Err(phys::Error::NoLength) if self.map.scale.x.abs() >= MIN_LENGTH => Vec::new(),
            shapes => shapes?,
        };
        self.push_shapes(shapes, geometry.points().len(), options)
    }

    /// `points` is the number of points that the shapes were made from.
    fn push_shapes(
        &mut self,
        shapes: Vec<Shape>,
        points: usize,
        options: ColliderOptions,
    ) -> Result<(), Error> {
        // Points that give no corner count too, so the limit also bounds the running time.
        self.corners += shapes.iter().map(|shape| shape.vertices().len()).sum::<usize>().max(points).max(1);
        Error::at_most(self.corners, MAX_CORNERS, "corners of shapes")?;
        let up = Vec2::NEG_Y * self.map.scale.y.signum();
        let defs = shapes.into_iter().map(|shape| ColliderDef::new(shape).user_data(options.user_data));
        self.shapes.extend(defs.map(|def| if options.is_one_way { def.one_way(up) } else { def }));
        Ok(())
    }
}

fn collision_shapes(tile: Tile<'_>) -> Result<&[Object], Error> {
    if tile.tileset.is_isometric && !tile.data.shapes.is_empty() {
        return Err(tile.error(Fault::Unsupported, "its collision shapes are on an isometric grid"));
    }
    Ok(&tile.data.shapes)
}

/// Whether a tile's shape is a rectangle with the corners of the cell.
fn fills_cell(shape: &Object, to_cell: Affine, cell_size: Vec2) -> bool {
    let (size, to_cell) = (shape.size, shape.transform().then(to_cell));
    let corners = |size: Vec2| [Vec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)];
    let drawn = corners(size).map(|corner| to_cell.point(corner));
    let is_drawn = |corner: Vec2| drawn.iter().any(|point| point.abs_diff_eq(corner, CELL_TOLERANCE));
    shape.geometry == Geometry::Rect && corners(cell_size).into_iter().all(is_drawn)
}
