//! Nothing here sleeps: each wait is for output, with a limit that only a failing test reaches.

mod client;
#[cfg(target_os = "linux")]
mod disk;
mod home;
mod process;
mod pty;

use std::time::Duration;

pub use client::Client;
#[cfg(target_os = "linux")]
pub use disk::Disk;
pub use home::Home;
pub use process::{Finished, Process};
pub use pty::Pty;

const TIMEOUT: Duration = Duration::from_secs(30);

/// A process that has been killed and not yet collected is not running.
pub fn is_running(pid: &str) -> bool {
    let state = std::process::Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap();
    state.stdout.trim_ascii().first().is_some_and(|&state| state != b'Z')
}

/// Every cell of Battleship's default grid, row by row.
pub fn cells() -> impl Iterator<Item = String> {
    (1..=8).flat_map(|row| ('A'..='H').map(move |column| format!("{column}{row}")))
}
