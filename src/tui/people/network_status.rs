use std::collections::BTreeMap;

use itertools::Itertools;

use crate::model::{Presence, Seat, Seats, Viewer};
use crate::runtime::{Activity, LinkStatus};
use crate::text::Narrator;

/// This terminal's part in a network match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Network {
    /// It hosts the match, and these seats are remote. The set is not empty.
    Host(Seats),
    /// It has joined a match, so all other seats are remote.
    Client,
}

/// Who is connected, for the status line.
pub struct NetworkStatus {
    network: Network,
    pub link: LinkStatus,
    presence: BTreeMap<Seat, Presence>,
}

impl NetworkStatus {
    pub fn new(network: Network) -> Self {
        Self { network, link: LinkStatus::CONNECTED, presence: BTreeMap::new() }
    }

    pub fn is_client(&self) -> bool {
        self.network == Network::Client
    }

    pub fn is_remote(&self, seat: Seat) -> bool {
        match self.network {
            Network::Host(remote) => remote.contains(seat),
            Network::Client => true,
        }
    }

    /// Returns the seat's previous presence, if it had one.
    pub fn set_presence(&mut self, seat: Seat, state: Presence) -> Option<Presence> {
        self.presence.insert(seat, state)
    }

    pub fn clear_presence(&mut self) {
        self.presence.clear();
    }

    pub fn is_offline(&self) -> bool {
        self.link.host != Presence::Connected
    }

    /// For the full screen, such as `Bo is connected.` A client cannot tell the host's agents from
    /// other clients, so it names only those who are disconnected or not answering.
    pub fn plain_line(&self, narrator: &Narrator) -> String {
        match (self.link.host, self.link.activity) {
            (Presence::Connected, _) => {}
            (_, Some(Activity::Retry(attempt))) => {
                return format!("The connection is lost. Reconnecting, attempt {attempt}…");
            }
            (Presence::Silent, _) => return "The host is not answering.".into(),
            (Presence::Gone, _) => return "The connection is lost. Reconnecting…".into(),
        }
        let Narrator { viewer, names, .. } = narrator;
        let sentence = |seat: Seat| {
            let name = names.get(seat)?;
            match self.presence.get(&seat).copied().unwrap_or(Presence::Connected) {
                Presence::Connected if self.is_client() => None,
                Presence::Connected => Some(format!("{name} is connected.")),
                Presence::Silent => Some(format!("{name} is not answering.")),
                Presence::Gone => Some(format!("{name} is disconnected.")),
            }
        };
        let remote = names.seats().filter(|&it| self.is_remote(it) && *viewer != Viewer::Seat(it));
        let waiting = match names.seats().filter(|&seat| names.get(seat).is_none()).count() {
            0 => None,
            1 => Some("The match is waiting for a player to join.".into()),
            free => Some(format!("The match is waiting for {free} players to join.")),
        };
        remote.filter_map(sentence).chain(waiting).join(" ")
    }

    /// For the console, such as `Bo: link up, answering, fleet ready | waiting for Bo`.
    pub fn line(&self, narrator: &Narrator) -> String {
        let Narrator { viewer, names, .. } = narrator;
        // Seats in the same state share their words, so that the line stays short.
        let mut by_state = BTreeMap::<_, Vec<_>>::new();
        for seat in names.seats().filter(|&it| self.is_remote(it) && *viewer != Viewer::Seat(it)) {
            let state = if self.is_offline() {
                describe(self.link.host)
            } else if names.get(seat).is_some() {
                describe(self.presence.get(&seat).copied().unwrap_or(Presence::Connected))
            } else {
                "waiting for a player to join"
            };
            let detail = narrator.status(seat).map_or_else(String::new, |it| format!(", {it}"));
            by_state.entry(format!("{state}{detail}")).or_default().push(names.of(seat));
        }
        let mut parts: Vec<_> = by_state
            .iter()
            .map(|(state, names)| format!("{}: {state}", names.iter().join(", ")))
            .collect();
        if parts.is_empty() {
            parts.push(format!("host: {}", describe(self.link.host)));
        }
        let to_act = if narrator.spec.is_real_time() { Seats::NONE } else { narrator.to_act() };
        let is_own_turn = viewer.seat().is_some_and(|seat| to_act.contains(seat));
        let awaited = to_act.iter().next().filter(|_| !is_own_turn);
        parts.extend(match self.link.activity {
            Some(Activity::Checking) => Some("checking".into()),
            Some(Activity::Retry(attempt)) => Some(format!("retry {attempt}")),
            None => awaited.map(|seat| format!("waiting for {}", names.of(seat))),
        });
        parts.join(" | ")
    }
}

fn describe(presence: Presence) -> &'static str {
    match presence {
        Presence::Connected => "link up, answering",
        Presence::Silent => "link up, not answering",
        Presence::Gone => "link broken",
    }
}
