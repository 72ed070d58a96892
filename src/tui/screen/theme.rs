//! The styles that all screens share. They use only the terminal's own colours, which its theme
//! keeps readable on a light or a dark background.

use ratatui::style::{Color, Modifier, Style};

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = PLAIN.add_modifier(Modifier::BOLD);
pub const MUTED: Style = PLAIN.add_modifier(Modifier::DIM);
pub const ACCENT: Style = PLAIN.fg(Color::Cyan);
pub const GOOD: Style = PLAIN.fg(Color::Green);
pub const WARNING: Style = PLAIN.fg(Color::Yellow);
pub const BAD: Style = PLAIN.fg(Color::Red);
/// Visible on a monochrome terminal too.
pub const SELECTED: Style = ACCENT.add_modifier(Modifier::REVERSED.union(Modifier::BOLD));
