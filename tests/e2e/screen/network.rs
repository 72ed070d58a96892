use insta::assert_snapshot;
use serde_json::json;

use super::*;
use crate::support::Client;

#[test]
fn a_host_and_its_guest_play_and_play_again() {
    let (_home, mut host) = start("");
    host.click_on("Host a match").click_on("Game").see("‹ battleship ›");
    host.click_on("Port").press("0\r");
    let waiting = host.see("waiting for a player");
    let address = waiting.split("listening on ").nth(1).unwrap().split(' ').next().unwrap();
    let (_guest_home, mut guest) = start(&format!("join {address} --name Bo"));
    guest.see("Place the carrier");
    guest.press("ay");
    let picture = host.see("─ ready ─");
    assert!(picture.contains("Bo is connected."));
    assert_snapshot!("network", picture);

    guest.see("Player 1 to play");
    guest.press("Ry").see("Player 1 wins!");
    guest.press("n").see("You have offered a rematch");
    host.see("Bo offers a rematch. Press n to accept.");
    host.press("n").see("Place the carrier");
    guest.see("Place the carrier");
    assert_eq!(guest.press("q").exit_code(), 0);
    host.see("press C to make them forfeit");
    host.see("Bo is disconnected.");
    host.press("C").see("Player 1 wins!");
}

#[test]
fn playing_again_at_a_server_is_with_the_same_people_or_not_at_all() {
    let server_home = Home::new();
    let (_server, address) = server_home.serve("");
    let (_home, mut ana) =
        start(&format!("join {address} --name Ana --new battleship --seat remote --seat remote"));
    ana.see("You are in match");
    let (_bo_home, mut bo) = start(&format!("join {address} --name Bo"));
    let mut stranger = Client::greet(&address, "Eve");
    ana.see("Place the carrier");
    let open = stranger.create("naval-war", &["remote", "remote", "greedy"]);
    stranger.sit(&open);

    ana.press("Ry").see("Bo wins!");
    ana.press("n").see("You have offered a rematch");
    bo.see("Ana offers a rematch");
    bo.press("n").see("Place the carrier");
    ana.see("Place the carrier");
    bo.press("Ry").see("Ana wins!");
    assert_eq!(bo.press("q").exit_code(), 0);
    ana.see("Ana wins!");
    ana.press("n").see("No rematch: Bo has left.");
    assert_eq!(stranger.list()[0]["free"], 1);
}

#[test]
fn a_host_whose_guest_has_left_plays_again_with_a_free_seat() {
    let (_home, mut host) =
        start("play battleship --seat human --seat remote --listen 127.0.0.1:0");
    let waiting = host.see("waiting for a player");
    let address = waiting.split("listening on ").nth(1).unwrap().split(' ').next().unwrap();
    let (mut guest, _) = Client::join(address, "Bo");
    guest.prompt();
    guest.send(json!({"type": "resign"}));
    guest.until(|message| message["type"] == "over");
    guest.hang_up();
    host.see("No rematch: Bo has left.");
    host.press("n").see("waiting for a player");
    assert_eq!(Client::join(address, "Cy").1["seat"], 1);
}

#[test]
fn a_guest_is_told_of_its_link_only_when_that_fails() {
    let server_home = Home::new();
    let (mut server, address) = server_home.serve("");
    let (_home, mut guest) = start(&format!("join {address} --new battleship"));
    let picture = guest.see("Place the carrier");
    assert!(!picture.contains("link") && !picture.contains("connected"), "{picture}");
    server.kill();
    guest.see("The connection is lost. Reconnecting, attempt");
}

#[test]
fn a_resumed_match_has_its_last_moves_in_the_log() {
    let home = Home::new();
    let journal = include_str!("../../journals/naval-war.jsonl");
    home.write("half.jsonl", journal.split_inclusive('\n').take(30).collect::<String>());
    let told = home.run("replay half.jsonl").ok().out;
    let mut game =
        Pty::start(&home, "resume half.jsonl --seat human --seat human --seat human", &[]);
    let picture = game.resize(200, 50).see("Your turn");
    assert!(told.contains("Roles:") && !picture.contains("Roles:"), "{picture}");
    let last_move =
        told.lines().rfind(|line| line.contains(" moves ") || line.contains(" attacks ")).unwrap();
    game.see(&last_move.chars().take(25).collect::<String>());
}
