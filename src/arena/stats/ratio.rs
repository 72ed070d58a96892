use super::Interval;

/// An amount per game, such as wins or score, summed sample by sample.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ratio {
    samples: u64,
    games: u64,
    games_squared: u64,
    amount: i128,
    amount_squared: u128,
    amount_by_games: i128,
}

impl Ratio {
    /// Adds a sample whose `games` gave `amount` between them.
    pub fn add(&mut self, amount: i128, games: u64) {
        let square = amount.unsigned_abs().saturating_pow(2);
        self.samples += 1;
        self.games += games;
        self.games_squared += games * games;
        self.amount += amount;
        self.amount_squared = self.amount_squared.saturating_add(square);
        self.amount_by_games += amount * i128::from(games);
    }

    /// The amount per game, or 0 before there is any game.
    pub fn mean(&self) -> f64 {
        self.amount as f64 / self.games.max(1) as f64
    }

    /// For an amount of 0 or 1 a game: Wilson's interval, with the effective sample size
    /// as the number of trials.
    pub fn rate_interval(&self) -> Interval {
        if self.samples == 0 {
            return Interval { low: 0.0, high: 1.0 };
        }
        // Two virtual samples, one of all ones and one of all zeros, keep the variance above 0.
        let (samples, size) = (self.samples as f64, self.sample_size());
        let rate = (self.mean() * samples + 1.0) / (samples + 2.0);
        let sum_of_squares =
            self.sum_of_squares(rate) / size.powi(2) + rate.powi(2) + (1.0 - rate).powi(2);
        let variance = sum_of_squares / (samples + 2.0);
        Interval::wilson(self.mean(), samples * rate * (1.0 - rate) / variance)
    }

    /// For any integer amount: Student's interval.
    pub fn mean_interval(&self) -> Interval {
        let (mean, samples) = (self.mean(), self.samples as f64);
        let error = match self.samples {
            0 => 0.0,
            // One sample has no variance, so use its magnitude instead.
            1 => mean.abs().max(1.0),
            // Identical samples count as if one had been off by 1 a game.
            _ => {
                let sum_of_squares =
                    (self.sum_of_squares(mean) / self.sample_size().powi(2)).max(1.0);
                (sum_of_squares / (samples * (samples - 1.0))).sqrt()
            }
        };
        Interval::student(mean, error, self.samples.saturating_sub(1))
    }

    fn sample_size(&self) -> f64 {
        self.games as f64 / self.samples as f64
    }

    /// The sum of the squares of the samples' distances from `per_game` a game.
    fn sum_of_squares(&self, per_game: f64) -> f64 {
        self.amount_squared as f64 - 2.0 * per_game * self.amount_by_games as f64
            + per_game.powi(2) * self.games_squared as f64
    }
}
