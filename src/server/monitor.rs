//! What a server tells those who monitor it.

use prometheus::core::Collector;
use prometheus::{IntCounter, IntGauge, IntGaugeVec, Opts, Registry, TextEncoder};

use super::state::ServerState;

/// Every metric, in Prometheus's text format.
pub fn metrics_text(server: &ServerState) -> prometheus::Result<String> {
    let services = &server.services;
    let gauge = |name, help, value: usize| -> prometheus::Result<Box<dyn Collector>> {
        let gauge = IntGauge::new(name, help)?;
        gauge.set(value as i64);
        Ok(Box::new(gauge))
    };
    let moves = IntCounter::new("playhouse_moves_total", "Accepted actions.")?;
    moves.inc_by(services.workers.actions());
    let queued = Opts::new("playhouse_pool_queued_jobs", "Jobs that wait for a thread.");
    let queued = IntGaugeVec::new(queued, &["pool"])?;
    for (name, pool) in [("thinkers", &services.pool), ("background", &services.background)] {
        queued.with_label_values(&[name]).set(pool.waiting() as i64);
    }
    let own = [
        gauge("playhouse_matches", "Unfinished matches.", services.capacity.matches.in_use())?,
        gauge(
            "playhouse_links",
            "Clients that have said hello.",
            services.capacity.links.in_use(),
        )?,
        Box::new(moves),
        Box::new(queued),
    ];
    let registry = Registry::new();
    for collector in own.into_iter().chain(services.metrics.collectors()) {
        registry.register(collector)?;
    }
    TextEncoder::new().encode_to_string(&registry.gather())
}

/// Fails with the reason if journals cannot be written. It waits for the disk.
pub fn check_health(server: &ServerState) -> Result<(), String> {
    let journals = server.factory.as_ref().and_then(|factory| factory.journals.as_ref());
    journals.map_or(Ok(()), |journals| journals.check_health())
}
