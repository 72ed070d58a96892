//! What a release stored or said must keep working. These files are never made again.

use std::collections::HashMap;
use std::fs;

use serde_json::{Value, json};

use crate::support::{Client, Home};

const TESTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests");

#[test]
fn recorded_journals_verify_and_their_first_halves_resume() {
    let mut games = Vec::new();
    for journal in
        fs::read_dir(format!("{TESTS}/journals")).unwrap().map(|entry| entry.unwrap().path())
    {
        let home = Home::new();
        let result = home.run(&format!("replay '{}' --verify --json", journal.display())).json();
        assert!(result["outcome"].is_array());
        games.push(result["game"].clone());

        let text = fs::read_to_string(&journal).unwrap();
        let half: String =
            text.split_inclusive('\n').take(text.lines().count().div_ceil(2)).collect();
        home.write("half.jsonl", &half);
        let seats = " --seat greedy".repeat(result["players"].as_array().unwrap().len());
        let resumed =
            home.run(&format!("resume half.jsonl{seats} --listen 127.0.0.1:0 --json")).json();
        assert!(
            resumed["outcome"].is_array()
                && fs::read_to_string(home.path("half.jsonl")).unwrap().starts_with(&half)
        );
    }
    for game in ["naval-war", "battleship", "minesweeper", "dungeon"] {
        assert!(games.contains(&json!(game)), "{game}");
    }
}

#[test]
fn a_recorded_tournament_goes_on() {
    let home = Home::new();
    home.shell(r#"cp -r "$ROOT/tests/tournament" results"#);
    let done =
        home.run("arena battleship --agent random --agent greedy --games 8 --out results --json");
    assert!(done.err.contains("4 are played already"), "{}", done.err);
    assert_eq!(done.json()["games"], 8);
}

#[test]
fn a_tournament_from_before_an_option_was_added_goes_on() {
    let home = Home::new();
    let arena = "arena naval-war --agent greedy --agent greedy --agent random --games 2 --out results --json";
    let games = home.run(arena).json()["games"].clone();
    let path = home.path("results/tournament.json");
    let mut saved: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    for added in ["stalemate_rounds", "home_waters", "nets_hold"] {
        saved["options"].as_object_mut().unwrap().remove(added).unwrap();
    }
    fs::write(&path, saved.to_string()).unwrap();
    assert_eq!(home.run(arena).json()["games"], games);
    let changed = home.run(&format!("{arena} --set nets_hold=true"));
    assert!(changed.err.contains("differs in its options"), "{}", changed.err);
}

#[test]
fn a_recorded_folder_keeps_its_tuned_agents_forfeits_and_withdrawal() {
    let home = Home::new();
    home.shell(r#"cp -r "$ROOT/tests/ladder/mixed/." ."#);
    let arena = "arena battleship --set size=5 --set fleet=[2] --agent ./tuned --tune tuned.depth=1,2 \
                 --agents class --out out --replays 0 --json";
    let done = home.run(arena);
    assert!(!done.err.contains("Trying"), "{}", done.err);
    let result = done.json();
    assert_eq!((&result["played"], &result["games"]), (&json!(0), &json!(12)));
    assert!(result["skipped"][0]["reason"].as_str().unwrap().starts_with("withdrawn"));
    let agents = result["agents"].as_array().unwrap().iter();
    let agents: Vec<_> =
        agents.map(|it| json!([it["name"], it["version"], it["forfeits"]])).collect();
    let recorded = [
        json!(["tuned[depth=1]", "12fb8092ff23d32edcbe5cd9b8d54cd8", 0]),
        json!(["tuned[depth=2]", "368ac67c8a5d9d50d570bd575b0ecab2", 0]),
        json!(["crash", "80a267f818807cf00d93001e6c97ec91", 6]),
        json!(["loose", "6215c3ca54861caed9a93b1cdf733179", 0]),
    ];
    assert_eq!(agents, recorded);
}

#[test]
fn a_recorded_exchange_of_protocol_1_goes_the_same_way() {
    replay_exchange("protocol-1.jsonl");
}

#[test]
fn a_recorded_exchange_of_words_private_matches_rematches_and_hints_goes_the_same_way() {
    replay_exchange("protocol-1-additions.jsonl");
}

/// Each line of the file starts a `host`, or has a client `say` or `hear` a message. What it says goes
/// out as the recorded `frame`, unless it holds a name such as `$match`, which stands for whatever
/// the host first gave in its place. `$any` is a value that may change, such as a message's wording.
fn replay_exchange(file: &str) {
    let (mut host, mut clients, mut names) = (None, HashMap::new(), HashMap::new());
    for line in fs::read_to_string(format!("{TESTS}/{file}")).unwrap().lines() {
        let step: Value = serde_json::from_str(line).unwrap();
        if let Some(command) = step["host"].as_str() {
            let home = Home::new();
            (host, clients, names) =
                (Some((home.host(command), home)), HashMap::new(), HashMap::new());
            continue;
        }
        let ((_, address), _) = host.as_ref().unwrap();
        let client =
            clients.entry(step["client"].to_string()).or_insert_with(|| Client::connect(address));
        if let Some(frame) = step["frame"].as_str() {
            client.write(&hex::decode(frame).unwrap());
        } else if let Some(message) = step["say"].as_object() {
            let named = |(key, value): (&String, &Value)| {
                (key.clone(), names.get(&value.to_string()).unwrap_or(value).clone())
            };
            client.send(message.iter().map(named).collect());
        } else {
            let heard = client.until(|message| message["type"] != "ping");
            assert!(covers(&heard, &step["hear"], &mut names), "{line}\nis now\n{heard}");
        }
    }
}

/// Whether `now` has all that was `recorded`. Maps may have grown, but a field that was null must stay.
fn covers(now: &Value, recorded: &Value, names: &mut HashMap<String, Value>) -> bool {
    match (now, recorded) {
        (Value::Object(now), Value::Object(fields)) => fields
            .iter()
            .all(|(key, field)| now.get(key).is_some_and(|now| covers(now, field, names))),
        (Value::Array(now), Value::Array(items)) => {
            now.len() == items.len()
                && now.iter().zip(items).all(|(now, item)| covers(now, item, names))
        }
        (_, Value::String(any)) if any == "$any" => !now.is_null(),
        (Value::String(_), Value::String(name)) if name.starts_with('$') => {
            names.entry(recorded.to_string()).or_insert_with(|| now.clone()) == now
        }
        _ => now == recorded,
    }
}
