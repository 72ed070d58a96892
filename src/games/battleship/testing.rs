//! Positions and shorthands that the tests share.

use serde_json::{Value, json};

use super::{Battleship, Event, Options, View};
use crate::model::{Game, Rng, Seat, Viewer};

pub const ANA: Seat = Seat::new(0);
pub const BEN: Seat = Seat::new(1);

/// The standard fleet against the left edge, a ship to a row.
pub const IN_ROWS: [&str; 6] = [
    "place carrier A1 E1",
    "place cruiser A2 D2",
    "place frigate A3 C3",
    "place submarine A4 C4",
    "place escort A5 B5",
    "place escort A6 B6",
];

/// The default options, overridden by `changes`.
pub fn options(changes: Value) -> Options {
    let mut options = serde_json::to_value(Options::default()).unwrap();
    for (key, value) in changes.as_object().unwrap() {
        options[key] = value.clone();
    }
    serde_json::from_value(options).unwrap()
}

pub fn start(changes: Value, seats: usize, seed: u64) -> Battleship {
    Battleship::new(&options(changes), seats, Rng::new(seed)).unwrap()
}

/// A match in which both fleets lie [`IN_ROWS`].
pub fn firing(changes: Value) -> Battleship {
    let mut game = start(changes, 2, 0);
    for action in IN_ROWS {
        play(&mut game, ANA, action);
        play(&mut game, BEN, action);
    }
    game
}

pub fn view(game: &Battleship, seat: Seat) -> View {
    game.view(Viewer::Seat(seat))
}

/// Plays an action that must be accepted, and gives its one event, which is for everyone.
#[track_caller]
pub fn play(game: &mut Battleship, seat: Seat, action: &str) -> Event {
    let step = game.apply(seat, &action.parse().unwrap()).unwrap();
    let events: Vec<_> = step.events_for(Viewer::Spectator).copied().collect();
    assert!(step.is_public() && events.len() == 1);
    events[0]
}

/// Ana and then Ben fire at each of `cells`. Gives the event of Ana's last shot.
#[track_caller]
pub fn exchange_shots(game: &mut Battleship, cells: &str) -> Event {
    let round = |cell| [ANA, BEN].map(|seat| play(game, seat, &format!("fire {cell}")))[0];
    cells.split(' ').map(round).collect::<Vec<_>>().pop().unwrap()
}

/// The reason for which `apply` and `check` both refuse an action.
#[track_caller]
pub fn refusal(game: &mut Battleship, seat: Seat, action: &str) -> String {
    let (before, action) = (view(game, seat), action.parse().unwrap());
    let why = game.apply(seat, &action).unwrap_err();
    assert_eq!(Battleship::check(&before, &action), Err(why.clone()));
    assert!(!Battleship::legal(&before).contains(&action));
    assert_eq!(view(game, seat), before);
    why.to_string()
}

/// Views that deserialize but are inconsistent: each field comes from a different position.
pub fn forged_views() -> Vec<View> {
    let mut rng = Rng::new(0);
    let mut honest = Vec::new();
    for changes in [json!({}), json!({ "sunk_reveals": "name", "repeat_shots": true })] {
        let mut game = start(changes, 2, 0);
        while let Some(seat) = game.to_act().iter().next() {
            let action = *rng.choose(&Battleship::legal(&view(&game, seat))).unwrap();
            game.apply(seat, &action).unwrap();
            honest.extend(Viewer::all(2).map(|viewer| json!(game.view(viewer))));
        }
    }
    let by_phase: Vec<&[Value]> = honest.chunk_by(|a, b| a["phase"] == b["phase"]).collect();
    let keys = "phase seat to_act ready boards fleet sunk last placed rounds_left hits";
    let mut forge = || {
        let field = |key: &str| {
            let views = *rng.choose(&by_phase).unwrap();
            (key.to_owned(), rng.choose(views).unwrap()[key].clone())
        };
        serde_json::from_value(keys.split(' ').map(field).collect()).unwrap()
    };
    (0..400).map(|_| forge()).collect()
}
