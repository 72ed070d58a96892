use itertools::Itertools;

use super::*;

const D: Key = Key::Char('d');
const W: Key = Key::Char('w');

/// The presses of a key that is held, on a terminal that repeats it after half a second.
fn held(key: Key, from: u32, to: u32) -> Vec<(u32, Input)> {
    [from].into_iter().chain(from + 20..to).map(|tick| (tick, Input::Press(key))).collect()
}

fn tap(key: Key, tick: u32) -> Vec<(u32, Input)> {
    held(key, tick, tick)
}

/// Each change of the action over 200 ticks.
fn changes(inputs: &[Vec<(u32, Input)>]) -> String {
    let mut controls = Controls::default();
    let actions = (0..200).map(|now| {
        for (_, input) in inputs.iter().flatten().filter(|(tick, _)| *tick == now) {
            assert!(controls.handle_input(*input, now));
        }
        (now, controls.action(now))
    });
    let changes = actions.dedup_by(|a, b| a.1 == b.1);
    changes.map(|(now, action)| action.to_string().replace("steer", &now.to_string())).join(", ")
}

#[test]
fn a_tap_walks_one_tile_and_a_held_key_stops_soon_after_it_is_let_go() {
    assert_eq!(changes(&[tap(Key::Char('Q'), 0)]), "0 w -, 11 - -");
    assert_eq!(changes(&[held(D, 0, 60)]), "0 e -, 11 - -, 20 e -, 63 - -");
}

#[test]
fn walking_and_firing_both_continue_whichever_key_came_last() {
    let walk_first = [held(D, 0, 40), held(Key::Up, 40, 100)];
    assert_eq!(changes(&walk_first), "0 e -, 11 - -, 20 e -, 40 e n, 103 - n");
    let fire_first = [held(Key::Up, 0, 40), held(D, 40, 100), tap(Key::Char(' '), 150)];
    assert_eq!(changes(&fire_first), "0 - n, 40 e n, 51 - n, 60 e n, 103 - n, 150 - -");
}

#[test]
fn a_held_fire_key_extends_a_walk_tap_only_if_pressed_together() {
    assert_eq!(changes(&[tap(D, 0), held(Key::Up, 8, 100)]), "0 e -, 8 e n, 11 - n");
    assert_eq!(
        changes(&[tap(D, 0), held(Key::Up, 1, 100)]),
        "0 e -, 1 e n, 11 - n, 22 e n, 103 - n"
    );
    assert_eq!(changes(&[tap(D, 0), held(Key::Up, 30, 100)]), "0 e -, 11 - -, 30 - n");
}

#[test]
fn two_keys_at_once_are_a_diagonal_and_one_after_the_other_a_turn() {
    assert_eq!(changes(&[tap(W, 0), held(D, 1, 50)]), "0 n -, 1 ne -, 12 - -, 21 ne -, 53 - -");
    assert_eq!(changes(&[tap(W, 0), tap(D, 8)]), "0 n -, 8 e -, 19 - -");
}

#[test]
fn releases_are_followed_exactly() {
    let stroke = |key, from, to| vec![(from, Input::Press(key)), (to, Input::Release(key))];
    let inputs = [
        stroke(D, 0, 0),
        stroke(Key::Up, 2, 3),
        stroke(D, 10, 90),
        stroke(W, 30, 50),
        stroke(Key::Left, 40, 70),
    ];
    assert_eq!(
        changes(&inputs),
        "0 e -, 1 - -, 2 - n, 3 - -, 10 e -, 30 ne -, 40 ne w, 50 e w, 70 e -, 90 - -"
    );
}
