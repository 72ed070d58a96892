mod edge_cases;
mod reference;
mod simulated;

use super::*;
use crate::model::Verdict::{self, Draw, Loss, Win};

fn ledger(agents: usize, comparison: Comparison) -> Ledger {
    Ledger::new((0..agents).map(|agent| format!("agent{agent}")).collect(), comparison)
}

fn placing(agent: usize, result: Verdict, rank: usize, score: i64) -> Placing {
    Placing { agent, result, rank, score, forfeited: false }
}

/// A match of two, with the `result` of `first`. The winner scores 1.
fn game(first: usize, second: usize, result: Verdict) -> Vec<Placing> {
    match result {
        Win => vec![placing(first, Win, 1, 1), placing(second, Loss, 2, 0)],
        Draw => vec![placing(first, Draw, 1, 0), placing(second, Draw, 1, 0)],
        Loss => game(second, first, Win),
    }
}

/// Two agents after so many samples with each list of results for the first.
fn duel(samples: &[(usize, &[Verdict])]) -> Ledger {
    let mut ledger = ledger(2, Comparison::Rivals);
    for &(count, results) in samples {
        let sample: Vec<_> = results.iter().map(|&result| game(0, 1, result)).collect();
        (0..count).for_each(|_| ledger.add(&sample));
    }
    ledger
}

fn covers(interval: Interval, value: f64) -> bool {
    (interval.low..=interval.high).contains(&value)
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}
