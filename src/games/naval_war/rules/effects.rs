//! What each action does to the ships.

use super::legality::{Order, Refusal};
use crate::games::naval_war::{Action, Event, Ship, ShipRef, View};
use crate::model::Seat;

pub const REPAIR_HP: u16 = 20;

impl View {
    /// Applies an action, or refuses it and changes nothing. Call
    /// [`end_turn_if_done`](Self::end_turn_if_done) afterwards.
    pub(crate) fn perform(&mut self, seat: Seat, action: Action) -> Result<Event, Refusal> {
        Ok(match self.check(seat, action)? {
            Order::Place(ship, cell) => {
                self.update(Ship { cell: Some(cell), ..ship });
                Event::Placed { ship: (&ship).into(), cell }
            }
            Order::Move(ship, cell) => {
                Event::Moved { ship: self.mark_acted(Ship { cell: Some(cell), ..ship }), cell }
            }
            Order::Attack(ship, target) => {
                let damage = self.attack(&ship).min(target.hp);
                let hp = target.hp - damage;
                self.update(Ship { hp, ..target });
                if damage > 0 {
                    self.last_harm_round = self.round;
                }
                self.ships.retain(|ship| ship.hp > 0);
                Event::Attacked {
                    ship: self.mark_acted(ship),
                    target: (&target).into(),
                    damage,
                    hp,
                }
            }
            Order::Fish(ship) => {
                let catch = self.catch(&ship).copied();
                if let Some(submarine) = catch {
                    self.update(Ship { seat, acted: false, ..submarine });
                    self.last_harm_round = self.round;
                }
                Event::Fished {
                    ship: self.mark_acted(ship),
                    catch: catch.as_ref().map(ShipRef::from),
                }
            }
            Order::Repair(ship) => {
                let gain = self.stats(ship.kind).hp.saturating_sub(ship.hp).min(REPAIR_HP);
                let hp = ship.hp + gain;
                Event::Repaired { ship: self.mark_acted(Ship { hp, ..ship }), gain, hp }
            }
            Order::End => {
                self.ships.iter_mut().for_each(|ship| ship.acted |= ship.seat == seat);
                Event::Ended { seat }
            }
        })
    }

    /// Stores `ship` with its action used up.
    fn mark_acted(&mut self, ship: Ship) -> ShipRef {
        self.update(Ship { acted: true, ..ship });
        (&ship).into()
    }

    fn update(&mut self, ship: Ship) {
        if let Some(stored) = self.ships.iter_mut().find(|stored| stored.id == ship.id) {
            *stored = ship;
        }
    }
}
