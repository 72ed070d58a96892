use std::sync::Arc;
use std::time::Duration;

use prometheus::{Histogram, HistogramOpts, IntCounterVec, Opts};

use crate::model::Forfeit;

/// In seconds, from a move on an idle server to a disk that has stalled.
const BUCKETS: [f64; 14] =
    [0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 5.0];
const VALID: &str = "the names and buckets are valid";

/// What a server counts as it happens. The default counts nothing.
#[derive(Clone, Default)]
pub struct Metrics(Option<Arc<Counts>>);

struct Counts {
    action_time: Histogram,
    sync_time: Histogram,
    refusals: IntCounterVec,
    forfeits: IntCounterVec,
}

impl Metrics {
    /// Each of `codes` and each cause starts at 0, so that its first increase shows in a rate.
    pub fn new(codes: impl IntoIterator<Item = String>) -> Self {
        let histogram = |name, help| {
            Histogram::with_opts(HistogramOpts::new(name, help).buckets(BUCKETS.into()))
                .expect(VALID)
        };
        let counter =
            |name, help, label| IntCounterVec::new(Opts::new(name, help), &[label]).expect(VALID);
        let counts = Counts {
            action_time: histogram(
                "playhouse_action_duration_seconds",
                "From a client's turn-based action to its update.",
            ),
            sync_time: histogram(
                "playhouse_sync_duration_seconds",
                "Putting one group of journals on the disk.",
            ),
            refusals: counter("playhouse_refusals_total", "Errors and rejected actions.", "code"),
            forfeits: counter("playhouse_forfeits_total", "Seats that forfeited.", "cause"),
        };
        for code in codes {
            counts.refusals.with_label_values(&[code]);
        }
        for cause in Forfeit::ALL {
            counts.forfeits.with_label_values(&[cause.name()]);
        }
        Self(Some(counts.into()))
    }

    pub fn is_on(&self) -> bool {
        self.0.is_some()
    }

    pub fn add_action(&self, took: Duration) {
        if let Some(counts) = &self.0 {
            counts.action_time.observe(took.as_secs_f64());
        }
    }

    pub fn add_sync(&self, took: Duration) {
        if let Some(counts) = &self.0 {
            counts.sync_time.observe(took.as_secs_f64());
        }
    }

    pub fn add_refusal(&self, code: impl ToString) {
        if let Some(counts) = &self.0 {
            counts.refusals.with_label_values(&[code.to_string()]).inc();
        }
    }

    pub fn add_forfeit(&self, cause: Forfeit) {
        if let Some(counts) = &self.0 {
            counts.forfeits.with_label_values(&[cause.name()]).inc();
        }
    }

    #[cfg(feature = "web")]
    pub fn collectors(&self) -> Vec<Box<dyn prometheus::core::Collector>> {
        let Some(counts) = &self.0 else { return Vec::new() };
        vec![
            Box::new(counts.action_time.clone()),
            Box::new(counts.sync_time.clone()),
            Box::new(counts.refusals.clone()),
            Box::new(counts.forfeits.clone()),
        ]
    }
}
