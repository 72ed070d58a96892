//! Positions for the tests.

use super::{Event, NavalWar, Options, Phase, Role, ShipId, View};
use crate::model::{Cell, Game, Rng, Seat, Step, Viewer};

pub const FIRST: Seat = Seat::new(0);
pub const SECOND: Seat = Seat::new(1);
pub const THIRD: Seat = Seat::new(2);

/// A new match in which the third seat has the fishers. Ships 12, 14, 22 and 24 are submarines, 31
/// to 35 are trawlers, and the others are destroyers.
pub fn unplaced(options: &Options) -> NavalWar {
    let mut deals = (0..).map(|seed| NavalWar::new(options, 3, Rng::new(seed)).unwrap());
    deals.find(|game| game.position.roles[2] == Role::Fishers).unwrap()
}

/// That match at its first turn, with only these ships, each given by its id, row and column.
pub fn battle_with(options: &Options, ships: &[(u8, u8, u8)]) -> NavalWar {
    let mut game = unplaced(options);
    let position = &mut game.position;
    position.ships.retain_mut(|ship| {
        let listed = ships.iter().find(|(id, ..)| *id == ship.id.0);
        ship.cell = listed.map(|&(_, row, col)| Cell::new(row, col));
        listed.is_some()
    });
    (position.phase, position.round, position.turn) = (Phase::Playing, 1, Some(FIRST));
    game
}

pub fn battle(ships: &[(u8, u8, u8)]) -> NavalWar {
    battle_with(&Options::default(), ships)
}

/// A larger sea with varied speeds, and both optional rules on.
pub fn variant() -> Options {
    let mut options = Options { size: 8, damaged_slows: true, ..Options::default() };
    options.win_check = super::WinCheck::Immediate;
    (options.destroyer.speed, options.trawler.speed) = (3, 2);
    options
}

impl NavalWar {
    /// Plays `action` for the seat to act.
    pub(super) fn play(&mut self, action: &str) -> Step<Event> {
        self.apply(self.position.turn.unwrap(), &action.parse().unwrap()).unwrap()
    }

    pub(super) fn end_turns_until(&mut self, seat: Seat) {
        while self.position.turn != Some(seat) {
            self.play("end");
        }
    }

    pub(super) fn set_hp(&mut self, id: u8, hp: u16) {
        self.position.ships.iter_mut().find(|ship| ship.id.0 == id).unwrap().hp = hp;
    }

    pub(super) fn hp(&self, id: u8) -> Option<u16> {
        self.position.ship(ShipId(id)).map(|ship| ship.hp)
    }

    /// The view of the seat to act.
    pub(super) fn current_view(&self) -> View {
        self.view(Viewer::from(self.position.turn))
    }
}
