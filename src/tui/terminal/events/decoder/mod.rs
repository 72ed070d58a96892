//! Cuts a terminal's bytes into characters, sequences and pastes, however the reads divide them.
//! A sequence that means nothing here is dropped whole.

mod keys;
mod mouse;
#[cfg(test)]
mod tests;

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use super::FALSE_ESCAPE;

const ESC: u8 = 0x1b;
const BELL: u8 = 0x07;
const PASTE_END: &[u8] = b"\x1b[201~";
/// An ESC with nothing after it for this long is the Escape key.
const ESCAPE_TIMEOUT: Duration = Duration::from_millis(50);
/// For bytes that start a sequence, but may also be a key with Alt.
const SEQUENCE_TIMEOUT: Duration = Duration::from_secs(1);
/// A paste whose end is lost must not take the keyboard for ever.
const PASTE_TIMEOUT: Duration = Duration::from_secs(5);
const MAX_PARAMETER_BYTES: usize = 64;
/// The rest of a longer paste is dropped.
const MAX_PASTE_BYTES: usize = 4096;

#[derive(Default)]
pub struct Decoder {
    state: State,
    /// Whether an extra ESC came before the current key, as it does with Alt.
    has_alt: bool,
    events: Vec<Event>,
}

#[derive(Default)]
enum State {
    #[default]
    Idle,
    /// After an ESC.
    Escape,
    /// After an ESC that was reported as the key. The rest of a sequence may still come.
    ReportedEscape,
    /// The first bytes of a character in UTF-8.
    Character(Vec<u8>),
    /// The parameters so far, after `ESC [`.
    Csi(Vec<u8>),
    /// The parameters so far, after `ESC O`.
    Ss3(Vec<u8>),
    /// After `ESC [ M`, which three raw bytes follow.
    X10Mouse(Vec<u8>),
    /// In a control string, such as a late answer to another program's query.
    ControlString { is_empty: bool },
    /// `matched` counts the bytes of [`PASTE_END`] that have just come.
    Paste { text: Vec<u8>, matched: usize },
}

impl Decoder {
    /// The events that `bytes` complete.
    pub fn decode(&mut self, bytes: &[u8]) -> Vec<Event> {
        for &byte in bytes {
            let state = std::mem::take(&mut self.state);
            self.state = self.step(state, byte);
            self.has_alt &= !matches!(self.state, State::Idle);
        }
        std::mem::take(&mut self.events)
    }

    /// After how long without input [`on_timeout`](Self::on_timeout) must be called.
    pub fn timeout(&self) -> Option<Duration> {
        match &self.state {
            State::Escape | State::ControlString { is_empty: true } => Some(ESCAPE_TIMEOUT),
            State::Csi(bytes) | State::Ss3(bytes) if bytes.is_empty() => Some(SEQUENCE_TIMEOUT),
            State::ControlString { .. } => Some(SEQUENCE_TIMEOUT),
            State::Paste { .. } => Some(PASTE_TIMEOUT),
            _ => None,
        }
    }

    pub fn on_timeout(&mut self) -> Vec<Event> {
        let has_alt = std::mem::take(&mut self.has_alt);
        match std::mem::take(&mut self.state) {
            State::Escape => {
                self.state = State::ReportedEscape;
                vec![Event::Key(KeyCode::Esc.into()); 1 + usize::from(has_alt)]
            }
            State::Paste { text, .. } => vec![paste(&text)],
            _ => Vec::new(),
        }
    }

    fn step(&mut self, state: State, byte: u8) -> State {
        match (state, byte) {
            (State::Paste { text, matched }, _) => self.step_paste(text, matched, byte),
            (State::X10Mouse(mut bytes), b' '..) => {
                bytes.push(byte);
                match bytes[..] {
                    [button, x, y] => self.finish(mouse::x10(button, x, y)),
                    _ => State::X10Mouse(bytes),
                }
            }

            (State::Escape, b'[') => State::Csi(Vec::new()),
            (State::Escape, b'O') => State::Ss3(Vec::new()),
            (State::Escape, _) => {
                // Before anything but a sequence, two ESCs are the Escape key and one more.
                if std::mem::replace(&mut self.has_alt, true) {
                    self.events.push(Event::Key(KeyCode::Esc.into()));
                }
                match byte {
                    ESC => State::Escape,
                    b']' | b'P' | b'_' | b'^' | b'X' => State::ControlString { is_empty: true },
                    _ => self.step_character(Vec::new(), byte),
                }
            }
            (State::ReportedEscape, b'[' | b'O') => {
                self.events.push(Event::Key(FALSE_ESCAPE.into()));
                self.step(State::Escape, byte)
            }

            (State::Csi(bytes), b'M') if bytes.is_empty() => State::X10Mouse(bytes),
            // The Linux console's function keys have a second `[`.
            (State::Csi(bytes), b'[') if bytes.is_empty() => State::Csi(vec![byte]),
            (State::Csi(bytes), b'~') if bytes == b"200" => {
                State::Paste { text: Vec::new(), matched: 0 }
            }
            // rxvt ends a key with `$` if Shift is held.
            (State::Csi(bytes), b'$') if bytes.iter().all(u8::is_ascii_digit) => State::Idle,
            (State::Csi(bytes), b' '..=b'?') => State::Csi(with_parameter(bytes, byte)),
            (State::Csi(bytes), b'@'..=b'~') => self.finish(csi(&bytes, byte)),
            (State::Ss3(bytes), b'0'..=b';') => State::Ss3(with_parameter(bytes, byte)),
            (State::Ss3(_), b'@'..=b'~') => self.finish(keys::ss3(byte).map(Event::Key)),

            (State::ControlString { .. }, BELL) => State::Idle,
            (State::ControlString { .. }, b' '..) => State::ControlString { is_empty: false },
            (State::Character(bytes), 0x80..=0xbf) => self.step_character(bytes, byte),

            // Any other byte ends what came before it, so Ctrl-C works after a broken sequence.
            _ => {
                self.has_alt = false;
                if byte == ESC { State::Escape } else { self.step_character(Vec::new(), byte) }
            }
        }
    }

    fn step_character(&mut self, mut bytes: Vec<u8>, byte: u8) -> State {
        bytes.push(byte);
        match str::from_utf8(&bytes) {
            Ok(text) => self.finish(text.chars().next().and_then(keys::typed).map(Event::Key)),
            Err(error) if error.error_len().is_none() => State::Character(bytes),
            Err(_) => State::Idle,
        }
    }

    fn step_paste(&mut self, mut text: Vec<u8>, mut matched: usize, byte: u8) -> State {
        if byte != PASTE_END[matched] {
            text.extend(&PASTE_END[..std::mem::take(&mut matched)]);
        }
        if byte == PASTE_END[matched] {
            matched += 1;
        } else {
            text.push(byte);
        }
        text.truncate(MAX_PASTE_BYTES);
        if matched < PASTE_END.len() {
            return State::Paste { text, matched };
        }
        self.finish(Some(paste(&text)))
    }

    fn finish(&mut self, mut event: Option<Event>) -> State {
        match &mut event {
            Some(Event::Key(KeyEvent { modifiers, .. })) if self.has_alt => {
                modifiers.insert(KeyModifiers::ALT)
            }
            // Only keys are sent with an ESC for Alt, so this one was the Escape key.
            Some(_) if self.has_alt => self.events.push(Event::Key(KeyCode::Esc.into())),
            _ => {}
        }
        self.events.extend(event);
        State::Idle
    }
}

/// It keeps one byte over the limit, which marks the sequence as too long.
fn with_parameter(mut bytes: Vec<u8>, byte: u8) -> Vec<u8> {
    bytes.push(byte);
    bytes.truncate(MAX_PARAMETER_BYTES + 1);
    bytes
}

fn paste(text: &[u8]) -> Event {
    Event::Paste(String::from_utf8_lossy(text).into_owned())
}

fn csi(parameters: &[u8], last: u8) -> Option<Event> {
    let text = str::from_utf8(parameters).ok().filter(|it| it.len() <= MAX_PARAMETER_BYTES)?;
    match (text.strip_prefix('<'), last) {
        (Some(text), b'M' | b'm') => mouse::sgr(&Parameters::parse(text)?, last == b'm'),
        (None, b'M') => mouse::rxvt(&Parameters::parse(text)?),
        (None, b'I') if text.is_empty() => Some(Event::FocusGained),
        (None, b'O') if text.is_empty() => Some(Event::FocusLost),
        _ => keys::csi(&Parameters::parse(text)?, last).map(Event::Key),
    }
}

/// The numbers in a sequence: fields divided by `;`, with parts divided by `:`. Any may be empty.
struct Parameters(Vec<Vec<Option<u32>>>);

impl Parameters {
    fn parse(text: &str) -> Option<Self> {
        let number = |it: &str| if it.is_empty() { Some(None) } else { it.parse().ok().map(Some) };
        let fields = text.split(';').map(|field| field.split(':').map(number).collect());
        fields.collect::<Option<_>>().map(Self)
    }

    fn get(&self, field: usize, part: usize) -> Option<u32> {
        *self.0.get(field)?.get(part)?
    }
}
