use std::collections::BTreeSet;

use serde_json::json;

use super::*;
use crate::games::minesweeper::testing::{options, start, with_layout};
use crate::model::conformance;

const TWO_MINES: &str = "*.... ..... ..... ....*";

fn mines(game: &Minesweeper) -> BTreeSet<Cell> {
    game.known.grid.extent().cells().filter(|&cell| game.field.has_mine(cell)).collect()
}

fn result(game: &Minesweeper) -> Option<(Verdict, i64)> {
    game.standings().map(|all| (all.as_slice()[0].result, all.as_slice()[0].score))
}

#[test]
fn levels_have_their_sizes_and_each_can_be_overridden() {
    for (changes, rows, cols, mines) in [
        (json!({}), 9, 9, 10),
        (json!({"level": "intermediate"}), 16, 16, 40),
        (json!({"level": "expert"}), 16, 30, 99),
        (json!({"level": "expert", "rows": 4, "mines": 119}), 4, 30, 119),
    ] {
        let view = start(changes, 0).seen();
        assert_eq!(
            (view.grid.extent().rows, view.grid.extent().cols, view.mines),
            (rows, cols, mines)
        );
    }
}

#[test]
fn an_impossible_choice_is_refused_with_the_allowed_range() {
    for (changes, why) in [
        (json!({"rows": 3}), "`rows` must be from 4 to 100, not 3"),
        (json!({"cols": 300}), "`cols` must be from 4 to 100, not 300"),
        (json!({"mines": 0}), "`mines` must be from 1 to 80"),
        (json!({"mines": 81}), "`mines` must be from 1 to 80"),
        (json!({"mines": 73, "first_click": "opening"}), "`mines` must be from 1 to 72"),
    ] {
        let error = options(changes).checked().unwrap_err().to_string();
        assert!(error.starts_with(why), "{error}");
    }
}

#[test]
fn protection_moves_only_the_mines_that_it_must() {
    let centre = Cell::new(4, 4);
    for (rule, count) in [("safe", 80), ("safe", 40), ("opening", 72), ("opening", 30)] {
        for seed in 0..40 {
            let mut game = start(json!({"first_click": rule, "mines": count}), seed);
            let (before, rule) = (mines(&game), game.known.protection);
            game.run("mark 0,0; reveal 4,4");
            let after = mines(&game);
            assert_eq!(after.len(), count);
            assert!(after.iter().all(|&cell| !rule.protects(centre, cell)));
            assert!(before.difference(&after).all(|&cell| rule.protects(centre, cell)));
        }
    }
}

#[test]
fn a_moved_mine_is_as_likely_in_any_other_cell() {
    let mut landed = [0; 16];
    for seed in 0..24_000 {
        let mut field = Minefield::draw(crate::model::Extent::square(4), 1, &mut Rng::new(seed));
        let corner = Cell::new(0, 0);
        if field.has_mine(corner) {
            field.protect(corner, FirstClick::Safe);
            landed[(0..16).position(|at| field.has_mine(Cell::new(at / 4, at % 4))).unwrap()] += 1;
        }
    }
    assert!(landed[0] == 0 && landed[1..].iter().all(|n| (60..140).contains(n)), "{landed:?}");
}

#[test]
fn only_the_first_reveal_is_protected_and_only_if_asked() {
    let mut game = start(json!({"first_click": "unprotected", "mines": 80}), 1);
    game.run(&format!("reveal {}", mines(&game).first().unwrap()));
    assert_eq!(result(&game), Some((Verdict::Loss, 0)));

    let mut game = start(json!({"mines": 70}), 1);
    game.run("reveal 4,4");
    game.run(&format!("reveal {}", mines(&game).first().unwrap()));
    assert_eq!(result(&game), Some((Verdict::Loss, 1)));
}

#[test]
fn an_empty_area_opens_around_marks_and_the_last_safe_cell_wins() {
    let mut game = with_layout(TWO_MINES);
    let events = game.run("mark 0,4; mark 3,0; mark 3,0; reveal 1,2");
    assert_eq!(events, [Event::Revealed { cell: Cell::new(1, 2), opened: 16 }]);
    assert_eq!((game.picture().as_str(), game.seen().counter()), ("#100F 11000 00011 ?001#", 1));
    game.run("mark 3,0; reveal 3,0; mark 0,4; mark 0,4");
    assert_eq!(result(&game), None);
    game.run("chord 0,3");
    assert_eq!(result(&game), Some((Verdict::Win, 18)));
}

#[test]
fn the_largest_grid_with_one_mine_opens_at_once() {
    let mut game =
        start(json!({"rows": 100, "cols": 100, "mines": 1, "first_click": "opening"}), 3);
    game.run("reveal 50,50");
    assert_eq!(result(&game), Some((Verdict::Win, 9_999)));
}

#[test]
fn a_chord_on_a_wrong_flag_loses_and_reveals_all_mines() {
    let mut game = with_layout("*...* ..... ..... *.*.*");
    let events = game
        .run("reveal 1,1; mark 0,1; mark 0,4; mark 3,0; mark 3,0; mark 1,2; mark 1,2; chord 1,1");
    assert_eq!(events, [Event::Exploded { cell: Cell::new(0, 0) }]);
    assert_eq!(game.picture(), "!X01F 11?1# 121## *#*#*");
    assert_eq!(result(&game), Some((Verdict::Loss, 8)));
}

#[test]
fn an_action_that_would_change_nothing_is_refused() {
    let mut game = with_layout(TWO_MINES);
    game.run("reveal 1,1; mark 2,2; mark 2,2; mark 3,0; reveal 0,1");
    for (action, why) in [
        ("reveal 1,1", "1,1 is already revealed"),
        ("mark 1,1", "1,1 is already revealed"),
        ("reveal 2,2", "2,2 is marked"),
        ("reveal 3,0", "3,0 is marked"),
        ("chord 0,0", "0,0 is hidden"),
        ("chord 1,1", "to chord on 1,1, its number (1) must equal the flags around it (0)"),
        ("reveal 4,0", "4,0 is off the grid, which runs from 0,0 to 3,4"),
    ] {
        let error = game.apply(PLAYER, &action.parse().unwrap()).unwrap_err().to_string();
        assert!(error.starts_with(why), "{error}");
    }
    game.run("mark 0,0; chord 0,1");
    let error = game.apply(PLAYER, &Action::Chord(Cell::new(0, 1))).unwrap_err();
    assert_eq!(error.to_string(), "0,1 has no unmarked neighbour left to open");
}

#[test]
fn passing_twenty_actions_for_each_cell_loses() {
    let mut game = with_layout(TWO_MINES);
    game.run(&["mark 0,0"; 400].join(";"));
    assert_eq!((result(&game), game.seen().actions_left), (None, 0));
    assert_eq!(game.run("mark 0,0")[1], Event::OutOfActions);
    assert_eq!(result(&game), Some((Verdict::Loss, 0)));
}

#[test]
fn hidden_mines_change_nothing_that_anyone_is_sent() {
    let sent = |picture| {
        let mut game = with_layout(picture);
        let events = game.run("mark 3,4; reveal 1,1");
        json!([events, game.seen(), game.view(Viewer::Spectator)])
    };
    assert_eq!(sent(TWO_MINES), sent("..... ....* *.... ....."));
}

#[test]
fn other_options_pass_conformance() {
    for seed in 0..30 {
        let changes =
            json!({"rows": 5, "cols": 7, "mines": 1 + seed % 5, "first_click": "opening"});
        conformance::check::<Minesweeper>(&options(changes), 1, seed).unwrap();
    }
}

#[test]
fn an_invalid_grid_fails_to_deserialize() {
    for rows in [json!([]), json!(["####", "####", "####", "###"]), json!(vec!["##é"; 4])] {
        assert!(serde_json::from_value::<Grid>(rows).is_err());
    }
}
