//! A recorded match at the terminal: printed as text, or played on the full screen.

mod playback;
mod recap;
mod viewer;

pub use recap::recap;
pub use viewer::ReplayViewer;

use super::Frontend;
use crate::engine::{Replay, ReplayStep};
use crate::journal::{ActionDetails, JournalError, ParsedJournal};
use crate::model::{Names, OutputLevel, Rng, Seat, Seats, Viewer};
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
    let detailed = detailed_seats(frontend, journal, viewer);
    let mut steps = replay.steps(viewer);
    for step in &mut steps {
        let step = step?;
        let line = step.line;
        let text = catch_panic(|| {
            let output = describe_actions(&narrator, &step, detailed);
            let Narration { mut lines, is_new_turn } = narrate_step(&mut narrator, step, detailed);
            for (_, text) in output {
                lines.append(text);
            }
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

/// The seats whose times and output `viewer` is shown. A seat sees only its own, and a spectator sees
/// none while they may give away a secret of a match in progress.
fn detailed_seats(frontend: &Frontend, journal: &ParsedJournal, viewer: Viewer) -> Seats {
    let is_open = journal.is_finished() || !frontend.spec.has_secrets;
    let is_shown = |&seat: &Seat| viewer.seat().map_or(is_open, |own| own == seat);
    journal.detailed_seats(OutputLevel::All).iter().filter(is_shown).collect()
}

fn describe_actions(narrator: &Narrator, step: &ReplayStep, detailed: Seats) -> Vec<(Seat, Text)> {
    let is_shown = |details: &&ActionDetails| detailed.contains(details.seat);
    step.details.iter().filter(is_shown).map(|details| narrator.describe(details)).collect()
}

/// Unlike a live match, a replay also explains each forfeit, with the notes of `detailed` seats.
fn narrate_step(
    narrator: &mut Narrator,
    ReplayStep { command, update, .. }: ReplayStep,
    detailed: Seats,
) -> Narration {
    let mut narration = narrator.narrate(update.observation, update.forfeit, update.to_act);
    if let Command::Forfeit(mut forfeit) = command {
        if !detailed.contains(forfeit.seat) {
            (forfeit.explanation.note, forfeit.explanation.rejected) = (None, None);
        }
        narration.lines.append(Text::of(Style::DIM, &forfeit.explanation));
    }
    narration
}
