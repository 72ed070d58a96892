use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Network;
use super::human::is_held;
use super::network_status::NetworkStatus;
use crate::erased::AnyAction;
use crate::journal::{ActionDetails, MatchId};
use crate::model::{Name, Outcome, Presence, Seat, Seats, Viewer};
use crate::runtime::{
    CoordinatorHandle, LinkStatus, Prompt, RejectReason, Rejection, Request, Seated, ToPlayer,
    Update,
};
use crate::text::{Narration, Narrator, Text};

/// One player's or spectator's side of a match. It turns the match's messages into [`PersonEvent`]s
/// for a front end to show, and sends the person's requests.
pub struct Person {
    pub narrator: Narrator,
    /// False for a spectator, who may still be shown a seat's view.
    is_player: bool,
    /// How this front end lets the person quit or claim the win.
    claim_hint: &'static str,
    network: Option<NetworkStatus>,
    coordinator: Option<CoordinatorHandle>,
    forfeited: Seats,
    prompt: Option<Prompt>,
    /// When the clock runs out, once it has been started.
    pub deadline: Option<Instant>,
    /// The time of the person's actions after the first, as the journal counts it. None before that.
    pub played: Option<Duration>,
    /// When the person was shown the open prompt.
    shown_at: Option<Instant>,
    pub pending: Option<Pending>,
    /// It is shown with the next update.
    output: Vec<Arc<ActionDetails>>,
    events: VecDeque<PersonEvent>,
}

/// A request that the coordinator has not answered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pending {
    Action,
    Forfeit,
}

pub enum PersonEvent {
    /// It comes again after each reconnection.
    Seated {
        id: MatchId,
        is_first: bool,
    },
    Step(Step),
    /// Text that anyone may see.
    Announcement(Text),
    /// The pending request is answered. The text says why it was refused, if it was.
    Reply(Text),
    /// The outcome, if the match was decided.
    Ended(Option<Outcome>),
}

/// One update, as one viewer sees it.
pub struct Step {
    pub viewer: Viewer,
    /// The same for all viewers.
    pub number: u64,
    pub narration: Narration,
    /// What agents wrote about its actions, if that was asked for.
    pub output: Vec<(Seat, Text)>,
    pub is_public: bool,
    pub is_first: bool,
    pub to_act: Seats,
    pub had_prompt: bool,
    pub prompt: PromptChange,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PromptChange {
    Opened,
    StillOpen,
    Closed,
}

impl Person {
    pub fn new(
        narrator: Narrator,
        is_player: bool,
        network: Option<Network>,
        claim_hint: &'static str,
    ) -> Self {
        Self {
            narrator,
            is_player,
            claim_hint,
            network: network.map(NetworkStatus::new),
            coordinator: None,
            forfeited: Seats::NONE,
            prompt: None,
            deadline: None,
            played: None,
            shown_at: None,
            pending: None,
            output: Vec::new(),
            events: VecDeque::new(),
        }
    }

    /// The seat that this person plays.
    pub fn seat(&self) -> Option<Seat> {
        self.narrator.viewer.seat().filter(|_| self.is_player)
    }

    pub fn name(&self) -> Option<Name> {
        self.seat().map(|seat| self.narrator.names.of(seat))
    }

    pub fn prompt(&self) -> Option<Prompt> {
        self.prompt
    }

    pub fn has_started(&self) -> bool {
        self.narrator.observation().is_some()
    }

    pub fn is_over(&self) -> bool {
        self.has_started() && self.narrator.to_act().is_empty()
    }

    pub fn is_networked(&self) -> bool {
        self.network.is_some()
    }

    /// Whether the match runs on another host.
    pub fn is_client(&self) -> bool {
        self.network.as_ref().is_some_and(NetworkStatus::is_client)
    }

    /// Whether a request cannot reach the host now.
    pub fn is_offline(&self) -> bool {
        self.network.as_ref().is_some_and(NetworkStatus::is_offline)
    }

    /// None until the person is seated, and in a match with no remote seats.
    pub fn status_line(&self) -> Option<String> {
        self.coordinator.as_ref()?;
        Some(self.network.as_ref()?.line(&self.narrator))
    }

    /// As [`status_line`](Self::status_line), in plain words. It is empty if there is nothing to say.
    pub fn plain_status(&self) -> Option<String> {
        self.coordinator.as_ref()?;
        Some(self.network.as_ref()?.plain_line(&self.narrator))
    }

    pub fn next_event(&mut self) -> Option<PersonEvent> {
        self.events.pop_front()
    }

    /// Sends a request that needs no answer.
    pub fn send(&self, request: Request) {
        if let Some(coordinator) = &self.coordinator {
            coordinator.send(request);
        }
    }

    /// Answers the open prompt of a turn-based game.
    pub fn act(&mut self, action: AnyAction) {
        if let Some(Prompt { id, .. }) = self.prompt {
            self.stop_timer();
            self.request(Request::Act { id, action: Ok(action) }, Pending::Action);
        }
    }

    pub fn resign(&mut self) {
        self.stop_timer();
        self.request(Request::Resign, Pending::Forfeit);
    }

    pub fn claim(&mut self) {
        self.request(Request::Claim, Pending::Forfeit);
    }

    /// Starts the clock of the open prompt, which the person is now shown.
    pub fn start_clock(&mut self) {
        if let Some(prompt) =
            self.prompt.filter(|it| is_held(it, self.narrator.spec.is_real_time()))
        {
            let now = Instant::now();
            self.deadline = prompt.time_left.and_then(|left| now.checked_add(left));
            self.shown_at.get_or_insert(now);
            self.send(Request::RunClock);
        }
    }

    /// As `played`, with the time spent on the open prompt.
    pub fn timer(&self, now: Instant) -> Option<Duration> {
        let shown = self.shown_at.map_or(Duration::ZERO, |since| now - since);
        self.played.map(|played| played.saturating_add(shown))
    }

    fn stop_timer(&mut self) {
        self.played = Some(self.timer(Instant::now()).unwrap_or_default());
        self.shown_at = None;
    }

    pub fn handle(&mut self, message: ToPlayer) {
        match message {
            ToPlayer::Seated(seated) => self.on_seated(seated),
            ToPlayer::Presence { seat, name, state } => self.on_presence(seat, name, state),
            ToPlayer::Update(update) => self.on_update(update),
            ToPlayer::Output(details) => {
                // It may give away what an opponent hides, or a companion knows.
                self.send(Request::UsedHint);
                self.output.push(details);
            }
            ToPlayer::InputAccepted => {}
            // A new prompt follows, and answers the request.
            ToPlayer::Rejected(Rejection::Action {
                reason: RejectReason::Stale, message, ..
            }) => {
                self.announce(Text::warning(message));
            }
            ToPlayer::Rejected(Rejection::Action { message, .. } | Rejection::Request(message)) => {
                self.reply(Text::warning(message));
            }
            ToPlayer::Link(link) => self.on_link(link),
            ToPlayer::Over(over) => self.on_end(over.outcome),
            ToPlayer::Removed(_) => self.on_end(None),
        }
    }

    fn on_seated(&mut self, Seated { id, viewer, names, coordinator, .. }: Seated) {
        let is_first = self.coordinator.replace(coordinator).is_none();
        (self.narrator.viewer, self.narrator.names) = (viewer, names);
        // After a reconnection the host says again who is away.
        if let Some(network) = &mut self.network {
            network.clear_presence();
        }
        self.events.push_back(PersonEvent::Seated { id, is_first });
    }

    fn on_update(&mut self, update: Update) {
        let Update { observation, is_public, forfeit, to_act, actions, accepted, prompt, .. } =
            update;
        let (viewer, is_real_time) = (self.narrator.viewer, self.narrator.spec.is_real_time());
        let is_to_act = viewer.seat().is_some_and(|seat| to_act.contains(seat));
        let had_prompt = self.prompt.is_some();
        let open = self.prompt.filter(|open| is_to_act && (is_real_time || accepted <= open.id));
        let change = match (prompt, open) {
            (Some(_), _) => PromptChange::Opened,
            (None, Some(_)) => PromptChange::StillOpen,
            (None, None) => PromptChange::Closed,
        };
        self.prompt = prompt.or(open);
        self.deadline = self.deadline.filter(|_| change == PromptChange::StillOpen);
        if let Some((seat, _)) = forfeit {
            self.forfeited = self.forfeited.with(seat);
        }

        let is_answered = match self.pending {
            Some(Pending::Action) => change != PromptChange::StillOpen,
            Some(Pending::Forfeit) => forfeit.is_some() || !observation.has_events(),
            None => false,
        };
        let is_first = !self.has_started();
        let output = self.output.drain(..).map(|it| self.narrator.describe(&it)).collect();
        self.events.push_back(PersonEvent::Step(Step {
            output,
            viewer,
            number: actions + self.forfeited.len() as u64,
            narration: self.narrator.narrate(observation, forfeit, to_act),
            is_public,
            is_first,
            to_act,
            had_prompt,
            prompt: change,
        }));
        if is_answered {
            self.reply(Text::new());
        }
    }

    fn on_presence(&mut self, seat: Seat, name: Name, state: Presence) {
        let is_new = self.narrator.names.get(seat) != Some(&name);
        self.narrator.names.set(seat, Some(name.clone()));
        let can_claim = self.is_player && self.has_started() && !self.forfeited.contains(seat);
        let Some(network) = self.network.as_mut().filter(|network| network.is_remote(seat)) else {
            return;
        };
        match (network.set_presence(seat, state), state) {
            (_, Presence::Connected) if is_new => self.announce(format!("{name} has joined.")),
            (Some(Presence::Gone), Presence::Connected) => {
                self.announce(format!("{name} is back."))
            }
            (_, Presence::Gone) if can_claim => {
                let hint = self.claim_hint;
                self.announce(Text::warning(format!(
                    "{name} has disconnected; you can wait, {hint}"
                )));
            }
            _ => {}
        }
    }

    fn on_link(&mut self, link: LinkStatus) {
        let was_offline = self.is_offline();
        let Some(network) = &mut self.network else { return };
        network.link = link;
        if !was_offline {
            if link.host == Presence::Gone {
                self.announce(Text::warning("the connection to the host is lost; reconnecting"));
            }
            self.warn_if_offline();
        } else if link.host == Presence::Connected {
            self.announce("The host is back.");
        }
    }

    fn on_end(&mut self, outcome: Option<Outcome>) {
        if self.pending.take() == Some(Pending::Action) {
            let warning = "your last action was not confirmed, and may be asked again";
            self.announce(Text::warning(warning));
        }
        self.events.push_back(PersonEvent::Ended(outcome));
    }

    fn request(&mut self, request: Request, pending: Pending) {
        self.send(request);
        self.pending = Some(pending);
        self.warn_if_offline();
    }

    fn warn_if_offline(&mut self) {
        if self.pending.is_some() && self.is_offline() {
            let warning = "the host is not answering; your action is kept until it is back";
            self.announce(Text::warning(warning));
        }
    }

    fn announce(&mut self, text: impl Into<Text>) {
        self.events.push_back(PersonEvent::Announcement(text.into()));
    }

    fn reply(&mut self, text: Text) {
        self.pending = None;
        self.events.push_back(PersonEvent::Reply(text));
    }
}
