use std::collections::BTreeMap;

use super::{CellSet, Layout, packing, sampler};
use crate::games::battleship::fleet::Fleet;
use crate::games::battleship::notation::CellName;
use crate::games::battleship::{Action, Berth, Ship};
use crate::model::{Cell, Extent, Rng};

fn layout(size: u8, lengths: &[u8], placements: &[&str]) -> Layout {
    let mut layout = Layout::new(size, Fleet::new(lengths).unwrap());
    for placement in placements {
        let Ok(Action::Place(ship, berth)) = format!("place {placement}").parse() else {
            panic!("`{placement}` is no placement")
        };
        layout.check(ship, berth).unwrap();
        layout.place(ship, berth);
    }
    layout
}

/// Every layout of `lengths` on `cells`, found the slow and obvious way.
fn all_layouts(cells: &[Cell], lengths: &[u8]) -> Vec<Vec<Berth>> {
    let Some((&length, rest)) = lengths.split_last() else { return vec![Vec::new()] };
    let mut berths: Vec<_> =
        cells.iter().flat_map(|&at| [Berth::across(at, length), Berth::down(at, length)]).collect();
    berths.dedup();
    berths.retain(|berth| berth.cells().all(|cell| cells.contains(&cell)));
    let mut layouts = Vec::new();
    for layout in all_layouts(cells, rest) {
        let clear = berths.iter().filter(|&&berth| !layout.iter().any(|it| it.overlaps(berth)));
        layouts.extend(clear.map(|&berth| [layout.as_slice(), &[berth]].concat()));
    }
    layouts
}

fn assert_valid(layout: &Layout) {
    let mut free_cells = CellSet::open(layout.size);
    for (berth, &length) in layout.berths.iter().zip(layout.fleet.lengths()) {
        let berth = berth.unwrap();
        assert!(free_cells.contains(berth) && berth.length() == usize::from(length), "{layout:?}");
        free_cells = free_cells.without(berth);
    }
}

#[test]
fn the_packing_search_agrees_with_brute_force() {
    let mut rng = Rng::new(0);
    let mut with_room = 0;
    for _ in 0..500 {
        let cells: Vec<_> = Extent::square(5).cells().filter(|_| rng.below(10) < 7).collect();
        let free_cells: CellSet = cells.iter().copied().collect();
        let mut lengths: Vec<_> = (0..5).map(|_| [1, 2, 2, 3, 3, 3, 4][rng.below(7)]).collect();
        lengths.sort_by(|a, b| b.cmp(a));
        let layouts = all_layouts(&cells, &lengths);
        assert_eq!(
            packing::fits(&free_cells, &lengths),
            !layouts.is_empty(),
            "{cells:?} {lengths:?}"
        );
        with_room += usize::from(!layouts.is_empty());

        let ship = rng.below(lengths.len());
        let length = lengths.remove(ship);
        let berths_of_length = free_cells.berths_of_length(length);
        let used =
            berths_of_length.iter().filter(|&berth| layouts.iter().any(|it| it[ship] == berth));
        assert_eq!(
            packing::feasible_berths(&free_cells, length, &lengths),
            used.collect::<Vec<_>>()
        );
    }
    assert!((100..400).contains(&with_room), "{with_room}");
}

#[test]
fn every_layout_is_drawn_equally_often_with_or_without_splitting() {
    const EACH: usize = 100;
    let cells: Vec<_> = Extent::square(3).cells().skip(1).collect();
    let lengths = [3, 2, 2];
    let layouts = all_layouts(&cells, &lengths).len();
    for attempts_per_split in [1, 1024] {
        let mut rng = Rng::new(0);
        let mut counts = BTreeMap::new();
        for _ in 0..layouts * EACH {
            let free_cells = cells.iter().copied().collect();
            let drawn = sampler::draw(free_cells, &lengths, attempts_per_split, &mut rng).unwrap();
            *counts.entry(drawn.iter().map(|it| it.ends()).collect::<Vec<_>>()).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), layouts);
        // Pearson's statistic has a mean of about `layouts`, and a variance of twice that.
        let pearson = counts.values().map(|&n| EACH.abs_diff(n).pow(2)).sum::<usize>() / EACH;
        assert!(pearson < layouts + 4 * (2 * layouts).isqrt(), "{pearson} for {layouts}");
    }
}

#[test]
fn the_fullest_grids_are_laid_out() {
    let mut rng = Rng::new(0);
    let fullest = (2..=26_u8).map(|size| {
        let most = usize::from(size).pow(2) * 2 / 5;
        let rows = vec![size; (most / usize::from(size)).min(10)];
        let rest =
            Some((most % usize::from(size)) as u8).filter(|&rest| rest > 0 && rows.len() < 10);
        (size, rows.into_iter().chain(rest).collect())
    });
    for (size, lengths) in fullest.chain([(5, Fleet::STANDARD.lengths().to_vec())]) {
        let mut layout = layout(size, &lengths, &[]);
        layout.complete(&mut rng);
        assert_valid(&layout);
    }
}

#[test]
fn seven_long_ships_fit_in_seven_lanes_and_not_in_six() {
    // The walls leave only the rows below the last ship for the seven ships of 14 to 20.
    let walled =
        |last, walls: &[&str]| layout(26, &[26, 20, 19, 18, 17, 16, 15, 14, 13, last], walls);
    let six = walled(6, &["ship26 A14 Z14", "ship13 N1 N13"]);
    let why = six.check(Ship::of_length(6), Berth::down(Cell::new(14, 13), 6)).unwrap_err();
    assert_eq!(why.to_string(), "that leaves no room for the rest of the fleet");

    let mut seven = walled(5, &["ship26 A14 Z14", "ship13 N1 N13", "carrier N15 N19"]);
    assert_eq!(seven.placements().len(), 7 * (7..=13).sum::<usize>());
    seven.complete(&mut Rng::new(0));
    assert_valid(&seven);
}

#[test]
fn drawn_layouts_are_pinned_for_journals() {
    let drawn = |size, lengths: &[u8]| {
        let mut layout = layout(size, lengths, &[]);
        layout.complete(&mut Rng::new(1));
        let ends = layout.placed().map(|(_, berth)| berth.ends().map(CellName));
        ends.map(|[from, to]| format!("{from}-{to}")).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(drawn(8, Fleet::STANDARD.lengths()), "C1-G1 C3-C6 A5-A7 D8-F8 D6-D7 H1-H2");
    assert_eq!(
        drawn(26, &[26; 10]),
        "Z1-Z26 S1-S26 Q1-Q26 W1-W26 G1-G26 P1-P26 K1-K26 D1-D26 U1-U26 H1-H26"
    );

    // The second pin covers splitting only if splitting changes what is drawn.
    let (free_cells, lengths) = (CellSet::open(26), [26; 10]);
    let unsplit = sampler::draw(free_cells, &lengths, usize::MAX, &mut Rng::new(1));
    assert_ne!(sampler::uniform(free_cells, &lengths, &mut Rng::new(1)), unsplit);
}
