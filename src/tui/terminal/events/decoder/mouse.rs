//! Mouse reports, in the three encodings that terminals use.

use crossterm::event::{Event, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

use super::Parameters;

/// What the older encodings add to a number, to make it a printable byte.
const OFFSET: u32 = 32;
const MOTION: u32 = 32;
const MODIFIERS: [(u32, KeyModifiers); 3] =
    [(4, KeyModifiers::SHIFT), (8, KeyModifiers::ALT), (16, KeyModifiers::CONTROL)];

pub fn sgr(parameters: &Parameters, is_release: bool) -> Option<Event> {
    let [button, x, y] = [0, 1, 2].map(|field| parameters.get(field, 0));
    report(button?, x?, y?).filter(|_| !is_release)
}

pub fn rxvt(parameters: &Parameters) -> Option<Event> {
    let [button, x, y] = [0, 1, 2].map(|field| parameters.get(field, 0));
    report(button?.checked_sub(OFFSET)?, x?, y?)
}

pub fn x10(button: u8, x: u8, y: u8) -> Option<Event> {
    let [button, x, y] = [button, x, y].map(|byte| u32::from(byte).checked_sub(OFFSET));
    report(button?, x?, y?)
}

/// `x` and `y` count from 1. Releases and drags have no use here, and give none.
fn report(button: u32, x: u32, y: u32) -> Option<Event> {
    let held = MODIFIERS.into_iter().filter(|(bit, _)| button & bit != 0);
    let modifiers = held.map(|(_, modifier)| modifier).collect();
    let number = MODIFIERS.into_iter().fold(button, |number, (bit, _)| number & !bit);
    let kind = match (number & !MOTION, number & MOTION != 0) {
        (0, false) => MouseEventKind::Down(MouseButton::Left),
        (2, false) => MouseEventKind::Down(MouseButton::Right),
        (3 | 64 | 65, true) => MouseEventKind::Moved,
        (64, false) => MouseEventKind::ScrollUp,
        (65, false) => MouseEventKind::ScrollDown,
        (66, false) => MouseEventKind::ScrollLeft,
        (67, false) => MouseEventKind::ScrollRight,
        _ => return None,
    };
    let [column, row] = [x, y].map(|place| u16::try_from(place.checked_sub(1)?).ok());
    Some(Event::Mouse(MouseEvent { kind, column: column?, row: row?, modifiers }))
}
