//! Every layout of mines that fits the numbers is equally likely. With `no_guess`, that includes
//! layouts which logic could not finish.

use super::{Minefield, Minesweeper};
use crate::games::minesweeper::{Action, FirstClick, Options, Phase, Tile, View, solver};
use crate::model::{Agent, Context, Rng, Sample, SetupError, Uniform};

impl Sample for Minesweeper {
    fn sample(options: &Options, view: &View, rng: &mut Rng) -> Result<Self, SetupError> {
        let refused = |why| SetupError::new("view", why);
        let (extent, mines) = options.checked()?;
        if (extent, mines) != (view.grid.extent(), view.mines.into()) {
            return Err(refused("has another grid or number of mines than the options"));
        }
        let is_lost = |tile| matches!(tile, Tile::Exploded | Tile::Mine | Tile::WrongFlag);
        if view.phase != Phase::Playing || view.safe_left() == 0 || view.grid.count(is_lost) > 0 {
            return Err(refused("is of a match that is over"));
        }
        let is_untouched = view.grid.revealed() == 0;
        let (field, protection) = if is_untouched {
            (Minefield::draw(extent, mines, rng), view.protection)
        } else {
            let mines = solver::draw_mines(&view.clues(), rng);
            let none = || refused("has numbers that no mines fit, or too many to count the ways");
            (Minefield::with_mines(extent, mines.ok_or_else(none)?), FirstClick::Unprotected)
        };
        let mut game = Self::at(field, view.grid.clone(), protection);
        (game.known.actions_left, game.known.no_guess) = (view.actions_left, view.no_guess);
        let is_arranged_later =
            is_untouched && options.no_guess && protection == FirstClick::Opening;
        game.arranging_rng = is_arranged_later.then(|| Rng::new(rng.next_u64()).into());
        Ok(game)
    }

    /// A reveal, and one that a single number shows to be safe if there is one.
    fn playout_action(view: &View, context: &mut Context) -> Action {
        let solver::Obvious { mut safe, mines } = solver::obvious(&view.clues());
        safe.retain(|&cell| view.grid.get(cell) == Some(Tile::Hidden));
        if safe.is_empty() {
            let hidden = view.grid.tiles().filter(|&(_, tile)| tile == Tile::Hidden);
            safe.extend(hidden.map(|it| it.0).filter(|cell| mines.binary_search(cell).is_err()));
        }
        match context.rng().choose(&safe) {
            Some(&cell) => Action::Reveal(cell),
            None => Agent::<Self>::act(&mut Uniform, view, context),
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::games::tests::assert_uniform;
    use crate::model::{Game, Seat, Viewer};

    #[test]
    fn each_layout_that_fits_the_numbers_is_as_likely_as_any_other() {
        let options =
            Options { rows: Some(4), cols: Some(5), mines: Some(5), ..Options::default() };
        for seed in 0..6 {
            let mut rng = Rng::new(seed);
            let mut game = Minesweeper::new(&options, 1, rng.fork(0)).unwrap();
            let extent = game.field.extent();
            for _ in 0..4 {
                let safe = extent.cells().filter(|&it| !game.field.has_mine(it)).collect_vec();
                game.apply(Seat::new(0), &Action::Reveal(*rng.choose(&safe).unwrap())).ok();
            }
            let view = game.view(Viewer::Spectator);
            let fits = |mines: &Vec<_>| {
                let field = Minefield::with_mines(extent, mines.clone());
                let mut numbers = view.grid.tiles().filter_map(|(at, it)| Some((at, it.number()?)));
                numbers
                    .all(|(cell, number)| !field.has_mine(cell) && field.count_at(cell) == number)
            };
            let all = extent.cells().combinations(5).filter(fits).collect_vec();
            let draw =
                || Minesweeper::sample(&options, &view, &mut rng).unwrap().field.mines().collect();
            assert_uniform(&all, draw);
        }
    }
}
