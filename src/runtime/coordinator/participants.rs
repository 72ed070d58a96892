use std::ops::{Index, IndexMut};
use std::sync::Arc;
use std::time::Duration;

use actix::Recipient;

use super::seat_state::{Participant, SeatState};
use crate::journal::{ActionDetails, SeatRecord, TokenHash};
use crate::model::{Name, Names, Presence, Seat, Seats, Viewer};
use crate::runtime::{
    Absence, SeatPlan, SessionId, SharedEncoding, Subscription, ToPlayer, Update, Viewers,
};

/// Everyone in a match: its seats and its spectators.
pub struct Participants {
    seats: Vec<SeatState>,
    spectators: Vec<Participant>,
    last_session: SessionId,
    /// False if no seat can ever forfeit by waiting.
    pub has_deadlines: bool,
}

impl Participants {
    pub fn new(plans: Vec<SeatPlan>, absence: Absence) -> Self {
        let has_deadlines =
            absence != Absence::Claimable || plans.iter().any(|plan| plan.record.clock.is_some());
        let seats = plans.into_iter().map(|plan| SeatState::new(plan, absence)).collect();
        Self { seats, spectators: Vec::new(), last_session: SessionId::default(), has_deadlines }
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::all(self.seats.len())
    }

    pub fn is_full(&self) -> bool {
        self.seats.iter().all(|seat| seat.presence().is_some())
    }

    pub fn is_watched(&self) -> bool {
        !self.spectators.is_empty()
    }

    /// A free seat has no name.
    pub fn names(&self) -> Names {
        self.seats.iter().map(|seat| seat.record.filled_name().cloned()).collect()
    }

    pub fn seat_held_by(&self, token: TokenHash) -> Option<Seat> {
        self.seats().find(|&seat| self[seat].record.token_hash == Some(token))
    }

    /// Gives a free seat to `token`, and returns the player's name, made unique.
    pub fn fill(&mut self, seat: Seat, name: Option<Name>, token: TokenHash) -> Name {
        let wanted = name.or_else(|| self[seat].default_name.clone());
        let names = self.names();
        let name =
            wanted.unwrap_or_else(|| Name::of_seat(seat)).made_unique(|name| names.contains(name));
        let record = &mut self[seat].record;
        (record.name, record.token_hash) = (Some(name.clone()), Some(token));
        name
    }

    pub fn new_session(
        &mut self,
        recipient: Recipient<ToPlayer>,
        subscription: Subscription,
    ) -> Participant {
        self.last_session = self.last_session.next();
        Participant { session: self.last_session, subscription, recipient }
    }

    /// Tells the newcomer who is missing, and the others that it has come. Returns the session that
    /// it replaces.
    pub fn join(&mut self, newcomer: Participant, viewer: Viewer) -> Option<Participant> {
        for other in self.seats().filter(|&other| Viewer::Seat(other) != viewer) {
            if matches!(self[other].presence(), Some(Presence::Silent | Presence::Gone)) {
                newcomer.send(self.presence_of(other));
            }
        }
        let Viewer::Seat(seat) = viewer else {
            self.spectators.push(newcomer);
            return None;
        };
        let replaced = self[seat].connect(newcomer);
        self.announce_presence(seat);
        replaced
    }

    /// Ends a session, and returns it. A player's seat is kept for it.
    pub fn leave(&mut self, viewer: Viewer, session: SessionId) -> Option<Participant> {
        let Viewer::Seat(seat) = viewer else {
            return self.spectators.extract_if(.., |other| other.session == session).next();
        };
        let player = self[seat].disconnect();
        self.announce_presence(seat);
        player
    }

    /// Sends everyone a last message, and ends their sessions.
    pub fn remove_all(&mut self, last_message: &ToPlayer) {
        let connected = self.seats.iter_mut().filter(|seat| seat.player().is_some());
        let players = connected.filter_map(SeatState::disconnect);
        for participant in players.chain(self.spectators.drain(..)) {
            participant.send(last_message.clone());
        }
    }

    pub fn set_silent(&mut self, seat: Seat, is_silent: bool) {
        self[seat].set_silent(is_silent);
        self.announce_presence(seat);
    }

    pub fn set_timed(&mut self, is_timed: bool) {
        for seat in &mut self.seats {
            seat.set_timed(is_timed);
        }
    }

    /// None for a session that has ended.
    pub fn viewer_of(&self, session: SessionId) -> Option<Viewer> {
        self.iter()
            .find(|(_, participant)| participant.session == session)
            .map(|(viewer, _)| viewer)
    }

    pub fn send(&self, session: SessionId, message: ToPlayer) {
        if let Some((_, participant)) = self.iter().find(|(_, it)| it.session == session) {
            participant.send(message);
        }
    }

    pub fn shows_output(&self) -> bool {
        self.output_subscribers().next().is_some()
    }

    /// A remote player's note is never shown, since the host may be its opponent.
    pub fn show_output(&self, details: &ActionDetails) {
        if !details.output.is_empty() && self[details.seat].record.player != SeatRecord::REMOTE {
            for subscriber in self.output_subscribers() {
                subscriber.send(ToPlayer::Output(Arc::new(details.clone())));
            }
        }
    }

    fn output_subscribers(&self) -> impl Iterator<Item = &Participant> {
        self.iter().map(|(_, it)| it).filter(|it| it.subscription == Subscription::WithOutput)
    }

    /// Everyone, for a start or a forfeit.
    pub fn all_viewers(&self) -> Viewers {
        self.viewers(|_| true)
    }

    /// Those who want every action and tick, and those whom it prompts.
    pub fn subscribed_viewers(&self) -> Viewers {
        self.viewers(|player| player.subscription != Subscription::Prompts)
    }

    /// Sends an update to a viewer's sessions, or to `only` one. A seat also gets its new prompt.
    pub fn publish(
        &mut self,
        viewer: Viewer,
        update: Update,
        prompt_id: impl FnOnce(Seat) -> u64,
        only: Option<SessionId>,
    ) {
        let is_wanted = |it: &Participant| only.is_none_or(|only| only == it.session);
        match viewer {
            Viewer::Seat(seat) if self[seat].player().is_some_and(is_wanted) => {
                let prompt = self[seat].take_unsent_prompt(prompt_id(seat));
                let clocks = self.clocks_for(self[seat].player());
                self[seat].send(ToPlayer::Update(Update { prompt, clocks, ..update }));
            }
            Viewer::Seat(_) => {}
            Viewer::Spectator => {
                let encoding = (self.spectators.len() > 1).then(SharedEncoding::default);
                let update =
                    Update { encoding, clocks: self.clocks_for(&self.spectators), ..update };
                for spectator in self.spectators.iter().filter(|it| is_wanted(it)) {
                    spectator.send(ToPlayer::Update(update.clone()));
                }
            }
        }
    }

    /// Opens a prompt for each seat that is to act and has none, and closes all others.
    pub fn set_prompts(&mut self, to_act: Seats, actions: u64) {
        for (seat, state) in self.seats().zip(&mut self.seats) {
            if to_act.contains(seat) { state.open_prompt(actions) } else { state.close_prompt() }
        }
    }

    /// The seats that have an open prompt and have not answered it.
    pub fn unanswered(&self) -> Seats {
        self.seats()
            .filter(|&seat| self[seat].prompted_at().is_some() && !self[seat].has_answer())
            .collect()
    }

    fn clocks_for<'a>(
        &self,
        receivers: impl IntoIterator<Item = &'a Participant>,
    ) -> Option<Arc<[Option<Duration>]>> {
        let is_wanted = receivers.into_iter().any(|it| it.subscription == Subscription::WithClocks);
        let clocks = || self.seats.iter().map(SeatState::time_left);
        (is_wanted && clocks().any(|left| left.is_some())).then(|| clocks().collect())
    }

    fn viewers(&self, wants: impl Fn(&Participant) -> bool) -> Viewers {
        let seats = self.seats().filter(|&seat| self[seat].player().is_some_and(&wants)).collect();
        Viewers { seats, spectator: self.is_watched(), and_next: true }
    }

    fn iter(&self) -> impl Iterator<Item = (Viewer, &Participant)> {
        let players =
            self.seats().filter_map(|seat| Some((Viewer::Seat(seat), self[seat].player()?)));
        players.chain(self.spectators.iter().map(|spectator| (Viewer::Spectator, spectator)))
    }

    fn presence_of(&self, seat: Seat) -> ToPlayer {
        let name = self[seat].record.name.clone().unwrap_or_else(|| Name::of_seat(seat));
        ToPlayer::Presence { seat, name, state: self[seat].presence().unwrap_or(Presence::Gone) }
    }

    fn announce_presence(&self, seat: Seat) {
        for (_, other) in self.iter().filter(|(viewer, _)| *viewer != Viewer::Seat(seat)) {
            other.send(self.presence_of(seat));
        }
    }
}

impl Index<Seat> for Participants {
    type Output = SeatState;

    fn index(&self, seat: Seat) -> &SeatState {
        &self.seats[seat.index()]
    }
}

impl IndexMut<Seat> for Participants {
    fn index_mut(&mut self, seat: Seat) -> &mut SeatState {
        &mut self.seats[seat.index()]
    }
}
