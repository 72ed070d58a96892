use std::fmt::{self, Display};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

use super::{ActionDetails, AgentOutput, Hosting, MatchId, TokenHash};
use crate::model::{Forfeit, Name, Outcome, OutputLevel, Seat, Seed};

/// The version of the journal format.
pub const FORMAT: u32 = 1;

/// One line of a journal. An action is written with `Display`, and read back as a `String`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", bound(serialize = "A: Display"))]
pub enum Record<A = String> {
    Header(Box<Header>),
    /// The match was resumed at another address, with another password or in lockstep.
    Host(Hosting),
    Seat(Box<SeatRecord>),
    Act {
        seat: Seat,
        #[serde(serialize_with = "as_text")]
        action: A,
        /// The time for which the seat's clock ran. None in older journals.
        #[serde(default)]
        ms: Option<u64>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        note: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        rejected: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        stderr: Option<String>,
    },
    /// In a real-time game, the output that came with an input which changed nothing.
    Output {
        seat: Seat,
        #[serde(default)]
        ms: Option<u64>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        note: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        rejected: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        stderr: Option<String>,
    },
    /// The seat's player has looked at a hint.
    Hint {
        seat: Seat,
    },
    /// The match was saved after the seat's clock had run for `ms` towards its next action.
    Elapsed {
        seat: Seat,
        ms: u64,
    },
    /// In a real-time game, `n` ticks passed with no change of input.
    Ticks {
        n: u32,
    },
    Forfeit(Box<ForfeitRecord>),
    /// The outcome is null if the game itself failed.
    Over {
        outcome: Option<Outcome>,
    },
}

impl<A> Record<A> {
    /// An `act` line or, with no action, an `output` line.
    pub fn of_answer(action: Option<A>, details: ActionDetails) -> Self {
        let ActionDetails { seat, ms, output: AgentOutput { note, rejected, stderr } } = details;
        match action {
            Some(action) => Self::Act { seat, action, ms, note, rejected, stderr },
            None => Self::Output { seat, ms, note, rejected, stderr },
        }
    }

    /// Present for an `act` or `output` line.
    pub fn details(&self) -> Option<ActionDetails> {
        let (Self::Act { seat, ms, note, rejected, stderr, .. }
        | Self::Output { seat, ms, note, rejected, stderr }) = self
        else {
            return None;
        };
        let output =
            AgentOutput { note: note.clone(), rejected: rejected.clone(), stderr: stderr.clone() };
        Some(ActionDetails { seat: *seat, ms: *ms, output })
    }

    /// Each text that an agent wrote, or that may quote one.
    pub fn output_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let texts = match self {
            Self::Act { note, rejected, stderr, .. }
            | Self::Output { note, rejected, stderr, .. } => vec![note, rejected, stderr],
            Self::Forfeit(record) => {
                let Explanation { received, reason, note, rejected, took: _, exit, hint, stderr } =
                    &mut record.explanation;
                vec![received, reason, note, rejected, exit, hint, stderr]
            }
            _ => Vec::new(),
        };
        texts.into_iter().flatten()
    }

    /// Removes what `level` does not show.
    pub fn limit_to(&mut self, level: OutputLevel) {
        match self {
            Self::Act { note, rejected, stderr, .. }
            | Self::Output { note, rejected, stderr, .. } => {
                let mut kept = AgentOutput {
                    note: note.take(),
                    rejected: rejected.take(),
                    stderr: stderr.take(),
                };
                kept.limit_to(level);
                (*note, *rejected, *stderr) = (kept.note, kept.rejected, kept.stderr);
            }
            Self::Forfeit(record) => record.explanation.limit_to(level),
            _ => {}
        }
    }
}

fn as_text<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

/// The first line. Together with the actions, it determines the whole match.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    pub format: u32,
    #[serde(rename = "match")]
    pub id: MatchId,
    #[serde(default, with = "humantime_serde")]
    pub created: Option<SystemTime>,
    pub game: String,
    pub rules: u32,
    pub seed: Seed,
    /// Whether a user chose the seed, and so may have known the match beforehand.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub chosen_seed: bool,
    pub seats: usize,
    pub options: Value,
    /// The imported save file, which replaces the starting position that the seed would give.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<Save>,
    pub host: Hosting,
}

/// The bytes of a game's own save file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Save(#[serde(with = "hex")] pub Vec<u8>);

/// The player in a seat. A later record for the same seat replaces it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatRecord {
    pub seat: Seat,
    /// None for a remote seat that nobody has named yet.
    pub name: Option<Name>,
    pub player: String,
    /// The working directory of a program.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub folder: Option<PathBuf>,
    /// Whether the program is confined, so that a resumed match confines it again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub sandbox: bool,
    #[serde(default)]
    pub settings: Value,
    #[serde(default, with = "humantime_serde")]
    pub clock: Option<Duration>,
    /// Present while a remote player holds the seat.
    pub token_hash: Option<TokenHash>,
}

impl SeatRecord {
    /// The `player` of a seat that is taken over the network.
    pub const REMOTE: &str = "remote";

    /// Whether the seat waits for a remote player to take it.
    pub fn is_free(&self) -> bool {
        self.player == Self::REMOTE && self.token_hash.is_none()
    }

    /// The name of whoever has the seat, unless it is free.
    pub fn filled_name(&self) -> Option<&Name> {
        self.name.as_ref().filter(|_| !self.is_free())
    }
}

/// A seat's forfeit, with its cause and details.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ForfeitRecord {
    pub seat: Seat,
    pub cause: Forfeit,
    #[serde(flatten)]
    pub explanation: Explanation,
}

impl ForfeitRecord {
    pub fn new(seat: Seat, cause: Forfeit) -> Self {
        Self { seat, cause, explanation: Explanation::default() }
    }
}

/// Details of why a seat forfeited.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Explanation {
    /// The text that was refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub received: Option<String>,
    /// Why it was refused, or what else went wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The note that came with the refused action.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// The illegal actions that were rejected before.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rejected: Option<String>,
    /// How long the seat took to act, or was disconnected.
    #[serde(with = "humantime_serde", skip_serializing_if = "Option::is_none")]
    pub took: Option<Duration>,
    /// How a child process ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exit: Option<String>,
    /// A suggested fix.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    /// The end of a child process's standard error.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stderr: Option<String>,
}

impl Explanation {
    /// Removes what `level` does not show.
    pub fn limit_to(&mut self, level: OutputLevel) {
        if level != OutputLevel::All {
            let note = self.note.take().filter(|_| level == OutputLevel::Notes);
            *self = Self { note, took: self.took, ..Self::default() };
        }
    }
}

/// One indented line per field. It contains raw text from peers, so sanitize it before printing.
impl Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { received, reason, note, rejected, took, exit, hint, stderr } = self;
        let took = &took.map(|took| humantime::format_duration(took).to_string());
        let labels = ["rejected", "received", "reason", "note", "took", "ended", "hint", "stderr"];
        let facts = [rejected, received, reason, note, took, exit, hint, stderr];
        for (label, fact) in labels.into_iter().zip(facts) {
            if let Some(fact) = fact {
                writeln!(f, "  {label}: {}", fact.lines().collect::<Vec<_>>().join("\n    "))?;
            }
        }
        Ok(())
    }
}
