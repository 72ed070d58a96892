use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::{Style, Text};
use crate::model::{Forfeit, Names, Outcome, Ranking, Seat, SeatOutcome, Verdict};

/// Who won, then each seat's line, best first.
pub fn results(outcome: &Outcome, names: &Names, score_text: ScoreText) -> Text {
    let mut text = Text::from("\n");
    text.styled(Style::BOLD, headline(outcome, names));
    let rows = scores(outcome, names, score_text);
    let widest = rows.iter().map(|(place, _)| place.width()).max().unwrap_or(0);
    for (place, score) in rows {
        let padding = " ".repeat(widest - place.width());
        text.plain(format!("\n  {place}{padding}  {score}").trim_end());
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

/// Puts a game's score in words, such as `38 shots`.
pub type ScoreText = fn(i64) -> String;

/// A headline such as `Bo wins in 38 shots`, and the scores that it leaves out, best first.
/// Equal scores share an entry.
pub fn summary(
    outcome: &Outcome,
    names: &Names,
    ranking: Ranking,
    score_text: ScoreText,
) -> (String, Vec<String>) {
    let winners = outcome.seats().filter(|(_, entry)| entry.standing.result == Verdict::Win);
    // A win by forfeit was not won with its score.
    let is_played_out = outcome.seats().all(|(_, entry)| entry.forfeit.is_none());
    let winner = winners.exactly_one().ok().filter(|_| is_played_out);
    if is_played_out && outcome.seats().all(|(_, entry)| entry.standing.score == 0) {
        // The game keeps no score.
        return (headline(outcome, names), Vec::new());
    }
    let headline = match winner {
        Some((seat, entry)) => {
            let preposition = if ranking == Ranking::Lower { "in" } else { "with" };
            format!("{} wins {preposition} {}", names.of(seat), score_text(entry.standing.score))
        }
        None => headline(outcome, names),
    };
    let others = by_rank(outcome).filter(|&(seat, _)| winner.is_none_or(|(won, _)| won != seat));
    let others = others.map(|(seat, entry)| {
        (names.of(seat), score_text(entry.standing.score) + &forfeit_suffix(entry.forfeit))
    });
    let alike = others.chunk_by(|(_, score)| score.clone());
    let others = alike
        .into_iter()
        .map(|(score, seats)| format!("{}: {score}", seats.map(|(name, _)| name).join(", ")));
    (headline, others.collect())
}

/// Such as `2. Bo` and `30 shots, resigned`, best first. Scores that are all 0 are left out.
fn scores(outcome: &Outcome, names: &Names, score_text: ScoreText) -> Vec<(String, String)> {
    let has_scores = outcome.seats().any(|(_, entry)| entry.standing.score != 0);
    let row = |(seat, entry): (Seat, &SeatOutcome)| {
        let score = has_scores.then(|| score_text(entry.standing.score));
        let mut facts = score.into_iter().chain(entry.forfeit.map(|it| it.phrase().into()));
        (format!("{}. {}", entry.standing.rank, names.of(seat)), facts.join(", "))
    };
    by_rank(outcome).map(row).collect()
}

fn by_rank(outcome: &Outcome) -> impl Iterator<Item = (Seat, &SeatOutcome)> {
    outcome.seats().sorted_by_key(|(_, entry)| entry.standing.rank)
}

fn forfeit_suffix(forfeit: Option<Forfeit>) -> String {
    forfeit.map_or_else(String::new, |cause| format!(", {}", cause.phrase()))
}
