use std::time::Duration;

use super::Network;
use crate::model::{Rng, Seat, Viewer};
use crate::text::Text;
use crate::tui::Frontend;

/// What a terminal needs to know of its match.
pub struct SessionOptions {
    pub frontend: Frontend,
    /// The seats that people play here, each with a random stream for its dialogue. With none, the
    /// terminal only shows the match.
    pub players: Vec<(Seat, Rng)>,
    /// None if every seat is played on this machine.
    pub network: Option<Network>,
    /// Whether the one person may give up at any time for a new game.
    pub can_restart: bool,
    /// Whether another match may follow this one.
    pub can_play_again: bool,
    /// A full screen shows this until the match starts.
    pub invitation: Text,
    /// For the log of a resumed match: the latest events, as each viewer was told them.
    pub recaps: Vec<(Viewer, Text)>,
    /// In a resumed match, the time so far of each seat that has acted.
    pub times: Vec<(Seat, Duration)>,
    /// The score of the matches before this one.
    pub series: Option<String>,
    /// Whether to show the output of the host's own agents.
    pub shows_output: bool,
}

impl SessionOptions {
    /// The players, or else one spectator.
    pub(in crate::tui) fn viewers(&self) -> impl Iterator<Item = (Option<Seat>, Rng)> {
        let players = self.players.iter().map(|(seat, rng)| (Some(*seat), rng.clone()));
        players.chain(self.players.is_empty().then(|| (None, Rng::new(0))))
    }

    /// Whether the people here must not see each other's screens.
    pub(in crate::tui) fn has_secrets(&self) -> bool {
        self.frontend.spec.has_secrets && self.players.len() > 1
    }
}
