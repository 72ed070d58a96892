//! A journal as the replay viewer reads it: what each viewer was sent, and as much of the
//! agents' output as the caller allows.

mod details;
mod diff;

use details::Details;
use serde_json::{Map, Value, json};

use super::WebGame;
use super::page::{Imports, Page};
use crate::engine::Replay;
use crate::journal::{JournalError, ParsedJournal};
use crate::model::{Names, OutputLevel, Viewer};
use crate::players::RemoteGame;
use crate::runtime::{Panic, Update, catch_panic};

/// The module that shows the replay which its page holds.
pub(super) const VIEWER: &str = "playhouse/replay/main.js";
/// More than a browser parses.
const MAX_SAVED_BYTES: usize = 400 << 20;

#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error(transparent)]
    Journal(#[from] JournalError),
    #[error("the game failed: {0}")]
    Panic(Panic),
    #[error("this replay is over {} MiB; watch its journal with `playhouse replay`", .0 >> 20)]
    TooLong(usize),
}

/// One HTML file that plays the match, and needs no server.
pub fn saved_replay(
    game: &WebGame,
    journal: &ParsedJournal,
    level: OutputLevel,
) -> Result<String, ReplayError> {
    let page = Page {
        title: &format!("A replay of {}", game.entry.name()),
        description: game.entry.summary,
        main: VIEWER,
        preloads: &[],
        data: ("replay", &to_json(game, journal, level, MAX_SAVED_BYTES)?),
        imports: &Imports::embedded(game, "data:"),
    };
    Ok(page.render())
}

/// The pages' `Replay`. It is written step by step, so that it takes little more memory than its text.
pub(super) fn to_json(
    game: &WebGame,
    journal: &ParsedJournal,
    level: OutputLevel,
    max_bytes: usize,
) -> Result<String, ReplayError> {
    catch_panic(|| write_json(game, journal, level, max_bytes)).map_err(ReplayError::Panic)?
}

fn write_json(
    game: &WebGame,
    journal: &ParsedJournal,
    level: OutputLevel,
    max_bytes: usize,
) -> Result<String, ReplayError> {
    let (entry, names) = (&*game.entry, journal.names()?);
    let start = Replay::new(entry, journal)?;
    let (options, mut outcome) = (start.state().options.clone(), None);
    let seats = names.seats().filter(|_| entry.spec.has_secrets).map(Viewer::Seat);
    let mut details = Details::new(journal, level);
    let mut json = String::from(r#"{"tracks":["#);
    for viewer in [Viewer::Spectator].into_iter().chain(seats) {
        json += &format!(r#"{{"seat":{},"steps":["#, json!(viewer.seat()));
        let (mut steps, mut encode) =
            (start.clone().steps(viewer), step_encoder(game, viewer, &names));
        for (index, step) in steps.by_ref().enumerate() {
            let step = step?;
            if viewer == Viewer::Spectator {
                details.add(index, &step);
            }
            json += &format!("{},", encode(step.update));
            if json.len() > max_bytes {
                return Err(ReplayError::TooLong(max_bytes));
            }
        }
        outcome = steps.replay.state().outcome();
        json.pop();
        json += "]},";
    }
    json.pop();
    let rest = json!({
        "match": journal.header.id,
        "game": game.info([]),
        "options": options.to_json(),
        "players": Value::from_iter(names.seats().map(|seat| names.of(seat).to_string())),
        "rules": entry.rules(&options, &names),
        "summary": outcome.as_ref().map(|it| entry.wording.summary(it, &names)).unwrap_or_default(),
        "outcome": outcome,
        "details": details,
    });
    Ok(json + "]," + &rest.to_string()[1..])
}

/// Turns each of a viewer's updates, in order, into the pages' `ReplayStep`.
fn step_encoder(game: &WebGame, viewer: Viewer, names: &Names) -> impl FnMut(Update) -> Value {
    let mut narrator = game.entry.wording.narrator();
    (narrator.viewer, narrator.names) = (viewer, names.clone());
    let mut last = Value::Null;
    move |Update { observation, forfeit, to_act, actions, .. }| {
        let (view, events) = game.entry.codec.to_json(&observation);
        let log = narrator.narrate(observation, forfeit, to_act).lines.to_lines();
        let mut frame = json!({"to_act": to_act, "actions": actions});
        frame["view"] = view;
        if game.module.is_empty() {
            frame["text"] = narrator.draw().to_string().into();
        }
        let parts = [
            ("change", diff::between(&last, &frame)),
            ("events", Some(events).filter(|events| *events != json!([]))),
            ("log", (!log.is_empty()).then(|| log.into())),
            ("forfeit", forfeit.map(|(seat, cause)| json!({"seat": seat, "cause": cause}))),
        ];
        last = frame;
        Map::from_iter(parts.into_iter().filter_map(|(key, part)| Some((key.into(), part?)))).into()
    }
}
