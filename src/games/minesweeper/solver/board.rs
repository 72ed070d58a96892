//! The solver's board: the clues, the cells deduced from them, and the remaining constraints.

use std::ops::{Index, IndexMut};

use smallvec::SmallVec;

use super::Clues;
use crate::model::{Cell, Extent};

/// The index of a cell on a board with a border, which gives every cell eight neighbours.
pub type Spot = usize;

/// A list of spots, stored inline up to a cell's eight neighbours.
pub type Spots = SmallVec<[Spot; 8]>;

/// What is known about a spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Border,
    Number(u8),
    /// Hidden, and proven to have no mine.
    Safe,
    Mine,
    Unknown,
}

/// A constraint: exactly `mines` of the unknown `spots` have a mine.
#[derive(Clone, Debug)]
pub struct Rule {
    pub spots: Spots,
    pub mines: usize,
}

/// A [`Mark`] for each spot.
pub struct Board {
    extent: Extent,
    mines: usize,
    marks: Vec<Mark>,
}

impl Board {
    /// Marks every cell that can be deduced from one number at a time.
    pub fn deduce(clues: &Clues) -> Self {
        let Clues { extent, mines, ref numbers } = *clues;
        let (rows, cols) = (usize::from(extent.rows), usize::from(extent.cols));
        let mut board = Self { extent, mines, marks: vec![Mark::Border; (rows + 2) * (cols + 2)] };
        for (row, marks) in board.marks.chunks_mut(cols + 2).skip(1).take(rows).enumerate() {
            for (mark, number) in marks[1..=cols].iter_mut().zip(&numbers[row * cols..]) {
                *mark = number.map_or(Mark::Unknown, Mark::Number);
            }
        }

        let mut pending: Vec<_> = board.frontier().collect();
        while let Some(spot) = pending.pop() {
            let Mark::Number(number) = board[spot] else { continue };
            let mark = match usize::from(number).checked_sub(board.count_around(spot, Mark::Mine)) {
                Some(0) => Mark::Safe,
                Some(missing) if missing == board.count_around(spot, Mark::Unknown) => Mark::Mine,
                _ => continue,
            };
            for neighbour in board.around(spot) {
                if board[neighbour] == Mark::Unknown {
                    board[neighbour] = mark;
                    pending.extend(board.around(neighbour));
                }
            }
        }
        board
    }

    pub fn extent(&self) -> Extent {
        self.extent
    }

    /// One more than the highest spot.
    pub fn size(&self) -> usize {
        self.marks.len()
    }

    pub fn spot(&self, cell: Cell) -> Spot {
        (usize::from(cell.row) + 1) * self.stride() + usize::from(cell.col) + 1
    }

    /// The cell at a spot that is not on the border.
    pub fn cell(&self, spot: Spot) -> Cell {
        Cell::new((spot / self.stride() - 1) as u8, (spot % self.stride() - 1) as u8)
    }

    /// The neighbours of a spot that is not on the border, in ascending order.
    pub fn around(&self, spot: Spot) -> [Spot; 8] {
        let (above, below) = (spot - self.stride(), spot + self.stride());
        [above - 1, above, above + 1, spot - 1, spot + 1, below - 1, below, below + 1]
    }

    pub fn unknown_around(&self, spot: Spot) -> Spots {
        self.around(spot).into_iter().filter(|&other| self[other] == Mark::Unknown).collect()
    }

    pub fn spots_with(&self, mark: Mark) -> impl Iterator<Item = Spot> {
        (0..self.size()).filter(move |&spot| self[spot] == mark)
    }

    pub fn cells_with(&self, mark: Mark) -> Vec<Cell> {
        self.spots_with(mark).map(|spot| self.cell(spot)).collect()
    }

    /// The number of mines not yet marked, or `None` if too many are marked.
    pub fn mines_left(&self) -> Option<usize> {
        self.mines.checked_sub(self.spots_with(Mark::Mine).count())
    }

    /// The constraints that the numbers put on the unknown spots, or `None` if one cannot be met.
    pub fn rules(&self) -> Option<Vec<Rule>> {
        let mut rules = Vec::new();
        for (spot, &mark) in self.marks.iter().enumerate() {
            let Mark::Number(number) = mark else { continue };
            let mines = usize::from(number).checked_sub(self.count_around(spot, Mark::Mine))?;
            match self.count_around(spot, Mark::Unknown) {
                room if room < mines => return None,
                0 => {}
                _ => rules.push(Rule { spots: self.unknown_around(spot), mines }),
            }
        }
        Some(rules)
    }

    /// The numbers next to an unknown spot.
    fn frontier(&self) -> impl Iterator<Item = Spot> {
        (0..self.size()).filter(|&spot| {
            matches!(self[spot], Mark::Number(_)) && self.count_around(spot, Mark::Unknown) > 0
        })
    }

    fn count_around(&self, spot: Spot, mark: Mark) -> usize {
        self.around(spot).into_iter().filter(|&other| self[other] == mark).count()
    }

    fn stride(&self) -> usize {
        usize::from(self.extent.cols) + 2
    }
}

impl Index<Spot> for Board {
    type Output = Mark;

    fn index(&self, spot: Spot) -> &Mark {
        &self.marks[spot]
    }
}

impl IndexMut<Spot> for Board {
    fn index_mut(&mut self, spot: Spot) -> &mut Mark {
        &mut self.marks[spot]
    }
}
