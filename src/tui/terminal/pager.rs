use std::io;

use crossterm::event::EventStream;
use futures_util::StreamExt;

use super::{Window, WindowEvent, mode, sleep_until};
use crate::tui::screen::Page;

/// Shows pages one after another, with nothing redrawn between them.
pub struct Pager {
    window: Window,
    events: EventStream,
}

impl Pager {
    pub fn open() -> io::Result<Self> {
        mode::enter()?;
        Window::open().map(|(window, events)| Self { window, events })
    }

    /// Draws `page` once.
    pub fn draw(&mut self, page: &mut (impl Page + ?Sized)) -> io::Result<()> {
        self.window.paint(|canvas| page.draw(canvas))
    }

    /// Waits for the person's choice. It fails if the terminal has gone.
    pub async fn run<P: Page + ?Sized>(&mut self, page: &mut P) -> io::Result<P::Choice> {
        let mut is_stale = true;
        loop {
            if is_stale {
                self.draw(page)?;
            }
            let event = tokio::select! {
                event = self.events.next() => Some(event.ok_or(io::ErrorKind::UnexpectedEof)??),
                () = sleep_until(self.window.expires()) => None,
            };
            let event = event.map_or(Ok(WindowEvent::Redraw), |event| self.window.read(event))?;
            is_stale = event != WindowEvent::Nothing;
            if let WindowEvent::Input(input) = event
                && let Some(choice) = page.handle_input(input)
            {
                return Ok(choice);
            }
        }
    }
}
