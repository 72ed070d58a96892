use serde_json::json;

use crate::games::naval_war::testing::*;
use crate::games::naval_war::{Action, NavalWar, Options, ShipId};
use crate::model::{Game, Viewer};

/// Why the seat to act may not play `action`, on which `check`, `legal` and `apply` must agree.
pub fn refusal(game: &mut NavalWar, action: &str) -> String {
    let (view, action) = (game.current_view(), action.parse().unwrap());
    let why = game.apply(view.seat.unwrap(), &action).unwrap_err();
    assert_eq!(NavalWar::check(&view, &action), Err(why.clone()));
    assert!(!NavalWar::legal(&view).contains(&action));
    assert_eq!(game.current_view(), view);
    why.to_string()
}

#[test]
fn a_ship_is_placed_on_a_cell_that_is_free_on_its_level() {
    let mut game = unplaced(&Options::default());
    (0..5).for_each(|col| drop(game.play(&format!("place 0,{col}"))));
    assert_eq!(refusal(&mut game, "place 0,1"), "0,1 is taken by trawler 32");
    assert_eq!(
        refusal(&mut game, "place 5,0"),
        "5,0 is off the grid; rows and columns go from 0 to 4"
    );
    assert_eq!(refusal(&mut game, "end"), "place your fleet first");
    game.play("place 1,1");
    game.play("place 0,1");
    assert_eq!(game.position.ship(ShipId(22)).unwrap().cell, Some([0, 1].into()));
}

#[test]
fn each_wrong_order_has_its_reason() {
    let mut game = battle(&[(11, 0, 0), (12, 0, 0), (13, 0, 1), (21, 2, 2), (31, 1, 1)]);
    game.play("repair 13");
    for (action, why) in [
        ("place 3,3", "your fleet is already placed"),
        ("repair 99", "there is no ship 99"),
        ("repair 21", "destroyer 21 is not yours"),
        ("repair 13", "destroyer 13 has already acted in this turn"),
        ("move 11 1,1", "1,1 is taken by trawler 31"),
        ("move 11 0,0", "0,0 is taken by destroyer 11"),
        ("move 11 2,0", "destroyer 11 cannot reach 2,0 at speed 1"),
        ("attack 11 12", "submarine 12 is on your side"),
        ("attack 11 21", "destroyer 21 is out of range of destroyer 11"),
        ("attack 11 22", "there is no ship 22"),
        ("fish 11", "only a trawler can fish"),
    ] {
        assert_eq!(refusal(&mut game, action), why);
    }
    game.end_turns_until(THIRD);
    assert_eq!(refusal(&mut game, "attack 31 21"), "a trawler cannot attack");
}

#[test]
fn only_the_seat_to_act_may_act() {
    let mut game = battle(&[(11, 0, 0), (21, 2, 2)]);
    let why = |game: &NavalWar, viewer| {
        NavalWar::check(&game.view(viewer), &Action::End).unwrap_err().to_string()
    };
    assert_eq!(why(&game, Viewer::Seat(SECOND)), "it is not your turn");
    assert_eq!(why(&game, Viewer::Spectator), "a spectator cannot act");
    game.retire(SECOND);
    assert_eq!(why(&game, Viewer::Seat(FIRST)), "the match is over");
}

#[test]
fn an_attack_reaches_both_levels_of_its_own_cell_and_the_neighbours() {
    let mut game = battle(&[(11, 1, 1), (12, 1, 2), (21, 2, 3), (22, 1, 1), (31, 4, 4)]);
    game.play("attack 11 22");
    game.play("attack 12 21");
    assert_eq!([game.hp(22), game.hp(21)], [Some(20), Some(25)]);
}

#[test]
fn a_ship_under_half_its_hit_points_attacks_at_half_rounded_down() {
    for (hp, left) in [(35, 25), (34, 63)] {
        let mut game = battle(&[(12, 0, 0), (21, 0, 1)]);
        game.set_hp(12, hp);
        game.play("attack 12 21");
        assert_eq!(game.hp(21), Some(left));
    }
}

#[test]
fn a_sunk_ship_leaves_the_game_and_frees_its_cell() {
    let mut game = battle(&[(11, 0, 0), (13, 0, 2), (31, 0, 1), (32, 4, 4)]);
    let step = game.play("attack 11 31");
    assert_eq!(
        json!(step.events_for(Viewer::Spectator).collect::<Vec<_>>()),
        json!([{
            "type": "attacked",
            "ship": {"id": 11, "seat": 0, "kind": "destroyer"},
            "target": {"id": 31, "seat": 2, "kind": "trawler"},
            "damage": 25,
            "hp": 0,
        }])
    );
    game.play("move 13 0,1");
    assert_eq!(game.hp(31), None);
}

#[test]
fn a_repair_gives_twenty_up_to_the_maximum() {
    for (before, after) in [(30, 50), (90, 100), (100, 100)] {
        let mut game = battle(&[(11, 0, 0), (21, 4, 4)]);
        game.set_hp(11, before);
        game.play("repair 11");
        assert_eq!(game.hp(11), Some(after));
    }
}

#[test]
fn a_captured_submarine_keeps_its_state_and_acts_at_once() {
    let mut game = battle(&[(11, 0, 0), (21, 2, 3), (22, 2, 1), (31, 2, 2)]);
    game.set_hp(22, 30);
    game.play("end");
    game.play("move 22 2,2");
    game.play("end");
    assert!(!game.play("fish 31").ends_turn());
    assert!(game.play("attack 22 21").ends_turn());
    assert_eq!(game.position.ship(ShipId(22)).unwrap().seat, THIRD);
    assert_eq!([game.hp(22), game.hp(21)], [Some(30), Some(63)]);
}

#[test]
fn fishing_with_no_catch_uses_the_action_and_does_not_refresh_an_own_submarine() {
    let mut game = battle(&[(11, 0, 0), (12, 2, 2), (31, 2, 2), (32, 2, 3), (33, 4, 4)]);
    game.end_turns_until(THIRD);
    for action in ["fish 31", "move 12 2,3", "fish 32"] {
        game.play(action);
    }
    assert_eq!(refusal(&mut game, "fish 32"), "trawler 32 has already acted in this turn");
    assert_eq!(refusal(&mut game, "repair 12"), "submarine 12 has already acted in this turn");
}

#[test]
fn speed_counts_steps_through_cells_that_are_free_on_the_level() {
    let mut game = battle_with(&variant(), &[(11, 0, 0), (21, 0, 1), (22, 1, 0), (31, 1, 1)]);
    assert_eq!(refusal(&mut game, "move 11 0,2"), "destroyer 11 cannot reach 0,2 at speed 3");
    game.play("move 11 1,2");
    assert_eq!(game.position.ship(ShipId(11)).unwrap().cell, Some([1, 2].into()));
}

#[test]
fn damage_halves_speed_to_at_least_one_only_if_the_option_is_on() {
    for (damaged_slows, speeds) in [(true, [1, 1]), (false, [3, 1])] {
        let options = Options { damaged_slows, ..variant() };
        let mut game = battle_with(&options, &[(11, 0, 0), (12, 0, 0)]);
        game.set_hp(11, 49);
        game.set_hp(12, 1);
        let view = game.current_view();
        assert!(view.ships.iter().map(|ship| view.speed(ship)).eq(speeds));
    }
}
