use std::io;
use std::time::Instant;

use crossterm::event::EventStream;
use futures_util::StreamExt;

use super::{Happening, Window, mode};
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
        let drawn = self.window.canvas().map(|mut canvas| {
            page.draw(&mut canvas);
            canvas
        });
        self.window.show(drawn.unwrap_or_else(|too_small| *too_small))
    }

    /// Waits for the person's choice. It fails if the terminal has gone.
    pub async fn run<P: Page + ?Sized>(&mut self, page: &mut P) -> io::Result<P::Choice> {
        let mut is_stale = true;
        loop {
            if is_stale {
                self.draw(page)?;
            }
            let expires = self.window.expires();
            let expiry = tokio::time::sleep_until(expires.unwrap_or_else(Instant::now).into());
            let event = tokio::select! {
                event = self.events.next() => Some(event.ok_or(io::ErrorKind::UnexpectedEof)??),
                () = expiry, if expires.is_some() => None,
            };
            let happening = event.map_or(Ok(Happening::Stale), |event| self.window.read(event))?;
            is_stale = happening != Happening::Nothing;
            if let Happening::Input(input) = happening
                && let Some(choice) = page.handle_input(input)
            {
                return Ok(choice);
            }
        }
    }
}
