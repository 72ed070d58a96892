//! What one client can take from a server, and what a host's own stalls and a peer's encoder may not cost.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Client, Home};

fn create(game: &str, seats: &[&str], options: Value) -> Value {
    json!({"type": "create", "game": game, "seats": seats, "options": options})
}

fn endless_dungeon() -> Value {
    create("dungeon", &["random"], json!({"hero": {"health": 1000}, "max_ticks": 1_000_000}))
}

/// An agent that adds a line to `starts` each time that it is started.
fn counting_agent(home: &Home) {
    let starter = concat!(env!("CARGO_MANIFEST_DIR"), "/agents/starter/bot.py");
    home.write("bot/run.sh", format!("echo >> ../starts\nexec python3 '{starter}'\n"));
    home.write("bot/agent.toml", "command = ['sh', 'run.sh']\n");
    home.write("starts", "");
}

fn starts(home: &Home) -> usize {
    fs::read(home.path("starts")).unwrap().len()
}

#[test]
fn programs_start_with_their_match_and_never_for_one_that_is_over() {
    let home = Home::new();
    counting_agent(&home);
    let config = "agents = ['./bot']\nlimits.programs = 1";
    let (server, address) = home.serve(config);
    let mut client = Client::greet(&address, "Ana");
    let ids: Vec<_> = (0..8).map(|_| client.create("battleship", &["remote", "bot"])).collect();
    let token = client.sit(&ids[0]);
    client.until(|update| update["view"]["ready"][1] == true);

    // The second match waits for the first one's program to go.
    let mut second = Client::greet(&address, "Bo");
    second.sit(&ids[1]);
    second.prompt();
    assert_eq!(starts(&home), 1);
    client.send(json!({"type": "resign"}));
    second.until(|update| update["view"]["ready"][1] == true);
    second.send(json!({"type": "resign"}));
    second.until(|message| message["type"] == "over");
    server.stop();

    let (server, address) = home.serve(config);
    Client::come_back(&address, &token).until(|message| message["type"] == "over");
    server.stop();
    assert_eq!(starts(&home), 2);
}

#[test]
fn an_address_may_leave_only_so_many_matches_to_agents() {
    let home = Home::new();
    let (_server, address) = home.serve("limits.unattended_per_address = 2");
    let mut client = Client::greet(&address, "");
    let watched = client.ask(endless_dungeon(), "created")["match"].take();
    let mut spectator = Client::greet(&address, "");
    spectator.ask(json!({"type": "watch", "match": watched}), "seated");

    let options = endless_dungeon()["options"].take();
    let id =
        client.ask(create("dungeon", &["remote", "random"], options), "created")["match"].take();
    client.sit(&id);
    client.send(json!({"type": "resign"}));
    client.until(|update| update["forfeit"].is_object());
    let mut client = Client::greet(&address, "");
    client.list();
    assert_eq!(client.refused(endless_dungeon()), "busy");
    client.create("battleship", &["remote", "random"]);
}

#[test]
fn journals_stop_growing_at_their_limit() {
    for key in ["journals_mib", "journals_mib_per_address"] {
        let home = Home::new();
        let (mut server, address) = home.serve(&format!("limits.{key} = 1"));
        let mut client = Client::greet(&address, "");
        let attended = client.create("battleship", &["remote", "random"]);
        client.sit(&attended);
        let mut other = Client::greet(&address, "");
        other.ask(endless_dungeon(), "created");
        server.expect_note(&format!("`limits.{key}` is reached"));
        assert_eq!(other.refused(endless_dungeon()), "busy");
        assert!(client.play_out(1)["outcome"].is_array());
        let bytes: u64 = home.logs("jsonl").iter().map(|path| path.metadata().unwrap().len()).sum();
        assert!(bytes < (1 << 20) + (1 << 16), "{bytes}");
    }
}

#[test]
fn joining_and_leaving_is_rate_limited_and_keeps_the_journal_small() {
    let home = Home::new();
    let (server, address) = home.serve("");
    let id = Client::greet(&address, "").create("battleship", &["remote", "remote"]);
    let pair =
        [json!({"type": "join"}), json!({"type": "resign"})].map(|it| Client::frame(&it)).concat();
    let mut flooder = Client::greet(&address, "Eve");
    flooder.write(&pair.repeat(1000));
    flooder.until(|message| message["code"] == "too_fast");
    flooder.hang_up();
    assert!(home.journal().metadata().unwrap().len() < 20_000);

    // Seats that are taken now are still written when the match starts.
    let [mut ana, mut bo] = ["Ana", "Bo"].map(|name| Client::greet(&address, name));
    let token = ana.sit(&id);
    bo.sit(&id);
    ana.prompt();
    server.stop();
    let (_server, address) = home.serve("");
    Client::come_back(&address, &token).prompt();
}

#[test]
fn an_eliminated_team_is_a_spectator() {
    let home = Home::new();
    let (host, address) =
        home.host("play naval-war --seat remote --seat greedy --seat remote --seed 1 --json");
    let (mut passive, _) = Client::join(&address, "Ana");
    let (mut other, _) = Client::join(&address, "Bo");
    // Both only place their ships and end their turns, until `greedy` has sunk one of them.
    let play_until_out = |client: &mut Client| loop {
        let update = client.expect("update");
        let mut events = update["events"].as_array().unwrap().iter();
        if let Some(event) = events.find(|event| event["type"] == "eliminated") {
            return event["seat"].clone();
        }
        if let Some(legal) = update["prompt"]["legal"].as_array() {
            let action = legal.iter().find(|it| *it == "end").unwrap_or(&legal[0]);
            client.act(update["prompt"]["id"].clone(), action.as_str().unwrap());
        }
    };
    let seat = std::thread::scope(|scope| {
        scope.spawn(|| play_until_out(&mut other));
        play_until_out(&mut passive)
    });
    let (mut out, mut last) = if seat == 0 { (passive, other) } else { (other, passive) };
    out.send(json!({"type": "claim"}));
    let refusal = out.until(|message| message["type"] == "error");
    assert!(refusal["message"].as_str().unwrap().contains("still playing"), "{refusal}");
    out.send(json!({"type": "resign"}));
    out.until(|message| message["type"] == "left");
    out.hang_up();
    last.send(json!({"type": "claim"}));
    last.until(|message| message["type"] == "error");
    last.send(json!({"type": "resign"}));
    assert!(host.wait().json()["outcome"][seat.as_u64().unwrap() as usize]["forfeit"].is_null());
}

#[test]
fn floats_and_undefined_are_read_as_other_encoders_mean_them() {
    let home = Home::new();
    let (_server, address) = home.serve("");
    let mut client = Client::connect(&address);
    let with_undefined = |message: Value| {
        let mut frame = Client::frame(&message);
        // A string of two bytes takes as many as msgpackr's extension does.
        let at = frame.windows(3).position(|bytes| bytes == b"\xa2??").unwrap();
        frame[at..at + 3].copy_from_slice(b"\xd4\x00\x00");
        frame
    };
    client.write(&with_undefined(json!({"type": "hello", "protocol": 1.0, "name": "??"})));
    client.expect("welcome");
    client.write(&with_undefined(create(
        "battleship",
        &["remote"],
        json!({"size": 9.0, "fleet": "??"}),
    )));
    client.expect("created");
    assert_eq!(client.ask(json!({"type": "join"}), "seated")["options"]["size"], 9);
    let action = client.prompt()["legal"][0].take();
    assert_eq!(client.refused(json!({"type": "act", "id": 0.5, "action": action})), "bad_message");
    client.act(0.0, action.as_str().unwrap());
    assert_eq!(client.expect("update")["accepted"], 1);
}

#[test]
fn a_journal_keeps_only_a_slow_hash_of_the_password() {
    let home = Home::new();
    let (host, _) = home.host("play battleship --seat remote --seat random --password sesame");
    host.stop();
    let stored = &home.records("header")[0]["host"]["password"];
    assert!(stored["argon2id"].is_string() && stored["sha256"].is_null(), "{stored}");
    let (_host, address) = home.host("resume");
    for (password, answer) in [("barley", "error"), ("sesame", "welcome"), ("barley", "error")] {
        Client::connect(&address)
            .ask(json!({"type": "hello", "protocol": 1, "password": password}), answer);
    }
}

#[test]
fn resigning_from_matches_that_were_created_earlier_does_not_pass_the_limit_on_agents() {
    for key in ["unattended", "unattended_per_address"] {
        let home = Home::new();
        let (mut server, address) = home.serve(&format!("limits.{key} = 1"));
        let request = create("dungeon", &["remote", "random"], endless_dungeon()["options"].take());
        let mut clients = [(); 2].map(|()| {
            let mut client = Client::greet(&address, "");
            let id = client.ask(request.clone(), "created")["match"].take();
            client.sit(&id);
            client
        });
        for client in &mut clients {
            client.send(json!({"type": "resign"}));
            client.until(|update| update["forfeit"].is_object());
        }
        server.expect_note("the limit on `unattended` is reached");
        server.stop();
        let (mut server, _) = home.serve("limits.unattended = 1");
        server.expect_note("Matches restored: 1.");
    }
}

#[test]
fn a_player_who_stays_cannot_write_more_than_twice_the_limit() {
    let home = Home::new();
    let (mut server, address) = home.serve("limits.journals_mib_per_address = 1");
    let mut clients = [(); 4].map(|()| {
        let mut client = Client::greet_with(&address, json!({"legal": false}));
        let request = create("minesweeper", &["remote"], json!({"rows": 30, "cols": 30}));
        let id = client.ask(request, "created")["match"].take();
        client.sit(&id);
        client
    });
    let is_suspended = clients.each_mut().map(|client| {
        (0..15_000).step_by(100).any(|first| {
            (first..first + 100).for_each(|id| client.act(id, "mark 0,0"));
            client.until(|it| it["accepted"] == first + 100 || it["type"] == "suspended")["type"]
                == "suspended"
        })
    });
    assert_eq!((is_suspended[0], is_suspended[1], is_suspended[3]), (false, false, true));
    server.expect_note("is reached; raise that limit");
}
