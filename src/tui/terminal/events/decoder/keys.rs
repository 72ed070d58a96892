//! Which key a character or a sequence stands for, in xterm's encoding and the kitty protocol.

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::Parameters;

/// In the order of their bits.
const MODIFIERS: [KeyModifiers; 6] = [
    KeyModifiers::SHIFT,
    KeyModifiers::ALT,
    KeyModifiers::CONTROL,
    KeyModifiers::SUPER,
    KeyModifiers::HYPER,
    KeyModifiers::META,
];
/// The kitty protocol's codes for keys that type no character of their own.
const FUNCTIONAL: std::ops::RangeInclusive<u32> = 57344..=63743;
const KEYPAD_START: u32 = 57399;
const KEYPAD_CHARACTERS: &[u8] = b"0123456789./*-+\r=,";
/// Their codes follow those of the characters.
const KEYPAD_KEYS: [KeyCode; 10] = [
    KeyCode::Left,
    KeyCode::Right,
    KeyCode::Up,
    KeyCode::Down,
    KeyCode::PageUp,
    KeyCode::PageDown,
    KeyCode::Home,
    KeyCode::End,
    KeyCode::Insert,
    KeyCode::Delete,
];

/// A character that came by itself.
pub fn typed(character: char) -> Option<KeyEvent> {
    let with_control =
        |letter: u8| KeyEvent::new(KeyCode::Char(letter.into()), KeyModifiers::CONTROL);
    match character {
        _ if let Some(code) = key_of(character) => Some(code.into()),
        '\x01'..='\x1a' => Some(with_control(character as u8 - 0x01 + b'a')),
        '\x1c'..='\x1f' => Some(with_control(character as u8 - 0x1c + b'4')),
        _ => None,
    }
}

/// `ESC O`, and then `last`.
pub fn ss3(last: u8) -> Option<KeyEvent> {
    lettered(last).map(KeyEvent::from)
}

/// `ESC [`, the parameters, and then `last`.
pub fn csi(parameters: &Parameters, last: u8) -> Option<KeyEvent> {
    let bits = parameters.get(1, 0).unwrap_or(1).saturating_sub(1);
    let held = MODIFIERS.into_iter().enumerate().filter(|(bit, _)| bits & (1 << bit) != 0);
    let modifiers: KeyModifiers = held.map(|(_, modifier)| modifier).collect();
    let kind = match parameters.get(1, 1) {
        Some(2) => KeyEventKind::Repeat,
        Some(3) => KeyEventKind::Release,
        _ => KeyEventKind::Press,
    };
    let code = match last {
        b'u' => kitty(parameters, modifiers)?,
        b'~' => numbered(parameters.get(0, 0)?)?,
        // A report of the cursor's position, which looks like F3.
        b'R' => return None,
        _ => lettered(last)?,
    };
    Some(KeyEvent::new_with_kind(code, modifiers, kind))
}

/// The first field has the key, the key with Shift, and the key in its place on a US keyboard.
fn kitty(parameters: &Parameters, modifiers: KeyModifiers) -> Option<KeyCode> {
    let number = parameters.get(0, 0)?;
    if FUNCTIONAL.contains(&number) {
        return keypad(number.checked_sub(KEYPAD_START)? as usize);
    }
    let key = char::from_u32(number)?;
    let alternate = |part| parameters.get(0, part).and_then(char::from_u32);
    if modifiers.contains(KeyModifiers::CONTROL) {
        // A Latin layout keeps its own letters, wherever it has them.
        key_of(alternate(2).filter(|_| !key.is_ascii()).unwrap_or(key))
    } else if !modifiers.contains(KeyModifiers::SHIFT) {
        key_of(key)
    } else if key == '\t' {
        Some(KeyCode::BackTab)
    } else {
        key_of(alternate(1).unwrap_or(key.to_ascii_uppercase()))
    }
}

fn keypad(index: usize) -> Option<KeyCode> {
    match KEYPAD_CHARACTERS.get(index) {
        Some(&character) => key_of(character.into()),
        None => KEYPAD_KEYS.get(index - KEYPAD_CHARACTERS.len()).copied(),
    }
}

fn key_of(character: char) -> Option<KeyCode> {
    Some(match character {
        '\r' => KeyCode::Enter,
        '\t' => KeyCode::Tab,
        '\x1b' => KeyCode::Esc,
        '\x7f' => KeyCode::Backspace,
        _ if character.is_control() => return None,
        _ => KeyCode::Char(character),
    })
}

fn lettered(letter: u8) -> Option<KeyCode> {
    Some(match letter {
        b'A' => KeyCode::Up,
        b'B' => KeyCode::Down,
        b'C' => KeyCode::Right,
        b'D' => KeyCode::Left,
        b'F' => KeyCode::End,
        b'H' => KeyCode::Home,
        b'P'..=b'S' => KeyCode::F(letter - b'P' + 1),
        b'Z' => KeyCode::BackTab,
        _ => return None,
    })
}

fn numbered(number: u32) -> Option<KeyCode> {
    Some(match u8::try_from(number).ok()? {
        1 | 7 => KeyCode::Home,
        2 => KeyCode::Insert,
        3 => KeyCode::Delete,
        4 | 8 => KeyCode::End,
        5 => KeyCode::PageUp,
        6 => KeyCode::PageDown,
        number @ 11..=15 => KeyCode::F(number - 10),
        number @ 17..=21 => KeyCode::F(number - 11),
        number @ 23..=24 => KeyCode::F(number - 12),
        _ => return None,
    })
}
