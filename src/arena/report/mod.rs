//! Reports of an arena's results: terminal text, CSV and one HTML page.

pub mod html;
pub mod numbers;
mod sentences;
mod spreadsheet;
#[cfg(test)]
mod tests;
mod text;
mod verdicts;

use std::cmp::Ordering;
use std::sync::Arc;

pub use spreadsheet::csv_text;

use super::stats::{AgentStanding, Comparison, Ledger, Paired, TestResult};
use super::{Entrant, Skipped};
use crate::model::Ranking;
use crate::runtime::ActionTimes;

/// The forfeits of one agent that share a cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ForfeitGroup {
    /// The agent's name.
    pub agent: String,
    /// The kind of forfeit, such as `timeout`.
    pub cause: String,
    /// How many there were.
    pub count: u64,
    /// The reason for the first forfeit. Any further lines hold the end of the agent's stderr.
    pub reason: String,
    /// The number of the first forfeit's match.
    pub first_match: u64,
    /// The journal of the first forfeit, as a path relative to the report.
    pub journal: Option<String>,
}

/// The data for a report.
#[derive(Clone, Copy, Debug)]
pub struct Summary<'a> {
    /// The game's name.
    pub game: &'a str,
    /// The game's options.
    pub options: &'a serde_json::Value,
    /// The number of matches counted so far.
    pub matches: u64,
    /// The number of matches in a full run.
    pub planned: u64,
    /// In the ledger's order.
    pub agents: &'a [Arc<Entrant>],
    /// The results.
    pub ledger: &'a Ledger,
    /// The sequential test, if there was one.
    pub sprt: Option<TestResult>,
    /// Each sweep, or else the two agents of a tournament for one seat.
    pub paired: &'a [Paired],
    /// The forfeits, in the order to show them.
    pub forfeits: &'a [ForfeitGroup],
    /// By agent, in the ledger's order.
    pub times: &'a [ActionTimes],
    /// The hand-ins that were left out.
    pub skipped: &'a [Skipped],
}

impl Summary<'_> {
    /// Lines for a terminal, without escape codes.
    pub fn text(&self) -> String {
        text::render(self)
    }

    /// A header and a row for each agent, best first, and then for each skipped hand-in.
    pub fn standings_csv(&self) -> String {
        spreadsheet::render(self)
    }

    /// A page that needs no script and no other file.
    pub fn html(&self) -> String {
        html::render(self)
    }

    /// How many matches are played, in words.
    pub fn progress(&self) -> String {
        sentences::progress(self)
    }

    /// What the results say, in sentences.
    pub fn findings(&self) -> Vec<String> {
        sentences::findings(self)
    }

    /// The mean and the worst time of an agent's actions, in milliseconds.
    pub fn times_of(&self, agent: usize) -> [Option<f64>; 2] {
        numbers::milliseconds(self.times.get(agent).copied().unwrap_or_default())
    }

    /// Whether to show Elo. With one seat the agents are ranked by their own results instead.
    pub fn is_rated(&self) -> bool {
        let is_asked_for = self.ledger.anchor().is_some() || self.sprt.is_some();
        self.agents.len() > 1 && (self.ledger.comparison() == Comparison::Rivals || is_asked_for)
    }

    /// The standings from the best, each with the agent's index. Ties keep their order, and agents
    /// that have not played come last.
    pub fn ranked(&self) -> Vec<(usize, AgentStanding)> {
        let mut ranked: Vec<_> = self.ledger.standings().into_iter().enumerate().collect();
        ranked.sort_by(|(_, one), (_, other)| self.order(one, other));
        ranked
    }

    /// The better comes first, and one with no matches last.
    fn order(&self, one: &AgentStanding, other: &AgentStanding) -> Ordering {
        (one.games == 0).cmp(&(other.games == 0)).then(self.compare(other, one))
    }

    /// The better is the greater.
    fn compare(&self, one: &AgentStanding, other: &AgentStanding) -> Ordering {
        let Comparison::Solo(ranking) = self.ledger.comparison() else {
            // Rounded, so that the fit's last digits do not order agents with the same results.
            return ((one.elo * 1e4).round() as i64).cmp(&((other.elo * 1e4).round() as i64));
        };
        one.win_rate.total_cmp(&other.win_rate).then(match ranking {
            Ranking::Unranked => Ordering::Equal,
            Ranking::Higher => one.mean_score.total_cmp(&other.mean_score),
            Ranking::Lower => other.mean_score.total_cmp(&one.mean_score),
        })
    }
}
