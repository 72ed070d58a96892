use super::Command;
use crate::erased::AnyAction;
use crate::model::{Forfeit, Outcome, Seat, Seats, Standings};

/// What a match counts apart from its game: actions, ticks and forfeits.
#[derive(Clone)]
pub struct Counters {
    is_real_time: bool,
    seats: Vec<SeatCounters>,
    actions: u64,
    ticks: u64,
    pub(super) eliminated: Seats,
}

#[derive(Clone, Default)]
struct SeatCounters {
    accepted: u64,
    forfeit: Option<Forfeit>,
    input: Option<AnyAction>,
}

impl Counters {
    pub(super) fn new(seats: usize, is_real_time: bool) -> Self {
        Self {
            is_real_time,
            seats: vec![SeatCounters::default(); seats],
            actions: 0,
            ticks: 0,
            eliminated: Seats::NONE,
        }
    }

    /// How many of the seat's actions were accepted.
    pub fn accepted(&self, seat: Seat) -> u64 {
        self.seats[seat.index()].accepted
    }

    /// How many actions the journal has. In real time those are only the changes of input.
    pub fn actions(&self) -> u64 {
        self.actions
    }

    /// The id of the seat's open prompt, or of its next.
    pub fn prompt_id(&self, seat: Seat) -> u64 {
        if self.is_real_time { self.ticks } else { self.accepted(seat) }
    }

    /// In real time, the seat's current input.
    pub fn input(&self, seat: Seat) -> Option<&AnyAction> {
        self.seats[seat.index()].input.as_ref()
    }

    pub fn has_forfeited(&self, seat: Seat) -> bool {
        self.seats[seat.index()].forfeit.is_some()
    }

    /// The seats that have neither forfeited nor been eliminated.
    pub(super) fn playing(&self) -> Seats {
        Seat::all(self.seats.len())
            .filter(|&seat| !self.has_forfeited(seat) && !self.eliminated.contains(seat))
            .collect()
    }

    /// Whether nothing has happened in the match yet.
    pub(super) fn is_zero(&self) -> bool {
        self.actions + self.ticks == 0 && self.seats.iter().all(|seat| seat.forfeit.is_none())
    }

    pub(super) fn outcome(&self, standings: &Standings) -> Outcome {
        Outcome::new(standings, self.seats.iter().map(|seat| seat.forfeit))
    }

    /// Counts a command that the board has applied.
    pub(super) fn count(&mut self, command: &Command) {
        match command {
            Command::Act(seat, action) => {
                self.actions += 1;
                self.count_accepted(*seat);
                self.seats[seat.index()].input = self.is_real_time.then(|| action.clone());
            }
            Command::Tick => self.ticks += 1,
            Command::Forfeit(record) => {
                self.seats[record.seat.index()].forfeit = Some(record.cause);
            }
            Command::Start | Command::Resync(_) => {}
        }
    }

    /// Counts an input that is never applied: it repeats the current one, or a later one replaced it.
    pub(super) fn count_accepted(&mut self, seat: Seat) {
        self.seats[seat.index()].accepted += 1;
    }
}
