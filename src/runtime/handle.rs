use actix::{Message, Recipient};
use tokio::sync::oneshot;

use super::Report;

#[derive(Message)]
#[rtype(result = "()")]
pub enum Control {
    /// Syncs the journal of a match that is not over, and removes its players.
    Suspend,
    /// Removes the players and stops the actors, without waiting for the disk. Until then, players
    /// may return to see how the match ended.
    Close,
}

/// Owns a running match. Dropping it saves the match and stops its actors.
pub struct MatchHandle {
    control: Recipient<Control>,
    /// Boxed, since a channel holds room for its value from the start.
    report: oneshot::Receiver<Box<Report>>,
}

impl MatchHandle {
    pub fn new(control: Recipient<Control>, report: oneshot::Receiver<Box<Report>>) -> Self {
        Self { control, report }
    }

    /// Waits for the match to end, and suspends it if `shutdown` comes first. None if its actors
    /// were stopped. It must be called at most once.
    pub async fn run_until(&mut self, shutdown: impl Future) -> Option<Report> {
        tokio::select! {
            biased;
            report = &mut self.report => return report.ok().map(|report| *report),
            _ = shutdown => self.control.do_send(Control::Suspend),
        }
        (&mut self.report).await.ok().map(|report| *report)
    }

    /// Closes the match now. The result resolves once its journal is written.
    pub fn close(mut self) -> impl Future<Output = ()> {
        self.control.do_send(Control::Close);
        async move { drop((&mut self.report).await) }
    }
}

impl Drop for MatchHandle {
    fn drop(&mut self) {
        self.control.do_send(Control::Close);
    }
}
