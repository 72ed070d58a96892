mod actions;
mod optional;
mod turns;

use serde_json::json;

use crate::games::naval_war::testing::*;
use crate::games::naval_war::{NavalWar, Options, Role, Ship, ShipId, Stats, View, presets};
use crate::model::{Game, Rng, conformance};

#[test]
fn random_play_passes_conformance() {
    let crowded = Options { size: 4, max_rounds: 3, ..Options::default() };
    let mut extreme = Options { size: 16, max_rounds: 2, ..variant() };
    extreme.destroyer = Stats { hp: 1000, attack: 1000, speed: 16 };
    extreme.submarine = Stats { hp: 1, attack: 1, speed: 1 };
    for options in [Options::default(), Options { max_rounds: 20, ..variant() }, crowded, extreme] {
        for seed in 0..4 {
            conformance::check::<NavalWar>(&options, 3, seed).unwrap();
        }
    }
}

#[test]
fn the_presets_pass_conformance() {
    let short = Options { stalemate_rounds: 1, ..presets::fair() };
    for options in [presets::fair(), presets::open_sea(), short] {
        for seed in 0..4 {
            conformance::check::<NavalWar>(&options, 3, seed).unwrap();
        }
    }
}

#[test]
fn any_one_seat_may_be_dealt_the_fishers() {
    let mut dealt = [0; 3];
    for seed in 0..60 {
        let roles = NavalWar::new(&Options::default(), 3, Rng::new(seed)).unwrap().position.roles;
        let fishers: Vec<_> = (0..3).filter(|&seat| roles[seat] == Role::Fishers).collect();
        assert_eq!(fishers.len(), 1);
        dealt[fishers[0]] += 1;
    }
    assert!(dealt.iter().all(|&times| times >= 10), "{dealt:?}");
}

#[test]
fn a_view_has_the_documented_fields() {
    let mut game = unplaced(&Options::default());
    game.play("place 1,2");
    let view = json!(game.current_view());
    assert_eq!(
        [&view["size"], &view["round"], &view["phase"]],
        [&json!(5), &json!(0), &json!("placing")]
    );
    assert_eq!(view["ships"][0]["cell"], json!(null));
    assert_eq!(
        view["ships"][10],
        json!({"id": 31, "seat": 2, "kind": "trawler", "cell": [1, 2], "hp": 25, "acted": false})
    );
}

#[test]
fn a_view_with_too_many_ships_or_a_repeated_id_is_rejected() {
    let view = unplaced(&Options::default()).current_view();
    let (mut crowded, mut repeated) = (view.clone(), view);
    crowded.ships.push(Ship { id: ShipId(99), ..crowded.ships[0] });
    repeated.ships[1].id = repeated.ships[0].id;
    for view in [crowded, repeated] {
        let error = serde_json::from_value::<View>(json!(view)).unwrap_err();
        assert_eq!(
            error.to_string(),
            "expected at most 15 ships, sorted by id, with no duplicates"
        );
    }
}
