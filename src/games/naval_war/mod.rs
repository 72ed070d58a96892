//! Naval war: three teams fight on a sea with two levels, and nothing is hidden.
//!
//! Two battalions have destroyers and submarines. The fishers have only trawlers, which cannot
//! attack but capture the submarines under them. The last team afloat wins.

mod agents;
mod cell_set;
mod console;
mod encoding;
mod event;
mod legend;
mod notation;
mod options;
mod presets;
mod rules;
mod screen;
mod ship;
#[cfg(test)]
mod testing;
mod view;

use std::time::Duration;

pub use event::{Event, ShipRef};
pub use notation::Action;
pub use options::{Options, Stats, WinCheck};
pub use rules::NavalWar;
pub use ship::{Kind, Level, Role, Ship, ShipId};
pub use view::{Kinds, Phase, View};

use self::agents::{Expert, Greedy, Random};
use self::console::Console;
use crate::registry::{Effort, NoSettings, Registration};
use crate::text::counted;
use crate::web::{Assets, assets};

const TEAMS: usize = 3;

const BROWSER_MODULE: Assets = assets!("web/":
    "animator.js", "art.js", "board.js", "chooser.js", "cover.svg", "effects.js",
    "fleets.css", "fleets.js", "labels.js", "main.js", "orders.css", "orders.js",
    "picker.js", "player.js", "question.js", "sea.js", "ships.css", "ships.js", "style.css",
    "token.js", "toolbar.js",
);

/// The game with its console, screen and agents, to which more agents can be added.
pub fn registration() -> Registration<NavalWar> {
    Registration::new("two battalions and a team of fishers fight on a sea with two levels")
        .default_seats(&["human", "human", "expert"])
        .preset(
            "fair",
            "every seat and role has a fair chance; fleets start apart",
            presets::fair(),
        )
        .preset(
            "classic",
            "a small sea and heavy blows; the first seat has the edge",
            Options::default(),
        )
        .preset("open-sea", "classic on a larger sea, with faster ships", presets::open_sea())
        .dialogue(Console::new)
        .screen(screen::NavalScreen::new, Duration::from_millis(600))
        .browser_module(BROWSER_MODULE)
        .score_text(|points| format!("{} left", counted(points, "hit point")))
        .agent("random", "gives each ship a random order", Effort::Cheap, |NoSettings {}| {
            Ok(Random)
        })
        .agent(
            "greedy",
            "captures, attacks, repairs or closes in",
            Effort::Cheap,
            |NoSettings {}| Ok(Greedy),
        )
        .agent("expert", "plans its whole turn by playing ahead", Effort::Thinking, Expert::new)
        .sampling()
        .encoding()
}
