//! From the terminal's events to what a person means by them.

use std::io;

use crossterm::event::{
    Event, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;

use super::{Window, fits};
use crate::tui::screen::{Input, Key};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Happening {
    Nothing,
    /// The picture must be drawn again.
    Stale,
    Input(Input),
}

impl Window {
    pub fn read(&mut self, event: Event) -> io::Result<Happening> {
        let input = match event {
            Event::Resize(..) => {
                self.forget();
                return Ok(Happening::Input(Input::FocusLost));
            }
            Event::FocusLost => Some(Input::FocusLost),
            Event::Key(KeyEvent { kind: KeyEventKind::Release, code, .. }) => {
                Some(Input::Release(code))
            }
            // Windows reports AltGr as Ctrl with Alt.
            Event::Key(key) if key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL => {
                return self.control(key.code);
            }
            Event::Key(key) => Some(Input::Press(key.code)),
            Event::Mouse(mouse) => self.aim(mouse),
            _ => None,
        };
        // Nothing is played blind.
        let is_hidden = self.shown.as_ref().is_some_and(|shown| !fits(shown.area().as_size()));
        let input = match input {
            Some(input) if is_hidden => input.is_quit().then_some(Input::Press(Key::Esc)),
            other => other,
        };
        Ok(input.map_or(Happening::Nothing, Happening::Input))
    }

    fn forget(&mut self) -> Happening {
        self.shown = None;
        Happening::Stale
    }

    /// A raw terminal sends no signals, so these keys are given their usual effects here.
    fn control(&mut self, key: Key) -> io::Result<Happening> {
        Ok(match key {
            // Most terminals send Ctrl-\ as they do Ctrl-4.
            #[cfg(unix)]
            Key::Char('c' | 'd' | '4' | '\\') => {
                signal_hook::low_level::raise(signal_hook::consts::SIGINT)?;
                Happening::Nothing
            }
            #[cfg(not(unix))]
            Key::Char('c') => Happening::Input(Input::Press(Key::Esc)),
            #[cfg(unix)]
            Key::Char('z') => {
                super::mode::job::suspend()?;
                Happening::Input(Input::FocusLost)
            }
            Key::Char('l') => self.forget(),
            Key::Char('h') => Happening::Input(Input::Press(Key::Backspace)),
            Key::Char('j') => Happening::Input(Input::Press(Key::Enter)),
            _ => Happening::Nothing,
        })
    }

    fn aim(&mut self, MouseEvent { kind, column, row, modifiers }: MouseEvent) -> Option<Input> {
        let under = self.shown.as_ref()?.input_at(Position::new(column, row));
        let target = match under {
            Some(Input::Click(target)) => Some(target),
            _ => None,
        };
        let is_shifted = modifiers.contains(KeyModifiers::SHIFT);
        let (rows, cols) = match kind {
            MouseEventKind::Down(MouseButton::Left) => return under,
            MouseEventKind::Down(MouseButton::Right) => return target.map(Input::RightClick),
            MouseEventKind::Moved if std::mem::replace(&mut self.pointed, target) != target => {
                return target.map(Input::Hover);
            }
            MouseEventKind::ScrollUp if !is_shifted => (-1, 0),
            MouseEventKind::ScrollDown if !is_shifted => (1, 0),
            MouseEventKind::ScrollUp | MouseEventKind::ScrollLeft => (0, -1),
            MouseEventKind::ScrollDown | MouseEventKind::ScrollRight => (0, 1),
            _ => return None,
        };
        Some(Input::Scroll { rows, cols })
    }
}
