use super::{narrate_step, narrator};
use crate::engine::Timeline;
use crate::model::{Names, Seats, Viewer};
use crate::runtime::catch_panic;
use crate::text::Text;
use crate::tui::Frontend;

/// Enough to fill a log, also in real time, where most steps have no text.
const RECAP_STEPS: usize = 2000;

/// The latest events of a saved match, as text for `viewer`. None if the replay or the game fails.
pub fn recap(
    frontend: &Frontend,
    timeline: &Timeline<'_>,
    viewer: Viewer,
    names: Names,
) -> Option<Text> {
    let first = timeline.last_step.saturating_sub(RECAP_STEPS);
    let mut narrator = narrator(frontend, viewer, names);
    if first > 0 {
        narrator.skip_introduction();
    }
    let mut text = Text::new();
    for step in timeline.steps_from(first, viewer).ok()? {
        let step = step.ok()?;
        text.append(catch_panic(|| narrate_step(&mut narrator, step, Seats::NONE)).ok()?.lines);
    }
    Some(text)
}
