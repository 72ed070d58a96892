//! The terminal as a full screen: pictures out, keys and the mouse in.

mod events;
pub mod mode;
mod pager;

use std::io::{self, Write};
use std::time::Instant;

use anstream::{AutoStream, ColorChoice};
use crossterm::event::EventStream;
use crossterm::queue;
use crossterm::terminal::{BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
pub use events::Happening;
pub use pager::Pager;
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::Size;
use ratatui::style::Color;
use ratatui::text::Line;

use super::screen::{Canvas, Target, centred, wrapped};

const LEAST: Size = Size::new(80, 24);
/// More room than any screen can use, and little enough to draw quickly.
const MOST: Size = Size::new(500, 200);

/// Whether standard output gets colours: at a terminal, unless `NO_COLOR` says no.
pub fn wants_color() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// Writes only what differs from the picture before.
pub struct Window {
    /// None if the terminal may show anything.
    shown: Option<Canvas>,
    has_color: bool,
    /// What the mouse was last over.
    pointed: Option<Target>,
}

impl Window {
    /// The screen must be [full](mode::enter). Only one of these streams may exist at a time.
    pub fn open() -> io::Result<(Self, EventStream)> {
        if !mode::is_full() {
            return Err(io::Error::other("the terminal cannot be put in raw mode"));
        }
        Ok((Self { shown: None, has_color: wants_color(), pointed: None }, EventStream::new()))
    }

    /// A canvas to draw on or, in a window that is too small, a finished one that says so.
    pub fn canvas(&self) -> Result<Canvas, Box<Canvas>> {
        let size = match crossterm::terminal::size() {
            Ok((width @ 1.., height @ 1..)) => {
                Size::new(width.min(MOST.width), height.min(MOST.height))
            }
            _ => LEAST,
        };
        let mut canvas = Canvas::new(size, Instant::now());
        if fits(size) {
            return Ok(canvas);
        }
        let Size { width, height } = size;
        let advice = format!(
            "The window is too small: {width}×{height}. Enlarge it to 80×24, or quit with q and use --console."
        );
        let rows = wrapped(&Line::from(advice).centered(), width);
        canvas.lines(centred(canvas.area(), width, rows.len() as u16), rows);
        Err(Box::new(canvas))
    }

    pub fn show(&mut self, mut canvas: Canvas) -> io::Result<()> {
        if !self.has_color {
            for cell in &mut canvas.buffer.content {
                (cell.fg, cell.bg) = (Color::Reset, Color::Reset);
            }
        }
        let before = self.shown.take().map(|it| it.buffer).filter(|it| it.area == canvas.area());
        let after = &self.shown.insert(canvas).buffer;
        if before.as_ref() == Some(after) {
            return Ok(());
        }
        let mut bytes = Vec::new();
        queue!(bytes, BeginSynchronizedUpdate)?;
        if before.is_none() {
            queue!(bytes, Clear(ClearType::All))?;
        }
        let changes = before.unwrap_or_else(|| Buffer::empty(after.area)).diff(after);
        CrosstermBackend::new(&mut bytes).draw(changes.into_iter())?;
        queue!(bytes, EndSynchronizedUpdate)?;

        let mut out = io::stdout().lock();
        if mode::is_full() { out.write_all(&bytes).and_then(|()| out.flush()) } else { Ok(()) }
    }

    /// When the picture goes out of date by itself.
    pub fn expires(&self) -> Option<Instant> {
        self.shown.as_ref()?.expires
    }
}

fn fits(size: Size) -> bool {
    size.width >= LEAST.width && size.height >= LEAST.height
}
