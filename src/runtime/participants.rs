use std::ops::{Index, IndexMut};

use super::board::Viewers;
use super::seat_state::{Participant, SeatState};
use super::{Order, SessionId, Subscription, ToPlayer};
use crate::journal::TokenHash;
use crate::model::{Game, Name, Names, Presence, Seat, Seats, Viewer};

/// Everyone at a match: its seats and its spectators.
pub struct Table<G: Game> {
    chairs: Vec<SeatState<G>>,
    pub spectators: Vec<Participant<G>>,
}

impl<G: Game> Table<G> {
    pub fn new(chairs: Vec<SeatState<G>>) -> Self {
        Self { chairs, spectators: Vec::new() }
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<G> {
        Seat::all(self.chairs.len())
    }

    pub fn is_full(&self) -> bool {
        self.chairs.iter().all(|chair| chair.presence().is_some())
    }

    /// With none for a seat that nobody has taken.
    pub fn names(&self) -> Names {
        let name = |chair: &SeatState<G>| chair.record.filled_name().cloned();
        self.chairs.iter().map(name).collect()
    }

    /// What to call a player who takes `seat`, given the name that it brings.
    pub fn name_for(&self, seat: Seat, brought: Option<Name>) -> Name {
        let wanted = brought.or_else(|| self[seat].given_name.clone());
        let names = self.names();
        wanted.unwrap_or_else(|| Name::of_seat(seat)).made_unique(|name| names.contains(name))
    }

    pub fn seat_held_by(&self, token: TokenHash) -> Option<Seat> {
        self.seats().find(|&seat| self[seat].record.token_hash == Some(token))
    }

    fn participants(&self) -> impl Iterator<Item = (Viewer, &Participant<G>)> {
        let players =
            self.seats().filter_map(|seat| Some((Viewer::Seat(seat), self[seat].player()?)));
        players.chain(self.spectators.iter().map(|spectator| (Viewer::Spectator, spectator)))
    }

    /// None for a session whose stay has ended.
    pub fn find(&self, session: SessionId) -> Option<(Viewer, &Participant<G>)> {
        self.participants().find(|(_, participant)| participant.session == session)
    }

    /// The viewers who pay at least this much subscription.
    pub fn viewers(&self, subscription: Subscription) -> Viewers {
        let wants = |player: &Participant<G>| {
            subscription == Subscription::Prompts || player.subscription == Subscription::All
        };
        let seats = self.seats().filter(|&seat| self[seat].player().is_some_and(wants)).collect();
        Viewers { seats, spectator: !self.spectators.is_empty() }
    }

    /// What to tell others of a seat.
    pub fn presence_of(&self, seat: Seat) -> ToPlayer<G> {
        let chair = &self[seat];
        let name = chair.record.name.clone().unwrap_or_else(|| Name::of_seat(seat));
        ToPlayer::Presence { seat, name, state: chair.presence().unwrap_or(Presence::Gone) }
    }

    pub fn announce_presence(&self, seat: Seat) {
        for (_, other) in self.participants().filter(|(viewer, _)| *viewer != Viewer::Seat(seat)) {
            other.tell(self.presence_of(seat));
        }
    }

    /// Sends everyone a last message and lets them go.
    pub fn dismiss_all(&mut self, farewell: impl Fn() -> ToPlayer<G>) {
        let players = self.chairs.iter_mut().filter(|chair| chair.player().is_some());
        for participant in players.filter_map(SeatState::release).chain(self.spectators.drain(..)) {
            participant.tell(farewell());
        }
    }

    /// Opens a prompt for each seat that is to act and has none, and closes all others.
    pub fn prompt(&mut self, to_act: Seats, actions: u64) {
        for (seat, chair) in Seat::all(Seat::LIMIT).zip(&mut self.chairs) {
            if to_act.contains(seat) { chair.open_prompt(actions) } else { chair.close_prompt() }
        }
    }

    pub fn set_timed(&mut self, is_timed: bool) {
        self.chairs.iter_mut().for_each(|chair| chair.set_timed(is_timed));
    }

    /// The seats that have an open prompt and have not answered it.
    pub fn owing(&self) -> Seats {
        self.seats()
            .filter(|&seat| self[seat].prompted_at().is_some() && !self[seat].has_answer())
            .collect()
    }

    /// The seat whose answer applies next, if that answer has come.
    pub fn next_answer(&self, order: Order) -> Option<Seat> {
        let prompted = self.seats().filter_map(|seat| Some((self[seat].prompted_at()?, seat)));
        let in_line = prompted.filter(|&(_, seat)| order == Order::Seat || self[seat].has_answer());
        in_line.min().map(|(_, seat)| seat).filter(|&seat| self[seat].has_answer())
    }
}

impl<G: Game> Index<Seat> for Table<G> {
    type Output = SeatState<G>;

    fn index(&self, seat: Seat) -> &SeatState<G> {
        &self.chairs[seat.index()]
    }
}

impl<G: Game> IndexMut<Seat> for Table<G> {
    fn index_mut(&mut self, seat: Seat) -> &mut SeatState<G> {
        &mut self.chairs[seat.index()]
    }
}
