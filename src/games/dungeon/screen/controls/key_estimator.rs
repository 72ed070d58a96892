//! Estimates which keys are held, on a terminal that reports no releases and repeats only the last
//! key.
//!
//! Firing is free, so one tap keeps it on, and the walking key can be the one that repeats. When a
//! new key interrupts the repeats of a walking key, its own repeats keep the hero walking.

use super::Control;
use crate::games::dungeon::{Side, Vector};

/// A tap walks one tile.
const TAP: u32 = 11;
/// The maximum ticks between the repeats of a held key, and before its first repeat.
const REPEAT_GAP: u32 = 4;
const REPEAT_DELAY: u32 = 27;
/// Two walking keys pressed within this many ticks are a diagonal. Further apart, they are a turn.
const DIAGONAL_WINDOW: u32 = 3;

#[derive(Default)]
pub struct KeyEstimator {
    pub fire: Option<Side>,
    walk: Vector,
    walks_until: u32,
    /// Whether a repeating key keeps the walk going.
    repeats_extend_walk: bool,
    latest: Option<(Control, u32, PressKind)>,
}

/// How a key press is classified, from its timing.
#[derive(Clone, Copy, PartialEq, Eq)]
enum PressKind {
    Fresh,
    /// A second tap, or the first repeat.
    Second,
    Repeat,
}

impl KeyEstimator {
    pub fn walk(&self, now: u32) -> Vector {
        if now < self.walks_until { self.walk } else { Vector::ZERO }
    }

    pub fn press(&mut self, control: Control, now: u32) {
        let before = self.latest.map(|(control, at, kind)| (control, now.saturating_sub(at), kind));
        let kind = match before.filter(|(last, ..)| *last == control) {
            Some((_, ..=REPEAT_GAP, _)) => PressKind::Repeat,
            Some((_, ..=REPEAT_DELAY, PressKind::Fresh)) => PressKind::Second,
            _ => PressKind::Fresh,
        };
        self.latest = Some((control, now, kind));
        match control {
            Control::Fire(side) => self.fire = Some(side),
            Control::Walk(_) => self.repeats_extend_walk = true,
        }
        let lasts = match (control, kind, before) {
            _ if !self.repeats_extend_walk => return,
            (_, PressKind::Repeat, _) => REPEAT_GAP,
            (Control::Walk(_), PressKind::Second, _) => TAP,
            (Control::Walk(side), PressKind::Fresh, before) => {
                self.walk = match before {
                    Some((Control::Walk(first), ..=DIAGONAL_WINDOW, PressKind::Fresh))
                        if first != side.opposite() =>
                    {
                        first.unit() + side.unit()
                    }
                    _ => side.unit(),
                };
                self.walks_until = now;
                TAP
            }
            // This press interrupted the repeats of a held key.
            (Control::Fire(_), PressKind::Fresh, Some((_, ..=REPEAT_GAP, PressKind::Repeat))) => {
                REPEAT_DELAY
            }
            // Keys that went down together may both be held.
            (
                Control::Fire(_),
                PressKind::Fresh,
                Some((Control::Walk(_), ..=DIAGONAL_WINDOW, _)),
            ) => return,
            (Control::Fire(_), PressKind::Fresh, _) => return self.repeats_extend_walk = false,
            (Control::Fire(_), PressKind::Second, _) => return,
        };
        self.walks_until = self.walks_until.max(now + lasts);
    }
}
