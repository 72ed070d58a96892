//! Sending an agent the messages of a recorded match again.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::mpsc::UnboundedReceiver;

use crate::config::{ConfigError, SeatConfig};
use crate::engine::{GameEntry, PROGRAM_CLOCK, PlayerKind, Replay, ResolvedPlayer, ResumeError};
use crate::erased::Observation;
use crate::journal::{Explanation, JournalError, ParsedJournal, Record};
use crate::model::{Forfeit, Seat, Verdict, Viewer};
use crate::players::Child;
use crate::runtime::{
    Command, CoordinatorHandle, Explainer, FromPlayer, InvalidAction, Over, Request, Seated,
    ToPlayer, channel,
};

/// Why an agent gave no answer to a prompt.
#[derive(Debug)]
pub enum RerunFailure {
    /// It would have forfeited.
    Agent(Forfeit, Box<Explanation>),
    /// The host could not run it.
    Host(String),
}

impl RerunFailure {
    fn agent(cause: Forfeit, explanation: Explanation) -> Self {
        Self::Agent(cause, explanation.into())
    }
}

/// How an agent answered a recorded match.
#[derive(Debug, Default)]
pub struct Rerun {
    /// For each prompt that it answered: what the journal has, and what it plays now.
    pub answers: Vec<(Option<String>, String)>,
    /// What happened at the next prompt, if it did not reach the end.
    pub failure: Option<RerunFailure>,
    pub stderr: Option<String>,
}

impl Rerun {
    /// Sends `agent` what `seat` was sent. The match continues as recorded, whatever it answers.
    pub async fn run(
        game: &Arc<GameEntry>,
        journal: &ParsedJournal,
        seat: Seat,
        agent: &SeatConfig,
    ) -> Result<Self, ResumeError> {
        let record = journal.seats()?[seat.index()].1;
        let replay = Replay::new(game, journal)?;
        let end = replay.clone().finish()?;
        let mut agent = agent.clone();
        if agent.recorded_as() == record.player {
            agent.settings = record.settings.clone().into();
        }
        let PlayerKind::Agent(kind) = ResolvedPlayer::new(game, &agent)?.kind else {
            return Err(ConfigError::new("only an agent can be checked")
                .at(&agent.player.origin)
                .into());
        };
        let child = agent.program.as_ref().map(Child::spawn);
        if let Some(child) = &child {
            let failure = match child.wait_for_hello().await {
                Ok(failure) => failure.map(|(cause, why)| RerunFailure::agent(cause, why)),
                Err(fault) => Some(RerunFailure::Host(fault.to_string())),
            };
            if failure.is_some() {
                return Ok(Self { failure, ..Self::default() });
            }
        }

        let rng = journal.header.seed.player_rng(seat);
        let player = kind.start(game, seat, rng, None, child.clone(), None).player;
        let (coordinator, requests) = channel();
        player.do_send(ToPlayer::Seated(Seated {
            id: journal.header.id.clone(),
            options: end.options.clone(),
            viewer: Viewer::Seat(seat),
            names: journal.names()?,
            coordinator: CoordinatorHandle::proxy(coordinator),
        }));
        let mut answers = Answers {
            requests,
            explainer: None,
            is_real_time: game.spec.is_real_time(),
            clock: record.clock.unwrap_or(PROGRAM_CLOCK),
        };
        let mut rerun = Self::default();
        let mut steps = replay.steps(Viewer::Seat(seat));
        while let Some(step) = steps.next().transpose()? {
            let counters = &steps.replay.state().counters;
            let recorded = match &step.command {
                Command::Act(actor, action) if *actor == seat => Some(action),
                Command::Tick => counters.input(seat),
                _ => None,
            };
            if let Some((then @ None, _)) = rerun.answers.last_mut() {
                *then = recorded.map(ToString::to_string);
            }
            if counters.has_forfeited(seat) {
                break;
            }
            let (observation, prompt) = (step.update.observation.clone(), step.update.prompt);
            player.do_send(ToPlayer::Update(step.update));
            let Some(prompt) = prompt else { continue };
            match answers.next(&observation, prompt.id).await {
                Ok(action) => rerun.answers.push((None, action)),
                Err(failure) => {
                    rerun.failure = Some(failure);
                    break;
                }
            }
            player.do_send(ToPlayer::InputAccepted);
        }
        let over = Over { outcome: end.outcome(), actions: end.counters.actions() };
        player.send(ToPlayer::Over(over)).await.ok();
        if let Some(child) = child {
            child.stop().await;
            rerun.stderr = child.stderr()();
        }
        Ok(rerun)
    }
}

/// Reads an agent's requests in place of a coordinator.
struct Answers {
    requests: UnboundedReceiver<FromPlayer>,
    explainer: Option<Explainer>,
    is_real_time: bool,
    clock: Duration,
}

impl Answers {
    async fn next(
        &mut self,
        observation: &Observation,
        prompt: u64,
    ) -> Result<String, RerunFailure> {
        let late = Explanation { took: Some(self.clock), ..Explanation::default() };
        let answer = tokio::time::timeout(self.clock, self.read(observation, prompt)).await;
        let mut answer =
            answer.unwrap_or_else(|_| Err(RerunFailure::agent(Forfeit::Timeout, late)));
        if let Err(RerunFailure::Agent(cause, explanation)) = &mut answer
            && let Some(explainer) = &self.explainer
        {
            explainer(*cause, explanation);
        }
        answer
    }

    async fn read(
        &mut self,
        observation: &Observation,
        prompt: u64,
    ) -> Result<String, RerunFailure> {
        let illegal =
            |invalid: InvalidAction| RerunFailure::agent(Forfeit::Illegal, invalid.into());
        let unexplained = |cause| RerunFailure::agent(cause, Explanation::default());
        while let Some(FromPlayer { request, .. }) = self.requests.recv().await {
            match request {
                Request::Act { id, action: Ok(action) } if id == prompt || self.is_real_time => {
                    let text = action.to_string();
                    return match observation.check(&action) {
                        Ok(()) => Ok(text),
                        Err(why) => Err(illegal(InvalidAction { text, reason: why.to_string() })),
                    };
                }
                Request::Act { action: Err(invalid), .. } => return Err(illegal(invalid)),
                Request::Forfeit(cause, why) => return Err(RerunFailure::Agent(cause, why)),
                Request::Resign => return Err(unexplained(Forfeit::Resigned)),
                Request::SetExplainer(explainer) => self.explainer = Some(explainer),
                Request::HostFailed(why) => return Err(RerunFailure::Host(why)),
                _ => {}
            }
        }
        Err(unexplained(Forfeit::Crash))
    }
}

/// The agent's own seat if it has one, and among several the one for which it went worst.
pub fn likely_seat(
    journal: &ParsedJournal,
    agent: &SeatConfig,
) -> Result<Option<Seat>, JournalError> {
    let records = || journal.records.iter().map(|(_, record)| record);
    let forfeited = |seat| records().any(|it| matches!(it, Record::Forfeit(it) if it.seat == seat));
    let lost = |seat| {
        records().any(|record| {
            let Record::Over { outcome: Some(outcome) } = record else { return false };
            outcome.seats().any(|(it, entry)| it == seat && entry.standing.result == Verdict::Loss)
        })
    };
    let seats = journal.seats()?.into_iter().rev().map(|(_, record)| record);
    let worst = seats
        .max_by_key(|it| (it.player == agent.recorded_as(), forfeited(it.seat), lost(it.seat)));
    Ok(worst.map(|it| it.seat))
}
