use std::io;

use tokio::runtime::{Builder, LocalOptions, LocalRuntime};

/// How many actors run between two polls of the sockets. A move wakes about ten.
const EVENT_INTERVAL: u32 = 1024;

/// A runtime for actors on this thread. An arbiter of actix runs them in a `LocalSet`, which is a
/// second queue on top of the runtime's own.
pub fn executor() -> io::Result<LocalRuntime> {
    let mut builder = Builder::new_current_thread();
    builder.enable_all().event_interval(EVENT_INTERVAL).build_local(LocalOptions::default())
}
