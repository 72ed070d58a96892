use std::iter;

use crate::games::naval_war::testing::*;
use crate::games::naval_war::{Event, NavalWar, Options, Phase, ShipId, WinCheck};
use crate::model::Verdict::{self, Draw, Loss, Win};
use crate::model::{Game, Seat, Step, Viewer};

const ONE_SHIP_EACH: [(u8, u8, u8); 3] = [(11, 0, 0), (21, 0, 1), (31, 1, 1)];

fn events(step: &Step<Event>) -> Vec<Event> {
    step.events_for(Viewer::Spectator).copied().collect()
}

fn places(game: &NavalWar) -> Vec<(Verdict, usize, i64)> {
    let standings = game.standings().unwrap();
    standings.as_slice().iter().map(|seat| (seat.result, seat.rank, seat.score)).collect()
}

/// Who plays the next four turns, this one included.
fn next_turns(game: &mut NavalWar) -> Vec<Seat> {
    let mut pass = || {
        let seat = game.position.turn.unwrap();
        game.play("end");
        seat
    };
    iter::repeat_with(&mut pass).take(4).collect()
}

fn turns_without(gone: Seat, from: Seat) -> Vec<Seat> {
    Seat::all(3).cycle().skip(from.index()).filter(|&seat| seat != gone).take(4).collect()
}

/// Places ships until `count` are placed or none is left, and returns who placed each.
fn place(game: &mut NavalWar, count: usize) -> Vec<Seat> {
    let mut placers = Vec::new();
    while placers.len() < count && game.position.phase == Phase::Placing {
        placers.extend(game.position.turn);
        game.play(&NavalWar::legal(&game.current_view())[0].to_string());
    }
    placers
}

fn pairs() -> impl Iterator<Item = (Seat, Seat)> {
    Seat::all(3).flat_map(|one| Seat::all(3).map(move |other| (one, other)))
}

#[test]
fn the_last_seat_places_first_and_the_first_seat_plays_first() {
    let mut game = unplaced(&Options { size: 4, ..Options::default() });
    assert_eq!(place(&mut game, 15), [[THIRD; 5], [SECOND; 5], [FIRST; 5]].concat());
    assert_eq!((game.position.phase, game.position.round), (Phase::Playing, 1));
    assert_eq!(next_turns(&mut game), [FIRST, SECOND, THIRD, FIRST]);
    assert_eq!(game.position.round, 2);
}

#[test]
fn a_turn_ends_by_itself_once_every_ship_has_acted() {
    let mut game = battle(&[(11, 0, 0), (12, 0, 0), (21, 4, 4)]);
    assert!(!game.play("repair 12").ends_turn());
    assert!(game.play("repair 11").ends_turn());
    assert_eq!(game.to_act(), SECOND.into());
    assert!(game.position.ships.iter().all(|ship| !ship.acted));
}

#[test]
fn no_living_team_is_skipped_after_an_elimination() {
    for (victim, victor) in pairs().filter(|(victim, victor)| victim != victor) {
        let mut game = battle(&[(11, 0, 0), (12, 0, 0), (21, 0, 1), (31, 1, 1)]);
        // The victor has the submarine, and each team has one more ship.
        game.position.ships[1].seat = victor;
        let last_ship = ShipId::initial_ids(victim).next().unwrap();
        game.set_hp(last_ship.0, 1);
        game.end_turns_until(victor);
        let step = game.play(&format!("attack 12 {last_ship}"));
        assert_eq!(events(&step)[1], Event::Eliminated { seat: victim });
        assert_eq!(next_turns(&mut game), turns_without(victim, victor));
    }
}

#[test]
fn no_living_team_is_skipped_after_a_retirement_on_or_off_turn() {
    for (leaver, current) in pairs() {
        let mut game = battle(&ONE_SHIP_EACH);
        game.end_turns_until(current);
        let step = game.retire(leaver);
        assert_eq!(events(&step), [Event::Scuttled { seat: leaver }]);
        assert_eq!(step.ends_turn(), leaver == current);
        assert_eq!(next_turns(&mut game), turns_without(leaver, current));
    }
}

#[test]
fn the_others_place_all_their_ships_after_a_retirement_during_placing() {
    for leaver in Seat::all(3) {
        for placed in 0..15 {
            let mut game = unplaced(&Options::default());
            place(&mut game, placed);
            game.retire(leaver);
            place(&mut game, 15);
            assert_eq!(game.position.ships.iter().filter_map(|ship| ship.cell).count(), 10);
            assert_eq!(next_turns(&mut game), turns_without(leaver, FIRST));
        }
    }
}

#[test]
fn a_team_left_alone_by_forfeits_wins_at_once() {
    let mut game = unplaced(&Options::default());
    game.retire(SECOND);
    assert!(game.retire(FIRST).ends_turn());
    assert_eq!(places(&game), [(Loss, 2, 0), (Loss, 3, 0), (Win, 1, 125)]);
}

#[test]
fn retiring_an_eliminated_team_changes_nothing() {
    let mut game = battle(&ONE_SHIP_EACH);
    game.play("attack 11 31");
    let before = game.current_view();
    let step = game.retire(THIRD);
    assert_eq!((events(&step), step.ends_turn()), (vec![], false));
    assert_eq!(game.current_view(), before);
}

#[test]
fn the_win_check_decides_whether_the_last_team_finishes_its_turn() {
    for win_check in [WinCheck::EndOfTurn, WinCheck::Immediate] {
        let options = Options { win_check, ..Options::default() };
        let ships = [(11, 0, 0), (12, 0, 0), (13, 4, 4), (22, 0, 1), (31, 1, 1)];
        let mut game = battle_with(&options, &ships);
        game.play("attack 12 22");
        let is_over = game.play("attack 11 31").ends_turn();
        assert_eq!(is_over, win_check == WinCheck::Immediate);
        if !is_over {
            assert_eq!(game.standings(), None);
            assert!(game.play("end").ends_turn());
        }
        assert_eq!(places(&game), [(Win, 1, 270), (Loss, 3, 0), (Loss, 2, 0)]);
    }
}

#[test]
fn capturing_a_last_ship_eliminates_its_team() {
    let mut game = battle(&[(11, 0, 0), (22, 3, 3), (31, 3, 3)]);
    game.end_turns_until(THIRD);
    assert_eq!(events(&game.play("fish 31"))[1], Event::Eliminated { seat: SECOND });
}

#[test]
fn the_survivors_draw_after_the_last_round() {
    let mut game = battle_with(&Options { max_rounds: 2, ..Options::default() }, &ONE_SHIP_EACH);
    for action in ["attack 11 31", "attack 21 11", "end"] {
        game.play(action);
    }
    assert_eq!(game.standings(), None);
    game.play("end");
    assert_eq!(places(&game), [(Draw, 1, 50), (Draw, 1, 100), (Loss, 3, 0)]);
    assert_eq!(game.position.round, 2);
}
