//! Chances for positions that cannot be counted, by belief propagation.
//!
//! The total of mines is replaced by the same prior odds for every spot, which are adjusted until
//! the expected total is right. Given those odds, the easy components are still counted.

use std::iter;

use super::board::Rule;
use super::count::{Component, LayoutGraph, Weight};
use super::{Board, Budget, Mark};

/// The number of message-passing rounds.
const ROUNDS: usize = 40;
/// Messages and the prior are clamped to odds between this and its inverse.
const MAX_ODDS: f64 = 1e4;
/// How far an estimate stays from 0 and 1.
const MIN_CHANCE: f64 = 1e-4;
/// The steps for counting the easy components.
const WORK: usize = 4_000_000;

/// The chance of a mine by spot, where only the entries of unknown spots have a meaning.
pub fn chances(board: &Board) -> Vec<f64> {
    // Ignore the rules if the clues obviously contradict each other.
    let rules = board.rules().unwrap_or_default();
    let beliefs = Beliefs::propagate(board, &rules);
    let mut chances: Vec<_> = (0..board.size()).map(|spot| beliefs.chance(spot)).collect();

    let mut budget = Budget::new(WORK);
    for component in Component::split(&rules.iter().collect::<Vec<_>>()) {
        let Some(graph) = LayoutGraph::new(component, &mut budget) else { continue };
        let powers = iter::successors(Some(Weight::ONE), |&power| Some(power * beliefs.prior));
        let outside: Vec<_> = powers.take(graph.layouts().len()).collect();
        if !outside.is_empty() {
            for (group, chance) in graph.component.groups.iter().zip(graph.chances(&outside)) {
                group.spots.iter().for_each(|&spot| chances[spot] = chance);
            }
        }
    }
    chances
}

/// The odds of a mine in a spot are the prior times its evidence.
struct Beliefs {
    prior: f64,
    /// By spot, the product of the messages from its rules.
    evidence: Vec<f64>,
}

impl Beliefs {
    fn propagate(board: &Board, rules: &[Rule]) -> Self {
        let unknown: Vec<_> = board.spots_with(Mark::Unknown).collect();
        let mines = board.mines_left().unwrap_or(0).min(unknown.len()) as f64;
        let overall_odds = |mines| odds(mines, unknown.len() as f64 - mines);

        let mut beliefs = Self { prior: overall_odds(mines), evidence: vec![1.0; board.size()] };
        let mut messages = vec![[1.0; 8]; rules.len()];
        for _ in 0..ROUNDS {
            for (rule, messages) in rules.iter().zip(&mut messages) {
                beliefs.update_messages(rule, messages);
            }
            let expected = unknown.iter().map(|&spot| beliefs.chance(spot)).sum();
            beliefs.prior = odds(beliefs.prior * overall_odds(mines), overall_odds(expected));
        }
        beliefs
    }

    /// Recomputes the `messages` from `rule` to each of its spots.
    fn update_messages(&mut self, rule: &Rule, messages: &mut [f64; 8]) {
        let mut incoming = [0.0; 8];
        for (index, &spot) in rule.spots.iter().enumerate() {
            self.evidence[spot] /= messages[index];
            incoming[index] = self.prior * self.evidence[spot];
        }
        for (index, &spot) in rule.spots.iter().enumerate() {
            // The weight of the other spots having no mine is at 1, of one mine at 2, and so on.
            let mut weights = [0.0; 10];
            weights[1] = 1.0;
            for other in (0..rule.spots.len()).filter(|&other| other != index) {
                for at in (2..=rule.mines + 1).rev() {
                    weights[at] += weights[at - 1] * incoming[other];
                }
            }
            let fresh = odds(weights[rule.mines], weights[rule.mines + 1]);
            // Average with the old message, as probabilities, to damp oscillation in cycles of
            // rules.
            let halfway = (to_chance(messages[index]) + to_chance(fresh)) / 2.0;
            messages[index] = odds(halfway, 1.0 - halfway);
            self.evidence[spot] *= messages[index];
        }
    }

    fn chance(&self, spot: usize) -> f64 {
        to_chance(self.prior * self.evidence[spot]).clamp(MIN_CHANCE, 1.0 - MIN_CHANCE)
    }
}

fn odds(mined: f64, clear: f64) -> f64 {
    if mined == clear { 1.0 } else { (mined / clear).clamp(1.0 / MAX_ODDS, MAX_ODDS) }
}

fn to_chance(odds: f64) -> f64 {
    odds / (1.0 + odds)
}
