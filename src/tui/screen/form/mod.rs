//! A form: a submit button above rows of choice and text fields.

mod field;

pub use field::Field;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::{Canvas, Frame, Input, Key, KeyHint, Page, Target, centred, theme, wrapped};
use crate::model::printable;

const WIDTH: u16 = 78;
const LABEL_WIDTH: u16 = 24;
const HELP_HEIGHT: u16 = 4;

/// The caller supplies the fields, and validates them after each change.
pub struct Form {
    title: &'static str,
    button: &'static str,
    pub fields: Vec<Field>,
    /// A validation error and the index of its field. With no field, it is shown under the button.
    pub error: Option<(Option<usize>, String)>,
    /// Why the last submit failed. It does not block submitting again.
    pub submit_error: Option<String>,
    /// The focused field, or `None` when the button has the focus.
    focus: Option<usize>,
    /// The first visible row.
    top: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Submission {
    Changed,
    Accepted,
    Cancelled,
}

enum Row {
    Field(usize),
    Error(Line<'static>),
}

impl Form {
    pub fn new(title: &'static str, button: &'static str) -> Self {
        Self {
            title,
            button,
            fields: Vec::new(),
            error: None,
            submit_error: None,
            focus: None,
            top: 0,
        }
    }

    /// The rows of error text to show under `field`, or under the button for `None`.
    fn error_rows(&self, field: Option<usize>, width: u16) -> impl Iterator<Item = Row> {
        let error = self.error.iter().filter(move |(at, _)| *at == field).map(|(_, why)| why);
        let here = error.chain(self.submit_error.iter().filter(move |_| field.is_none()));
        let line = |why: &String| Line::styled(format!("! {}", printable(why)), theme::BAD);
        here.map(line).flat_map(move |line| wrapped(&line, width)).map(Row::Error)
    }

    fn draw_rows(&mut self, canvas: &mut Canvas, area: Rect) {
        let mut rows: Vec<_> = self.error_rows(None, area.width - 4).collect();
        let mut focused = 0..0;
        for index in 0..self.fields.len() {
            let start = rows.len();
            rows.push(Row::Field(index));
            rows.extend(self.error_rows(Some(index), area.width - 4));
            if self.focus == Some(index) {
                focused = start..rows.len();
            }
        }
        let (height, all) = (usize::from(area.height), rows.len());
        self.top = self.top.max(focused.end.saturating_sub(height)).min(focused.start);
        for (place, row) in area.rows().zip(rows.into_iter().skip(self.top)) {
            match row {
                Row::Field(index) => self.draw_field(canvas, place, index),
                Row::Error(line) => {
                    canvas.line(Rect { x: place.x + 4, width: place.width - 4, ..place }, line)
                }
            }
        }
        if self.top + height < all {
            let last = Rect { y: area.bottom() - 1, ..area };
            canvas.line(last, Line::styled("↓ more", theme::MUTED).right_aligned());
        }
    }

    fn draw_field(&self, canvas: &mut Canvas, row: Rect, index: usize) {
        let (field, has_focus) = (&self.fields[index], self.focus == Some(index));
        let (mark, style) =
            if has_focus { ('›', theme::ACCENT.bold()) } else { (' ', theme::PLAIN) };
        let value = Rect { x: row.x + LABEL_WIDTH, width: row.width - LABEL_WIDTH, ..row };
        canvas.line(
            Rect { width: LABEL_WIDTH, ..row },
            Line::styled(format!("{mark} {}", field.label), style),
        );
        canvas.line(value, field.line(has_focus, value.width));
        canvas.hotspot(row, Input::Click(Target::Item(index)));
    }

    fn step(&mut self, by: isize) {
        let place = self.focus.map_or(0, |index| index + 1) as isize + by;
        self.focus = (place.rem_euclid(self.fields.len() as isize + 1) as usize).checked_sub(1);
    }

    fn edit(&mut self, key: Key) -> Option<Submission> {
        self.fields.get_mut(self.focus?)?.edit(key);
        Some(Submission::Changed)
    }
}

impl Page for Form {
    type Choice = Submission;

    fn draw(&mut self, canvas: &mut Canvas) {
        let frame = Frame::draw(canvas, "playhouse");
        let height = (self.fields.len() as u16 + 6 + HELP_HEIGHT).max(22);
        let whole = centred(Rect { height: frame.body.height + 1, ..frame.body }, WIDTH, height);
        let main = Rect { height: whole.height - HELP_HEIGHT, ..whole };
        let inner = canvas.panel(main, self.title, theme::ACCENT).inner(Margin::new(1, 0));

        let style = if self.focus.is_none() { theme::SELECTED } else { theme::ACCENT };
        let button = Line::styled(format!("[ {} ]", self.button), style);
        let place = Rect::new(inner.x + 2, inner.y, button.width() as u16, 1);
        canvas.line(place, button);
        canvas.hotspot(place, Input::Press(Key::Enter));
        self.draw_rows(canvas, Rect { y: inner.y + 2, height: inner.height - 2, ..inner });

        let field = self.focus.and_then(|index| self.fields.get(index));
        let help =
            field.map_or("Press Enter to start, or ↓ to change the settings.", |it| &it.help);
        let below = Rect { y: main.bottom(), height: HELP_HEIGHT, ..whole };
        let inner = canvas.panel(below, "", theme::MUTED).inner(Margin::new(1, 0));
        canvas.lines(inner, wrapped(&help.into(), inner.width));

        let mut keys = vec![KeyHint::new(Key::Enter, self.button), KeyHint::group("↑↓", "field")];
        keys.extend(field.map(|field| match field.is_choice() {
            true => KeyHint::group("←→", "change"),
            false => KeyHint::new(Key::Delete, "reset to default"),
        }));
        KeyHint::draw_row(canvas, &keys, &[KeyHint::new(Key::Esc, "back")]);
    }

    fn handle_input(&mut self, input: Input) -> Option<Submission> {
        match input {
            Input::Press(Key::Esc) | Input::Quit => return Some(Submission::Cancelled),
            Input::Press(Key::Enter) => match &self.error {
                Some((field, _)) => self.focus = *field,
                None => return Some(Submission::Accepted),
            },
            Input::Press(Key::Up | Key::BackTab) => self.step(-1),
            Input::Press(Key::Down | Key::Tab) => self.step(1),
            Input::Scroll { rows, .. } => self.step(rows.into()),
            Input::Press(key) => return self.edit(key),
            Input::Click(Target::Item(index)) | Input::RightClick(Target::Item(index)) => {
                self.focus = Some(index);
                return self.edit(if matches!(input, Input::Click(_)) {
                    Key::Right
                } else {
                    Key::Left
                });
            }
            _ => {}
        }
        None
    }

    fn handle_paste(&mut self, text: &str) -> Option<Submission> {
        self.fields.get_mut(self.focus?)?.paste(text);
        Some(Submission::Changed)
    }
}
