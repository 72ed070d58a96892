//! Battleship: hide a fleet, then find the other one shot by shot.
//!
//! An agent reads a [`View`] and answers with an [`Action`]. `docs/games/battleship.md` has the
//! rules.

mod agents;
mod berth;
mod board;
mod console;
mod encoding;
mod event;
mod fleet;
mod layout;
mod legal;
mod legend;
mod notation;
mod options;
mod rules;
mod screen;
mod ship;
#[cfg(test)]
mod testing;
mod view;

use std::time::Duration;

pub use berth::Berth;
pub use board::{Board, Mark};
pub use event::Event;
pub use notation::Action;
pub use options::{FleetChoice, Opening, Options, SunkReveals};
pub use rules::Battleship;
pub use ship::Ship;
pub use view::{Hit, Phase, View};

use crate::registry::{Effort, NoSettings, Registration};
use crate::text::counted;
use crate::web::{Assets, assets};
use agents::{Expert, Greedy, Random};

/// The longest side of a grid: a column for each letter.
const MAX_SIZE: u8 = 26;
/// The most ships in a fleet.
const MAX_SHIPS: usize = 10;

const BROWSER_MODULE: Assets = assets!("web/":
    "art.js", "battle.css", "battle.js", "cover.svg", "draft.js", "drag.js", "effects.css",
    "effects.js", "gunner.js", "locate.js", "main.js", "placement.css", "placement.js",
    "sea.js", "ships.css", "ships.js", "shots.css", "side.js", "status.js", "style.css",
);

/// The game with its console, screen and agents, to which more agents can be added.
pub fn registration() -> Registration<Battleship> {
    Registration::new("hide a fleet, then find and sink the other one")
        .default_seats(&["human", "expert"])
        .dialogue(|_| console::Console)
        .screen(screen::BattleshipScreen::new, Duration::from_millis(400))
        .browser_module(BROWSER_MODULE)
        .score_text(|shots| counted(shots, "shot"))
        .agent("random", "fires at any new cell", Effort::Cheap, |NoSettings {}| Ok(Random))
        .agent(
            "greedy",
            "hunts on a checkerboard and follows up hits",
            Effort::Cheap,
            |NoSettings {}| Ok(Greedy),
        )
        .agent(
            "expert",
            "counts placements, looks ahead, and hides its own fleet",
            Effort::Thinking,
            Expert::new,
        )
        .sampling()
        .encoding()
}
