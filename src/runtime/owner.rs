//! What a coordinator tells the server that lists its match, and what it asks of it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use actix::{Message, Recipient};

use super::{End, Metrics};
use crate::journal::MatchId;
use crate::model::{Name, Seat};

#[derive(Clone)]
pub struct Owner {
    pub events: Recipient<MatchEvent>,
    pub action_counter: ActionCounter,
    pub metrics: Metrics,
    pub offload: Offload,
}

/// Runs slow work on another thread than the match's.
pub type Offload = Arc<dyn Fn(Box<dyn FnOnce() + Send>) + Send + Sync>;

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
