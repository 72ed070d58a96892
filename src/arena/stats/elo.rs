//! The Elo scale, on which 400 points are odds of ten to one.

const PER_LOG_ODDS: f64 = 400.0 / std::f64::consts::LN_10;

pub fn from_log_odds(log_odds: f64) -> f64 {
    log_odds * PER_LOG_ODDS
}

/// The share of the points that an agent expects against one that it leads by `elo`.
pub fn expected_share(elo: f64) -> f64 {
    logistic(elo / PER_LOG_ODDS)
}

fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}
