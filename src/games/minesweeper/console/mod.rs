//! The dialogue of the line console.

mod render;
mod table;
#[cfg(test)]
mod tests;

use super::hint::Hint;
use super::{Action, Event, Minesweeper, Tile};
use crate::model::{Cell, Illegal, Seat, Words};
use crate::text::{Dialogue, Reply, Style, Text, counted};

type Scene<'a> = crate::text::Scene<'a, Minesweeper>;

/// Reads each action from one line.
#[derive(Default)]
pub(super) struct Console {
    /// Where the player last acted.
    latest: Option<Cell>,
    has_hinted: bool,
}

impl Dialogue<Minesweeper> for Console {
    fn rules(&self, scene: Scene<'_>) -> Text {
        let mut text = Text::from(
            "Reveal every cell that has no mine. If you reveal a mine, you lose.\n\
             A number counts the mines in the eight cells around it.\n\
             A cell with no mines around it opens its neighbours, except marked ones.\n\
             A chord on a number with that many flags around it opens its other neighbours.\n\
             The hint shows the chance of a mine in each hidden cell. It ignores flags.\n\
             You also lose if you play more than 20 actions per cell of the grid.\n",
        );
        if scene.view.no_guess {
            text.plain(
                "This grid needs no guess: from any first click, logic alone finishes it.\n",
            );
        }
        text
    }

    fn help(&self, _scene: Scene<'_>) -> Text {
        let mut text =
            Text::from("# is hidden, . has no mine around, F is a flag and ? a question mark.\n");
        text.entries(&[
            ("3 4", "reveal row 3, column 4, or chord if it shows a number"),
            ("reveal 3,4", "only reveal; also `r 3 4`"),
            ("mark 3,4", "cycle through flag, ? and no mark; also `m 3 4` or `f 3 4`"),
            ("chord 3,4", "only chord; also `c 3 4`"),
            ("hint", "show the chance of a mine per cell; `hint 3 4` for one cell"),
        ]);
        text
    }

    fn introduce(&self, scene: Scene<'_>) -> Text {
        let (extent, mines) = (scene.view.grid.extent(), scene.view.mines);
        let mut text = Text::of(Style::BOLD, "Minesweeper");
        text.plain(format_args!(": {} rows of {}, with ", extent.rows, extent.cols));
        text.plain(counted(mines, "mine")).plain(".");
        text.plain(if scene.view.no_guess { " It needs no guess.\n" } else { "\n" });
        text
    }

    fn draw(&self, scene: Scene<'_>) -> Text {
        render::grid(scene, self.latest)
    }

    fn tell(&self, scene: Scene<'_>, event: &Event) -> Text {
        let description = match *event {
            Event::Revealed { cell, opened: 1 } => format!("reveals {cell}."),
            Event::Revealed { cell, opened } => format!("reveals {cell}: {opened} cells open."),
            Event::Chorded { cell, opened } => {
                format!("chords {cell}, opening {}.", counted(opened, "cell"))
            }
            Event::Marked { cell, tile: Tile::Flag } => format!("flags {cell}."),
            Event::Marked { cell, tile: Tile::Doubt } => format!("puts a question mark on {cell}."),
            Event::Marked { cell, .. } => format!("removes the mark from {cell}."),
            Event::Exploded { cell } => format!("hits the mine at {cell}!"),
            Event::OutOfActions => "has run out of actions.".into(),
        };
        format!("{} {description}", scene.name(Seat::new(0))).into()
    }

    fn has_hinted(&self) -> bool {
        self.has_hinted
    }

    fn begin(&mut self, scene: Scene<'_>) -> Reply<Action> {
        ask(self.draw(scene))
    }

    fn answer(&mut self, scene: Scene<'_>, entry: &str) -> Result<Reply<Action>, Illegal> {
        let mut words = Words::new(entry);
        let first = words.clone().word("a row")?;
        if first.is_number() || first.is("-") {
            return self.act(scene, scene.view.open(last_cell(words)?));
        }
        words.next();
        match first.as_str().to_lowercase().as_str() {
            "r" | "reveal" => self.act(scene, Action::Reveal(last_cell(words)?)),
            "m" | "mark" | "f" | "flag" => self.act(scene, Action::Mark(last_cell(words)?)),
            "c" | "chord" => self.act(scene, Action::Chord(last_cell(words)?)),
            "h" | "hint" => {
                let hint = match words.peek() {
                    None => render::hint(scene),
                    Some(_) => hint_at(scene, last_cell(words)?)?,
                };
                self.has_hinted = true;
                Ok(ask(hint))
            }
            _ => Err(Illegal::new(format!(
                "expected a row and a column, `reveal`, `mark`, `chord` or `hint`, not `{first}`"
            ))),
        }
    }
}

impl Console {
    fn act(&mut self, scene: Scene<'_>, action: Action) -> Result<Reply<Action>, Illegal> {
        scene.view.check(action)?;
        self.latest = Some(action.cell());
        Ok(Reply::Act(action))
    }
}

fn ask(lead: Text) -> Reply<Action> {
    Reply::ask(lead, "ROW COL, mark ROW COL, or hint")
}

fn last_cell(mut words: Words<'_>) -> Result<Cell, Illegal> {
    let cell = words.cell()?;
    words.finish().map(|()| cell)
}

fn hint_at(scene: Scene<'_>, cell: Cell) -> Result<Text, Illegal> {
    // Exactly the hidden cells can be marked, so this check gives the error for any other cell.
    scene.view.check(Action::Mark(cell))?;
    let hint = Hint::of(scene.view);
    let risk = hint.risk(cell).map(|risk| format!("{cell}: {risk}. ")).unwrap_or_default();
    Ok(format!("{risk}{}", hint.note().unwrap_or_default()).trim_end().into())
}
