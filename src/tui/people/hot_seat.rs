use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::{PromptChange, Step};
use crate::model::{Seat, Seats};

/// Longer than the gap in a double key press, and than the wait before a held key repeats.
pub const HAND_OVER_PAUSE: Duration = Duration::from_millis(700);

/// Decides who has a terminal that several people may share. The lowest prompted seat gets it, and
/// keeps it while it is to act.
pub struct HotSeat {
    pub focus: Focus,
    /// The index of each seat's person.
    people: BTreeMap<Seat, usize>,
    /// The seats with a new prompt that they have not been shown.
    prompted: Seats,
    /// The number of the latest step, and who is to act after it.
    latest: Option<(u64, Seats)>,
    /// How a seat takes the terminal. None if nobody has secrets, so that it just gets it.
    hand_over_pause: Option<Duration>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    Free,
    /// The screen has just been cleared for this seat. Keys are ignored until the given time, so
    /// that the last player's second Enter confirms nothing.
    Covered(Seat, Instant),
    /// This seat is asked to confirm that nobody else is looking.
    HandOver(Seat),
    Held(Seat),
}

impl HotSeat {
    pub fn new(hand_over_pause: Option<Duration>) -> Self {
        let people = BTreeMap::new();
        Self { focus: Focus::Free, people, prompted: Seats::NONE, latest: None, hand_over_pause }
    }

    pub fn has_secrets(&self) -> bool {
        self.hand_over_pause.is_some()
    }

    pub fn on_seated(&mut self, person: usize, seat: Seat) {
        // A client that joins again before the start may get another seat.
        self.people.retain(|_, other| *other != person);
        self.people.insert(seat, person);
        self.prompted = self.prompted.without(seat);
    }

    /// Returns whether the step is new: each person is sent it, and it is shown once.
    pub fn on_step(&mut self, step: &Step) -> bool {
        let is_new = self.people.len() <= 1 || self.latest.is_none_or(|(it, _)| step.number > it);
        if is_new {
            self.latest = Some((step.number, step.to_act));
        }
        match (step.viewer.seat(), step.prompt) {
            (Some(seat), PromptChange::Opened) => self.prompted = self.prompted.with(seat),
            (Some(seat), PromptChange::Closed) => self.prompted = self.prompted.without(seat),
            _ => {}
        }
        is_new
    }

    /// Whether the seat with the focus is no longer to act.
    pub fn is_turn_over(&self) -> bool {
        self.focused().is_some_and(|seat| !self.to_act().contains(seat))
    }

    pub fn has_started(&self) -> bool {
        self.latest.is_some()
    }

    pub fn is_over(&self) -> bool {
        self.has_started() && self.to_act().is_empty()
    }

    pub fn seated_count(&self) -> usize {
        self.people.len()
    }

    /// The index of the person who has the terminal or is about to.
    pub fn focused_person(&self) -> Option<usize> {
        self.people.get(&self.focused()?).copied()
    }

    /// The index of the person who is at the keyboard.
    pub fn holder(&self) -> Option<usize> {
        self.focused_person().filter(|_| matches!(self.focus, Focus::Held(_)))
    }

    /// The seat that has the terminal, or that gets it next.
    pub fn next_seat(&self) -> Option<Seat> {
        let lowest = || self.to_act().iter().find(|seat| self.people.contains_key(seat));
        self.focused().or_else(lowest)
    }

    /// Passes the terminal on if it can. Returns the person who must now be shown a new prompt.
    pub fn advance(&mut self, now: Instant) -> Option<usize> {
        if let Focus::Covered(seat, until) = self.focus
            && until <= now
        {
            self.focus = Focus::HandOver(seat);
        }
        let seat = self.next_seat().filter(|&seat| self.prompted.contains(seat))?;
        match (self.focus, self.hand_over_pause) {
            (Focus::Covered(..) | Focus::HandOver(_), _) => {}
            (Focus::Free, Some(Duration::ZERO)) => self.focus = Focus::HandOver(seat),
            (Focus::Free, Some(pause)) => self.focus = Focus::Covered(seat, now + pause),
            (Focus::Free, None) | (Focus::Held(_), _) => {
                (self.focus, self.prompted) = (Focus::Held(seat), self.prompted.without(seat));
                return self.holder();
            }
        }
        None
    }

    /// When [`advance`](Self::advance) must be called again.
    pub fn deadline(&self) -> Option<Instant> {
        match self.focus {
            Focus::Covered(_, until) => Some(until),
            _ => None,
        }
    }

    fn focused(&self) -> Option<Seat> {
        match self.focus {
            Focus::Free => None,
            Focus::Covered(seat, _) | Focus::HandOver(seat) | Focus::Held(seat) => Some(seat),
        }
    }

    fn to_act(&self) -> Seats {
        self.latest.map_or(Seats::NONE, |(_, to_act)| to_act)
    }
}
