use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::fleet::{Fleet, ShipSet};
use super::layout::{Berths, Layout};
use super::{Berth, Board, Ship};
use crate::model::{Cell, Seat, Seats};

pub(super) type PerSeat<T> = SmallVec<[T; 2]>;

/// The phase of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Phase {
    /// At least one fleet is incomplete.
    Placing,
    /// The seats take turns to shoot.
    Firing,
    /// The match is over, and all ships are visible.
    Over,
}

/// A shot that struck a ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Hit {
    /// Where it struck.
    pub cell: Cell,
    /// The ship that it sank, if any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sunk: Option<Ship>,
}

/// All that one viewer may know of a match.
///
/// A board is identified by its `owner`. In practice mode, the hidden fleet is seat 0's board.
/// Methods that take a seat panic for one that is not among [`seats`](Self::seats).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Facts")]
pub struct View(pub(super) Facts);

/// All that one viewer may know of a match. Lists have an entry per seat unless they say otherwise.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(super) struct Facts {
    /// The current phase.
    pub phase: Phase,
    /// The viewer's seat; null for a spectator.
    pub seat: Option<Seat>,
    /// The seats that may act now.
    pub to_act: Seats,
    /// Whether each fleet is complete.
    #[schemars(with = "Vec<bool>")]
    pub ready: PerSeat<bool>,
    /// The grid of each fleet.
    #[schemars(with = "Vec<Board>")]
    pub boards: PerSeat<Board>,
    /// The length of each ship in a fleet, longest first.
    pub fleet: Fleet,
    /// The sunk ships of each board, as indices into `fleet`.
    #[schemars(with = "Vec<ShipSet>")]
    pub sunk: PerSeat<ShipSet>,
    /// The latest shot at each board.
    #[schemars(with = "Vec<Option<Cell>>")]
    pub last: PerSeat<Option<Cell>>,
    /// Only for a seat, while placing: the ends of each of its ships, in the order of `fleet`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<Vec<Option<Berth>>>")]
    pub placed: Option<Berths>,
    /// Only with `repeat_shots`: the rounds until the match is drawn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rounds_left: Option<u16>,
    /// Only when a sinking reveals just the name: the hits on each board, oldest first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hits: Option<Vec<Vec<Hit>>>,
    /// Only once the match is over: the ends of the ships on each board, in the order of `fleet`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<Vec<Vec<Option<Berth>>>>")]
    pub berths: Option<Vec<Berths>>,
}

/// Every view is a clone. The derived one would copy these lists item by item.
impl Clone for Facts {
    fn clone(&self) -> Self {
        Self {
            ready: PerSeat::from_slice(&self.ready),
            boards: self.boards.clone(),
            sunk: PerSeat::from_slice(&self.sunk),
            last: PerSeat::from_slice(&self.last),
            placed: self.placed.clone(),
            hits: self.hits.clone(),
            berths: self.berths.clone(),
            ..*self
        }
    }
}

impl View {
    /// The current phase.
    pub fn phase(&self) -> Phase {
        self.0.phase
    }

    /// The viewer's seat, unless it is a spectator.
    pub fn seat(&self) -> Option<Seat> {
        self.0.seat
    }

    /// Every seat: two, or one in practice.
    pub fn seats(&self) -> impl ExactSizeIterator<Item = Seat> + Clone + use<> {
        Seat::all(self.0.boards.len())
    }

    /// Whether this is practice mode: a single seat fires at a hidden fleet.
    pub fn is_practice(&self) -> bool {
        self.0.boards.len() == 1
    }

    /// The seats that may act now.
    pub fn to_act(&self) -> Seats {
        self.0.to_act
    }

    /// The owner of the board that `seat` fires at.
    pub fn target_of(&self, seat: Seat) -> Seat {
        Seat::new(self.0.boards.len() - 1 - seat.index())
    }

    /// Whether the fleet of `owner` is complete.
    pub fn is_ready(&self, owner: Seat) -> bool {
        self.0.ready[owner.index()]
    }

    /// The grid of `owner`.
    pub fn board(&self, owner: Seat) -> &Board {
        &self.0.boards[owner.index()]
    }

    /// The ships that each seat starts with, longest first.
    pub fn fleet(&self) -> impl Iterator<Item = Ship> + Clone + use<> {
        self.0.fleet.ships()
    }

    /// The ships of `owner` that are not sunk, longest first.
    pub fn afloat(&self, owner: Seat) -> impl Iterator<Item = Ship> + Clone + use<> {
        let sunk = self.0.sunk[owner.index()];
        self.fleet().enumerate().filter(move |&(at, _)| !sunk.contains(at)).map(|(_, ship)| ship)
    }

    /// The ships that the viewer has yet to place, longest first.
    pub fn unplaced(&self) -> impl Iterator<Item = Ship> + Clone {
        let ships = self.fleet().zip(self.0.placed.iter().flatten());
        ships.filter(|(_, berth)| berth.is_none()).map(|(ship, _)| ship)
    }

    /// The latest shot at the board of `owner`.
    pub fn last_shot_at(&self, owner: Seat) -> Option<Cell> {
        self.0.last[owner.index()]
    }

    /// The rounds until the match is drawn, if a cell may be shot again.
    pub fn rounds_left(&self) -> Option<u16> {
        self.0.rounds_left
    }

    /// The hits on the board of `owner`, oldest first, if a sinking reveals only the name. A sunk
    /// ship then lies on the cell that sank it and on earlier hits.
    pub fn hits(&self, owner: Seat) -> Option<&[Hit]> {
        self.0.hits.as_ref().map(|hits| hits[owner.index()].as_slice())
    }

    pub(super) fn size(&self) -> u8 {
        self.0.boards[0].extent().rows
    }

    /// The viewer's own ships, while it places them.
    pub(super) fn layout(&self) -> Option<Layout> {
        self.0.placed.clone().map(|berths| Layout::with_berths(self.size(), self.0.fleet, berths))
    }
}

/// Views come from an untrusted host. These checks keep every index in range, and limit the packing
/// search to positions that a real match can reach.
impl TryFrom<Facts> for View {
    type Error = &'static str;

    fn try_from(facts: Facts) -> Result<Self, Self::Error> {
        let Facts { seat, to_act, ready, boards, fleet, sunk, last, placed, hits, .. } = &facts;
        let ensure = |holds: bool, rule| if holds { Ok(()) } else { Err(rule) };

        let seats = boards.len();
        ensure(matches!(seats, 1 | 2), "a view has one or two boards")?;
        let grid = boards[0].extent();
        ensure(boards.iter().all(|it| it.extent() == grid), "the boards differ in size")?;
        ensure(fleet.is_allowed(grid.rows), "the fleet does not fit the boards")?;

        let lists = [ready.len(), sunk.len(), last.len(), hits.as_ref().map_or(seats, Vec::len)];
        ensure(lists == [seats; 4], "a list does not have one entry per seat")?;
        ensure(to_act.iter().chain(*seat).all(|it| it.index() < seats), "there is no such seat")?;

        let are_hits = |hits: &Vec<Hit>| {
            hits.len() <= grid.area() && hits.iter().all(|it| grid.contains(it.cell))
        };
        ensure(hits.iter().flatten().all(are_hits), "the hits do not fit the boards")?;

        let holds = |(berth, &length): (&Option<Berth>, &u8)| {
            berth.is_none_or(|it| it.length() == usize::from(length) && grid.contains(it.ends()[1]))
        };
        let is_fleet = |berths: &Berths| {
            berths.len() == fleet.count() && berths.iter().zip(fleet.lengths()).all(holds)
        };
        ensure(placed.as_ref().is_none_or(is_fleet), "the placed ships do not match the fleet")?;
        Ok(Self(facts))
    }
}

#[cfg(test)]
mod tests;
