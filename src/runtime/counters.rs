use crate::model::{Forfeit, Game, Outcome, Seat, Standings};

/// What the referee counts, beside the game.
pub struct Counters<G: Game> {
    seats: Vec<SeatCounters<G>>,
    actions: u64,
    ticks: u64,
}

struct SeatCounters<G: Game> {
    accepted: u64,
    forfeit: Option<Forfeit>,
    /// In real time, the action that holds.
    input: Option<G::Action>,
}

impl<G: Game> Counters<G> {
    pub(super) fn new(seats: usize) -> Self {
        let blank = |_| SeatCounters { accepted: 0, forfeit: None, input: None };
        Self { seats: (0..seats).map(blank).collect(), actions: 0, ticks: 0 }
    }

    pub fn accepted(&self, seat: Seat) -> u64 {
        self.seats[seat.index()].accepted
    }

    /// Those that a journal has: in real time, only changes of input.
    pub fn actions(&self) -> u64 {
        self.actions
    }

    /// The id of the seat's open prompt, or of its next.
    pub fn prompt_id(&self, seat: Seat) -> u64 {
        if G::TICK.is_some() { self.ticks } else { self.accepted(seat) }
    }

    pub fn input(&self, seat: Seat) -> Option<&G::Action> {
        self.seats[seat.index()].input.as_ref()
    }

    pub fn has_forfeited(&self, seat: Seat) -> bool {
        self.seats[seat.index()].forfeit.is_some()
    }

    pub fn is_blank(&self) -> bool {
        self.actions + self.ticks == 0 && self.seats.iter().all(|seat| seat.forfeit.is_none())
    }

    pub fn outcome(&self, standings: &Standings) -> Outcome {
        Outcome::new(standings, self.seats.iter().map(|seat| seat.forfeit))
    }

    pub(super) fn count_action(&mut self, seat: Seat, action: &G::Action) {
        self.actions += 1;
        self.count_unwritten(seat);
        self.seats[seat.index()].input = G::TICK.map(|_| action.clone());
    }

    /// Counts an action in real time that repeats the seat's input, or that a later one replaced.
    pub(super) fn count_unwritten(&mut self, seat: Seat) {
        self.seats[seat.index()].accepted += 1;
    }

    pub(super) fn count_tick(&mut self) {
        self.ticks += 1;
    }

    pub(super) fn count_forfeit(&mut self, seat: Seat, cause: Forfeit) {
        self.seats[seat.index()].forfeit = Some(cause);
    }
}
