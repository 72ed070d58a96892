pub use crossterm::event::KeyCode as Key;

use crate::model::Cell;

/// What a person does. The mouse is already matched to what was drawn under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// A key went down, or repeats.
    Press(Key),
    /// A key came up. Most terminals never say so.
    Release(Key),
    /// The window has lost the keyboard, or has changed its size.
    FocusLost,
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

/// Something on the screen that takes the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// A cell of the screen's grid with this index.
    Cell(usize, Cell),
    /// An entry of a list.
    Item(usize),
    /// A place on a replay's timeline.
    Moment(usize),
}

impl Input {
    /// Whether the person means something by it.
    pub fn is_deliberate(self) -> bool {
        !matches!(self, Self::Release(_) | Self::FocusLost | Self::Hover(_))
    }

    /// The rows and columns by which an arrow key goes.
    pub fn arrow(self) -> Option<(i8, i8)> {
        match self {
            Self::Press(Key::Up) => Some((-1, 0)),
            Self::Press(Key::Down) => Some((1, 0)),
            Self::Press(Key::Left) => Some((0, -1)),
            Self::Press(Key::Right) => Some((0, 1)),
            _ => None,
        }
    }

    /// Whether it is Enter or Space, which both play what the cursor is on.
    pub fn is_confirm(self) -> bool {
        matches!(self, Self::Press(Key::Enter | Key::Char(' ')))
    }

    /// The same, or a left click.
    pub fn is_confirm_or_click(self) -> bool {
        self.is_confirm() || matches!(self, Self::Click(_))
    }

    /// What the mouse is over, if it is from the mouse.
    pub fn target(self) -> Option<Target> {
        match self {
            Self::Hover(target) | Self::Click(target) | Self::RightClick(target) => Some(target),
            _ => None,
        }
    }

    /// Whether it is `q` or Escape.
    pub fn is_quit(self) -> bool {
        matches!(self, Self::Press(Key::Esc | Key::Char('q')))
    }
}
