use super::{GameEntry, Replay, Steps};
use crate::journal::{JournalError, ParsedJournal};
use crate::model::{Outcome, Viewer};

/// The number of steps from one keyframe to the next.
const KEYFRAME_INTERVAL: usize = 64;

/// A checked journal in which any step is reached quickly. Step 0 is the start of the match.
pub struct Timeline<'a> {
    /// The replay as it was before every [`KEYFRAME_INTERVAL`]th step.
    keyframes: Vec<Replay<'a>>,
    pub journal: &'a ParsedJournal,
    pub last_step: usize,
    pub outcome: Option<Outcome>,
}

impl<'a> Timeline<'a> {
    pub fn load(game: &GameEntry, journal: &'a ParsedJournal) -> Result<Self, JournalError> {
        let mut replay = Replay::new(game, journal)?;
        let (mut keyframes, mut steps) = (vec![replay.clone()], 0);
        while replay.skip()? {
            steps += 1;
            if steps % KEYFRAME_INTERVAL == 0 {
                keyframes.push(replay.clone());
            }
        }
        Ok(Self { keyframes, journal, last_step: steps - 1, outcome: replay.state().outcome() })
    }

    /// The steps from `first` on, as `viewer` saw them.
    pub fn steps_from(&self, first: usize, viewer: Viewer) -> Result<Steps<'a>, JournalError> {
        let first = first.min(self.last_step);
        let mut replay = self.keyframes[first / KEYFRAME_INTERVAL].clone();
        for _ in 0..first % KEYFRAME_INTERVAL {
            replay.skip()?;
        }
        Ok(replay.steps(viewer))
    }
}
