//! What a host sends. Each message is a type of its own, so that a host can write a game's types
//! straight into a frame, while a client that does not know the game yet reads them untyped.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Inbound, Kind};
use crate::model::{self, Forfeit, Name, Names, Outcome, Seat, Seats};

/// Any message, as a client reads it.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FromHost {
    Welcome,
    Matches(Matches),
    Created(Created),
    Seated(Box<Seated>),
    Presence(Presence),
    Update(Box<Update>),
    Rejected(Rejected),
    Over(Over),
    RematchOffered(RematchOffered),
    RematchCancelled(RematchCancelled),
    Error(Error),
    Left,
    Suspended,
    Ping,
    Pong,
    #[serde(other)]
    Unknown,
}

impl Inbound for FromHost {
    const MAX_BYTES: usize = 4 << 20;
    const MAX_DEPTH: usize = 64;

    fn kind(&self) -> Kind {
        match self {
            Self::Ping => Kind::Ping,
            _ => Kind::Other,
        }
    }
}

/// The messages that have no fields.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Signal {
    Left,
    /// The match is saved and the link will close. The token works once the host is back.
    Suspended,
    Ping,
    Pong,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename = "welcome")]
pub struct Welcome {
    pub protocol: u64,
    pub games: Vec<String>,
    pub agents: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename = "matches")]
pub struct Matches {
    pub matches: Vec<Listed>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Listed {
    #[serde(rename = "match")]
    pub id: String,
    pub game: String,
    pub players: Names,
    pub free: usize,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(tag = "type", rename = "found")]
pub struct Found {
    #[serde(flatten)]
    pub listed: Listed,
    pub over: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename = "created")]
pub struct Created {
    #[serde(rename = "match")]
    pub id: String,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename = "seated")]
pub struct Seated {
    #[serde(rename = "match")]
    pub id: String,
    pub game: String,
    pub options: Value,
    pub seat: Option<Seat>,
    pub token: Option<String>,
    pub players: Names,
    #[serde(flatten, skip_deserializing)]
    pub agent_setup: Option<AgentSetup>,
    /// With `text` or `display` in `hello`.
    #[serde(skip_serializing_if = "Option::is_none", skip_deserializing)]
    pub rules: Option<String>,
    /// With `display` in `hello`: the options in a few words, by which records are kept.
    #[serde(skip_serializing_if = "Option::is_none", skip_deserializing)]
    pub level: Option<String>,
    #[serde(flatten, skip_deserializing)]
    pub display: Option<DisplaySetup>,
}

/// What only a client with `display` in its `hello` is told.
#[derive(Clone, Copy, Debug, Default, Serialize, JsonSchema)]
pub struct DisplaySetup {
    /// The seats that the host's agents play.
    pub agents: Seats,
    pub can_claim: bool,
    pub can_pause: bool,
    /// False if the host chose the seed or imported a save, or runs real time in lockstep.
    pub sets_records: bool,
}

/// What only a child process is told.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct AgentSetup {
    pub settings: Value,
    /// The seed for the agent's own randomness. It reveals nothing of the match's seed.
    pub agent_seed: String,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename = "presence")]
pub struct Presence {
    pub seat: Seat,
    pub name: Name,
    pub state: model::Presence,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename = "update")]
pub struct Update<View = Value, Events = Vec<Value>> {
    pub view: View,
    pub events: Events,
    pub to_act: Seats,
    #[serde(default)]
    pub actions: u64,
    #[serde(default)]
    pub accepted: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<Forfeited>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prompt: Option<Prompt>,
    /// The position in plain words, with `text` in `hello`.
    #[serde(skip_serializing_if = "Option::is_none", skip_deserializing)]
    pub text: Option<String>,
    /// The events in words, with `display` in `hello`.
    #[serde(skip_serializing_if = "Option::is_none", skip_deserializing)]
    pub log: Option<Vec<String>>,
    /// The milliseconds that each seat has left, with `display` in `hello`.
    #[serde(skip_serializing_if = "Option::is_none", skip_deserializing)]
    pub clocks: Option<Vec<Option<u64>>>,
}

impl Update<(), ()> {
    /// One with no optional part.
    pub fn bare(to_act: Seats, actions: u64, accepted: u64) -> Self {
        let (forfeit, prompt, text, log, clocks) = (None, None, None, None, None);
        Self { view: (), events: (), to_act, actions, accepted, forfeit, prompt, text, log, clocks }
    }
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(tag = "type", rename = "hint")]
pub struct Hint {
    pub hint: Value,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Forfeited {
    pub seat: Seat,
    pub cause: Forfeit,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Prompt {
    pub id: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub legal: Option<Vec<String>>,
    /// The time left.
    pub ms: Option<u64>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename = "rejected")]
pub struct Rejected {
    pub id: u64,
    pub code: Code,
    pub message: String,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename = "over")]
pub struct Over {
    pub outcome: Option<Outcome>,
    pub actions: u64,
    /// The result in words, headline first, with `display` in `hello`.
    #[serde(skip_serializing_if = "Option::is_none", skip_deserializing)]
    pub summary: Option<Vec<String>>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename = "rematch_offered")]
pub struct RematchOffered {
    pub seat: Seat,
}

/// The offers that this client was told of no longer stand.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename = "rematch_cancelled")]
pub struct RematchCancelled {
    pub message: String,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, thiserror::Error)]
#[serde(tag = "type", rename = "error")]
#[error("{message}")]
pub struct Error {
    pub code: Code,
    pub message: String,
}

/// Why something was refused. Programs go by these, and people by the message beside them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    Stale,
    NotYourTurn,
    Illegal,
    BadFrame,
    BadProtocol,
    BadPassword,
    TooFast,
    Replaced,
    BadMessage,
    BadToken,
    BadOptions,
    NoSuchGame,
    NoSuchMatch,
    NoSuchAgent,
    MatchFull,
    Busy,
    TlsRequired,
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl Code {
    /// Longer messages only quote what the peer sent.
    const MAX_CHARS: usize = 400;

    /// Each code that a host sends, as it is written.
    pub fn names() -> Vec<String> {
        let schema = schemars::schema_for!(Self);
        schema.get("enum").and_then(|all| Vec::deserialize(all).ok()).unwrap_or_default()
    }

    /// The `error` with this code.
    pub fn because(self, message: impl ToString) -> Error {
        let mut message = message.to_string();
        if let Some((cut, _)) = message.char_indices().nth(Self::MAX_CHARS) {
            message.replace_range(cut.., "…");
        }
        Error { code: self, message }
    }

    pub fn closes_link(self) -> bool {
        use Code::*;
        matches!(self, BadFrame | BadProtocol | BadPassword | TooFast | Replaced | TlsRequired)
    }
}
