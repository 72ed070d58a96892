//! Playing again with the same players.

use serde_json::{Value, json};

use crate::support::{Client, Home};

fn rematch() -> Value {
    json!({"type": "rematch"})
}

/// The first client resigns, and all read `over`.
fn end_match(clients: &mut [&mut Client]) {
    clients[0].until(|message| message["type"] == "update");
    clients[0].send(json!({"type": "resign"}));
    for client in clients {
        client.until(|message| message["type"] == "over");
    }
}

/// Two clients whose Battleship at a server is over, and the first one's token.
fn finished_pair(address: &str) -> (Client, Client, Value) {
    let [mut ana, mut bo] = ["Ana", "Bo"].map(|name| Client::greet(address, name));
    let create = json!({"type": "create", "game": "battleship", "seats": ["remote", "remote"], "options": {"size": 9}});
    let id = ana.ask(create, "created")["match"].take();
    let token = ana.sit(&id);
    assert_eq!(ana.refused(rematch()), "bad_message");
    bo.sit(&id);
    end_match(&mut [&mut ana, &mut bo]);
    (ana, bo, token)
}

#[test]
fn a_server_seats_the_same_players_one_seat_on_and_nobody_else() {
    let home = Home::new();
    let (_server, address) = home.serve("limits.threads = 2");
    let mut stranger = Client::greet(&address, "Eve");
    assert_eq!(stranger.refused(rematch()), "bad_message");
    let (mut ana, mut bo, _) = finished_pair(&address);
    for ana_seat in [1, 0] {
        ana.send(rematch());
        ana.send(rematch());
        assert_eq!(bo.expect("rematch_offered")["seat"], 1 - ana_seat);
        let for_bo = bo.ask(rematch(), "seated");
        assert_eq!(ana.expect("rematch_offered")["seat"], ana_seat);
        let for_ana = ana.expect("seated");
        assert_eq!((&for_ana["seat"], &for_bo["seat"]), (&json!(ana_seat), &json!(1 - ana_seat)));
        assert_eq!((&for_ana["match"], &for_ana["options"]["size"]), (&for_bo["match"], &json!(9)));
        assert_eq!(for_ana["players"][ana_seat], "Ana");
        assert_eq!(stranger.refused(json!({"type": "join"})), "match_full");
        ana = Client::come_back(&address, &for_ana["token"]);
        end_match(&mut [&mut ana, &mut bo]);
    }
}

#[test]
fn an_offer_fails_once_another_player_has_gone() {
    let home = Home::new();
    let (_server, address) = home.serve("");
    let (mut ana, mut bo, _) = finished_pair(&address);
    ana.send(rematch());
    bo.expect("rematch_offered");
    let other = bo.create("battleship", &["remote", "remote"]);
    bo.sit(&other);
    let error = ana.expect("error");
    assert_eq!(
        (&error["code"], &error["message"]),
        (&json!("no_such_match"), &json!("Bo has left"))
    );

    let (mut ana, mut bo, _) = finished_pair(&address);
    bo.send(rematch());
    ana.expect("rematch_offered");
    bo.hang_up();
    assert_eq!(ana.expect("rematch_cancelled")["message"], "Bo has left");
    assert_eq!(ana.refused(rematch()), "no_such_match");
}

#[test]
fn a_player_who_returns_on_another_link_is_asked_again() {
    let home = Home::new();
    let (_server, address) = home.serve("");
    let (mut old, mut bo, token) = finished_pair(&address);
    old.send(rematch());
    bo.expect("rematch_offered");

    let mut ana = Client::come_back(&address, &token);
    ana.until(|message| message["type"] == "over");
    assert_eq!(old.expect("error")["code"], "replaced");
    bo.send(rematch());
    ana.expect("rematch_offered");
    let for_ana = ana.ask(rematch(), "seated");
    assert_eq!(bo.until(|message| message["type"] == "seated")["match"], for_ana["match"]);
}

#[test]
fn a_player_who_returns_is_told_of_earlier_offers() {
    let home = Home::new();
    let (_server, address) = home.serve("");
    let (mut old, mut bo, token) = finished_pair(&address);
    bo.send(rematch());
    old.expect("rematch_offered");

    let mut ana = Client::come_back(&address, &token);
    ana.until(|message| message["type"] == "over");
    assert_eq!(ana.expect("rematch_offered")["seat"], 1);
    let for_ana = ana.ask(rematch(), "seated");
    assert_eq!(bo.until(|message| message["type"] == "seated")["match"], for_ana["match"]);
}

#[test]
fn play_hosts_rematches_until_a_player_leaves() {
    let home = Home::new();
    let (host, address) = home.host("play battleship --seat remote --seat greedy --json");
    let (mut ana, _) = Client::join(&address, "Ana");
    end_match(&mut [&mut ana]);
    let seated = ana.ask(rematch(), "seated");
    assert_eq!((&seated["seat"], &seated["players"]), (&json!(1), &json!(["greedy", "Ana"])));
    ana.play_out(1);
    ana.hang_up();
    assert_eq!(host.wait().ok().out.lines().count(), 2);
    assert_eq!(home.logs("jsonl").len(), 2);
}
