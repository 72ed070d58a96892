use serde_json::json;

use crate::support::{Client, Home};

const LOW: [&str; 2] = ["place frigate A7 C7", "place escort A8 B8"];
const RIGHT: [&str; 2] = ["place frigate H4 H6", "place escort G7 G8"];

/// All that Bo and a spectator are sent while Ana places `fleet` and both trade misses, with the
/// match's id and Bo's token blanked out.
fn bytes_sent_to_others(seed: u64, fleet: [&str; 2]) -> Vec<Vec<u8>> {
    let home = Home::new();
    let (_host, address) = home.host(&format!(
        "play battleship --seat remote --seat remote --set fleet=3,2 --seed {seed}"
    ));
    let mut spectator = Client::watch(&address);
    let (mut ana, _) = Client::join(&address, "Ana");
    let (mut bo, seated) = Client::join(&address, "Bo");
    for (id, action) in fleet.into_iter().enumerate() {
        ana.act(id, action);
    }
    bo.until(|update| update["view"]["ready"][0] == true);
    for (id, action) in LOW.into_iter().enumerate() {
        bo.act(id, action);
    }
    for (id, shot) in (2..).zip(["fire A1", "fire B1", "fire C1"]) {
        ana.until(|update| update["prompt"]["id"] == id);
        ana.act(id, shot);
        bo.until(|update| update["prompt"]["id"] == id);
        // Error messages must not reveal ship positions either.
        bo.act(id, "place carrier H4 H8");
        bo.expect("rejected");
        bo.act(id, shot);
    }
    bo.expect("update");
    spectator.until(|update| update["actions"] == 10);

    let mut frames = [bo.received, spectator.received].concat();
    for drawn in [&seated["match"], &seated["token"]].map(|text| text.as_str().unwrap().as_bytes())
    {
        for frame in &mut frames {
            if let Some(at) = frame.windows(drawn.len()).position(|found| found == drawn) {
                frame[at..at + drawn.len()].fill(0);
            }
        }
    }
    frames.retain(|frame| !frame.ends_with(b"ping"));
    frames
}

#[test]
fn the_seed_and_a_fleet_change_no_byte_that_others_are_sent() {
    assert_eq!(bytes_sent_to_others(1, LOW), bytes_sent_to_others(987_654_321, RIGHT));
}

#[test]
fn a_wrong_token_receives_nothing_about_the_match() {
    let home = Home::new();
    let (_host, address) = home.host("play battleship --seat remote --seat random");
    let (mut owner, _) = Client::join(&address, "Ana");
    let mut stranger = Client::greet(&address, "Eve");
    assert_eq!(stranger.refused(json!({"type": "join", "token": "0".repeat(32)})), "bad_token");
    owner.play_out(1);
    assert_eq!(stranger.next(), None);
}
