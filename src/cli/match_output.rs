//! What the user sees of one match, from its start to the last line printed.

use std::time::Duration;

use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

use super::signals::Signals;
use super::{Failure, output};
use crate::model::Names;
use crate::runtime::{End, JoinKind, JoinMatch, Report, Subscription, ToPlayer, channel};
use crate::text::{ScoreText, Series, Text, results, shell_quoted};
use crate::tui::{DisplayMode, Ending, Next, RematchDisplay, SessionOptions, TerminalSession};

/// How long a blocked terminal may delay a process that was told to stop.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

pub struct MatchOutput {
    wants_json: bool,
    game: &'static str,
    score_text: ScoreText,
    /// The lines on records that follow the result.
    pub records: Vec<String>,
    terminal: Option<TerminalSession>,
    /// With no terminal, resolves once the agents' output is all printed.
    printed: Option<oneshot::Receiver<()>>,
    quit: CancellationToken,
}

impl MatchOutput {
    pub fn new(wants_json: bool) -> Self {
        Self {
            wants_json,
            game: "",
            score_text: |score| score.to_string(),
            records: Vec::new(),
            terminal: None,
            printed: None,
            quit: CancellationToken::new(),
        }
    }

    /// Opens the terminal, unless only JSON is wanted. Returns those who join the match from it.
    pub fn open(&mut self, display: DisplayMode, options: SessionOptions) -> Vec<JoinMatch> {
        self.game = options.frontend.spec.name;
        self.score_text = options.frontend.score_text();
        let shows_output = options.shows_output;
        if self.wants_json && options.players.is_empty() {
            return Vec::from_iter(shows_output.then(|| self.print_agent_output()));
        }
        let (terminal, mut people) = TerminalSession::open(display, options, self.quit.clone());
        self.terminal = Some(terminal);
        for person in people.iter_mut().filter(|_| shows_output) {
            person.subscription = Subscription::WithOutput;
        }
        people
    }

    /// A spectator that prints the agents' output to standard error, on a thread of its own.
    fn print_agent_output(&mut self) -> JoinMatch {
        let ((player, mut inbox), (on_done, printed)) = (channel(), oneshot::channel());
        self.printed = Some(printed);
        std::thread::spawn(move || {
            let mut names = Names::default();
            while let Some(message) = inbox.blocking_recv() {
                match message {
                    ToPlayer::Seated(seated) => names = seated.names,
                    ToPlayer::Output(details) => {
                        let text = Text::from(details.describe(&names).to_string());
                        output::note(text.to_string().trim_end());
                    }
                    ToPlayer::Over(_) | ToPlayer::Removed(_) => break,
                    _ => {}
                }
            }
            on_done.send(())
        });
        JoinMatch { player, kind: JoinKind::Watch, subscription: Subscription::WithOutput }
    }

    pub fn rematch_display(&self) -> Option<RematchDisplay> {
        self.terminal.as_ref().map(TerminalSession::rematch_display)
    }

    /// Resolves when a person or a signal asks to save and quit.
    pub fn shutdown<'a>(&self, signals: &'a mut Signals) -> impl Future + use<'a> {
        signals.or(self.quit.clone().cancelled_owned())
    }

    /// Shows how the match ended, and adds it to `series`. `resume_hint` says how to continue one that
    /// is not over.
    pub async fn finish(
        mut self,
        mut report: Report,
        series: &mut Series,
        signals: &mut Signals,
        resume_hint: impl Fn(&Report) -> String,
    ) -> Result<Next, Failure> {
        let mut next = Next::Leave;
        let ending = report.end.outcome().map(|outcome| {
            series.add(outcome, &report.names);
            Ending {
                results: results(outcome, &report.names, self.score_text),
                records: std::mem::take(&mut self.records),
                series: series.score().filter(|_| series.played() > 1),
            }
        });
        if let Some(printed) = self.printed.take().filter(|_| !signals.was_caught) {
            signals.or(printed).await;
        }
        if let Some(terminal) = self.terminal.take() {
            let is_stopping = signals.was_caught;
            let may_ask = ending.is_some() && !is_stopping;
            let closed = tokio::select! {
                closed = terminal.close(ending.unwrap_or_default(), may_ask) => closed,
                () = tokio::time::sleep(CLOSE_TIMEOUT), if is_stopping => return Ok(next),
                () = signals.next() => return Ok(next),
            };
            match closed {
                Ok(choice) => next = choice,
                Err(why) if matches!(report.end, End::Suspended) && !is_stopping => {
                    report.end = End::Interrupted(why)
                }
                Err(_) => {}
            }
        }
        self.print_end(&report, &resume_hint(&report)).map(|()| next)
    }

    fn print_end(&self, report: &Report, resume_hint: &str) -> Result<(), Failure> {
        for forfeit in &report.forfeits {
            let explanation = &forfeit.explanation;
            if explanation.reason.is_some() || explanation.hint.is_some() {
                let (name, cause) = (report.names.of(forfeit.seat), forfeit.cause.phrase());
                output::note(
                    Text::from(format!("{name} {cause}:\n{explanation}")).to_string().trim_end(),
                );
            }
        }
        if self.wants_json {
            output::print_json(self.game, report);
        }
        match &report.end {
            End::Decided(_) => {
                if let Some(path) = report.journal.as_deref().filter(|_| !self.wants_json) {
                    let (command, path) = (output::command_name(), shell_quoted(path));
                    output::note(format_args!("Watch it again: {command} replay {path}"));
                }
                Ok(())
            }
            End::Suspended => {
                output::note(resume_hint);
                Ok(())
            }
            End::Expired => {
                Err(Failure::because("the match expired, since nobody took its free seats"))
            }
            End::Failed(why) => {
                Err(Failure::because(format!("the game failed, so nobody won: {why}")))
            }
            End::Interrupted(why) => {
                if report.journal.is_some() {
                    output::note(resume_hint);
                }
                Err(Failure::because(why))
            }
        }
    }
}
