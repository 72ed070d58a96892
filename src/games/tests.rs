//! What is checked for each bundled game.

use std::collections::HashSet;
use std::fmt::Debug;
use std::future::pending;
use std::hash::Hash;

use itertools::Itertools;
use serde_json::{Value, json};

use super::{battleship, catalog, dungeon, minesweeper, naval_war};
use crate::config::SeatConfig;
use crate::engine::{LaunchOptions, Lineup, PreparedMatch, Timeline};
use crate::journal::{Hosting, Journal, Mode, ParsedJournal};
use crate::model::{Game, Seed, Viewer};
use crate::runtime::{
    Absence, JoinKind, JoinMatch, Lockstep, MatchPolicy, Order, Subscription, ToPlayer, Update,
    channel,
};

/// Fails unless `draw` gives each of `all`, and nothing else, about equally often.
#[track_caller]
pub fn assert_uniform<T: Eq + Hash + Debug>(all: &[T], draw: impl FnMut() -> T) {
    let expected = (4000 / all.len()).max(20);
    let counts = std::iter::repeat_with(draw).take(expected * all.len()).counts();
    assert_eq!(counts.keys().collect::<HashSet<_>>(), all.iter().collect());
    let squares = counts.values().map(|&count| count.abs_diff(expected).pow(2) as f64);
    let (chi_square, freedom) = (squares.sum::<f64>() / expected as f64, all.len() as f64 - 1.0);
    let limit = freedom + 5.0 * (2.0 * freedom).sqrt();
    assert!(chi_square <= limit, "χ² is {chi_square} over {} layouts", all.len());
}

fn to_json<G: Game>(update: &Update) -> Value {
    let Update { observation, to_act, actions, .. } = update;
    json!([observation.view::<G>(), observation.events::<G>(), to_act, actions])
}

async fn check_replay<G: Game>(options: Value) {
    let catalog = catalog();
    let game = catalog.games.get(G::NAME).unwrap();
    let lineup = Lineup::of(vec![SeatConfig::named("greedy"); game.default_seats.len()]);
    let prepared = PreparedMatch::new(game, &options.into(), Seed(1), &lineup).unwrap();
    let hosting = Hosting { lockstep: true, ..Hosting::offline(Mode::Arena) };
    let journal = Some(Journal::in_memory(prepared.header(hosting), &prepared.seats));
    let policy = MatchPolicy {
        order: Order::Seat,
        absence: Absence::Claimable,
        pace: None,
        lockstep: Lockstep::Always,
        fill_timeout: None,
    };
    let (player, mut inbox) = channel();
    let people = vec![JoinMatch { player, kind: JoinKind::Watch, subscription: Subscription::All }];
    let options = LaunchOptions {
        policy,
        journal,
        owner: None,
        pool: None,
        children: &[],
        start_gate: None,
        people,
    };
    let report = prepared.launch(options).0.run_until(pending::<()>()).await.unwrap();
    let mut live = Vec::new();
    while let Some(message) = inbox.recv().await {
        if let ToPlayer::Update(update) = message {
            live.push(to_json::<G>(&update));
        }
    }

    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, report.transcript.unwrap()).unwrap();
    let journal = ParsedJournal::read(file.path()).unwrap();
    let timeline = Timeline::load(game, &journal).unwrap();
    assert_eq!(timeline.last_step + 1, live.len(), "{}", G::NAME);
    for first in [0, live.len() / 2, timeline.last_step] {
        let steps = timeline.steps_from(first, Viewer::Spectator).unwrap();
        let replayed: Vec<_> = steps.map(|step| to_json::<G>(&step.unwrap().update)).collect();
        assert!(replayed == live[first..], "{} differs from step {first}", G::NAME);
    }
}

#[actix::test]
async fn a_timeline_has_the_updates_that_a_live_spectator_was_sent() {
    check_replay::<naval_war::NavalWar>(Value::Null).await;
    check_replay::<battleship::Battleship>(Value::Null).await;
    check_replay::<minesweeper::Minesweeper>(Value::Null).await;
    check_replay::<dungeon::Dungeon>(json!({"max_ticks": 300})).await;
}
