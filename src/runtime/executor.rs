use std::io;

use tokio::runtime::{Builder, LocalOptions, LocalRuntime};

/// How many actors run between two polls of the sockets. A move wakes about ten.
const EVENT_INTERVAL: u32 = 1024;

/// A runtime for matches on this thread, which calls `on_idle` before it sleeps. It replaces
/// an arbiter of actix, whose runtime cannot tell when it is really idle.
pub fn executor(on_idle: impl Fn() + Send + Sync + 'static) -> io::Result<LocalRuntime> {
    let mut builder = Builder::new_current_thread();
    builder.enable_all().event_interval(EVENT_INTERVAL).on_thread_park(on_idle);
    builder.build_local(LocalOptions::default())
}
