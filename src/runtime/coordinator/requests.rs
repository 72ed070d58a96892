//! What participants ask for. Nothing here touches the board: it only decides what is due.

use actix::{Context, Handler};

use super::{Coordinator, Due, Phase};
use crate::journal::ForfeitRecord;
use crate::model::{Forfeit, Game, Presence, Seat, Viewer};
use crate::runtime::{
    Absence, FromPlayer, InvalidAction, LeaveReason, RejectReason, Rejected, Request, SessionId,
    ToPlayer,
};

impl<G: Game> Handler<FromPlayer<G>> for Coordinator<G> {
    type Result = ();

    fn handle(
        &mut self,
        FromPlayer { session, request }: FromPlayer<G>,
        context: &mut Context<Self>,
    ) {
        let Some((viewer, _)) = self.table.find(session) else { return };
        let reply = match (request, viewer) {
            (Request::Act { id, action }, Viewer::Seat(seat))
                if G::TICK.is_some() && self.table[seat].prompted_at().is_some() =>
            {
                self.take_input(seat, id, action);
                None
            }
            (Request::Act { id, action }, _) => {
                self.take_answer(viewer, id, action).err().map(ToPlayer::Rejected)
            }
            (Request::Resign, _) => self.resign(viewer, session).err().map(declined),
            (Request::Claim, _) => self.claim(viewer).err().map(declined),
            (Request::Presence(Presence::Gone), _) => {
                self.see_off(viewer, session);
                None
            }
            (Request::GameFailed(panic), _) => {
                self.fail(panic);
                None
            }
            (Request::Pause(is_paused), _) => {
                self.is_paused = is_paused;
                None
            }
            (request, Viewer::Seat(seat)) => {
                self.note(seat, request);
                None
            }
            (_, Viewer::Spectator) => None,
        };
        if let Some(reply) = reply
            && let Some((_, participant)) = self.table.find(session)
        {
            participant.tell(reply);
        }
        self.advance(context);
    }
}

fn declined<G: Game>(reason: &str) -> ToPlayer<G> {
    ToPlayer::Declined(reason.into())
}

impl<G: Game> Coordinator<G> {
    fn take_answer(
        &mut self,
        viewer: Viewer,
        id: u64,
        action: Result<G::Action, InvalidAction>,
    ) -> Result<(), Rejected> {
        let reject =
            |refusal, message: &str| Err(Rejected { id, refusal, message: message.into() });
        let expected = viewer.seat().map_or(0, |seat| self.counters.accepted(seat));
        if id != expected && G::TICK.is_none() {
            return reject(RejectReason::Stale, &format!("the next action has id {expected}"));
        }
        let Viewer::Seat(seat) = viewer else {
            return reject(RejectReason::NotYourTurn, "a spectator cannot act");
        };
        let chair = &mut self.table[seat];
        if chair.has_answer() {
            reject(RejectReason::Stale, "that prompt is already answered")
        } else if chair.prompted_at().is_none() {
            reject(RejectReason::NotYourTurn, "it is not this seat's turn; wait for a prompt")
        } else {
            chair.answer(action);
            Ok(())
        }
    }

    fn resign(&mut self, viewer: Viewer, session: SessionId) -> Result<(), &'static str> {
        match self.contender(viewer).filter(|_| !self.frees_seats()) {
            Some(seat) => {
                self.ensure_playing()?;
                self.forfeit(ForfeitRecord::new(seat, Forfeit::Resigned));
            }
            None => {
                let leaver = self.see_off(viewer, session);
                leaver.inspect(|leaver| leaver.tell(ToPlayer::Removed(LeaveReason::Left)));
            }
        }
        Ok(())
    }

    fn claim(&mut self, viewer: Viewer) -> Result<(), &'static str> {
        self.ensure_playing()?;
        self.contender(viewer).ok_or("only a seat that still plays can claim the win")?;
        if self.policy.absence != Absence::Claimable {
            return Err("on this host a seat that stays away forfeits by itself; wait for that");
        }
        let is_gone = |&seat: &Seat| self.table[seat].presence() == Some(Presence::Gone);
        let playing = self.table.seats().filter(|&seat| !self.counters.has_forfeited(seat));
        let gone: Vec<_> = playing.filter(is_gone).collect();
        if gone.is_empty() {
            return Err("nobody is gone, so there is no win to claim");
        }
        for seat in gone {
            self.forfeit(ForfeitRecord::new(seat, Forfeit::Disconnected));
        }
        Ok(())
    }

    /// Takes a request that gets no reply.
    fn note(&mut self, seat: Seat, request: Request<G>) {
        match request {
            Request::HoldClock => self.table[seat].hold_clock(true),
            Request::RunClock => self.table[seat].hold_clock(false),
            Request::Presence(state) => {
                self.table[seat].set_silent(state == Presence::Silent);
                self.table.announce_presence(seat);
            }
            Request::Forfeit(cause, explanation) => {
                self.forfeit(ForfeitRecord { seat, cause, explanation: *explanation });
            }
            Request::Explainer(explainer) => self.table[seat].explainer = Some(explainer),
            Request::Act { .. }
            | Request::Resign
            | Request::Claim
            | Request::Pause(_)
            | Request::GameFailed(_) => {}
        }
    }

    /// The viewer's seat, unless it has forfeited.
    fn contender(&self, viewer: Viewer) -> Option<Seat> {
        viewer.seat().filter(|&seat| !self.counters.has_forfeited(seat))
    }

    fn ensure_playing(&self) -> Result<(), &'static str> {
        match self.phase {
            Phase::Playing => Ok(()),
            _ => Err("the match is not under way"),
        }
    }

    pub(super) fn forfeit(&mut self, mut record: ForfeitRecord) {
        if let Some(explainer) = &self.table[record.seat].explainer {
            explainer(record.cause, &mut record.explanation);
        }
        self.due.push_back(Due::Forfeit(Box::new(record)));
    }
}
