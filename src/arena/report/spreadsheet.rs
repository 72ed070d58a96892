use std::borrow::Cow;

use super::Summary;
use crate::model::printable;

const HEADER: [&str; 19] = [
    "name",
    "games",
    "wins",
    "draws",
    "losses",
    "forfeits",
    "win_rate",
    "win_rate_low",
    "win_rate_high",
    "mean_score",
    "mean_score_low",
    "mean_score_high",
    "elo",
    "elo_low",
    "elo_high",
    "mean_ms",
    "worst_ms",
    "skipped",
    "version",
];

/// `text` as one printable line, prefixed with `'` if a spreadsheet would run it as a formula.
/// Quoting is left to the CSV writer.
pub fn csv_text(text: &str) -> Cow<'_, str> {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}").into()
    } else {
        text
    }
}

pub fn render(summary: &Summary<'_>) -> String {
    let mut bytes = Vec::new();
    write(summary, &mut bytes).expect("rows of one length can be written to memory");
    String::from_utf8(bytes).expect("every cell is UTF-8")
}

fn write(summary: &Summary<'_>, bytes: &mut Vec<u8>) -> csv::Result<()> {
    let mut writer = csv::Writer::from_writer(bytes);
    writer.write_record(HEADER)?;
    for (index, agent) in summary.ranked() {
        let counts = [agent.games, agent.wins, agent.draws, agent.losses, agent.forfeits];
        let estimates = [
            (agent.win_rate, agent.win_rate_ci),
            (agent.mean_score, agent.mean_score_ci),
            (agent.elo, agent.elo_ci),
        ];
        let estimates =
            estimates.map(|(value, interval)| [value, interval.low, interval.high].map(rounded));
        writer.serialize((
            csv_text(&agent.name),
            counts,
            estimates,
            summary.times_of(index),
            "",
            summary.agents[index].version().to_string(),
        ))?;
    }
    for skipped in summary.skipped {
        let no_results = [""; HEADER.len() - 3];
        writer.serialize((
            csv_text(skipped.name.as_str()),
            no_results,
            csv_text(&skipped.reason),
            "",
        ))?;
    }
    Ok(writer.flush()?)
}

/// To four decimals. Adding zero turns -0 into 0.
fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4 + 0.0
}
