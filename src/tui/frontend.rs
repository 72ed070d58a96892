use std::sync::Arc;
use std::time::Duration;

use super::screen::{AnyScreen, Presenter, Screen, erase_screen};
use super::terminal;
use crate::erased::GameSpec;
use crate::model::{Game, Rng};
use crate::text::{
    AnyDialogue, Dialogue, Narrator, PlainDialogue, ScoreText, counted, erase_dialogue,
};

const DEFAULT_PACE: Duration = Duration::from_millis(250);

type Factory<T> = Arc<dyn Fn(Rng) -> Box<T> + Send + Sync>;

/// How a terminal shows one game: its console dialogue, and its full screen if it has one.
#[derive(Clone)]
pub struct Frontend {
    pub spec: &'static GameSpec,
    /// The time between agents' actions at which a person can follow them.
    pub pace: Duration,
    pub score_text: ScoreText,
    dialogue: Factory<dyn AnyDialogue>,
    screen: Option<Factory<dyn AnyScreen>>,
}

impl Frontend {
    /// A plain console, and no full screen.
    pub fn new<G: Game>() -> Self {
        Self {
            spec: GameSpec::of::<G>(),
            pace: G::TICK.unwrap_or(DEFAULT_PACE),
            score_text: |points| counted(points, "point"),
            dialogue: Arc::new(|_| erase_dialogue::<G>(PlainDialogue)),
            screen: None,
        }
    }

    pub fn set_dialogue<G: Game, D: Dialogue<G>>(
        &mut self,
        make: impl Fn(Rng) -> D + Send + Sync + 'static,
    ) {
        self.dialogue = Arc::new(move |rng| erase_dialogue(make(rng)));
    }

    pub fn set_screen<G: Game, S: Screen<G>>(&mut self, make: fn(Rng) -> S, pace: Duration) {
        self.screen = Some(Arc::new(move |rng| erase_screen(make(rng))));
        self.pace = pace;
    }

    pub fn has_screen(&self) -> bool {
        self.screen.is_some()
    }

    pub(super) fn narrator(&self, rng: Rng) -> Narrator {
        Narrator::new(self.spec, (self.dialogue)(rng), terminal::width)
    }

    /// None if the game has no full screen.
    pub(super) fn presenter(&self, rng: Rng) -> Option<Presenter> {
        Some(Presenter::new(self.screen.as_ref()?(rng), self.score_text))
    }
}
