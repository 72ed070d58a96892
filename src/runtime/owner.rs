//! What a coordinator tells the server that lists its match.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use actix::{Message, Recipient};

use super::End;
use crate::journal::MatchId;
use crate::model::{Name, Seat};

#[derive(Clone)]
pub struct Owner {
    pub events: Recipient<MatchEvent>,
    pub action_counter: ActionCounter,
}

#[derive(Message, Debug)]
#[rtype(result = "()")]
pub enum MatchEvent {
    SeatFilled(MatchId, Seat, Name),
    SeatFreed(MatchId, Seat),
    /// It has forfeited or been eliminated.
    SeatOut(MatchId, Seat),
    Ended(MatchId, End),
}

/// Counts the actions of any number of matches.
#[derive(Clone, Debug, Default)]
pub struct ActionCounter(Arc<AtomicU64>);

impl ActionCounter {
    pub(super) fn increment(&self) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }

    pub fn get(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}
