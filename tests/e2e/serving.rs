//! A server's lobby, limits and times.

use std::thread;

use serde_json::{Value, json};

use crate::support::{Client, Home, Process};

const TWO: &[&str] = &["remote", "remote"];

#[test]
fn links_play_match_after_match_on_every_thread() {
    let home = Home::new();
    let (server, address) = home.serve("limits.threads = 3");
    let pair = |seed: u64| {
        let mut clients = ["Ana", "Bo"].map(|name| Client::greet(&address, name));
        for (game, seats) in [
            ("battleship", TWO),
            ("naval-war", &["remote", "GREEDY", "remote"]),
            ("battleship", TWO),
        ] {
            let id = clients[0].create(game, seats);
            clients.iter_mut().for_each(|client| drop(client.sit(&id)));
            let [ana, bo] = &mut clients;
            let overs = thread::scope(|scope| {
                [ana, bo]
                    .map(|client| scope.spawn(|| client.play_out(seed)))
                    .map(|played| played.join().unwrap())
            });
            assert!(overs[0] == overs[1] && overs[0]["outcome"].is_array());
        }
    };
    thread::scope(|scope| (0..4).for_each(|seed| drop(scope.spawn(move || pair(seed)))));
    assert!(Client::greet(&address, "").list().is_empty());
    server.stop();
    assert_eq!(home.logs("jsonl").len(), 12);
    for journal in home.logs("jsonl") {
        assert!(
            home.run(&format!("replay {} --verify --json", journal.display())).json()["outcome"]
                .is_array()
        );
    }
}

#[test]
fn the_largest_games_have_their_long_lists_and_keep_their_messages_in_order() {
    let home = Home::new();
    let (_server, address) = home.serve("");
    for (game, seats, options, action) in [
        ("battleship", json!(["remote", "random"]), json!({"size": 26}), "place carrier A1 A5"),
        ("minesweeper", json!(["remote"]), json!({"rows": 100, "cols": 100}), "mark 1,1"),
    ] {
        let mut client = Client::greet(&address, "");
        let create = json!({"type": "create", "game": game, "seats": seats, "options": options});
        let id = client.ask(create, "created")["match"].take();
        client.sit(&id);
        assert!(client.prompt()["legal"].as_array().unwrap().len() > 5000);
        client.act(0, action);
        client.send(json!({"type": "ping"}));
        let next = client.until(|it| it["type"] == "pong" || it["accepted"] == 1);
        assert!(next["prompt"]["legal"].as_array().unwrap().len() > 4000, "{next}");
    }
}

#[test]
fn a_list_follows_each_change_among_many_matches() {
    let home = Home::new();
    let (_server, address) = home.serve("times.batch = '1ms'");
    let mut client = Client::greet(&address, "");
    let mut ids: Vec<_> = (0..150).map(|_| client.create("battleship", &["remote"])).collect();
    for id in ids.drain(..70) {
        client.sit(&id);
        client.send(json!({"type": "resign"}));
        client.until(|message| message["type"] == "over");
    }
    assert_eq!(Vec::from_iter(client.list().iter().map(|it| it["match"].clone())), ids);
    assert_eq!(client.ask(json!({"type": "watch"}), "seated")["match"], ids[0]);
}

#[test]
fn joining_and_watching_default_to_the_oldest() {
    let home = Home::new();
    let (_server, address) = home.serve("");
    let mut client = Client::greet(&address, "");
    assert_eq!(client.refused(json!({"type": "join"})), "no_such_match");
    let (first, second) =
        (client.create("battleship", &["random", "remote"]), client.create("battleship", TWO));
    let (_ana, seated) = Client::join(&address, "Ana");
    assert_eq!((&seated["match"], &seated["seat"]), (&first, &json!(1)));
    let (_bo, seated) = Client::join(&address, "Bo");
    assert_eq!((&seated["match"], &seated["players"]), (&second, &json!(["Bo", null])));
    let listed: Vec<_> =
        client.list().iter().map(|it| json!([it["players"], it["free"]])).collect();
    assert_eq!(listed, [json!([["random", "Ana"], 0]), json!([["Bo", null], 1])]);
    assert_eq!(client.refused(json!({"type": "join", "match": first})), "match_full");
    assert_eq!(client.ask(json!({"type": "watch"}), "seated")["match"], first);
}

#[test]
fn only_what_is_on_offer_can_be_created() {
    let home = Home::new();
    let (_server, address) =
        home.serve("games = ['Battleship']\nagents = ['random']\npassword = 'x'");
    let mut client = Client::connect(&address);
    let welcome = client.ask(json!({"type": "hello", "protocol": 1, "password": "x"}), "welcome");
    assert_eq!(
        (&welcome["games"], &welcome["agents"]),
        (&json!(["battleship"]), &json!(["random"]))
    );
    for (game, seats, options, code) in [
        ("naval-war", json!(TWO), json!(null), "no_such_game"),
        ("battleship", json!(["remote", "expert"]), json!(null), "no_such_agent"),
        ("battleship", json!(["remote", "human"]), json!(null), "no_such_agent"),
        ("battleship", json!(["remote", "exec:touch made"]), json!(null), "no_such_agent"),
        ("battleship", json!(["remote", "./agents/bot"]), json!(null), "no_such_agent"),
        ("battleship", json!([]), json!(null), "bad_options"),
        ("battleship", json!(vec!["remote"; 40]), json!(null), "bad_options"),
        ("battleship", json!(TWO), json!({"size": 99}), "bad_options"),
        ("battleship", json!(TWO), json!({"seed": 1}), "bad_options"),
        ("battleship", json!(TWO), json!([1]), "bad_options"),
    ] {
        assert_eq!(
            client.refused(
                json!({"type": "create", "game": game, "seats": seats, "options": options})
            ),
            code
        );
    }
    assert!(home.logs("jsonl").is_empty() && !home.path("made").exists());
    client.ask(json!({"type": "create", "game": "battleship", "seats": ["remote"], "options": {"size": 10}}), "created");
    assert_eq!(client.ask(json!({"type": "join"}), "seated")["options"]["size"], 10);
}

#[test]
fn a_wrong_config_shows_its_line() {
    for (config, says) in [
        ("\ngames = ['chess']", "unknown game `chess`"),
        ("\nagents = ['gredy']", "did you mean `greedy`?"),
        ("\nmetrics = true", r#"metrics = "127.0.0.1:7880""#),
        ("\ntrusted_proxies = '10.0.0.1'", r#"trusted_proxies = ["127.0.0.1"]"#),
        ("[times]\nabsense = '1m'", "did you mean `absence`?"),
        ("[times]\nping = 'none'", "cannot be none"),
        ("[limits]\nmatches = 0", "must be from 1"),
    ] {
        let home = Home::new();
        home.write("server.toml", config);
        home.run("serve server.toml --listen 0").fails(2, &["server.toml:2:", says]);
    }
}

#[test]
fn a_full_server_is_busy_until_there_is_room() {
    for limits in ["matches = 1\nlinks = 2", "matches_per_address = 1\nlinks_per_address = 2"] {
        let home = Home::new();
        let (_server, address) = home.serve(&format!("[limits]\n{limits}"));
        let (mut ana, bo) = (Client::greet(&address, "Ana"), Client::greet(&address, "Bo"));
        let id = ana.create("battleship", &["remote"]);
        assert_eq!(
            ana.refused(json!({"type": "create", "game": "battleship", "seats": TWO})),
            "busy"
        );
        let (mut cy, hello) = (Client::connect(&address), json!({"type": "hello", "protocol": 1}));
        assert_eq!(cy.refused(hello.clone()), "busy");

        ana.sit(&id);
        ana.play_out(0);
        ana.create("battleship", TWO);
        bo.hang_up();
        assert!(
            (0..100).any(|_| (cy.send(hello.clone()), cy.next().unwrap()).1["type"] == "welcome")
        );
    }
}

#[test]
fn the_server_raises_its_limit_on_open_files_and_stays_within_it() {
    let home = Home::new();
    let mut server = Process::start(home.limited("-n 256; ulimit -Sn 40", "serve --listen 0"));
    let mut client = Client::greet(&server.address(), "");
    let create = json!({"type": "create", "game": "battleship", "seats": TWO});
    let mut answers =
        std::iter::repeat_with(|| (client.send(create.clone()), client.next().unwrap()).1);
    let refusal = answers.find(|answer| answer["type"] == "error").unwrap();
    assert!(refusal["message"].as_str().unwrap().contains("takes no more matches"), "{refusal}");
    assert!(home.logs("jsonl").len() > 20);
}

#[test]
fn an_unfilled_match_expires_and_leaves_no_journal() {
    let home = Home::new();
    let (_server, address) = home.serve("times.unfilled = '500ms'");
    let mut client = Client::greet(&address, "Ana");
    let create = Client::frame(&json!({"type": "create", "game": "battleship", "seats": TWO}));
    client.write(&[create, Client::frame(&json!({"type": "join"}))].concat());
    assert_eq!(client.until(|message| message["type"] == "error")["code"], "no_such_match");
    assert!(client.list().is_empty() && home.logs("jsonl").is_empty());
}

#[test]
fn a_link_that_drops_before_the_start_frees_its_seat() {
    let home = Home::new();
    let (_server, address) = home.serve("");
    Client::greet(&address, "").create("naval-war", &["remote"; 3]);
    let [(ana, seated), (mut bo, _)] = ["Ana", "Bo"].map(|name| Client::join(&address, name));
    drop(ana);
    bo.until(|message| message["state"] == "gone");
    assert_eq!(
        Client::greet(&address, "").refused(json!({"type": "join", "token": seated["token"]})),
        "bad_token"
    );
    assert_eq!(Client::join(&address, "Cy").1["players"], json!(["Cy", "Bo", null]));
}

fn forfeits(over: &Value) -> Value {
    json!([over["outcome"][0]["forfeit"], over["outcome"][1]["forfeit"]])
}

#[test]
fn a_seat_that_stays_away_forfeits_and_may_return_to_see_it() {
    let home = Home::new();
    let (_server, address) = home.serve("times.absence = '50ms'\nlimits.finished = 1");
    let abandon = || {
        Client::greet(&address, "").create("battleship", TWO);
        let [(mut ana, _), (mut bo, seated)] =
            ["Ana", "Bo"].map(|name| Client::join(&address, name));
        ana.prompt();
        assert_eq!(ana.refused(json!({"type": "claim"})), "bad_message");
        bo.prompt();
        drop(bo);
        assert_eq!(
            forfeits(&ana.until(|message| message["type"] == "over")),
            json!([null, "disconnected"])
        );
        seated["token"].clone()
    };
    let (older, newer) = (abandon(), abandon());
    let mut bo = Client::come_back(&address, &newer);
    assert_eq!(bo.expect("update")["view"]["phase"], "over");
    assert_eq!(forfeits(&bo.expect("over")), json!([null, "disconnected"]));
    assert_eq!(bo.refused(json!({"type": "join", "token": older})), "bad_token");
}

#[test]
fn remote_seats_have_a_clock_and_built_in_agents_have_none() {
    let home = Home::new();
    let (_server, address) = home.host("serve --clock 1ms");
    let mut client = Client::greet(&address, "");
    // Fleets are placed in reverse seat order, so the expert thinks before the remote is asked.
    let seats = ["remote", "expert", "random"];
    let create = json!({"type": "create", "game": "naval-war", "seats": seats, "options": {"max_rounds": 1}});
    let id = client.ask(create, "created")["match"].take();
    client.sit(&id);
    assert_eq!(
        forfeits(&client.until(|message| message["type"] == "over")),
        json!(["timeout", null])
    );
    let seats = Home::records_in(&home.journal_of(&id), "seat");
    assert!(seats[1]["clock"].is_null() && !seats[0]["clock"].is_null(), "{seats:?}");
}

#[test]
fn the_load_is_reported_and_old_journals_go() {
    let home = Home::new();
    let played = home.run("play battleship --seat random --json").json()["journal"].take();
    let (mut server, address) = home.serve("[times]\nreport = '20ms'\nkeep_journals = '1ms'");
    let mut client = Client::greet(&address, "");
    let (unfinished, finished) =
        (client.create("battleship", TWO), client.create("battleship", &["remote"]));
    server.expect_note("2 matches, 1 links, 0.0 moves/s");
    let journal = home.journal_of(&finished);
    client.sit(&finished);
    client.play_out(0);
    server.expect_note("1 matches, 1 links, ");
    // Each round trip lets a little time pass, and creating is never too fast.
    let mut fillers = 0..9000;
    while journal.exists() {
        fillers.next().expect("the journal is swept");
        client.create("battleship", &["random"]);
    }
    assert!(home.journal_of(&unfinished).exists() && home.path(played.as_str().unwrap()).exists());
}

#[test]
fn people_create_pick_and_watch_matches_with_join() {
    let home = Home::new();
    let (_server, address) = home.serve("");
    let join = |flags: &str| home.start(&format!("join {address} {flags}"));
    let mut ana = join("--name Ana --new naval-war");
    ana.expect("Player 2: waiting for a player to join");
    let mut bo = join(
        "--name Bo --new battleship --seat human --seat remote --set size=9 --set fleet=[3,2]",
    );
    bo.expect("waiting for a player to join");

    let mut spectator =
        join(&format!("--watch --match {}", Client::greet(&address, "").list()[1]["match"]));
    spectator.expect("battleship, match");
    let mut cy = join("--name Cy");
    let menu = cy.expect("Match (1-2, or an id): ");
    assert!(
        menu.contains("naval-war: Ana, (free), expert") && menu.contains("battleship: Bo, (free)"),
        "{menu}"
    );
    cy.enter("3");
    cy.answer("no match has that number", "2");
    cy.answer("[Cy, 5m left] Place the frigate", "resign");
    [bo, spectator]
        .into_iter()
        .for_each(|other| assert!(other.wait().ok().out.contains("Bo wins!")));

    assert!(join("--new battleship --as greedy --json").wait().json()["outcome"].is_array());
    assert!(
        join("--new battleship --seat random --watch --json").wait().json()["outcome"].is_array()
    );
    join("--new battleship --set size=99").wait().fails(2, &["to 26"]);
    join("--new battleship --seat random").wait().fails(2, &["no seat for you"]);
    join("--match nope").wait().fails(1, &["no unfinished match nope"]);
}
