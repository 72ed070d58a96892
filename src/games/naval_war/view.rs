use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::cell_set::CellSet;
use super::ship::FLEET_SIZE;
use super::{Kind, Level, Role, Ship, ShipId, Stats, TEAMS, WinCheck};
use crate::model::{Cell, Extent, Seat, Seats};

/// The whole position, and the options that affect play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct View {
    /// Rows and columns of the sea.
    pub size: u8,
    /// The round under way, from 1; 0 while the fleets are placed.
    pub round: u16,
    /// The current phase.
    pub phase: Phase,
    /// The ships that are in the game, by id.
    #[serde(deserialize_with = "deserialize_ships")]
    pub ships: Vec<Ship>,
    /// The viewer's seat; none for a spectator.
    pub seat: Option<Seat>,
    /// The seat to act; none once the match is over.
    pub turn: Option<Seat>,
    /// The role of each seat.
    pub roles: [Role; TEAMS],
    /// The stats of each kind of ship.
    pub kinds: Kinds,
    /// The round after which the survivors draw.
    pub max_rounds: u16,
    /// Whether a damaged ship's speed is halved.
    pub damaged_slows: bool,
    /// When the last team afloat wins.
    pub win_check: WinCheck,
    /// The rounds with no ship hurt or captured after which the survivors draw; 0 for no limit.
    #[serde(default)]
    pub stalemate_rounds: u16,
    /// The last round in which a ship was hurt or captured; 0 if none has been.
    #[serde(default)]
    pub last_harm_round: u16,
    /// The centre of each seat's 3 by 3 home waters; none if ships may be placed anywhere.
    #[serde(default)]
    pub homes: Option<[Cell; TEAMS]>,
    /// Whether a submarine under an enemy trawler cannot move.
    #[serde(default)]
    pub nets_hold: bool,
}

/// The phase of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Phase {
    /// The fleets are placed, last seat first.
    Placing,
    /// The teams take turns.
    Playing,
    /// The match is decided.
    Over,
}

/// The stats of each kind of ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Kinds {
    /// A destroyer's stats.
    pub destroyer: Stats,
    /// A submarine's stats.
    pub submarine: Stats,
    /// A trawler's stats.
    pub trawler: Stats,
}

/// Limits the work that an untrusted host can cause: listing attacks is quadratic in the ships, and
/// a search would never finish placing two ships with the same id.
fn deserialize_ships<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Ship>, D::Error> {
    let ships = Vec::<Ship>::deserialize(input)?;
    if ships.len() > TEAMS * FLEET_SIZE || !ships.is_sorted_by(|one, next| one.id < next.id) {
        return Err(de::Error::custom(
            "expected at most 15 ships, sorted by id, with no duplicates",
        ));
    }
    Ok(ships)
}

// Views come from an untrusted host, so none of these methods assumes a reachable position.
impl View {
    /// The ship with this id, unless it has left the game.
    pub fn ship(&self, id: ShipId) -> Option<&Ship> {
        self.ships.iter().find(|ship| ship.id == id)
    }

    /// The ships that `seat` owns now.
    pub fn fleet(&self, seat: Seat) -> impl Iterator<Item = &Ship> + Clone {
        self.ships.iter().filter(move |ship| ship.seat == seat)
    }

    /// The ships that `seat` does not own.
    pub fn enemies(&self, seat: Seat) -> impl Iterator<Item = &Ship> + Clone {
        self.ships.iter().filter(move |ship| ship.seat != seat)
    }

    /// The ship in `cell` on `level`.
    pub fn ship_at(&self, cell: Cell, level: Level) -> Option<&Ship> {
        self.ships.iter().find(|ship| ship.cell == Some(cell) && ship.kind.level() == level)
    }

    /// The stats of an undamaged ship of `kind`.
    pub fn stats(&self, kind: Kind) -> Stats {
        match kind {
            Kind::Destroyer => self.kinds.destroyer,
            Kind::Submarine => self.kinds.submarine,
            Kind::Trawler => self.kinds.trawler,
        }
    }

    /// Whether `ship` has under half of its hit points.
    pub fn is_damaged(&self, ship: &Ship) -> bool {
        ship.hp < self.stats(ship.kind).hp.div_ceil(2)
    }

    /// The damage that an attack by `ship` deals now.
    pub fn attack(&self, ship: &Ship) -> u16 {
        let attack = self.stats(ship.kind).attack;
        if self.is_damaged(ship) { attack / 2 } else { attack }
    }

    /// How many steps `ship` can move now.
    pub fn speed(&self, ship: &Ship) -> u8 {
        let speed = self.stats(ship.kind).speed;
        if self.damaged_slows && self.is_damaged(ship) { (speed / 2).max(1) } else { speed }
    }

    pub(super) fn sea(&self) -> Extent {
        Extent::square(self.size.min(CellSet::SIDE))
    }

    /// The teams that have a ship.
    pub(super) fn afloat(&self) -> Seats {
        self.ships.iter().map(|ship| ship.seat).collect()
    }

    /// The ships that `seat` has yet to place or to act with in its turn, in order.
    pub(super) fn waiting(&self, seat: Seat) -> impl Iterator<Item = &Ship> {
        self.fleet(seat).filter(|ship| match self.phase {
            Phase::Placing => ship.cell.is_none(),
            Phase::Playing => !ship.acted,
            Phase::Over => false,
        })
    }

    /// The ship that is placed next, or else the first that can act.
    pub(super) fn next_ship(&self) -> Option<&Ship> {
        self.waiting(self.turn?).next()
    }

    pub(super) fn free_cells(&self, level: Level) -> CellSet {
        CellSet::square(self.size) - cells(self.ships.iter().filter(|s| s.kind.level() == level))
    }

    /// The centre of the home waters of `seat`, if the match has them.
    pub(super) fn home(&self, seat: Seat) -> Option<Cell> {
        self.homes?.get(seat.index()).copied()
    }

    /// Whose home waters `cell` is in, while the fleets are placed.
    pub(super) fn home_owner(&self, cell: Cell) -> Option<Seat> {
        let is_owner = |&seat: &Seat| self.home(seat).is_some_and(|home| home.distance(cell) <= 1);
        Seat::all(TEAMS).find(is_owner).filter(|_| self.phase == Phase::Placing)
    }

    /// Where `ship` can be placed.
    pub(super) fn placements(&self, ship: &Ship) -> CellSet {
        let free = self.free_cells(ship.kind.level());
        self.home(ship.seat).map_or(free, |home| free & CellSet::from_iter([home]).grown())
    }

    /// The enemy trawler that keeps `ship` from moving.
    pub(super) fn holder(&self, ship: &Ship) -> Option<&Ship> {
        let cell = ship.cell.filter(|_| self.nets_hold && ship.kind == Kind::Submarine)?;
        let above = self.ship_at(cell, Level::Surface)?;
        (above.kind == Kind::Trawler && above.seat != ship.seat).then_some(above)
    }

    /// The round whose end is a stalemate, unless a ship is hurt or captured by then.
    pub(super) fn stalemate_round(&self) -> Option<u16> {
        (self.stalemate_rounds > 0)
            .then(|| self.last_harm_round.saturating_add(self.stalemate_rounds))
    }

    /// Where `ship` can move: up to its speed in steps, each to a cell that is free on its level.
    pub(super) fn destinations(&self, ship: &Ship) -> CellSet {
        if self.holder(ship).is_some() {
            return CellSet::default();
        }
        let free = self.free_cells(ship.kind.level());
        let first_steps = cells([ship]).grown() & free;
        (1..self.speed(ship)).fold(first_steps, |reached, _| reached.grown() & free)
    }

    /// The enemies that `ship` can attack.
    pub(super) fn targets(&self, ship: &Ship) -> impl Iterator<Item = &Ship> + Clone {
        let gun = ship.cell.filter(|_| ship.kind != Kind::Trawler);
        self.enemies(ship.seat).filter(move |enemy| {
            gun.zip(enemy.cell).is_some_and(|(gun, enemy)| gun.distance(enemy) <= 1)
        })
    }

    /// The submarine that `ship` would capture by fishing.
    pub(super) fn catch(&self, ship: &Ship) -> Option<&Ship> {
        let net = ship.cell.filter(|_| ship.kind == Kind::Trawler)?;
        self.ship_at(net, Level::Deep).filter(|submarine| submarine.seat != ship.seat)
    }
}

/// The cells of those `ships` that have been placed.
pub(super) fn cells<'a>(ships: impl IntoIterator<Item = &'a Ship>) -> CellSet {
    ships.into_iter().filter_map(|ship| ship.cell).collect()
}
