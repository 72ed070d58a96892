//! From the names of a game and its players to a running or replayed match, with no user interface.

mod agent_entry;
mod agent_level;
mod check;
mod game_entry;
mod games;
mod level;
mod lineup;
mod option_info;
mod player;
mod prepared_match;
mod preset;
mod programs;
pub mod records;
mod replay;
mod restrictions;
mod save_file;
pub mod saved_matches;
pub mod simulator;
mod template;
mod timeline;

pub use agent_entry::{AgentEntry, Effort, RANDOM};
pub use agent_level::AgentRole;
pub use check::Check;
pub use game_entry::{FolderOption, GameEntry};
pub use games::Games;
pub use lineup::{Lineup, PROGRAM_CLOCK};
pub use option_info::OptionInfo;
pub use player::{HUMAN, PlayerKind, ResolvedPlayer, Role, is_person};
pub use prepared_match::{JoinEndpoint, LaunchOptions, PreparedMatch, ResumeError};
pub use preset::Preset;
pub use programs::Programs;
pub use replay::{Replay, ReplayStep, Steps};
pub use restrictions::Restrictions;
pub use save_file::{Import, SaveCodec};
pub use template::MatchTemplate;
pub use timeline::Timeline;
