//! Minesweeper: reveal every cell that holds no mine, led by the numbers around them.
//!
//! An agent reads a [`View`] and answers with an [`Action`]. `docs/games/minesweeper.md` has the
//! rules.

mod agents;
mod console;
mod encoding;
mod event;
mod grid;
mod hint;
mod legend;
mod notation;
mod options;
mod presets;
mod review;
mod rules;
mod save;
mod screen;
mod solver;
#[cfg(test)]
mod testing;
mod view;

use std::ops::RangeInclusive;
use std::time::Duration;

pub use event::Event;
pub use grid::{Grid, Tile};
pub use notation::Action;
pub use options::{FirstClick, Level, Options};
pub use rules::Minesweeper;
pub use view::{Phase, View};

use crate::registry::{Effort, NoSettings, Registration};
use crate::text::counted;
use crate::web::{Assets, assets};
use agents::{Expert, Greedy, Random};

/// How many rows, and how many columns, a grid may have.
const SIDES: RangeInclusive<u8> = 4..=100;

const BROWSER_MODULE: Assets = assets!("web/":
    "board.js", "cover.svg", "effects.js", "ending.css", "field.js", "hint.js", "icons.js",
    "main.js", "moves.js", "panel.css", "panel.js", "pointer.js", "review.js", "stopwatch.js",
    "style.css", "tiles.css", "tiles.js", "viewport.js",
);

/// The game with its console, screen, saves and agents, to which more agents can be added.
pub fn registration() -> Registration<Minesweeper> {
    presets::register(Registration::new("reveal every cell that holds no mine"))
        .dialogue(|_| console::Console::default())
        .screen(|_| screen::MinesweeperScreen::default(), Duration::from_millis(150))
        .browser_module(BROWSER_MODULE)
        .score_text(|cells| format!("{} revealed", counted(cells, "cell")))
        .hint(|view| hint::Hint::of(view).to_json(view))
        .save_format(save::SauvDat)
        .agent("random", "reveals any hidden cell", Effort::Cheap, |NoSettings {}| Ok(Random))
        .agent(
            "greedy",
            "reads one number at a time, and guesses when stuck",
            Effort::Cheap,
            |NoSettings {}| Ok(Greedy::default()),
        )
        .agent(
            "expert",
            "counts exact chances, looks two guesses ahead, and solves endgames",
            Effort::Thinking,
            Expert::new,
        )
        .sampling()
        .encoding()
}
