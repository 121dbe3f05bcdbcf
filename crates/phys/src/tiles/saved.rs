//! A grid to and from its saved form.

use std::collections::BTreeMap;

use super::TileGrid;
use crate::saved::form;

impl TileGrid {
    pub(crate) fn form(&self) -> form::Grid {
        let (mut runs, mut known) = (Vec::new(), BTreeMap::new());
        let cells = self.chunks.iter().map(|chunk| {
            *known.entry(&chunk.0).or_insert_with(|| {
                runs.push(chunk.0.to_vec());
                runs.len() as u32 - 1
            })
        });
        let (cells, kinds) = (
            cells.collect(),
            self.kinds.iter().map(|kind| (kind.cell.heights, kind.cell.hangs, kind.cell.is_one_way)),
        );
        let (size, cell_size) = (self.size, self.cell_size.into());
        form::Grid {
            size,
            cell_size,
            y_down: self.y_down,
            side_walls: self.has_walls(),
            kinds: kinds.collect(),
            runs,
            cells,
        }
    }

    #[cfg(feature = "serde")]
    pub(crate) fn from_form(saved: &form::Grid) -> Result<Self, crate::LoadError> {
        use super::{CHUNK, Cell, Chunk, Kind, Shared};
        const WRONG: crate::LoadError = crate::LoadError::Inconsistent("a grid's cells");

        // Checked first, so that a few bytes cannot ask for a large grid.
        if (u64::from(saved.size[0]) * u64::from(saved.size[1])).div_ceil(CHUNK as u64)
            != saved.cells.len() as u64
        {
            return Err(WRONG);
        }
        let mut grid =
            Self::new(saved.size[0], saved.size[1], saved.cell_size.into())?.side_walls(saved.side_walls);
        let cells: Vec<Cell> = saved
            .kinds
            .iter()
            .map(|&(heights, hangs, is_one_way)| Cell { heights, hangs, is_one_way })
            .collect();
        let is_sound = |(index, cell): (usize, &Cell)| {
            cell.heights.iter().all(|&height| height <= Cell::STEPS) && !cells[..index].contains(cell)
        };
        if cells.first() != Some(&Cell::EMPTY) || !cells.iter().enumerate().all(is_sound) {
            return Err(WRONG);
        }
        let run = |run: &Vec<u16>| {
            let indices =
                run[..].try_into().ok().filter(|_| run.iter().all(|&kind| usize::from(kind) < cells.len()));
            indices.map(|indices| Shared::new(Chunk(indices))).ok_or(WRONG)
        };
        let runs = saved.runs.iter().map(run).collect::<Result<Vec<_>, _>>()?;
        let chunks = saved.cells.iter().map(|&run| runs.get(run as usize).cloned().ok_or(WRONG));
        grid.chunks = Shared::new(chunks.collect::<Result<_, _>>()?);
        grid.kinds = Shared::new(cells.into_iter().map(|cell| Kind { cell, shape: None }).collect());
        Ok(grid.y_down(saved.y_down))
    }
}
