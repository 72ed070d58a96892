use smallvec::SmallVec;

use super::{Seat, Viewer};

/// Who receives an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Audience {
    /// Every seat and spectator.
    Everyone,
    /// This seat alone.
    Only(Seat),
    /// The other seats and the spectators.
    AllBut(Seat),
}

impl Audience {
    /// Whether `viewer` receives the event.
    pub fn includes(self, viewer: Viewer) -> bool {
        match self {
            Self::Everyone => true,
            Self::Only(seat) => viewer == Viewer::Seat(seat),
            Self::AllBut(seat) => viewer != Viewer::Seat(seat),
        }
    }
}

/// What one action, tick or retirement caused: events, and perhaps the end of the turn.
#[derive(Clone, Debug)]
pub struct Step<E> {
    events: SmallVec<[(Audience, E); 2]>,
    ends_turn: bool,
}

impl<E> Default for Step<E> {
    fn default() -> Self {
        Self { events: SmallVec::new(), ends_turn: false }
    }
}

impl<E> Step<E> {
    /// Adds an event for `audience`.
    pub fn tell(&mut self, audience: Audience, event: E) {
        self.events.push((audience, event));
    }

    /// Marks the turn as ended, so that the win check runs.
    pub fn end_turn(&mut self) {
        self.ends_turn = true;
    }

    /// Whether the turn ended.
    pub fn ends_turn(&self) -> bool {
        self.ends_turn
    }

    /// The events that `viewer` receives, in order.
    pub fn events_for(&self, viewer: Viewer) -> impl Iterator<Item = &E> {
        self.events.iter().filter(move |(to, _)| to.includes(viewer)).map(|(_, event)| event)
    }

    pub(crate) fn has_events(&self) -> bool {
        !self.events.is_empty()
    }

    /// Whether every event goes to everyone.
    pub(crate) fn is_public(&self) -> bool {
        self.events.iter().all(|(to, _)| *to == Audience::Everyone)
    }
}
