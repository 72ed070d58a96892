//! Which actions are legal. The rules and the agents use the same functions, so they cannot
//! disagree. These see only the public view and the seat's own ships, so an error cannot leak
//! hidden state.

use super::layout::Layout;
use super::notation::CellName;
use super::{Action, Phase, View};
use crate::model::{Cell, Extent, Illegal, Seat};

/// Every action that the owner of `view` may play.
pub(super) fn actions(view: &View) -> Vec<Action> {
    let Some(seat) = view.seat().filter(|&seat| view.to_act().contains(seat)) else {
        return Vec::new();
    };
    match view.phase() {
        Phase::Placing => {
            let placements = view.layout().map(|own| own.placements()).unwrap_or_default();
            let by_hand = placements.into_iter().map(|(ship, berth)| Action::Place(ship, berth));
            by_hand.chain([Action::PlaceAuto]).collect()
        }
        Phase::Firing => {
            let cells = Extent::square(view.size()).cells();
            cells.filter(|&cell| may_fire_at(view, seat, cell)).map(Action::Fire).collect()
        }
        Phase::Over => Vec::new(),
    }
}

/// Checks an action of `seat`, whose ships so far are `own`.
pub(super) fn check(
    view: &View,
    seat: Seat,
    own: Option<&Layout>,
    action: Action,
) -> Result<(), Illegal> {
    let refuse = |why| Err(Illegal::new(why));
    let is_to_act = view.to_act().contains(seat);
    match (view.phase(), action) {
        (Phase::Over, _) => refuse("the match is over"),
        (Phase::Placing, Action::Fire(_)) => refuse("no one fires until both fleets are ready"),
        (Phase::Firing, Action::Fire(_)) if !is_to_act => refuse("it is not your turn"),
        (Phase::Firing, Action::Fire(cell)) => check_shot(view, seat, cell),
        (Phase::Placing, Action::PlaceAuto) if is_to_act => Ok(()),
        (Phase::Placing, Action::Place(ship, berth)) if is_to_act && let Some(own) = own => {
            berth.ends().into_iter().try_for_each(|end| check_on_grid(view, end))?;
            own.check(ship, berth)
        }
        _ if view.is_practice() => refuse("there is nothing to place in practice"),
        _ => refuse("your fleet is already placed"),
    }
}

fn may_fire_at(view: &View, seat: Seat, cell: Cell) -> bool {
    let mark = view.board(view.target_of(seat)).get(cell);
    mark.is_some_and(|mark| !mark.is_shot() || view.rounds_left().is_some())
}

fn check_shot(view: &View, seat: Seat, cell: Cell) -> Result<(), Illegal> {
    if may_fire_at(view, seat, cell) {
        return Ok(());
    }
    check_on_grid(view, cell)?;
    Err(Illegal::new(format!("{} has already been shot", CellName(cell))))
}

fn check_on_grid(view: &View, cell: Cell) -> Result<(), Illegal> {
    let size = view.size();
    if Extent::square(size).contains(cell) {
        return Ok(());
    }
    let [cell, corner] = [cell, Cell::new(size - 1, size - 1)].map(CellName);
    Err(Illegal::new(format!("{cell} is off the grid, which runs from A1 to {corner}")))
}
