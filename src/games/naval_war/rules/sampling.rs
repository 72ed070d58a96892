use super::{NavalWar, initial_view};
use crate::games::naval_war::agents::Random;
use crate::games::naval_war::{Action, Options, Phase, Ship, TEAMS, View};
use crate::model::{Agent, Context, Rng, Sample, Seat, SetupError};

impl Sample for NavalWar {
    /// Nothing is hidden. The view lacks the order of elimination, but at most one team is out while
    /// the match continues.
    fn sample(options: &Options, view: &View, _: &mut Rng) -> Result<Self, SetupError> {
        let refused = |why| Err(SetupError::new("view", why));
        options.check()?;
        if view.phase == Phase::Over {
            return refused("is of a match that is over");
        }
        let View { round, phase, seat, turn, last_harm_round, .. } = *view;
        let start = initial_view(options, view.roles, view.homes);
        let expected =
            View { round, phase, ships: view.ships.clone(), seat, turn, last_harm_round, ..start };
        if *view != expected || view.homes.is_some() != options.home_waters {
            return refused("is of a match with other options");
        }
        let is_valid = |ship: &Ship| {
            let is_on_sea =
                ship.cell.map_or(view.phase == Phase::Placing, |it| view.sea().contains(it));
            is_on_sea
                && ship.seat.index() < TEAMS
                && (1..=view.stats(ship.kind).hp).contains(&ship.hp)
        };
        let has_homes = view.homes.iter().flatten().all(|&home| view.sea().contains(home));
        if !view.ships.iter().all(is_valid) || !has_homes || view.next_ship().is_none() {
            return refused("is of no position that a match can reach");
        }
        let eliminated = Seat::all(TEAMS).filter(|&seat| !view.afloat().contains(seat)).collect();
        Ok(Self { position: View { seat: None, ..expected }, eliminated })
    }

    /// An order for the first ship that has not acted.
    fn playout_action(view: &View, context: &mut Context) -> Action {
        Random.act(view, context)
    }
}
