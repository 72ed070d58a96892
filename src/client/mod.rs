//! Playing or watching a match at another host. [`run`] takes a seat, and keeps it through lost
//! connections.

mod lobby_connection;
mod options;
mod proxy;
mod seat_finder;

use std::num::NonZeroUsize;
use std::pin::pin;
use std::time::Duration;

use lobby_connection::LobbyConnection;
pub use lobby_connection::{ConnectError, Host};
pub use options::{ClientError, ClientOptions, ClientUi, Notice, Target};
use proxy::CoordinatorProxy;
use seat_finder::SeatFinder;

use crate::engine::{Games, PlayerKind, ResolvedPlayer};
use crate::model::Rng;
use crate::players::Pool;
use crate::runtime::Report;

const POLL_INTERVAL: Duration = Duration::from_millis(500);

/// Joins a match, and stays until it ends or `shutdown` resolves. None if that came before a seat.
pub async fn run(
    games: &Games,
    options: &ClientOptions,
    ui: &mut impl ClientUi,
    shutdown: impl Future,
) -> Result<Option<Report>, ClientError> {
    let mut shutdown = pin!(shutdown);
    let (joined, token_file) = tokio::select! {
        biased;
        _ = &mut shutdown => return Ok(None),
        found = SeatFinder { options, ui }.find() => found?,
    };
    let game = games.get(&joined.seated.game).map_err(ClientError::UnknownGame)?;
    let agent = options.agent.as_ref().map(|agent| ResolvedPlayer::new(game, agent));
    let agent = agent.transpose().map_err(ClientError::Agent)?;

    let mut players = ui.on_seated(game, &joined.seated, token_file.is_some());
    if let Some(ResolvedPlayer { kind: PlayerKind::Agent(agent), .. }) = agent
        && let Some(seat) = joined.seated.seat
    {
        let pool = Pool::new(NonZeroUsize::MIN)?;
        players.push(agent.start(game, seat, Rng::new(rand::random()), Some(&pool), None));
    }
    let mut handle =
        CoordinatorProxy::launch(game, options.host.clone(), joined, token_file, players);
    Ok(handle.run_until(shutdown).await)
}

/// Waits until the host lists a match, with a free seat if one is needed, and returns its id.
pub async fn wait_for_match(host: &Host, needs_seat: bool) -> String {
    loop {
        let listed = async { LobbyConnection::open(host).await?.list().await }.await;
        match listed.into_iter().flatten().find(|it| it.free > 0 || !needs_seat) {
            Some(open) => return open.id,
            None => tokio::time::sleep(POLL_INTERVAL).await,
        }
    }
}
