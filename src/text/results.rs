use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::{Style, Text};
use crate::model::{Names, Outcome, Verdict};

/// Who won, then each seat's line, best first.
pub fn results(outcome: &Outcome, names: &Names) -> Text {
    let mut text = Text::from("\n");
    text.styled(Style::BOLD, headline(outcome, names));
    let widest = scores(outcome, names).map(|(place, _)| place.width()).max().unwrap_or(0);
    for (place, score) in scores(outcome, names) {
        let padding = " ".repeat(widest - place.width());
        text.plain(format_args!("\n  {place}{padding}  score {score}"));
    }
    text
}

pub fn headline(outcome: &Outcome, names: &Names) -> String {
    let with = |verdict| {
        let seats = outcome.seats().filter(|(_, entry)| entry.standing.result == verdict);
        seats.map(|(seat, _)| names.of(seat).to_string()).collect::<Vec<_>>()
    };
    match (with(Verdict::Win).as_slice(), with(Verdict::Draw).as_slice()) {
        ([], []) => "The match is lost.".into(),
        ([], _) => "The match is drawn.".into(),
        ([winner], _) => format!("{winner} wins!"),
        ([others @ .., last], _) => format!("{} and {last} win!", others.join(", ")),
    }
}

/// Such as `2. Bo` and `30, resigned`, best first.
pub fn scores(outcome: &Outcome, names: &Names) -> impl Iterator<Item = (String, String)> {
    outcome.seats().sorted_by_key(|(_, entry)| entry.standing.rank).map(|(seat, entry)| {
        let (rank, score) = (entry.standing.rank, entry.standing.score);
        let forfeit = entry.forfeit.map(|cause| format!(", {}", cause.phrase()));
        (format!("{rank}. {}", names.of(seat)), format!("{score}{}", forfeit.unwrap_or_default()))
    })
}
