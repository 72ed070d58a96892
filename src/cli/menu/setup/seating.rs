//! From how many people play to the player in each seat.

use std::iter::repeat_n;

use crate::engine::{GameEntry, HUMAN, RANDOM};
use crate::journal::SeatRecord;
use crate::text::counted;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct People {
    /// At this terminal.
    pub here: usize,
    pub remote: usize,
}

impl People {
    pub fn among(players: &[String]) -> Self {
        let count = |kind: &str| players.iter().filter(|player| *player == kind).count();
        Self { here: count(HUMAN), remote: count(SeatRecord::REMOTE) }
    }

    pub fn count(self) -> usize {
        self.here + self.remote
    }

    pub fn label(self) -> String {
        let friends = counted(self.remote, "friend");
        match (self.here, self.remote) {
            (0, 0) => "Nobody: I watch the agents".into(),
            (1, 0) => "Only me".into(),
            (here, 0) => format!("{here} of us at this terminal"),
            (0, _) => format!("{friends} over the network"),
            (1, _) => format!("Me, and {friends} over the network"),
            (here, _) => format!("{here} of us, and {friends} over the network"),
        }
    }

    /// The people come first. `agent` gets a seat if there is room, and any default seats left.
    /// With no `agent`, the usual one takes only the seats that the game cannot do without.
    pub fn seat_with(self, agent: Option<&str>, game: &GameEntry) -> Vec<String> {
        let (min, max) = game.spec.seats().into_inner();
        let wanted = match agent {
            Some(_) => game.default_seats.len().max(self.count() + 1),
            None => self.count(),
        };
        let people = repeat_n(HUMAN, self.here).chain(repeat_n(SeatRecord::REMOTE, self.remote));
        let mut players: Vec<_> = people.map(String::from).collect();
        players.resize(wanted.clamp(min, max), agent.unwrap_or(usual_agent(game)).into());
        players
    }
}

pub fn usual_agent(game: &GameEntry) -> &'static str {
    game.agents_by_preference().next().map_or(RANDOM, |agent| agent.name)
}
