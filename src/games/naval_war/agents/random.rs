use crate::games::naval_war::notation::Verb;
use crate::games::naval_war::{Action, NavalWar, Phase, Ship, View};
use crate::model::{Agent, Context, Rng};

/// Picks a possible kind of action for each ship, then a target or a cell. It never ends early.
pub struct Random;

impl Agent<NavalWar> for Random {
    fn act(&mut self, view: &View, context: &mut Context) -> Action {
        view.next_ship().and_then(|ship| order(view, ship, context.rng())).unwrap_or(Action::End)
    }
}

/// What `random` does with a waiting ship.
pub fn order(view: &View, ship: &Ship, rng: &mut Rng) -> Option<Action> {
    if view.phase == Phase::Placing {
        return view.placements(ship).choose(rng).map(Action::Place);
    }
    // The first possible verb of a shuffle is uniform among the possible ones.
    let mut verbs = Verb::available_to(ship.kind);
    rng.shuffle(&mut verbs);
    verbs.into_iter().find_map(|verb| rng.choose(&view.actions(ship, verb)).copied())
}
