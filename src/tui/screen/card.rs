use ratatui::layout::Margin;
use ratatui::text::Line;

use super::{Canvas, Frame, Input, KeyHint, Page, QuitQuestion, centred, theme, wrapped};

const WIDTH: u16 = 76;

/// A few lines in the middle of an empty screen.
pub struct Card {
    pub title: String,
    pub lines: Vec<Line<'static>>,
    pub keys: Vec<KeyHint>,
}

impl Page for Card {
    /// The user closed the card.
    type Choice = ();

    fn draw(&mut self, canvas: &mut Canvas) {
        let frame = Frame::draw(canvas, "playhouse");
        let rows: Vec<_> = self.lines.iter().flat_map(|line| wrapped(line, WIDTH - 4)).collect();
        let area = centred(frame.body, WIDTH, (rows.len() as u16).saturating_add(4));
        let inner = canvas.panel(area, self.title.as_str(), theme::ACCENT).inner(Margin::new(1, 1));
        canvas.lines(inner, rows.into_iter().map(Line::centered));
        KeyHint::draw_row(canvas, &self.keys, &[KeyHint::letter('q', "quit")]);
    }

    fn handle_input(&mut self, input: Input) -> Option<()> {
        input.is_quit().then_some(())
    }

    fn quit_question(&self) -> Option<QuitQuestion> {
        Some(QuitQuestion::Leave)
    }
}
