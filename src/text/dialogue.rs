use super::Text;
use crate::model::{Game, Illegal, Names, Seat, Viewer};

/// The width of an output that is not a terminal.
pub(super) const DEFAULT_WIDTH: usize = 80;

/// How the line console shows a game and asks for its actions: input in, text or an action out.
///
/// One dialogue serves one viewer of one match. The console itself tells of forfeits and prints
/// the outcome. It keeps these entries for itself, and will never keep more: `help`, `?`, `quit`,
/// `exit`, `save`, `resign`, `claim` and `new`.
pub trait Dialogue<G: Game>: Send + 'static {
    /// The rules in a few lines. They say nothing of typing, since a full screen shows them too.
    fn rules(&self, _scene: Scene<'_, G>) -> Text {
        Text::new()
    }

    /// What to type. `help` shows it below the rules.
    fn help(&self, scene: Scene<'_, G>) -> Text;

    /// Said once, when the viewer arrives. It tells nothing that a spectator may not know.
    fn introduce(&self, _scene: Scene<'_, G>) -> Text {
        Text::new()
    }

    /// The position, for someone who is not being asked: between turns and at the end.
    fn draw(&self, scene: Scene<'_, G>) -> Text;

    /// One line for an event, or none. The scene is the one after it. People may share the screen,
    /// so it calls players by name, never "you".
    fn tell(&self, scene: Scene<'_, G>, event: &G::Event) -> Text;

    /// A few words on another seat for a network match's status line, such as "fleet ready".
    fn status(&self, _scene: Scene<'_, G>, _seat: Seat) -> Option<String> {
        None
    }

    /// Whether it has given the player a hint in this match. A win then sets no record.
    fn has_hinted(&self) -> bool {
        false
    }

    /// Starts to ask for an action, dropping whatever was half chosen. It shows what the player
    /// needs of the position.
    fn begin(&mut self, scene: Scene<'_, G>) -> Reply<G::Action>;

    /// Takes the answer to the last question. The scene may have changed since it was asked.
    ///
    /// After an error, or an action that [`Game::check`] refuses, the console says why and asks
    /// the same question again.
    fn answer(&mut self, scene: Scene<'_, G>, entry: &str) -> Result<Reply<G::Action>, Illegal>;
}

/// What a [`Dialogue`] does next.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply<A> {
    /// Shows `lead` once, then waits for an entry.
    #[non_exhaustive]
    Ask {
        /// The position, a menu or a warning; may be empty.
        lead: Text,
        /// A few words with no final punctuation, such as `Row (0-4)`. The console adds the
        /// player's name and the time left.
        question: String,
    },
    /// Plays an action.
    Act(A),
}

impl<A> Reply<A> {
    /// Shows `lead`, then asks `question`.
    pub fn ask(lead: Text, question: impl Into<String>) -> Self {
        Self::Ask { lead, question: question.into() }
    }

    pub(super) fn map<B>(self, convert: impl FnOnce(A) -> B) -> Reply<B> {
        match self {
            Self::Ask { lead, question } => Reply::Ask { lead, question },
            Self::Act(action) => Reply::Act(convert(action)),
        }
    }
}

/// All that a [`Dialogue`] may draw from.
pub struct Scene<'a, G: Game> {
    /// The latest view.
    pub view: &'a G::View,
    /// Whose view it is.
    pub viewer: Viewer,
    names: &'a Names,
    width: usize,
}

impl<'a, G: Game> Scene<'a, G> {
    /// A scene of 80 columns whose players have no names of their own, for testing a dialogue.
    pub fn new(view: &'a G::View, viewer: Viewer) -> Self {
        Self::named(view, viewer, Names::NONE)
    }

    pub(crate) fn named(view: &'a G::View, viewer: Viewer, names: &'a Names) -> Self {
        Self { view, viewer, names, width: DEFAULT_WIDTH }
    }

    #[must_use]
    pub(crate) fn within(self, width: usize) -> Self {
        Self { width, ..self }
    }

    /// How many columns a line can take before it wraps.
    pub fn width(&self) -> usize {
        self.width
    }

    /// What the player of `seat` is called.
    pub fn name(&self, seat: Seat) -> String {
        self.names.of(seat).to_string()
    }
}

impl<G: Game> Clone for Scene<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for Scene<'_, G> {}
