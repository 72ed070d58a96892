mod sampling;

use std::ops::RangeInclusive;

use smallvec::smallvec;

use super::fleet::ShipSet;
use super::layout::Layout;
use super::view::{Facts, PerSeat};
use super::{Action, Board, Event, Hit, Mark, Opening, Options, Phase, SunkReveals, View, legal};
use crate::model::{
    Audience, Cell, Extent, Game, Illegal, Ranking, Rng, Seat, Seats, SetupError, Standings, Step,
    Verdict, Viewer,
};

/// With `repeat_shots`, a match is drawn after this many rounds for each cell of a grid.
const ROUNDS_PER_CELL: u16 = 2;
/// A larger grid has thousands of placements, and some fleets take long to fit on it.
const MAX_QUICK_SIZE: u8 = 10;

/// A match of Battleship between two seats, or one seat's practice.
#[derive(Clone, Debug)]
pub struct Battleship {
    /// What a spectator knows before the end. Every view starts as a copy of it.
    public: View,
    /// The ship positions of each board: the only hidden state apart from `rng`.
    layouts: PerSeat<Layout>,
    /// How many shots each seat has fired.
    shots: PerSeat<u16>,
    opening: Opening,
    ending: Option<Ending>,
    /// Only ever forked, once for each fleet.
    rng: Rng,
}

#[derive(Clone, Copy, Debug)]
enum Ending {
    WonBy(Seat),
    GivenUpBy(Seat),
    Drawn,
}

impl Game for Battleship {
    const NAME: &'static str = "battleship";
    const RULES: u32 = 1;
    const SCORE_RANKING: Ranking = Ranking::Lower;

    type Options = Options;
    type Action = Action;
    type Event = Event;
    type View = View;

    fn seats() -> RangeInclusive<usize> {
        1..=2
    }

    fn new(options: &Options, seats: usize, rng: Rng) -> Result<Self, SetupError> {
        SetupError::check_range("seats", seats, Self::seats())?;
        let fleet = options.checked_fleet()?;
        let cells = Extent::square(options.size).area() as u16;
        let public = View(Facts {
            phase: Phase::Placing,
            seat: None,
            to_act: Seat::all(seats).collect(),
            ready: smallvec![false; seats],
            boards: smallvec![Board::new(options.size); seats],
            fleet,
            sunk: smallvec![ShipSet::default(); seats],
            last: smallvec![None; seats],
            placed: None,
            berths: None,
            rounds_left: options.repeat_shots.then_some(ROUNDS_PER_CELL * cells),
            hits: (options.sunk_reveals == SunkReveals::Name).then(|| vec![Vec::new(); seats]),
        });
        let mut game = Self {
            public,
            layouts: smallvec![Layout::new(options.size, fleet); seats],
            shots: smallvec![0; seats],
            opening: options.opening,
            ending: None,
            rng,
        };
        if game.public.is_practice() {
            game.place_at_random(Seat::new(0));
        }
        Ok(game)
    }

    fn to_act(&self) -> Seats {
        self.public.to_act()
    }

    fn apply(&mut self, seat: Seat, action: &Action) -> Result<Step<Event>, Illegal> {
        legal::check(&self.public, seat, self.layouts.get(seat.index()), *action)?;
        let event = match *action {
            Action::Place(ship, berth) => {
                let layout = &mut self.layouts[seat.index()];
                layout.place(ship, berth);
                if layout.is_complete() {
                    self.declare_ready(seat)
                } else {
                    Event::Placed { seat, ship }
                }
            }
            Action::PlaceAuto => self.place_at_random(seat),
            Action::Fire(cell) => self.fire(seat, cell),
        };
        let mut step = Step::default();
        step.tell(Audience::Everyone, event);
        if !matches!(event, Event::Placed { .. }) {
            step.end_turn();
        }
        Ok(step)
    }

    fn retire(&mut self, seat: Seat) -> Step<Event> {
        self.end(Ending::GivenUpBy(seat));
        let mut step = Step::default();
        step.end_turn();
        step
    }

    fn view(&self, viewer: Viewer) -> View {
        let mut view = self.public.clone();
        view.0.seat = viewer.seat();
        for (owner, layout) in view.seats().zip(&self.layouts) {
            let is_own = viewer == Viewer::Seat(owner) && !view.is_practice();
            if is_own || view.phase() == Phase::Over {
                layout.show(&mut view.0.boards[owner.index()], view.0.sunk[owner.index()]);
            }
            if is_own && view.phase() == Phase::Placing {
                view.0.placed = Some(layout.berths().clone());
            }
        }
        if view.phase() == Phase::Over {
            view.0.berths = Some(self.layouts.iter().map(|it| it.berths().clone()).collect());
        }
        view
    }

    fn legal(view: &View) -> Vec<Action> {
        legal::actions(view)
    }

    fn check(view: &View, action: &Action) -> Result<(), Illegal> {
        let seat = view.seat().ok_or(Illegal::new("a spectator cannot act"))?;
        legal::check(view, seat, view.layout().as_ref(), *action)
    }

    fn score_range(&self) -> RangeInclusive<i64> {
        let cells = self.public.0.boards[0].extent().area() as i64;
        0..=self.public.0.rounds_left.map_or(cells, i64::from)
    }

    fn is_slow(&self) -> bool {
        self.public.phase() == Phase::Placing && self.public.size() > MAX_QUICK_SIZE
    }

    fn standings(&self) -> Option<Standings> {
        let ending = self.ending?;
        let scores = self.shots.iter().map(|&shots| i64::from(shots));
        if self.public.is_practice() {
            let verdict = match ending {
                Ending::WonBy(_) => Verdict::Win,
                Ending::GivenUpBy(_) => Verdict::Loss,
                Ending::Drawn => Verdict::Draw,
            };
            return Some(Standings::by_result(scores.map(|score| (verdict, score))));
        }
        let wins = |seat| match ending {
            Ending::WonBy(winner) => seat == winner,
            Ending::GivenUpBy(loser) => seat != loser,
            Ending::Drawn => false,
        };
        Some(Standings::by_merit(self.public.seats().map(wins).zip(scores)))
    }
}

impl Battleship {
    fn place_at_random(&mut self, seat: Seat) -> Event {
        self.layouts[seat.index()].complete(&mut self.rng.fork(seat.index() as u32));
        self.declare_ready(seat)
    }

    fn declare_ready(&mut self, seat: Seat) -> Event {
        let public = &mut self.public.0;
        public.ready[seat.index()] = true;
        public.to_act = public.to_act.without(seat);
        if public.to_act.is_empty() {
            public.phase = Phase::Firing;
            public.to_act = match self.opening {
                Opening::SeatOrder => Seat::new(0).into(),
                Opening::FirstToFire => Seat::all(self.layouts.len()).collect(),
            };
        }
        Event::Ready { seat }
    }

    fn fire(&mut self, seat: Seat, cell: Cell) -> Event {
        let target = self.public.target_of(seat);
        let event = self.resolve_shot(seat, target, cell);
        self.shots[seat.index()] += 1;
        let ends_round = self.shots[seat.index()] == self.shots[target.index()];

        let public = &mut self.public.0;
        public.last[target.index()] = Some(cell);
        public.to_act = target.into();
        if ends_round && let Some(rounds) = &mut public.rounds_left {
            *rounds -= 1;
        }
        if public.sunk[target.index()].count() == public.fleet.count() {
            self.end(Ending::WonBy(seat));
        } else if public.rounds_left == Some(0) {
            self.end(Ending::Drawn);
        }
        event
    }

    /// Marks what a shot finds on the public board of `target`.
    fn resolve_shot(&mut self, seat: Seat, target: Seat, cell: Cell) -> Event {
        let Facts { boards, fleet, sunk, hits, .. } = &mut self.public.0;
        let board = &mut boards[target.index()];
        if board.get(cell).is_some_and(Mark::is_shot) {
            return Event::Repeat { seat, cell };
        }
        let Some((index, berth)) = self.layouts[target.index()].ship_at(cell) else {
            board.set(cell, Mark::Miss);
            return Event::Miss { seat, cell };
        };
        board.set(cell, Mark::Hit);
        let sinks = berth.cells().all(|cell| board.get(cell) == Some(Mark::Hit));
        let ship = sinks.then(|| fleet.ship(index));
        if let Some(hits) = hits {
            hits[target.index()].push(Hit { cell, sunk: ship });
        }
        let Some(ship) = ship else { return Event::Hit { seat, cell } };

        sunk[target.index()].insert(index);
        // `hits` is present exactly when a sinking does not reveal the ship's cells.
        let berth = hits.is_none().then_some(berth);
        match berth {
            Some(berth) => berth.cells().for_each(|cell| board.set(cell, Mark::Sunk)),
            None => board.set(cell, Mark::Sunk),
        }
        Event::Sunk { seat, cell, ship, berth }
    }

    fn end(&mut self, ending: Ending) {
        self.ending = Some(ending);
        self.public.0.phase = Phase::Over;
        self.public.0.to_act = Seats::NONE;
    }
}

#[cfg(test)]
mod tests;
