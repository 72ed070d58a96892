pub use crossterm::event::KeyCode as Key;

use crate::model::Cell;

/// A keyboard or mouse event. Mouse positions are already resolved to targets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// A key went down, or repeats.
    Press(Key),
    /// A key was released. Most terminals do not report this.
    Release(Key),
    /// The window lost focus or was resized.
    FocusLost,
    /// The person leaves, and is not to be asked again.
    Quit,
    /// The mouse has moved onto a target.
    Hover(Target),
    Click(Target),
    RightClick(Target),
    /// The wheel, in steps down and to the right.
    Scroll {
        rows: i8,
        cols: i8,
    },
}

/// A clickable element.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// A cell of the screen's grid with this index.
    Cell(usize, Cell),
    /// An entry of a list.
    Item(usize),
    /// A position on a replay's timeline.
    Step(usize),
}

impl Input {
    /// Whether it is a key press, a click or a scroll, rather than a release, a hover or a focus
    /// change.
    pub fn is_deliberate(self) -> bool {
        !matches!(self, Self::Release(_) | Self::FocusLost | Self::Hover(_))
    }

    /// The (row, column) step of an arrow key.
    pub fn arrow(self) -> Option<(i8, i8)> {
        match self {
            Self::Press(Key::Up) => Some((-1, 0)),
            Self::Press(Key::Down) => Some((1, 0)),
            Self::Press(Key::Left) => Some((0, -1)),
            Self::Press(Key::Right) => Some((0, 1)),
            _ => None,
        }
    }

    /// How many rows it moves down a list. Home and End pass either end.
    pub fn list_step(self) -> isize {
        const PAGE: isize = 10;
        match self {
            Self::Press(Key::Up | Key::BackTab | Key::Char('k')) => -1,
            Self::Press(Key::Down | Key::Tab | Key::Char('j')) => 1,
            Self::Press(Key::PageUp) => -PAGE,
            Self::Press(Key::PageDown) => PAGE,
            Self::Press(Key::Home) => isize::MIN,
            Self::Press(Key::End) => isize::MAX,
            Self::Scroll { rows, .. } => rows.into(),
            _ => 0,
        }
    }

    /// Whether it is Enter or Space, which both activate what the cursor is on.
    pub fn is_confirm(self) -> bool {
        matches!(self, Self::Press(Key::Enter | Key::Char(' ')))
    }

    /// Whether it is Enter, Space or a left click.
    pub fn is_confirm_or_click(self) -> bool {
        self.is_confirm() || matches!(self, Self::Click(_))
    }

    /// The target under the mouse, for a mouse event.
    pub fn target(self) -> Option<Target> {
        match self {
            Self::Hover(target) | Self::Click(target) | Self::RightClick(target) => Some(target),
            _ => None,
        }
    }

    /// Whether it is `q`, Escape or [`Quit`](Self::Quit).
    pub fn is_quit(self) -> bool {
        matches!(self, Self::Press(Key::Esc | Key::Char('q')) | Self::Quit)
    }
}
