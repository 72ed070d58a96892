use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{Canvas, Input, QuitQuestion, theme};

/// A screen outside a match, such as a menu. It closes by returning a choice.
pub trait Page {
    type Choice;

    /// The canvas is at least 80 columns by 24 rows.
    fn draw(&mut self, canvas: &mut Canvas);

    fn handle_input(&mut self, input: Input) -> Option<Self::Choice>;

    /// Only a page with a text field takes pasted text.
    fn handle_paste(&mut self, _text: &str) -> Option<Self::Choice> {
        None
    }

    /// What Escape asks in place of reaching the page. A yes arrives as [`Input::Quit`].
    fn quit_question(&self) -> Option<QuitQuestion> {
        None
    }
}

/// The standard layout of a screen, above the row of key hints.
pub struct Frame {
    /// The first row, to the right of the title.
    pub heading: Rect,
    pub body: Rect,
    pub notice: Rect,
}

impl Frame {
    /// Writes `title` in the corner.
    pub fn draw(canvas: &mut Canvas, title: &str) -> Self {
        let Rect { width, height, .. } = canvas.area();
        let title = Line::from(Span::styled(format!(" {title} "), theme::SELECTED));
        let x = (title.width() as u16 + 1).min(width);
        canvas.line(canvas.area(), title);
        Self {
            heading: Rect::new(x, 0, (width - x).saturating_sub(1), 1),
            body: Rect::new(0, 1, width, height - 3),
            notice: Rect::new(1, height - 2, width - 2, 1),
        }
    }
}
