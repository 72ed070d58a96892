use serde_json::json;

use crate::games::battleship::testing::*;
use crate::games::battleship::{Battleship, Mark, View};
use crate::model::{Game, Viewer};

#[test]
fn a_view_serializes_with_these_fields() {
    let mut game = start(json!({ "size": 4, "fleet": [3, 2] }), 2, 0);
    play(&mut game, ANA, "place escort A1 A2");
    assert_eq!(json!(view(&game, ANA))["placed"], json!([null, [[0, 0], [1, 0]]]));
    play(&mut game, ANA, "place frigate B4 D4");
    play(&mut game, BEN, "place escort A1 B1");
    play(&mut game, BEN, "place frigate D1 D3");
    exchange_shots(&mut game, "A1 B1");
    assert_eq!(
        json!(view(&game, ANA)),
        json!({
            "phase": "firing", "seat": 0, "to_act": [0], "ready": [true, true],
            "boards": [["xo..", "S...", "....", ".SSS"], ["##..", "....", "....", "...."]],
            "fleet": [3, 2], "sunk": [[], [1]], "last": [[0, 1], [0, 1]],
        })
    );
}

#[test]
fn a_named_sinking_marks_one_cell_and_keeps_the_order_of_hits() {
    let mut game = firing(json!({ "sunk_reveals": "name" }));
    exchange_shots(&mut game, "B5 H8 A5");
    let seen = json!(view(&game, ANA));
    assert_eq!([&seen["boards"][0][4], &seen["boards"][1][4]], ["##......", "#x......"]);
    assert_eq!(seen["hits"][1], json!([{ "cell": [4, 1] }, { "cell": [4, 0], "sunk": "escort" }]));
}

/// All that `viewer` is sent while Ana sinks Ben's first escort and hits his carrier.
fn bytes_sent(reveals: &str, bens_fleet: &[&str], seed: u64, viewer: Viewer) -> Vec<u8> {
    let mut game = start(json!({ "sunk_reveals": reveals }), 2, seed);
    let mut script: Vec<_> = IN_ROWS.iter().map(|&action| (ANA, action)).collect();
    script.extend(bens_fleet.iter().map(|&action| (BEN, action)));
    for shot in ["fire A1", "fire B1", "fire A2", "fire B2"] {
        script.extend([(ANA, shot), (BEN, shot)]);
    }
    let mut bytes = Vec::new();
    for (seat, action) in script {
        let event = play(&mut game, seat, action);
        rmp_serde::encode::write_named(&mut bytes, &(event, game.view(viewer))).unwrap();
    }
    bytes
}

#[test]
fn hidden_ships_and_the_seed_change_no_byte_sent_to_others() {
    let one = ["place escort A1 A2", "place cruiser B1 B4", "place frigate H1 H3", "place auto"];
    let other = ["place escort A1 A2", "place cruiser B1 B4", "place frigate C8 E8", "place auto"];
    for reveals in ["cells", "name"] {
        for viewer in Viewer::all(2) {
            let is_same =
                bytes_sent(reveals, &one, 1, viewer) == bytes_sent(reveals, &other, 2, viewer);
            assert_eq!(is_same, viewer != Viewer::Seat(BEN), "{reveals}, {viewer:?}");
        }
    }
}

#[test]
fn a_name_only_sinking_does_not_reveal_the_ships_cells() {
    let down = ["place escort B1 B2", "place cruiser A1 A4", "place auto"];
    let across = ["place escort A2 B2", "place cruiser A1 D1", "place auto"];
    for viewer in [Viewer::Seat(ANA), Viewer::Spectator] {
        assert_eq!(bytes_sent("name", &down, 1, viewer), bytes_sent("name", &across, 2, viewer));
        assert_ne!(bytes_sent("cells", &down, 1, viewer), bytes_sent("cells", &across, 2, viewer));
    }
}

#[test]
fn ships_show_only_to_their_owner_until_the_end() {
    for seats in [1, 2] {
        let mut game = if seats == 1 { start(json!({}), 1, 0) } else { firing(json!({})) };
        let shown = |game: &Battleship, viewer| -> usize {
            game.view(viewer).0.boards.iter().map(|board| board.count(Mark::Ship)).sum()
        };
        assert_eq!(shown(&game, Viewer::Seat(ANA)), 19 * (seats - 1));
        assert_eq!(shown(&game, Viewer::Spectator), 0);
        game.retire(ANA);
        assert!(Viewer::all(seats).all(|viewer| shown(&game, viewer) == 19 * seats));
    }
}

#[test]
fn an_impossible_view_fails_to_deserialize() {
    let honest = json!(view(&start(json!({}), 2, 0), ANA));
    let far = json!([[0, 251], [0, 255]]);
    for (key, value) in [
        ("boards", json!([])),
        ("boards", json!([["."], ["..", ".."]])),
        ("boards", json!([["é", ".."], ["..", ".."]])),
        ("seat", json!(2)),
        ("to_act", json!([5])),
        ("ready", json!([true])),
        ("fleet", json!([8, 8, 8, 8, 8, 8])),
        ("sunk", json!([[], [200]])),
        ("placed", json!([null])),
        ("placed", json!([far, null, null, null, null, null])),
        ("hits", json!([[], [{ "cell": [9, 9] }]])),
    ] {
        let mut forged = honest.clone();
        forged[key] = value;
        assert!(serde_json::from_value::<View>(forged.clone()).is_err(), "{forged}");
    }
}

#[test]
fn legal_and_check_agree_on_forged_views() {
    for view in forged_views() {
        let legal = Battleship::legal(&view);
        for action in ["fire A1", "fire Z26", "place auto", "place escort A1 B1"] {
            let action = action.parse().unwrap();
            assert_eq!(
                Battleship::check(&view, &action).is_ok(),
                legal.contains(&action),
                "{view:?}"
            );
        }
    }
}
