//! Maps keys to a hero's input. Time is counted in ticks.

mod key_estimator;
#[cfg(test)]
mod tests;

use key_estimator::KeyEstimator;

use crate::games::dungeon::{Action, Heading, Side, Vector};
use crate::tui::screen::{Input, Key};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Control {
    Walk(Side),
    Fire(Side),
}

/// Tracks keys exactly once the terminal has reported a release, and estimates until then. Some
/// terminals report releases for arrows but not for letters.
#[derive(Default)]
pub struct Controls {
    /// Oldest first.
    down: Vec<KeyState>,
    has_walk_releases: bool,
    has_fire_releases: bool,
    estimator: KeyEstimator,
}

struct KeyState {
    control: Control,
    since: u32,
    is_released: bool,
}

impl Control {
    /// WASD, ZQSD and the arrows.
    fn of(key: Key) -> Option<Self> {
        Some(match key {
            Key::Char(letter) => Self::Walk(match letter.to_ascii_lowercase() {
                'w' | 'z' => Side::N,
                'a' | 'q' => Side::W,
                's' => Side::S,
                'd' => Side::E,
                _ => return None,
            }),
            Key::Up => Self::Fire(Side::N),
            Key::Left => Self::Fire(Side::W),
            Key::Down => Self::Fire(Side::S),
            Key::Right => Self::Fire(Side::E),
            _ => return None,
        })
    }
}

impl Controls {
    /// Returns whether `input` was a hero control.
    pub fn handle_input(&mut self, input: Input, now: u32) -> bool {
        match input {
            Input::Press(Key::Char(' ')) | Input::FocusLost => {
                (self.down, self.estimator) = Default::default()
            }
            Input::Press(key) => return Control::of(key).map(|it| self.press(it, now)).is_some(),
            Input::Release(key) => return Control::of(key).map(|it| self.release(it)).is_some(),
            _ => return false,
        }
        true
    }

    fn press(&mut self, control: Control, now: u32) {
        self.estimator.press(control, now);
        self.down.retain(|key| key.control != control);
        self.down.push(KeyState { control, since: now, is_released: false });
    }

    fn release(&mut self, control: Control) {
        *match control {
            Control::Walk(_) => &mut self.has_walk_releases,
            Control::Fire(_) => &mut self.has_fire_releases,
        } = true;
        self.down
            .iter_mut()
            .filter(|it| it.control == control)
            .for_each(|it| it.is_released = true);
    }

    /// Stops the continuous fire that a tap started.
    pub fn cease_fire(&mut self) {
        self.estimator.fire = None;
    }

    pub fn has_release_events(&self) -> bool {
        self.has_walk_releases || self.has_fire_releases
    }

    pub fn action(&self, now: u32) -> Action {
        let (mut walk, mut fire) = (Vector::ZERO, None);
        // Even the shortest tap lasts a tick. Of opposite keys the later one counts.
        for key in self.down.iter().filter(|it| !it.is_released || it.since == now) {
            match key.control {
                Control::Walk(side @ (Side::E | Side::W)) => walk.x = side.unit().x,
                Control::Walk(side) => walk.y = side.unit().y,
                Control::Fire(side) => fire = Some(side),
            }
        }
        Action::steer(
            Heading::along(if self.has_walk_releases { walk } else { self.estimator.walk(now) }),
            if self.has_fire_releases { fire } else { self.estimator.fire },
        )
    }
}
