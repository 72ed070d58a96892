mod growth;
mod questions;
mod site;
mod tournaments;
mod watch;
#[cfg(all(feature = "nats", target_os = "linux"))]
mod workers;

use std::collections::HashSet;
use std::fs;

use serde_json::Value;

use crate::support::Home;

const STARTER: &str = include_str!("../../../agents/starter/bot.py");
/// The smallest Battleship, which is over in a few moves.
const SMALL: &str = "arena battleship --set size=5 --set fleet=[2]";

fn column(result: &Value, field: &str) -> Vec<Value> {
    result["agents"].as_array().unwrap().iter().map(|agent| agent[field].clone()).collect()
}

/// Without the number of matches that this one run has played.
fn standings(mut result: Value) -> Value {
    result["played"].take();
    result
}

fn rows(home: &Home, name: &str) -> Vec<csv::StringRecord> {
    csv::Reader::from_path(home.path(name)).unwrap().records().map(Result::unwrap).collect()
}

/// Writes an agent's folder, whose program runs `code` to choose among the `legal` actions.
fn python_agent(home: &Home, folder: &str, code: &str) {
    home.write(&format!("{folder}/bot.py"), STARTER.replace("return rng.choice(legal)", code));
    home.write(&format!("{folder}/agent.toml"), "command = 'python3 -S bot.py'\n");
}

#[track_caller]
fn assert_holds_each_match_once(home: &Home, folder: &str, matches: usize) {
    let rows = rows(home, &format!("{folder}/matches.csv"));
    let numbers: HashSet<_> = rows.iter().map(|row| &row[0]).collect();
    let journals = fs::read_dir(home.path(folder).join("journals")).unwrap().count();
    assert_eq!([rows.len(), numbers.len(), journals], [matches; 3]);
}
