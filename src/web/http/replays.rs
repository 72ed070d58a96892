//! The replays of a host's finished matches, made from their journals on the pool.

use std::net::IpAddr;
use std::sync::Arc;

use hyper::StatusCode;
use hyper::body::Bytes;

use super::response::{Encoding, JSON, Response, error};
use super::unsent::{MAX_BYTES_PER_ADDRESS, Unsent};
use crate::journal::{JournalSummary, LogFolder, MatchId, Mode, ParsedJournal};
use crate::model::OutputLevel;
use crate::server::Gateway;
use crate::web::WebGame;
use crate::web::replay::{self, ReplayError};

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
            let body = encoding.encode(&this.make(&id, mode, has_password)?);
            this.unsent.reserve(body, address).ok_or(Refusal::Busy)
        };
        let made = server.pool_for(address).compute(make).await;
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
