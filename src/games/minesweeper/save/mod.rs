//! `sauv.dat`, the save file of a Java Minesweeper: a header of rows, columns and mines, then for
//! each cell its mine, whether it is revealed, its mark and the mines in its 3×3 block.

mod numbers;
#[cfg(test)]
mod tests;

use numbers::Numbers;

use super::rules::Minefield;
use super::{FirstClick, Grid, Minesweeper, Options, SIDES, Tile};
use crate::model::{BadSave, Cell, Extent, SaveFormat};

const MINES_AT: usize = 2;
const HEADER: usize = 3;
const PER_CELL: usize = 4;
const MARKS: [Tile; 3] = [Tile::Hidden, Tile::Flag, Tile::Doubt];

pub struct SauvDat;

impl SaveFormat<Minesweeper> for SauvDat {
    const NAME: &str = "sauv.dat";
    const OTHER_EXTENSIONS: &[&str] = &["avf", "evf", "mbf", "mvf", "rawvf", "rmv"];

    /// The header's mine count wraps at 256, so the mines are counted from the cells instead.
    fn read(&self, file: &[u8]) -> Result<(Options, Minesweeper), BadSave> {
        let numbers = Numbers::read(file)?;
        let extent = read_extent(&numbers)?;
        let saved = |cell| SavedCell::read(&numbers, extent, cell);
        let cells = extent.cells().map(saved).collect::<Result<Vec<_>, _>>()?;
        let mines: Vec<_> = cells.iter().filter(|it| it.has_mine).map(|it| it.cell).collect();
        if !(1..extent.area()).contains(&mines.len()) {
            let (found, max) = (mines.len(), extent.area() - 1);
            let problem = format!("it has {found} mines, but must have 1 to {max}");
            return Err(numbers.error_at(HEADER, problem));
        }
        let options = Options {
            rows: Some(extent.rows.into()),
            cols: Some(extent.cols.into()),
            mines: Some(mines.len() as i64),
            ..Options::default()
        };
        let (field, mut grid) = (Minefield::with_mines(extent, mines), Grid::hidden(extent));
        for SavedCell { cell, has_mine, cover } in cells {
            let number = Tile::Number(field.count_at(cell));
            grid.set(cell, cover.unwrap_or(if has_mine { Tile::Exploded } else { number }));
        }
        Ok((options, Minesweeper::at(field, grid, FirstClick::Unprotected)))
    }

    fn write(&self, game: &Minesweeper) -> Vec<u8> {
        let Minesweeper { field, known, .. } = game.with_final_mines();
        let Extent { rows, cols } = known.grid.extent();
        let cells = known.grid.tiles().flat_map(|(cell, tile)| {
            let mark = MARKS.iter().position(|&mark| mark == tile);
            let (has_mine, is_revealed) = (field.has_mine(cell), mark.is_none());
            [has_mine.into(), is_revealed.into(), mark.unwrap_or(0) as u8, field.count_at(cell)]
        });
        [rows, cols, known.mines as u8].into_iter().chain(cells).collect()
    }
}

/// Reads the header, and checks that the cells of that size follow.
fn read_extent(numbers: &Numbers) -> Result<Extent, BadSave> {
    let (found, unit) = (numbers.values.len(), numbers.unit());
    let [rows, cols, _, ..] = numbers.values[..] else {
        return Err(numbers.error_at(found, "it ends before its rows, columns and mines"));
    };
    for (index, side, what) in [(0, rows, "rows"), (1, cols, "columns")] {
        if !SIDES.contains(&side) {
            return Err(numbers.error_at(index, format!("a grid has 4 to 100 {what}, not {side}")));
        }
    }
    let extent = Extent { rows, cols };
    let needed = HEADER + PER_CELL * extent.area();
    if found == needed {
        return Ok(extent);
    }
    let length = if found < needed { "short" } else { "long" };
    let problem =
        format!("it is too {length}: {rows} rows of {cols} take {needed} {unit}, not {found}");
    Err(numbers.error_at(found.min(needed), problem))
}

struct SavedCell {
    cell: Cell,
    has_mine: bool,
    /// None if it is revealed.
    cover: Option<Tile>,
}

impl SavedCell {
    fn read(numbers: &Numbers, extent: Extent, cell: Cell) -> Result<Self, BadSave> {
        let start = HEADER + PER_CELL * extent.index(cell);
        let field = |offset: usize, name: &str, max: u8| match numbers.values[start + offset] {
            value if value <= max => Ok(value),
            value => Err(numbers.error_at(
                start + offset,
                format!("`{name}` of cell {cell} must be from 0 to {max}, not {value}"),
            )),
        };
        let (mine, revealed) = (field(0, "mine", 1)?, field(1, "revealed", 1)?);
        let mark = MARKS[usize::from(field(2, "mark", 2)?)];
        if revealed == 1 && mark != Tile::Hidden {
            return Err(
                numbers.error_at(start + 2, format!("cell {cell} is both revealed and marked"))
            );
        }
        Ok(Self { cell, has_mine: mine == 1, cover: (revealed == 0).then_some(mark) })
    }
}
