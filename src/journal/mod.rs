//! Match journals, used for saves, replays and crash recovery.

mod credentials;
mod endpoint;
mod error;
mod failures;
mod file_system;
mod folder;
mod hosting;
mod latest_setup;
mod lines;
mod live_file;
mod lock;
mod output;
mod output_budget;
mod parsed;
mod password;
mod played;
mod quota;
mod record;
#[cfg(test)]
mod recordings;
mod summary;
mod syncer;
mod token_file;
mod writer;

pub use credentials::{MatchId, Token, TokenHash, draw_seed};
pub use endpoint::{Endpoint, Fingerprint, Trust};
pub use error::JournalError;
pub use folder::{LogFolder, data_folder, private_file};
pub use hosting::{CertificateSource, Hosting, Mode};
pub use latest_setup::LatestSetup;
pub use live_file::sync_folder_of;
pub use lock::open_locked;
pub use output::{ActionDetails, AgentOutput};
pub use parsed::ParsedJournal;
pub use password::PasswordHash;
pub use played::{PlayedMatch, PlayedSeat};
pub use quota::WriteQuota;
pub use record::{Explanation, FORMAT, ForfeitRecord, Header, Record, Save, SeatRecord};
pub use summary::JournalSummary;
pub use syncer::{Synced, Syncer};
pub use token_file::{SavedToken, TokenFile};
pub use writer::{Durability, Journal, Recording};
