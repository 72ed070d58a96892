//! The generalized sequential probability ratio test, on the share of the points in each sample.

use std::collections::BTreeMap;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Record, elo};

/// The chance of each kind of wrong decision.
const ERROR_RATE: f64 = 0.05;
/// A hypothesis is rejected when the best one makes the samples this many times as likely.
const REJECTION_ODDS: f64 = 10_000.0;
/// A log likelihood ratio this small is a tie.
const TIE_TOLERANCE: f64 = 1e-9;
const BISECTIONS: usize = 40;

/// The Elo leads that the sequential test decides between.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "[f64; 2]", into = "[f64; 2]")]
pub struct Bounds {
    low: f64,
    high: f64,
}

impl Bounds {
    const LIMIT: f64 = 2000.0;

    /// The lead under H0.
    pub fn low(self) -> f64 {
        self.low
    }

    /// The lead under H1.
    pub fn high(self) -> f64 {
        self.high
    }
}

impl TryFrom<[f64; 2]> for Bounds {
    type Error = String;

    fn try_from([low, high]: [f64; 2]) -> Result<Self, String> {
        if ![low, high].iter().all(|bound| bound.abs() <= Self::LIMIT) {
            Err(format!("each bound must be from -{0} to {0} Elo", Self::LIMIT))
        } else if low >= high {
            Err(format!("the first bound, {low}, must be below the second, {high}"))
        } else {
            Ok(Self { low, high })
        }
    }
}

impl From<Bounds> for [f64; 2] {
    fn from(bounds: Bounds) -> Self {
        [bounds.low, bounds.high]
    }
}

impl FromStr for Bounds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |text: &str| text.trim().parse().ok();
        let bounds =
            text.split_once(',').and_then(|(low, high)| Some([number(low)?, number(high)?]));
        bounds.ok_or("expected two Elo bounds as LOW,HIGH, such as 0,10")?.try_into()
    }
}

/// The result of the sequential test so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Decision {
    /// The lead is below the upper bound.
    H0,
    /// The lead is above the lower bound.
    H1,
    /// It needs more samples.
    #[serde(rename = "undecided")]
    Undecided,
}

/// Where the sequential test stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TestResult {
    pub bounds: Bounds,
    pub decision: Decision,
    /// The log likelihood ratio of H1 to H0.
    pub log_ratio: f64,
}

impl TestResult {
    /// The test decides once the log likelihood ratio is this far from 0.
    pub fn threshold() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }
}

/// The test's state: the number of samples with each record of the first agent against the second.
#[derive(Clone, Debug, Default)]
pub struct Sprt(BTreeMap<Record, u64>);

impl Sprt {
    pub fn add(&mut self, record: Record) {
        *self.0.entry(record).or_default() += 1;
    }

    pub fn decide(&self, bounds: Bounds) -> TestResult {
        let (against_h0, against_h1) =
            (self.log_likelihood_loss(bounds.low), self.log_likelihood_loss(bounds.high));
        let log_ratio = against_h0 - against_h1;
        let passes_threshold = log_ratio.abs() >= TestResult::threshold();
        // Samples that all lie midway between the bounds never move the ratio, but reject both.
        let both_rejected = against_h0.min(against_h1) >= REJECTION_ODDS.ln();
        let decision = match (passes_threshold || both_rejected, log_ratio > TIE_TOLERANCE) {
            (true, true) => Decision::H1,
            (true, false) => Decision::H0,
            (false, _) => Decision::Undecided,
        };
        TestResult { bounds, decision, log_ratio }
    }

    /// The log likelihood that is lost by constraining the distribution to a lead of `elo`.
    ///
    /// That is the maximum of `Σ ln(1 + lambda · (share − expected))`, over the lambdas that keep
    /// every share from 0 to 1 possible, whether or not it has been seen.
    pub fn log_likelihood_loss(&self, elo: f64) -> f64 {
        let expected = elo::expected_share(elo);
        let residuals: Vec<_> = (self.0.iter())
            .filter_map(|(record, &count)| Some((record.share()? - expected, count as f64)))
            .collect();
        let (mut low, mut high) = (-1.0 / (1.0 - expected), 1.0 / expected);
        for _ in 0..BISECTIONS {
            let lambda = low.midpoint(high);
            let slope: f64 = residuals
                .iter()
                .map(|(residual, count)| count * residual / (1.0 + lambda * residual))
                .sum();
            if slope > 0.0 { low = lambda } else { high = lambda }
        }
        let lambda = low.midpoint(high);
        residuals.iter().map(|(residual, count)| count * (lambda * residual).ln_1p()).sum()
    }
}
