//! What the selected ship can do at each cell.

use crate::games::naval_war::{Action, Kind, Level, Phase, Ship, ShipRef, View};
use crate::model::Cell;

#[derive(Clone, Copy)]
pub struct Orders<'a> {
    pub view: &'a View,
    pub ship: &'a Ship,
}

impl Orders<'_> {
    /// Whether the ship can be placed there, or move there.
    pub fn reaches(self, cell: Cell, level: Level) -> bool {
        let Self { view, ship } = self;
        let cells = if view.phase == Phase::Placing {
            view.placements(ship)
        } else {
            view.destinations(ship)
        };
        level == ship.kind.level() && cells.contains(cell)
    }

    /// Whether it can attack or capture `other`.
    pub fn threatens(self, other: &Ship) -> bool {
        let Self { view, ship } = self;
        view.targets(ship).chain(view.catch(ship)).any(|target| target.id == other.id)
    }

    /// The action for a click or Enter on `enemy`.
    pub fn against(self, enemy: &Ship) -> Action {
        match self.ship.kind {
            Kind::Trawler if self.threatens(enemy) => Action::Fish(self.ship.id),
            _ => Action::Attack(self.ship.id, enemy.id),
        }
    }

    /// What Enter would do with the cursor there.
    pub fn status_line(self, cell: Cell, level: Level) -> String {
        let Self { view, ship } = self;
        if view.phase == Phase::Placing {
            return "place it on a cell marked ○.".into();
        }
        match view.ship_at(cell, level) {
            Some(enemy) if self.threatens(enemy) => {
                let (name, damage) = (ShipRef::from(enemy), view.attack(ship));
                if ship.kind == Kind::Trawler {
                    format!("Enter captures {name}.")
                } else if damage >= enemy.hp {
                    format!("Enter sinks {name}.")
                } else {
                    format!("Enter hits {name} for {damage} of its {} hp.", enemy.hp)
                }
            }
            Some(own) if own.seat == ship.seat && own.id != ship.id && !own.acted => {
                format!("Enter selects {} instead.", ShipRef::from(own))
            }
            None if self.reaches(cell, level) => format!("Enter moves it to {cell}."),
            _ if let Some(trawler) = view.holder(ship) => {
                format!(
                    "held by {}, so it cannot move. Attack a ship marked ✕.",
                    ShipRef::from(trawler)
                )
            }
            _ if ship.kind == Kind::Trawler => {
                "move to a ○, or capture a submarine marked ✕.".into()
            }
            _ => "move to a ○, or attack a ship marked ✕.".into(),
        }
    }
}
