//! The rules that are off by default: the stalemate, home waters and nets that hold.

use std::collections::BTreeSet;

use serde_json::json;

use super::actions::refusal;
use crate::games::naval_war::testing::*;
use crate::games::naval_war::{Action, Event, NavalWar, Options, Phase, View};
use crate::model::{Cell, Game, Rng, Verdict, Viewer};

fn stalemate_after(stalemate_rounds: u16) -> Options {
    Options { stalemate_rounds, ..Options::default() }
}

/// Ends turns until the match is over, and returns its last round and its last event.
fn idle(game: &mut NavalWar) -> (u16, Event) {
    loop {
        let last = *game.play("end").events_for(Viewer::Spectator).last().unwrap();
        if game.position.phase == Phase::Over {
            return (game.position.round, last);
        }
    }
}

#[test]
fn the_survivors_draw_after_so_many_rounds_of_moves_repairs_and_empty_nets() {
    let mut game = battle_with(&stalemate_after(3), &[(11, 0, 0), (21, 4, 0), (31, 4, 4)]);
    game.set_hp(21, 10);
    for action in ["move 11 0,1", "repair 21", "fish 31"] {
        game.play(action);
    }
    assert_eq!(idle(&mut game), (3, Event::Stalemate { rounds: 3 }));
    assert!(game.standings().unwrap().as_slice().iter().all(|it| it.result == Verdict::Draw));
}

#[test]
fn a_hit_or_a_capture_puts_off_the_stalemate() {
    let ships = [(11, 0, 0), (21, 0, 1), (22, 4, 4), (31, 4, 4)];
    for (seat, action) in [(FIRST, "attack 11 21"), (THIRD, "fish 31")] {
        let mut game = battle_with(&stalemate_after(2), &ships);
        game.position.round = 2;
        game.end_turns_until(seat);
        game.play(action);
        assert_eq!(idle(&mut game).0, 4, "{action}");
    }
}

#[test]
fn an_attack_that_does_no_damage_does_not_put_it_off() {
    let mut options = stalemate_after(1);
    options.destroyer.attack = 1;
    let mut game = battle_with(&options, &[(11, 0, 0), (21, 0, 1)]);
    game.set_hp(11, 1);
    game.play("attack 11 21");
    assert_eq!(idle(&mut game).0, 1);
}

#[test]
fn without_the_option_an_idle_match_lasts_to_the_round_limit() {
    let mut game = battle(&[(11, 0, 0), (21, 4, 0)]);
    assert_eq!(idle(&mut game), (200, Event::Ended { seat: SECOND }));
}

#[test]
fn a_team_left_alone_in_the_round_of_a_stalemate_wins() {
    let mut game = battle_with(&stalemate_after(1), &[(11, 0, 0), (21, 4, 0)]);
    let step = game.retire(SECOND);
    assert!(step.events_for(Viewer::Spectator).eq(&[Event::Scuttled { seat: SECOND }]));
    assert_eq!(game.standings().unwrap().as_slice()[0].result, Verdict::Win);
}

#[test]
fn home_waters_have_nine_cells_each_out_of_range_of_the_others() {
    for size in 7..=16 {
        let view = unplaced(&Options { size, home_waters: true, ..Options::default() }).position;
        let [a, b, c] = [0, 5, 10].map(|ship| view.placements(&view.ships[ship]));
        assert_eq!([a, b, c].map(|home| home.iter().count()), [9; 3]);
        assert!([(a, b), (b, c), (c, a)].iter().all(|&(x, y)| (x.grown() & y).is_empty()));
    }
}

#[test]
fn any_seat_may_be_dealt_any_home_waters() {
    let options = Options { size: 8, home_waters: true, ..Options::default() };
    let deal = |seed| NavalWar::new(&options, 3, Rng::new(seed)).unwrap().position.homes;
    let deals: BTreeSet<_> = (0..60).map(|seed| json!(deal(seed)).to_string()).collect();
    assert_eq!(deals.len(), 6);
    assert!(deals.contains("[[1,1],[1,6],[6,4]]"), "{deals:?}");
}

#[test]
fn a_ship_is_placed_only_in_its_home_waters() {
    let mut game = unplaced(&Options { size: 7, home_waters: true, ..Options::default() });
    game.position.homes = Some([[1, 1], [5, 3], [1, 5]].map(Cell::from));
    assert_eq!(
        refusal(&mut game, "place 2,3"),
        "2,3 is outside your home waters, which are rows 0 to 2, columns 4 to 6"
    );
    game.play("place 2,4");
    assert_eq!(refusal(&mut game, "place 2,4"), "2,4 is taken by trawler 31");
}

#[test]
fn only_an_enemy_trawler_holds_a_submarine_and_only_under_the_option() {
    let options = Options { nets_hold: true, ..Options::default() };
    let ships = [(12, 2, 2), (14, 0, 0), (21, 0, 0), (31, 2, 2), (32, 4, 4)];
    battle(&ships).play("move 12 2,3");

    let mut game = battle_with(&options, &ships);
    let held = "submarine 12 cannot move while trawler 31 is above it";
    assert_eq!(refusal(&mut game, "move 12 2,3"), held);
    game.play("move 14 1,0");
    game.clone().play("attack 12 31");
    game.end_turns_until(THIRD);
    game.play("fish 31");
    game.play("move 12 2,3");
}

#[test]
fn options_and_views_of_an_earlier_release_are_read_with_these_rules_off() {
    let view = battle(&[(11, 0, 0), (21, 4, 0)]).current_view();
    let (mut old_view, mut old_options) = (json!(view), json!(Options::default()));
    for key in ["stalemate_rounds", "last_harm_round", "homes", "home_waters", "nets_hold"] {
        old_view.as_object_mut().unwrap().remove(key);
        old_options.as_object_mut().unwrap().remove(key);
    }
    assert_eq!(serde_json::from_value::<View>(old_view).unwrap(), view);
    assert_eq!(serde_json::from_value::<Options>(old_options).unwrap(), Options::default());
}

#[test]
fn home_waters_beyond_the_sea_allow_nothing() {
    let mut view = unplaced(&Options::default()).current_view();
    view.homes = Some([Cell::new(255, 255); 3]);
    assert_eq!(NavalWar::legal(&view), []);
    assert!(NavalWar::check(&view, &Action::Place(Cell::new(255, 255))).is_err());
}
