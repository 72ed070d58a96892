use std::fs;

use serde_json::{Value, json};

use super::{WebHost, data_of};
use crate::support::{Client, Home};

/// Applies a step's `change`, by the rule in the pages' `types.js`.
fn apply(value: &mut Value, change: &Value) {
    match change {
        Value::Object(changes) => {
            for (key, change) in changes {
                apply(value.pointer_mut(&format!("/{key}")).unwrap(), change);
            }
        }
        Value::Array(replacement) => *value = replacement[0].clone(),
        other => *value = other.clone(),
    }
}

fn path_of(id: &Value) -> String {
    format!("/m/{}/replay.json", id.as_str().unwrap())
}

#[test]
fn a_finished_match_has_a_replay_of_just_what_each_viewer_was_sent() {
    let home = Home::new();
    let host = WebHost::serve(&home, "");
    let mut ana = Client::greet_with(&host.ws, json!({"name": "Ana", "display": true}));
    let id = ana.create("battleship", &["remote", "greedy"]);
    ana.sit(&id);
    assert_eq!(host.get(&path_of(&id)).status, 404);
    let over = ana.play_out(1);
    host.process.stop();

    let host = WebHost::serve(&home, "limits.finished = 0\npassword = 'é x'");
    for headers in [&[][..], &["Playhouse-Password: x"]] {
        assert_eq!(host.get_with(&path_of(&id), headers).status, 401);
    }
    let body = host.get_with(&path_of(&id), &["Playhouse-Password: %C3%A9%20x"]).body;
    let (header, seat) = (&home.records("header")[0], home.records("seat").pop().unwrap());
    for secret in [&header["seed"], &seat["token_hash"]] {
        assert!(!body.contains(secret.as_str().unwrap()));
    }
    let replay: Value = serde_json::from_str(&body).unwrap();
    assert_eq!((&replay["outcome"], &replay["summary"]), (&over["outcome"], &over["summary"]));
    let seats: Vec<_> =
        replay["tracks"].as_array().unwrap().iter().map(|it| it["seat"].as_u64()).collect();
    assert_eq!(seats, [None, Some(0), Some(1)]);

    let sent = ana.received.iter().map(|it| serde_json::from_slice::<Value>(it).unwrap());
    let sent: Vec<_> = sent.filter(|message| message["type"] == "update").collect();
    let (steps, mut frame) = (replay["tracks"][1]["steps"].as_array().unwrap(), Value::Null);
    assert_eq!(steps.len(), sent.len());
    for (step, update) in steps.iter().zip(sent) {
        apply(&mut frame, &step["change"]);
        assert_eq!(
            (&frame["view"], &frame["to_act"], &step["log"]),
            (&update["view"], &update["to_act"], &update["log"])
        );
        assert_eq!(step.get("events").unwrap_or(&json!([])), &update["events"]);
    }
}

#[test]
fn a_match_that_was_played_at_the_terminal_is_not_served() {
    let home = Home::new();
    home.run("play battleship --seat random --seat random --json").json();
    let id = home.records("header")[0]["match"].clone();
    for line in ["serve", "play battleship --seat remote --json"] {
        assert_eq!(WebHost::start(&home, line).get(&path_of(&id)).status, 404);
    }
}

#[test]
fn a_match_that_had_a_password_is_not_served_without_one() {
    let home = Home::new();
    let host = WebHost::serve(&home, "password = 'x'");
    let mut ana = Client::greet_with(&host.ws, json!({"password": "x"}));
    let id = ana.create("battleship", &["remote", "greedy"]);
    ana.sit(&id);
    ana.play_out(1);
    host.process.stop();
    assert_eq!(WebHost::serve(&home, "").get(&path_of(&id)).status, 404);
}

#[test]
fn a_saved_replay_is_one_file_in_which_names_stay_text() {
    let home = Home::new();
    let name = "</script><!--<b>";
    home.write(
        "match.toml",
        format!("game = 'battleship'\n[[seats]]\nname = '{name}'\nplayer = 'random'"),
    );
    home.run("play match.toml --json").json();
    let journal = home.journal().display().to_string();
    home.run(&format!("replay {journal} --html out.html")).ok();
    let page = fs::read_to_string(home.path("out.html")).unwrap();
    assert_eq!(data_of(&page, "replay")["players"], json!([name]));
    assert!(!page.contains("<b>") && !page.contains("/assets/"));
    assert!(!page.contains(home.records("header")[0]["seed"].as_str().unwrap()));

    home.run(&format!("replay {journal} --html {journal}")).fails(1, &["is not an .html file"]);
    home.run(&format!("replay {journal} --html no/out.html")).fails(1, &["cannot write"]);
    home.run(&format!("replay {journal} --verify")).ok();
}
