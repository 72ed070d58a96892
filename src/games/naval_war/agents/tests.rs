use std::collections::BTreeMap;
use std::sync::atomic::Ordering;

use super::expert::Settings;
use super::*;
use crate::games::naval_war::testing::*;
use crate::games::naval_war::{Action, NavalWar, Options, Role, ShipId, presets};
use crate::model::{Agent, Context, Game, Rng};

type Team = Box<dyn Agent<NavalWar>>;

fn expert(iterations: usize) -> Expert {
    Expert::new(Settings { iterations }).unwrap()
}

fn choice(mut agent: impl Agent<NavalWar>, game: &NavalWar, seed: u64) -> String {
    agent.act(&game.current_view(), &mut Context::new(Rng::new(seed))).to_string()
}

/// Plays a whole match, in which every action must be legal.
fn play_out(options: &Options, mut teams: [Team; 3], seed: u64) -> (NavalWar, Vec<Action>) {
    let mut game = NavalWar::new(options, 3, Rng::new(seed)).unwrap();
    let mut context = Context::new(Rng::new(seed).fork(1));
    let mut actions = Vec::new();
    while let Some(seat) = game.position.turn {
        let action = teams[seat.index()].act(&game.current_view(), &mut context);
        game.apply(seat, &action).unwrap();
        actions.push(action);
    }
    (game, actions)
}

#[test]
fn agents_play_legally_never_end_early_and_repeat_with_their_seed() {
    let crowded = Options { size: 4, ..Options::default() };
    let fair = Options { max_rounds: 15, ..presets::fair() };
    for options in [Options::default(), Options { max_rounds: 15, ..variant() }, crowded, fair] {
        for seed in 0..3 {
            let actions = || {
                let mut teams: [Team; 3] =
                    [Box::new(Random), Box::new(Greedy), Box::new(expert(1))];
                teams.rotate_left(seed as usize);
                play_out(&options, teams, seed).1
            };
            let first = actions();
            assert!(!first.contains(&Action::End));
            assert_eq!(first, actions());
        }
    }
}

#[test]
fn among_three_greedy_teams_the_fair_preset_favours_no_seat_or_role() {
    const MATCHES: u64 = 600;
    let (mut by_seat, mut by_fishers) = ([0; 3], 0);
    for seed in 0..MATCHES {
        let teams: [Team; 3] = [Box::new(Greedy), Box::new(Greedy), Box::new(Greedy)];
        let end = play_out(&presets::fair(), teams, seed).0.position;
        if let [winner] = end.afloat().iter().collect::<Vec<_>>()[..] {
            by_seat[winner.index()] += 1;
            by_fishers += u64::from(end.roles[winner.index()] == Role::Fishers);
        }
    }
    let wins: u64 = by_seat.iter().sum();
    assert!(wins * 10 > MATCHES * 9, "{wins}");
    assert!(by_seat.iter().all(|won| (26..=41).contains(&(won * 100 / wins))), "{by_seat:?}");
    assert!((25..=42).contains(&(by_fishers * 100 / wins)), "{by_fishers} of {wins}");
}

#[test]
fn random_picks_the_kind_of_action_before_the_cell() {
    let game = battle(&[(11, 2, 2), (22, 2, 2)]);
    let mut kinds = BTreeMap::new();
    for seed in 0..600 {
        *kinds.entry(choice(Random, &game, seed)[..4].to_owned()).or_insert(0) += 1;
    }
    assert_eq!(kinds.len(), 3);
    assert!(kinds.values().all(|times| (150..250).contains(times)), "{kinds:?}");
}

#[test]
fn greedy_captures_then_attacks_then_repairs_then_closes_in() {
    let mut game =
        battle(&[(11, 0, 0), (12, 1, 1), (14, 0, 4), (31, 2, 2), (32, 4, 4), (33, 1, 1)]);
    game.set_hp(32, 5);
    game.end_turns_until(THIRD);
    for expected in ["fish 33", "attack 12 11", "repair 32", "move 31 1,3"] {
        assert_eq!(choice(Greedy, &game, 0), expected);
        game.play(expected);
    }
}

#[test]
fn greedy_targets_the_highest_attack_per_hit_needed() {
    let mut game = battle(&[(11, 1, 1), (21, 0, 0), (22, 0, 1), (31, 0, 2)]);
    assert_eq!(choice(Greedy, &game, 0), "attack 11 22", "75 in two blows beats 50 in two");
    game.set_hp(21, 50);
    assert_eq!(choice(Greedy, &game, 0), "attack 11 21", "50 in one blow beats 75 in two");
}

#[test]
fn greedy_places_trawlers_over_submarines() {
    let mut game = unplaced(&Options::default());
    game.position.ships.iter_mut().find(|ship| ship.id == ShipId(22)).unwrap().cell =
        Some([3, 1].into());
    assert!((0..10).all(|seed| choice(Greedy, &game, seed) == "place 3,1"));
}

#[test]
fn expert_sinks_the_ship_that_would_sink_it() {
    let game = battle(&[(12, 1, 1), (21, 4, 4), (22, 1, 2), (31, 0, 0)]);
    assert!((0..5).all(|seed| choice(expert(500), &game, seed) == "attack 12 22"));
}

#[test]
fn expert_beats_two_greedy_teams_more_often_than_not() {
    let wins = (0..12).filter(|&seed| {
        let teams: [Team; 3] = [Box::new(Greedy), Box::new(expert(100)), Box::new(Greedy)];
        play_out(&Options::default(), teams, seed).0.position.afloat() == SECOND.into()
    });
    assert!(wins.count() > 6);
}

#[test]
fn expert_gives_a_legal_action_without_searching_once_told_to_stop() {
    let view = battle(&[(11, 0, 0), (12, 0, 0), (21, 2, 2)]).current_view();
    let stopped = |iterations| {
        let mut context = Context::new(Rng::new(0));
        context.stop_flag().store(true, Ordering::Relaxed);
        (expert(iterations).act(&view, &mut context), context.rng().next_u64())
    };
    assert_eq!(stopped(1_000_000), stopped(1));
    assert_eq!(NavalWar::check(&view, &stopped(1).0), Ok(()));
}

#[test]
fn expert_refuses_iterations_past_their_limits() {
    let error = Expert::new(Settings { iterations: 0 }).err().unwrap();
    assert_eq!(error.to_string(), "`iterations` must be from 1 to 1000000, not 0");
}
