//! One match at this terminal, from its start to the last line printed.

use std::time::Duration;

use super::signals::Signals;
use super::{Failure, output};
use crate::engine::Match;
use crate::runtime::{End, Report};
use crate::text::{Text, results};
use crate::tui::terminal::{Gathering, Next, Quit, Terminal};

/// How long a terminal that takes no more output may hold up a process that was told to stop.
const LAST_WORDS: Duration = Duration::from_secs(1);

pub struct TerminalSession<'a> {
    game: &'static str,
    wants_json: bool,
    terminal: Option<Terminal>,
    signals: &'a mut Signals,
    was_signalled: bool,
}

impl<'a> TerminalSession<'a> {
    pub fn new(
        game: &'static str,
        gathering: Gathering,
        invitation: Text,
        wants_json: bool,
        signals: &'a mut Signals,
    ) -> Self {
        let terminal =
            (gathering.people > 0 || !wants_json).then(|| Terminal::open(gathering, invitation));
        Self { game, wants_json, terminal, signals, was_signalled: false }
    }

    pub fn terminal(&self) -> Option<&Terminal> {
        self.terminal.as_ref()
    }

    /// Waits for the match to end, and suspends it if a person or a signal asks for that.
    pub async fn follow(&mut self, running: &Match) -> Result<Report, Failure> {
        let quit = async {
            match &mut self.terminal {
                Some(terminal) => terminal.quit().await,
                None => std::future::pending().await,
            }
        };
        let quit = tokio::select! {
            _ = running.ended() => Quit::Asked,
            quit = quit => quit,
            () = self.signals.next() => {
                self.was_signalled = true;
                Quit::Asked
            }
        };
        running.suspend();
        let report = running.ended().await;
        let report = report.ok_or_else(|| Failure::because("the match stopped unexpectedly"))?;
        Ok(match (quit, &report.end) {
            (Quit::Failed(reason), End::Suspended) => {
                Report { end: End::Interrupted(reason), ..report }
            }
            _ => report,
        })
    }

    /// Prints how the match ended. `way_back` says how to go on with one that is not over.
    pub async fn finish(mut self, report: &Report, way_back: &str) -> Result<Next, Failure> {
        let mut next = Next::Leave;
        if let Some(terminal) = self.terminal.take() {
            let farewell = report.end.outcome().map(|outcome| results(outcome, &report.names));
            let lingers = farewell.is_some() && !self.was_signalled;
            next = tokio::select! {
                next = terminal.close(farewell.unwrap_or_default(), lingers) => next,
                () = tokio::time::sleep(LAST_WORDS), if self.was_signalled => return Ok(next),
                () = self.signals.next() => return Ok(next),
            };
        }
        self.sum_up(report, way_back).map(|()| next)
    }

    fn sum_up(&self, report: &Report, way_back: &str) -> Result<(), Failure> {
        for forfeit in report
            .forfeits
            .iter()
            .filter(|it| it.explanation.reason.is_some() || it.explanation.hint.is_some())
        {
            let (name, cause) = (report.names.of(forfeit.seat), forfeit.cause.phrase());
            output::note(
                Text::from(format!("{name} {cause}:\n{}", forfeit.explanation))
                    .to_string()
                    .trim_end(),
            );
        }
        if self.wants_json {
            output::print_json(self.game, report);
        }
        match &report.end {
            End::Decided(_) if !self.wants_json => {
                let journal = report.journal.as_deref().map(output::quoted);
                journal.inspect(|path| {
                    output::note(format_args!("See it again: {} replay {path}", output::program()))
                });
            }
            End::Decided(_) => {}
            End::Suspended => output::note(way_back),
            End::Expired => {
                return Err(Failure::because(
                    "the match expired, since nobody took its free seats",
                ));
            }
            End::Failed(reason) => {
                return Err(Failure::because(format!("the game failed, so nobody won: {reason}")));
            }
            End::Interrupted(reason) => {
                if report.journal.is_some() {
                    output::note(way_back);
                }
                return Err(Failure::because(reason));
            }
        }
        Ok(())
    }
}
