//! The people at a terminal, apart from how it shows things: what the console and the full screen
//! have in common.

mod exit;
mod hot_seat;
mod human;
mod network_status;
mod options;
mod person;

pub use exit::{Exit, Next};
pub use hot_seat::{Focus, HAND_OVER_PAUSE, HotSeat};
pub use human::{Ending, Human, ToTerminal};
pub use network_status::Network;
pub use options::SessionOptions;
pub use person::{Pending, Person, PersonEvent, PromptChange, Step};
