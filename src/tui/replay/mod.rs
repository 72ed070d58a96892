//! A recorded match at the terminal: printed as text, or played on the full screen.

mod playback;
mod recap;
mod viewer;

pub use recap::recap;
pub use viewer::ReplayViewer;

use super::Frontend;
use crate::engine::{Replay, ReplayStep};
use crate::journal::{JournalError, ParsedJournal};
use crate::model::{Names, Rng, Viewer};
use crate::runtime::{Command, Report, catch_panic};
use crate::text::{Narration, Narrator, Style, Text};

/// Gives `print` the text of each step as `viewer` saw it, and reports how the match stands.
pub fn narrate(
    frontend: &Frontend,
    journal: &ParsedJournal,
    replay: Replay<'_>,
    viewer: Viewer,
    print: impl Fn(&Text),
) -> Result<Report, JournalError> {
    let mut narrator = narrator(frontend, viewer, journal.names()?);
    let mut steps = replay.steps(viewer);
    for step in &mut steps {
        let step = step?;
        let line = step.line;
        let text = catch_panic(|| {
            let Narration { mut lines, is_new_turn } = narrate_step(&mut narrator, step);
            if is_new_turn {
                lines.append(narrator.draw());
            }
            lines
        });
        print(&text.map_err(|panic| journal.damage(line, panic))?);
    }
    steps.replay.into_report()
}

fn narrator(frontend: &Frontend, viewer: Viewer, names: Names) -> Narrator {
    let mut narrator = frontend.narrator(Rng::new(0));
    (narrator.viewer, narrator.names) = (viewer, names);
    narrator
}

/// Unlike a live match, a replay also explains each forfeit.
fn narrate_step(
    narrator: &mut Narrator,
    ReplayStep { command, update, .. }: ReplayStep,
) -> Narration {
    let mut narration = narrator.narrate(update.observation, update.forfeit, update.to_act);
    if let Command::Forfeit(forfeit) = command {
        narration.lines.append(Text::of(Style::DIM, &forfeit.explanation));
    }
    narration
}
