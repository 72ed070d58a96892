use crate::games::minesweeper::FirstClick;
use crate::model::{Cell, Extent, Rng};

/// The mine positions: the game's hidden state.
#[derive(Clone)]
pub struct Minefield {
    extent: Extent,
    is_mined: Vec<bool>,
    /// The mine-free cells in random order, kept until the first reveal. Mines that it displaces
    /// move to these.
    free_cells: Vec<Cell>,
}

impl Minefield {
    /// Places `mines` uniformly at random.
    pub fn draw(extent: Extent, mines: usize, rng: &mut Rng) -> Self {
        let mut cells: Vec<_> = extent.cells().collect();
        rng.shuffle(&mut cells);
        let free_cells = cells.split_off(mines);
        Self { free_cells, ..Self::with_mines(extent, cells) }
    }

    pub fn with_mines(extent: Extent, mines: impl IntoIterator<Item = Cell>) -> Self {
        let mut is_mined = vec![false; extent.area()];
        for cell in mines {
            is_mined[extent.index(cell)] = true;
        }
        Self { extent, is_mined, free_cells: Vec::new() }
    }

    /// Moves the mines out of the cells that `rule` protects. Other mines stay.
    pub fn protect(&mut self, clicked: Cell, rule: FirstClick) {
        let is_protected = |cell: &Cell| rule.protects(clicked, *cell);
        let in_the_way: Vec<_> = self.block(clicked).filter(is_protected).collect();
        let free_cells =
            std::mem::take(&mut self.free_cells).into_iter().filter(|it| !is_protected(it));
        for (from, to) in in_the_way.into_iter().zip(free_cells) {
            self.move_mine(from, to);
        }
    }

    pub fn move_mine(&mut self, from: Cell, to: Cell) {
        self.is_mined.swap(self.extent.index(from), self.extent.index(to));
    }

    pub fn extent(&self) -> Extent {
        self.extent
    }

    /// Row by row.
    pub fn mines(&self) -> impl Iterator<Item = Cell> {
        self.extent.cells().filter(|&cell| self.has_mine(cell))
    }

    pub fn has_mine(&self, cell: Cell) -> bool {
        self.is_mined[self.extent.index(cell)]
    }

    /// The mines in the 3×3 block of `centre`, its own included.
    pub fn count_at(&self, centre: Cell) -> u8 {
        self.block(centre).count() as u8
    }

    fn block(&self, centre: Cell) -> impl Iterator<Item = Cell> {
        self.extent.neighbours(centre).chain([centre]).filter(|&cell| self.has_mine(cell))
    }
}
