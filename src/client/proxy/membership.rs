use std::time::Duration;

use crate::client::lobby_connection::{LobbyConnection, SeatedConnection};
use crate::client::{ConnectError, Host};
use crate::journal::{JournalError, SavedToken, TokenFile};
use crate::model::Seat;
use crate::wire::ToHost;

const FIRST_DELAY: Duration = Duration::from_millis(100);
const MAX_DELAY: Duration = Duration::from_secs(2);

/// A client's place in a match: all that it needs to get back there.
pub struct Membership {
    host: Host,
    pub match_id: String,
    /// None for a spectator, as is the token.
    pub seat: Option<Seat>,
    token: Option<String>,
    token_file: Option<TokenFile>,
}

impl Membership {
    pub fn new(host: Host, match_id: String, token_file: Option<TokenFile>) -> Self {
        Self { host, match_id, seat: None, token: None, token_file }
    }

    /// Notes the seat, and saves its token under the name that the client gave.
    pub fn on_seated(&mut self, joined: &SeatedConnection) -> Result<(), JournalError> {
        (self.seat, self.token) = (joined.seated.seat, joined.seated.token.clone());
        let (Some(file), Some(token)) = (&mut self.token_file, self.token.clone()) else {
            return Ok(());
        };
        if file.seat().is_some_and(|saved| saved.token == token) {
            return Ok(());
        }
        let (id, name) = (self.match_id.clone(), self.host.hello.name.clone());
        let (game, endpoint) = (Some(joined.seated.game.clone()), Some(self.host.endpoint.clone()));
        file.keep(SavedToken { host: joined.address, id, name, token, game, endpoint })
    }

    /// Deletes the saved token, once it can never be used again.
    pub fn forget_token(&mut self) {
        if let Some(file) = self.token_file.take() {
            file.forget();
        }
    }

    /// Releases the token's file for a later run. If that fails, the error has the token.
    pub fn release_token_file(&mut self) -> Result<(), String> {
        let (file, token) = (self.token_file.take(), self.token.as_deref().unwrap_or_default());
        let closed = file.map_or(Ok(()), TokenFile::close);
        closed
            .map_err(|error| format!("{error}; to return to the match, join with --token {token}"))
    }

    /// The request that returns to the same seat, or to watching.
    pub fn rejoin_request(&self) -> ToHost {
        match self.token.clone() {
            Some(token) => ToHost::Join { id: None, token: Some(token), seat: None },
            None => ToHost::Watch { id: Some(self.match_id.clone()) },
        }
    }

    /// The request that takes any free seat of the match.
    pub fn join_request(&self) -> ToHost {
        ToHost::Join { id: Some(self.match_id.clone()), token: None, seat: None }
    }

    /// Connects and sends `request`, after a delay that grows with each `attempt`.
    pub fn reconnect(
        &self,
        request: ToHost,
        attempt: u32,
    ) -> impl Future<Output = Result<SeatedConnection, ConnectError>> + use<> {
        let host = self.host.clone();
        let delay = FIRST_DELAY.saturating_mul(2_u32.saturating_pow(attempt - 1)).min(MAX_DELAY);
        async move {
            tokio::time::sleep(delay).await;
            let mut lobby = LobbyConnection::open(&host).await?;
            let seated = lobby.join(&request).await?;
            Ok(lobby.into_seated(seated))
        }
    }
}
