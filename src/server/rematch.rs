use actix::Recipient;

use super::messages::ToSession;
use crate::engine::MatchTemplate;
use crate::model::{Names, Seat, Seats};
use crate::wire::Code;
use crate::wire::from_host::Error;

/// Who is still there for a rematch of one match, and who has asked for it.
pub struct Rematch {
    pub template: MatchTemplate,
    remote: Seats,
    /// The seats of the people at the host's own terminal.
    human: Seats,
    sessions: Vec<(Seat, Recipient<ToSession>)>,
    /// The host's own terminal, which is told all that a session is.
    local: Option<Recipient<ToSession>>,
    offered: Seats,
}

impl Rematch {
    pub fn new(
        template: MatchTemplate,
        remote: Seats,
        human: Seats,
        local: Option<Recipient<ToSession>>,
    ) -> Self {
        Self { template, remote, human, sessions: Vec::new(), local, offered: Seats::NONE }
    }

    /// An offer of the seat's earlier session is withdrawn, since only a session that has offered
    /// enters the new match.
    pub fn add_session(&mut self, seat: Seat, session: Recipient<ToSession>) {
        for (_, replaced) in self.sessions.extract_if(.., |(held, _)| *held == seat) {
            if self.offered.contains(seat) {
                let why = "another connection has joined with this seat's token";
                replaced.do_send(ToSession::RematchCancelled(Code::Replaced.because(why)));
            }
        }
        self.offered = self.offered.without(seat);
        self.sessions.push((seat, session));
    }

    pub fn free_seat(&mut self, seat: Seat) {
        self.sessions.retain(|(held, _)| *held != seat);
    }

    pub fn seat_of(&self, session: &Recipient<ToSession>) -> Option<Seat> {
        self.sessions.iter().find(|(_, it)| it == session).map(|(seat, _)| *seat)
    }

    /// Fails unless every remote player is still connected and has entered no other match.
    pub fn check_present(&self, names: &Names) -> Result<(), Error> {
        match self.remote.iter().find(|&seat| self.sessions.iter().all(|(it, _)| *it != seat)) {
            Some(seat) => Err(Code::NoSuchMatch.because(format!("{} has left", names.of(seat)))),
            None => Ok(()),
        }
    }

    /// Records the offer of a remote seat or, with none, of the people at the host. Once all have
    /// offered, returns who is to create the new match.
    pub fn offer(&mut self, remote: Option<Seat>) -> Option<&Recipient<ToSession>> {
        let seats = remote.map_or(self.human, Seats::from);
        let new: Seats = seats.iter().filter(|&seat| !self.offered.contains(seat)).collect();
        for seat in new.iter() {
            self.offered = self.offered.with(seat);
            let others = self.sessions.iter().filter(|(it, _)| *it != seat).map(|(_, it)| it);
            for other in others.chain(self.local.iter().filter(|_| remote.is_some())) {
                other.do_send(ToSession::RematchOffered(seat));
            }
        }
        let is_agreed = !new.is_empty() && self.is_agreed();
        let last = self.sessions.iter().find(|(seat, _)| Some(*seat) == remote).map(|(_, it)| it);
        self.local.as_ref().or(last).filter(|_| is_agreed)
    }

    pub fn offered(&self) -> Seats {
        self.offered
    }

    pub fn is_agreed(&self) -> bool {
        self.offered.len() == self.remote.len() + self.human.len()
    }

    /// Withdraws all offers, and tells everyone who knows of them why.
    pub fn cancel(&mut self, why: &Error) {
        let offered = std::mem::take(&mut self.offered);
        let waiting = self.sessions.iter().filter(|_| !offered.is_empty());
        for session in waiting.map(|(_, it)| it).chain(&self.local) {
            session.do_send(ToSession::RematchCancelled(why.clone()));
        }
    }

    /// Hands the sessions over to the new match.
    pub fn take_sessions(&mut self) -> Vec<(Seat, Recipient<ToSession>)> {
        self.offered = Seats::NONE;
        std::mem::take(&mut self.sessions)
    }
}
