//! The table of `stats`, as a page that scrolls.

use itertools::Itertools;
use ratatui::layout::Margin;
use ratatui::text::Line;

use crate::cli::record_text;
use crate::engine::records;
use crate::journal::LogFolder;
use crate::registry::Catalog;
use crate::tui::screen::{Canvas, Frame, Input, Key, KeyHint, Page, centred, lines_of, theme};

const WIDTH: u16 = 78;

pub struct RecordsPage {
    lines: Vec<Line<'static>>,
    /// The first visible line.
    top: usize,
}

impl RecordsPage {
    pub fn load(catalog: &Catalog) -> Self {
        let games = catalog.games.iter().map(|game| &**game).collect_vec();
        let records = records::all(&LogFolder::defaults(), &games);
        Self { lines: lines_of(&record_text::table(&catalog.games, &records, None)), top: 0 }
    }
}

impl Page for RecordsPage {
    /// The person goes back.
    type Choice = ();

    fn draw(&mut self, canvas: &mut Canvas) {
        let frame = Frame::draw(canvas, "playhouse");
        let area = centred(frame.body, WIDTH, self.lines.len().min(999) as u16 + 4);
        let inner = canvas.panel(area, "Records", theme::ACCENT).inner(Margin::new(2, 1));
        let hidden = self.lines.len().saturating_sub(inner.height.into());
        self.top = self.top.min(hidden);
        canvas.lines(inner, self.lines[self.top..].iter().cloned());
        let scroll = Vec::from_iter((hidden > 0).then(|| KeyHint::group("↑↓", "scroll")));
        KeyHint::draw_row(canvas, &scroll, &[KeyHint::new(Key::Esc, "back")]);
    }

    fn handle_input(&mut self, input: Input) -> Option<()> {
        self.top = self.top.saturating_add_signed(input.list_step());
        (input.is_quit() || input.is_confirm()).then_some(())
    }
}
