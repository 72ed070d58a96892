//! Playing or watching a match at another host. [`run`] takes a seat, and keeps it through lost
//! connections.

mod lobby_connection;
mod options;
mod proxy;
mod rematch;
mod seat_finder;

use std::num::NonZeroUsize;
use std::pin::pin;
use std::time::Duration;

use lobby_connection::LobbyConnection;
pub use lobby_connection::{ConnectError, Host, SeatedConnection};
pub use options::{ClientError, ClientOptions, ClientUi, Notice, Target};
use proxy::CoordinatorProxy;
pub use rematch::{Rematch, RematchEvent};
use seat_finder::SeatFinder;

use crate::engine::{Games, PlayerKind, ResolvedPlayer};
use crate::journal::TokenFile;
use crate::model::Rng;
use crate::players::Pool;
use crate::runtime::Report;

const POLL_INTERVAL: Duration = Duration::from_millis(500);

/// How a match ended for a client.
pub struct Finished {
    pub report: Report,
    /// Present for a player whose match is over.
    pub rematch: Option<Rematch>,
}

/// Joins a match, or plays the `rematch` in which it is seated, until that ends or `shutdown`
/// resolves. None if that came before a seat.
pub async fn run(
    games: &Games,
    options: &ClientOptions,
    rematch: Option<SeatedConnection>,
    ui: &mut impl ClientUi,
    shutdown: impl Future,
) -> Result<Option<Finished>, ClientError> {
    let mut shutdown = pin!(shutdown);
    let find = async {
        match rematch {
            Some(joined) => {
                Ok((joined, options.token_folder.as_ref().map(TokenFile::create).transpose()?))
            }
            None => SeatFinder { options, ui }.find().await,
        }
    };
    let (joined, token_file) = tokio::select! {
        biased;
        _ = &mut shutdown => return Ok(None),
        found = find => found?,
    };
    let game = games.get(&joined.seated.game).map_err(ClientError::UnknownGame)?;
    let agent = options.agent.as_ref().map(|agent| ResolvedPlayer::new(game, agent));
    let agent = agent.transpose().map_err(ClientError::Agent)?;

    let mut players = ui.on_seated(game, &joined.seated, token_file.is_some());
    if let Some(ResolvedPlayer { kind: PlayerKind::Agent(agent), .. }) = agent
        && let Some(seat) = joined.seated.seat
    {
        let pool = Pool::new(NonZeroUsize::MIN)?;
        players.push(agent.start(game, seat, Rng::new(rand::random()), Some(&pool), None, None));
    }
    let (address, is_player) = (joined.address, joined.seated.seat.is_some());
    let (mut handle, mut open_link) =
        CoordinatorProxy::launch(game, options.host.clone(), joined, token_file, players);
    let report = handle.run_until(shutdown).await.ok_or(ClientError::Stopped)?;
    let connection = match open_link.try_recv() {
        Ok((link, _receipt)) => link.into_connection().await.filter(|_| is_player),
        Err(_) => None,
    };
    let rematch =
        connection.map(|connection| Rematch(LobbyConnection::after_match(connection, address)));
    Ok(Some(Finished { report, rematch }))
}

/// Waits until the host lists a match to watch, and returns its id.
pub async fn wait_for_match(host: &Host) -> Result<String, ClientError> {
    loop {
        let listed = async { LobbyConnection::open(host).await?.list().await }.await;
        match listed.map(|matches| matches.into_iter().next()) {
            Ok(Some(open)) => return Ok(open.id),
            Err(error @ ConnectError::Tls(_)) => {
                return Err(ClientError::Connect { error, has_saved_seat: false });
            }
            Ok(None) | Err(_) => tokio::time::sleep(POLL_INTERVAL).await,
        }
    }
}
