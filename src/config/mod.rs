//! Config files and flags, parsed into plain data with source locations.

mod arena_config;
mod choice;
mod de;
mod error;
mod folder;
mod hand_in;
mod match_config;
mod memory_limit;
mod network;
mod node;
mod origin;
mod program;
mod program_policy;
mod server_config;
mod settings;
mod table;
mod text_file;
mod time_limit;
mod toml;

pub use arena_config::ArenaConfig;
pub use choice::{choose, same_name};
pub use error::ConfigError;
pub use folder::{Folder, ReadFolder, TextFile};
pub use hand_in::{HandIn, HandInConfig, HandInError};
pub use match_config::{MatchConfig, SeatConfig};
pub use memory_limit::MemoryLimit;
pub use network::{NetworkConfig, WebOrigin};
pub use node::Node;
pub use origin::{Located, Origin};
pub use program::Program;
pub use program_policy::{ProgramPolicy, Sandbox};
pub use server_config::{Limits, ServerConfig, Times};
pub use settings::unknown_settings;
pub use text_file::{decode_text, read_small_file};
pub use time_limit::TimeLimit;
