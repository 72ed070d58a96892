//! The menu's first page.

use itertools::Itertools;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use crate::engine::GameEntry;
use crate::registry::Catalog;
use crate::text::{Text, range_text};
use crate::tui::screen::{
    Canvas, Chooser, Input, Item, Key, KeyHint, Page, centred, lines_of, theme, wrapped,
};

const LOGO: [&str; 3] = [
    "█▀▀▄ █    ▄▀▀▄ █   █ █  █ ▄▀▀▄ █  █ ▄▀▀▀ █▀▀▀",
    "█▄▄▀ █    █▄▄█  ▀▄▀  █▀▀█ █  █ █  █  ▀▀▄ █▀▀ ",
    "█    █▄▄▄ █  █   █   █  █ ▀▄▄▀ ▀▄▄▀ ▄▄▄▀ █▄▄▄",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Destination {
    New(&'static str),
    Continue,
    Web,
    Host,
    Join,
    Replays,
    Records,
}

pub struct Home {
    /// Each destination comes with its description.
    list: Chooser<(Destination, Vec<Line<'static>>)>,
    /// Why the last choice did not work.
    pub notice: Option<String>,
}

impl Home {
    pub fn new(catalog: &Catalog) -> Self {
        let games = catalog.games.iter().map(|game| {
            let choice = (Destination::New(game.name()), describe(game));
            Item::new(&format!("Play {}", game.name()), "", choice)
        });
        let others = [
            (
                "Continue",
                Destination::Continue,
                "Resume a saved match, return to your seat at another host, or open a file. Every action is saved as it is played, so you can quit at any time.",
            ),
            (
                "Play in a browser",
                Destination::Web,
                "Open the games in your browser, and send friends a link that works on a phone.",
            ),
            (
                "Host a match",
                Destination::Host,
                "Start a match with a seat that a friend takes from another terminal or machine.",
            ),
            (
                "Join a match",
                Destination::Join,
                "Play or watch at a friend's host, or at a server.",
            ),
            (
                "Replays",
                Destination::Replays,
                "Watch a match again, step by step, as any of its players saw it.",
            ),
            ("Records", Destination::Records, "Your wins, streaks and best times at each level."),
        ];
        let others =
            others.map(|(label, to, about)| Item::new(label, "", (to, vec![about.into()])));
        Self { list: Chooser::new("", "", games.chain(others).collect()), notice: None }
    }
}

fn describe(game: &GameEntry) -> Vec<Line<'static>> {
    let fact = |name: &str, value: String| {
        Line::from(vec![Span::styled(format!("{name:11}"), theme::MUTED), value.into()])
    };
    let heading = Line::from(vec![
        Span::styled(game.name(), theme::ACCENT.bold()),
        format!(": {}.", game.summary).into(),
    ]);
    let players = range_text(game.spec.seats());
    let mut lines = vec![heading, Line::default(), fact("Players", players)];
    if !game.spec.is_single_player() {
        let mut levels = game.agent_levels().map(|(_, level)| level);
        lines.push(fact(game.agent_role.label(), levels.join(", ")));
    }
    lines.extend([Line::default(), "Press Enter to set up a match.".into()]);
    lines
}

impl Page for Home {
    /// None to leave.
    type Choice = Option<Destination>;

    fn draw(&mut self, canvas: &mut Canvas) {
        let whole = centred(canvas.area().inner(Margin::new(0, 1)), 76, 22);
        let [logo, panels] = whole.layout(&Layout::vertical([6, 14].map(Constraint::Length)));
        let motto = Line::styled("games for people and programs", theme::MUTED);
        let rows = LOGO.map(|row| Line::styled(row, theme::ACCENT)).into_iter();
        if let Some(why) = &self.notice {
            // It takes the logo's place, since it may need several rows.
            let warning = lines_of(&Text::warning(why));
            canvas.lines(logo, warning.iter().flat_map(|line| wrapped(line, logo.width)));
        } else {
            canvas.lines(logo, rows.chain([Line::default(), motto]).map(Line::centered));
        }

        let [list, about]: [Rect; 2] =
            panels.layout(&Layout::horizontal([28, 48].map(Constraint::Length)));
        let room = canvas.panel(list, "Menu", theme::ACCENT).inner(Margin::new(1, 1));
        self.list.draw_in(canvas, room);
        let room = canvas.panel(about, "", theme::MUTED).inner(Margin::new(2, 1));
        let lines = self.list.selected().map(|(_, lines)| lines).unwrap_or_default();
        canvas.lines(room, lines.iter().flat_map(|line| wrapped(line, room.width)));

        let keys = [KeyHint::group("↑↓", "select"), KeyHint::new(Key::Enter, "choose")];
        KeyHint::draw_row(canvas, &keys, &[KeyHint::letter('q', "quit")]);
    }

    fn handle_input(&mut self, input: Input) -> Option<Self::Choice> {
        Some(self.list.handle_input(input)?.map(|(destination, _)| destination))
    }
}
