use smallvec::SmallVec;

use super::counters::Counters;
use super::{Command, Panic, Update, catch_panic};
use crate::erased::{AnyAction, AnyState, GameSpec, Observation, StepSummary};
use crate::model::{Forfeit, Illegal, Seat, Seats, Standings, Viewer};

/// Holds the only copy of a match's state, which leaves it only as views and events.
#[derive(Clone)]
pub struct Board {
    spec: &'static GameSpec,
    state: Box<dyn AnyState>,
    seats: usize,
    /// The actions that prompted seats were offered before another seat's forfeit changed the state.
    offered: Vec<(Seat, Vec<AnyAction>)>,
}

/// Whom to make a view for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Viewers {
    pub seats: Seats,
    pub spectator: bool,
    /// Whether to add the seats that are to act after the step.
    pub and_next: bool,
}

impl From<Viewer> for Viewers {
    fn from(viewer: Viewer) -> Self {
        let seats = viewer.seat().into_iter().collect();
        Self { seats, spectator: viewer == Viewer::Spectator, and_next: false }
    }
}

/// What a step did.
pub struct Applied {
    /// In seat order, then the spectator's. Between agents there is one, for the next to act.
    observations: SmallVec<[(Viewer, Observation); 1]>,
    pub step: StepSummary,
    pub to_act: Seats,
    pub eliminated: Seats,
    pub standings: Option<Standings>,
    is_slow: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum ApplyError {
    #[error(transparent)]
    Illegal(Illegal),
    /// The action was legal until another seat forfeited.
    #[error(transparent)]
    Outdated(Illegal),
    /// The board must not be used again.
    #[error(transparent)]
    Panic(Panic),
}

impl Board {
    pub(super) fn new(spec: &'static GameSpec, state: Box<dyn AnyState>, seats: usize) -> Self {
        Self { spec, state, seats, offered: Vec::new() }
    }

    pub(super) fn state(&self) -> &dyn AnyState {
        self.state.as_ref()
    }

    /// A game that panics here does so again in its next step, where that is reported.
    pub(super) fn copy_if_slow(&self) -> Option<Self> {
        catch_panic(|| self.state.is_slow().then(|| self.clone())).ok().flatten()
    }

    pub(super) fn apply(
        &mut self,
        command: &Command,
        viewers: Viewers,
    ) -> Result<Applied, ApplyError> {
        let applied = catch_panic(|| self.run(command).map(|()| self.observe(viewers)));
        applied.map_err(ApplyError::Panic)?
    }

    fn run(&mut self, command: &Command) -> Result<(), ApplyError> {
        match command {
            Command::Act(seat, action) => return self.act(*seat, action),
            Command::Tick => self.state.tick(),
            Command::Forfeit(record) => self.retire(record.seat),
            // Whoever returns after the end is told of the step that decided the match.
            Command::Resync(_) if self.state.standings().is_some() => {}
            Command::Start | Command::Resync(_) => self.state.clear_last_step(),
        }
        Ok(())
    }

    fn act(&mut self, seat: Seat, action: &AnyAction) -> Result<(), ApplyError> {
        let offered = |(to, actions): &(Seat, Vec<_>)| *to == seat && actions.contains(action);
        let result = match self.state.apply(seat, action) {
            Ok(()) => Ok(()),
            Err(why) if self.offered.iter().any(offered) => Err(ApplyError::Outdated(why)),
            Err(why) => return Err(ApplyError::Illegal(why)),
        };
        self.offered.retain(|(to, _)| *to != seat);
        result
    }

    fn retire(&mut self, leaver: Seat) {
        for seat in self.state.to_act().without(leaver).iter() {
            self.offered.push((seat, self.state.legal(seat)));
        }
        self.state.retire(leaver);
    }

    /// Panics if the game has broken its contract. Here that ends only its own match.
    fn observe(&self, viewers: Viewers) -> Applied {
        let (to_act, standings) = (self.state.to_act(), self.state.standings());
        assert!(
            to_act.iter().all(|seat| seat.index() < self.seats),
            "`to_act` has a seat that the match does not have"
        );
        assert!(
            standings.iter().all(|all| all.as_slice().len() == self.seats),
            "the standings do not have one entry per seat"
        );
        assert!(
            !to_act.is_empty() || standings.is_some() || self.spec.is_real_time(),
            "no seat is to act, but there are no standings"
        );
        let next = if viewers.and_next { to_act } else { Seats::NONE };
        let seats = next.iter().fold(viewers.seats, Seats::with).iter().map(Viewer::Seat);
        let mut observations = SmallVec::new();
        for viewer in seats.chain(viewers.spectator.then_some(Viewer::Spectator)) {
            observations.push((viewer, self.state.observe(viewer)));
        }
        let (step, eliminated) = (self.state.last_step(), self.state.eliminated());
        Applied { observations, step, to_act, eliminated, standings, is_slow: self.state.is_slow() }
    }
}

impl Applied {
    /// Each viewer's update, without its prompt. `counters` must include this step.
    pub fn into_updates(
        self,
        forfeit: Option<(Seat, Forfeit)>,
        counters: &Counters,
    ) -> impl Iterator<Item = (Viewer, Update)> {
        let Self { observations, step, to_act, is_slow, .. } = self;
        observations.into_iter().map(move |(viewer, observation)| {
            let update = Update {
                observation,
                is_public: step.is_public,
                is_slow,
                forfeit,
                to_act,
                actions: counters.actions(),
                accepted: viewer.seat().map_or(0, |seat| counters.accepted(seat)),
                prompt: None,
                clocks: None,
                encoding: None,
            };
            (viewer, update)
        })
    }
}
