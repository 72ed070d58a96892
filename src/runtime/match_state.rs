use super::board::{Applied, Board};
use super::counters::Counters;
use super::{ApplyError, Command, Viewers};
use crate::erased::{AnyOptions, AnyState, GameSpec};
use crate::model::Outcome;

/// A match without its actors: a new one, or one that is replayed from its journal.
#[derive(Clone)]
pub struct MatchState {
    pub spec: &'static GameSpec,
    pub options: AnyOptions,
    pub counters: Counters,
    pub(super) board: Board,
}

impl MatchState {
    pub fn new(
        spec: &'static GameSpec,
        options: AnyOptions,
        game: Box<dyn AnyState>,
        seats: usize,
    ) -> Self {
        let counters = Counters::new(seats, spec.is_real_time());
        Self { spec, options, counters, board: Board::new(spec, game, seats) }
    }

    pub fn game(&self) -> &dyn AnyState {
        self.board.state()
    }

    /// Applies and counts a command, as a coordinator and its board would.
    pub fn apply(&mut self, command: &Command, viewers: Viewers) -> Result<Applied, ApplyError> {
        let applied = self.board.apply(command, viewers)?;
        self.counters.count(command);
        Ok(applied)
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.game().standings().map(|standings| self.counters.outcome(&standings))
    }
}
