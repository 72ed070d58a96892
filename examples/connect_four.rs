//! A complete new game with an agent, which gets every command of `playhouse`:
//!
//! ```sh
//! cargo run --example connect_four -- play connect-four --seat human --seat blocker
//! ```

use std::ops::RangeInclusive;
use std::process::ExitCode;

use playhouse::{
    Agent, Audience, Catalog, Context, Effort, Encode, Game, Illegal, NoSettings, Registration,
    Rng, Sample, Seat, Seats, SetupError, Standings, Step, Viewer,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const COLUMNS: usize = 7;
const EMPTY: char = '.';
const DISCS: [char; 2] = ['X', 'O'];

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
struct Options {
    /// Number of rows, 4 to 9.
    rows: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { rows: 6 }
    }
}

/// Nothing is hidden, so the state is its own view.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
struct ConnectFour {
    /// Rows from the top: `X` is seat 0, `O` is seat 1.
    rows: Vec<String>,
    /// Null once the match is decided.
    turn: Option<Seat>,
    winner: Option<Seat>,
    /// Whose view this is.
    seat: Option<Seat>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Event {
    Dropped { seat: Seat, column: usize },
}

impl ConnectFour {
    fn disc(&self, row: usize, col: usize) -> Option<char> {
        self.rows.get(row)?.chars().nth(col)
    }

    /// The row in which a disc would land. Columns count from 1.
    fn landing(&self, column: usize) -> Option<usize> {
        let col = column.checked_sub(1)?;
        (0..self.rows.len()).rfind(|&row| self.disc(row, col) == Some(EMPTY))
    }

    /// The row in which the disc lands, if `seat` may play `column` now.
    fn check_drop(&self, seat: Option<Seat>, column: usize) -> Result<usize, Illegal> {
        let row = self.landing(column).filter(|_| seat.is_some() && seat == self.turn);
        row.ok_or(Illegal::new("on your turn, choose a column from 1 to 7 that is not full"))
    }

    /// Whether a disc of `seat` in `column` would make a line of four.
    fn wins(&self, seat: Seat, column: usize) -> bool {
        let Some(row) = self.landing(column) else { return false };
        let run = |down: isize, across: isize| {
            let disc = |steps| {
                self.disc(
                    row.checked_add_signed(down * steps)?,
                    (column - 1).checked_add_signed(across * steps)?,
                )
            };
            (1..).take_while(|&steps| disc(steps) == Some(DISCS[seat.index()])).count()
        };
        [(0, 1), (1, 0), (1, 1), (1, -1)]
            .into_iter()
            .any(|(down, across)| run(down, across) + run(-down, -across) >= 3)
    }
}

fn rival(seat: Seat) -> Seat {
    Seat::new(1 - seat.index())
}

impl Game for ConnectFour {
    const NAME: &str = "connect-four";
    const RULES: u32 = 1;
    const SECRETS: bool = false;

    type Options = Options;
    /// A column.
    type Action = usize;
    type Event = Event;
    type View = Self;

    fn seats() -> RangeInclusive<usize> {
        2..=2
    }

    fn new(options: &Options, _seats: usize, _: Rng) -> Result<Self, SetupError> {
        SetupError::check_range("rows", options.rows, 4..=9)?;
        let rows = vec![EMPTY.to_string().repeat(COLUMNS); options.rows];
        Ok(Self { rows, turn: Some(Seat::new(0)), winner: None, seat: None })
    }

    fn to_act(&self) -> Seats {
        self.turn.into_iter().collect()
    }

    fn apply(&mut self, seat: Seat, &column: &usize) -> Result<Step<Event>, Illegal> {
        let row = self.check_drop(Some(seat), column)?;
        self.winner = self.wins(seat, column).then_some(seat);
        self.rows[row].replace_range(column - 1..column, &DISCS[seat.index()].to_string());
        self.turn = (self.winner.is_none() && self.rows[0].contains(EMPTY)).then(|| rival(seat));

        let mut step = Step::default();
        step.tell(Audience::Everyone, Event::Dropped { seat, column });
        step.end_turn();
        Ok(step)
    }

    fn retire(&mut self, seat: Seat) -> Step<Event> {
        (self.turn, self.winner) = (None, Some(rival(seat)));
        let mut step = Step::default();
        step.end_turn();
        step
    }

    fn view(&self, viewer: Viewer) -> Self {
        Self { seat: viewer.seat(), ..self.clone() }
    }

    fn legal(view: &Self) -> Vec<usize> {
        (1..=COLUMNS).filter(|column| Self::check(view, column).is_ok()).collect()
    }

    fn check(view: &Self, &column: &usize) -> Result<(), Illegal> {
        view.check_drop(view.seat, column).map(drop)
    }

    fn standings(&self) -> Option<Standings> {
        let merit_and_score = |seat| (self.winner == Some(seat), 0);
        self.turn.is_none().then(|| Standings::by_merit(Seat::all(2).map(merit_and_score)))
    }
}

/// Enables the `mcts` agent.
impl Sample for ConnectFour {
    fn sample(_: &Options, view: &Self, _: &mut Rng) -> Result<Self, SetupError> {
        Ok(view.clone())
    }
}

/// A plane of the seat's own discs and one of its rival's, and an action for each column.
impl Encode for ConnectFour {
    fn shape(view: &Self) -> Vec<usize> {
        vec![2, view.rows.len(), COLUMNS]
    }

    fn action_count(_: &Self) -> usize {
        COLUMNS
    }

    fn encode(view: &Self, tensor: &mut [f32]) {
        let seats = view.seat.into_iter().flat_map(|own| [own, rival(own)]);
        let cells = || view.rows.iter().flat_map(|row| row.chars());
        let planes = seats.flat_map(|seat| cells().map(move |it| it == DISCS[seat.index()]));
        for (value, has_disc) in tensor.iter_mut().zip(planes) {
            *value = has_disc.into();
        }
    }

    fn action_at(_: &Self, index: usize) -> Option<usize> {
        (index < COLUMNS).then_some(index + 1)
    }

    fn action_index(_: &Self, &column: &usize) -> Option<usize> {
        column.checked_sub(1).filter(|&index| index < COLUMNS)
    }
}

/// Wins if it can, blocks if it must, and otherwise plays at random.
struct Blocker;

impl Agent<ConnectFour> for Blocker {
    fn act(&mut self, view: &ConnectFour, context: &mut Context) -> usize {
        let mut columns = ConnectFour::legal(view);
        context.rng().shuffle(&mut columns);
        let winning = |seat| columns.iter().copied().find(|&column| view.wins(seat, column));
        view.seat.and_then(|own| winning(own).or(winning(rival(own)))).unwrap_or(columns[0])
    }
}

fn catalog() -> Catalog {
    let game = Registration::<ConnectFour>::new("drop discs until four are in a line")
        .preset("standard", "six rows", Options::default())
        .preset("quick", "only four rows", Options { rows: 4 })
        .agent("blocker", "wins or blocks at once", Effort::Cheap, |_: NoSettings| Ok(Blocker))
        .sampling()
        .encoding();
    Catalog::new().with(game)
}

fn main() -> ExitCode {
    playhouse::run(&catalog())
}

#[test]
fn the_game_passes_conformance() {
    for seed in 0..50 {
        catalog().check_conformance(seed).unwrap();
    }
}
