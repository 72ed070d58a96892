use std::cmp::Reverse;

use super::plan::Plan;
use super::playout;
use crate::model::{Context, Rng, Seat};

/// Finds the best plan by sequential halving: each round gives the remaining plans an equal share
/// of playouts, and drops the worse half.
pub struct SequentialHalving {
    pub seat: Seat,
    /// The budget. It is exceeded only to give each plan at least one playout per round.
    pub playouts: usize,
}

impl SequentialHalving {
    pub fn winner(&self, plans: Vec<Plan>, context: &mut Context) -> Option<Plan> {
        let mut candidates: Vec<_> = plans.into_iter().map(|plan| (0, plan)).collect();
        context.rng().shuffle(&mut candidates);
        let rounds = candidates.len().next_power_of_two().ilog2() as usize;
        for _ in 0..rounds {
            for _ in 0..(self.playouts / rounds / candidates.len()).max(1) {
                if context.should_stop() {
                    break;
                }
                // Use the same seed for all plans, which reduces the variance of their differences.
                let seed = context.rng().next_u64();
                for (total, plan) in &mut candidates {
                    *total += playout::run(plan.outcome(), self.seat, &mut Rng::new(seed));
                }
            }
            candidates.sort_by_key(|&(total, _)| Reverse(total));
            candidates.truncate(candidates.len().div_ceil(2));
        }
        candidates.pop().map(|(_, plan)| plan)
    }
}
