//! Number formatting for the terminal and the HTML page.

use crate::arena::stats::Interval;
use crate::runtime::ActionTimes;

/// Whole Elo points, with a sign unless they are 0.
pub fn elo(elo: f64) -> String {
    match elo.round() as i64 {
        0 => "0".to_owned(),
        points => format!("{points:+}"),
    }
}

pub fn percent(rate: f64) -> String {
    format!("{:.1}", 100.0 * rate)
}

/// With fewer decimals the larger it is.
pub fn score(score: f64) -> String {
    let decimals = match score.abs() {
        ..10.0 => 2,
        ..1000.0 => 1,
        _ => 0,
    };
    format!("{score:.decimals$}")
}

/// The mean and the worst, to a microsecond. None if no action was timed.
pub fn milliseconds(times: ActionTimes) -> [Option<f64>; 2] {
    [times.mean(), times.worst()].map(|time| time.map(|time| time.as_micros() as f64 / 1000.0))
}

pub fn time(milliseconds: Option<f64>) -> String {
    milliseconds.map_or_else(|| "-".into(), score)
}

pub fn interval(interval: Interval, format: fn(f64) -> String) -> String {
    format!("{} to {}", format(interval.low), format(interval.high))
}

/// Like a score, with a sign unless it is 0.
pub fn difference(difference: f64) -> String {
    // Adding zero turns -0 into 0.
    format!("{}{}", if difference > 0.0 { "+" } else { "" }, score(difference + 0.0))
}
