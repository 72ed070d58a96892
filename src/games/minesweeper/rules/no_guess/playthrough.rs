//! Plays a known layout as a person would, from one number or from two that share cells.

use super::Minefield;
use crate::model::{Cell, Extent};

/// The margin around the grid, so that every cell has a whole 5×5 block.
const MARGIN: usize = 2;

/// The index of a cell on the grid with its margin.
type Spot = usize;

/// Cells near a number, as the bits of an 8×8 square in which the number is at [`CENTRE`].
type Nearby = u64;
const CENTRE: isize = 8 * 3 + 3;

/// The steps down and right to a cell's neighbours.
const AROUND: [(isize, isize); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Margin,
    Undecided,
    Revealed,
    Flagged,
}

#[derive(Clone, Copy, Default)]
struct Square {
    state: State,
    has_mine: bool,
    /// Its undecided neighbours, and how many of them have a mine.
    undecided: Nearby,
    missing: u8,
    is_queued_for_pairs: bool,
}

impl Square {
    /// Whether it is a number that still has something to say.
    fn is_clue(self) -> bool {
        self.state == State::Revealed && self.undecided != 0
    }
}

pub struct Playthrough {
    extent: Extent,
    squares: Vec<Square>,
    safe_left: usize,
    /// The numbers that have changed since they were last read alone, and in pairs.
    singles: Vec<Spot>,
    pairs: Vec<Spot>,
}

impl Playthrough {
    /// Reveals `start`, which must have no mine.
    pub fn new(field: &Minefield, start: Cell) -> Self {
        let extent = field.extent();
        let [rows, cols] = [extent.rows, extent.cols].map(|side| usize::from(side) + 2 * MARGIN);
        let squares = vec![Square::default(); rows * cols];
        let mut this = Self { extent, squares, safe_left: 0, singles: vec![], pairs: vec![] };
        for cell in extent.cells() {
            let spot = this.spot(cell);
            this.squares[spot].has_mine = field.has_mine(cell);
            this.make_undecided(spot);
        }
        this.decide(this.spot(start));
        this
    }

    /// Makes every deduction that it can. Returns whether all safe cells are then revealed.
    pub fn advance(&mut self) -> bool {
        while self.safe_left > 0 {
            if let Some(spot) = self.singles.pop() {
                self.read_alone(spot);
            } else if let Some(spot) = self.pairs.pop() {
                self.squares[spot].is_queued_for_pairs = false;
                self.read_in_pairs(spot);
            } else {
                return false;
            }
        }
        true
    }

    pub fn is_undecided(&self, cell: Cell) -> bool {
        self.squares[self.spot(cell)].state == State::Undecided
    }

    /// The mines at which logic has stopped, row by row: the undecided ones beside a number, or
    /// else the flagged ones that enclose the undecided cells.
    pub fn obstacles(&self) -> Vec<Cell> {
        let beside_numbers = self.mines_beside(State::Undecided, State::Revealed);
        if beside_numbers.is_empty() {
            self.mines_beside(State::Flagged, State::Undecided)
        } else {
            beside_numbers
        }
    }

    /// Earlier deductions are kept, even those that the new numbers would not allow.
    pub fn move_mine(&mut self, from: Cell, to: Cell) {
        for (cell, has_mine) in [(from, false), (to, true)] {
            let spot = self.spot(cell);
            if self.squares[spot].state == State::Undecided {
                self.decide(spot);
            }
            self.squares[spot].has_mine = has_mine;
            self.make_undecided(spot);
        }
    }

    fn mines_beside(&self, state: State, other: State) -> Vec<Cell> {
        let is_wanted = |&cell: &Cell| {
            let spot = self.spot(cell);
            let is_other = |&step| self.squares[self.step(spot, step)].state == other;
            let square = &self.squares[spot];
            square.state == state && square.has_mine && AROUND.iter().any(is_other)
        };
        self.extent.cells().filter(is_wanted).collect()
    }

    /// A number whose mines are all found, or whose undecided neighbours must all be mines.
    fn read_alone(&mut self, spot: Spot) {
        let Square { state, undecided, missing, .. } = self.squares[spot];
        let is_settled = missing == 0 || u32::from(missing) == undecided.count_ones();
        if state == State::Revealed && is_settled {
            self.decide_all(spot, undecided);
        }
    }

    /// If one number misses as many more mines than another as it has cells of its own, then those
    /// cells are mines, and the other's own cells are safe.
    fn read_in_pairs(&mut self, spot: Spot) {
        for (down, right) in (-2..=2).flat_map(|down| (-2..=2).map(move |right| (down, right))) {
            let one = self.squares[spot];
            if !one.is_clue() {
                return;
            }
            let other = self.squares[self.step(spot, (down, right))];
            if !other.is_clue() {
                continue;
            }
            let theirs = other.undecided.rotate_left((8 * down + right).rem_euclid(64) as u32);
            let is_tight = |more: u8, fewer: u8, own: Nearby| {
                u32::from(more) == u32::from(fewer) + own.count_ones()
            };
            if is_tight(one.missing, other.missing, one.undecided & !theirs)
                || is_tight(other.missing, one.missing, theirs & !one.undecided)
            {
                self.decide_all(spot, one.undecided ^ theirs);
            }
        }
    }

    fn decide_all(&mut self, centre: Spot, mut cells: Nearby) {
        while cells != 0 {
            let bit = cells.trailing_zeros() as isize;
            self.decide(self.step(centre, (bit / 8 - CENTRE / 8, bit % 8 - CENTRE % 8)));
            cells &= cells - 1;
        }
    }

    /// Reveals or flags an undecided cell.
    fn decide(&mut self, spot: Spot) {
        let has_mine = self.squares[spot].has_mine;
        self.squares[spot].state = if has_mine { State::Flagged } else { State::Revealed };
        self.safe_left -= usize::from(!has_mine);
        self.queue(spot);
        for step in AROUND {
            let neighbour = self.step(spot, step);
            self.squares[neighbour].undecided &= !seen_from(step);
            self.squares[neighbour].missing -= u8::from(has_mine);
            self.queue(neighbour);
        }
    }

    /// The reverse of [`decide`](Self::decide).
    fn make_undecided(&mut self, spot: Spot) {
        let has_mine = self.squares[spot].has_mine;
        self.squares[spot].state = State::Undecided;
        self.safe_left += usize::from(!has_mine);
        for step in AROUND {
            let neighbour = self.step(spot, step);
            self.squares[neighbour].undecided |= seen_from(step);
            self.squares[neighbour].missing += u8::from(has_mine);
            self.queue(neighbour);
        }
    }

    fn queue(&mut self, spot: Spot) {
        let square = &mut self.squares[spot];
        if square.is_clue() {
            self.singles.push(spot);
            if !std::mem::replace(&mut square.is_queued_for_pairs, true) {
                self.pairs.push(spot);
            }
        }
    }

    fn spot(&self, cell: Cell) -> Spot {
        (usize::from(cell.row) + MARGIN) * self.stride() + usize::from(cell.col) + MARGIN
    }

    fn step(&self, spot: Spot, (down, right): (isize, isize)) -> Spot {
        spot.wrapping_add_signed(down * self.stride() as isize + right)
    }

    fn stride(&self) -> usize {
        usize::from(self.extent.cols) + 2 * MARGIN
    }
}

/// The bit of a cell, for the neighbour that lies this step away from it.
fn seen_from((down, right): (isize, isize)) -> Nearby {
    1 << (CENTRE - 8 * down - right)
}
