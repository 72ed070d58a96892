//! What is drawn on the full screen. All of it is pure: input in, a picture or an action out.

mod canvas;
mod card;
mod chooser;
mod event_log;
mod form;
mod input;
mod keys;
mod lines;
mod page;
mod presenter;
mod rules;
pub mod theme;
mod viewport;

use std::time::Instant;

pub use canvas::{Canvas, centred};
pub use card::Card;
pub use chooser::{Chooser, Item};
pub use event_log::EventLog;
pub use form::{Field, Form, Submission};
pub use input::{Input, Key, Target};
pub use keys::KeyHint;
pub use lines::{bar, clipped, lines_of, minutes, screen_style, wrapped};
pub use page::{Frame, Page};
pub use presenter::{Chrome, Moment, Presenter};
use ratatui::layout::Rect;
use ratatui::text::Line;
pub use viewport::{GridLayout, Viewport};

use crate::model::{Game, Seat};
use crate::text::Scene;

/// How the full screen shows a game and takes its actions. One serves one viewer of one match.
///
/// Whose turn it is, the clock, the rules, the result and the keys of every game are drawn around
/// it by a [`Presenter`].
pub trait Screen<G: Game>: Send + 'static {
    /// Takes note of an update. The context is the one after it.
    fn update(&mut self, context: ScreenContext<'_, G>, events: &[G::Event]);

    /// `area` is at least 80 columns by 20 rows.
    fn draw(&mut self, context: ScreenContext<'_, G>, canvas: &mut Canvas, area: Rect);

    /// What to do now, or what has just happened, in one line.
    fn status_line(&self, context: ScreenContext<'_, G>) -> Line<'static>;

    /// The keys that have a meaning now, the most useful first.
    fn keys(&self, context: ScreenContext<'_, G>) -> Vec<KeyHint>;

    /// An action is checked before it is played, and a refusal is shown in place of the advice.
    fn handle_input(&mut self, context: ScreenContext<'_, G>, input: Input) -> Response<G::Action>;

    /// The key that is named for leaving, if the game has another use for `q`.
    fn quit_key(&self, _context: ScreenContext<'_, G>) -> Key {
        Key::Char('q')
    }

    /// An answer to the open prompt that takes no further input. In real time it is asked after
    /// each tick, and gives the player's input as it is now.
    fn auto_action(&mut self, _context: ScreenContext<'_, G>) -> Option<G::Action> {
        None
    }
}

/// What a [`Screen`] makes of an input.
pub enum Response<A> {
    Ignored,
    Handled,
    Act(A),
}

/// All that a [`Screen`] may draw from.
pub struct ScreenContext<'a, G: Game> {
    pub scene: Scene<'a, G>,
    pub view: &'a G::View,
    pub log: &'a EventLog,
    /// The seat that the person in front of the screen plays. None while watching.
    pub player: Option<Seat>,
    /// None in a replay.
    pub now: Option<Instant>,
}

impl<G: Game> Clone for ScreenContext<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for ScreenContext<'_, G> {}
