//! The terminal as a full screen: frames out, key presses and the mouse in.

use std::io::{self, Write};
use std::time::Instant;

use crossterm::event::{
    Event, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use crossterm::queue;
use crossterm::terminal::{BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Size};
use ratatui::style::Color;
use ratatui::text::Line;

use super::events::FALSE_ESCAPE;
use super::{Events, mode, wants_color};
use crate::tui::screen::{Canvas, Input, Key, QuitQuestion, Target, centred, wrapped};

const MIN_SIZE: Size = Size::new(80, 24);
/// More room than any screen can use, and little enough to draw quickly.
const MAX_SIZE: Size = Size::new(500, 200);

/// The Russian layout's letters on the keys that have a use with Ctrl, for a terminal that does not
/// tell a key's place.
const CYRILLIC_KEYS: [(char, char); 6] =
    [('с', 'c'), ('в', 'd'), ('р', 'h'), ('о', 'j'), ('д', 'l'), ('я', 'z')];

#[derive(Clone, PartialEq, Eq)]
pub enum WindowEvent {
    Nothing,
    /// The frame must be drawn again.
    Redraw,
    Input(Input),
    /// Text that only a text field may take.
    Paste(String),
}

/// Writes only what differs from the frame before.
pub struct Window {
    /// The frame on the terminal. None if that is unknown, so that all must be drawn again.
    shown: Option<Canvas>,
    /// Of the last frame.
    size: Size,
    has_color: bool,
    /// What the mouse was last over.
    pointed: Option<Target>,
    /// It is drawn over every frame, and takes the next key or click.
    question: Option<QuitQuestion>,
}

impl Window {
    /// The screen must be [full](mode::enter). Only one of these streams may exist at a time.
    pub fn open() -> io::Result<(Self, Events)> {
        if !mode::is_full() {
            return Err(io::Error::other("the terminal cannot be put in raw mode"));
        }
        let window = Self {
            shown: None,
            size: MIN_SIZE,
            has_color: wants_color(),
            pointed: None,
            question: None,
        };
        Ok((window, Events::open()?))
    }

    /// Shows `question` until it is answered. A yes is reported as [`Input::Quit`].
    pub fn ask(&mut self, question: QuitQuestion) {
        self.question = Some(question);
    }

    /// Shows the frame that `draw` makes or, in a window that is too small, one that says so.
    pub fn paint(&mut self, draw: impl FnOnce(&mut Canvas)) -> io::Result<()> {
        let size = match crossterm::terminal::size() {
            Ok((width @ 1.., height @ 1..)) => {
                Size::new(width.min(MAX_SIZE.width), height.min(MAX_SIZE.height))
            }
            _ => MIN_SIZE,
        };
        self.size = size;
        let mut canvas = Canvas::new(size, Instant::now());
        if fits(size) {
            draw(&mut canvas);
            if let Some(question) = self.question {
                question.draw(&mut canvas);
            }
        } else {
            draw_too_small(&mut canvas, size, self.question);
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

    /// Translates an event. Mouse positions are resolved against the frame that is shown.
    pub fn read(&mut self, event: Event) -> io::Result<WindowEvent> {
        let input = match event {
            Event::Resize(..) => {
                self.invalidate();
                return Ok(WindowEvent::Input(Input::FocusLost));
            }
            Event::FocusLost => Some(Input::FocusLost),
            Event::Key(KeyEvent { code: FALSE_ESCAPE, .. }) => {
                self.question = None;
                return Ok(WindowEvent::Redraw);
            }
            Event::Key(KeyEvent { kind: KeyEventKind::Release, code, .. }) => {
                Some(Input::Release(code))
            }
            Event::Key(key) if key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL => {
                return self.on_control_key(key.code);
            }
            Event::Key(key) => is_plain(key).then_some(Input::Press(key.code)),
            Event::Mouse(mouse) => self.on_mouse(mouse),
            Event::Paste(text) if !self.is_too_small() => return Ok(WindowEvent::Paste(text)),
            Event::Paste(_) | Event::FocusGained => None,
        };
        Ok(input.map_or(WindowEvent::Nothing, |input| self.on_input(input)))
    }

    /// Passes `input` on, unless it answers the question or what it would act on cannot be seen.
    fn on_input(&mut self, input: Input) -> WindowEvent {
        match (self.question.take_if(|_| input.is_deliberate()), input) {
            (Some(question), _) if question.is_confirmed_by(input) => {
                WindowEvent::Input(Input::Quit)
            }
            (Some(_), _) => WindowEvent::Redraw,
            _ if !self.is_too_small() => WindowEvent::Input(input),
            (None, Input::Press(Key::Esc)) => {
                self.ask(QuitQuestion::Leave);
                WindowEvent::Redraw
            }
            _ if input.is_quit() => WindowEvent::Input(Input::Quit),
            _ => WindowEvent::Nothing,
        }
    }

    fn is_too_small(&self) -> bool {
        !fits(self.size)
    }

    fn invalidate(&mut self) -> WindowEvent {
        self.shown = None;
        WindowEvent::Redraw
    }

    /// A raw terminal sends no signals, so these keys are given their usual effects here.
    fn on_control_key(&mut self, key: Key) -> io::Result<WindowEvent> {
        let latin = CYRILLIC_KEYS.into_iter().find(|&(letter, _)| key == Key::Char(letter));
        Ok(match latin.map_or(key, |(_, letter)| Key::Char(letter)) {
            // Most terminals send Ctrl-\ as they do Ctrl-4.
            #[cfg(unix)]
            Key::Char('c' | 'd' | '4' | '\\') => {
                signal_hook::low_level::raise(signal_hook::consts::SIGINT)?;
                WindowEvent::Nothing
            }
            #[cfg(not(unix))]
            Key::Char('c') => WindowEvent::Input(Input::Quit),
            #[cfg(unix)]
            Key::Char('z') => {
                mode::job_control::suspend()?;
                WindowEvent::Input(Input::FocusLost)
            }
            Key::Char('l') => self.invalidate(),
            Key::Char('h') => self.on_input(Input::Press(Key::Backspace)),
            Key::Char('j') => self.on_input(Input::Press(Key::Enter)),
            _ => WindowEvent::Nothing,
        })
    }

    fn on_mouse(
        &mut self,
        MouseEvent { kind, column, row, modifiers }: MouseEvent,
    ) -> Option<Input> {
        let position = Position::new(column, row);
        let under = match self.question {
            Some(_) if !self.is_too_small() => Some(QuitQuestion::answer_at(self.size, position)),
            _ => self.shown.as_ref()?.input_at(position),
        };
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

/// Whether a key is pressed by itself or to type a character, and not as a shortcut.
fn is_plain(key: KeyEvent) -> bool {
    let modifiers = key.modifiers - KeyModifiers::SHIFT;
    // Windows reports AltGr as Ctrl with Alt.
    let is_alt_gr = cfg!(windows)
        && modifiers == KeyModifiers::CONTROL | KeyModifiers::ALT
        && matches!(key.code, Key::Char(typed) if !typed.is_ascii_alphanumeric());
    modifiers.is_empty() || is_alt_gr
}

fn fits(size: Size) -> bool {
    size.width >= MIN_SIZE.width && size.height >= MIN_SIZE.height
}

fn draw_too_small(
    canvas: &mut Canvas,
    Size { width, height }: Size,
    question: Option<QuitQuestion>,
) {
    let advice = format!(
        "The window is too small: {width}×{height}. Enlarge it to 80×24, or quit with q and use --console."
    );
    let rows = wrapped(&Line::from(question.map_or(&*advice, |it| it.text())).centered(), width);
    canvas.lines(centred(canvas.area(), width, rows.len() as u16), rows);
}
