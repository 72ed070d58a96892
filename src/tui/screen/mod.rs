//! The widgets of the full-screen UI. They do no I/O: they take input, and return a frame or an
//! action.

mod any_screen;
mod canvas;
mod card;
mod chooser;
mod event_log;
mod form;
mod input;
mod keys;
mod lines;
mod page;
mod popup;
mod presenter;
mod quit_question;
mod rules;
pub mod theme;
mod viewport;

use std::time::{Duration, Instant};

pub use any_screen::{AnyScreen, erase_screen};
pub use canvas::{Canvas, centred};
pub use card::Card;
pub use chooser::{Chooser, Item};
pub use event_log::EventLog;
pub use form::{Edit, Field, Form, Submission};
pub use input::{Input, Key, Target};
pub use keys::KeyHint;
pub use lines::{bar, clipped, lines_of, minutes, screen_style, wrapped};
pub use page::{Frame, Page};
pub use popup::Popup;
pub use presenter::{Chrome, Presenter, Viewpoint};
pub use quit_question::QuitQuestion;
use ratatui::layout::Rect;
use ratatui::text::Line;
pub use viewport::{GridLayout, Viewport};

use crate::model::{Game, Illegal, Seat};
use crate::text::Scene;

/// A game's full-screen UI: it draws the view and turns input into actions. Each instance serves
/// one viewer of one match.
///
/// A [`Presenter`] draws the parts that all games share around it: whose turn it is, the clock, the
/// rules, the result and the common keys.
pub trait Screen<G: Game>: Send + 'static {
    /// Handles an update. `context` has the view after it.
    fn update(&mut self, context: ScreenContext<'_, G>, events: &[G::Event]);

    /// `area` is at least 80 columns by 20 rows.
    fn draw(&mut self, context: ScreenContext<'_, G>, canvas: &mut Canvas, area: Rect);

    /// What to do now, or what has just happened, in one line.
    fn status_line(&self, context: ScreenContext<'_, G>) -> Line<'static>;

    /// The keys that are active now, the most useful first.
    fn keys(&self, context: ScreenContext<'_, G>) -> Vec<KeyHint>;

    /// A returned action is validated first. If it is illegal, the reason replaces the status line.
    fn handle_input(&mut self, context: ScreenContext<'_, G>, input: Input) -> Response<G::Action>;

    /// Whether it shows a hint now. A win then sets no record.
    fn shows_hint(&self) -> bool {
        false
    }

    /// The quit key to show in the hints. Override it if the game uses `q` for something else.
    fn quit_key(&self, _context: ScreenContext<'_, G>) -> Key {
        Key::Char('q')
    }

    /// An action to send without waiting for input. In a real-time game it is called after each
    /// tick, and returns the player's current input.
    fn auto_action(&mut self, _context: ScreenContext<'_, G>) -> Option<G::Action> {
        None
    }
}

/// The result of passing an input to a [`Screen`].
pub enum Response<A> {
    Ignored,
    Handled,
    Act(A),
    /// The input was meant as an action but names none. The reason replaces the status line.
    Refused(Illegal),
}

/// The data available to a [`Screen`].
pub struct ScreenContext<'a, G: Game> {
    pub scene: Scene<'a, G>,
    pub view: &'a G::View,
    pub log: &'a EventLog,
    /// The local player's seat, or `None` when spectating.
    pub player: Option<Seat>,
    /// None in a replay.
    pub now: Option<Instant>,
    /// The player's time since their first action, also before a resume. None until that action.
    pub played: Option<Duration>,
}

impl<G: Game> Clone for ScreenContext<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for ScreenContext<'_, G> {}
