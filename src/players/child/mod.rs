//! Agents that are child processes. They play through the same `Link` and `Remote` as any client.

mod command;
mod executable;
mod failure;
mod groups;
mod handle;
mod lookup;
#[cfg(target_os = "linux")]
mod memory;
mod oom;
mod player;
mod prepare;
mod process;
#[cfg(unix)]
mod reaper;
mod retries;
mod running;
mod stderr;

pub use failure::HostFault;
pub use groups::{EXIT_TIMEOUT, stop_all_children};
pub use handle::Child;
pub use player::ProcessPlayer;
pub use prepare::{PrepareError, prepare};
