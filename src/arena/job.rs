//! One match as plain data, before and after. It refers to nothing in this process.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Fingerprint;
use crate::config::{Program, SeatConfig, TimeLimit};
use crate::journal::{ForfeitRecord, SeatRecord};
use crate::model::{Name, Outcome, Seed};
use crate::runtime::ActionTimes;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    pub name: Name,
    /// A built-in agent's name, unless there is a program.
    pub player: String,
    pub program: Option<Arc<Program>>,
    pub settings: Value,
    #[serde(with = "humantime_serde")]
    pub clock: Option<Duration>,
    /// Of the program's files and commands. A folder of format 1 did not record it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub code: Option<Fingerprint>,
    /// The agent of which it is one value in a sweep.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tuned_from: Option<Name>,
}

impl Entrant {
    /// The agent that `seat` describes, with the settings that a prepared match has recorded for it.
    pub fn new(name: Name, seat: &SeatConfig, record: &SeatRecord) -> Self {
        Self {
            name,
            player: record.player.clone(),
            program: seat.program.clone(),
            settings: record.settings.clone(),
            clock: record.clock,
            code: None,
            tuned_from: None,
        }
    }

    /// The fingerprint of its code, its settings and its clock.
    pub fn version(&self) -> Fingerprint {
        let code = self.code.map_or_else(|| self.player.clone(), |code| code.to_string());
        Fingerprint::of(json!([code, self.settings, self.clock]))
    }

    pub(super) fn seat(&self) -> SeatConfig {
        SeatConfig {
            name: Some(self.name.clone()),
            settings: self.settings.clone().into(),
            clock: Some(TimeLimit(self.clock)),
            program: self.program.clone(),
            ..SeatConfig::named(&self.player)
        }
    }
}

#[derive(Clone, Debug)]
pub struct Job {
    pub game: String,
    /// The version of the game's rules, which a worker must have too.
    #[cfg_attr(not(feature = "nats"), expect(dead_code))]
    pub rules: u32,
    pub options: Arc<Value>,
    /// In seat order.
    pub players: Vec<Arc<Entrant>>,
    pub seed: Seed,
    pub wants_journal: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Played {
    pub actions: u64,
    /// None if the game itself failed.
    pub outcome: Option<Outcome>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub forfeits: Vec<ForfeitRecord>,
    /// By seat. The results of version 0.1.0 have none.
    #[serde(default)]
    pub times: Vec<ActionTimes>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub journal: Option<String>,
}

impl Played {
    /// Whether it can be the result of a match with so many `players`.
    pub fn has_seats(&self, players: usize) -> bool {
        self.forfeits.iter().all(|it| it.seat.index() < players)
            && self.outcome.as_ref().is_none_or(|it| it.seats().count() == players)
    }
}
