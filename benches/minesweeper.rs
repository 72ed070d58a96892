//! The two costly steps of Minesweeper's rules: the first reveal with `no_guess`, which lays out the
//! mines, and serializing the view of a lost game, which works out its review.

use std::time::{Duration, Instant};

use playhouse::games::minesweeper::{Action, FirstClick, Minesweeper, Options, Phase, Tile};
use playhouse::{Cell, Game, Rng, Seat, Viewer};

const PLAYER: Seat = Seat::new(0);
/// Rows, columns, mines and games. The last two are the largest grids that `no_guess` accepts.
const GRIDS: [(i64, i64, i64, usize); 5] = [
    (9, 9, 10, 10_000),
    (16, 16, 40, 10_000),
    (16, 30, 99, 10_000),
    (50, 50, 625, 1_000),
    (25, 100, 625, 1_000),
];

fn main() {
    let mut rng = Rng::new(rand::random());
    for (rows, cols, mines, games) in GRIDS {
        let mut options = Options::default();
        (options.rows, options.cols, options.mines) = (Some(rows), Some(cols), Some(mines));
        (options.first_click, options.no_guess) = (FirstClick::Opening, true);
        let (layouts, reviews) = (0..games).map(|_| time_game(&options, &mut rng)).unzip();
        println!("{games} grids of {rows}×{cols} with {mines} mines");
        report("first reveal", layouts);
        report("lost view", reviews);
    }
}

/// Reveals random cells until the game is over.
fn time_game(options: &Options, rng: &mut Rng) -> (Duration, Duration) {
    let mut game = Minesweeper::new(options, 1, Rng::new(rng.next_u64())).expect("valid options");
    let mut first_reveal = None;
    loop {
        let view = game.view(Viewer::Spectator);
        if view.phase != Phase::Playing {
            let start = Instant::now();
            serde_json::to_string(&view).expect("a view serializes");
            return (first_reveal.expect("a cell was revealed"), start.elapsed());
        }
        let hidden = view.grid.tiles().filter(|&(_, tile)| tile == Tile::Hidden);
        let hidden: Vec<Cell> = hidden.map(|(cell, _)| cell).collect();
        let action = Action::Reveal(*rng.choose(&hidden).expect("a hidden cell"));
        let start = Instant::now();
        game.apply(PLAYER, &action).expect("a legal action");
        first_reveal.get_or_insert(start.elapsed());
    }
}

fn report(step: &str, mut times: Vec<Duration>) {
    times.sort_unstable();
    let [median, p99, max] = [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    println!("  {step}: median {median:.2?}, 99th percentile {p99:.2?}, longest {max:.2?}");
}
