//! The replays of a host's finished matches, made from their journals on the pool.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hyper::StatusCode;
use hyper::body::Bytes;

use super::response::{Encoding, JSON, Response, error};
use crate::journal::{JournalSummary, LogFolder, MatchId, Mode, ParsedJournal};
use crate::model::OutputLevel;
use crate::server::Gateway;
use crate::web::WebGame;
use crate::web::replay::{self, ReplayError};

/// For one replay, and for all that one address has yet to read.
const MAX_BYTES_PER_ADDRESS: usize = 64 << 20;
const MAX_BYTES: usize = 4 * MAX_BYTES_PER_ADDRESS;

/// By address, the size of the replays that are made and not yet sent.
type Unsent = Arc<Mutex<HashMap<IpAddr, usize>>>;

#[derive(Clone)]
pub struct Replays {
    games: Arc<[WebGame]>,
    folder: Option<LogFolder>,
    level: OutputLevel,
    unsent: Unsent,
}

#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("This host keeps no journals, so it has no replays.")]
    NoJournals,
    #[error("This host has no finished match with that id. Check the link.")]
    NotFound,
    #[error(
        "This match is too long to replay here. The host can save it with `playhouse replay --html`."
    )]
    TooLong,
    #[error("The host is sending too many replays. Try again in a minute.")]
    Busy,
    #[error("The host cannot replay this match's journal.")]
    Damaged,
}

impl Replays {
    pub fn new(games: Vec<WebGame>, folder: Option<LogFolder>, level: OutputLevel) -> Self {
        Self { games: games.into(), folder, level, unsent: Unsent::default() }
    }

    pub async fn respond(
        &self,
        gateway: &Gateway,
        address: IpAddr,
        id: MatchId,
        encoding: Encoding,
    ) -> Response {
        let (this, server) = (self.clone(), gateway.state());
        let mode = if server.served().is_some() { Mode::Serve } else { Mode::Play };
        let has_password = server.password.is_some();
        let make = move || {
            Reserved::new(
                encoding.encode(&this.make(&id, mode, has_password)?),
                address,
                this.unsent,
            )
        };
        let made = server.pool.for_client(Some(address), None).compute(make).await;
        match made.unwrap_or(Err(Refusal::Damaged)) {
            Ok(body) => encoding.ok(JSON, Bytes::from_owner(body)),
            Err(refusal) => error(refusal.status(), refusal),
        }
    }

    /// The folder also holds matches that were never public, which stay so.
    fn make(&self, id: &MatchId, mode: Mode, has_password: bool) -> Result<String, Refusal> {
        let path = self.folder.as_ref().ok_or(Refusal::NoJournals)?.find_journal(id);
        let path = path.filter(|path| JournalSummary::read(path).is_ok_and(|it| it.is_finished));
        let mut journal =
            ParsedJournal::read(&path.ok_or(Refusal::NotFound)?).map_err(ReplayError::from)?;
        let hosting = journal.hosting();
        let was_public = hosting.mode == mode
            && (mode == Mode::Serve || hosting.web_listen.is_some())
            && (has_password || hosting.password.is_none());
        let game = self.games.iter().find(|game| game.entry.name() == journal.header.game);
        let game = game.filter(|_| was_public).ok_or(Refusal::NotFound)?;
        // Anyone with the link may ask, an opponent too.
        journal.forget_remote_output();
        Ok(replay::to_json(game, &journal, self.level, MAX_BYTES_PER_ADDRESS)?)
    }
}

impl Refusal {
    fn status(&self) -> StatusCode {
        match self {
            Self::NoJournals | Self::NotFound => StatusCode::NOT_FOUND,
            Self::TooLong => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Busy => StatusCode::SERVICE_UNAVAILABLE,
            Self::Damaged => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }
}

impl From<ReplayError> for Refusal {
    /// The cause names the host's files, so only its log is told.
    fn from(error: ReplayError) -> Self {
        if matches!(error, ReplayError::TooLong(_)) {
            return Self::TooLong;
        }
        tracing::debug!(%error, "cannot serve a replay");
        Self::Damaged
    }
}

/// A replay that counts against the limits until it is dropped.
struct Reserved {
    body: Vec<u8>,
    address: IpAddr,
    unsent: Unsent,
}

impl Reserved {
    fn new(body: Vec<u8>, address: IpAddr, unsent: Unsent) -> Result<Self, Refusal> {
        let mut sizes = lock(&unsent);
        let own = sizes.get(&address).unwrap_or(&0) + body.len();
        if own > MAX_BYTES_PER_ADDRESS || sizes.values().sum::<usize>() + body.len() > MAX_BYTES {
            return Err(Refusal::Busy);
        }
        sizes.insert(address, own);
        drop(sizes);
        Ok(Self { body, address, unsent })
    }
}

impl AsRef<[u8]> for Reserved {
    fn as_ref(&self) -> &[u8] {
        &self.body
    }
}

impl Drop for Reserved {
    fn drop(&mut self) {
        let mut sizes = lock(&self.unsent);
        if let Some(own) = sizes.remove(&self.address).filter(|&own| own > self.body.len()) {
            sizes.insert(self.address, own - self.body.len());
        }
    }
}

fn lock(unsent: &Unsent) -> MutexGuard<'_, HashMap<IpAddr, usize>> {
    unsent.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_that_does_not_read_its_replays_gets_no_more_and_others_do() {
        let unsent = Unsent::default();
        let reserve = |host: u8| {
            let body = vec![0; MAX_BYTES_PER_ADDRESS / 2 + 1];
            Reserved::new(body, [127, 0, 0, host].into(), Arc::clone(&unsent))
        };
        let first = reserve(1).unwrap();
        assert!(matches!(reserve(1), Err(Refusal::Busy)));
        assert!(reserve(2).is_ok());
        drop(first);
        assert!(lock(&unsent).is_empty());
    }
}
