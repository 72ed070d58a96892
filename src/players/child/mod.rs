//! Agents that are child processes. They play through the same `Link` and `Remote` as any client.

mod failure;
mod groups;
mod handle;
mod keeper;
#[cfg(target_os = "linux")]
mod memory;
mod prepare;
mod process;
mod running;
mod stderr;

pub use groups::stop_all_children;
pub use handle::Child;
pub use keeper::ProcessPlayer;
pub use prepare::prepare;
