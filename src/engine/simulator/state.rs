use std::sync::Arc;

use super::{Action, Simulator, View};
use crate::engine::GameEntry;
use crate::erased::AnyState;
use crate::model::{Illegal, Names, Seat, Seats, Standings, Viewer};

/// One match, with its secrets. Its methods are those of [`Game`](crate::Game).
#[derive(Clone)]
pub struct State {
    game: Arc<GameEntry>,
    state: Box<dyn AnyState>,
    seats: usize,
    retired: Seats,
}

impl State {
    pub(super) fn new(simulator: &Simulator, seats: usize, state: Box<dyn AnyState>) -> Self {
        // A sample may have seats that have left. In real time, every other one is to act.
        let has_left = |&seat: &Seat| {
            simulator.is_real_time()
                && !state.to_act().contains(seat)
                && !state.eliminated().contains(seat)
        };
        let retired = Seat::all(seats).filter(has_left).collect();
        Self { game: Arc::clone(&simulator.game), state, seats, retired }
    }

    /// How many seats it has.
    pub fn seats(&self) -> usize {
        self.seats
    }

    /// The seats that may act now.
    pub fn to_act(&self) -> Seats {
        self.state.to_act()
    }

    /// The seats that have retired.
    pub fn retired(&self) -> Seats {
        self.retired
    }

    /// The seats that the rules have taken out of the match.
    pub fn eliminated(&self) -> Seats {
        self.state.eliminated()
    }

    /// Plays an action. A refused one changes nothing.
    pub fn apply(&mut self, seat: Seat, action: &Action) -> Result<(), Illegal> {
        self.check_seat(seat)?;
        self.state.apply(seat, &action.0)
    }

    /// Advances a match in real time.
    pub fn tick(&mut self) -> Result<(), Illegal> {
        if !self.game.spec.is_real_time() {
            return Err(Illegal::new(format!(
                "{} is played in turns, with no ticks",
                self.game.name()
            )));
        }
        self.check_undecided().map(|()| self.state.tick())
    }

    /// Takes a seat out of the match, as a forfeit does.
    pub fn retire(&mut self, seat: Seat) -> Result<(), Illegal> {
        self.check_seat(seat).and_then(|()| self.check_undecided())?;
        if self.retired.contains(seat) {
            return Err(Illegal::new("that seat has already left the match"));
        }
        self.retired = self.retired.with(seat);
        self.state.retire(seat);
        Ok(())
    }

    /// What `viewer` may know now, with the events that it is told of the latest step.
    ///
    /// # Panics
    /// It may if the match has no such seat, as may the other methods that take a viewer.
    pub fn view(&self, viewer: Viewer) -> View {
        View { game: Arc::clone(&self.game), observation: self.state.observe(viewer) }
    }

    /// Makes an earlier `view` of this game that of now, with no events. It is faster than a new one.
    pub fn update_view(&self, viewer: Viewer, view: &mut View) {
        self.state.observe_into(viewer, &mut view.observation);
    }

    /// The position as the console draws it for `viewer`, without colours.
    pub fn text(&self, viewer: Viewer) -> String {
        let mut narrator = self.game.wording.narrator();
        (narrator.viewer, narrator.names) = (viewer, Names::from_iter(vec![None; self.seats]));
        narrator.narrate(self.state.observe(viewer), None, self.to_act());
        narrator.draw().to_string()
    }

    /// The result, once the match is decided.
    pub fn standings(&self) -> Option<Standings> {
        self.state.standings()
    }

    fn check_seat(&self, seat: Seat) -> Result<(), Illegal> {
        if seat.index() < self.seats { Ok(()) } else { Err(Illegal::new("there is no such seat")) }
    }

    fn check_undecided(&self) -> Result<(), Illegal> {
        self.standings().map_or(Ok(()), |_| Err(Illegal::new("the match is over")))
    }
}
