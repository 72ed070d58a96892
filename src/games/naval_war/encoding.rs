//! Planes of the sea. Teams are counted in playing order from the seat's own, and each ship has one of
//! 15 slots: 5 for each team that it began in.

use super::ship::FLEET_SIZE;
use super::{Action, Kind, Level, NavalWar, Phase, Role, ShipId, TEAMS, View};
use crate::model::{Cell, Encode, Seat};

const SLOTS: usize = TEAMS * FLEET_SIZE;
const KINDS: usize = 3;
const LEVELS: usize = 2;
/// The first plane of each group. The groups follow a plane for each slot.
const OWNERS: usize = SLOTS;
const WAITING: usize = OWNERS + TEAMS * KINDS;
const HOME: usize = WAITING + LEVELS;
/// From here on, each plane has the same value in every cell.
const FLAT: usize = HOME + 1;
const PLANES: usize = FLAT + TEAMS + 3;
/// Beside a move to each cell and an attack on each slot, a ship can fish and repair.
const OTHER_ORDERS: usize = 2;

impl Encode for NavalWar {
    fn shape(view: &View) -> Vec<usize> {
        vec![PLANES, view.sea().rows.into(), view.sea().cols.into()]
    }

    /// Placing on each cell, each slot's orders, and `end`.
    fn action_count(view: &View) -> usize {
        view.sea().area() + SLOTS * orders_per_ship(view) + 1
    }

    fn encode(view: &View, tensor: &mut [f32]) {
        let (Some(own), sea) = (view.seat, view.sea()) else { return };
        let mut set = |plane: usize, cell: Cell, value: f32| {
            if sea.contains(cell) {
                tensor[plane * sea.area() + sea.index(cell)] = value;
            }
        };
        for ship in &view.ships {
            let Some((cell, slot)) = ship.cell.zip(slot_of(view, ship.id)) else { continue };
            let kind = match ship.kind {
                Kind::Destroyer => 0,
                Kind::Submarine => 1,
                Kind::Trawler => 2,
            };
            set(slot, cell, f32::from(ship.hp) / f32::from(view.stats(ship.kind).hp));
            set(OWNERS + team_of(own, ship.seat.index()) * KINDS + kind, cell, 1.0);
        }
        for ship in view.waiting(own).filter(|_| view.turn == Some(own)) {
            if let Some(cell) = ship.cell {
                set(WAITING + usize::from(ship.kind.level() == Level::Deep), cell, 1.0);
            }
        }
        for cell in sea.cells().filter(|&cell| view.home_owner(cell) == Some(own)) {
            set(HOME, cell, 1.0);
        }
        let is_fishers =
            |team| f32::from(view.roles[(own.index() + team) % TEAMS] == Role::Fishers);
        let share = |part: u16, limit: u16| {
            if limit == 0 { 0.0 } else { f32::from(part.min(limit)) / f32::from(limit) }
        };
        let flat = (0..TEAMS).map(is_fishers).chain([
            f32::from(view.phase == Phase::Placing),
            share(view.round, view.max_rounds),
            share(view.round.saturating_sub(view.last_harm_round), view.stalemate_rounds),
        ]);
        for (plane, value) in tensor.chunks_exact_mut(sea.area()).skip(FLAT).zip(flat) {
            plane.fill(value);
        }
    }

    fn action_at(view: &View, index: usize) -> Option<Action> {
        let (sea, orders) = (view.sea(), orders_per_ship(view));
        let Some(index) = index.checked_sub(sea.area()) else {
            return Some(Action::Place(sea.cell(index)));
        };
        if index == SLOTS * orders {
            return Some(Action::End);
        }
        let (ship, order) = (ship_in(view, index / orders)?, index % orders);
        Some(match order.checked_sub(sea.area()) {
            None => Action::Move(ship, sea.cell(order)),
            Some(slot @ ..SLOTS) => Action::Attack(ship, ship_in(view, slot)?),
            Some(SLOTS) => Action::Fish(ship),
            Some(_) => Action::Repair(ship),
        })
    }

    fn action_index(view: &View, action: &Action) -> Option<usize> {
        let sea = view.sea();
        let at = |cell| sea.contains(cell).then(|| sea.index(cell));
        let (ship, order) = match *action {
            Action::Place(cell) => return at(cell),
            Action::End => return Some(Self::action_count(view) - 1),
            Action::Move(ship, cell) => (ship, at(cell)?),
            Action::Attack(ship, target) => (ship, sea.area() + slot_of(view, target)?),
            Action::Fish(ship) => (ship, sea.area() + SLOTS),
            Action::Repair(ship) => (ship, sea.area() + SLOTS + 1),
        };
        Some(sea.area() + slot_of(view, ship)? * orders_per_ship(view) + order)
    }

    /// The seat's share of all the hit points that are left.
    fn progress(view: &View) -> f32 {
        let own = view.ships.iter().filter(|ship| Some(ship.seat) == view.seat);
        let all: f32 = view.ships.iter().map(|ship| f32::from(ship.hp)).sum();
        own.map(|ship| f32::from(ship.hp)).sum::<f32>() / all.max(1.0)
    }
}

fn orders_per_ship(view: &View) -> usize {
    view.sea().area() + SLOTS + OTHER_ORDERS
}

/// 0 for the `own` seat, and 1 for the seat that plays after it.
fn team_of(own: Seat, seat: usize) -> usize {
    (seat + TEAMS - own.index() % TEAMS) % TEAMS
}

fn slot_of(view: &View, id: ShipId) -> Option<usize> {
    let place = |seat: Seat| Some((seat, ShipId::initial_ids(seat).position(|it| it == id)?));
    let (seat, number) = Seat::all(TEAMS).find_map(place)?;
    Some(team_of(view.seat?, seat.index()) * FLEET_SIZE + number)
}

fn ship_in(view: &View, slot: usize) -> Option<ShipId> {
    let seat = Seat::new((view.seat?.index() + slot / FLEET_SIZE) % TEAMS);
    ShipId::initial_ids(seat).nth(slot % FLEET_SIZE).filter(|_| slot < SLOTS)
}
