//! What a caller gives a client, and what it gets back.

use std::io;

use super::{ConnectError, Host};
use crate::config::{ConfigError, SeatConfig};
use crate::engine::GameEntry;
use crate::journal::{JournalError, LogFolder};
use crate::runtime::JoinMatch;
use crate::wire::Create;
use crate::wire::from_host::{Listed, Seated};

pub struct ClientOptions {
    pub host: Host,
    pub target: Target,
    /// The agent that plays the seat, with its program resolved. None if the caller's UI plays it.
    pub agent: Option<SeatConfig>,
    /// Where seat tokens are saved, so that a later run returns to its seat.
    pub token_folder: Option<LogFolder>,
}

/// Which match to enter, and how.
#[derive(Clone, Debug)]
pub enum Target {
    /// A seat with a saved token, or else a free one; in the match with this id, if one is given.
    Play(Option<String>),
    Watch(Option<String>),
    Create {
        create: Create,
        watch: bool,
    },
    /// The seat that this token holds.
    Rejoin(String),
}

impl Target {
    pub fn is_watch(&self) -> bool {
        matches!(self, Self::Watch(_) | Self::Create { watch: true, .. })
    }
}

/// What a client needs from its user interface.
pub trait ClientUi {
    fn notify(&mut self, notice: Notice);

    /// Whether someone can choose among several matches. If not, the oldest is taken.
    fn can_choose(&self) -> bool;

    /// The id of one of `matches`. None if the user leaves.
    async fn choose_match(&mut self, matches: &[Listed]) -> Option<String>;

    /// Returns the local participants: the seat's player unless an agent has it, or a spectator.
    fn on_seated(&mut self, game: &GameEntry, seated: &Seated, saves_token: bool)
    -> Vec<JoinMatch>;
}

pub enum Notice {
    Connecting,
    /// Tokens for this host are saved under several names, and no name was given.
    SeveralNames,
}

#[derive(Debug, thiserror::Error)]
pub enum ClientError {
    #[error("{error}")]
    Connect { error: ConnectError, has_saved_seat: bool },
    #[error("the match stopped unexpectedly")]
    Stopped,
    #[error("no match was chosen")]
    NoMatchChosen,
    #[error(transparent)]
    UnknownGame(ConfigError),
    #[error(transparent)]
    Agent(ConfigError),
    #[error(transparent)]
    TokenFile(#[from] JournalError),
    #[error(transparent)]
    Io(#[from] io::Error),
}
