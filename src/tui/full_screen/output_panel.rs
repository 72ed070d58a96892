use std::collections::BTreeMap;

use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use crate::model::{Seat, Seats};
use crate::text::Text;
use crate::tui::screen::{Canvas, Input, Key, KeyHint, Popup, clipped, lines_of, theme, wrapped};

const KEY: Key = Key::Char('o');
const TITLE: &str = "Agent output";
/// The rows that a game's screen needs.
const GAME_HEIGHT: u16 = 24;
const HEIGHTS: (u16, u16) = (6, 12);
const SUMMARY_WIDTH: u16 = 46;

/// Each agent's latest output: below the game where there is room, and whole in a popup.
#[derive(Default)]
pub struct OutputPanel {
    latest: BTreeMap<Seat, Text>,
    /// The seats whose output is of the step that is shown.
    current: Seats,
    popup: Option<Popup>,
}

impl OutputPanel {
    pub fn key_hint() -> KeyHint {
        KeyHint::new(KEY, "output")
    }

    /// Takes a step's output. In real time, where most steps have none, it stays current.
    pub fn update(&mut self, output: &[(Seat, Text)], is_real_time: bool) {
        if !(is_real_time && output.is_empty()) {
            self.current = Seats::NONE;
        }
        for (seat, text) in output {
            let kept = self.latest.entry(*seat).or_default();
            if !self.current.contains(*seat) {
                *kept = Text::new();
            }
            kept.append(text.clone());
            self.current = self.current.with(*seat);
        }
    }

    pub fn is_open(&self) -> bool {
        self.popup.is_some()
    }

    /// Returns whether it has used the input. An open popup uses all.
    pub fn handle_input(&mut self, input: Input) -> bool {
        if self.is_open() {
            self.popup.take_if(|popup| !popup.handle_input(input));
            return true;
        }
        self.popup = (input == Input::Press(KEY)).then(Popup::default);
        self.is_open()
    }

    /// Has `draw_game` fill the canvas above the panel. With no room for the panel, that is given
    /// the start of the current output, for its corner.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        draw_game: impl FnOnce(&mut Canvas, Option<String>),
    ) {
        let whole = canvas.area();
        let wanted = (whole.height / 5).clamp(HEIGHTS.0, HEIGHTS.1);
        let height = whole.height.saturating_sub(GAME_HEIGHT).min(wanted);
        canvas.buffer.resize(Rect { height: whole.height - height, ..whole });
        draw_game(canvas, (height == 0).then(|| self.summary()).flatten());
        canvas.buffer.resize(whole);

        let area = Rect { y: whole.bottom() - height, height, ..whole };
        if height >= 3 {
            let inner = canvas.panel(area, TITLE, theme::MUTED).inner(Margin::new(1, 0));
            let rows = self.rows(inner.width);
            if rows.len() > inner.height.into() {
                canvas.caption(area, area.bottom() - 1, Line::from("o shows all").right_aligned());
            }
            canvas.lines(inner, rows);
        } else if height > 0 {
            canvas.lines(area.inner(Margin::new(1, 0)), self.rows(area.width - 2));
        }
        canvas.hotspot(area, Input::Press(KEY));
        self.draw_popup(canvas);
    }

    fn draw_popup(&mut self, canvas: &mut Canvas) {
        let Some(mut popup) = self.popup.take() else { return };
        let area = canvas.area().inner(Margin::new(0, 1));
        let mut rows = self.rows(area.width - Popup::FRAME_WIDTH);
        if rows.is_empty() {
            rows.push(Line::styled("Nothing so far.", theme::MUTED));
        }
        popup.draw(canvas, area, TITLE, rows);
        self.popup = Some(popup);
    }

    fn summary(&self) -> Option<String> {
        let text = self.latest.get(&self.current.iter().next()?)?.to_string();
        let words: Vec<_> = text.split_whitespace().collect();
        Some(clipped(words.join(" ").into(), SUMMARY_WIDTH).to_string())
    }

    /// The current output, and then the earlier one, dimmed.
    fn rows(&self, width: u16) -> Vec<Line<'static>> {
        let mut entries: Vec<_> = self.latest.iter().collect();
        entries.sort_by_key(|(seat, _)| !self.current.contains(**seat));
        let mut rows = Vec::new();
        for (seat, text) in entries {
            let style = if self.current.contains(*seat) { theme::PLAIN } else { theme::MUTED };
            for line in lines_of(text).iter().map(Line::to_string) {
                let line = line.strip_prefix("  ").unwrap_or(&line);
                rows.extend(wrapped(&Line::styled(line, style), width));
            }
        }
        rows
    }
}
