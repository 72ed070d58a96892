use tokio::sync::oneshot;

use super::referee::Referee;
use crate::journal::{ForfeitRecord, MatchId, Recording};
use crate::model::Seats;
use crate::runtime::{End, MatchEvent, Owner, Report};

/// Tells a match's owner what happens in it, and makes its one [`Report`].
pub struct Reporter {
    pub id: MatchId,
    owner: Option<Owner>,
    /// Those since the match was started or resumed.
    forfeits: Vec<ForfeitRecord>,
    sender: Option<oneshot::Sender<Box<Report>>>,
}

impl Reporter {
    pub fn new(id: MatchId, owner: Option<Owner>) -> (Self, oneshot::Receiver<Box<Report>>) {
        let (sender, report) = oneshot::channel();
        (Self { id, owner, forfeits: Vec::new(), sender: Some(sender) }, report)
    }

    pub fn notify_owner(&self, event: impl FnOnce(MatchId) -> MatchEvent) {
        if let Some(owner) = &self.owner {
            owner.events.do_send(event(self.id.clone()));
        }
    }

    pub fn add_action(&self) {
        if let Some(owner) = &self.owner {
            owner.action_counter.increment();
        }
    }

    pub fn add_forfeit(&mut self, record: &ForfeitRecord) {
        self.forfeits.push(record.clone());
        if let Some(owner) = &self.owner {
            owner.metrics.add_forfeit(record.cause);
        }
    }

    pub fn send(&mut self, end: End, unanswered: Seats, recording: Recording, referee: &Referee) {
        let Some(sender) = self.sender.take() else { return };
        let Referee { participants, counters, .. } = referee;
        let report = Report {
            journal: recording.path,
            transcript: recording.transcript,
            forfeits: std::mem::take(&mut self.forfeits),
            unanswered,
            acted: participants.seats().filter(|&seat| counters.accepted(seat) > 0).collect(),
            times: participants.seats().map(|seat| participants[seat].times).collect(),
            ..Report::new(participants.names(), counters.actions(), end)
        };
        sender.send(report.into()).ok();
    }
}
