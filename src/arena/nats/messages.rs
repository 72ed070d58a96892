//! What an arena and its workers tell each other, as JSON.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::arena::Fingerprint;
use crate::arena::job::Played;
use crate::config::Program;
use crate::model::{Name, Seed};

/// The version of every message but [`Announcement`], which never changes.
pub const PROTOCOL: u32 = 1;
/// The subject of every [`Announcement`].
pub const ANNOUNCEMENTS: &str = "playhouse.announce";
/// Built-in agents may play differently from one release to the next.
pub const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// One run of an arena. A restart makes a new one, so no result of an earlier run can count twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RunId(pub u64);

impl fmt::Display for RunId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct BatchId(pub u64);

/// An arena repeats it while it has matches that are not played.
#[derive(Serialize, Deserialize)]
pub struct Announcement {
    pub protocol: u32,
    pub run: RunId,
}

/// A message of the queue: matches with one seating. It holds no command and no path.
#[derive(Serialize, Deserialize)]
pub struct Batch {
    pub id: BatchId,
    pub game: String,
    pub rules: u32,
    pub options: Arc<Value>,
    /// In seat order.
    pub players: Arc<[AgentSpec]>,
    /// One for each match.
    pub seeds: Vec<Seed>,
    pub wants_journal: bool,
}

#[derive(Serialize, Deserialize)]
pub struct AgentSpec {
    pub name: Name,
    pub kind: AgentKind,
    pub settings: Value,
    pub clock: Option<Duration>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AgentKind {
    BuiltIn { player: String, release: String },
    Program(ProgramSpec),
}

/// A program, and the limits under which the arena would run it.
#[derive(Serialize, Deserialize)]
pub struct ProgramSpec {
    pub code: Fingerprint,
    pub confinement: Confinement,
    pub memory: u64,
    pub startup: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Confinement {
    /// The arena has `--sandbox`.
    Required,
    /// The arena has `--sandbox`, and trusts this agent, which may need the network.
    Trusted,
    /// The worker decides.
    Optional,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct WorkerInfo {
    pub id: u64,
    pub name: Name,
    /// How many matches it plays at once.
    pub jobs: usize,
}

/// From a worker to an arena.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    /// A worker repeats it while it hears the arena's announcements.
    Present(WorkerInfo),
    Leaving(WorkerInfo),
    /// Asks whether a batch is still wanted.
    Taken(BatchId),
    /// The same, repeated while its matches run.
    Playing(BatchId),
    Played {
        batch: BatchId,
        matches: Vec<Played>,
        took: Duration,
    },
    Declined {
        worker: WorkerInfo,
        reason: String,
        /// The program that it cannot play, if that is the cause.
        program: Option<Fingerprint>,
    },
    /// Asks for the files of a program.
    Fetch(Fingerprint),
    /// Asks whether the run is alive.
    Ping,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    Ok,
    /// The batch has been played or cancelled.
    NotWanted,
    /// `object` is a zip of the program's files, which the worker deletes. `program` has no folder.
    Bundle {
        object: String,
        program: Box<Program>,
    },
    Refused(String),
}
