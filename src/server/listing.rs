use std::net::IpAddr;

use actix::Recipient;

use super::address::MatchAddress;
use super::messages::ToSession;
use super::quota::{Permit, Quota};
use super::rematch::Rematch;
use super::workers::{Load, WorkerId};
use crate::engine::{LaunchOptions, PreparedMatch, Role};
use crate::journal::{MatchId, TokenHash};
use crate::model::{Names, Seat, Seats};
use crate::players::Attendance;
use crate::runtime::MatchHandle;
use crate::wire::from_host::{Error, Listed};

/// What the lobby knows of one match.
pub struct Listing {
    pub id: MatchId,
    pub game: &'static str,
    pub address: MatchAddress,
    pub names: Names,
    pub free: Seats,
    /// Whether its seats are only for the players of the match before it.
    pub is_rematch: bool,
    pub has_ended: bool,
    pub tokens: Vec<(Seat, TokenHash)>,
    pub rematch: Rematch,
    /// The lobby owns the matches that clients create. It does not own the host's own.
    pub handle: Option<MatchHandle>,
    /// Released when the match ends.
    pub resources: Option<Resources>,
}

/// What an unfinished match counts against.
pub struct Resources {
    pub permits: Vec<Permit>,
    pub _load: Load,
    /// None for a restored match.
    pub creator: Option<IpAddr>,
    /// The remote seats that still play. Without any, the match counts against `unattended`.
    pub remote: Seats,
    pub unattended: Quota,
}

impl Resources {
    /// Fails if only agents are left, and there is no room for another such match.
    pub fn on_seat_out(&mut self, seat: Seat) -> Result<(), Error> {
        let was_last = self.remote == seat.into();
        self.remote = self.remote.without(seat);
        if was_last {
            self.permits.push(self.unattended.take_for(self.creator)?);
        }
        Ok(())
    }
}

impl Listing {
    /// Starts a match on this thread, which is `worker`. `local` is the host's own terminal.
    pub fn launch(
        prepared: PreparedMatch,
        options: LaunchOptions<'_>,
        worker: WorkerId,
        attendance: Attendance,
        local: Option<Recipient<ToSession>>,
    ) -> (Self, MatchHandle) {
        let (id, game, seats) = (prepared.id.clone(), prepared.game.name(), &prepared.seats);
        let names = seats.iter().map(|seat| seat.filled_name().cloned()).collect();
        let free = seats.iter().filter(|seat| seat.is_free()).map(|seat| seat.seat).collect();
        let tokens = seats.iter().filter_map(|seat| Some((seat.seat, seat.token_hash?))).collect();
        let (remote, human) = (prepared.seats_of(Role::Remote), prepared.seats_of(Role::Human));
        let rematch = Rematch::new(prepared.template(), remote, human, local);
        let (handle, endpoint) = prepared.launch(options);
        let listing = Self {
            id,
            game,
            address: MatchAddress { endpoint, worker, attendance },
            names,
            free,
            is_rematch: false,
            has_ended: false,
            tokens,
            rematch,
            handle: None,
            resources: None,
        };
        (listing, handle)
    }

    /// For a seat that was left before the start. Returns the tokens that held it.
    pub fn free_seat(&mut self, seat: Seat) -> Vec<TokenHash> {
        self.names.set(seat, None);
        self.rematch.free_seat(seat);
        if !self.is_rematch {
            self.free = self.free.with(seat);
        }
        self.tokens.extract_if(.., |(held, _)| *held == seat).map(|(_, token)| token).collect()
    }

    pub fn listed(&self) -> Listed {
        let Self { id, game, names, free, .. } = self;
        Listed {
            id: id.to_string(),
            game: (*game).into(),
            players: names.clone(),
            free: free.len(),
        }
    }
}
