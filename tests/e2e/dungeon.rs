use std::fs;

use serde_json::{Value, json};

use crate::support::{Client, Home};

const ROOM: &str = "0000000\n0S00000\n0000000\n0000000\n00RP000\n0000000\n000000F\n";

fn ticks(home: &Home) -> u64 {
    home.records("ticks").iter().map(|line| line["n"].as_u64().unwrap()).sum()
}

fn x_of(update: &Value, seat: usize) -> i64 {
    update["view"]["heroes"][seat]["body"]["at"][0].as_i64().unwrap()
}

#[test]
fn a_run_of_agents_repeats_and_replays_from_its_changes_of_input() {
    let [(home, result), (again, _)] = [(); 2].map(|()| {
        let home = Home::new();
        let result = home.run("play dungeon --seat expert --seat greedy --seed 4 --json").json();
        (home, result)
    });
    assert_eq!(home.untimed_acts(), again.untimed_acts());
    assert_eq!(
        result["outcome"][1],
        json!({"result": "win", "rank": 1, "score": 5, "forfeit": null})
    );
    let actions = home.actions_of(0);
    assert!(
        actions.windows(2).all(|pair| pair[0] != pair[1])
            && (actions.len() as u64) < ticks(&home) / 2
    );
    let replayed = home.run(&format!("replay {} --verify --json", home.journal().display())).json();
    assert_eq!(
        (&replayed["actions"], &replayed["outcome"]),
        (&result["actions"], &result["outcome"])
    );
    let rehearsed = home.run(&format!("check expert --from {}", home.journal().display())).ok();
    assert!(rehearsed.out.contains(&format!("{} prompts, 0 of them differently", ticks(&home))));

    let longer = fs::read_to_string(home.journal()).unwrap().replacen(r#""n":"#, r#""n":99999"#, 1);
    home.write("longer.jsonl", longer);
    home.run("replay longer.jsonl --verify").fails(1, &["a tick follows the end"]);
}

#[test]
fn each_console_command_runs_a_few_ticks_and_a_saved_run_resumes_mid_room() {
    let home = Home::new();
    let played = home.feed("play dungeon --seed 3", "up\nSTEER e -\nw\ns 60\n- w 50\nquit\n").ok();
    for words in ["expected n, ne, e", "Player 1 at 4,5", "Room 2 of 7, tick 72", "dashes"] {
        assert!(played.out.contains(words), "{}", played.out);
    }
    let last_picture = |out: &str| {
        out[out.rfind("Room 2 of 7").unwrap()..].split("[Player 1]").next().unwrap().to_owned()
    };
    assert_eq!(last_picture(&home.run("resume").ok().out), last_picture(&played.out));
}

#[test]
fn a_terminal_controls_only_one_hero() {
    Home::new().run("play dungeon --seat human --seat human").fails(2, &["one human", "`remote`"]);
}

#[test]
fn in_lockstep_each_tick_waits_for_every_seat_and_no_action_is_stale() {
    let home = Home::new();
    let (_host, address) =
        home.host("play dungeon --seat remote --seat remote --seat expert --lockstep --json");
    let (mut ana, mut bo) = (Client::join(&address, "Ana").0, Client::join(&address, "Bo").0);
    let start = x_of(&ana.expect("update"), 0);
    assert_eq!(bo.prompt()["legal"].as_array().unwrap().len(), 45);
    let mut spectator = Client::watch(&address);
    spectator.expect("update");
    for tick in 1..=3 {
        ana.act(77, "steer w -");
        ana.act(0, "steer e -");
        ana.act(5, "steer up");
        assert_eq!(ana.expect("rejected")["code"], "illegal");
        bo.act(0, "steer - -");
        let update = ana.expect("update");
        assert_eq!(
            (&update["prompt"]["id"], &update["accepted"]),
            (&json!(tick), &json!(2 * tick))
        );
        assert_eq!(
            [x_of(&update, 0), x_of(&spectator.expect("update"), 0)],
            [start + 90 * tick; 2]
        );
    }
    assert_eq!(home.actions_of(0), ["steer e -"]);
}

#[test]
fn on_a_server_an_input_persists_and_survives_a_crash() {
    let home = Home::new();
    let (mut server, address) = home.serve("");
    let mut ana = Client::greet(&address, "Ana");
    let id = ana.create("dungeon", &["remote"]);
    let token = ana.sit(&id);
    assert_eq!(ana.prompt()["ms"], Value::Null);
    ana.act(0, "steer e n");
    let seen = ana.until(|update| update["type"] == "update" && x_of(update, 0) >= 4500 + 20 * 90);
    server.kill();

    let (_server, address) = home.serve("");
    let mut ana = Client::come_back(&address, &token);
    let (back, next) = (ana.expect("update"), ana.expect("update"));
    assert!(back["view"]["tick"].as_u64().unwrap() + 10 > seen["view"]["tick"].as_u64().unwrap());
    assert_eq!(
        (&back["prompt"]["id"], x_of(&next, 0)),
        (&back["view"]["tick"], x_of(&back, 0) + 90)
    );
}

#[test]
fn a_guests_agent_and_a_child_process_play_together() {
    let home = Home::new();
    let line = "play dungeon --seat remote --seat $ROOT/agents/starter --set max_ticks=300 --lockstep --json";
    let (host, address) = home.host(line);
    let guest = Home::new().run(&format!("join {address} --as $ROOT/agents/starter --json")).json();
    assert_eq!((&guest["outcome"], ticks(&home)), (&host.wait().json()["outcome"], 300));
    assert!(home.records("forfeit").is_empty() && home.actions_of(0).len() > 250);
}

#[test]
fn a_maps_folder_in_any_encoding_replaces_only_the_kinds_that_it_has() {
    let home = Home::new();
    let spaced: String = ROOM.to_lowercase().chars().flat_map(|symbol| [symbol, ' ']).collect();
    home.write("game/rooms/loose.txt", ROOM);
    home.write(
        "game/rooms/Monsters/a.TXT",
        format!("\u{feff}\r\n{}", spaced.replace('\n', "\r\n\r\n")),
    );
    home.write("game/rooms/hub_depart/b", ROOM);
    for stray in [
        ".DS_Store",
        "monsters/._a.txt",
        "README.txt",
        "Thumbs.db",
        "Icon\r",
        "old/c.txt",
        "hub_depart/b~",
    ] {
        home.write(&format!("game/rooms/{stray}"), b"\0\x01 no map");
    }
    home.write("game/run.toml", "game = 'dungeon'\noptions.maps = 'rooms'");
    assert_eq!(
        home.run("play game/run.toml --seat expert --json").json()["outcome"][0]["score"],
        5
    );
    let (maps, room) =
        (&home.records("header")[0]["options"]["maps"], json!(ROOM.lines().collect::<Vec<_>>()));
    assert_eq!((&maps["monsters"], &maps["start"]), (&json!([room, room]), &json!([room])));
    assert_eq!(maps["boss"].as_array().unwrap().len(), 2);
}

#[test]
fn a_bad_map_is_refused_with_its_file_line_and_column() {
    let home = Home::new();
    let penned = ROOM.replacen("0000000\n0S00000\n0000000", "0P00000\nPSP0000\n0P00000", 1);
    for (text, place, cause) in [
        (ROOM.replace('R', "X"), "a.txt:5:3", "`X` is not a map symbol"),
        (ROOM.replace("00RP", "00R"), "a.txt:5:6", "6 cells"),
        (format!("\n{penned}"), "a.txt:3:2", "this spider is enclosed by spikes"),
    ] {
        home.write("maps/a.txt", text);
        home.run("play dungeon --set maps=maps").fails(2, &[place, cause]);
    }
    home.run("arena dungeon --set maps=logs").fails(2, &["logs contains no maps"]);
    home.run("play dungeon --set maps=nowhere").fails(2, &["cannot read the folder nowhere"]);
}

#[test]
fn a_server_takes_maps_and_never_a_path() {
    let home = Home::new();
    home.write("maps/a.txt", ROOM);
    let (_server, address) = home.serve("");
    let create = json!({"type": "create", "game": "dungeon", "seats": ["remote"], "options": {"maps": "maps"}});
    assert_eq!(Client::greet(&address, "Ana").refused(create), "bad_options");

    let guest = Home::new();
    guest.write("own/a.txt", ROOM.replace('R', "P"));
    guest
        .run(&format!(
            "join {address} --new dungeon --set maps=own --set max_ticks=2 --as expert --json"
        ))
        .ok();
    assert_eq!(home.records("header")[0]["options"]["maps"]["monsters"][0][4], "00PP000");
}
