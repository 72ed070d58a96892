use std::sync::Arc;

use actix::{Actor, Context, Handler, Message};

use super::{Panic, catch_panic};
use crate::model::{Game, Illegal, Seat, Seats, Standings, Step, Viewer};

/// Holds the only copy of a match's state, which leaves it only as views and events.
pub struct Board<G: Game> {
    game: G,
    seats: usize,
    /// What prompted seats were offered before another seat's forfeit changed the position.
    offered: Vec<(Seat, Vec<G::Action>)>,
    /// The step that decided the match, told again to whoever returns after it.
    deciding_step: Step<G::Event>,
}

#[derive(Message)]
#[rtype(result = "Result<Applied<G>, Refused>")]
pub struct Apply<G: Game> {
    pub change: Change<G>,
    /// Whom to make a view for, beside the seats that are then to act.
    pub viewers: Viewers,
}

pub enum Change<G: Game> {
    Act(Seat, G::Action),
    /// An action in real time. Nobody sees it before the next tick, so no view is made.
    Input(Seat, G::Action),
    Tick,
    Retire(Seat),
    /// Only looks.
    None,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Viewers {
    pub seats: Seats,
    pub spectator: bool,
}

pub struct Applied<G: Game> {
    /// In seat order, then the spectator's.
    pub sights: Vec<Sight<G>>,
    pub has_events: bool,
    pub is_public: bool,
    pub to_act: Seats,
    pub ends_turn: bool,
    pub standings: Option<Standings>,
}

/// What one viewer may know of a change.
pub struct Sight<G: Game> {
    pub viewer: Viewer,
    pub view: Arc<G::View>,
    pub events: Vec<G::Event>,
}

pub enum Refused {
    Illegal(Illegal),
    /// The action was on offer until another seat forfeited.
    Spoiled(Illegal),
    /// The board must not be used again.
    Panic(Panic),
}

impl<G: Game> Board<G> {
    pub fn new(game: G, seats: usize) -> Self {
        Self { game, seats, offered: Vec::new(), deciding_step: Step::default() }
    }

    fn apply(&mut self, Apply { change, viewers }: Apply<G>) -> Result<Applied<G>, Refused> {
        let is_shown = !matches!(change, Change::Input(..));
        let step = match change {
            Change::Act(seat, action) | Change::Input(seat, action) => self.act(seat, &action)?,
            Change::Tick => self.game.tick(),
            Change::Retire(seat) => self.retire(seat),
            Change::None => self.deciding_step.clone(),
        };
        let (to_act, standings) = (self.game.to_act(), self.game.standings());
        // Here a game's mistake ends only its own match.
        assert!(
            to_act.iter().all(|seat| seat.index() < self.seats),
            "`to_act` has a seat too many"
        );
        assert!(
            standings.iter().all(|all| all.as_slice().len() == self.seats),
            "the standings do not have one entry per seat"
        );
        let seats = to_act.iter().fold(viewers.seats, Seats::with).iter().map(Viewer::Seat);
        let sights = seats.chain(viewers.spectator.then_some(Viewer::Spectator)).map(|viewer| {
            let events = step.events_for(viewer).cloned().collect();
            Sight { viewer, view: Arc::new(self.game.view(viewer)), events }
        });
        let applied = Applied {
            sights: if is_shown { sights.collect() } else { Vec::new() },
            has_events: step.has_events(),
            is_public: step.is_public(),
            to_act,
            ends_turn: step.ends_turn(),
            standings,
        };
        if applied.standings.is_some() {
            self.deciding_step = step;
        }
        Ok(applied)
    }

    fn act(&mut self, seat: Seat, action: &G::Action) -> Result<Step<G::Event>, Refused> {
        let offered = |(to, actions): &(Seat, Vec<_>)| *to == seat && actions.contains(action);
        let result = match self.game.apply(seat, action) {
            Ok(step) => Ok(step),
            Err(why) if self.offered.iter().any(offered) => Err(Refused::Spoiled(why)),
            Err(why) => return Err(Refused::Illegal(why)),
        };
        self.offered.retain(|(to, _)| *to != seat);
        result
    }

    fn retire(&mut self, leaver: Seat) -> Step<G::Event> {
        for seat in self.game.to_act().without(leaver).iter() {
            self.offered.push((seat, G::legal(&self.game.view(Viewer::Seat(seat)))));
        }
        self.game.retire(leaver)
    }
}

// Actix asks for it, and nothing here is ever pinned.
impl<G: Game> Unpin for Board<G> {}

impl<G: Game> Actor for Board<G> {
    type Context = Context<Self>;
}

impl<G: Game> Handler<Apply<G>> for Board<G> {
    type Result = Result<Applied<G>, Refused>;

    fn handle(&mut self, apply: Apply<G>, _: &mut Context<Self>) -> Self::Result {
        catch_panic(|| self.apply(apply)).map_err(Refused::Panic)?
    }
}
