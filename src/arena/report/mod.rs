//! Reports of an arena's results: terminal text, CSV and one HTML page.

mod html;
mod numbers;
mod sentences;
mod spreadsheet;
#[cfg(test)]
mod tests;
mod text;

pub use numbers::milliseconds;
pub use spreadsheet::csv_text;

use super::Skipped;
use super::stats::{AgentStanding, Bounds, Decision, Ledger};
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
    /// The results.
    pub ledger: &'a Ledger,
    /// The sequential test, if there was one.
    pub sprt: Option<(Bounds, Decision)>,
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

    /// The mean and the worst time of an agent's actions, in milliseconds.
    fn times_of(&self, agent: usize) -> [Option<f64>; 2] {
        milliseconds(self.times.get(agent).copied().unwrap_or_default())
    }
}

/// The standings by descending Elo, each with the agent's index. Ties keep their order.
fn best_first(standings: &[AgentStanding]) -> Vec<(usize, &AgentStanding)> {
    let mut ranked: Vec<_> = standings.iter().enumerate().collect();
    // Rounded, so that the fit's last digits do not order agents with the same results.
    ranked.sort_by_key(|(_, agent)| (-agent.elo * 1e4).round() as i64);
    ranked
}
