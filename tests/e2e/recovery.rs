//! What a server brings back at its start.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Client, Home, Process, cells};

/// A match of one client against `agent`, with its first prompt read.
fn begin(address: &str, agent: &str) -> (Client, Value, Value) {
    let mut client = Client::greet(address, "Ana");
    let id = client.create("battleship", &["remote", agent]);
    let token = client.sit(&id);
    client.prompt();
    (client, id, token)
}

#[test]
fn a_kill_between_any_two_actions_loses_nothing_and_someone_is_prompted() {
    let home = Home::new();
    let (mut server, address) = home.serve("sync = true");
    let (mut client, id, token) = begin(&address, "greedy");
    let actions: Vec<_> = ["place auto".into()]
        .into_iter()
        .chain(cells().map(|cell| format!("fire {cell}")))
        .collect();
    for (done, action) in (1..).zip(&actions) {
        client.act(done - 1, action);
        client.until(|update| update["accepted"] == done);
        drop(server);
        let address;
        (server, address) = home.serve("sync = true");
        client = Client::come_back(&address, &token);
        let next =
            client.until(|message| message["prompt"].is_object() || message["type"] == "over");
        assert_eq!(Home::actions_in(&home.journal_of(&id), 0), actions[..done]);
        if next["type"] == "over" {
            return;
        }
        assert_eq!(next["prompt"]["id"], done);
    }
    panic!("the match did not end");
}

#[test]
fn sigterm_suspends_every_match_and_a_start_restores_them_in_order() {
    let home = Home::new();
    let (server, address) = home.serve("");
    let (mut client, first, token) = begin(&address, "random");
    let later: Vec<_> =
        (0..5).map(|_| Client::greet(&address, "").create("naval-war", &["remote"; 3])).collect();
    server.stop();
    client.until(|message| message["type"] == "suspended");

    let (mut server, address) = home.serve("");
    server.expect_note("Matches restored: 6.");
    let mut client = Client::come_back(&address, &token);
    assert!(client.prompt()["ms"].as_u64().unwrap() > 240_000, "the clock is fresh");
    let ids: Vec<_> =
        Client::greet(&address, "").list().iter().map(|it| it["match"].clone()).collect();
    assert_eq!(ids, [vec![first], later].concat());
}

#[test]
fn an_old_token_on_a_fresh_server_is_bad() {
    let (old, new) = (Home::new(), Home::new());
    let (_old_server, address) = old.serve("");
    let (.., token) = begin(&address, "random");
    let (_server, address) = new.serve("");
    let mut client = Client::greet(&address, "");
    assert_eq!(client.refused(json!({"type": "join", "token": token})), "bad_token");
    client.ask(json!({"type": "ping"}), "pong");
}

#[test]
fn what_cannot_be_restored_is_reported_and_left_alone() {
    let home = Home::new();
    home.feed("play battleship", "auto\n").ok();
    let of_play = home.journal();
    let (server, address) = home.serve("");
    let [sound, damaged, withdrawn] =
        ["random", "random", "greedy"].map(|agent| begin(&address, agent).1);
    drop(server);
    let text = fs::read_to_string(home.journal_of(&damaged)).unwrap();
    fs::write(home.journal_of(&damaged), text.replacen("\n{", "\n}", 1)).unwrap();
    home.write("logs/junk.jsonl", b"\0\xff\n");
    let untouched = [of_play, home.journal_of(&damaged), home.journal_of(&withdrawn)];
    let before = untouched.each_ref().map(|path| fs::read(path).unwrap());

    let (server, address) = home.serve("agents = ['random']");
    let [listed] = Client::greet(&address, "").list().try_into().unwrap();
    assert_eq!(listed["match"], sound);
    let notes = server.stop().err;
    for words in [&format!("{}.jsonl, line 2", damaged.as_str().unwrap()), "junk.jsonl", "`greedy`"]
    {
        assert!(notes.contains(words), "{notes}");
    }
    assert_eq!(untouched.map(|path| fs::read(path).unwrap()), before);
}

#[test]
fn a_journal_that_cannot_grow_suspends_its_match_and_confirms_nothing_more() {
    let home = Home::new();
    let mut server = Process::start(home.limited("-f 2", "serve --listen 0"));
    let address = server.address();
    let mut client = Client::greet(&address, "Ana");
    let id = client.create("battleship", &["remote"]);
    let token = client.sit(&id);
    client.prompt();
    let mut answers = cells()
        .enumerate()
        .map(|(id, cell)| (client.act(id, &format!("fire {cell}")), client.next().unwrap()).1);
    let (confirmed, error) =
        answers.by_ref().enumerate().find(|(_, answer)| answer["type"] != "update").unwrap();
    assert!(error["message"].as_str().unwrap().contains("cannot write"), "{error}");
    server.expect_note("is suspended until the next start: cannot write");
    Client::greet(&address, "").create("battleship", &["remote"]);
    drop(server);

    let (_server, address) = home.serve("");
    assert_eq!(Client::come_back(&address, &token).prompt()["id"], confirmed);
}

#[test]
fn a_log_folder_that_cannot_be_written_stops_the_server_at_its_start() {
    let home = Home::new();
    home.write("file", "");
    home.run("serve --listen 0 --log-dir file/logs").fails(1, &["cannot write", "--log-dir"]);
}

#[test]
fn a_served_match_that_resume_has_taken_over_stays_with_resume() {
    let home = Home::new();
    let (server, address) = home.serve("");
    begin(&address, "greedy");
    server.stop();
    home.run("resume").fails(1, &["no unfinished match"]);
    let by_hand = format!("resume {} --seat human --seat greedy", home.journal().display());
    home.feed(&format!("{by_hand} --listen 127.0.0.1:0"), "auto\n").ok();

    let (server, address) = home.serve("");
    assert!(Client::greet(&address, "").list().is_empty());
    home.feed("resume", "a1\n").ok();
    assert_eq!(home.actions_of(0), ["place auto", "fire A1"]);
    server.stop();
}
