use itertools::Itertools;

use crate::games::minesweeper::FirstClick;
use crate::model::{Cell, Extent, Rng};

/// The mine positions: the game's hidden state.
#[derive(Clone)]
pub struct Minefield {
    extent: Extent,
    is_mined: Vec<bool>,
    /// The mines in the 3×3 block of each cell.
    counts: Vec<u8>,
    /// The mine-free cells in random order, kept until the first reveal. Mines that it displaces
    /// move to these.
    free_cells: Vec<Cell>,
}

impl Minefield {
    /// Places `mines` uniformly at random.
    pub fn draw(extent: Extent, mines: usize, rng: &mut Rng) -> Self {
        let mut cells = Vec::with_capacity(extent.area());
        for row in 0..extent.rows {
            cells.extend((0..extent.cols).map(|col| Cell::new(row, col)));
        }
        rng.shuffle(&mut cells);
        let free_cells = cells.split_off(mines);
        Self { free_cells, ..Self::with_mines(extent, cells) }
    }

    pub fn with_mines(extent: Extent, mines: impl IntoIterator<Item = Cell>) -> Self {
        let (is_mined, counts) = (vec![false; extent.area()], vec![0; extent.area()]);
        let mut field = Self { extent, is_mined, counts, free_cells: Vec::new() };
        for cell in mines {
            field.set(cell, true);
        }
        field
    }

    fn set(&mut self, cell: Cell, is_mined: bool) {
        let was_mined = std::mem::replace(&mut self.is_mined[self.extent.index(cell)], is_mined);
        let change = i8::from(is_mined) - i8::from(was_mined);
        let (rows, cols) = self.extent.block(cell);
        for row in rows {
            let first = self.extent.index(Cell::new(row, cols.start));
            for count in &mut self.counts[first..first + cols.len()] {
                *count = count.wrapping_add_signed(change);
            }
        }
    }

    /// Moves the mines out of the cells that `rule` protects. Other mines stay.
    pub fn protect(&mut self, clicked: Cell, rule: FirstClick) {
        let free_cells = std::mem::take(&mut self.free_cells);
        if self.count_at(clicked) == 0 || rule == FirstClick::Unprotected {
            return;
        }
        let is_protected = |cell: &Cell| rule.protects(clicked, *cell);
        let in_the_way: Vec<_> = self.block(clicked).filter(is_protected).collect();
        let free_cells = free_cells.into_iter().filter(|it| !is_protected(it));
        for (from, to) in in_the_way.into_iter().zip(free_cells) {
            self.move_mine(from, to);
        }
    }

    pub fn move_mine(&mut self, from: Cell, to: Cell) {
        let (at_from, at_to) = (self.has_mine(from), self.has_mine(to));
        self.set(from, at_to);
        self.set(to, at_from);
    }

    pub fn extent(&self) -> Extent {
        self.extent
    }

    /// Row by row.
    pub fn mines(&self) -> impl Iterator<Item = Cell> {
        self.is_mined.iter().positions(|&it| it).map(|index| self.extent.cell(index))
    }

    pub fn has_mine(&self, cell: Cell) -> bool {
        self.is_mined[self.extent.index(cell)]
    }

    /// The mines in the 3×3 block of `centre`, its own included.
    pub fn count_at(&self, centre: Cell) -> u8 {
        self.counts[self.extent.index(centre)]
    }

    fn block(&self, centre: Cell) -> impl Iterator<Item = Cell> {
        self.extent.neighbours(centre).chain([centre]).filter(|&cell| self.has_mine(cell))
    }
}
