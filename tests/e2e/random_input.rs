//! Arbitrary input at everything that reads: never a panic or a hang.

use std::cell::Cell;
use std::fmt::Debug;

use playhouse::Game;
use playhouse::games::battleship::Battleship;
use playhouse::games::dungeon::Dungeon;
use playhouse::games::minesweeper::Minesweeper;
use playhouse::games::naval_war::NavalWar;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};

use crate::support::{Client, Home, Process};

fn for_all<T: Debug>(cases: u32, inputs: impl Strategy<Value = T>, check: impl Fn(T)) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 64,
        ..Config::default()
    };
    let checked = TestRunner::new(config).run(&inputs, |input| {
        check(input);
        Ok(())
    });
    checked.unwrap();
}

/// Words that the notations know, among others that they do not.
fn notation() -> impl Strategy<Value = String> {
    let known = "place auto fire carrier escort ship7 move attack fish repair end reveal mark chord steer n ne w a z A1 H8 0 1 2 11 21 255 256 , - é";
    let word = prop_oneof![4 => select(known.split(' ').collect::<Vec<_>>()).prop_map(String::from), 1 => ".{0,30}"];
    vec(word, 0..6).prop_map(|words| words.join(" "))
}

/// Text that is an action in one of the games, or nearly so.
fn action() -> impl Strategy<Value = String> {
    prop_oneof![
        3 => notation(),
        1 => "place auto|fire [A-H][1-8]|place [0-4],[0-4]|end",
        1 => "(reveal|mark|chord) [0-9],[0-9]",
        1 => "steer (-|[ns]?[ew]?) [-nesw]",
    ]
}

fn create() -> impl Strategy<Value = Value> {
    let games = vec![
        ("battleship", "size fleet opening"),
        ("naval-war", "size max_rounds destroyer"),
        ("minesweeper", "rows cols mines level"),
        ("dungeon", "rooms pause rock_shots maps hero"),
    ];
    let seats = vec(select(vec!["remote", "remote", "random", "greedy", "human"]), 1..4);
    let value = prop_oneof![
        (0..30).prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        vec(0..9, 0..12).prop_map(Value::from),
        Just(json!(null))
    ];
    (select(games), seats, any::<Index>(), value).prop_map(|((game, keys), seats, key, value)| {
        let key = *key.get(&keys.split(' ').collect::<Vec<_>>());
        let mut options = json!({key: value});
        if game == "dungeon" {
            // Agents left alone would play on for an hour's ticks.
            options["max_ticks"] = json!(40);
        }
        json!({"type": "create", "game": game, "seats": seats, "options": options})
    })
}

fn message() -> impl Strategy<Value = Value> {
    prop_oneof![
        6 => (0..3, action()).prop_map(|(id, action)| json!({"type": "act", "id": id, "action": action})),
        6 => create(),
        6 => select(vec!["join", "join", "join", "watch", "resign", "claim", "list", "ping", "pong", "hello"]).prop_map(|kind| json!({"type": kind})),
        1 => ".{0,40}".prop_map(|text| json!({"type": "join", "token": text})),
    ]
}

/// The lines of a dungeon map: open, crowded, of the wrong shape, or with a line of any text.
fn map() -> impl Strategy<Value = Vec<String>> {
    let stray = (vec("[0RS]{7}", 7), 0..7_usize, ".{0,9}").prop_map(|(mut lines, at, line)| {
        lines[at] = line;
        lines
    });
    prop_oneof![
        3 => vec("(0|[0RPSFB]){3}0(0|[0RPSFB]){3}", 7),
        2 => vec("[0RPSFB]{7}", 7),
        1 => vec("[0rpsfb \n]{0,9}", 0..10),
        1 => stray,
    ]
}

/// Overwrites, inserts and deletes bytes.
fn mutations() -> impl Strategy<Value = Vec<(Index, usize, Vec<u8>)>> {
    let bytes = prop_oneof![vec(any::<u8>(), 0..3), "[0-9]{0,3}".prop_map(String::into_bytes)];
    vec((any::<Index>(), 0..3_usize, bytes), 1..4)
}

fn mutate(mut bytes: Vec<u8>, mutations: Vec<(Index, usize, Vec<u8>)>) -> Vec<u8> {
    for (at, length, with) in mutations {
        let at = at.index(bytes.len() + 1);
        bytes.splice(at..bytes.len().min(at + length), with);
    }
    bytes
}

fn assert_unharmed(home: &Home, server: Process, address: &str) {
    let mut client = Client::greet(address, "");
    let id = client.create("battleship", &["remote", "random"]);
    client.sit(&id);
    assert!(client.play_out(0)["outcome"].is_array());
    #[cfg(target_os = "linux")]
    assert!(server.resident_kib() < 200 << 10);
    server.stop();
    let log = std::fs::read_to_string(home.path("logs/playhouse.log")).unwrap_or_default();
    assert!(!log.contains("panic"), "{log}");
}

#[test]
fn any_bytes_at_a_link() {
    let home = Home::new();
    let (server, address) = home.serve("");
    let framed = |body: Vec<u8>| [&(body.len() as u32).to_be_bytes()[..], &body].concat();
    let bent = (message(), mutations())
        .prop_map(|(message, how)| mutate(Client::frame(&message).split_off(4), how));
    let chunk = prop_oneof![
        vec(any::<u8>(), 0..60),
        vec(any::<u8>(), 0..60).prop_map(framed),
        bent.prop_map(framed)
    ];
    for_all(1000, (any::<bool>(), vec(chunk, 1..4)), |(greets, chunks)| {
        let mut client =
            if greets { Client::greet(&address, "") } else { Client::connect(&address) };
        client.write(&chunks.concat());
        client.hang_up();
    });
    assert_unharmed(&home, server, &address);
}

#[test]
fn any_valid_messages_from_several_links() {
    let home = Home::new();
    let (server, address) = home.serve("times.absence = '10ms'");
    for_all(150, vec((0..3_usize, message()), 1..60), |script| {
        let mut clients = [0; 3].map(|_| Client::greet(&address, "bot"));
        script.into_iter().for_each(|(from, message)| clients[from].send(message));
        for mut client in clients {
            // Messages are taken in order, so this answer shows that none before it hangs.
            client.send(json!({"type": "the-last-message"}));
            client.until(|answer| {
                answer["message"].as_str().is_some_and(|text| text.contains("type `the-last"))
            });
        }
    });
    assert_unharmed(&home, server, &address);
}

#[test]
fn any_dungeon_maps_from_a_peer() {
    let home = Home::new();
    let (server, address) = home.serve("lockstep = true");
    let (played, refused) = (Cell::new(0), Cell::new(0));
    let kind = select(vec!["start", "monsters", "shop", "boss"]);
    let maps = prop_oneof![4 => vec(map(), 1), 1 => vec(map(), 0..3)];
    let agent = select(vec!["greedy", "greedy", "greedy", "expert"]);
    for_all(120, (kind, maps, agent), |(kind, maps, agent)| {
        let mut client = Client::greet(&address, "");
        let options = json!({"maps": {kind: maps}, "max_ticks": 200});
        client.send(
            json!({"type": "create", "game": "dungeon", "seats": [agent], "options": options}),
        );
        let answer = client.next().expect("the link is open");
        if answer["type"] != "created" {
            assert_eq!(answer["code"], "bad_options", "{answer}");
            return refused.set(refused.get() + 1);
        }
        // A match that has ended already cannot be watched, so the journal says how it went.
        client.send(json!({"type": "watch", "match": answer["match"]}));
        client.until(|message| message["type"] == "over" || message["code"] == "no_such_match");
        let journal = home.journal_of(&answer["match"]);
        assert!(Home::records_in(&journal, "forfeit").is_empty());
        assert!(Home::records_in(&journal, "over")[0]["outcome"].is_array());
        played.set(played.get() + 1);
    });
    assert!(played.get() >= 20 && refused.get() >= 20, "{played:?} played, {refused:?} refused");
    assert_unharmed(&home, server, &address);
}

#[test]
fn any_text_at_the_notations() {
    fn parses_stably<G: Game>(text: &str) {
        if let Ok(action) = text.parse::<G::Action>() {
            assert_eq!(action.to_string().parse::<G::Action>().ok(), Some(action));
        }
    }
    for_all(30_000, action(), |text| {
        parses_stably::<Battleship>(&text);
        parses_stably::<NavalWar>(&text);
        parses_stably::<Minesweeper>(&text);
        parses_stably::<Dungeon>(&text);
    });
}

#[test]
fn any_damage_to_a_journal() {
    let recorded = [
        &include_bytes!("../journals/battleship.jsonl")[..],
        include_bytes!("../journals/naval-war.jsonl"),
        include_bytes!("../journals/minesweeper.jsonl"),
        include_bytes!("../journals/minesweeper-imported.jsonl"),
        include_bytes!("../journals/dungeon.jsonl"),
    ];
    let home = Home::new();
    let head = (select(recorded.to_vec()), 300..1500_usize)
        .prop_map(|(whole, length)| whole[..length.min(whole.len())].to_vec());
    let journal = prop_oneof![
        select(recorded.to_vec()).prop_map(<[u8]>::to_vec),
        head,
        vec(any::<u8>(), 0..200)
    ];
    for_all(400, (journal, mutations()), |(journal, how)| {
        home.write("bent.jsonl", mutate(journal, how));
        let done = home.run("replay bent.jsonl");
        let is_explained = done.code == Some(1) && done.err.contains("bent.jsonl");
        assert!(
            (done.code == Some(0) || is_explained) && !done.err.contains("panic"),
            "{}",
            done.err
        );
    });
}
