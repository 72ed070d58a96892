//! The question before an order that wastes an action.

use crate::games::naval_war::{Action, Kind, ShipRef, View};
use crate::text::counted;

/// An action that is played only if the player confirms it.
pub struct Question {
    pub action: Action,
    pub text: String,
}

impl Question {
    /// None if `action` needs no confirmation.
    pub fn about(view: &View, action: Action) -> Option<Self> {
        let text = match action {
            Action::End => {
                let ships = counted(view.waiting(view.turn?).count(), "ship");
                format!("{ships} can still act. End the turn?")
            }
            Action::Repair(id) => {
                let ship = view.ship(id).filter(|ship| ship.hp >= view.stats(ship.kind).hp)?;
                format!("Your {} is not hurt. Use up its action anyway?", ShipRef::from(ship))
            }
            Action::Fish(id) => {
                let ship = view.ship(id)?;
                if ship.kind != Kind::Trawler || view.catch(ship).is_some() {
                    return None;
                }
                format!(
                    "Your {} has nothing to catch. Use up its action anyway?",
                    ShipRef::from(ship)
                )
            }
            _ => return None,
        };
        Some(Self { action, text })
    }
}
