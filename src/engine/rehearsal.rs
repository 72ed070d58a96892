//! Sending an agent the messages of a recorded match again.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::mpsc::UnboundedReceiver;

use super::cast::PlayerKind;
use super::lineup::PROGRAM_CLOCK;
use super::{Registration, RestoreError};
use crate::config::{ConfigError, SeatConfig};
use crate::journal::{Explanation, JournalError, ParsedJournal};
use crate::model::{Forfeit, Game, Seat, Viewer};
use crate::players::Child;
use crate::runtime::{
    CoordinatorHandle, Cue, Explainer, FromPlayer, MatchState, Over, Prompt, Replayed, Request,
    Seated, SessionId, ToPlayer, Update, mailbox,
};

/// How an agent answered a recorded match.
#[derive(Debug, Default)]
pub struct Rehearsal {
    /// For each prompt that it answered: what the journal has, and what it plays now.
    pub answers: Vec<(Option<String>, String)>,
    /// What would have made it forfeit at the next prompt.
    pub failure: Option<(Forfeit, Explanation)>,
    pub stderr: Option<String>,
}

/// One seat's side of a journal.
struct Script<G: Game> {
    position: MatchState<G>,
    updates: Vec<Update<G>>,
    /// By the id of the prompt.
    actions: Vec<Option<String>>,
}

impl<G: Game> Registration<G> {
    /// The match goes on as it was recorded, whatever the agent answers.
    pub(super) async fn send_again(
        &self,
        journal: &ParsedJournal,
        seat: Seat,
        agent: &SeatConfig,
    ) -> Result<Rehearsal, RestoreError> {
        let record = journal.seats()?[seat.index()].1;
        let clock = record.clock.unwrap_or(PROGRAM_CLOCK);
        let Script { position, updates, actions } =
            Script::read(self.opening(journal)?, journal, seat, record.clock)?;
        let mut agent = agent.clone();
        if agent.recorded_as() == record.player {
            agent.settings = record.settings.clone().into();
        }
        let PlayerKind::Agent(machine) = self.cast(&agent)?.kind else {
            return Err(ConfigError::new("only an agent can be checked")
                .at(&agent.player.origin)
                .into());
        };
        let child = agent.program.as_ref().map(Child::spawn);
        if let Some(child) = &child
            && let Err(failure) = child.greeting().await
        {
            return Ok(Rehearsal { failure: Some(failure), ..Rehearsal::default() });
        }

        let (player, _) = machine.start(journal.header.seed.player_rng(seat), None, child.clone());
        let (coordinator, mut requests) = mailbox();
        player.do_send(ToPlayer::Seated(Seated {
            id: journal.header.id.clone(),
            options: Arc::clone(&position.options),
            viewer: Viewer::Seat(seat),
            names: journal.names()?,
            coordinator: CoordinatorHandle::new(SessionId::default(), coordinator),
        }));
        let (mut rehearsal, mut explainer) = (Rehearsal::default(), None);
        for update in updates {
            let (view, prompt) = (Arc::clone(&update.view), update.prompt);
            player.do_send(ToPlayer::Update(update));
            let Some(Prompt { id, .. }) = prompt else { continue };
            match answer::<G>(&mut requests, &mut explainer, &view, id, clock).await {
                Ok(action) => {
                    player.do_send(ToPlayer::InputAccepted);
                    rehearsal.answers.push((actions.get(id as usize).cloned().flatten(), action));
                }
                Err((cause, mut explanation)) => {
                    explainer.iter().for_each(|explainer| explainer(cause, &mut explanation));
                    rehearsal.failure = Some((cause, explanation));
                    break;
                }
            }
        }
        let over = Over { outcome: position.outcome(), actions: position.counters.actions() };
        player.send(ToPlayer::Over(over)).await.ok();
        if let Some(child) = child {
            child.dismiss().await;
            rehearsal.stderr = child.stderr()();
        }
        Ok(rehearsal)
    }
}

impl<G: Game> Script<G> {
    fn read(
        opening: MatchState<G>,
        journal: &ParsedJournal,
        seat: Seat,
        time_left: Option<Duration>,
    ) -> Result<Self, JournalError> {
        let (mut updates, mut actions) = (Vec::new(), Vec::new());
        let (mut prompted, viewer) = (None, Viewer::Seat(seat));
        let position = opening.replay(journal, |Replayed { game, step, cue, counters }| {
            actions.extend(match &cue {
                Cue::Act(by, action) if *by == seat && cue.is_shown() => {
                    Some(Some(action.to_string()))
                }
                Cue::Tick => Some(counters.input(seat).map(ToString::to_string)),
                _ => None,
            });
            if !cue.is_shown() || counters.has_forfeited(seat) {
                return;
            }
            let id = counters.prompt_id(seat);
            let is_prompted = game.to_act().contains(seat) && prompted.replace(id) != Some(id);
            updates.push(Update {
                view: Arc::new(game.view(viewer)),
                events: step.events_for(viewer).cloned().collect(),
                is_public: step.is_public(),
                forfeit: cue.forfeit(),
                to_act: game.to_act(),
                actions: counters.actions(),
                accepted: id,
                prompt: is_prompted.then_some(Prompt { id, time_left }),
            });
        })?;
        Ok(Self { position, updates, actions })
    }
}

async fn answer<G: Game>(
    requests: &mut UnboundedReceiver<FromPlayer<G>>,
    explainer: &mut Option<Explainer>,
    view: &G::View,
    prompt: u64,
    clock: Duration,
) -> Result<String, (Forfeit, Explanation)> {
    let illegal = |text, reason| {
        (
            Forfeit::Illegal,
            Explanation { received: Some(text), reason: Some(reason), ..Explanation::default() },
        )
    };
    let answered = async {
        loop {
            return match requests.recv().await.map(|message| message.request) {
                Some(Request::Act { id, action: Ok(action) })
                    if id == prompt || G::TICK.is_some() =>
                {
                    let text = action.to_string();
                    G::check(view, &action)
                        .map(|()| text.clone())
                        .map_err(|why| illegal(text, why.to_string()))
                }
                Some(Request::Act { action: Err(it), .. }) => Err(illegal(it.text, it.reason)),
                Some(Request::Forfeit(cause, explanation)) => Err((cause, *explanation)),
                Some(Request::Resign) => Err((Forfeit::Resigned, Explanation::default())),
                Some(Request::Explainer(given)) => {
                    *explainer = Some(given);
                    continue;
                }
                Some(_) => continue,
                None => Err((Forfeit::Crash, Explanation::default())),
            };
        }
    };
    let late = (Forfeit::Timeout, Explanation { took: Some(clock), ..Explanation::default() });
    tokio::time::timeout(clock, answered).await.unwrap_or(Err(late))
}
