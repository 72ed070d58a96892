use std::sync::Arc;

use super::{
    AnyDialogue, Dialogue, Narrator, PlainDialogue, ScoreText, counted, erase_dialogue, summary,
};
use crate::erased::GameSpec;
use crate::model::{Game, Names, Outcome, Rng};

/// How one game is put in words, for every front end.
#[derive(Clone)]
pub struct Wording {
    pub spec: &'static GameSpec,
    pub score_text: ScoreText,
    dialogue: Arc<dyn Fn(Rng) -> Box<dyn AnyDialogue> + Send + Sync>,
}

impl Wording {
    /// With the plain dialogue, and a score in points.
    pub fn new<G: Game>() -> Self {
        Self {
            spec: GameSpec::of::<G>(),
            score_text: |points| counted(points, "point"),
            dialogue: Arc::new(|_| erase_dialogue::<G>(PlainDialogue)),
        }
    }

    pub fn set_dialogue<G: Game, D: Dialogue<G>>(
        &mut self,
        make: impl Fn(Rng) -> D + Send + Sync + 'static,
    ) {
        self.dialogue = Arc::new(move |rng| erase_dialogue(make(rng)));
    }

    /// For a person who answers its questions. `width` gives the output's current width, if any.
    pub fn interactive_narrator(&self, rng: Rng, width: fn() -> Option<usize>) -> Narrator {
        Narrator::new(self.spec, (self.dialogue)(rng), width)
    }

    /// One that only describes.
    pub fn narrator(&self) -> Narrator {
        self.interactive_narrator(Rng::new(0), || None)
    }

    /// A result's headline, then the scores that it leaves out.
    pub fn summary(&self, outcome: &Outcome, names: &Names) -> Vec<String> {
        let (headline, scores) = summary(outcome, names, self.spec.score_ranking, self.score_text);
        [headline].into_iter().chain(scores).collect()
    }
}
