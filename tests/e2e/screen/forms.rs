//! The menu's forms, and what they remember.

use std::fs;

use insta::assert_snapshot;
use serde_json::{Value, json};

use super::*;

const MEMORY: &str = if cfg!(target_os = "macos") {
    "Library/Application Support/playhouse/menu.json"
} else {
    ".local/share/playhouse/menu.json"
};

fn players(home: &Home) -> Vec<Value> {
    home.records("seat").iter().map(|seat| seat["player"].clone()).collect()
}

fn options(home: &Home) -> Value {
    home.records("header")[0]["options"].take()
}

/// The row of a picture that has `label`, with single spaces.
fn row(picture: &str, label: &str) -> String {
    let row = picture.lines().find(|row| row.contains(label)).expect(picture);
    row.trim_matches([' ', '│']).split_whitespace().collect::<Vec<_>>().join(" ")
}

fn open(home: &Home, entry: &str) -> Pty {
    let mut game = Pty::start(home, "", &[]);
    game.click_on(entry).see("Esc back");
    game
}

#[test]
fn a_game_starts_with_its_first_preset_and_one_person_against_normal() {
    let (home, other) = (Home::new(), Home::new());
    let mut game = open(&home, "Play naval-war");
    assert_snapshot!("first", game.see("Advanced"));
    game.press("\r").see("Surface");
    assert_eq!(players(&home), ["human", "greedy", "greedy"]);
    other.run("play naval-war --preset fair").ok();
    assert_eq!(options(&home), options(&other));
}

#[test]
fn two_against_the_computer_is_one_step_away() {
    let home = Home::new();
    let mut game = open(&home, "Play naval-war");
    game.click_on("Opponent").see("Plans its whole turn");
    game.click_on("People").click_on("Name in seat 2").press("Bo\r").see("Surface");
    assert_eq!(players(&home), ["human", "human", "expert"]);
    assert_eq!(home.records("seat")[1]["name"], "Bo");
}

#[test]
fn the_opponent_leaves_for_a_second_person_and_comes_back() {
    let home = Home::new();
    let mut game = open(&home, "Play battleship");
    game.click_on("Opponent").see("‹ Hard ›");
    let picture = game.click_on("People").see("2 of us");
    assert_eq!(row(&picture, "Opponent"), "Opponent None");
    game.press(&format!("{LEFT}\r")).see("Place the carrier");
    assert_eq!(players(&home), ["human", "expert"]);
}

#[test]
fn in_the_dungeon_an_agent_is_a_companion() {
    let home = Home::new();
    let mut game = open(&home, "Play dungeon");
    assert_eq!(row(&game.see("Advanced"), "Companion"), "Companion ‹ None ›");
    game.click_on("Companion").press(LEFT).press(LEFT).see("‹ Expert ›");
    game.press("\r").see("? rules");
    assert_eq!(players(&home), ["human", "expert"]);
}

#[test]
fn a_presets_values_are_the_defaults_under_advanced() {
    let home = Home::new();
    let mut game = open(&home, "Play minesweeper");
    let picture = game.click_on("Advanced").see("First click");
    assert_eq!(row(&picture, "First click"), "First click ‹ Opening ›");
    game.click_on("Mines  ").press("3").see("1 option changed");
    game.click_on("Preset").see("seats and options");
    game.click_on("First click").press(LEFT).press(LEFT).see("‹ Safe ›");
    game.press("\r").see("? rules");
    let options = options(&home);
    let chosen = json!([options["level"], options["first_click"], options["mines"]]);
    assert_eq!(chosen, json!(["intermediate", "safe", null]));
}

#[test]
fn a_game_of_another_crate_gets_its_presets_and_levels() {
    let home = Home::with_example("connect_four");
    let mut game = open(&home, "Play connect-four");
    assert_eq!(row(&game.see("Wins or blocks at once."), "Opponent"), "Opponent ‹ Normal ›");
    game.click_on("Preset").see("Only four rows.");
    game.press("\r").expect(".......");
    assert_eq!(players(&home), ["human", "blocker"]);
    assert_eq!(options(&home), json!({"rows": 4}));
}

#[test]
fn the_next_run_has_the_name_and_the_choices_until_they_are_reset() {
    let home = Home::new();
    let mut game = open(&home, "Play battleship");
    game.click_on("Your name").press("Ana").click_on("Opponent").see("‹ Hard ›");
    game.click_on("Advanced").click_on("Grid size").press("9\r").see("Place the carrier");

    let mut game = open(&home, "Play battleship");
    let picture = game.see("1 option changed");
    assert_eq!(row(&picture, "Your name"), "Your name Ana");
    assert_eq!(row(&picture, "Opponent"), "Opponent ‹ Hard ›");
    assert!(!game.click_on("Reset to defaults").see("‹ Normal ›").contains("changed"));
    assert_eq!(row(&open(&home, "Play dungeon").see("Advanced"), "Your name"), "Your name Ana");

    fs::remove_file(home.journal()).unwrap();
    home.run("play battleship").ok();
    let chosen = json!([home.records("seat")[0]["name"], options(&home)["size"]]);
    assert_eq!(chosen, json!(["Player 1", 8]), "a command keeps its defaults");
}

#[test]
fn the_last_host_is_remembered_but_never_its_password() {
    let (home, server_home) = (Home::new(), Home::new());
    let (_server, address) = server_home.serve("password = 'sesame'");
    let mut game = open(&home, "Join a match");
    game.click_on("Host").press(&address).click_on("Password").press("sesame");
    game.click_on("I want to").press(RIGHT).see("start naval-war");
    game.click_on("Preset").see("‹ Classic ›");
    game.press("\r").see("Surface");
    assert_eq!(players(&server_home)[..3], ["remote", "greedy", "greedy"]);
    assert_eq!(options(&server_home)["size"], 5);

    assert!(!fs::read_to_string(home.path(MEMORY)).unwrap().contains("sesame"));
    let refusal = format!("cannot join {address}");
    open(&home, "Join a match").press("\r").see(&refusal);
}

#[test]
fn a_sauv_dat_is_played_under_the_remembered_name() {
    let home = Home::new();
    home.write(MEMORY, r#"{"name": "Ana"}"#);
    home.write("sauv.dat", crate::minesweeper::save(&[(0, 0)]));
    let mut game = Pty::start(&home, "", &[]);
    game.click_on("Continue").click_on("sauv.dat").see("Your turn, Ana");
    assert_eq!(home.records("seat")[0]["name"], "Ana");
}

#[test]
fn a_memory_that_an_editor_saved_with_a_byte_order_mark_is_read() {
    let home = Home::new();
    home.write(MEMORY, "\u{feff}{\"name\": \"Zoë\"}\r\n");
    open(&home, "Play battleship").see("Zoë");
}

#[test]
fn a_damaged_or_unwritable_memory_costs_nothing() {
    let stale = |setup: Value| json!({"played": {"battleship": setup}}).to_string();
    let spoilers: [&dyn Fn(&Home); 6] = [
        &|home| home.write(MEMORY, "{\"name\": \"An"),
        &|home| home.write(MEMORY, stale(json!({"players": ["human", "exec:true"]}))),
        &|home| home.write(MEMORY, stale(json!({"players": ["human", "random", "random"]}))),
        &|home| home.write(MEMORY, stale(json!({"players": ["human"], "preset": "gone"}))),
        &|home| home.write(&format!("{MEMORY}/folder"), ""),
        &|home| home.write(MEMORY.split('/').next().unwrap(), ""),
    ];
    for spoil in spoilers {
        let home = Home::new();
        spoil(&home);
        open(&home, "Play battleship").press("\r").see("Place the carrier");
        assert_eq!(players(&home), ["human", "greedy"]);
    }
}
