//! What a client can ask for to show a match to a person, and private matches.

use serde_json::{Value, json};

use crate::support::{Client, Home};

fn is_update(message: &Value) -> bool {
    message["type"] == "update"
}

fn enter(address: &str, hello: Value, id: &Value) -> (Client, Value) {
    let mut client = Client::greet_with(address, hello);
    let seated = client.ask(json!({"type": "join", "match": id}), "seated");
    (client, seated)
}

#[test]
fn text_gives_the_rules_at_once_and_the_position_with_each_prompt() {
    let home = Home::new();
    let (_server, address) = home.serve("");
    let create = json!({"type": "create", "game": "battleship", "seats": ["remote", "remote"], "options": {"size": 9}});
    let id = Client::greet(&address, "").ask(create, "created")["match"].take();
    let (mut ana, seated) = enter(&address, json!({"name": "Ana", "text": true}), &id);
    assert!(seated["rules"].as_str().unwrap().contains("a grid of 9×9"), "{seated}");
    let (mut bo, seated) = enter(&address, json!({"name": "Bo"}), &id);
    assert!(seated.get("rules").is_none() && seated.get("agents").is_none());

    let text = ana.expect("update")["text"].take();
    assert!(
        text.as_str().unwrap().contains(" I") && !text.to_string().contains("\\u001b"),
        "{text}"
    );
    assert!(bo.expect("update").get("text").is_none());
    // A released client may use these names for its own fields.
    ana.send(json!({"type": "act", "id": 0, "action": "place auto", "text": "hi", "seat": "x"}));
    let update = ana.expect("update");
    assert!(
        ["prompt", "text", "log", "clocks"].iter().all(|key| update.get(key).is_none()),
        "{update}"
    );
}

#[test]
fn a_program_can_ask_for_text() {
    let home = Home::new();
    let hello = r#"{"type": "hello", "protocol": 1, "text": true}"#;
    home.write("agent.sh", format!("echo '{hello}'; head -n 3 > heard"));
    home.run("play minesweeper --seat 'exec:sh agent.sh' --json").json();
    let heard = std::fs::read_to_string(home.path("heard")).unwrap();
    let heard: Vec<Value> = heard.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(heard[1]["rules"].as_str().unwrap().starts_with("Reveal every cell"));
    assert!(heard[2]["text"].as_str().unwrap().contains("#"));
}

#[test]
fn display_gives_the_log_every_clock_and_the_result_in_words() {
    let home = Home::new();
    let (_server, address) = home.serve("times.clock = '100s'");
    let id = Client::greet(&address, "").create("battleship", &["remote", "remote"]);
    let (mut ana, seated) = enter(&address, json!({"name": "Ana", "display": true}), &id);
    assert_eq!(
        [&seated["agents"], &seated["can_claim"], &seated["can_pause"]],
        [&json!([]), &json!(false), &json!(false)]
    );
    let mut spectators = [json!({"display": true}), json!({})].map(|hello| {
        let mut spectator = Client::greet_with(&address, hello);
        spectator.ask(json!({"type": "watch", "match": id}), "seated");
        spectator
    });
    let (mut bo, _) = enter(&address, json!({"name": "Bo"}), &id);
    let first = ana.expect("update");
    assert!(first["log"][0].as_str().unwrap().starts_with("Battleship on a grid"));
    assert!((90_000..=100_000).contains(&first["clocks"][1].as_u64().unwrap()), "{first}");

    bo.act(0, "place auto");
    assert_eq!(ana.expect("update")["log"], json!(["Bo's fleet is ready."]));
    let [shown, plain] = spectators.each_mut().map(|it| it.until(|it| it["actions"] == 1));
    assert!(shown["log"].is_array() && shown["clocks"].is_array());
    assert!(plain.get("log").is_none() && plain.get("clocks").is_none());
    bo.send(json!({"type": "resign"}));
    assert_eq!(ana.expect("update")["log"][0], "Bo resigned.");
    assert_eq!(ana.expect("over")["summary"][0], "Ana wins!");
}

#[test]
fn a_private_match_is_found_only_by_its_id_after_a_restart_and_a_rematch_too() {
    let home = Home::new();
    let (server, address) = home.serve("");
    let create = json!({"type": "create", "game": "battleship", "seats": ["remote", "greedy"], "private": true});
    let id = Client::greet(&address, "").ask(create, "created")["match"].take();
    assert!(id.as_str().unwrap().len() >= 26);
    server.stop();
    let (_server, address) = home.serve("");
    let mut stranger = Client::greet(&address, "Eve");
    let mut check_hidden = || {
        assert_eq!(stranger.list(), [] as [Value; 0]);
        for kind in ["join", "watch"] {
            assert_eq!(stranger.refused(json!({"type": kind})), "no_such_match");
        }
    };
    check_hidden();

    let mut ana = Client::greet(&address, "Ana");
    let find = json!({"type": "find", "match": id});
    let found = json!({"type": "found", "match": id, "game": "battleship", "players": [null, "greedy"], "free": 1, "over": false});
    assert_eq!(ana.ask(find.clone(), "found"), found);
    ana.sit(&id);
    ana.play_out(1);
    assert_eq!(ana.ask(find, "found")["over"], true);
    ana.ask(json!({"type": "rematch"}), "seated");
    check_hidden();
    assert_eq!(stranger.refused(json!({"type": "find", "match": "other"})), "no_such_match");
    let unclear =
        json!({"type": "create", "game": "minesweeper", "seats": ["remote"], "private": "yes"});
    assert_eq!(stranger.refused(unclear), "bad_message");
}

#[test]
fn a_client_can_choose_its_seat() {
    let home = Home::new();
    let (_server, address) = home.serve("");
    let [mut ana, mut bo] = ["Ana", "Bo"].map(|name| Client::greet(&address, name));
    let id = ana.create("naval-war", &["remote", "greedy", "remote"]);
    let join = |seat| json!({"type": "join", "match": id, "seat": seat});
    assert_eq!(ana.ask(join(json!(2.0)), "seated")["seat"], 2);
    for taken in [1, 2, 3] {
        assert_eq!(bo.refused(join(json!(taken))), "match_full");
    }
    assert_eq!(bo.refused(join(json!(-1))), "bad_message");
    assert_eq!(bo.ask(join(json!(0)), "seated")["seat"], 0);
}

#[test]
fn only_the_one_person_in_a_real_time_match_can_pause_it() {
    let home = Home::new();
    let (_server, address) = home.serve("lockstep = true");
    let mut ana = Client::greet_with(&address, json!({"display": true}));
    let shared = ana.create("dungeon", &["remote", "remote"]);
    let (mut bo, _) = enter(&address, json!({}), &shared);
    assert_eq!(bo.refused(json!({"type": "pause"})), "bad_message");

    let alone = ana.create("dungeon", &["remote", "greedy"]);
    let seated = ana.ask(json!({"type": "join", "match": alone}), "seated");
    assert_eq!((&seated["can_pause"], &seated["agents"]), (&json!(true), &json!([1])));
    ana.expect("update");
    let mut spectator = Client::greet(&address, "");
    spectator.ask(json!({"type": "watch", "match": alone}), "seated");
    spectator.expect("update");
    assert_eq!(spectator.refused(json!({"type": "pause"})), "bad_message");

    // In lockstep the answer alone would fire the tick, and its update would come before the refusal.
    ana.send(json!({"type": "pause"}));
    ana.act(0, "steer e -");
    ana.ask(json!({"type": "act", "id": 0, "action": "dance"}), "rejected");
    assert_eq!(ana.refused(json!({"type": "claim"})), "bad_message");
    ana.ask(json!({"type": "resume"}), "update");

    ana.send(json!({"type": "pause"}));
    ana.send(json!({"type": "resign"}));
    spectator.until(|message| message["forfeit"].is_object());
    spectator.until(is_update);
}

#[test]
fn minesweeper_answers_a_hint_from_the_view() {
    let home = Home::new();
    let (_host, address) =
        home.host("play minesweeper --seat remote --seed 3 --set first_click=opening --json");
    let (mut ana, _) = Client::join(&address, "Ana");
    ana.expect("update");
    let hint = ana.ask(json!({"type": "hint"}), "hint")["hint"].take();
    assert_eq!((&hint["risks"][8][8], hint["note"].is_string()), (&json!(0.0), true));
    ana.ask(json!({"type": "act", "id": 0, "action": "reveal 4,4"}), "update");
    let risks = ana.ask(json!({"type": "hint"}), "hint")["hint"]["risks"].take();
    let risks: Vec<Vec<Option<f64>>> = serde_json::from_value(risks).unwrap();
    assert_eq!(risks[4][4], None);
    assert!((risks.iter().flatten().flatten().sum::<f64>() - 10.0).abs() < 0.01, "{risks:?}");

    let (_host, address) = home.host("play battleship --seat remote --json");
    let (mut bo, _) = Client::join(&address, "Bo");
    bo.expect("update");
    assert_eq!(bo.refused(json!({"type": "hint"})), "bad_message");
}

#[test]
fn a_person_whom_nobody_waits_for_has_longer() {
    let home = Home::new();
    let (_server, address) = home.serve("times.absence = '1ms'");
    let start = |display: bool| {
        let mut client = Client::greet_with(&address, json!({"display": display}));
        let id = client.create("battleship", &["remote", "greedy"]);
        let (token, ms) = (client.sit(&id), client.prompt()["ms"].as_u64().unwrap());
        let mut spectator = Client::greet(&address, "");
        spectator.ask(json!({"type": "watch", "match": id}), "seated");
        client.hang_up();
        (token, ms.div_ceil(60_000), spectator)
    };
    let (token, minutes, _) = start(true);
    let (_, minutes_for_a_program, mut spectator) = start(false);
    assert_eq!((minutes, minutes_for_a_program), (60, 5));
    // The program left later than the person, and has forfeited.
    spectator.until(|message| message["type"] == "over");
    assert!(Client::come_back(&address, &token).expect("update")["prompt"].is_object());
}
