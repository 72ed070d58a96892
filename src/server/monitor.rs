//! What a server tells those who monitor it.

use std::time::Duration;

use prometheus::core::Collector;
use prometheus::{IntCounter, IntGauge, IntGaugeVec, Opts, Registry, TextEncoder};

use super::state::ServerState;

/// A probe may succeed where a journal's write does not, so that counts for this long.
const FAILURE_MEMORY: Duration = Duration::from_secs(30);

/// Every metric, in Prometheus's text format.
pub fn metrics_text(server: &ServerState) -> prometheus::Result<String> {
    let gauge = |name, help, value: usize| -> prometheus::Result<Box<dyn Collector>> {
        let gauge = IntGauge::new(name, help)?;
        gauge.set(value as i64);
        Ok(Box::new(gauge))
    };
    let moves = IntCounter::new("playhouse_moves_total", "Accepted actions.")?;
    moves.inc_by(server.workers.actions());
    let queued = Opts::new("playhouse_pool_queued_jobs", "Jobs that wait for a thread.");
    let queued = IntGaugeVec::new(queued, &["pool"])?;
    for (name, pool) in [("thinkers", &server.pool), ("background", &server.background)] {
        queued.with_label_values(&[name]).set(pool.waiting() as i64);
    }
    let own = [
        gauge("playhouse_matches", "Unfinished matches.", server.capacity.matches.in_use())?,
        gauge("playhouse_links", "Clients that have said hello.", server.capacity.links.in_use())?,
        Box::new(moves),
        Box::new(queued),
    ];
    let registry = Registry::new();
    for collector in own.into_iter().chain(server.metrics.collectors()) {
        registry.register(collector)?;
    }
    TextEncoder::new().encode_to_string(&registry.gather())
}

/// Fails with the reason if journals cannot be written. It waits for the disk.
pub fn check_health(server: &ServerState) -> Result<(), String> {
    let Some(factory) = &server.factory else { return Ok(()) };
    let Some(folder) = &factory.folder else { return Ok(()) };
    folder.check_writable(factory.durability).map_err(|error| error.to_string())?;
    if factory.disk.is_full() {
        return Err("`limits.journals_mib` is reached; raise it, or delete old journals".into());
    }
    folder.failure_within(FAILURE_MEMORY).map_or(Ok(()), Err)
}
