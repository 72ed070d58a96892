//! A person picks one of several matches.

use itertools::Itertools;

use crate::cli::{output, questions};
use crate::text::{Style, Text};
use crate::tui::DisplayMode;
use crate::tui::screen::Item;
use crate::wire::from_host::Listed;

/// A screenful. Any other match can be named by its id.
const MAX_SHOWN: usize = 20;

/// The id of one of `matches`. None if the person quits.
pub async fn pick(matches: &[Listed], display: DisplayMode) -> Option<String> {
    if display == DisplayMode::FullScreen {
        let item = |listed: &Listed| Item::new(&describe(listed), &listed.id, listed.id.clone());
        return questions::choose("Matches", "Which one?", matches.iter().map(item).collect())
            .await;
    }
    let shown = &matches[..matches.len().min(MAX_SHOWN)];
    output::print(&menu(shown, matches.len()));
    loop {
        let entry = output::ask(format!("Match (1-{}, or an id): ", shown.len())).await;
        let entry = entry.filter(|entry| !entry.eq_ignore_ascii_case("quit"))?;
        let by_number =
            entry.parse().ok().and_then(|number: usize| shown.get(number.checked_sub(1)?));
        match by_number
            .or_else(|| matches.iter().find(|listed| listed.id.eq_ignore_ascii_case(&entry)))
        {
            Some(listed) => return Some(listed.id.clone()),
            None => output::print(&Text::warning(
                "no match has that number or id; type `quit` to leave",
            )),
        }
    }
}

fn describe(Listed { game, players, .. }: &Listed) -> String {
    let name = |seat| players.get(seat).map_or("(free)", |name| name.as_str());
    format!("{game}: {}", players.seats().map(name).join(", "))
}

fn menu(shown: &[Listed], all: usize) -> Text {
    let mut text = Text::new();
    for (number, listed) in (1..).zip(shown) {
        text.styled(Style::BOLD, format_args!("{number:3}) "));
        text.plain(format_args!("{}  {}\n", listed.id, describe(listed)));
    }
    if all > shown.len() {
        text.plain(format_args!("     and {} more\n", all - shown.len()));
    }
    text
}
