use super::capacity::Permit;
use super::workers::{Load, WorkerId};
use crate::engine::{JoinEndpoint, LaunchOptions, Match, PreparedMatch};
use crate::journal::{MatchId, TokenHash};
use crate::model::{Names, Seat, Seats};

/// What the lobby knows of one match.
pub struct Listing {
    pub(super) id: MatchId,
    pub(super) game: &'static str,
    pub(super) entrance: Entrance,
    pub(super) names: Names,
    pub(super) free: Seats,
    pub(super) tokens: Vec<(Seat, TokenHash)>,
    /// A server's matches are the lobby's to stop. The one match of `play` is not.
    pub(super) owned: Option<Match>,
    /// What a server's match counts against, until it ends.
    pub(super) burden: Option<(Vec<Permit>, Load)>,
}

/// The way into a match, and the thread that it runs on.
#[derive(Clone)]
pub struct Entrance {
    pub endpoint: JoinEndpoint,
    pub worker: WorkerId,
}

impl Listing {
    /// Starts a match on this thread, which is `worker`.
    pub fn start(
        prepared: PreparedMatch,
        venue: LaunchOptions<'_>,
        worker: WorkerId,
    ) -> (Self, Match) {
        let (id, game, seats) = (prepared.id.clone(), prepared.game, &prepared.seats);
        let names = seats.iter().map(|seat| seat.filled_name().cloned()).collect();
        let free = seats.iter().filter(|seat| seat.is_free()).map(|seat| seat.seat).collect();
        let tokens = seats.iter().filter_map(|seat| Some((seat.seat, seat.token_hash?))).collect();
        let (running, endpoint) = prepared.start(venue);
        let entrance = Entrance { endpoint, worker };
        (Self { id, game, entrance, names, free, tokens, owned: None, burden: None }, running)
    }
}
