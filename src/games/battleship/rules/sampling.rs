use itertools::Itertools;

use super::{Battleship, ROUNDS_PER_CELL};
use crate::games::battleship::agents::Greedy;
use crate::games::battleship::layout::{CellSet, Evidence, Layout};
use crate::games::battleship::view::Facts;
use crate::games::battleship::{Action, Berth, Board, Hit, Mark, Opening, Options, Phase, View};
use crate::model::{Agent, Context, Game, Rng, Sample, Seat, SetupError, Viewer};

impl Sample for Battleship {
    /// An opponent's fleet that is not ready is sampled with no ship placed.
    fn sample(options: &Options, view: &View, rng: &mut Rng) -> Result<Self, SetupError> {
        let refused = |why| SetupError::new("view", why);
        if view.phase() == Phase::Over {
            return Err(refused("is of a match that is over"));
        }
        let mut game = Self::new(options, view.seats().len(), Rng::new(rng.next_u64()))?;
        let rules =
            |it: &View| (it.size(), it.0.fleet, it.0.hits.is_some(), it.0.rounds_left.is_some());
        if rules(view) != rules(&game.public) {
            return Err(refused("is of a match with other options"));
        }
        let boards = view.seats().map(|owner| public_board(view, owner)).collect();
        game.public = View(Facts { seat: None, placed: None, boards, ..view.0.clone() });
        for owner in view.seats() {
            let is_own = view.seat() == Some(owner) && !view.is_practice();
            let layout = match view.layout().filter(|_| is_own) {
                Some(known) => known,
                None if !view.is_ready(owner) => continue,
                None => {
                    let berths = evidence(view, owner, is_own).draw(rng);
                    let berths = berths.ok_or_else(|| refused("has a board that no fleet fits"))?;
                    Layout::with_berths(view.size(), view.0.fleet, berths)
                }
            };
            game.layouts[owner.index()] = layout;
        }
        game.shots =
            view.seats().map(|seat| shots_of(&game.public, options.opening, seat)).collect();
        let is_possible = !view.to_act().is_empty()
            && view.rounds_left() != Some(0)
            && game.view(view.seat().map_or(Viewer::Spectator, Viewer::Seat)) == *view;
        if is_possible {
            Ok(game)
        } else {
            Err(refused("is of no position that a match can reach"))
        }
    }

    fn seat_count(view: &View) -> usize {
        view.seats().len()
    }

    fn playout_action(view: &View, context: &mut Context) -> Action {
        Greedy.act(view, context)
    }
}

/// The board of `owner` without what only its owner sees.
fn public_board(view: &View, owner: Seat) -> Board {
    let mut board = view.board(owner).clone();
    for cell in view.board(owner).cells_with(Mark::Ship) {
        board.set(cell, Mark::Unexplored);
    }
    for hit in view.hits(owner).unwrap_or_default() {
        board.set(hit.cell, if hit.sunk.is_some() { Mark::Sunk } else { Mark::Hit });
    }
    board
}

/// An owner sees which cells its ships cover, but not where one of them ends and the next begins.
fn evidence(view: &View, owner: Seat, is_own: bool) -> Evidence {
    let board = view.board(owner);
    let cells = |marks: &'static [Mark]| marks.iter().flat_map(|&mark| board.cells_with(mark));
    let unhit: CellSet = cells(if is_own { &[Mark::Ship] } else { &[Mark::Unexplored] }).collect();
    let afloat: CellSet =
        cells(if is_own { &[Mark::Ship, Mark::Hit] } else { &[Mark::Unexplored, Mark::Hit] })
            .collect();
    let mut sinkings =
        view.hits(owner).map(|hits| hits.iter().positions(|it| it.sunk.is_some()).collect_vec());
    let mut berths = Vec::new();
    for (index, ship) in view.fleet().enumerate() {
        let on = |cells: CellSet| cells.berths_of_length(ship.length()).iter().collect_vec();
        let mut possible;
        if !view.0.sunk[owner.index()].contains(index) {
            possible = on(afloat);
            possible
                .retain(|berth| berth.cells().any(|cell| unhit.contains(Berth::across(cell, 1))));
        } else if let Some((hits, sinkings)) = view.hits(owner).zip(sinkings.as_mut()) {
            // It lies on the shot that sank it, and on earlier hits that sank nothing.
            let next = sinkings.iter().position(|&at| hits[at].sunk == Some(ship));
            let earlier = next.map_or(&[][..], |next| &hits[..=sinkings.remove(next)]);
            let is_part = |hit: &&Hit| {
                let is_marked = !is_own || board.get(hit.cell) == Some(Mark::Sunk);
                is_marked && (hit.sunk.is_none() || Some(*hit) == earlier.last())
            };
            possible = on(earlier.iter().filter(is_part).map(|hit| hit.cell).collect());
            possible.retain(|berth| earlier.last().is_some_and(|last| berth.contains(last.cell)));
        } else {
            possible = on(cells(&[Mark::Sunk]).collect());
        }
        berths.push(possible);
    }
    let occupied = cells(&[Mark::Sunk, Mark::Hit, Mark::Ship]).collect();
    Evidence { size: view.size(), berths, occupied }
}

/// The number of shots that `seat` has fired. A repeated shot leaves no mark, so with `repeat_shots`
/// it is computed from the rounds played.
fn shots_of(public: &View, opening: Opening, seat: Seat) -> u16 {
    let marks = |shooter| {
        let board = public.board(public.target_of(shooter));
        (board.extent().area() - board.count(Mark::Unexplored)) as u16
    };
    let Some(left) = public.rounds_left() else { return marks(seat) };
    let rounds = (ROUNDS_PER_CELL * public.board(seat).extent().area() as u16).saturating_sub(left);
    let has_opened = match opening {
        Opening::SeatOrder => seat.index() == 0,
        Opening::FirstToFire => marks(seat) > marks(public.target_of(seat)),
    };
    let is_waiting = public.phase() == Phase::Firing && !public.to_act().contains(seat);
    rounds + u16::from(has_opened && is_waiting)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::games::tests::assert_uniform;
    use crate::model::{Cell, conformance};

    const SEAT: Seat = Seat::new(0);

    fn options(more: serde_json::Value) -> Options {
        let mut options = json!(Options::default());
        options.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        serde_json::from_value(options).unwrap()
    }

    /// The cells of each ship, whichever of two alike has them.
    fn fleet_of(game: &Battleship) -> Vec<[Cell; 2]> {
        game.layouts[0].placed().map(|(_, berth)| berth.ends()).sorted().collect()
    }

    #[test]
    fn each_layout_that_fits_the_shots_is_about_as_likely_as_any_other() {
        for (seed, sunk_reveals) in (0..3).cartesian_product(["cells", "name"]) {
            let options =
                options(json!({"size": 5, "fleet": [4, 3, 2], "sunk_reveals": sunk_reveals}));
            let fresh = Battleship::new(&options, 1, Rng::new(seed)).unwrap();
            let (mut game, mut context, mut shots) =
                (fresh.clone(), Context::new(Rng::new(seed)), Vec::new());
            for _ in 0..9 {
                shots.push(Greedy.act(&game.view(Viewer::Seat(SEAT)), &mut context));
                game.apply(SEAT, shots.last().unwrap()).unwrap();
            }
            let view = game.view(Viewer::Seat(SEAT));
            let anywhere =
                [4, 3, 2].map(|it| CellSet::open(5).berths_of_length(it).iter().collect_vec());
            let replay = |berths: Vec<Berth>| {
                let is_apart = berths.iter().array_combinations().all(|[a, b]| !a.overlaps(*b));
                let mut other = is_apart.then(|| fresh.clone())?;
                other.layouts[0] =
                    Layout::with_berths(5, view.0.fleet, berths.into_iter().map(Some).collect());
                shots.iter().try_for_each(|shot| other.apply(SEAT, shot).map(drop)).ok()?;
                (other.view(Viewer::Seat(SEAT)) == view).then(|| fleet_of(&other))
            };
            let all =
                anywhere.into_iter().multi_cartesian_product().filter_map(replay).collect_vec();
            assert_uniform(&all, || {
                fleet_of(&Battleship::sample(&options, &view, context.rng()).unwrap())
            });
        }
    }

    #[test]
    fn every_kind_of_match_can_be_sampled_and_encoded() {
        for more in [
            json!({"size": 5}),
            json!({"size": 6, "sunk_reveals": "name"}),
            json!({"size": 4, "fleet": [2, 2, 1, 1], "sunk_reveals": "name", "repeat_shots": true}),
            json!({"size": 3, "fleet": [2, 1], "repeat_shots": true, "opening": "first-to-fire"}),
        ] {
            for (seats, seed) in (1..=2).cartesian_product(0..2) {
                conformance::check_sampling::<Battleship>(&options(more.clone()), seats, seed)
                    .unwrap();
                conformance::check_encoding::<Battleship>(&options(more.clone()), seats, seed)
                    .unwrap();
            }
        }
    }
}
