//! The journal, and the ways in which a match ends.

use actix::{ActorContext, Context, Handler};

use super::{Coordinator, Phase};
use crate::journal::{Journal, Record};
use crate::model::Game;
use crate::runtime::{Control, End, MatchEvent, Panic, Report};

impl<G: Game> Handler<Control> for Coordinator<G> {
    type Result = ();

    fn handle(&mut self, control: Control, context: &mut Context<Self>) {
        match control {
            Control::AwaitEnd(asker) => {
                self.awaiting_end.push(asker);
                self.report();
            }
            Control::Suspend => self.suspend(),
            Control::Close => {
                self.write([]);
                self.end(End::Suspended);
                context.stop();
            }
        }
    }
}

impl<G: Game> Coordinator<G> {
    /// Writes the ticks so far and `records`, and says whether that worked. If not, the match is
    /// suspended.
    pub(super) fn write(&mut self, records: impl IntoIterator<Item = Record<G::Action>>) -> bool {
        let n = std::mem::take(&mut self.unwritten_ticks);
        let Some(journal) = &mut self.journal else { return true };
        (n > 0)
            .then_some(Record::Ticks { n })
            .into_iter()
            .chain(records)
            .for_each(|record| journal.add(&record));
        let Err(error) = journal.commit() else { return true };
        tracing::error!(parent: &self.span, %error, "suspended");
        self.end(End::Interrupted(error.to_string()));
        false
    }

    pub(super) fn fail(&mut self, panic: Panic) {
        tracing::error!(parent: &self.span, %panic, "the game failed");
        if self.write([Record::Over { outcome: None }]) {
            self.end(End::Failed(panic.to_string()));
        }
        self.dismiss_all();
    }

    fn suspend(&mut self) {
        self.write([]);
        match self.journal.as_mut().map_or(Ok(()), Journal::sync) {
            Ok(()) => self.end(End::Suspended),
            Err(error) => self.end(End::Interrupted(error.to_string())),
        }
    }

    /// Only the first end counts.
    pub(super) fn end(&mut self, end: End) {
        if matches!(self.phase, Phase::Ended(_)) {
            return;
        }
        let path = self.journal.as_ref().and_then(Journal::path).map(Into::into);
        if let Some(journal) =
            self.journal.take_if(|_| matches!(end, End::Expired) && self.counters.is_blank())
        {
            journal.discard();
        }
        let actions = self.counters.actions();
        tracing::info!(parent: &self.span, actions, decided = end.outcome().is_some(), "ended");
        self.tell_owner(|id| MatchEvent::Ended(id, end.clone()));
        let report = Report {
            names: self.table.names(),
            actions,
            journal: path,
            end,
            transcript: self.journal.take().and_then(Journal::close),
            forfeits: std::mem::take(&mut self.forfeits),
            owing: self.owing,
            acted: self.table.seats().filter(|&seat| self.counters.accepted(seat) > 0).collect(),
        };
        self.phase = Phase::Ended(Box::new(report));
        self.dismiss_all();
        self.report();
    }

    /// If the match has ended, tells everyone how and lets them go.
    pub(super) fn dismiss_all(&mut self) {
        if let Phase::Ended(report) = &self.phase {
            self.table.dismiss_all(|| report.farewell());
        }
    }

    fn report(&mut self) {
        if let Phase::Ended(report) = &self.phase {
            for asker in self.awaiting_end.drain(..) {
                asker.send(Report::clone(report)).ok();
            }
        }
    }
}
