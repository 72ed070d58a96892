use serde_json::{Value, json};

use super::*;
use crate::games::minesweeper::solver::Odds;
use crate::games::minesweeper::testing::{options, start, with_layout};
use crate::games::minesweeper::{FirstClick, Grid, Minesweeper, Phase, Tile};

fn no_guess(mut changes: Value, seed: u64) -> Minesweeper {
    changes["no_guess"] = true.into();
    start(changes, seed)
}

/// Whether the game is won by revealing only what the hint's solver proves safe.
fn is_won_by_logic(mut game: Minesweeper) -> bool {
    while game.known.phase == Phase::Playing {
        let odds = Odds::of(&game.known.clues());
        let cells = game.known.grid.extent().cells();
        let safe: Vec<_> = cells.filter(|&cell| odds.chance(cell) == Some(0.0)).collect();
        if safe.is_empty() {
            return false;
        }
        for cell in safe {
            while let Some(tile @ (Tile::Hidden | Tile::Flag | Tile::Doubt)) =
                game.known.grid.get(cell)
            {
                game.run(&format!(
                    "{} {cell}",
                    if tile == Tile::Hidden { "reveal" } else { "mark" }
                ));
            }
        }
    }
    game.known.phase == Phase::Won
}

fn opened(mut game: Minesweeper, first: Cell) -> Minesweeper {
    game.run(&format!("reveal {first}"));
    assert_eq!(game.known.grid.get(first), Some(Tile::Number(0)));
    assert_eq!(game.field.mines().count(), usize::from(game.known.mines));
    game
}

#[test]
fn logic_wins_from_every_first_click() {
    for (rows, cols, mines) in [(4, 4, 4), (4, 9, 9), (9, 4, 9), (9, 9, 10), (9, 9, 20)] {
        for (seed, first) in (0..).zip(Extent { rows, cols }.cells()) {
            let game = no_guess(json!({"rows": rows, "cols": cols, "mines": mines}), seed);
            assert!(is_won_by_logic(opened(game, first)), "{rows}×{cols} from {first}");
        }
    }
}

#[test]
fn logic_wins_expert_grids_which_it_rarely_does_without_the_option() {
    let won = |no_guess: bool| {
        let changes = json!({"level": "expert", "first_click": "opening", "no_guess": no_guess});
        let game = |seed| opened(start(changes.clone(), seed), Cell::new(seed as u8 % 16, 7));
        (0..40).filter(|&seed| is_won_by_logic(game(seed))).count()
    };
    assert!(won(true) == 40 && won(false) < 20);
}

#[test]
fn the_limits_are_served_without_the_last_resort() {
    for (rows, cols) in [(50, 50), (25, 100), (4, 100), (100, 4), (4, 4)] {
        let (extent, first) = (Extent { rows, cols }, Cell::new(1, 1));
        let mut rng = Rng::new(extent.area() as u64);
        let mut field = Minefield::draw(extent, extent.area() / CELLS_PER_MINE, &mut rng);
        field.protect(first, FirstClick::Opening);
        assert!(repair(&mut field, first, &mut rng, WORK / extent.area()), "{rows}×{cols}");
    }
}

#[test]
fn the_last_resort_is_won_by_logic_for_every_click_and_number_of_mines() {
    for extent in (4..8).flat_map(|rows| (4..8).map(move |cols| Extent { rows, cols })) {
        for mines in 1..=extent.area() / CELLS_PER_MINE {
            for first in extent.cells() {
                let field = bands::lay_out(extent, mines, first);
                assert_eq!(field.mines().count(), mines);
                let game = Minesweeper::at(field, Grid::hidden(extent), FirstClick::Unprotected);
                assert!(is_won_by_logic(opened(game, first)), "{extent:?}, {mines}, {first}");
            }
        }
    }
}

#[test]
fn a_playthrough_reads_pairs_of_numbers_and_stops_at_a_guess() {
    let finishes =
        |picture| Playthrough::new(&with_layout(picture).field, Cell::new(3, 0)).advance();
    assert!(finishes(".*.*. ..... ..... ....."));
    assert!(!finishes("*.*. ..*. .... ...."));
}

#[test]
fn marks_before_the_first_click_change_no_mine() {
    for seed in 0..10 {
        let (first, mut marked) = (Cell::new(4, 4), no_guess(json!({"mines": 20}), seed));
        marked.run("mark 4,5; mark 3,3; mark 3,3; mark 0,0; mark 4,4; mark 4,4; mark 4,4");
        let [plain, marked] =
            [no_guess(json!({"mines": 20}), seed), marked].map(|it| opened(it, first));
        assert!(plain.field.mines().eq(marked.field.mines()));
        assert!(is_won_by_logic(marked));
    }
}

#[test]
fn what_cannot_be_served_is_refused() {
    for (mut changes, why) in [
        (json!({"mines": 21}), "`mines` must be from 1 to 20 on 9 rows of 9, since `no_guess`"),
        (json!({"rows": 51, "cols": 50}), "`no_guess` needs a grid of at most 2500 cells"),
        (json!({"first_click": "unprotected"}), "`first_click` cannot be `unprotected`"),
    ] {
        changes["no_guess"] = true.into();
        let error = options(changes).checked().unwrap_err().to_string();
        assert!(error.starts_with(why), "{error}");
    }
}

/// Journals depend on these layouts, so the numbers must never change.
#[test]
fn layouts_are_pinned() {
    let digest = |field: &Minefield| {
        let indices = field.mines().map(|cell| field.extent().index(cell) as u64);
        indices.fold(0_u64, |sum, index| sum.wrapping_mul(1_000_003).wrapping_add(index))
    };
    let over_seeds = |changes: Value| {
        let game = |seed| opened(no_guess(changes.clone(), seed), Cell::new(seed as u8 % 4, 2));
        (0..20).fold(0, |all, seed| all ^ digest(&game(seed).field))
    };
    let digests = [
        json!({}),
        json!({"level": "intermediate"}),
        json!({"level": "expert"}),
        json!({"rows": 4, "cols": 4, "mines": 4}),
        json!({"rows": 50, "cols": 50, "mines": 625}),
    ];
    let pinned = [
        13746133337185181183,
        2056199681081328557,
        3931316981855087865,
        577570771208277586,
        8052728469420453827,
    ];
    assert_eq!(digests.map(over_seeds), pinned);

    let bands = bands::lay_out(Extent::square(5), 6, Cell::new(2, 2));
    let indices: Vec<_> = bands.mines().map(|cell| bands.extent().index(cell)).collect();
    assert_eq!(indices, [0, 1, 2, 3, 4, 20]);
}
