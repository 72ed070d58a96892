use std::sync::Arc;

use super::{GameEntry, Lineup, PreparedMatch};
use crate::config::{ConfigError, Program};
use crate::erased::AnyOptions;
use crate::journal::{SeatRecord, draw_seed};

/// A match's game, options and players, from which another like it can be prepared.
#[derive(Clone)]
pub struct MatchTemplate {
    pub(super) game: Arc<GameEntry>,
    pub(super) options: AnyOptions,
    pub(super) seats: Vec<SeatRecord>,
    pub(super) programs: Vec<Arc<Program>>,
}

impl MatchTemplate {
    /// Moves each player on to the next seat, and the last to the first.
    #[must_use]
    pub fn rotated(mut self) -> Self {
        self.seats.rotate_right(1);
        self
    }

    /// The match gets a new seed, and its remote seats are free.
    pub fn prepare(&self) -> Result<PreparedMatch, ConfigError> {
        let lineup = Lineup::of_records(&self.seats, &self.programs);
        PreparedMatch::new(&self.game, &self.options.to_json().into(), draw_seed(), &lineup)
    }
}
