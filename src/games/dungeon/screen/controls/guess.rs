//! Which keys are down, on a terminal that reports no releases and repeats only the last key.
//!
//! Fire costs nothing, so a tap leaves it going and the walking key can be the one that repeats.
//! A key that repeats also keeps up the walk of a key that it has silenced.

use super::Control;
use crate::games::dungeon::{Side, Vector};

/// A tap walks one tile.
const TAP: u32 = 11;
/// The most between the repeats of a held key, and before its first.
const REPEAT_GAP: u32 = 4;
const REPEAT_DELAY: u32 = 27;
/// Two walking keys that go down within this are a diagonal. Further apart they are a turn.
const CHORD: u32 = 3;

#[derive(Default)]
pub struct Guess {
    pub fire: Option<Side>,
    walk: Vector,
    walks_until: u32,
    /// Whether a repeating key keeps the walk going.
    is_carried: bool,
    latest: Option<(Control, u32, Beat)>,
}

/// What a key's arrival looks like.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Beat {
    Fresh,
    /// A second tap, or the first repeat.
    Second,
    Repeat,
}

impl Guess {
    pub fn walk(&self, now: u32) -> Vector {
        if now < self.walks_until { self.walk } else { Vector::ZERO }
    }

    pub fn press(&mut self, control: Control, now: u32) {
        let before = self.latest.map(|(control, at, beat)| (control, now.saturating_sub(at), beat));
        let beat = match before.filter(|(last, ..)| *last == control) {
            Some((_, ..=REPEAT_GAP, _)) => Beat::Repeat,
            Some((_, ..=REPEAT_DELAY, Beat::Fresh)) => Beat::Second,
            _ => Beat::Fresh,
        };
        self.latest = Some((control, now, beat));
        match control {
            Control::Fire(side) => self.fire = Some(side),
            Control::Walk(_) => self.is_carried = true,
        }
        let lasts = match (control, beat, before) {
            _ if !self.is_carried => return,
            (_, Beat::Repeat, _) => REPEAT_GAP,
            (Control::Walk(_), Beat::Second, _) => TAP,
            (Control::Walk(side), Beat::Fresh, before) => {
                self.walk = match before {
                    Some((Control::Walk(first), ..=CHORD, Beat::Fresh))
                        if first != side.opposite() =>
                    {
                        first.unit() + side.unit()
                    }
                    _ => side.unit(),
                };
                self.walks_until = now;
                TAP
            }
            // It has silenced a key that was held.
            (Control::Fire(_), Beat::Fresh, Some((_, ..=REPEAT_GAP, Beat::Repeat))) => REPEAT_DELAY,
            // Keys that went down together may both be held.
            (Control::Fire(_), Beat::Fresh, Some((Control::Walk(_), ..=CHORD, _))) => return,
            (Control::Fire(_), Beat::Fresh, _) => return self.is_carried = false,
            (Control::Fire(_), Beat::Second, _) => return,
        };
        self.walks_until = self.walks_until.max(now + lasts);
    }
}
