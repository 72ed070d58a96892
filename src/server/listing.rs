use super::capacity::Permit;
use super::workers::{Load, WorkerId};
use crate::engine::{JoinEndpoint, LaunchOptions, PreparedMatch};
use crate::journal::{MatchId, TokenHash};
use crate::model::{Names, Seat, Seats};
use crate::runtime::MatchHandle;

/// What the lobby knows of one match.
pub struct Listing {
    pub id: MatchId,
    pub game: &'static str,
    pub address: MatchAddress,
    pub names: Names,
    pub free: Seats,
    pub tokens: Vec<(Seat, TokenHash)>,
    /// The lobby owns the matches that clients create. It does not own a single match.
    pub handle: Option<MatchHandle>,
    /// Released when the match ends.
    pub resources: Option<Resources>,
}

/// Where a match is joined, and the thread that it runs on.
#[derive(Clone)]
pub struct MatchAddress {
    pub endpoint: JoinEndpoint,
    pub worker: WorkerId,
}

/// What an unfinished match counts against.
pub struct Resources {
    pub _permits: Vec<Permit>,
    pub _load: Load,
}

impl Listing {
    /// Starts a match on this thread, which is `worker`.
    pub fn launch(
        prepared: PreparedMatch,
        options: LaunchOptions<'_>,
        worker: WorkerId,
    ) -> (Self, MatchHandle) {
        let (id, game, seats) = (prepared.id.clone(), prepared.game.name(), &prepared.seats);
        let names = seats.iter().map(|seat| seat.filled_name().cloned()).collect();
        let free = seats.iter().filter(|seat| seat.is_free()).map(|seat| seat.seat).collect();
        let tokens = seats.iter().filter_map(|seat| Some((seat.seat, seat.token_hash?))).collect();
        let (handle, endpoint) = prepared.launch(options);
        let address = MatchAddress { endpoint, worker };
        (Self { id, game, address, names, free, tokens, handle: None, resources: None }, handle)
    }
}
