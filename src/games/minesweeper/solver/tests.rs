use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::model::{Extent, Rng};

type Layout = Vec<Cell>;

fn number(extent: Extent, mines: &[Cell], cell: Cell) -> Option<u8> {
    let around = || extent.neighbours(cell).filter(|other| mines.contains(other)).count() as u8;
    (!mines.contains(&cell)).then(around)
}

/// Random mines, with `shown` of the other cells revealed.
fn position(extent: Extent, mines: usize, shown: usize, seed: u64) -> Clues {
    let mut cells: Vec<_> = extent.cells().collect();
    Rng::new(seed).shuffle(&mut cells);
    let (mut numbers, (mined, safe)) = (vec![None; extent.area()], cells.split_at(mines));
    for &cell in safe.iter().take(shown) {
        numbers[extent.index(cell)] = number(extent, mined, cell);
    }
    Clues::new(extent, mines, numbers)
}

fn hidden(clues: &Clues) -> Vec<Cell> {
    clues.extent.cells().filter(|&cell| clues.numbers[clues.extent.index(cell)].is_none()).collect()
}

fn brute_force(clues: &Clues) -> Vec<Layout> {
    let fits = |mines: &Layout| {
        let mut cells = clues.extent.cells().zip(&clues.numbers);
        cells.all(|(cell, &shown)| shown.is_none() || shown == number(clues.extent, mines, cell))
    };
    hidden(clues).into_iter().combinations(clues.mines).filter(fits).collect()
}

/// In how many of `layouts` the best play wins, by trying every order of `cells`.
fn max_wins(extent: Extent, layouts: &[Layout], cells: &[Cell]) -> usize {
    let wins = cells.iter().map(|&first| wins_after(extent, layouts, cells, first));
    if layouts.len() == 1 { 1 } else { wins.max().unwrap() }
}

fn wins_after(extent: Extent, layouts: &[Layout], cells: &[Cell], first: Cell) -> usize {
    let rest: Vec<_> = cells.iter().copied().filter(|&cell| cell != first).collect();
    let shown = layouts.iter().filter_map(|it| Some((number(extent, it, first)?, it.clone())));
    shown.into_group_map().values().map(|alike| max_wins(extent, alike, &rest)).sum()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_odds_are_those_of_brute_force(cols in 4..6_u8, mines in 1..7_usize, shown in 2..12_usize, seed: u64) {
        let clues = position(Extent { rows: 4, cols }, mines, shown, seed);
        let (odds, layouts) = (Odds::of(&clues), brute_force(&clues));
        prop_assert!(odds.is_exact());
        for cell in hidden(&clues) {
            let mined = layouts.iter().filter(|mines| mines.contains(&cell)).count();
            let (found, counted) = (odds.chance(cell).unwrap(), mined as f64 / layouts.len() as f64);
            prop_assert!((found - counted).abs() < 1e-9, "{cell}: {found}, not {counted}");
            prop_assert_eq!(found.fract() == 0.0, counted.fract() == 0.0);
        }
    }

    #[test]
    fn an_endgame_is_played_as_well_as_it_can_be(mines in 3..6_usize, seed: u64) {
        let extent = Extent::square(4);
        let clues = position(extent, mines, 8, seed);
        let (layouts, cells) = (brute_force(&clues), hidden(&clues));
        let chosen = best_reveals(&clues, &Settings::default())[0];
        let wins = wins_after(extent, &layouts, &cells, chosen);
        prop_assert_eq!(wins, max_wins(extent, &layouts, &cells));
    }
}

#[test]
fn a_complex_position_gets_an_estimate_that_adds_up_to_the_mines() {
    let clues = position(Extent::square(100), 3000, 2500, 1);
    let odds = Odds::of(&clues);
    let sum: f64 = hidden(&clues).into_iter().map(|cell| odds.chance(cell).unwrap()).sum();
    assert!(!odds.is_exact() && (sum - 3000.0).abs() < 30.0, "{sum}");
    assert!(!best_reveals(&clues, &Settings::default()).is_empty());
}

#[test]
fn a_large_open_board_is_counted_without_overflow() {
    let odds = Odds::of(&Clues::new(Extent::square(100), 5000, [Some(1)]));
    let chance = |row, col| odds.chance(Cell::new(row, col)).unwrap();
    assert!(odds.is_exact() && (chance(0, 1) - 1.0 / 3.0).abs() < 1e-9);
    assert!((chance(50, 50) - 4999.0 / 9996.0).abs() < 1e-9);
}

#[test]
fn clues_that_contradict_each_other_still_get_an_answer() {
    let mut rng = Rng::new(1);
    for _ in 0..500 {
        let mines = rng.below(40);
        let numbers = (1..36).map(|_| u8::try_from(rng.below(24)).ok().filter(|&it| it < 9));
        let clues = Clues::new(Extent::square(6), mines, numbers);
        let odds = Odds::of(&clues);
        assert!(hidden(&clues).iter().all(|&it| (0.0..=1.0).contains(&odds.chance(it).unwrap())));
        assert!(hidden(&clues).contains(&best_reveals(&clues, &Settings::default())[0]));
    }
}
