mod minefield;
pub(super) mod no_guess;
mod sampling;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use itertools::Itertools;
pub(super) use minefield::Minefield;
use smallvec::SmallVec;

use super::review::LazyReview;
use super::{Action, Event, FirstClick, Grid, Options, Phase, Tile, View};
use crate::model::{
    Audience, Cell, Game, Illegal, Ranking, Rng, Seat, Seats, SetupError, Standings, Step, Verdict,
    Viewer,
};

const ACTIONS_PER_CELL: usize = 20;
/// A larger grid has thousands of legal actions.
const MAX_QUICK_CELLS: usize = 1000;
const PLAYER: Seat = Seat::new(0);

/// A game of Minesweeper.
#[derive(Clone)]
pub struct Minesweeper {
    pub(super) field: Minefield,
    /// The player's view, without the mines that a loss reveals.
    pub(super) known: View,
    safe_left: usize,
    /// With `no_guess`, until the first reveal: what then arranges the mines.
    arranging_rng: Option<Box<Rng>>,
}

impl Minesweeper {
    /// A game in any position, possibly finished. `grid` shows only marks and revealed cells.
    pub(super) fn at(field: Minefield, grid: Grid, protection: FirstClick) -> Self {
        let extent = grid.extent();
        let known = View {
            mines: field.mines().count() as u16,
            grid,
            phase: Phase::Playing,
            protection,
            actions_left: (ACTIONS_PER_CELL * extent.area()) as u32,
            seat: Some(PLAYER),
            no_guess: false,
            review: None,
        };
        let mut game = Self { safe_left: known.safe_left(), field, known, arranging_rng: None };
        if game.known.grid.shows(Tile::Exploded).any(|it| it) {
            game.known.phase = Phase::Lost;
        } else if game.safe_left == 0 {
            game.known.phase = Phase::Won;
        }
        game
    }

    /// The game with its mines in their final places. With `no_guess` those depend on the first
    /// reveal, so if it is still to come, it is played on the unmarked cell nearest the middle.
    pub(super) fn with_final_mines(&self) -> Self {
        let (mut game, grid) = (self.clone(), &self.known.grid);
        let middle = Cell::new(grid.extent().rows / 2, grid.extent().cols / 2);
        let first =
            grid.tiles().min_by_key(|&(cell, tile)| (tile != Tile::Hidden, cell.distance(middle)));
        if let Some((cell, _)) = first.filter(|_| self.arranging_rng.is_some()) {
            game.known.grid.set(cell, Tile::Hidden);
            game.play(Action::Reveal(cell));
        }
        game
    }

    fn play(&mut self, action: Action) -> Event {
        let played = match action {
            Action::Reveal(cell) => {
                let rule = std::mem::replace(&mut self.known.protection, FirstClick::Unprotected);
                self.field.protect(cell, rule);
                if let Some(mut rng) = self.arranging_rng.take() {
                    no_guess::arrange(&mut self.field, cell, &mut rng);
                }
                self.open(&[cell]).map(|opened| Event::Revealed { cell, opened })
            }
            Action::Chord(cell) => {
                let neighbours: Vec<_> = self.known.grid.around(cell, Tile::Hidden).collect();
                self.open(&neighbours).map(|opened| Event::Chorded { cell, opened })
            }
            Action::Mark(cell) => {
                let tile = self.known.grid.get(cell).and_then(Tile::next_mark);
                let tile = tile.unwrap_or(Tile::Hidden);
                self.known.grid.set(cell, tile);
                Ok(Event::Marked { cell, tile })
            }
        };
        played.unwrap_or_else(|mine| Event::Exploded { cell: mine })
    }

    /// Reveals `cells`, flood-filling empty areas. Returns the number of cells revealed, or the
    /// first mine among `cells`.
    fn open(&mut self, cells: &[Cell]) -> Result<usize, Cell> {
        let mine = cells.iter().copied().find(|&cell| self.field.has_mine(cell));
        if let Some(mine) = mine {
            self.known.review = Some(LazyReview::new(self.known.clues(), mine));
        }
        let (before, mut empty) = (self.safe_left, SmallVec::<[Cell; 64]>::new());
        for &cell in cells {
            if self.field.has_mine(cell) {
                self.known.grid.set(cell, Tile::Exploded);
            } else if self.reveal(cell) == Some(0) {
                empty.push(cell);
            }
        }
        while let Some(centre) = empty.pop() {
            let (rows, cols) = self.field.extent().block(centre);
            for row in rows {
                for col in cols.clone() {
                    if self.reveal(Cell::new(row, col)) == Some(0) {
                        empty.push(Cell::new(row, col));
                    }
                }
            }
        }
        mine.map_or(Ok(before - self.safe_left), Err)
    }

    /// Gives the number of a safe cell, if it was hidden and unmarked.
    fn reveal(&mut self, cell: Cell) -> Option<u8> {
        if !self.known.grid.is_hidden(cell) {
            return None;
        }
        let number = self.field.count_at(cell);
        self.known.grid.set(cell, Tile::Number(number));
        self.safe_left -= 1;
        Some(number)
    }

    /// The grid with the mines that were left, and the flags that were wrong.
    fn grid_after_loss(&self) -> Grid {
        let mut grid = self.known.grid.clone();
        let flags = self.known.grid.shows(Tile::Flag).positions(|it| it);
        for cell in flags
            .map(|index| self.field.extent().cell(index))
            .filter(|&it| !self.field.has_mine(it))
        {
            grid.set(cell, Tile::WrongFlag);
        }
        for cell in self.field.mines() {
            if let Some(Tile::Hidden | Tile::Doubt) = grid.get(cell) {
                grid.set(cell, Tile::Mine);
            }
        }
        grid
    }
}

impl Game for Minesweeper {
    const NAME: &'static str = "minesweeper";
    const RULES: u32 = 1;
    const SECRETS: bool = false;
    const SCORE_RANKING: Ranking = Ranking::Higher;

    type Options = Options;
    type Action = Action;
    type Event = Event;
    type View = View;

    fn seats() -> RangeInclusive<usize> {
        1..=1
    }

    fn new(options: &Options, _seats: usize, mut rng: Rng) -> Result<Self, SetupError> {
        let (extent, mines) = options.checked()?;
        let field = Minefield::draw(extent, mines, &mut rng);
        let mut game = Self::at(field, Grid::hidden(extent), options.protection());
        game.known.no_guess = options.no_guess;
        game.arranging_rng = options.no_guess.then(|| Box::new(rng));
        Ok(game)
    }

    fn to_act(&self) -> Seats {
        if self.known.phase == Phase::Playing { PLAYER.into() } else { Seats::NONE }
    }

    fn apply(&mut self, seat: Seat, action: &Action) -> Result<Step<Event>, Illegal> {
        if seat != PLAYER {
            return Err(Illegal::new("the game has only one seat"));
        }
        self.known.check(*action)?;
        let (mut step, event) = (Step::default(), self.play(*action));
        step.tell(Audience::Everyone, event);
        match (event, self.known.actions_left) {
            (Event::Exploded { .. }, _) => self.known.phase = Phase::Lost,
            _ if self.safe_left == 0 => self.known.phase = Phase::Won,
            (_, 0) => {
                self.known.phase = Phase::Lost;
                step.tell(Audience::Everyone, Event::OutOfActions);
            }
            _ => {}
        }
        self.known.actions_left = self.known.actions_left.saturating_sub(1);
        step.end_turn();
        Ok(step)
    }

    fn retire(&mut self, _seat: Seat) -> Step<Event> {
        self.known.phase = Phase::Lost;
        let mut step = Step::default();
        step.end_turn();
        step
    }

    fn view(&self, viewer: Viewer) -> View {
        let is_lost = self.known.phase == Phase::Lost;
        let grid = if is_lost { self.grid_after_loss() } else { self.known.grid.clone() };
        View { grid, seat: viewer.seat(), review: self.known.review.clone(), ..self.known }
    }

    fn legal(view: &View) -> Vec<Action> {
        view.legal()
    }

    fn check(view: &View, action: &Action) -> Result<(), Illegal> {
        view.check(*action)
    }

    fn score_range(&self) -> RangeInclusive<i64> {
        0..=self.known.grid.extent().area() as i64 - i64::from(self.known.mines)
    }

    fn is_slow(&self) -> bool {
        self.known.grid.extent().area() > MAX_QUICK_CELLS
    }

    fn standings(&self) -> Option<Standings> {
        let result = match self.known.phase {
            Phase::Playing => return None,
            Phase::Won => Verdict::Win,
            Phase::Lost => Verdict::Loss,
        };
        let revealed = self.known.grid.revealed();
        Some(Standings::by_result([(result, revealed as i64)]))
    }
}
