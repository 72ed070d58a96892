//! The sentences that both the terminal report and the HTML page show.

use super::{Summary, numbers};
use crate::arena::stats::{AgentStanding, Bounds, Decision, Interval};
use crate::text::counted;

/// How much of the arena was played.
pub fn progress(summary: &Summary<'_>) -> String {
    let Summary { matches, planned, .. } = *summary;
    if matches < planned {
        format!("{matches} of {}", counted(planned, "match"))
    } else {
        counted(matches, "match")
    }
}

/// Which of two agents is better, and the result of the sequential test. Each is included only if
/// it applies.
pub fn findings(summary: &Summary<'_>, standings: &[AgentStanding]) -> Vec<String> {
    let mut findings = Vec::new();
    if summary.matches == 0 {
        findings.push("No matches finished.".to_owned());
    } else if let [first, second] = standings {
        findings.push(verdict(first, second));
    }
    if let (Some((bounds, decision)), [first, second, ..]) = (summary.sprt, standings) {
        findings.push(sequential_test(&first.name, &second.name, bounds, decision));
    }
    findings
}

fn verdict(first: &AgentStanding, second: &AgentStanding) -> String {
    // Two ratings that average 0 mirror each other, so the lead is twice the first.
    let lead = numbers::elo(2.0 * first.elo);
    let interval = Interval { low: 2.0 * first.elo_ci.low, high: 2.0 * first.elo_ci.high };
    let (first, second) = (&first.name, &second.name);
    let claim = if interval.low > 0.0 {
        format!("{first} is better than {second}")
    } else if interval.high < 0.0 {
        format!("{first} is worse than {second}")
    } else {
        format!("{first} against {second} is undecided")
    };
    format!("{claim}: {lead} Elo (95% interval {}).", numbers::interval(interval, numbers::elo))
}

fn sequential_test(first: &str, second: &str, bounds: Bounds, decision: Decision) -> String {
    let (low, high) = (bounds.low(), bounds.high());
    let lead = format!("The lead of {first} over {second}");
    let finding = match decision {
        Decision::H0 => format!("H0 accepted. {lead} is below {high} Elo."),
        Decision::H1 => format!("H1 accepted. {lead} is above {low} Elo."),
        Decision::Undecided => "undecided. It needs more matches.".to_owned(),
    };
    format!("Sequential test of {low} against {high} Elo: {finding}")
}
