//! Presets, in every place that takes one. Connect Four has them as a game of another crate.

use serde_json::{Value, json};

use crate::support::{Client, Home};

const AGENTS: &str = "--seat random --seat random --json";

fn home() -> Home {
    Home::with_example("connect_four")
}

fn options_of(home: &Home) -> Value {
    home.records("header")[0]["options"].take()
}

#[test]
fn play_uses_a_preset_only_if_asked_and_under_every_other_option() {
    for (flags, file, rows) in [
        ("", "", 6),
        ("--preset quick", "", 4),
        ("--preset QUICK", "", 4),
        ("--set rows=5 --preset quick", "", 5),
        ("", "preset = 'quick'", 4),
        ("--preset standard", "preset = 'quick'", 6),
        ("", "preset = 'quick'\noptions.rows = 6", 6),
        ("--preset quick", "options.rows = 7", 7),
    ] {
        let home = home();
        home.write("match.toml", format!("game = 'connect-four'\n{file}"));
        let what = if file.is_empty() { "connect-four" } else { "match.toml" };
        home.run(&format!("play {what} {flags} {AGENTS}")).ok();
        assert_eq!(options_of(&home), json!({"rows": rows}), "{flags} with {file}");
    }
}

#[test]
fn an_option_changes_only_its_own_key_in_a_table_of_the_preset() {
    let played = |flags: &str| {
        let home = Home::new();
        home.run(&format!("play naval-war {flags} --set max_rounds=1 --seat random {AGENTS}")).ok();
        options_of(&home)
    };
    let mut fair = played("--preset fair");
    assert_ne!(fair["trawler"]["speed"], played("")["trawler"]["speed"]);
    fair["trawler"]["hp"] = 1.into();
    assert_eq!(played("--preset fair --set trawler.hp=1"), fair);
}

#[test]
fn a_tournament_is_known_by_its_options_and_not_by_how_they_were_given() {
    let home = home();
    let arena = |what: &str| {
        let flags = "--agent random --agent blocker --games 2 --seed 1 --out results --json";
        home.run(&format!("arena {what} {flags}"))
    };
    home.write("arena.toml", "game = 'connect-four'\npreset = 'quick'");
    for same in ["connect-four --preset quick", "connect-four --set rows=4", "arena.toml"] {
        arena(same).ok();
    }
    for other in ["connect-four", "arena.toml --preset standard", "arena.toml --set rows=5"] {
        arena(other).fails(2, &["different tournament", "options"]);
    }
}

#[test]
fn a_guest_creates_a_match_with_a_preset() {
    for (flags, rows) in [("--preset quick", 4), ("--preset quick --set rows=5", 5)] {
        let server_home = home();
        let (_server, address) = server_home.serve("");
        home().run(&format!("join {address} --new connect-four {flags} --as random --json")).ok();
        assert_eq!(options_of(&server_home), json!({"rows": rows}));
    }
}

#[test]
fn create_takes_a_preset_under_its_options() {
    let home = home();
    let (_server, address) = home.serve("");
    let create = |preset: Value, options: Value| {
        let seats = ["remote", "random"];
        json!({"type": "create", "game": "connect-four", "seats": seats, "preset": preset, "options": options})
    };
    for (preset, options, rows) in [
        (json!("quick"), json!({}), 4),
        (json!("quick"), json!({"rows": 6}), 6),
        (Value::Null, Value::Null, 6),
    ] {
        let mut client = Client::greet(&address, "Bo");
        let id = client.ask(create(preset, options), "created")["match"].take();
        let seated = client.ask(json!({"type": "join", "match": id}), "seated");
        assert_eq!(seated["options"], json!({"rows": rows}));
    }
    let mut client = Client::greet(&address, "Bo");
    let error = client.ask(create("quik".into(), Value::Null), "error");
    assert_eq!(error["code"], "bad_options");
    assert!(error["message"].as_str().unwrap().contains("did you mean `quick`?"), "{error}");
    assert_eq!(client.refused(create(4.into(), Value::Null)), "bad_message");
}

#[test]
fn a_wrong_preset_is_explained_where_it_was_given() {
    let home = home();
    let (_server, address) = home.serve("");
    for command in ["play", "arena", &format!("join {address} --new")] {
        home.run(&format!("{command} connect-four --preset quik"))
            .fails(2, &["--preset quik", "did you mean `quick`?", "standard, quick"]);
    }
    for command in ["play", "arena"] {
        home.write("wrong.toml", "game = 'connect-four'\npreset = 'long'");
        home.run(&format!("{command} wrong.toml")).fails(2, &["wrong.toml:2", "preset `long`"]);
        home.write("wrong.toml", "game = 'connect-four'\npreset = 4");
        home.run(&format!("{command} wrong.toml")).fails(2, &["wrong.toml:2", "preset"]);
    }
    home.run(&format!("join {address} --preset quick")).fails(2, &["--new"]);
    Home::new().run("play battleship --preset fair").fails(2, &["battleship has no presets"]);
    assert!(home.logs("jsonl").is_empty());
}

#[test]
fn presets_are_listed_in_their_order_and_completed() {
    let listed = home().run("list").ok().out;
    let words: Vec<_> = listed.split_whitespace().collect();
    let expected = "Presets, for --preset: standard six rows quick only four rows Options";
    assert!(words.join(" ").contains(expected), "{listed}");
    assert!(!Home::new().run("list battleship").ok().out.contains("Presets"));
    for shell in ["bash", "zsh", "fish"] {
        assert!(home().run(&format!("completions {shell}")).ok().out.contains("quick"), "{shell}");
    }
}
