use comfy_table::{CellAlignment, Table, presets};
use textwrap::Options;

use super::{ForfeitGroup, Summary, numbers, sentences};
use crate::arena::Skipped;
use crate::model::printable;
use crate::text::counted;

const WIDTH: usize = 80;
const MAX_FIELD_CHARS: usize = 200;

pub fn render(summary: &Summary<'_>) -> String {
    let mut sections = vec![
        wrapped(&format!("{}: {}", summary.game, sentences::progress(summary))),
        if summary.matches > 0 { table(summary) } else { String::new() },
        summary.findings().iter().map(|finding| wrapped(finding)).collect(),
        summary.skipped.iter().map(skipped).collect(),
        summary.forfeits.iter().map(forfeit).collect(),
    ];
    sections.retain(|section| !section.is_empty());
    sections.join("\n")
}

fn table(summary: &Summary<'_>) -> String {
    // Without a rating there is room for the score's interval.
    let rated = summary.is_rated();
    let mut header = if rated {
        vec!["Agent", "Elo", "95% range", "W-D-L", "Win %", "95% range", "Score"]
    } else {
        vec!["Agent", "W-D-L", "Win %", "95% range", "Score", "95% range"]
    };
    let is_timed = summary.times.iter().any(|times| times.mean().is_some());
    if is_timed {
        header.extend(["ms/action", "Worst"]);
    }
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(header);
    for (index, agent) in summary.ranked() {
        let mut row = vec![printable(&agent.name).into_owned()];
        if rated {
            row.extend([numbers::elo(agent.elo), numbers::interval(agent.elo_ci, numbers::elo)]);
        }
        row.extend([
            format!("{}-{}-{}", agent.wins, agent.draws, agent.losses),
            numbers::percent(agent.win_rate),
            numbers::interval(agent.win_rate_ci, numbers::percent),
            numbers::score(agent.mean_score),
        ]);
        if !rated {
            row.push(numbers::interval(agent.mean_score_ci, numbers::score));
        }
        if is_timed {
            row.extend(summary.times_of(index).map(numbers::time));
        }
        table.add_row(row);
    }
    for (index, column) in table.column_iter_mut().enumerate() {
        if index == 0 {
            column.set_padding((0, 0));
        } else {
            column.set_padding((2, 0)).set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt() + "\n"
}

fn skipped(Skipped { name, reason }: &Skipped) -> String {
    wrapped(&format!("Skipped {name}: {reason}"))
}

fn forfeit(group: &ForfeitGroup) -> String {
    let ForfeitGroup { agent, cause, count, reason, .. } = group;
    let matches = counted(*count, "match");
    // A field's continuation lines are indented. The last is the most useful, as in a traceback.
    let lines: Vec<_> = reason.lines().collect();
    let shorten = |field: &[&str]| match field {
        [first, .., last] => {
            format!("{} … {}", first.split_inclusive(':').next().unwrap_or(first), last.trim())
        }
        _ => field.concat(),
    };
    let fields = lines.chunk_by(|_, next| next.is_empty() || next.starts_with(' ')).map(shorten);
    let shown = fields.map(|field| {
        wrapped(&format!("  {}", field.chars().take(MAX_FIELD_CHARS).collect::<String>()))
    });
    wrapped(&format!("{agent} forfeited {matches} ({cause})")) + &shown.collect::<String>()
}

fn wrapped(sentence: &str) -> String {
    let options = Options::new(WIDTH).subsequent_indent("  ").break_words(false);
    let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(&printable(sentence), options) + "\n"
}
