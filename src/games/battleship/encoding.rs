//! Encodes a view as planes of the grid. A duel has the planes and actions of practice first, then
//! planes for the seat's own board and actions that place ships.

use super::{Action, Battleship, Berth, Mark, Phase, View};
use crate::model::{Encode, Extent, Seat};

/// A board has a plane for each of these marks, and one for its ships afloat.
const SHOT_MARKS: [Mark; 3] = [Mark::Miss, Mark::Hit, Mark::Sunk];
const PLANES_PER_BOARD: usize = SHOT_MARKS.len() + 1;
/// Beside the two boards: the own ships that are not hit, and the length of the next one to place.
const OWN_PLANES: usize = 2;

impl Encode for Battleship {
    fn shape(view: &View) -> Vec<usize> {
        let duel = 2 * PLANES_PER_BOARD + OWN_PLANES;
        let size = view.size().into();
        vec![if view.is_practice() { PLANES_PER_BOARD } else { duel }, size, size]
    }

    /// A shot at each cell, the next ship across and down from each cell, and `place auto`.
    fn action_count(view: &View) -> usize {
        if view.is_practice() { grid(view).area() } else { 3 * grid(view).area() + 1 }
    }

    fn encode(view: &View, tensor: &mut [f32]) {
        let (Some(seat), area) = (view.seat(), grid(view).area()) else { return };
        let (target, rest) = tensor.split_at_mut(PLANES_PER_BOARD * area);
        encode_board(view, view.target_of(seat), target);
        if let Some((own, rest)) = rest.split_at_mut_checked(PLANES_PER_BOARD * area) {
            encode_board(view, seat, own);
            let (ships, next_ship) = rest.split_at_mut(area);
            view.board(seat).write_plane(Mark::Ship, ships);
            next_ship.fill(view.unplaced().next().map_or(0.0, |it| share(view, it.length())));
        }
    }

    fn action_at(view: &View, index: usize) -> Option<Action> {
        let (grid, area) = (grid(view), grid(view).area());
        let (kind, cell) = (index / area, grid.cell(index % area));
        let berth = match kind {
            0 => return Some(Action::Fire(cell)),
            1 => Berth::across,
            2 => Berth::down,
            _ => return (index + 1 == Self::action_count(view)).then_some(Action::PlaceAuto),
        };
        let ship = view.unplaced().next().filter(|ship| kind == 1 || ship.length() > 1)?;
        let berth = berth(cell, ship.length());
        grid.contains(berth.ends()[1]).then_some(Action::Place(ship, berth))
    }

    fn action_index(view: &View, action: &Action) -> Option<usize> {
        let grid = grid(view);
        let (kind, cell) = match *action {
            Action::Fire(cell) => (0, cell),
            Action::Place(ship, berth) => {
                let [first, last] = berth.ends();
                let is_next = view.unplaced().next() == Some(ship)
                    && berth.length() == usize::from(ship.length());
                (is_next.then_some(if first.row == last.row { 1 } else { 2 })?, first)
            }
            Action::PlaceAuto => return (!view.is_practice()).then_some(3 * grid.area()),
        };
        grid.contains(cell).then(|| kind * grid.area() + grid.index(cell))
    }

    fn mask(view: &View, mask: &mut [bool]) {
        let Some(seat) = view.seat().filter(|&seat| view.to_act().contains(seat)) else { return };
        let (shots, placings) = mask.split_at_mut(grid(view).area());
        if view.phase() == Phase::Firing && view.rounds_left().is_some() {
            shots.fill(true);
        } else if view.phase() == Phase::Firing {
            view.board(view.target_of(seat)).write_plane(Mark::Unexplored, shots);
        } else if let Some(((layout, ship), auto)) =
            view.layout().zip(view.unplaced().next()).zip(placings.last_mut())
        {
            *auto = true;
            let placed =
                layout.berths_for(ship).into_iter().map(|berth| Action::Place(ship, berth));
            for index in placed.filter_map(|action| Self::action_index(view, &action)) {
                mask[index] = true;
            }
        }
    }

    /// In practice, minus the share of the grid that is marked as a miss. In a duel, the share of
    /// the opponent's fleet that is hit, minus the same for the seat's own.
    fn progress(view: &View) -> f32 {
        let Some(seat) = view.seat() else { return 0.0 };
        if view.is_practice() {
            return -(view.board(seat).count(Mark::Miss) as f32) / grid(view).area() as f32;
        }
        let hits = |owner| {
            (view.board(owner).count(Mark::Hit) + view.board(owner).count(Mark::Sunk)) as f32
        };
        let cells: f32 = view.0.fleet.lengths().iter().copied().map(f32::from).sum();
        (hits(view.target_of(seat)) - hits(seat)) / cells
    }
}

fn grid(view: &View) -> Extent {
    Extent::square(view.size())
}

/// A length, as a share of the grid's side.
fn share(view: &View, length: u8) -> f32 {
    f32::from(length) / f32::from(view.size())
}

/// The last plane starts with the length of each ship of the fleet, or 0 if it is sunk.
fn encode_board(view: &View, owner: Seat, planes: &mut [f32]) {
    let area = grid(view).area();
    for (index, mark) in SHOT_MARKS.into_iter().enumerate() {
        view.board(owner).write_plane(mark, &mut planes[index * area..]);
    }
    let (sunk, lengths) = (view.0.sunk[owner.index()], view.0.fleet.lengths());
    for (index, (value, &length)) in
        planes[SHOT_MARKS.len() * area..].iter_mut().zip(lengths).enumerate()
    {
        *value = share(view, length * u8::from(!sunk.contains(index)));
    }
}
