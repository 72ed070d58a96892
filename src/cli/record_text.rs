//! Records in words, for `stats`, the menu and the end of a match.

use std::collections::BTreeMap;
use std::time::Duration;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::engine::records::{self, Challenge, NoRecord, Progress, Tally};
use crate::engine::{self, GameEntry, Games};
use crate::journal::{PlayedMatch, PlayedSeat};
use crate::model::{Name, Verdict, printable};
use crate::text::{Style, Text};

const LEVEL_WIDTH: usize = 30;
/// With these, a row is 72 columns wide.
const COLUMNS: [&str; 5] = ["Played", " Won", "Streak", "Longest", "Best time"];

/// A table for each game, with a row for each level. `only` is the one game that was asked for.
pub fn table(games: &Games, records: &BTreeMap<Challenge, Tally>, only: Option<&str>) -> Text {
    if records.is_empty() {
        let of_game = only.map(|game| format!(" of {game}")).unwrap_or_default();
        let advice = "Finish a match at this terminal, and it is counted here.";
        return format!("No records{of_game} yet. {advice}").into();
    }
    let mut text = Text::new();
    for (game, rows) in &records.iter().chunk_by(|(challenge, _)| challenge.game) {
        if !text.is_empty() {
            text.end_line();
        }
        text.styled(Style::BOLD, format_args!("{game:LEVEL_WIDTH$}  "));
        text.styled(Style::DIM, COLUMNS.join("  ")).end_line();
        for (challenge, tally) in rows {
            add_row(&mut text, &label(games, challenge), tally);
        }
    }
    text
}

fn add_row(text: &mut Text, label: &str, tally: &Tally) {
    let counts = [tally.played, tally.wins, tally.streak, tally.best_streak];
    let cells = counts.iter().map(u32::to_string).chain([tally.best_time.map_or("-".into(), time)]);
    let cells = cells.zip(COLUMNS).map(|(cell, title)| format!("{cell:>0$}", title.len()));
    let mut cells = Some(cells.collect_vec().join("  "));
    let layout = textwrap::Options::new(LEVEL_WIDTH).initial_indent("  ").subsequent_indent("    ");
    for line in textwrap::wrap(&printable(label), layout) {
        text.plain(&line);
        if let Some(cells) = cells.take() {
            text.plain(" ".repeat(LEVEL_WIDTH.saturating_sub(line.width()) + 2)).plain(cells);
        }
        text.end_line();
    }
}

/// Such as `fair, with 2 × Normal (greedy)`.
fn label(games: &Games, Challenge { game, level, player, others }: &Challenge) -> String {
    let counted = others.iter().dedup_with_count().map(|(count, name)| {
        let times = if count > 1 { format!("{count} × ") } else { String::new() };
        times + &games.get(game).map_or_else(|_| name.clone(), |game| game.agent_label(name))
    });
    if others.is_empty() {
        return level.clone();
    }
    let player = player.as_ref().map(|name| format!("{name} ")).unwrap_or_default();
    format!("{level}, {player}with {}", counted.collect_vec().join(" and "))
}

/// One line, such as `New best time: 12.3 s! Won 3 of 4; 2 in a row.`
pub fn progress(Progress { attempt, before, after }: &Progress) -> String {
    let won = format!("{} of {}", after.wins, after.played);
    if let Some(player) = &attempt.challenge.player {
        return printable(&format!("{player} has won {won}.")).into();
    }
    let is_win = attempt.result == Verdict::Win;
    let first = match (attempt.no_record, attempt.time, before.best_time) {
        (Some(cause), ..) if is_win => Some(format!("No record, since {}.", phrase(cause))),
        (_, Some(took), Some(best)) if is_win && took >= best => {
            Some(format!("Time {}; your best is {}.", time(took), time(best)))
        }
        (_, Some(took), Some(best)) if is_win => {
            Some(format!("New best time: {}! It was {}.", time(took), time(best)))
        }
        (_, Some(took), None) if is_win => Some(format!("New best time: {}!", time(took))),
        (.., best) => best.map(|best| format!("Your best time is {}.", time(best))),
    };
    let streak = match (after.streak, after.best_streak) {
        (_, 0 | 1) => String::new(),
        (now, longest) if now == longest => format!("; {now} in a row"),
        (0 | 1, longest) => format!("; longest streak {longest}"),
        (now, longest) => format!("; {now} in a row, longest {longest}"),
    };
    first.into_iter().chain([format!("Won {won}{streak}.")]).join(" ")
}

fn phrase(cause: NoRecord) -> &'static str {
    match cause {
        NoRecord::Hints => "you used a hint",
        NoRecord::ChosenSeed => "the seed was chosen",
        NoRecord::Imported => "the game was imported",
        NoRecord::NewPlayers => "the players changed",
        NoRecord::Lockstep => "it ran in lockstep",
    }
}

/// Such as `Ana beat greedy in 2:05 · classic`. None unless the match was decided.
pub fn summary(game: &GameEntry, played: &PlayedMatch) -> Option<String> {
    let outcome = played.outcome.as_ref()?;
    let name = |seat: &PlayedSeat| {
        seat.record.name.clone().unwrap_or_else(|| Name::of_seat(seat.record.seat))
    };
    let with = |verdict| {
        let seats = played.seats.iter().zip(outcome.seats());
        seats
            .filter(|(_, (_, it))| it.standing.result == verdict)
            .map(|(it, _)| name(it))
            .join(", ")
    };
    let result = match [Verdict::Win, Verdict::Draw, Verdict::Loss].map(with) {
        [won, drawn, lost] if won.is_empty() && drawn.is_empty() => format!("{lost} lost"),
        [won, drawn, _] if won.is_empty() => format!("{drawn} drew"),
        [won, _, lost] if lost.is_empty() => format!("{won} won"),
        [won, _, lost] if played.seats.len() == 2 => format!("{won} beat {lost}"),
        [won, ..] => format!("{won} won"),
    };
    let is_person = |seat: &PlayedSeat| engine::is_person(&seat.record.player);
    let has_people = played.seats.iter().any(is_person);
    let timed = played.seats.iter().filter(|seat| is_person(seat) || !has_people);
    // The time is the people's own, so it must not read as that of an agent that has won.
    let mut results = played.seats.iter().zip(outcome.seats());
    let has_agent_won =
        results.any(|(seat, (_, it))| it.standing.result == Verdict::Win && !is_person(seat));
    let took = records::time_of(game, played, timed).filter(|_| !(has_people && has_agent_won));
    let took = took.map(|took| format!(" in {}", time(took)));
    let level = records::level_name(game, &played.header.options);
    Some(format!("{result}{} · {level}", took.unwrap_or_default()))
}

/// `12.3 s` under a minute, and otherwise such as `2:05`.
fn time(time: Duration) -> String {
    match time.as_secs() {
        seconds @ ..60 => format!("{seconds}.{} s", time.subsec_millis() / 100),
        seconds => format!("{}:{:02}", seconds / 60, seconds % 60),
    }
}
