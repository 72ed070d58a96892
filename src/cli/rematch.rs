//! Agreeing on a rematch at the terminal, as the host or as a client.

use std::convert::Infallible;
use std::future::pending;
use std::time::Duration;

use tokio::time::timeout;

use crate::client::{self, SeatedConnection};
use crate::model::{Name, Names, printable};
use crate::server::{self, LocalRematch};
use crate::tui::RematchDisplay;
use crate::tui::screen::{Card, lines_of};
use crate::tui::terminal::Pager;

/// How long a host that shows no result's screen waits for a first offer, and then for the others.
const FIRST_OFFER_TIMEOUT: Duration = Duration::from_secs(2);
const OTHER_OFFERS_TIMEOUT: Duration = Duration::from_secs(60);
const WAITING: &str = "You have offered a rematch. Waiting for the other players.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Agreement {
    Open,
    Offered,
    Cancelled,
    Agreed,
}

pub struct HostSide {
    rematch: LocalRematch,
    pub state: Agreement,
}

impl HostSide {
    pub fn new(rematch: LocalRematch) -> Self {
        Self { rematch, state: Agreement::Open }
    }

    /// Follows the remote players while the result is shown.
    pub async fn follow(
        &mut self,
        display: Option<RematchDisplay>,
        names: &Names,
        is_player: bool,
    ) -> Infallible {
        loop {
            let event = self.next_event().await;
            let Some(display) = &display else { continue };
            match event {
                server::RematchEvent::Offered(seat) => {
                    display.show(offered(&names.of(seat), is_player))
                }
                server::RematchEvent::Cancelled(why) => {
                    display.show(format!("No rematch: {}.", printable(&why)))
                }
                server::RematchEvent::Agreed => display.play_again(),
            }
        }
    }

    /// Offers it, and waits until it is agreed or cancelled. None if the person leaves.
    pub async fn offer(&mut self) -> Option<Agreement> {
        if !self.rematch.offer().await {
            return Some(Agreement::Cancelled);
        }
        self.state = Agreement::Offered;
        let answered = async {
            while self.state == Agreement::Offered {
                self.next_event().await;
            }
            self.state
        };
        with_card(WAITING, answered).await
    }

    /// Gives the remote players time to agree among themselves. A program offers at once, and a
    /// person at a page only after looking at the result.
    pub async fn wait_for_remote_players(&mut self, has_display: bool) {
        loop {
            let time = match self.state {
                Agreement::Open if !has_display => FIRST_OFFER_TIMEOUT,
                Agreement::Open | Agreement::Offered => OTHER_OFFERS_TIMEOUT,
                Agreement::Cancelled | Agreement::Agreed => return,
            };
            if timeout(time, self.next_event()).await.is_err() {
                return;
            }
        }
    }

    async fn next_event(&mut self) -> server::RematchEvent {
        let event = self.rematch.next_event().await;
        self.state = match event {
            server::RematchEvent::Offered(_) => Agreement::Offered,
            server::RematchEvent::Cancelled(_) => Agreement::Cancelled,
            server::RematchEvent::Agreed => Agreement::Agreed,
        };
        event
    }
}

/// Follows the other players while a client shows the result.
pub async fn follow_as_client(
    rematch: Option<&mut client::Rematch>,
    display: Option<RematchDisplay>,
    names: &Names,
) -> Infallible {
    if let Some((rematch, display)) = rematch.zip(display) {
        loop {
            match rematch.next_event().await {
                client::RematchEvent::Offered(seat) => display.show(offered(&names.of(seat), true)),
                client::RematchEvent::Cancelled(why) => {
                    break display.show(format!("No rematch: {}.", printable(&why)));
                }
                client::RematchEvent::Seated(_) => break,
            }
        }
    }
    pending().await
}

/// Offers it, and waits for the new match. None if the person leaves, or there is none.
pub async fn offer_as_client(rematch: Option<client::Rematch>) -> Option<SeatedConnection> {
    let agreed = with_card(WAITING, async {
        let mut rematch = rematch.ok_or("the connection is lost")?;
        rematch.offer().await;
        loop {
            match rematch.next_event().await {
                client::RematchEvent::Offered(_) => {}
                client::RematchEvent::Cancelled(why) => return Err(why),
                client::RematchEvent::Seated(seated) => return Ok(rematch.into_seated(*seated)),
            }
        }
    });
    match agreed.await? {
        Ok(seated) => Some(seated),
        Err(why) => with_card(&format!("No rematch: {why}."), pending()).await,
    }
}

/// Shows `text` on the full screen until `work` is done. None if the person leaves first.
pub async fn with_card<T>(text: &str, work: impl Future<Output = T>) -> Option<T> {
    let mut card =
        Card { title: "Play again".into(), lines: lines_of(&text.into()), keys: Vec::new() };
    let mut pager = Pager::open().ok()?;
    tokio::select! {
        done = work => Some(done),
        _ = pager.run(&mut card) => None,
    }
}

fn offered(name: &Name, can_accept: bool) -> String {
    format!("{name} offers a rematch.{}", if can_accept { " Press n to accept." } else { "" })
}
