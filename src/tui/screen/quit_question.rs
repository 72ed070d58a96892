use ratatui::layout::{Position, Rect, Size};
use ratatui::text::Line;

use super::{Canvas, Input, Key, KeyHint, theme};

/// What is asked before Escape leaves a match or a replay. A lone ESC may be the first byte of an
/// arrow key or of a mouse report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuitQuestion {
    SaveAndQuit,
    Leave,
}

impl QuitQuestion {
    pub fn text(self) -> &'static str {
        match self {
            Self::SaveAndQuit => "Save and quit? Press y or Esc to confirm.",
            Self::Leave => "Leave? Press y or Esc to confirm.",
        }
    }

    pub fn is_confirmed_by(self, input: Input) -> bool {
        input == Input::Press(Key::Char('y')) || input.is_quit()
    }

    /// What a click means while the question is shown in a window of this size.
    pub fn answer_at(size: Size, position: Position) -> Input {
        let yes = Rect::new(1, size.height - 1, "y yes".len() as u16, 1);
        Input::Press(Key::Char(if yes.contains(position) { 'y' } else { 'n' }))
    }

    /// Replaces the canvas's last two rows. It leaves the hotspots as they are, for a click that
    /// comes between the question's end and the next frame.
    pub fn draw(self, canvas: &mut Canvas) {
        let Rect { width, height, .. } = canvas.area();
        canvas.clear(Rect::new(0, height - 2, width, 2));
        let question = Line::styled(format!("! {}", self.text()), theme::WARNING);
        canvas.line(Rect::new(1, height - 2, width - 2, 1), question);
        KeyHint::draw_row(canvas, &[KeyHint::group("y", "yes"), KeyHint::group("n", "no")], &[]);
    }
}
