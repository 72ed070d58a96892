//! Players and spectators who come and go.

use actix::{AsyncContext, Context, Handler};

use super::{Coordinator, Due, Phase};
use crate::journal::{Record, TokenHash};
use crate::model::{Game, Name, Presence, Seat, Viewer};
use crate::runtime::seat_state::Participant;
use crate::runtime::{
    CoordinatorHandle, JoinKind, JoinMatch, LeaveReason, MatchEvent, Seated, SessionId, ToPlayer,
};

impl<G: Game> Handler<JoinMatch<G>> for Coordinator<G> {
    type Result = ();

    fn handle(&mut self, arrive: JoinMatch<G>, context: &mut Context<Self>) {
        self.last_session = SessionId(self.last_session.0 + 1);
        let JoinMatch { player, arrival, subscription } = arrive;
        let participant = Participant { session: self.last_session, subscription, mailbox: player };
        match self.place_for(arrival) {
            Ok(viewer) => self.admit(participant, viewer, context),
            Err(dismissal) => participant.tell(ToPlayer::Removed(dismissal)),
        }
        self.advance(context);
    }
}

impl<G: Game> Coordinator<G> {
    fn place_for(&mut self, arrival: JoinKind) -> Result<Viewer, LeaveReason> {
        let viewer = match arrival {
            JoinKind::Expected(seat) => Viewer::Seat(seat),
            JoinKind::Return(token) => {
                Viewer::Seat(self.table.seat_held_by(token).ok_or(LeaveReason::BadToken)?)
            }
            JoinKind::Join { seat, name, token } => {
                if matches!(self.phase, Phase::Seating { .. }) {
                    self.fill(seat, name, token);
                }
                Viewer::Seat(seat)
            }
            JoinKind::Watch => Viewer::Spectator,
        };
        match &self.phase {
            Phase::Ended(report) => report.end.dismissal().map_or(Ok(viewer), Err),
            _ => Ok(viewer),
        }
    }

    fn fill(&mut self, seat: Seat, name: Option<Name>, token: TokenHash) {
        let name = self.table.name_for(seat, name);
        let record = &mut self.table[seat].record;
        record.name = Some(name.clone());
        record.token_hash = Some(token);
        self.write_seat(seat);
        self.tell_owner(|id| MatchEvent::Filled(id, seat, name));
    }

    fn write_seat(&mut self, seat: Seat) {
        self.write([Record::Seat(Box::new(self.table[seat].record.clone()))]);
    }

    fn admit(&mut self, participant: Participant<G>, viewer: Viewer, context: &mut Context<Self>) {
        let session = participant.session;
        participant.tell(ToPlayer::Seated(Seated {
            id: self.id.clone(),
            options: self.options.clone(),
            viewer,
            names: self.table.names(),
            coordinator: CoordinatorHandle::new(session, context.address().recipient()),
        }));
        for other in self.table.seats().filter(|&other| Viewer::Seat(other) != viewer) {
            if matches!(self.table[other].presence(), Some(Presence::Silent | Presence::Gone)) {
                participant.tell(self.table.presence_of(other));
            }
        }
        match viewer {
            Viewer::Seat(seat) => {
                tracing::debug!(parent: &self.span, %seat, "seated");
                if let Some(replaced) = self.table[seat].occupy(participant) {
                    replaced.tell(ToPlayer::Removed(LeaveReason::Replaced));
                }
                self.table.announce_presence(seat);
            }
            Viewer::Spectator => self.table.spectators.push(participant),
        }
        if !matches!(self.phase, Phase::Seating { .. }) {
            self.due.push_back(Due::Show(session));
        }
    }

    /// Whether a player who leaves now gives up its seat for another to take.
    pub(super) fn frees_seats(&self) -> bool {
        matches!(self.phase, Phase::Seating { .. }) && self.counters.is_blank()
    }

    /// Lets a player or a spectator go, and returns it.
    pub(super) fn see_off(&mut self, viewer: Viewer, session: SessionId) -> Option<Participant<G>> {
        let Viewer::Seat(seat) = viewer else {
            return self.table.spectators.extract_if(.., |other| other.session == session).next();
        };
        tracing::debug!(parent: &self.span, %seat, "gone");
        let player = self.table[seat].release();
        self.table.announce_presence(seat);
        if self.frees_seats() {
            self.table[seat].vacate();
            self.write_seat(seat);
            self.tell_owner(|id| MatchEvent::Freed(id, seat));
        }
        player
    }
}
