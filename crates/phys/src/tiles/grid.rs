//! The grid, and the parts that its cells stand for.

use super::cell::Cell;
use crate::error::Error;
use crate::limits;
use crate::math::{Aabb, Vec2};
use crate::shape::Shape;
use crate::store::{Digest, Hasher, Shared, digest_fields};

/// Cells in a chunk, which is a run along the rows.
pub(crate) const CHUNK: usize = 2048;
/// Parts 0 and 1 are the side walls; cells follow.
const WALLS: u32 = 2;

#[derive(Clone, Debug)]
struct Kind {
    cell: Cell,
    shape: Option<Shape>,
}

digest_fields!(Kind { cell } derived { shape });

/// Each cell is an index into the grid's kinds, where 0 is empty.
#[derive(Clone, Debug)]
struct Chunk([u16; CHUNK]);

impl Digest for Chunk {
    fn digest(&self, hasher: &mut Hasher) {
        self.0.digest(hasher);
    }
}

/// A grid of [`Cell`]s for [`ColliderDef::tiles`](crate::ColliderDef::tiles). Cell (0, 0) has its corner on
/// the body's origin; columns run along x, and rows along y. Cheap to clone.
#[derive(Clone, Debug)]
pub struct TileGrid {
    size: [u32; 2],
    cell_size: Vec2,
    y_down: bool,
    walls: Option<Shared<[Shape; 2]>>,
    kinds: Shared<Vec<Kind>>,
    chunks: Shared<Vec<Shared<Chunk>>>,
}

digest_fields!(TileGrid { size, cell_size, y_down, walls, kinds, chunks });

/// Grids are equal if their settings and cells are, in whatever order the cells were set.
impl PartialEq for TileGrid {
    fn eq(&self, other: &Self) -> bool {
        let settings = |grid: &Self| (grid.size, grid.cell_size, grid.y_down, grid.has_walls());
        let has_same_palette = self.palette().eq(other.palette());
        let is_same_chunk = |(own, theirs): (&[u16; CHUNK], &[u16; CHUNK])| {
            let is_same_cell =
                |(&a, &b): (&u16, &u16)| self.kinds[usize::from(a)].cell == other.kinds[usize::from(b)].cell;
            (has_same_palette && std::ptr::eq(own, theirs)) || own.iter().zip(theirs).all(is_same_cell)
        };
        settings(self) == settings(other) && self.chunks().zip(other.chunks()).all(is_same_chunk)
    }
}

impl TileGrid {
    /// An empty grid in which up is +y.
    pub fn new(columns: u32, rows: u32, cell_size: Vec2) -> Result<Self, Error> {
        let cells = (columns as usize).saturating_mul(rows as usize);
        limits::count("the number of cells", cells, limits::MAX_CELLS)?;
        for (count, side) in [(columns, cell_size.x), (rows, cell_size.y)] {
            limits::size("cell size", side)?;
            limits::size("grid size", count as f32 * side)?;
        }
        let kinds = Shared::new(vec![Kind { cell: Cell::EMPTY, shape: None }]);
        let chunks = Shared::new(vec![Shared::new(Chunk([0; CHUNK])); cells.div_ceil(CHUNK)]);
        Ok(Self { size: [columns, rows], cell_size, y_down: false, walls: None, kinds, chunks })
    }

    /// Makes slopes and platforms face towards -y, for worlds with y down.
    #[must_use]
    pub fn y_down(mut self, y_down: bool) -> Self {
        self.y_down = y_down;
        for kind in self.kinds.edit() {
            kind.shape = kind.cell.shape(self.cell_size, y_down);
        }
        self
    }

    /// Makes everything left and right of the grid solid, at any height. Its top and bottom stay open.
    #[must_use]
    pub fn side_walls(self, side_walls: bool) -> Self {
        let wall = |x: f32, normal: Vec2| Shape::half_plane(Vec2::new(x, 0.0), normal).ok();
        let walls = wall(0.0, Vec2::X).zip(wall(self.extent().x, Vec2::NEG_X)).filter(|_| side_walls);
        Self { walls: walls.map(|walls| Shared::new(walls.into())), ..self }
    }

    /// Its numbers of columns and rows.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The width and height of a cell.
    pub fn cell_size(&self) -> Vec2 {
        self.cell_size
    }

    /// See [`y_down`](Self::y_down).
    pub fn get_y_down(&self) -> bool {
        self.y_down
    }

    /// See [`side_walls`](Self::side_walls).
    pub fn get_side_walls(&self) -> bool {
        self.has_walls()
    }

    /// The cell at a column and row. Those outside the grid are empty.
    pub fn get(&self, column: u32, row: u32) -> Cell {
        self.index(column, row).map_or(Cell::EMPTY, |index| self.kind(index).cell)
    }

    /// Replaces a cell. For a grid that is in a world, use [`World::set_cell`](crate::World::set_cell).
    pub fn set(&mut self, column: u32, row: u32, cell: Cell) -> Result<(), Error> {
        let index = self.index(column, row)?;
        let cell = if cell.is_empty() { Cell::EMPTY } else { cell };
        if self.would_change(column, row, cell)? {
            let kind = self.add_to_palette(cell);
            self.chunks.edit()[index / CHUNK].edit().0[index % CHUNK] = kind as u16;
        }
        Ok(())
    }

    /// The column and row that hold a point of the body's frame.
    pub fn cell_at(&self, local_point: Vec2) -> Option<[u32; 2]> {
        let at = local_point / self.cell_size;
        let [column, row] = [at.x as u32, at.y as u32];
        (at.x >= 0.0 && at.y >= 0.0 && self.index(column, row).is_ok()).then_some([column, row])
    }

    fn index(&self, column: u32, row: u32) -> Result<usize, Error> {
        limits::count("column", column as usize, self.size[0] as usize - 1)?;
        limits::count("row", row as usize, self.size[1] as usize - 1)?;
        Ok((row * self.size[0] + column) as usize)
    }

    #[inline]
    fn kind(&self, index: usize) -> &Kind {
        &self.kinds[usize::from(self.chunks[index / CHUNK].0[index % CHUNK])]
    }

    /// The distinct cells that it has held. The first is empty.
    pub(crate) fn palette(&self) -> impl Iterator<Item = Cell> + '_ {
        self.kinds.iter().map(|kind| kind.cell)
    }

    /// A cell's index in the palette, to which it is added if it is new. An empty one must be `Cell::EMPTY`.
    pub(crate) fn add_to_palette(&mut self, cell: Cell) -> usize {
        self.kinds.iter().position(|kind| kind.cell == cell).unwrap_or_else(|| {
            self.kinds.edit().push(Kind { cell, shape: cell.shape(self.cell_size, self.y_down) });
            self.kinds.len() - 1
        })
    }

    /// Its cells row by row, as indices into the palette.
    pub(crate) fn chunks(&self) -> impl Iterator<Item = &[u16; CHUNK]> {
        self.chunks.iter().map(|chunk| &chunk.0)
    }

    /// Replaces every cell. `order` has an index into `distinct` for each chunk, and those hold indices into `palette`.
    #[cfg(feature = "serde")]
    pub(crate) fn with_chunks(mut self, palette: &[Cell], distinct: &[[u16; CHUNK]], order: &[u32]) -> Self {
        let distinct: Vec<_> = distinct.iter().map(|&chunk| Shared::new(Chunk(chunk))).collect();
        self.chunks = Shared::new(order.iter().map(|&index| distinct[index as usize].clone()).collect());
        let kind = |&cell: &Cell| Kind { cell, shape: cell.shape(self.cell_size, self.y_down) };
        self.kinds = Shared::new(palette.iter().map(kind).collect());
        self
    }

    pub(crate) fn is_y_down(&self) -> bool {
        self.y_down
    }

    pub(crate) fn would_change(&self, column: u32, row: u32, cell: Cell) -> Result<bool, Error> {
        let old = self.kind(self.index(column, row)?).cell;
        Ok(old != cell && !(old.is_empty() && cell.is_empty()))
    }

    pub(crate) fn extent(&self) -> Vec2 {
        self.cell_size * Vec2::new(self.size[0] as f32, self.size[1] as f32)
    }

    pub(crate) fn has_walls(&self) -> bool {
        self.walls.is_some()
    }

    pub(crate) fn part_of(&self, [column, row]: [u32; 2]) -> u32 {
        WALLS + row * self.size[0] + column
    }

    /// The column and row of a part, unless it is a wall.
    pub(crate) fn place_of(&self, part: u32) -> Option<[u32; 2]> {
        part.checked_sub(WALLS).map(|index| [index % self.size[0], index / self.size[0]])
    }

    pub(crate) fn cell_bounds(&self, [column, row]: [u32; 2]) -> Aabb {
        let min = self.cell_size * Vec2::new(column as f32, row as f32);
        Aabb { min, max: min + self.cell_size }
    }

    /// A part's shape, where that shape's origin is, and the way that it faces if it is one-way.
    pub(crate) fn part(&self, part: u32) -> Option<(&Shape, Vec2, Vec2)> {
        let Some([column, row]) = self.place_of(part) else {
            return Some((&self.walls.as_ref()?[part as usize], Vec2::ZERO, Vec2::ZERO));
        };
        let kind = self.kind(self.index(column, row).ok()?);
        let up = if self.y_down { Vec2::NEG_Y } else { Vec2::Y };
        Some((
            kind.shape.as_ref()?,
            self.cell_bounds([column, row]).min,
            if kind.cell.is_one_way { up } else { Vec2::ZERO },
        ))
    }

    /// The parts that may meet an area of the body's frame, in rising order.
    #[inline]
    pub(crate) fn parts_in(&self, area: Aabb) -> impl Iterator<Item = u32> + '_ {
        let beyond = [area.min.x <= 0.0, area.max.x >= self.extent().x];
        let walls = (0..WALLS).filter(move |&wall| self.has_walls() && beyond[wall as usize]);
        let (low, high) = (area.min / self.cell_size, area.max / self.cell_size);
        let [columns, rows] =
            [0, 1].map(|axis| low[axis] as u32..((high[axis] + 1.0) as u32).min(self.size[axis]));
        let cells = rows.flat_map(move |row| columns.clone().map(move |column| row * self.size[0] + column));
        walls.chain(
            cells.filter(|&index| self.kind(index as usize).shape.is_some()).map(|index| WALLS + index),
        )
    }
}
