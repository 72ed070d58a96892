use std::collections::BTreeMap;

use itertools::Itertools;

use crate::model::{Names, Presence, Seat, Seats, Viewer};
use crate::runtime::{Activity, LinkStatus};

/// Which other seats are across a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Network {
    /// These are guests of this host. The set is not empty.
    Guests(Seats),
    /// All of them, behind the link to the host.
    Host,
}

/// What a person is told of the network.
pub struct StatusLine {
    network: Network,
    pub link: LinkStatus,
    presence: BTreeMap<Seat, Presence>,
}

impl StatusLine {
    pub fn new(network: Network) -> Self {
        let link = LinkStatus { host: Presence::Connected, activity: None };
        Self { network, link, presence: BTreeMap::new() }
    }

    pub fn is_guest(&self) -> bool {
        self.network == Network::Host
    }

    pub fn is_remote(&self, seat: Seat) -> bool {
        match self.network {
            Network::Guests(guests) => guests.contains(seat),
            Network::Host => true,
        }
    }

    /// Returns the seat's last presence, if it had one.
    pub fn set_presence(&mut self, seat: Seat, state: Presence) -> Option<Presence> {
        self.presence.insert(seat, state)
    }

    pub fn forget_presence(&mut self) {
        self.presence.clear();
    }

    /// Whether an action cannot reach the host now.
    pub fn is_stalled(&self) -> bool {
        self.link.host != Presence::Connected
    }

    /// Such as `Bo: link up, answering, fleet ready | checking`.
    pub fn render(
        &self,
        viewer: Viewer,
        names: &Names,
        awaited: Seats,
        detail: impl Fn(Seat) -> Option<String>,
    ) -> String {
        let peers =
            names.seats().filter(|&seat| self.is_remote(seat) && viewer != Viewer::Seat(seat));
        let state = |seat| {
            let own = self.presence.get(&seat).copied().unwrap_or(Presence::Connected);
            let state = match names.get(seat) {
                _ if self.is_stalled() => in_words(self.link.host),
                Some(_) => in_words(own),
                None => "waiting for a player to join",
            };
            let detail = detail(seat).map_or_else(String::new, |words| format!(", {words}"));
            format!("{state}{detail}")
        };
        // Seats that are alike share their words, so that the line stays short.
        let mut alike = BTreeMap::<_, Vec<_>>::new();
        peers.for_each(|seat| alike.entry(state(seat)).or_default().push(names.of(seat)));
        let mut parts: Vec<_> = alike
            .iter()
            .map(|(state, names)| format!("{}: {state}", names.iter().join(", ")))
            .collect();
        if parts.is_empty() {
            parts.push(format!("host: {}", in_words(self.link.host)));
        }
        let is_own_turn = viewer.seat().is_some_and(|seat| awaited.contains(seat));
        let awaited = awaited.iter().next().filter(|_| !is_own_turn);
        parts.extend(match self.link.activity {
            Some(Activity::Checking) => Some("checking".into()),
            Some(Activity::Retry(attempt)) => Some(format!("retry {attempt}")),
            None => awaited.map(|seat| format!("waiting for {}", names.of(seat))),
        });
        parts.join(" | ")
    }
}

fn in_words(presence: Presence) -> &'static str {
    match presence {
        Presence::Connected => "link up, answering",
        Presence::Silent => "link up, not answering",
        Presence::Gone => "link broken",
    }
}
