use super::playout::Policy;
use crate::games::naval_war::{Action, ShipId, View};
use crate::model::{Rng, Seat};

/// Legal actions of one team, in order, and the position that they lead to.
pub struct Plan {
    actions: Vec<Action>,
    outcome: View,
}

impl Plan {
    /// Plans the rest of the turn: those `preferred` actions that are legal when they come up, then
    /// the defensive policy for the other ships.
    pub fn new(
        view: &View,
        seat: Seat,
        preferred: impl IntoIterator<Item = Action>,
        rng: &mut Rng,
    ) -> Self {
        let mut plan = Self::partial(view, seat, preferred);
        while plan.outcome.turn == Some(seat)
            && let Some(action) = Policy::Defensive.play(&mut plan.outcome, rng)
        {
            plan.actions.push(action);
        }
        plan
    }

    /// One plan for each cell where the next ship can be placed.
    pub fn placements(view: &View, seat: Seat) -> Vec<Self> {
        view.legal(seat).into_iter().map(|place| Self::partial(view, seat, [place])).collect()
    }

    /// This plan with each order that `ship` could have. It acts first, unless the order needs
    /// the others to clear a cell or to capture the ship itself.
    pub fn variations(&self, view: &View, seat: Seat, ship: ShipId, rng: &mut Rng) -> Vec<Self> {
        let is_for_ship = |action: &Action| action.ship() == Some(ship);
        let orders = |view: &View| view.legal(seat).into_iter().filter(is_for_ship);
        let others = || self.actions.iter().copied().filter(|action| !is_for_ship(action));

        let early: Vec<_> = orders(view).collect();
        let late = orders(&Self::partial(view, seat, others()).outcome);
        let mut plans = Vec::new();
        for &order in &early {
            plans.push(Self::new(view, seat, [order].into_iter().chain(others()), rng));
        }
        for order in late.filter(|order| !early.contains(order)) {
            plans.push(Self::new(view, seat, others().chain([order]), rng));
        }
        plans
    }

    /// The ships that act in it.
    pub fn ships(&self) -> impl Iterator<Item = ShipId> {
        self.actions.iter().filter_map(|action| action.ship())
    }

    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    pub fn first_action(&self) -> Option<Action> {
        self.actions.first().copied()
    }

    pub fn outcome(&self) -> &View {
        &self.outcome
    }

    fn partial(view: &View, seat: Seat, preferred: impl IntoIterator<Item = Action>) -> Self {
        let mut plan = Self { actions: Vec::new(), outcome: view.clone() };
        for action in preferred {
            if plan.outcome.perform(seat, action).is_ok() {
                plan.outcome.end_turn_if_done();
                plan.actions.push(action);
            }
        }
        plan
    }
}
