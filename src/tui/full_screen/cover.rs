//! What is shown in place of a player's pane.

use ratatui::text::Line;

use crate::model::Name;
use crate::text::Text;
use crate::tui::people::Focus;
use crate::tui::screen::{Card, EventLog, Key, KeyHint, lines_of, theme};

/// How many of the latest public lines a hand-over shows.
const LOG_LINES: usize = 2;

/// The status comes first, since a QR code may fill the rest of the window.
pub fn waiting(invitation: &Text, status: Option<String>) -> Card {
    let mut text = status.map(Text::from).unwrap_or_default();
    text.append(invitation.clone());
    card("Waiting to start", lines_of(&text), None)
}

pub fn hand_over(log: &EventLog, next: Option<Name>, focus: Focus, status: Option<String>) -> Card {
    let is_ready = matches!(focus, Focus::HandOver(_));
    let whose_turn = next.map_or("It is another player's turn.".into(), |name| {
        Line::styled(format!("Pass the terminal to {name}."), theme::STRONG)
    });
    let instruction = if is_ready { "Press Enter when nobody else is looking." } else { "" };
    let lines = log.latest(LOG_LINES).chain([Line::default(), whose_turn, instruction.into()]);
    let keys = is_ready.then(|| KeyHint::new(Key::Enter, "show my screen")).into_iter().collect();
    Card { keys, ..card("Hand over", lines.collect(), status) }
}

fn card(title: &str, mut lines: Vec<Line<'static>>, status: Option<String>) -> Card {
    if let Some(status) = status {
        lines.push(Line::default());
        lines.extend(lines_of(&status.into()));
    }
    Card { title: title.into(), lines, keys: Vec::new() }
}
