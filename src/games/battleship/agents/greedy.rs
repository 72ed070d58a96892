use super::{fire, target};
use crate::games::battleship::{Action, Battleship, Board, Mark, Ship, View};
use crate::model::{Agent, Cell, Context, Rng, Seat};

/// Places at random, hunts on a checkerboard, and follows up its hits.
pub struct Greedy;

impl Agent<Battleship> for Greedy {
    fn act(&mut self, view: &View, context: &mut Context) -> Action {
        let Some(target) = target(view) else { return Action::PlaceAuto };
        fire(aim(view, target, context.rng()))
    }
}

/// How promising a cell is, from lowest to highest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Priority {
    Unexplored,
    OnCheckerboard,
    BesideHit,
    InLineWithHits,
}

/// A random cell among those with the highest priority.
pub(super) fn aim(view: &View, target: Seat, rng: &mut Rng) -> Option<Cell> {
    let board = view.board(target);
    let follows_up = has_damaged_ship(view, target);
    let priority = |cell: Cell| {
        let follow_up = follows_up.then(|| follow_up_priority(board, cell)).flatten();
        let is_dark = (cell.row + cell.col).is_multiple_of(2);
        follow_up.unwrap_or(if is_dark { Priority::OnCheckerboard } else { Priority::Unexplored })
    };
    let mut cells: Vec<_> =
        board.cells_with(Mark::Unexplored).map(|it| (priority(it), it)).collect();
    let max = cells.iter().map(|&(priority, _)| priority).max()?;
    cells.retain(|&(priority, _)| priority == max);
    rng.choose(&cells).map(|&(_, cell)| cell)
}

/// Counts cells, since hits on sunk ships keep their mark when a sinking reveals only the name.
fn has_damaged_ship(view: &View, target: Seat) -> bool {
    let length = |ship: Ship| usize::from(ship.length());
    let sunk =
        view.fleet().map(length).sum::<usize>() - view.afloat(target).map(length).sum::<usize>();
    let board = view.board(target);
    board.count(Mark::Hit) + board.count(Mark::Sunk) > sunk
}

fn follow_up_priority(board: &Board, cell: Cell) -> Option<Priority> {
    let is_hit = |down: i8, across: i8| {
        let at =
            Cell::new(cell.row.wrapping_add_signed(down), cell.col.wrapping_add_signed(across));
        board.get(at) == Some(Mark::Hit)
    };
    [(-1, 0), (1, 0), (0, -1), (0, 1)]
        .into_iter()
        .filter(|&(down, across)| is_hit(down, across))
        .map(|(down, across)| {
            if is_hit(2 * down, 2 * across) {
                Priority::InLineWithHits
            } else {
                Priority::BesideHit
            }
        })
        .max()
}
