//! A game just large enough to show what the coordinator does.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::{
    Audience, Game, Illegal, Rng, Seat, Seats, SetupError, Standings, Step, Viewer,
};

pub const TICK: Duration = Duration::from_millis(25);
/// Makes the game panic.
pub const BOOM: u8 = 99;
/// Wins at once.
pub const WIN: u8 = 9;
/// Wins at once, in a step that forgets to end the turn.
pub const WIN_IN_MID_TURN: u8 = 10;

/// Every seat is always to act, and names a seat that still plays, or [`WIN`]. It is slow once a
/// seat has left.
#[derive(Clone)]
pub struct Toy<const IS_REAL_TIME: bool> {
    seats: usize,
    playing: Seats,
    /// Lets a test see when the state is dropped.
    pub alive: Arc<()>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type")]
pub struct Named {
    pub by: Seat,
}

impl<const IS_REAL_TIME: bool> Game for Toy<IS_REAL_TIME> {
    const NAME: &'static str = "toy";
    const RULES: u32 = 1;
    const TICK: Option<Duration> = if IS_REAL_TIME { Some(TICK) } else { None };
    type Options = ();
    type Action = u8;
    type Event = Named;
    type View = Seats;

    fn seats() -> RangeInclusive<usize> {
        2..=3
    }

    fn new(_: &(), seats: usize, _: Rng) -> Result<Self, SetupError> {
        Ok(Self { seats, playing: Seat::all(seats).collect(), alive: Arc::default() })
    }

    fn to_act(&self) -> Seats {
        if self.playing.len() > 1 { self.playing } else { Seats::NONE }
    }

    fn apply(&mut self, seat: Seat, &action: &u8) -> Result<Step<Named>, Illegal> {
        assert_ne!(action, BOOM, "boom");
        Self::check(&self.playing, &action)?;
        if action >= WIN {
            self.playing = seat.into();
        }
        let mut step = Step::default();
        step.tell(Audience::Everyone, Named { by: seat });
        if action != WIN_IN_MID_TURN {
            step.end_turn();
        }
        Ok(step)
    }

    fn retire(&mut self, seat: Seat) -> Step<Named> {
        self.playing = self.playing.without(seat);
        let mut step = Step::default();
        step.end_turn();
        step
    }

    fn view(&self, _: Viewer) -> Seats {
        self.playing
    }

    fn legal(playing: &Seats) -> Vec<u8> {
        playing.iter().map(|seat| seat.index() as u8).chain([WIN, WIN_IN_MID_TURN]).collect()
    }

    fn is_slow(&self) -> bool {
        self.playing.len() < self.seats
    }

    fn standings(&self) -> Option<Standings> {
        let merits = Seat::all(self.seats).map(|seat| (self.playing.contains(seat), 0));
        (self.playing.len() == 1).then(|| Standings::by_merit(merits))
    }
}
