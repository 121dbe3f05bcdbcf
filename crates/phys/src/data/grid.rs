//! The form of a tile grid: a picture with a letter for each cell.

use std::collections::BTreeMap;

use super::fields::{Fault, fields, serde_by};
use super::form::form;
use crate::limits;
use crate::math::Vec2;
use crate::tiles::{Cell, TileGrid};

/// The first of the letters for cells past the 52nd: a long run of characters that print, and need no escape.
const SPARE_LETTERS: char = '\u{4e00}';

/// The letters that need no legend. The first for a cell is the one that is written.
fn standard_letters() -> [(char, Cell); 6] {
    let [rising, falling] = [Cell::slope(0.0, 1.0), Cell::slope(1.0, 0.0)];
    [
        ('.', Cell::EMPTY),
        (' ', Cell::EMPTY),
        ('#', Cell::SOLID),
        ('=', Cell::ONE_WAY),
        ('/', rising),
        ('\\', falling),
    ]
}

fields!(GridForm for TileGrid {
    size: [u32; 2],
    cell_size: Vec2,
    y_down: bool,
    side_walls: bool,
    legend: Vec<(char, Cell)>,
    rows: Vec<String>,
});
serde_by!(GridForm for TileGrid);

impl GridForm {
    /// The legend is written in the palette's order, which a world's hash covers.
    fn of(grid: &TileGrid) -> Self {
        let standard = standard_letters();
        let mut spare = ('a'..='z').chain('A'..='Z').chain(SPARE_LETTERS..);
        let letters = grid.palette().filter_map(|cell| {
            let known = standard.iter().find(|&&(_, other)| other == cell).map(|&(letter, _)| letter);
            Some((known.or_else(|| spare.next())?, cell))
        });
        let legend: Vec<(char, Cell)> = letters.collect();

        let [columns, rows] = grid.size();
        let mut cells = grid.chunks().flatten().map(|&kind| legend[usize::from(kind)].0);
        let mut picture: Vec<String> = (0..rows)
            .map(|_| {
                cells.by_ref().take(columns as usize).collect::<String>().trim_end_matches('.').to_owned()
            })
            .collect();
        picture.truncate(picture.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1));
        if !grid.get_y_down() {
            picture.reverse();
        }
        Self {
            size: Some(grid.size()),
            cell_size: Some(grid.cell_size()),
            y_down: grid.get_y_down().then_some(true),
            side_walls: grid.get_side_walls().then_some(true),
            legend: Some(legend[1..].to_vec()).filter(|legend| !legend.is_empty()),
            rows: Some(picture),
        }
    }

    fn build(self) -> Result<TileGrid, Fault> {
        let (picture, y_down) = (self.rows.unwrap_or_default(), self.y_down.unwrap_or(false));
        let drawn = [picture.iter().map(|row| row.chars().count()).max().unwrap_or(0), picture.len()];
        let [columns, rows] =
            self.size.unwrap_or(drawn.map(|count| u32::try_from(count).unwrap_or(u32::MAX)));
        let mut grid = TileGrid::new(columns, rows, self.cell_size.unwrap_or(Vec2::ONE))?
            .y_down(y_down)
            .side_walls(self.side_walls.unwrap_or(false));
        limits::count("the length of a row", drawn[0], columns as usize)?;
        limits::count("the number of rows", drawn[1], rows as usize)?;

        let mut cells = BTreeMap::new();
        for (letter, cell) in self.legend.into_iter().flatten() {
            if cells.insert(letter, cell).is_some() {
                return Err(format!("{letter:?} is in the legend twice").into());
            }
            if !cell.is_empty() {
                grid.add_to_palette(cell);
            }
        }
        for (letter, cell) in standard_letters() {
            cells.entry(letter).or_insert(cell);
        }
        for (line, text) in picture.iter().enumerate() {
            let row = if y_down { line } else { picture.len() - 1 - line };
            for (column, letter) in (0..).zip(text.chars()) {
                let unknown =
                    || format!("{letter:?}, in column {column} of `rows[{line}]`, is not in the legend");
                grid.set(column, row as u32, *cells.get(&letter).ok_or_else(unknown)?)?;
            }
        }
        Ok(grid)
    }
}

form! {
    CellForm for Cell;
    new {
        heights: [f32; 2] = |cell| cell.heights();
    }
    start = |form| {
        let [left, right] = form.heights.unwrap_or([1.0; 2]);
        [left, right].into_iter().try_for_each(|height| limits::within("height", height, 0.0, 1.0))?;
        Ok(Cell::slope(left, right))
    };
    settings {
        hanging: bool = |cell| cell.is_hanging() => |cell, hangs| Cell { hangs, ..cell };
        one_way: bool = |cell| cell.is_one_way() => |cell, is_one_way| Cell { is_one_way, ..cell };
    }
    check = |_| Ok(());
}
