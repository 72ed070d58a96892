use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use super::{Canvas, Frame, Input, Key, KeyHint, Page, Target, centred, theme, wrapped};
use crate::model::printable;

const WIDTH: u16 = 100;

/// A list from which the user picks one item.
pub struct Chooser<T> {
    title: String,
    /// Shown above the list.
    intro: String,
    items: Vec<Item<T>>,
    selected: usize,
    /// The first visible item.
    top: usize,
}

pub struct Item<T> {
    label: String,
    /// Shown at the right end of its row.
    detail: String,
    value: T,
}

impl<T> Item<T> {
    pub fn new(label: &str, detail: &str, value: T) -> Self {
        Self { label: printable(label).into(), detail: printable(detail).into(), value }
    }

    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Item<U> {
        Item { label: self.label, detail: self.detail, value: convert(self.value) }
    }
}

impl<T: Clone> Chooser<T> {
    pub fn new(title: &str, intro: &str, items: Vec<Item<T>>) -> Self {
        Self { title: title.into(), intro: printable(intro).into(), items, selected: 0, top: 0 }
    }

    pub fn selected(&self) -> Option<T> {
        self.items.get(self.selected).map(|item| item.value.clone())
    }

    /// Draws only the items, without the panel around them.
    pub fn draw_in(&mut self, canvas: &mut Canvas, area: Rect) {
        let earliest = (self.selected + 1).saturating_sub(area.height.into());
        self.top = self.top.max(earliest).min(self.selected);
        for (row, (index, item)) in area.rows().zip(self.items.iter().enumerate().skip(self.top)) {
            let is_selected = index == self.selected;
            let (mark, style) =
                if is_selected { ('›', theme::SELECTED) } else { (' ', theme::PLAIN) };
            let detail = Span::styled(
                format!("{} ", item.detail),
                if is_selected { style } else { theme::MUTED },
            );
            let label = Rect { width: row.width.saturating_sub(detail.width() as u16), ..row };
            canvas.buffer.set_style(row, style);
            canvas.line(label, format!("{mark} {}", item.label));
            canvas.line(row, Line::from(detail).right_aligned());
            canvas.hotspot(row, Input::Click(Target::Item(index)));
        }
    }
}

impl<T: Clone> Page for Chooser<T> {
    /// None to go back.
    type Choice = Option<T>;

    fn draw(&mut self, canvas: &mut Canvas) {
        let frame = Frame::draw(canvas, "playhouse");
        let width = WIDTH.min(frame.body.width - 2);
        let intro = wrapped(&self.intro.as_str().into(), width - 6);
        let (above, below) = (intro.len().min(12) as u16 + 1, self.items.len().min(999) as u16);
        let area = centred(frame.body, width, above + below + 4);
        let inner = canvas.panel(area, self.title.as_str(), theme::ACCENT).inner(Margin::new(1, 1));
        canvas.lines(
            Rect { x: inner.x + 2, width: inner.width - 2, height: above - 1, ..inner },
            intro,
        );
        let list = Rect { y: inner.y + above, height: inner.height.saturating_sub(above), ..inner };
        if below > list.height {
            let place = format!("{} of {}", self.selected + 1, self.items.len());
            canvas.caption(area, area.bottom() - 1, Line::from(place).right_aligned());
        }
        self.draw_in(canvas, list);
        let keys = [KeyHint::group("↑↓", "select"), KeyHint::new(Key::Enter, "choose")];
        KeyHint::draw_row(canvas, &keys, &[KeyHint::new(Key::Esc, "back")]);
    }

    fn handle_input(&mut self, input: Input) -> Option<Option<T>> {
        if input.is_quit() {
            return Some(None);
        }
        if let Input::Hover(Target::Item(index)) | Input::Click(Target::Item(index)) = input {
            self.selected = index;
        }
        if input.is_confirm() || matches!(input, Input::Click(Target::Item(_))) {
            return Some(self.selected());
        }
        let last = self.items.len().saturating_sub(1);
        self.selected = self.selected.saturating_add_signed(input.list_step()).min(last);
        None
    }
}
