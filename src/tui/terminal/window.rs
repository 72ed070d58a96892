//! The terminal as a full screen: frames out, key presses and the mouse in.

use std::io::{self, Write};
use std::time::Instant;

use crossterm::event::{
    Event, EventStream, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent,
    MouseEventKind,
};
use crossterm::queue;
use crossterm::terminal::{BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Size};
use ratatui::style::Color;
use ratatui::text::Line;

use super::{mode, wants_color};
use crate::tui::screen::{Canvas, Input, Key, Target, centred, wrapped};

const MIN_SIZE: Size = Size::new(80, 24);
/// More room than any screen can use, and little enough to draw quickly.
const MAX_SIZE: Size = Size::new(500, 200);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WindowEvent {
    Nothing,
    /// The frame must be drawn again.
    Redraw,
    Input(Input),
}

/// Writes only what differs from the frame before.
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

    /// Shows the frame that `draw` makes or, in a window that is too small, one that says so.
    pub fn paint(&mut self, draw: impl FnOnce(&mut Canvas)) -> io::Result<()> {
        let size = match crossterm::terminal::size() {
            Ok((width @ 1.., height @ 1..)) => {
                Size::new(width.min(MAX_SIZE.width), height.min(MAX_SIZE.height))
            }
            _ => MIN_SIZE,
        };
        let mut canvas = Canvas::new(size, Instant::now());
        if fits(size) {
            draw(&mut canvas)
        } else {
            draw_too_small(&mut canvas, size)
        }
        self.show(canvas)
    }

    fn show(&mut self, mut canvas: Canvas) -> io::Result<()> {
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

    /// When the frame goes out of date by itself.
    pub fn expires(&self) -> Option<Instant> {
        self.shown.as_ref()?.expires
    }

    /// Translates an event, by the frame that is shown.
    pub fn read(&mut self, event: Event) -> io::Result<WindowEvent> {
        let input = match event {
            Event::Resize(..) => {
                self.invalidate();
                return Ok(WindowEvent::Input(Input::FocusLost));
            }
            Event::FocusLost => Some(Input::FocusLost),
            Event::Key(KeyEvent { kind: KeyEventKind::Release, code, .. }) => {
                Some(Input::Release(code))
            }
            // Windows reports AltGr as Ctrl with Alt.
            Event::Key(key) if key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL => {
                return self.on_control_key(key.code);
            }
            Event::Key(key) => Some(Input::Press(key.code)),
            Event::Mouse(mouse) => self.on_mouse(mouse),
            _ => None,
        };
        // Only quitting works while the game cannot be seen.
        let is_hidden = self.shown.as_ref().is_some_and(|shown| !fits(shown.area().as_size()));
        let input = match input {
            Some(input) if is_hidden => input.is_quit().then_some(Input::Press(Key::Esc)),
            other => other,
        };
        Ok(input.map_or(WindowEvent::Nothing, WindowEvent::Input))
    }

    fn invalidate(&mut self) -> WindowEvent {
        self.shown = None;
        WindowEvent::Redraw
    }

    /// A raw terminal sends no signals, so these keys are given their usual effects here.
    fn on_control_key(&mut self, key: Key) -> io::Result<WindowEvent> {
        Ok(match key {
            // Most terminals send Ctrl-\ as they do Ctrl-4.
            #[cfg(unix)]
            Key::Char('c' | 'd' | '4' | '\\') => {
                signal_hook::low_level::raise(signal_hook::consts::SIGINT)?;
                WindowEvent::Nothing
            }
            #[cfg(not(unix))]
            Key::Char('c') => WindowEvent::Input(Input::Press(Key::Esc)),
            #[cfg(unix)]
            Key::Char('z') => {
                mode::job_control::suspend()?;
                WindowEvent::Input(Input::FocusLost)
            }
            Key::Char('l') => self.invalidate(),
            Key::Char('h') => WindowEvent::Input(Input::Press(Key::Backspace)),
            Key::Char('j') => WindowEvent::Input(Input::Press(Key::Enter)),
            _ => WindowEvent::Nothing,
        })
    }

    fn on_mouse(
        &mut self,
        MouseEvent { kind, column, row, modifiers }: MouseEvent,
    ) -> Option<Input> {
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

fn fits(size: Size) -> bool {
    size.width >= MIN_SIZE.width && size.height >= MIN_SIZE.height
}

fn draw_too_small(canvas: &mut Canvas, Size { width, height }: Size) {
    let advice = format!(
        "The window is too small: {width}×{height}. Enlarge it to 80×24, or quit with q and use --console."
    );
    let rows = wrapped(&Line::from(advice).centered(), width);
    canvas.lines(centred(canvas.area(), width, rows.len() as u16), rows);
}
