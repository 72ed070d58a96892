use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::{Console, Scene};
use crate::games::battleship::testing::*;
use crate::games::battleship::{Battleship, View};
use crate::model::{Game, Names, Viewer};
use crate::text::{Dialogue, Reply};

fn with_scene<T>(view: &View, names: [&str; 2], look: impl FnOnce(Scene<'_>) -> T) -> T {
    let names: Names = serde_json::from_value(json!(names)).unwrap();
    look(Scene::named(view, view.seat().into(), &names))
}

fn with_default_scene<T>(view: &View, look: impl FnOnce(Scene<'_>) -> T) -> T {
    with_scene(view, ["Ana", "Ben"], look)
}

/// The lead, then the question.
fn prompt(view: &View) -> String {
    match with_default_scene(view, |scene| Console.begin(scene)) {
        Reply::Ask { lead, question } => format!("{lead}{question}"),
        Reply::Act(action) => panic!("`{action}` was played unasked"),
    }
}

/// The action in notation, or the reason why the entry is wrong.
fn answer(view: &View, entry: &str) -> String {
    match with_default_scene(view, |scene| Console.answer(scene, entry)) {
        Ok(Reply::Act(action)) => action.to_string(),
        Ok(Reply::Ask { question, .. }) => question,
        Err(why) => why.to_string(),
    }
}

#[test]
fn placing_shows_what_is_left_and_an_entry_that_works() {
    let mut game = start(json!({ "size": 5, "fleet": [4, 3, 2] }), 2, 0);
    play(&mut game, BEN, "place escort A1 A2");
    assert_eq!(
        prompt(&view(&game, BEN)),
        "
Ben's fleet                              Ana's fleet
   A B C D E                                A B C D E
 1 O ~ ~ ~ ~                              1 ~ ~ ~ ~ ~
 2 O ~ ~ ~ ~                              2 ~ ~ ~ ~ ~
 3 ~ ~ ~ ~ ~                              3 ~ ~ ~ ~ ~
 4 ~ ~ ~ ~ ~                              4 ~ ~ ~ ~ ~
 5 ~ ~ ~ ~ ~                              5 ~ ~ ~ ~ ~
To place: cruiser (4), frigate (3)       Not ready

~ unexplored   ■ miss   O ship   T hit   C sunk   [ ] last shot
Give a ship's two ends, such as `B1 E1`, or `auto` to place the rest.
Place the cruiser (length 4)"
    );
}

#[test]
fn firing_shows_both_grids_and_the_ships_afloat() {
    let mut game = firing(json!({}));
    exchange_shots(&mut game, "A5 B5 C2 F4 H8");
    assert_eq!(
        prompt(&view(&game, ANA)),
        "
Ana's fleet                              Ben's fleet
   A B C D E F G H                          A B C D E F G H
 1 O O O O O ~ ~ ~                        1 ~ ~ ~ ~ ~ ~ ~ ~
 2 O O T O ~ ~ ~ ~                        2 ~ ~ T ~ ~ ~ ~ ~
 3 O O O ~ ~ ~ ~ ~                        3 ~ ~ ~ ~ ~ ~ ~ ~
 4 O O O ~ ~ ■ ~ ~                        4 ~ ~ ~ ~ ~ ■ ~ ~
 5 C C ~ ~ ~ ~ ~ ~                        5 C C ~ ~ ~ ~ ~ ~
 6 O O ~ ~ ~ ~ ~ ~                        6 ~ ~ ~ ~ ~ ~ ~ ~
 7 ~ ~ ~ ~ ~ ~ ~ ~                        7 ~ ~ ~ ~ ~ ~ ~ ~
 8 ~ ~ ~ ~ ~ ~ ~[■]                       8 ~ ~ ~ ~ ~ ~ ~[■]
Afloat: carrier (5), cruiser (4),        Afloat: carrier (5), cruiser (4),
  frigate (3), submarine (3),              frigate (3), submarine (3),
  escort (2)                               escort (2)

~ unexplored   ■ miss   O ship   T hit   C sunk   [ ] last shot
Fire at (A1-H8)"
    );
}

#[test]
fn every_size_and_name_fits_in_80_columns() {
    let long_name = "船".repeat(64);
    for size in 5..=26 {
        let view = view(&start(json!({ "size": size }), 2, 0), ANA);
        let screen = with_scene(&view, [&long_name; 2], |scene| {
            format!("{}{}{}", Console.rules(scene), Console.help(scene), Console.draw(scene))
        });
        assert!(screen.lines().all(|line| line.width() <= 80), "{screen}");
        let is_side_by_side = screen.lines().any(|line| line.matches("A B C").count() == 2);
        assert_eq!(is_side_by_side, size <= 18, "{screen}");
    }
}

#[test]
fn a_shot_may_be_a_bare_cell_or_two_numbers() {
    let view = view(&firing(json!({})), ANA);
    for entry in ["b7", "B 7", "2,7", "2 7", "fire b7", "FIRE 2,7"] {
        assert_eq!(answer(&view, entry), "fire B7");
    }
    for (entry, why) in [
        ("", "a cell such as B7 is missing"),
        ("boom", "expected a cell such as B7, not `boom`"),
        ("2", "a row is missing"),
        ("0,7", "a column counts from 1"),
        ("27,7", "column 27 is off the grid"),
        ("b7 c7", "unexpected `c` at the end"),
    ] {
        assert_eq!(answer(&view, entry), why);
    }
}

#[test]
fn a_placement_may_leave_out_the_verb_and_the_ship() {
    let view = view(&start(json!({}), 2, 0), ANA);
    for (entry, read) in [
        ("a1 a5", "place carrier A1 A5"),
        ("1,5 1,1", "place carrier A1 A5"),
        ("a1 c1", "place frigate A1 C1"),
        ("a1 a7", "place carrier A1 A7"),
        ("submarine a1 c1", "place submarine A1 C1"),
        ("place escort a1 a2", "place escort A1 A2"),
        ("AUTO", "place auto"),
        ("place auto", "place auto"),
        ("", "a pair of ends such as A1 A5 is missing"),
        ("a1", "the other end of the ship is missing"),
        ("yacht a1 a2", "`yacht` is not a ship"),
    ] {
        assert_eq!(answer(&view, entry), read);
    }
}

#[test]
fn each_action_is_described_in_one_line() {
    for (reveals, sinking) in [("cells", "escort sunk (A5-B5)!"), ("name", "escort sunk!")] {
        let mut game = start(json!({ "repeat_shots": true, "sunk_reveals": reveals }), 2, 0);
        for (seat, action, line) in [
            (BEN, "place escort A5 B5", "Ben places the escort."),
            (BEN, "place auto", "Ben's fleet is ready."),
            (ANA, "place auto", "Ana's fleet is ready."),
            (ANA, "fire A5", "Ana fires at A5: hit!"),
            (BEN, "fire A1", "Ben fires at A1: miss."),
            (ANA, "fire B5", &format!("Ana fires at B5: {sinking}")),
            (BEN, "fire A1", "Ben fires at A1: already shot, a wasted turn."),
        ] {
            let event = play(&mut game, seat, action);
            let told = with_default_scene(&game.view(Viewer::Spectator), |scene| {
                Console.tell(scene, &event)
            });
            assert_eq!(told.to_string(), format!("{line}\n"));
        }
    }
}

#[test]
fn the_status_says_whether_a_fleet_is_ready() {
    let mut game = start(json!({}), 2, 0);
    let status = |game: &Battleship| {
        with_default_scene(&view(game, ANA), |scene| Console.status(scene, BEN))
    };
    assert_eq!(status(&game).unwrap(), "fleet not ready");
    play(&mut game, BEN, "place auto");
    assert_eq!(status(&game).unwrap(), "fleet ready");
    assert_eq!(status(&start(json!({}), 1, 0)), None);
}

#[test]
fn a_forged_view_is_still_drawn() {
    for view in forged_views() {
        assert!(prompt(&view).contains("unexplored"));
        assert!(answer(&view, "place a1 b1").contains(['1', '`']));
    }
}
