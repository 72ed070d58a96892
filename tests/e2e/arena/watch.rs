use std::fs;

use super::{SMALL, assert_holds_each_match_once, column, python_agent};
use crate::support::Home;

#[test]
fn a_ladder_takes_in_new_changed_broken_and_removed_hand_ins() {
    let home = Home::new();
    fs::create_dir(home.path("class")).unwrap();
    let line = format!("{SMALL} --agent random --agents class --games 4 --out out --json");
    let mut arena = home.start(&format!("{line} --watch"));
    arena.expect_note("Up to date: 1 agent, 0 matches");
    python_agent(&home, "class/ann", "open('memory', 'a').write('x'); return legal[0]");
    home.write("class/bo.py", "import nothing");
    arena.expect_note("skipped bo");
    arena.expect_note("Up to date: 2 agents, 4 matches");
    home.write("class/bo.py", super::STARTER);
    arena.expect_note("bo is new");
    arena.expect_note("Up to date: 3 agents, 12 matches");
    python_agent(&home, "class/ann", "return legal[-1]");
    arena.expect_note("ann has changed");
    arena.expect_note("Up to date: 3 agents, 12 matches");
    fs::remove_file(home.path("class/bo.py")).unwrap();
    arena.expect_note("Up to date: 2 agents, 4 matches");
    let result = arena.stop().json();
    assert!(result["played"] == 20 && column(&result, "name") == ["random", "ann"], "{result}");
    assert_holds_each_match_once(&home, "out", 20);
    assert_eq!(home.run(&line).json()["played"], 0);
}

#[test]
fn a_ladder_says_when_its_anchor_is_missing() {
    let home = Home::new();
    fs::create_dir(home.path("class")).unwrap();
    let mut arena = home.start(&format!("{SMALL} --agents class --anchor ann --out out --watch"));
    arena.expect_note("the anchor `ann` is not entered");
    arena.expect_note("Up to date");
    arena.stop();
}

#[test]
fn a_ladder_needs_a_folder() {
    Home::new().run("arena battleship --watch").fails(2, &["add --out DIR"]);
}

#[test]
fn a_ladder_skips_a_hand_in_that_writes_a_source_file_as_it_starts() {
    let home = Home::new();
    let bot = format!("open('state.toml', 'a').write('x')\n{}", super::STARTER);
    home.write("class/ann/bot.py", bot);
    let mut arena = home.start(&format!("{SMALL} --agent random --agents class --out out --watch"));
    arena.expect_note("skipped ann: state.toml changed as the agent started");
    arena.expect_note("Up to date: 1 agent");
    arena.stop();
}

#[test]
fn a_ladder_outlasts_a_report_that_it_cannot_replace() {
    let home = Home::new();
    fs::create_dir_all(home.path("out/standings.new")).unwrap();
    let line = format!("{SMALL} --agent random --agent greedy --games 2 --out out --watch");
    let mut arena = home.start(&line);
    arena.expect_note("warning: cannot use out/standings.csv");
    arena.expect_note("Up to date: 2 agents, 2 matches");
    fs::remove_dir(home.path("out/standings.new")).unwrap();
    arena.stop();
    assert_eq!(super::rows(&home, "out/standings.csv").len(), 2);
}
