use serde_json::json;

use crate::games::battleship::testing::*;
use crate::games::battleship::{Action, Battleship, Event, Mark, Phase, Ship};
use crate::model::{Game, Seat, Seats, Verdict, Viewer, conformance};

fn results(game: &Battleship) -> Vec<(Verdict, i64)> {
    game.standings().unwrap().as_slice().iter().map(|seat| (seat.result, seat.score)).collect()
}

#[test]
fn the_game_passes_conformance() {
    for changes in [
        json!({}),
        json!({ "size": 5, "opening": "first-to-fire" }),
        json!({ "size": 10, "fleet": "classic", "sunk_reveals": "name" }),
        json!({ "size": 4, "fleet": [4, 1, 1], "repeat_shots": true, "opening": "first-to-fire" }),
        json!({ "size": 2, "fleet": [1], "repeat_shots": true }),
    ] {
        for (seats, seed) in [1, 2].into_iter().flat_map(|seats| (0..4).map(move |n| (seats, n))) {
            conformance::check::<Battleship>(&options(changes.clone()), seats, seed).unwrap();
        }
    }
    let largest = options(json!({ "size": 26, "fleet": [26, 26, 20, 14, 9, 7, 3, 3, 3, 1] }));
    conformance::check::<Battleship>(&largest, 2, 1).unwrap();
}

#[test]
fn both_seats_place_at_once_and_the_first_seat_opens() {
    let mut game = start(json!({}), 2, 0);
    for seat in [BEN, ANA] {
        let event = play(&mut game, seat, "place escort B2 A2");
        assert_eq!(event, Event::Placed { seat, ship: Ship::ESCORT });
    }
    assert!([ANA, BEN].iter().all(|&it| view(&game, it).board(it).count(Mark::Ship) == 2));
    assert_eq!(play(&mut game, ANA, "place auto"), Event::Ready { seat: ANA });
    assert_eq!((game.to_act(), view(&game, BEN).phase()), (BEN.into(), Phase::Placing));
    play(&mut game, BEN, "place auto");
    assert_eq!((game.to_act(), view(&game, BEN).phase()), (ANA.into(), Phase::Firing));
}

#[test]
fn the_order_in_which_seats_place_changes_nothing() {
    let fleets = |order: [Seat; 2]| {
        let mut game = start(json!({}), 2, 7);
        for seat in order {
            play(&mut game, seat, "place auto");
        }
        [ANA, BEN].map(|seat| view(&game, seat).board(seat).clone())
    };
    let [anas, bens] = fleets([ANA, BEN]);
    assert_ne!(anas, bens);
    assert_eq!(fleets([BEN, ANA]), [anas, bens]);
}

#[test]
fn a_wrong_placement_is_refused_with_its_reason() {
    let mut game = start(json!({}), 2, 0);
    for action in ["place cruiser A2 D2", "place escort A5 B5", "place escort A6 B6"] {
        play(&mut game, ANA, action);
    }
    for (action, why) in [
        ("place carrier E1 I1", "I1 is off the grid, which runs from A1 to H8"),
        ("place carrier A1 D1", "the carrier has length 5, not 4"),
        ("place carrier D1 D5", "that overlaps the cruiser"),
        ("place cruiser A8 D8", "the cruiser is already placed"),
        ("place escort A8 B8", "every escort is already placed"),
        ("place ship6 A8 F8", "this fleet has no ship6"),
        ("fire A1", "no one fires until both fleets are ready"),
    ] {
        assert_eq!(refusal(&mut game, ANA, action), why);
    }
    play(&mut game, ANA, "place auto");
    assert_eq!(refusal(&mut game, ANA, "place auto"), "your fleet is already placed");
}

#[test]
fn a_placement_that_leaves_the_carrier_no_room_is_refused() {
    let mut game = start(json!({}), 2, 0);
    for ship in ["cruiser D1 D4", "frigate A4 C4", "submarine F4 H4", "escort E5 E6"] {
        play(&mut game, ANA, &format!("place {ship}"));
    }
    let why = refusal(&mut game, ANA, "place escort E7 E8");
    assert_eq!(why, "that leaves no room for the rest of the fleet");
}

#[test]
fn a_shot_misses_hits_or_sinks_and_always_passes_the_turn() {
    let mut game = firing(json!({}));
    let told = ["H8", "A5", "B5"].map(|cell| json!(exchange_shots(&mut game, cell)));
    assert_eq!(
        json!(told),
        json!([
            { "type": "miss", "seat": 0, "cell": [7, 7] },
            { "type": "hit", "seat": 0, "cell": [4, 0] },
            { "type": "sunk", "seat": 0, "cell": [4, 1], "ship": "escort", "berth": [[4, 0], [4, 1]] },
        ])
    );
}

#[test]
fn a_wrong_shot_is_refused_with_its_reason() {
    let mut game = firing(json!({}));
    exchange_shots(&mut game, "A1");
    assert_eq!(refusal(&mut game, ANA, "fire A1"), "A1 has already been shot");
    assert_eq!(refusal(&mut game, ANA, "fire A9"), "A9 is off the grid, which runs from A1 to H8");
    assert_eq!(refusal(&mut game, BEN, "fire A2"), "it is not your turn");
    game.retire(BEN);
    assert_eq!(refusal(&mut game, ANA, "fire A2"), "the match is over");
}

#[test]
fn sinking_the_last_ship_wins_and_the_score_is_the_shots() {
    let mut game = firing(json!({}));
    exchange_shots(&mut game, "A1 B1 C1 D1 E1 A2 B2 C2 D2 A3 B3 C3 A4 B4 C4 A5 B5 A6");
    assert_eq!(game.standings(), None);
    play(&mut game, ANA, "fire B6");
    assert_eq!(results(&game), [(Verdict::Win, 19), (Verdict::Loss, 18)]);
}

#[test]
fn whoever_fires_first_passes_the_turn_to_the_other() {
    for (quick, slow) in [(ANA, BEN), (BEN, ANA)] {
        let mut game = firing(json!({ "opening": "first-to-fire" }));
        assert_eq!(game.to_act(), Seats::from(ANA).with(BEN));
        play(&mut game, quick, "fire A1");
        assert_eq!(game.to_act(), slow.into());
        play(&mut game, slow, "fire A1");
        assert_eq!(game.to_act(), quick.into());
    }
}

#[test]
fn three_shots_at_one_cell_are_one_hit() {
    let mut game = firing(json!({ "repeat_shots": true }));
    assert!(matches!(exchange_shots(&mut game, "A3"), Event::Hit { .. }));
    assert!(matches!(exchange_shots(&mut game, "A3 A3"), Event::Repeat { .. }));
    let view = view(&game, ANA);
    assert_eq!((view.board(BEN).count(Mark::Hit), view.afloat(BEN).count()), (1, 6));
}

#[test]
fn repeated_shots_draw_after_twice_as_many_rounds_as_cells() {
    for order in [[ANA, BEN], [BEN, ANA]] {
        let mut game = firing(json!({ "repeat_shots": true, "opening": "first-to-fire" }));
        for seat in order.repeat(128) {
            play(&mut game, seat, "fire A1");
        }
        assert_eq!(results(&game), [(Verdict::Draw, 128); 2]);
    }
    let mut practice = start(json!({ "repeat_shots": true }), 1, 0);
    for _ in 0..128 {
        play(&mut practice, ANA, "fire A1");
    }
    assert_eq!(results(&practice), [(Verdict::Draw, 128)]);
}

#[test]
fn retiring_loses_even_while_placing() {
    let mut game = start(json!({}), 2, 0);
    play(&mut game, ANA, "place auto");
    play(&mut game, BEN, "place escort A1 A2");
    assert!(game.retire(ANA).ends_turn());
    assert_eq!(results(&game), [(Verdict::Loss, 0), (Verdict::Win, 0)]);
    assert_eq!(game.view(Viewer::Spectator).board(BEN).count(Mark::Ship), 2);
}

#[test]
fn practice_has_no_placing_and_is_won_or_given_up() {
    let mut game = start(json!({}), 1, 3);
    assert_eq!(refusal(&mut game, ANA, "place auto"), "there is nothing to place in practice");
    let mut given_up = game.clone();
    given_up.retire(ANA);
    assert_eq!(results(&given_up), [(Verdict::Loss, 0)]);

    for cell in view(&given_up, ANA).board(ANA).cells_with(Mark::Ship) {
        game.apply(ANA, &Action::Fire(cell)).unwrap();
    }
    assert_eq!(results(&game), [(Verdict::Win, 19)]);
}
