//! A journal played again, through the same board that ran it live.

use std::slice;
use std::sync::Arc;
use std::time::Duration;

use super::GameEntry;
use crate::config::Node;
use crate::journal::{ActionDetails, Header, JournalError, ParsedJournal, Record, Save};
use crate::model::{Seat, Viewer};
use crate::runtime::{
    ApplyError, Command, End, MatchState, Prompt, Report, Update, Viewers, catch_panic,
};

/// A position in a journal. It checks each line against the rules as it moves on: a line that they
/// refuse, or an outcome that they do not give, is an error.
#[derive(Clone)]
pub struct Replay<'a> {
    journal: &'a ParsedJournal,
    state: MatchState,
    clocks: Arc<[Option<Duration>]>,
    records: slice::Iter<'a, (usize, Record)>,
    /// The line that was read last.
    line: usize,
    /// How many of that line's ticks are still to be played.
    ticks_left: u32,
    has_started: bool,
}

/// One step as a viewer saw it.
pub struct ReplayStep {
    /// Its line in the journal.
    pub line: usize,
    pub command: Command,
    /// As it was sent, with two exceptions. A prompt has its seat's whole clock. In real time,
    /// `accepted` counts ticks, since repeated inputs are not recorded.
    pub update: Update,
    /// Of the actions that it shows. In real time, only those that had output or took over a tick.
    pub details: Vec<ActionDetails>,
}

impl<'a> Replay<'a> {
    /// The position before the journal's first step.
    pub fn new(game: &GameEntry, journal: &'a ParsedJournal) -> Result<Self, JournalError> {
        let state = initial_state(game, &journal.header).map_err(|why| journal.damage(1, why))?;
        let clocks = journal.seats()?.iter().map(|(_, seat)| seat.clock).collect();
        let records = journal.records.iter();
        Ok(Self { journal, state, clocks, records, line: 1, ticks_left: 0, has_started: false })
    }

    pub fn state(&self) -> &MatchState {
        &self.state
    }

    /// The remaining steps, as `viewer` saw them.
    pub fn steps(self, viewer: Viewer) -> Steps<'a> {
        Steps { replay: self, viewer }
    }

    /// Plays the rest of the journal, and returns the state that it ends in.
    pub fn finish(mut self) -> Result<MatchState, JournalError> {
        while self.skip()? {}
        Ok(self.state)
    }

    /// Plays the rest of the journal, and reports how the match stands.
    pub fn into_report(self) -> Result<Report, JournalError> {
        let journal = self.journal;
        let state = self.finish()?;
        let outcome = state.outcome();
        let is_over = outcome.is_some() || journal.is_finished();
        let end = if is_over { End::over(outcome) } else { End::Suspended };
        let report = Report::new(journal.names()?, state.counters.actions(), end);
        Ok(Report { journal: Some(journal.path.clone()), ..report })
    }

    /// Plays one step without making a view of it. False at the end of the journal.
    pub(super) fn skip(&mut self) -> Result<bool, JournalError> {
        Ok(self.advance(None)?.is_some())
    }

    /// Plays up to the next command that viewers are told of.
    fn advance(
        &mut self,
        viewer: Option<Viewer>,
    ) -> Result<Option<(Command, Option<Update>)>, JournalError> {
        let played = catch_panic(|| {
            while let Some(command) = self.next_command()? {
                // Nobody sees an input before the next tick.
                let is_input =
                    self.state.spec.is_real_time() && matches!(command, Command::Act(..));
                let update = self.apply(&command, viewer.filter(|_| !is_input))?;
                if !is_input {
                    return Ok(Some((command, update)));
                }
            }
            Ok(None)
        });
        let played = played.unwrap_or_else(|panic| Err(panic.to_string()));
        played.map_err(|problem: String| self.journal.damage(self.line, problem))
    }

    fn next_command(&mut self) -> Result<Option<Command>, String> {
        if !std::mem::replace(&mut self.has_started, true) {
            return Ok(Some(Command::Start));
        }
        let (state, game) = (&self.state, self.state.game());
        while self.ticks_left == 0 {
            let Some((line, record)) = self.records.next() else { return Ok(None) };
            self.line = *line;
            match record {
                Record::Act { seat, action: text, .. } => {
                    let action = state.spec.parse_action(text);
                    let action = action.map_err(|why| illegal(text, *seat, why))?;
                    if !game.to_act().contains(*seat) {
                        return Err(illegal(text, *seat, "it is not that seat's turn"));
                    }
                    return Ok(Some(Command::Act(*seat, action)));
                }
                Record::Ticks { n } if state.spec.is_real_time() => self.ticks_left = *n,
                Record::Ticks { .. } => return Err("this game has no ticks".into()),
                Record::Forfeit(forfeit) => {
                    let seat = forfeit.seat;
                    if state.counters.has_forfeited(seat) || game.standings().is_some() {
                        return Err(format!("seat {seat} forfeits when it no longer plays"));
                    }
                    return Ok(Some(Command::Forfeit(forfeit.clone())));
                }
                Record::Over { outcome } if *outcome != state.outcome() => {
                    return Err("the outcome differs from the one that the actions give".into());
                }
                _ => {}
            }
        }
        if game.standings().is_some() {
            return Err("a tick follows the end of the match".into());
        }
        self.ticks_left -= 1;
        Ok(Some(Command::Tick))
    }

    fn apply(
        &mut self,
        command: &Command,
        viewer: Option<Viewer>,
    ) -> Result<Option<Update>, String> {
        let seat = viewer.and_then(Viewer::seat);
        let keeps_prompt = seat.is_some_and(|seat| match command {
            Command::Start | Command::Tick => false,
            Command::Act(actor, _) if *actor == seat => false,
            _ => self.state.game().to_act().contains(seat),
        });
        let applied = self.state.apply(command, viewer.map(Viewers::from).unwrap_or_default());
        let applied = applied.map_err(|error| match (error, command) {
            (ApplyError::Illegal(why) | ApplyError::Outdated(why), Command::Act(seat, action)) => {
                illegal(action, *seat, why)
            }
            (error, _) => error.to_string(),
        })?;
        let counters = &self.state.counters;
        let update = applied.into_updates(command.forfeit(), counters).next();
        Ok(update.map(|(_, mut update)| {
            if let Some(seat) = seat {
                let (id, time_left) = (counters.prompt_id(seat), self.clocks[seat.index()]);
                let is_prompted = update.to_act.contains(seat) && !keeps_prompt;
                (update.accepted, update.prompt) =
                    (id, is_prompted.then_some(Prompt { id, time_left }));
            }
            update
        }))
    }
}

/// The steps of a [`Replay`], as one viewer saw them. It must not be used after an error.
pub struct Steps<'a> {
    pub replay: Replay<'a>,
    viewer: Viewer,
}

impl Iterator for Steps<'_> {
    type Item = Result<ReplayStep, JournalError>;

    fn next(&mut self) -> Option<Self::Item> {
        let unread = self.replay.records.as_slice();
        match self.replay.advance(Some(self.viewer)) {
            Ok(step) => {
                let (command, update) = step?;
                let read = &unread[..unread.len() - self.replay.records.len()];
                let details = details_of(read, self.replay.state.spec.tick);
                Some(Ok(ReplayStep { line: self.replay.line, command, update: update?, details }))
            }
            Err(error) => Some(Err(error)),
        }
    }
}

fn details_of(records: &[(usize, Record)], tick: Option<Duration>) -> Vec<ActionDetails> {
    let all = records.iter().filter_map(|(_, record)| record.details());
    let Some(tick) = tick else { return all.collect() };
    let is_slow = |ms| Duration::from_millis(ms) > tick;
    all.filter(|it| !it.output.is_empty() || it.ms.is_some_and(is_slow))
        // No clock runs unless the ticks wait.
        .map(|it| ActionDetails { ms: it.ms.filter(|&ms| ms > 0), ..it })
        .collect()
}

fn illegal(action: impl std::fmt::Display, seat: Seat, why: impl std::fmt::Display) -> String {
    format!("`{action}` by seat {seat} is illegal: {why}")
}

/// Where a match starts: from its seed, or from an imported save.
fn initial_state(game: &GameEntry, header: &Header) -> Result<MatchState, String> {
    let (needed, known) = (header.rules, game.spec.rules);
    if needed != known {
        return Err(format!("it needs rules {needed}, and this playhouse has rules {known}"));
    }
    let Some(Save(start)) = &header.start else {
        let options = Node::from(header.options.clone());
        return game.new_match(&options, header.seats, header.seed).map_err(|it| it.to_string());
    };
    let codec = game.save_codec.as_ref().filter(|_| header.seats == *game.spec.seats().start());
    let codec = codec.ok_or("such a match cannot have an imported `start`")?;
    codec.read(start).map_err(|bad| format!("its `start` is not a valid save, at {bad}"))
}
