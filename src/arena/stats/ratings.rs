//! The Bradley–Terry fit, with sandwich standard errors over samples.
//!
//! The prior is one virtual sample for each agent against all the others. The fit counts it as
//! drawn, which keeps ratings finite and connects agents that never played. The standard errors
//! count it as won or lost, which keeps them above 0 when the real samples are few or identical.
//! The draws shrink ratings toward 0, so each interval is extended outward by the same amount.

use super::crosstable::Crosstable;
use super::matrix::{Matrix, dot};
use super::{Interval, elo};

const MAX_ITERATIONS: usize = 200;
/// A step this short, in log odds, ends the fit.
const TOLERANCE: f64 = 1e-9;

#[derive(Clone, Copy, Debug)]
pub struct Rating {
    pub elo: f64,
    pub interval: Interval,
}

/// Every agent's rating, as its lead over the `anchor` or else over the average.
pub fn fit(table: &Crosstable, anchor: Option<usize>) -> Vec<Rating> {
    if table.agents() < 2 {
        let alone = Rating { elo: 0.0, interval: Interval { low: 0.0, high: 0.0 } };
        return vec![alone; table.agents()];
    }
    let mut fit = Fit {
        table,
        points_per_sample: table.points_per_sample(),
        strengths: vec![0.0; table.agents()],
        odds: vec![1.0; table.agents()],
    };
    for _ in 0..MAX_ITERATIONS {
        if fit.step() < TOLERANCE {
            break;
        }
    }
    fit.ratings(anchor)
}

struct Fit<'a> {
    table: &'a Crosstable,
    /// The weight of the prior's virtual sample.
    points_per_sample: f64,
    /// In log odds.
    strengths: Vec<f64>,
    /// The exponentials of the strengths, which every pair of agents needs.
    odds: Vec<f64>,
}

impl Fit<'_> {
    /// Takes a step of Newton's method, damped so as not to overshoot, and returns its full length.
    fn step(&mut self) -> f64 {
        let (gradient, information) = self.derivatives();
        let step = information.laplacian_solve(gradient);
        let length = step.iter().fold(0.0, |longest, change| change.abs().max(longest));
        for (strength, change) in self.strengths.iter_mut().zip(step) {
            *strength += change / (1.0 + length);
        }
        self.odds = self.strengths.iter().map(|strength| strength.exp()).collect();
        length
    }

    /// The gradient of the log likelihood, and its Hessian negated.
    fn derivatives(&self) -> (Vec<f64>, Matrix) {
        let agents = self.table.agents();
        let prior_draws = self.prior_draws();
        let mut gradient = vec![0.0; agents];
        let mut information = Matrix::zero(agents);
        let mut count = |agent: usize, opponent, games: f64, points: f64| {
            let share = self.share(agent, opponent);
            let variance = games * share * self.share(opponent, agent);
            gradient[agent] += points - games * share;
            information[(agent, agent)] += variance;
            information[(agent, opponent)] -= variance;
        };
        for agent in 0..agents {
            for opponent in (0..agents).filter(|&opponent| opponent != agent) {
                count(agent, opponent, prior_draws, prior_draws / 2.0);
            }
        }
        for (&(first, second), record) in self.table.records() {
            let (games, points) = (record.games() as f64, record.half_points() as f64 / 2.0);
            count(first, second, games, points);
            count(second, first, games, games - points);
        }
        (gradient, information)
    }

    fn ratings(&self, anchor: Option<usize>) -> Vec<Rating> {
        let (_, information) = self.derivatives();
        let scatter = self.table.scatter(|agent, opponent| self.share(agent, opponent));
        // Centring the ratings removes 1 / agents of this variance, so scale it up first.
        let agents = self.table.agents() as f64;
        let prior_variance = (self.points_per_sample / 2.0).powi(2) * agents / (agents - 1.0);
        let prior_residuals = self.prior_residuals();
        let zero = anchor.map_or(0.0, |anchor| self.strengths[anchor]);
        let rating = |((influence, observed), &strength): ((&[f64], f64), &f64)| {
            let error = (observed.max(0.0) + prior_variance * dot(influence, influence)).sqrt();
            let elo = elo::from_log_odds(strength - zero);
            let shrinkage = elo::from_log_odds(dot(influence, &prior_residuals));
            let interval = Interval::normal(elo, elo::from_log_odds(error)).extended(shrinkage);
            Rating { elo, interval }
        };
        let mut influences = information.laplacian_inverse();
        if let Some(anchor) = anchor {
            influences.subtract_row(anchor);
        }
        let observed = influences.transposed().sandwich_diagonal(&scatter);
        influences.rows().zip(observed).zip(&self.strengths).map(rating).collect()
    }

    /// Each agent's expected points in the prior's draws, minus the points that they give it.
    fn prior_residuals(&self) -> Vec<f64> {
        let agents = 0..self.table.agents();
        let advantage =
            |agent| agents.clone().map(|other| self.share(agent, other) - 0.5).sum::<f64>();
        agents.clone().map(|agent| self.prior_draws() * advantage(agent)).collect()
    }

    /// The number of virtual draws between any two agents.
    fn prior_draws(&self) -> f64 {
        self.points_per_sample / (self.table.agents() - 1) as f64
    }

    fn share(&self, agent: usize, opponent: usize) -> f64 {
        self.odds[agent] / (self.odds[agent] + self.odds[opponent])
    }
}
