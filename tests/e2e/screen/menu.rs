use insta::assert_snapshot;
use itertools::Itertools;

use super::*;

#[test]
fn two_keys_start_a_match_and_the_menu_continues_it() {
    let (home, mut game) = start("");
    assert_snapshot!("menu", game.see("Play naval-war"));
    game.press("\r\r").see("Surface");
    game.press("q").click_on("Continue");
    assert_snapshot!("continue", game.see("saved just now"));
    game.press("\r").see("Surface");
    game.press("q").click_on("Replays").click_on("saved just now").see("paused");
    game.press("q").see("Replays");
    assert_eq!((game.press("q").exit_code(), home.logs("jsonl").len()), (0, 1));
}

#[test]
fn a_wrong_field_is_explained_in_place_and_starts_nothing() {
    let (home, mut game) = start("");
    game.click_on("Play minesweeper").click_on("Advanced").click_on("Rows").press("4");
    game.click_on("Columns")
        .press("4")
        .click_on("Level")
        .see("Level                       ‹ Intermediate");
    assert_snapshot!("form", game.press("\r").see("› Mines"));
    game.press(&format!("3{DOWN}{DOWN}{DOWN}soon")).see("! expected a time");
    assert!(home.logs("jsonl").is_empty());
    game.press("\x1b[3~5m\r").see(" left\n");
    assert_eq!(home.records("header")[0]["options"]["mines"], 3);
}

#[test]
fn a_failed_join_is_explained_in_its_form() {
    let home = Home::new();
    let (_server, address) = home.serve("password = 'sesame'");
    let mut game = Pty::start(&home, "", &[]);
    game.click_on("Join a match").see("Connect");
    // Where an error wraps depends on the length of the port.
    let unwrapped = |picture: String| picture.replace('│', "").split_whitespace().join(" ");
    let picture = unwrapped(game.press(&format!("{DOWN}{address}\r")).see("cannot join"));
    assert!(picture.contains("in Password") && !picture.contains("--"), "{picture}");
    assert!(picture.contains("› Password"), "{picture}");
    let picture = unwrapped(game.press("sesame\r").see("unfinished"));
    assert!(picture.contains("at a server") && !picture.contains("--"), "{picture}");
    game.press(&format!("{DOWN}{RIGHT}{RIGHT}{RIGHT}")).see("start battleship");
    game.press("\r").see("Place the carrier");
    game.press(ESCAPE).press("y").see("Play naval-war");
}

#[test]
fn a_name_with_a_slash_is_a_name() {
    let (home, mut game) = start("");
    game.click_on("Play battleship")
        .click_on("Your name")
        .press("AC/DC\r")
        .see("Place the carrier");
    let seat = &home.records("seat")[0];
    assert_eq!((&seat["name"], &seat["player"]), (&"AC/DC".into(), &"human".into()));
}

#[test]
fn the_lists_show_the_latest_players_and_parse_no_move() {
    let home = Home::new();
    home.feed("play battleship --seat Ana=human --seat greedy", "auto\na1\n").ok();
    home.run("resume --seat Cy=greedy --seat Di=random").ok();
    let text = std::fs::read_to_string(home.journal()).unwrap();
    std::fs::write(home.journal(), text.replace("\"action\":\"fire A1\"", "damage")).unwrap();
    let mut game = Pty::start(&home, "", &[]);
    game.click_on("Replays").see("Cy, Di");
    game.press("\r").see(", line ");
}
