use std::collections::BTreeSet;
use std::sync::atomic::Ordering;

use serde_json::{Value, json};

use super::expert::Settings;
use super::{Expert, Greedy, Random};
use crate::games::battleship::testing::*;
use crate::games::battleship::{Action, Battleship, Mark, Phase};
use crate::model::{Agent, Context, Game, Rng, Verdict};

fn expert() -> Expert {
    Expert::new(Settings::default()).unwrap()
}

/// Lets `agent` play every seat until a fleet is sunk, and gives its actions.
fn play_out(agent: &mut dyn Agent<Battleship>, mut game: Battleship, seed: u64) -> Vec<Action> {
    let mut context = Context::new(Rng::new(seed));
    let mut actions = Vec::new();
    while let Some(seat) = game.to_act().iter().next() {
        let action = agent.act(&view(&game, seat), &mut context);
        game.apply(seat, &action).unwrap();
        actions.push(action);
    }
    assert!(game.standings().unwrap().as_slice().iter().any(|it| it.result == Verdict::Win));
    actions
}

/// What `agent` does for Ana, over many random streams.
fn choices(agent: &mut dyn Agent<Battleship>, game: &Battleship) -> Vec<String> {
    let choose = |seed| agent.act(&view(game, ANA), &mut Context::new(Rng::new(seed))).to_string();
    (0..60).map(choose).collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn agents_play_legally_under_any_options() {
    let hurried = Expert::new(Settings { lookahead: 0, work: 1, stealth: 64 }).unwrap();
    let agents: [&mut dyn Agent<Battleship>; 4] =
        [&mut Random, &mut Greedy, &mut expert(), &mut { hurried }];
    for agent in agents {
        for changes in [
            json!({}),
            json!({ "size": 5, "sunk_reveals": "name", "opening": "first-to-fire" }),
            json!({ "size": 2, "fleet": [1], "repeat_shots": true }),
            json!({ "size": 13, "fleet": [13, 13, 9, 7, 3, 3, 3, 2, 1, 1], "sunk_reveals": "name" }),
        ] {
            for (seats, seed) in [(1, 0), (2, 1), (2, 2)] {
                play_out(agent, start(changes.clone(), seats, seed), seed);
            }
        }
    }
}

#[test]
fn agents_handle_forged_views() {
    let agents: [&mut dyn Agent<Battleship>; 3] = [&mut Random, &mut Greedy, &mut expert()];
    let views = forged_views();
    for agent in agents {
        for view in views.iter().filter(|view| !Battleship::legal(view).is_empty()) {
            let action = agent.act(view, &mut Context::new(Rng::new(0)));
            assert_eq!(matches!(action, Action::Fire(_)), view.phase() == Phase::Firing);
        }
    }
}

#[test]
fn each_agent_needs_fewer_shots_than_the_one_before() {
    let shots = |agent: &mut dyn Agent<Battleship>, changes: &Value| -> usize {
        (0..100).map(|seed| play_out(agent, start(changes.clone(), 1, seed), !seed).len()).sum()
    };
    for changes in [json!({}), json!({ "sunk_reveals": "name" })] {
        let greedy = shots(&mut Greedy, &changes);
        assert!(shots(&mut Random, &changes) > greedy && greedy > shots(&mut expert(), &changes));
    }
}

#[test]
fn greedy_hunts_on_a_checkerboard_and_follows_a_line() {
    let mut game = firing(json!({}));
    for choice in choices(&mut Greedy, &game) {
        assert!(matches!(choice.parse(), Ok(Action::Fire(at)) if (at.row + at.col) % 2 == 0));
    }
    exchange_shots(&mut game, "B1");
    assert_eq!(choices(&mut Greedy, &game), ["fire A1", "fire B2", "fire C1"]);
    exchange_shots(&mut game, "C1");
    assert_eq!(choices(&mut Greedy, &game), ["fire A1", "fire D1"]);
}

#[test]
fn expert_infers_the_cells_of_a_ship_sunk_by_name() {
    let mut game = firing(json!({ "sunk_reveals": "name" }));
    // The escort sinks on B5 before B4 is hit, and B6 is not hit, so it must lie on A5 too.
    exchange_shots(&mut game, "A5 B5 B4 B3 B2 B1 A4 A3 A2 A1 C1 C2 C3 C4 D1 D2");
    assert_eq!(choices(&mut expert(), &game), ["fire E1"]);
}

#[test]
fn expert_is_deterministic_for_a_given_rng() {
    let actions = |seed| play_out(&mut expert(), start(json!({}), 2, 0), seed);
    assert_eq!(actions(1), actions(1));
    assert_ne!(actions(1), actions(2));
}

#[test]
fn expert_favours_the_edge_but_may_place_anywhere() {
    let mut ships_on = [0; 64];
    for seed in 0..300 {
        let (mut game, mut context) = (start(json!({}), 2, 0), Context::new(Rng::new(seed)));
        while game.to_act().contains(ANA) {
            game.apply(ANA, &expert().act(&view(&game, ANA), &mut context)).unwrap();
        }
        let view = view(&game, ANA);
        for cell in view.board(ANA).cells_with(Mark::Ship) {
            ships_on[view.board(ANA).extent().index(cell)] += 1;
        }
    }
    let in_row = |row: usize| ships_on[row * 8..][..8].iter().sum::<u32>();
    assert!(in_row(0) > in_row(3), "{ships_on:?}");
    assert!(ships_on.iter().all(|count| (1..250).contains(count)), "{ships_on:?}");
}

#[test]
fn expert_still_fires_when_told_to_stop() {
    let mut context = Context::new(Rng::new(0));
    context.stop_flag().store(true, Ordering::Relaxed);
    let mut game = firing(json!({}));
    for cells in ["H8", "A1"] {
        exchange_shots(&mut game, cells);
        let view = view(&game, ANA);
        assert_eq!(Battleship::check(&view, &expert().act(&view, &mut context)), Ok(()));
    }
}

#[test]
fn expert_settings_have_limits() {
    let why = Expert::new(Settings { stealth: 0, ..Settings::default() }).err().unwrap();
    assert_eq!(why.to_string(), "`stealth` must be from 1 to 64, not 0");
}
