//! A form: a submit button above rows of choices, text and buttons.

mod field;

pub use field::{Edit, Field};
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::{Canvas, Frame, Input, Key, KeyHint, Page, Target, centred, theme, wrapped};
use crate::model::printable;

const WIDTH: u16 = 78;
const LABEL_WIDTH: u16 = 30;
const NOTE_INDENT: u16 = LABEL_WIDTH + 2;
/// Room for the notes under all fields.
const NOTE_ROWS: u16 = 4;
const HELP_HEIGHT: u16 = 4;
/// The index by which a click on the submit button is told from one on a field.
const SUBMIT: usize = usize::MAX;

/// The caller keeps the values, and supplies the fields again after each edit.
pub struct Form {
    title: String,
    button: &'static str,
    fields: Vec<Field>,
    /// A validation error and the index of its field. With no field, it is shown under the button.
    pub error: Option<(Option<usize>, String)>,
    /// Why the last submit failed. It does not block submitting again.
    pub submit_error: Option<String>,
    /// The focused field, or `None` when the button has the focus.
    focus: Option<usize>,
    /// The first visible row.
    top: usize,
}

pub enum Submission {
    /// With the field's index.
    Edited(usize, Edit),
    Accepted,
    Cancelled,
}

enum Row {
    Field(usize),
    Note(Line<'static>),
    Error(Line<'static>),
}

impl Form {
    pub fn new(title: String, button: &'static str, focus: Option<usize>) -> Self {
        Self { title, button, fields: Vec::new(), error: None, submit_error: None, focus, top: 0 }
    }

    /// The focus stays with its label, even if fields come or go above it. If its field is gone,
    /// it keeps its place, or goes to the button.
    pub fn set_fields(&mut self, fields: Vec<Field>) {
        if let Some((old, label)) = self.focus.zip(self.focused().map(|field| &field.label)) {
            let same = (0..fields.len()).filter(|&index| fields[index].label == *label);
            let nearest = same.min_by_key(|index| index.abs_diff(old));
            self.focus = nearest.or((old < fields.len()).then_some(old));
        }
        self.fields = fields;
    }

    /// Does nothing if no field has this label.
    pub fn focus_on(&mut self, label: &str) {
        self.focus = self.fields.iter().position(|field| field.label == label).or(self.focus);
    }

    fn submit(&mut self) -> Option<Submission> {
        let Some((field, _)) = self.error else { return Some(Submission::Accepted) };
        self.focus = field;
        None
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
            let note = &self.fields[index].note;
            if !note.is_empty() {
                let note = Line::styled(printable(note).into_owned(), theme::MUTED);
                rows.extend(wrapped(&note, area.width - NOTE_INDENT).into_iter().map(Row::Note));
            }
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
                Row::Note(line) => canvas.line(indented(place, NOTE_INDENT), line),
                Row::Error(line) => canvas.line(indented(place, 4), line),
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
        let value = indented(row, LABEL_WIDTH);
        canvas.line(
            Rect { width: LABEL_WIDTH - 1, ..row },
            Line::styled(format!("{mark} {}", field.label), style),
        );
        canvas.line(value, field.line(has_focus, value.width));
        canvas.hotspot(row, Input::Click(Target::Item(index)));
    }

    fn step(&mut self, by: isize) {
        let place = self.focus.map_or(0, |index| index + 1) as isize + by;
        self.focus = (place.rem_euclid(self.fields.len() as isize + 1) as usize).checked_sub(1);
    }

    fn focused(&self) -> Option<&Field> {
        self.fields.get(self.focus?)
    }

    fn edit(&self, key: Key) -> Option<Submission> {
        Some(Submission::Edited(self.focus?, self.focused()?.edit(key)?))
    }
}

fn indented(row: Rect, by: u16) -> Rect {
    Rect { x: row.x + by, width: row.width - by, ..row }
}

impl Page for Form {
    type Choice = Submission;

    fn draw(&mut self, canvas: &mut Canvas) {
        let frame = Frame::draw(canvas, "playhouse");
        let height = (self.fields.len() as u16 + NOTE_ROWS + 6 + HELP_HEIGHT).max(22);
        let whole = centred(Rect { height: frame.body.height + 1, ..frame.body }, WIDTH, height);
        let main = Rect { height: whole.height - HELP_HEIGHT, ..whole };
        let inner = canvas.panel(main, self.title.as_str(), theme::ACCENT).inner(Margin::new(1, 0));

        let style = if self.focus.is_none() { theme::SELECTED } else { theme::ACCENT };
        let button = Line::styled(format!("[ {} ]", self.button), style);
        let place = Rect::new(inner.x + 2, inner.y, button.width() as u16, 1);
        canvas.line(place, button);
        canvas.hotspot(place, Input::Click(Target::Item(SUBMIT)));
        self.draw_rows(canvas, Rect { y: inner.y + 2, height: inner.height - 2, ..inner });

        let field = self.focused();
        let help =
            field.map_or("Press Enter to start, or ↓ to change the settings.", |it| &it.help);
        let below = Rect { y: main.bottom(), height: HELP_HEIGHT, ..whole };
        let inner = canvas.panel(below, "", theme::MUTED).inner(Margin::new(1, 0));
        canvas.lines(inner, wrapped(&help.into(), inner.width));

        let is_on_button = field.is_some_and(Field::is_button);
        let enter = KeyHint::new(Key::Enter, if is_on_button { "choose" } else { self.button });
        let mut keys = vec![enter, KeyHint::group("↑↓", "field")];
        if field.is_some_and(Field::is_choice) {
            keys.push(KeyHint::group("←→", "change"));
        } else if field.is_some() && !is_on_button {
            keys.push(KeyHint::new(Key::Delete, "reset to default"));
        }
        KeyHint::draw_row(canvas, &keys, &[KeyHint::new(Key::Esc, "back")]);
    }

    fn handle_input(&mut self, input: Input) -> Option<Submission> {
        match input {
            Input::Press(Key::Esc) | Input::Quit => return Some(Submission::Cancelled),
            Input::Press(Key::Enter) => return self.edit(Key::Enter).or_else(|| self.submit()),
            Input::Click(Target::Item(SUBMIT)) => return self.submit(),
            Input::Press(Key::Up | Key::BackTab) => self.step(-1),
            Input::Press(Key::Down | Key::Tab) => self.step(1),
            Input::Scroll { rows, .. } => self.step(rows.into()),
            Input::Press(key) => return self.edit(key),
            Input::Click(Target::Item(index)) | Input::RightClick(Target::Item(index)) => {
                let is_button = self.fields.get(index)?.is_button();
                self.focus = Some(index);
                return self.edit(match input {
                    Input::RightClick(_) => Key::Left,
                    _ if is_button => Key::Enter,
                    _ => Key::Right,
                });
            }
            _ => {}
        }
        None
    }

    fn handle_paste(&mut self, text: &str) -> Option<Submission> {
        Some(Submission::Edited(self.focus?, self.focused()?.paste(text)?))
    }
}
