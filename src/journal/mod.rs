//! The journal of a match: its save, its replay and its crash recovery, as plain data.

mod contents;
mod credentials;
mod error;
mod folder;
mod glance;
mod record;
mod seat_file;
mod writer;

pub use contents::Contents;
pub use credentials::{MatchId, PasswordHash, Token, TokenHash, draw_seed};
pub use error::JournalError;
pub use folder::{LogFolder, private_file};
pub use glance::Glance;
pub use record::{
    Explanation, FORMAT, ForfeitRecord, Header, Hosting, Mode, Record, Save, SeatRecord,
};
pub use seat_file::{KeptSeat, SeatFile};
pub use writer::{Durability, Journal, lock};
