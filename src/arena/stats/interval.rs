use serde::Serialize;

/// The 97.5th percentile of the normal distribution.
const Z: f64 = 1.959_963_984_540_054;

/// A 95% confidence interval. It serializes as `[low, high]`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(into = "[f64; 2]")]
pub struct Interval {
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Interval {
    /// Around an estimate whose standard error is known.
    pub(super) fn normal(estimate: f64, error: f64) -> Self {
        Self::around(estimate, Z * error)
    }

    /// Around an estimate whose standard error has `degrees` of freedom.
    pub(super) fn student(estimate: f64, error: f64, degrees: u64) -> Self {
        Self::around(estimate, student_percentile(degrees) * error)
    }

    /// Wilson's interval for a `rate` seen in a positive number of independent `trials`.
    pub(super) fn wilson(rate: f64, trials: f64) -> Self {
        let z_squared_per_trial = Z * Z / trials;
        let centre = (rate + z_squared_per_trial / 2.0) / (1.0 + z_squared_per_trial);
        let margin = (z_squared_per_trial * rate * (1.0 - rate)
            + z_squared_per_trial * z_squared_per_trial / 4.0)
            .sqrt()
            / (1.0 + z_squared_per_trial);
        Self { low: (centre - margin).clamp(0.0, rate), high: (centre + margin).clamp(rate, 1.0) }
    }

    /// With its upper end moved by a positive `amount`, or its lower end by a negative one.
    pub(super) fn extended(self, amount: f64) -> Self {
        Self { low: self.low + amount.min(0.0), high: self.high + amount.max(0.0) }
    }

    /// Without the part that lies outside what is possible.
    pub(super) fn within(self, min: f64, max: f64) -> Self {
        Self { low: self.low.clamp(min, max), high: self.high.clamp(min, max) }
    }

    pub(super) fn negated(self) -> Self {
        Self { low: -self.high, high: -self.low }
    }

    fn around(centre: f64, margin: f64) -> Self {
        Self { low: centre - margin, high: centre + margin }
    }
}

impl From<Interval> for [f64; 2] {
    fn from(interval: Interval) -> Self {
        [interval.low, interval.high]
    }
}

/// The 97.5th percentile of Student's distribution, to within 0.2%.
fn student_percentile(degrees: u64) -> f64 {
    match degrees {
        0 | 1 => 12.706,
        2 => 4.303,
        3 => 3.182,
        4 => 2.776,
        _ => {
            // Fisher's expansion in powers of 1 / degrees.
            let first = (Z.powi(3) + Z) / 4.0;
            let second = (5.0 * Z.powi(5) + 16.0 * Z.powi(3) + 3.0 * Z) / 96.0;
            let third = (3.0 * Z.powi(7) + 19.0 * Z.powi(5) + 17.0 * Z.powi(3) - 15.0 * Z) / 384.0;
            let degrees = degrees as f64;
            Z + (first + (second + third / degrees) / degrees) / degrees
        }
    }
}
