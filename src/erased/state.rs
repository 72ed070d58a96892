use std::any::Any;
use std::ops::RangeInclusive;

use super::{AnyAction, OTHER_GAME, Observation};
use crate::model::{Game, Illegal, Seat, Seats, Standings, Step, Viewer};

/// The state of some [`Game`], with its latest step. The methods are those of `Game`.
pub trait AnyState: Any + Send {
    fn apply(&mut self, seat: Seat, action: &AnyAction) -> Result<(), Illegal>;

    fn tick(&mut self);

    fn retire(&mut self, seat: Seat);

    fn to_act(&self) -> Seats;

    fn eliminated(&self) -> Seats;

    fn is_slow(&self) -> bool;

    fn standings(&self) -> Option<Standings>;

    fn score_range(&self) -> RangeInclusive<i64>;

    fn legal(&self, seat: Seat) -> Vec<AnyAction>;

    /// The view, and the events of the latest step.
    fn observe(&self, viewer: Viewer) -> Observation;

    /// The view alone, in the memory of an earlier one.
    fn observe_into(&self, viewer: Viewer, earlier: &mut Observation);

    fn last_step(&self) -> StepSummary;

    fn clear_last_step(&mut self);

    fn clone_state(&self) -> Box<dyn AnyState>;
}

/// A [`Step`] without its events.
#[derive(Clone, Copy, Debug)]
pub struct StepSummary {
    pub has_events: bool,
    /// Whether every viewer is told the same events.
    pub is_public: bool,
    pub ends_turn: bool,
}

pub fn erase_state<G: Game>(game: G) -> Box<dyn AnyState> {
    Box::new(Typed { game, last_step: Step::default() })
}

pub fn game_of<G: Game>(state: &dyn AnyState) -> &G {
    &(state as &dyn Any).downcast_ref::<Typed<G>>().expect(OTHER_GAME).game
}

impl Clone for Box<dyn AnyState> {
    fn clone(&self) -> Self {
        self.clone_state()
    }
}

#[derive(Clone)]
struct Typed<G: Game> {
    game: G,
    last_step: Step<G::Event>,
}

impl<G: Game> AnyState for Typed<G> {
    fn apply(&mut self, seat: Seat, action: &AnyAction) -> Result<(), Illegal> {
        self.last_step = self.game.apply(seat, action.get::<G>())?;
        Ok(())
    }

    fn tick(&mut self) {
        self.last_step = self.game.tick();
    }

    fn retire(&mut self, seat: Seat) {
        self.last_step = self.game.retire(seat);
    }

    fn to_act(&self) -> Seats {
        self.game.to_act()
    }

    fn eliminated(&self) -> Seats {
        self.game.eliminated()
    }

    fn is_slow(&self) -> bool {
        self.game.is_slow()
    }

    fn standings(&self) -> Option<Standings> {
        self.game.standings()
    }

    fn score_range(&self) -> RangeInclusive<i64> {
        self.game.score_range()
    }

    fn legal(&self, seat: Seat) -> Vec<AnyAction> {
        let view = self.game.view(Viewer::Seat(seat));
        G::legal(&view).into_iter().map(AnyAction::new::<G>).collect()
    }

    fn observe(&self, viewer: Viewer) -> Observation {
        let events = self.last_step.events_for(viewer).cloned().collect();
        Observation::new::<G>(self.game.view(viewer), events)
    }

    fn observe_into(&self, viewer: Viewer, earlier: &mut Observation) {
        earlier.replace::<G>(self.game.view(viewer));
    }

    fn last_step(&self) -> StepSummary {
        let step = &self.last_step;
        StepSummary {
            has_events: step.has_events(),
            is_public: step.is_public(),
            ends_turn: step.ends_turn(),
        }
    }

    fn clear_last_step(&mut self) {
        self.last_step = Step::default();
    }

    fn clone_state(&self) -> Box<dyn AnyState> {
        Box::new(self.clone())
    }
}
