//! The dungeon: one to four heroes shoot their way through a chain of rooms, in real time.
//!
//! An agent reads a [`View`] and answers with an [`Action`]. `docs/games/dungeon.md` has the rules.

mod agents;
mod console;
mod encoding;
mod event;
mod maps;
mod notation;
mod options;
mod presets;
mod rules;
mod screen;
mod space;
#[cfg(test)]
mod testing;
mod view;
mod world;

use std::time::Duration;

pub use event::{Event, Harm};
pub use maps::{Map, Maps};
pub use notation::Action;
pub use options::{Breed, HeroOptions, Options};
pub use rules::Dungeon;
pub use space::{Body, Floor, Heading, Side, TILE, Tile, Vector};
pub use view::{Phase, View};
pub use world::{Hero, Item, ItemKind, Monster, MonsterKind, Room, RoomKind, Shot, Site};

use serde_json::json;

use crate::model::Uniform;
use crate::registry::{Effort, NoSettings, Registration};
use crate::text::counted;
use crate::web::{Assets, assets};
use agents::{Expert, Greedy};

const TICK: Duration = Duration::from_millis(25);

const BROWSER_MODULE: Assets = assets!("web/":
    "art/heroes.js", "art/monsters.js", "art/props.js", "art/shapes.js", "card.js", "cover.svg",
    "draw/effects.js", "draw/painter.js", "draw/scene.js", "draw/stage.js", "draw/terrain.js",
    "geometry.js", "hud.js", "input/analog.js", "input/controls.js", "input/gamepad.js",
    "input/keyboard.js", "input/steering.js", "input/sticks.js", "landscape.css", "main.js",
    "map.js", "overlays.css", "party.css", "progress.css", "sticks.css", "style.css",
    "timeline.js", "toolbar.js",
);

/// The game with its console, screen and agents, to which more agents can be added.
pub fn registration() -> Registration<Dungeon> {
    Registration::new("shoot your way to the boss, in real time")
        .cooperative()
        .preset("normal", "seven rooms and three hearts", Options::default())
        .preset("easy", "five hearts, and slower monsters", presets::easy())
        .preset("hard", "nine rooms of tougher monsters; you must dodge", presets::hard())
        .dialogue(|_| console::Console::default())
        .screen(|_| screen::DungeonScreen::default(), TICK)
        .browser_module(BROWSER_MODULE)
        .score_text(|rooms| format!("{} cleared", counted(rooms, "room")))
        .folder_option("maps", maps::read_folder)
        .trial_options(json!({"max_ticks": 2000}))
        .agent("random", "walks and fires at random", Effort::Cheap, |NoSettings {}| Ok(Uniform))
        .agent(
            "greedy",
            "lines up and fires, and never dodges or shops",
            Effort::Cheap,
            |NoSettings {}| Ok(Greedy),
        )
        .agent(
            "expert",
            "foresees dashes and shots, dodges them, and shops",
            Effort::Thinking,
            |NoSettings {}| Ok(Expert),
        )
        .sampling()
        .encoding()
}
