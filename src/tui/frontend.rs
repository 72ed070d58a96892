use std::sync::Arc;
use std::time::Duration;

use super::screen::{AnyScreen, Presenter, Screen, erase_screen};
use super::terminal;
use crate::erased::GameSpec;
use crate::model::{Game, Rng};
use crate::text::{Narrator, ScoreText, Wording};

const DEFAULT_PACE: Duration = Duration::from_millis(250);

/// Makes a game's full screen.
#[derive(Clone)]
pub struct ScreenFactory {
    make: Arc<dyn Fn(Rng) -> Box<dyn AnyScreen> + Send + Sync>,
    pace: Duration,
}

impl ScreenFactory {
    pub fn new<G: Game, S: Screen<G>>(make: fn(Rng) -> S, pace: Duration) -> Self {
        Self { make: Arc::new(move |rng| erase_screen(make(rng))), pace }
    }
}

/// How a terminal shows one game: its console dialogue, and its full screen if it has one.
#[derive(Clone)]
pub struct Frontend {
    pub spec: &'static GameSpec,
    /// The time between agents' actions at which a person can follow them.
    pub pace: Duration,
    wording: Wording,
    screen: Option<ScreenFactory>,
}

impl Frontend {
    pub fn new(wording: Wording, screen: Option<ScreenFactory>) -> Self {
        let spec = wording.spec;
        let pace = screen.as_ref().map(|screen| screen.pace).or(spec.tick).unwrap_or(DEFAULT_PACE);
        Self { spec, pace, wording, screen }
    }

    pub fn has_screen(&self) -> bool {
        self.screen.is_some()
    }

    pub fn score_text(&self) -> ScoreText {
        self.wording.score_text
    }

    pub(super) fn narrator(&self, rng: Rng) -> Narrator {
        self.wording.interactive_narrator(rng, terminal::width)
    }

    /// None if the game has no full screen.
    pub(super) fn presenter(&self, rng: Rng) -> Option<Presenter> {
        Some(Presenter::new((self.screen.as_ref()?.make)(rng), self.wording.score_text))
    }
}
