//! The sentences that both the terminal report and the pages show.

use super::{Summary, verdicts};
use crate::arena::stats::{Comparison, Decision, TestResult};
use crate::model::Ranking;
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

/// How to read the standings, and what they show. Each sentence is included only if it applies.
pub fn findings(summary: &Summary<'_>) -> Vec<String> {
    let mut findings = Vec::new();
    if summary.matches == 0 {
        findings.push("No matches finished.".to_owned());
    } else {
        findings.extend(ranking(summary));
        let anchor = summary.ledger.anchor().map(|anchor| &summary.agents[anchor].name);
        findings.extend(anchor.map(|name| format!("Ratings are leads over {name}.")));
        findings.extend(verdicts::all(summary));
    }
    if let (Some(test), [first, second, ..]) = (summary.sprt, summary.agents) {
        findings.extend(sequential_test(first.name.as_str(), second.name.as_str(), test));
    }
    findings
}

/// For one seat: which way the score counts, and what the order goes by.
fn ranking(summary: &Summary<'_>) -> Option<String> {
    let Comparison::Solo(ranking) = summary.ledger.comparison() else { return None };
    let mut standings = summary.ledger.standings();
    standings.retain(|agent| agent.games > 0);
    let score = match ranking {
        Ranking::Unranked => return (standings.len() > 1).then(|| "Ranked by win rate.".into()),
        Ranking::Higher => "A higher score is better.",
        Ranking::Lower => "A lower score is better.",
    };
    Some(match standings.as_slice() {
        [] | [_] => score.into(),
        [first, rest @ ..] if rest.iter().all(|it| it.win_rate == first.win_rate) => {
            format!("Ranked by mean score, since the win rates are equal. {score}")
        }
        _ => format!("Ranked by win rate, with ties decided by mean score. {score}"),
    })
}

fn sequential_test(first: &str, second: &str, test: TestResult) -> [String; 2] {
    let TestResult { bounds, decision, log_ratio } = test;
    let (low, high, threshold) = (bounds.low(), bounds.high(), TestResult::threshold());
    let lead = format!("The lead of {first} over {second}");
    let finding = match decision {
        Decision::H0 => format!("H0 accepted. {lead} is below {high} Elo."),
        Decision::H1 => format!("H1 accepted. {lead} is above {low} Elo."),
        Decision::Undecided => "undecided. It needs more matches.".to_owned(),
    };
    let is_early = decision != Decision::Undecided && log_ratio.abs() < threshold;
    let early = if is_early {
        format!(" It ended before either, since the lead is clearly neither {low} nor {high} Elo.")
    } else {
        String::new()
    };
    [
        format!("Sequential test of {low} against {high} Elo: {finding}"),
        format!(
            "Log-likelihood ratio (LLR) {log_ratio:.2}, with bounds {:.2} and {threshold:.2}.{early}",
            -threshold
        ),
    ]
}
