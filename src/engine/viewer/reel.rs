use crate::journal::{JournalError, ParsedJournal};
use crate::model::{Game, Outcome, Step};
use crate::runtime::{Cue, MatchState};

/// Moments between two stored positions.
const STRIDE: usize = 64;

/// A recorded match in which any moment is soon reached.
pub struct Timeline<G: Game> {
    cues: Vec<Cue<G>>,
    /// For each moment, the index of the last cue that led to it.
    moments: Vec<usize>,
    /// The position at every [`STRIDE`]th moment.
    keyframes: Vec<G>,
    pub outcome: Option<Outcome>,
    pub at: usize,
    pub game: G,
}

impl<G: Game> Timeline<G> {
    pub fn load(opening: MatchState<G>, journal: &ParsedJournal) -> Result<Self, JournalError> {
        let (mut cues, mut keyframes, game) = (Vec::new(), Vec::new(), opening.game.clone());
        let mut moments = Vec::new();
        let end = opening.replay(journal, |moment| {
            if moment.cue.is_shown() {
                keyframes.extend((moments.len() % STRIDE == 0).then(|| moment.game.clone()));
                moments.push(cues.len());
            }
            cues.push(moment.cue);
        })?;
        Ok(Self { cues, moments, keyframes, outcome: end.outcome(), at: 0, game })
    }

    pub fn last(&self) -> usize {
        self.moments.len() - 1
    }

    /// Goes to a moment far enough before `target` for the way there to fill a log.
    pub fn rewind_for(&mut self, target: usize) {
        let still = (target / STRIDE).saturating_sub(1);
        (self.at, self.game) = (still * STRIDE, self.keyframes[still].clone());
    }

    /// Goes one moment on, unless this is the last.
    pub fn advance(&mut self) -> Option<Step<G::Event>> {
        let cues = &self.cues[self.moments[self.at] + 1..=*self.moments.get(self.at + 1)?];
        self.at += 1;
        cues.iter().try_fold(Step::default(), |_, cue| cue.play(&mut self.game)).ok()
    }

    pub fn cue(&self) -> &Cue<G> {
        &self.cues[self.moments[self.at]]
    }
}
