//! Which actions a position allows.

use super::HomeWaters;
use crate::games::naval_war::notation::Verb;
use crate::games::naval_war::{Action, Kind, Phase, Ship, ShipId, ShipRef, View};
use crate::model::{Cell, Illegal, Seat};

/// Why an action is illegal. A search creates many of these, so the message is only formatted when
/// shown.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Refusal {
    #[error("a spectator cannot act")]
    Spectator,
    #[error("the match is over")]
    Over,
    #[error("it is not your turn")]
    OutOfTurn,
    #[error("place your fleet first")]
    StillPlacing,
    #[error("your fleet is already placed")]
    AlreadyPlaced,
    #[error("{cell} is off the grid; rows and columns go from 0 to {last}")]
    OffTheGrid { cell: Cell, last: u8 },
    #[error("{cell} is taken by {by}")]
    Taken { cell: Cell, by: ShipRef },
    #[error("{cell} is outside your home waters, which are {home}")]
    AwayFromHome { cell: Cell, home: HomeWaters },
    #[error("{ship} cannot move while {by} is above it")]
    Held { ship: ShipRef, by: ShipRef },
    #[error("{ship} cannot reach {cell} at speed {speed}")]
    TooFar { ship: ShipRef, cell: Cell, speed: u8 },
    #[error("there is no ship {0}")]
    NoSuchShip(ShipId),
    #[error("{0} is not yours")]
    NotYours(ShipRef),
    #[error("{0} has already acted in this turn")]
    Acted(ShipRef),
    #[error("{0} is on your side")]
    Friendly(ShipRef),
    #[error("{target} is out of range of {ship}")]
    OutOfRange { ship: ShipRef, target: ShipRef },
    #[error("a trawler cannot attack")]
    Unarmed,
    #[error("only a trawler can fish")]
    NotATrawler,
}

impl From<Refusal> for Illegal {
    fn from(refusal: Refusal) -> Self {
        Self::new(refusal.to_string())
    }
}

/// An action that is allowed, with the ships that it involves.
pub enum Order {
    Place(Ship, Cell),
    Move(Ship, Cell),
    Attack(Ship, Ship),
    Fish(Ship),
    Repair(Ship),
    End,
}

impl View {
    /// Each action that [`check`](Self::check) allows, once.
    pub(crate) fn legal(&self, seat: Seat) -> Vec<Action> {
        let mut legal = Vec::new();
        match (self.phase, self.next_ship()) {
            _ if self.turn != Some(seat) => {}
            (Phase::Placing, Some(ship)) => {
                legal.extend(self.placements(ship).iter().map(Action::Place));
            }
            (Phase::Playing, _) => {
                for ship in self.waiting(seat) {
                    legal.extend(
                        Verb::available_to(ship.kind)
                            .iter()
                            .flat_map(|&verb| self.actions(ship, verb)),
                    );
                }
                legal.push(Action::End);
            }
            (Phase::Placing | Phase::Over, _) => {}
        }
        legal
    }

    /// The legal `verb` actions of a ship that has not acted. `verb` must be available to its kind.
    pub(crate) fn actions(&self, ship: &Ship, verb: Verb) -> Vec<Action> {
        let id = ship.id;
        match verb {
            Verb::Move => self.destinations(ship).iter().map(|to| Action::Move(id, to)).collect(),
            Verb::Attack => self.targets(ship).map(|enemy| Action::Attack(id, enemy.id)).collect(),
            Verb::Fish => vec![Action::Fish(id)],
            Verb::Repair => vec![Action::Repair(id)],
        }
    }

    pub(super) fn check(&self, seat: Seat, action: Action) -> Result<Order, Refusal> {
        match (self.phase, action) {
            (Phase::Over, _) => Err(Refusal::Over),
            _ if self.turn != Some(seat) => Err(Refusal::OutOfTurn),
            (Phase::Placing, Action::Place(cell)) => {
                self.check_place(self.next_ship().ok_or(Refusal::AlreadyPlaced)?, cell)
            }
            (Phase::Placing, _) => Err(Refusal::StillPlacing),
            (Phase::Playing, Action::Place(_)) => Err(Refusal::AlreadyPlaced),
            (Phase::Playing, Action::Move(id, cell)) => {
                self.check_move(self.ready_ship(seat, id)?, cell)
            }
            (Phase::Playing, Action::Attack(id, target)) => {
                self.check_attack(self.ready_ship(seat, id)?, target)
            }
            (Phase::Playing, Action::Fish(id)) => match self.ready_ship(seat, id)? {
                ship if ship.kind == Kind::Trawler => Ok(Order::Fish(*ship)),
                _ => Err(Refusal::NotATrawler),
            },
            (Phase::Playing, Action::Repair(id)) => Ok(Order::Repair(*self.ready_ship(seat, id)?)),
            (Phase::Playing, Action::End) => Ok(Order::End),
        }
    }

    /// The ship with this id, if `seat` owns it and it has yet to act.
    pub(crate) fn ready_ship(&self, seat: Seat, id: ShipId) -> Result<&Ship, Refusal> {
        match self.ship(id).ok_or(Refusal::NoSuchShip(id))? {
            ship if ship.seat != seat => Err(Refusal::NotYours(ship.into())),
            ship if ship.acted => Err(Refusal::Acted(ship.into())),
            ship => Ok(ship),
        }
    }

    fn check_free(&self, ship: &Ship, cell: Cell) -> Result<(), Refusal> {
        if !self.sea().contains(cell) {
            return Err(Refusal::OffTheGrid { cell, last: self.size.saturating_sub(1) });
        }
        let occupant = self.ship_at(cell, ship.kind.level());
        occupant.map_or(Ok(()), |by| Err(Refusal::Taken { cell, by: by.into() }))
    }

    fn check_place(&self, ship: &Ship, cell: Cell) -> Result<Order, Refusal> {
        if let Some(centre) = self.home(ship.seat).filter(|centre| centre.distance(cell) > 1) {
            return Err(Refusal::AwayFromHome { cell, home: HomeWaters { centre } });
        }
        self.check_free(ship, cell).map(|()| Order::Place(*ship, cell))
    }

    /// Refuses every move of a submarine that is held.
    pub(crate) fn check_not_held(&self, ship: &Ship) -> Result<(), Refusal> {
        self.holder(ship)
            .map_or(Ok(()), |by| Err(Refusal::Held { ship: ship.into(), by: by.into() }))
    }

    fn check_move(&self, ship: &Ship, cell: Cell) -> Result<Order, Refusal> {
        if self.destinations(ship).contains(cell) {
            return Ok(Order::Move(*ship, cell));
        }
        self.check_not_held(ship)?;
        self.check_free(ship, cell)?;
        Err(Refusal::TooFar { ship: ship.into(), cell, speed: self.speed(ship) })
    }

    fn check_attack(&self, ship: &Ship, id: ShipId) -> Result<Order, Refusal> {
        if let Some(target) = self.targets(ship).find(|target| target.id == id) {
            return Ok(Order::Attack(*ship, *target));
        }
        Err(match self.ship(id) {
            _ if ship.kind == Kind::Trawler => Refusal::Unarmed,
            None => Refusal::NoSuchShip(id),
            Some(target) if target.seat == ship.seat => Refusal::Friendly(target.into()),
            Some(target) => Refusal::OutOfRange { ship: ship.into(), target: target.into() },
        })
    }
}
