use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::{PromptChange, Step};
use crate::model::{Seat, Seats};

/// Longer than the gap in a double key press, and than the wait before a held key repeats.
pub const HAND_OVER_PAUSE: Duration = Duration::from_millis(700);
/// Longer than the gap between a held key's repeats, and shorter than that between taps.
const REPEAT_GAP: Duration = Duration::from_millis(200);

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
    /// Until when the key that confirmed the last hand-over counts as still the same press.
    repeats_until: Option<Instant>,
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
        Self {
            focus: Focus::Free,
            people,
            prompted: Seats::NONE,
            latest: None,
            hand_over_pause,
            repeats_until: None,
        }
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

    /// Takes a press of the key that confirms a hand-over, and returns whether it did. A key that
    /// is held from before keeps the screen covered, but taps do not.
    pub fn confirm(&mut self, now: Instant) -> bool {
        match self.focus {
            Focus::Covered(seat, until) => {
                self.focus = Focus::Covered(seat, until.max(now + REPEAT_GAP));
                false
            }
            Focus::HandOver(seat) => {
                self.focus = Focus::Held(seat);
                self.repeats_until = self.hand_over_pause.map(|pause| now + pause);
                true
            }
            Focus::Free | Focus::Held(_) => false,
        }
    }

    /// Takes another press of the key that confirmed the hand-over, and returns whether it is only
    /// a double press or a held key.
    pub fn is_repeat(&mut self, now: Instant) -> bool {
        let until = self.repeats_until.filter(|&until| now < until);
        self.repeats_until = until.map(|until| until.max(now + REPEAT_GAP));
        until.is_some()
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

#[cfg(test)]
mod tests {
    use super::*;

    /// A held key's presses, in milliseconds after the first.
    fn held() -> impl Iterator<Item = u64> {
        (660..5000).step_by(90)
    }

    fn taps() -> impl Iterator<Item = u64> {
        (500..5000).step_by(500)
    }

    /// A hand-over that began at the returned time.
    fn covered() -> (HotSeat, Instant) {
        let (mut hot_seat, start) = (HotSeat::new(Some(HAND_OVER_PAUSE)), Instant::now());
        let seats = Seats::NONE.with(Seat::new(0));
        hot_seat.on_seated(0, Seat::new(0));
        (hot_seat.latest, hot_seat.prompted) = (Some((1, seats)), seats);
        hot_seat.advance(start);
        (hot_seat, start)
    }

    fn opening_press(presses: impl IntoIterator<Item = u64>) -> Option<u64> {
        let (mut hot_seat, start) = covered();
        presses.into_iter().find(|&after| {
            let now = start + Duration::from_millis(after);
            hot_seat.advance(now);
            hot_seat.confirm(now)
        })
    }

    fn first_move(presses: impl IntoIterator<Item = u64>) -> Option<u64> {
        let (mut hot_seat, start) = covered();
        let opened = start + HAND_OVER_PAUSE;
        hot_seat.advance(opened);
        assert!(hot_seat.confirm(opened));
        presses
            .into_iter()
            .find(|&after| !hot_seat.is_repeat(opened + Duration::from_millis(after)))
    }

    #[test]
    fn taps_open_a_hand_over_but_a_double_press_or_a_held_key_does_not() {
        assert_eq!(opening_press(taps()), Some(1000));
        assert_eq!(opening_press([300]), None);
        assert_eq!(opening_press(held()), None);
        assert_eq!(opening_press(held().chain([5500])), Some(5500));
    }

    #[test]
    fn after_a_hand_over_taps_play_but_a_double_press_or_a_held_key_does_not() {
        assert_eq!(first_move(taps()), Some(1000));
        assert_eq!(first_move([300]), None);
        assert_eq!(first_move(held()), None);
    }
}
