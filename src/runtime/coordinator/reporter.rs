use tokio::sync::oneshot;

use super::referee::Referee;
use crate::journal::{ForfeitRecord, Recording};
use crate::model::Seats;
use crate::runtime::{End, Report};

/// Makes a match's one [`Report`].
pub struct Reporter {
    /// Those since the match was started or resumed.
    forfeits: Vec<ForfeitRecord>,
    sender: Option<oneshot::Sender<Box<Report>>>,
}

impl Reporter {
    pub fn new() -> (Self, oneshot::Receiver<Box<Report>>) {
        let (sender, report) = oneshot::channel();
        (Self { forfeits: Vec::new(), sender: Some(sender) }, report)
    }

    pub fn add_forfeit(&mut self, record: &ForfeitRecord) {
        self.forfeits.push(record.clone());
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
