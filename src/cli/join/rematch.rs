//! A guest who wants to play again waits for the host to offer a match.

use std::time::Duration;

use crate::players::Host;
use crate::tui::screen::Card;
use crate::tui::window::Pager;

const PAUSE: Duration = Duration::from_millis(500);

/// The id of a match with a free seat, or of any for a spectator. None if the person leaves.
pub async fn wait(host: &Host, needs_seat: bool) -> Option<String> {
    let offered = async {
        loop {
            let listed = async { host.greet().await?.list().await }.await.unwrap_or_default();
            match listed.into_iter().find(|it| it.free > 0 || !needs_seat) {
                Some(open) => return open.id,
                None => tokio::time::sleep(PAUSE).await,
            }
        }
    };
    let lines = vec!["Waiting for the host to start another match.".into()];
    let mut card = Card { title: "Play again".into(), lines, keys: Vec::new() };
    let mut pager = Pager::open().ok()?;
    tokio::select! {
        id = offered => Some(id),
        _ = pager.run(&mut card) => None,
    }
}
