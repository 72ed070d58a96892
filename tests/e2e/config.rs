use std::fs;

use serde_json::json;

use crate::support::{Client, Home, Process};

const AGENTS: &str = r#"game = "battleship"
seed = 7

[options]
size = 9

[[seats]]
name = "Zoë"
player = "greedy"

[[seats]]
player = "random"
"#;

/// The actions of the match that `line` plays, with `config` as `match.toml`.
fn played(config: impl AsRef<[u8]>, line: &str) -> Vec<serde_json::Value> {
    let home = Home::new();
    home.write("match.toml", config);
    home.run(line).ok();
    home.untimed_acts()
}

#[test]
fn a_seed_gives_the_same_match_in_another_process() {
    for line in [
        "play naval-war --seat random --seat greedy --seat expert --set max_rounds=5",
        "play battleship --seat expert --seat random --set opening=first-to-fire",
    ] {
        let with_seed = |seed| played("", &format!("{line} --json --seed {seed}"));
        assert_eq!(with_seed(u64::MAX), with_seed(u64::MAX));
        assert_ne!(with_seed(1), with_seed(2));
    }
}

#[test]
fn one_line_changes_the_agent_and_flags_override_the_file() {
    let by_file = played(AGENTS.replace("greedy", "expert"), "play match.toml");
    assert_ne!(by_file, played(AGENTS, "play match.toml"));
    assert_eq!(by_file, played(AGENTS, "play match.toml --seat expert --seat random"));
    let by_flags = played(AGENTS, "play match.toml --seed 8 --set size=10");
    assert_eq!(by_flags, played(AGENTS.replace('7', "8").replace('9', "10"), "play match.toml"));
}

#[test]
fn a_config_loads_in_any_encoding() {
    let clean = played(AGENTS, "play match.toml");
    let windows = format!("\u{feff}{}", AGENTS.replace('\n', "  \r\n\r\n"));
    let utf16: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for variant in [windows.into_bytes(), utf16, AGENTS.to_uppercase().into_bytes()] {
        assert_eq!(played(variant, "play match.toml"), clean);
    }
}

#[test]
fn a_wrong_config_shows_its_line_and_the_nearest_name() {
    for (right, wrong, line, says) in [
        ("seed", "sede", 2, "did you mean `seed`?"),
        ("size", "siez", 5, "did you mean `size`?"),
        ("\"battleship", "\"battelship", 1, "did you mean `battleship`?"),
        ("\"greedy", "\"gredy", 9, "did you mean `greedy`?"),
        ("name", "nmae", 8, "did you mean `name`?"),
        ("9", "99", 5, "to 26"),
        ("9", "\"nine\"", 5, "expected a whole number"),
        ("\"random\"", "random", 12, "quotes"),
        ("\"random\"", "\"expert\"\nsettings = { stelth = 2 }", 13, "did you mean `stealth`?"),
        ("seed = 7", "clock = 30", 2, "such as \"30s\""),
    ] {
        let home = Home::new();
        home.write("match.toml", AGENTS.replace(right, wrong));
        home.run("play match.toml").fails(2, &[&format!("match.toml:{line}:"), says]);
        assert!(home.logs("jsonl").is_empty());
    }
}

#[test]
fn an_invalid_flag_error_says_what_is_expected() {
    for (line, says) in [
        ("play naval-wra", "did you mean `naval-war`?"),
        ("play naval-war --set destroyer.hpp=1", "did you mean `hp`?"),
        ("play naval-war --set win_check=imediate", "did you mean `immediate`?"),
        ("play naval-war --seat human", "has 3 seats, not 1"),
        ("play battleship --seat hooman", "did you mean `human`?"),
        ("play battleship --seeed 3", "--seed"),
        ("play battleship --clock 5", "with its unit"),
        ("play battleship --listen 127.0.0.1:port", "HOST:PORT"),
        ("play missing.toml", "cannot read missing.toml"),
        ("join 127.0.0.1:1 --as expret", "did you mean `expert`?"),
    ] {
        Home::new().run(line).fails(2, &[says]);
    }
}

#[test]
fn a_path_in_a_config_is_relative_to_it() {
    let home = Home::new();
    home.write("league/match.toml", format!("log_dir = \"saves\"\n{AGENTS}"));
    let journal = home.run("play league/match.toml --json").json()["journal"].take();
    assert!(journal.as_str().unwrap().starts_with("league/saves/"), "{journal}");
}

#[test]
fn list_shows_options_with_defaults_and_agents() {
    let listed = Home::new().run("list").ok().out;
    for words in
        ["naval-war", "destroyer.hp=100", "battleship", "fleet=standard", "iterations=2000"]
    {
        assert!(listed.contains(words), "{listed}");
    }
    assert_eq!(listed.matches("    greedy ").count(), listed.matches("  Seats: ").count());
}

#[test]
fn with_agents_alone_the_result_is_the_only_line() {
    let home = Home::new();
    let done = home.run("play battleship --seat random --seat RANDOM --json --no-log");
    assert_eq!(done.out.lines().count(), 1);
    let result = done.json();
    assert_eq!(
        (&result["players"], &result["journal"]),
        (&json!(["random", "random#2"]), &json!(null))
    );
    let ranks = [0, 1].map(|seat| result["outcome"][seat]["rank"].as_u64().unwrap());
    assert_eq!(ranks.iter().sum::<u64>(), 3);
    assert_eq!(fs::read_dir(home.path("logs")).unwrap().count(), 0);
}

#[test]
fn a_whole_float_is_an_integer_and_an_empty_list_is_an_empty_table() {
    let expert =
        |settings| AGENTS.replace("\"random\"", &format!("'expert'\nsettings = {settings}"));
    for (loose, strict) in [
        (AGENTS.replace('7', "7.0").replace('9', "9e0"), AGENTS.into()),
        (AGENTS.replace('9', "9\nfleet = [3.0, 2]"), AGENTS.replace('9', "9\nfleet = [3, 2]")),
        (AGENTS.replace('9', "9\nfleet = 3.0"), AGENTS.replace('9', "9\nfleet = 3")),
        (AGENTS.replace("[options]\nsize = 9", "options = []"), AGENTS.replace('9', "8")),
        (expert("[]"), expert("{}")),
    ] {
        assert_eq!(played(&loose, "play match.toml"), played(strict, "play match.toml"), "{loose}");
    }

    let home = Home::new();
    let seats = "[{player = 'expert', settings.iterations = 5.0}, {player = 'random'}, {player = 'random'}]";
    home.write("match.toml", format!("game = 'naval-war'\nseats = {seats}"));
    home.run("play match.toml --set max_rounds=2.0 --set destroyer=[]").ok();
    assert_eq!(home.records("header")[0]["options"]["max_rounds"], json!(2));
    assert_eq!(home.records("seat")[0]["settings"]["iterations"], json!(5));
    for (setting, says) in [
        ("size=6.5", "`size`: expected a whole number, found `6.5`"),
        ("size=1e30", "`size`: 1e30 is out of range"),
        ("destroyer=[1]", "`destroyer`: expected a table"),
    ] {
        home.run(&format!("play naval-war --set max_rounds=2.0 --set {setting}")).fails(2, &[says]);
    }
    // As a float it is rounded to another seed.
    home.write("match.toml", AGENTS.replace('7', "9007199254740993.0"));
    home.run("play match.toml").fails(2, &["`seed`: expected a whole number"]);
}

#[test]
fn a_peer_may_write_options_as_gson_and_lua_do() {
    let home = Home::new();
    let (_server, address) = home.serve("limits.matches = 10.0\ntimes = []");
    let mut client = Client::greet(&address, "");
    let create = |options| json!({"type": "create", "game": "naval-war", "seats": vec!["remote"; 3], "options": options});
    let mut stored = |options| {
        let id = client.ask(create(options), "created")["match"].take();
        Home::records_in(&home.journal_of(&id), "header")[0]["options"].take()
    };
    assert_eq!(stored(json!([])), stored(json!({})));
    assert_eq!(stored(json!({"size": 6.0, "destroyer": []})), stored(json!({"size": 6})));
    assert_eq!(client.refused(create(json!({"size": 6.5}))), "bad_options");
}

#[test]
fn a_programs_settings_keep_their_floats() {
    let home = Home::new();
    home.write("bot/agent.toml", "command = 'true'\nsettings = { weight = 1.0 }");
    home.run("play minesweeper --seat ./bot --json").ok();
    assert!(home.records("seat")[0]["settings"]["weight"].is_f64());
}

/// Many times the processor time of any run below, and a small part of what the square of its input
/// would take.
const CPU_LIMIT: &str = "-t 15";

#[test]
fn a_large_wrong_config_costs_no_more_than_its_size() {
    let many = |count, item: &dyn Fn(usize) -> String| String::from_iter((0..count).map(item));
    for (rest, says) in [
        (many(80_000, &|n| format!("k{n}=1\n")), "unknown key `k0`"),
        ("[options]\n".to_owned() + &many(80_000, &|n| format!("k{n}=1\n")), "unknown key `k0`"),
        (format!("options = {{{}}}", many(80_000, &|n| format!("k{n}=1,"))), "unknown key `k0`"),
        (format!("options.size = [{}]", "1,\n".repeat(300_000)), "found a list"),
        (format!("options.size = [{}]", "1,".repeat(300_000)), "found a list"),
        (format!("options.size = '{}'", "é".repeat(400_000)), "expected a whole number"),
        (
            format!("seats = [{}]", many(30_000, &|n| format!("{{player='exec:true {n}'}},"))),
            "seats",
        ),
    ] {
        let home = Home::new();
        home.write("match.toml", format!("game = 'battleship'\n{rest}"));
        let done = Process::start(home.limited(CPU_LIMIT, "play match.toml")).finish();
        done.fails(2, &["match.toml:", says]);
        assert!(done.err.len() < 4000, "{} bytes for {says}", done.err.len());
    }
}

#[test]
fn a_create_with_thousands_of_keys_costs_no_more_than_its_size() {
    let home = Home::new();
    let mut server = Process::start(home.limited(CPU_LIMIT, "serve --listen 127.0.0.1:0"));
    let address = server.address();
    let letters = || ('a'..='z').chain('0'..='9');
    let keys = itertools::iproduct!(letters(), letters(), letters()).take(12_000);
    let options: serde_json::Map<_, _> =
        keys.map(|(a, b, c)| (format!("{a}{b}{c}"), json!(1))).collect();
    for _ in 0..20 {
        let create = json!({"type": "create", "game": "battleship", "seats": ["remote"], "options": options});
        assert_eq!(Client::greet(&address, "").refused(create), "bad_options");
    }
}

#[test]
fn list_fits_a_terminal() {
    let listed = Home::new().run("list").ok().out;
    assert!(listed.contains("a folder with your own maps"));
    assert_eq!(listed.lines().find(|line| line.chars().count() > 100), None);
}

#[test]
fn a_game_in_place_of_a_command_and_a_command_with_no_game_say_what_to_type() {
    let home = Home::new();
    home.run("Minesweeper").fails(2, &["type: playhouse play minesweeper"]);
    home.run("play").fails(2, &["name a game", "playhouse play naval-war", "play dungeon"]);
    home.run("arena --games 2").fails(2, &["playhouse arena battleship"]);
    home.run("lsit").fails(2, &["a similar subcommand exists: 'list'"]);
}
