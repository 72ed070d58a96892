use std::io;

use super::{Events, Window, WindowEvent, mode, sleep_until};
use crate::tui::screen::{Input, Key, Page};

/// Shows pages one after another, with nothing redrawn between them.
pub struct Pager {
    window: Window,
    events: Events,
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
                event = self.events.next() => Some(event?),
                () = sleep_until(self.window.expires()) => None,
            };
            let event = event.map_or(Ok(WindowEvent::Redraw), |event| self.window.read(event))?;
            is_stale = event != WindowEvent::Nothing;
            let choice = match event {
                WindowEvent::Input(Input::Press(Key::Esc))
                    if let Some(question) = page.quit_question() =>
                {
                    self.window.ask(question);
                    None
                }
                WindowEvent::Input(input) => page.handle_input(input),
                WindowEvent::Paste(text) => page.handle_paste(&text),
                WindowEvent::Nothing | WindowEvent::Redraw => None,
            };
            if let Some(choice) = choice {
                return Ok(choice);
            }
        }
    }
}
