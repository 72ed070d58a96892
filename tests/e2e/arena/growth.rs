//! A folder of results as agents come and change.

use std::fs;

use serde_json::{Value, json};

use super::{SMALL, STARTER, assert_holds_each_match_once, column, python_agent, rows, standings};
use crate::support::Home;

fn class_of_two() -> Home {
    let home = Home::new();
    python_agent(&home, "class/ann", "return legal[0]");
    python_agent(&home, "class/bo", "return legal[-1]");
    home
}

fn run(home: &Home, flags: &str) -> Value {
    home.run(&format!("{SMALL} --agent random --out out --json {flags}")).json()
}

/// How many matches the run has played, and how many the standings hold.
fn counts(result: &Value) -> [u64; 2] {
    ["played", "games"].map(|key| result[key].as_u64().unwrap())
}

#[test]
fn a_folder_plays_only_what_is_missing() {
    let home = class_of_two();
    let first = run(&home, "--agents class --games 4");
    assert_eq!(counts(&first), [12, 12]);
    assert_eq!(counts(&run(&home, "--agents class")), [0, 12]);

    python_agent(&home, "class/al", "return rng.choice(legal)");
    let before = fs::read_to_string(home.path("out/progress.log")).unwrap();
    assert_eq!(counts(&run(&home, "--agents class")), [12, 24]);
    assert!(fs::read_to_string(home.path("out/progress.log")).unwrap().starts_with(&before));
    assert_eq!(counts(&run(&home, "--agents class --games 6")), [12, 36]);

    home.shell("mkdir term && cp -r class term/copied && rm -r class && mv out term/");
    let moved =
        home.run(&format!("{SMALL} --agent random --agents term/copied --out term/out --json"));
    assert_eq!(counts(&moved.json()), [0, 36]);
    assert_holds_each_match_once(&home, "term/out", 36);
}

#[test]
fn a_changed_agent_plays_again_and_its_old_version_stays() {
    let home = class_of_two();
    let first = run(&home, "--agents class --games 4");
    python_agent(&home, "class/ann", "return 'resign now'");
    let second = run(&home, "--agents class");
    assert_eq!(
        (counts(&second), column(&second, "forfeits")),
        ([8, 12], vec![json!(0), json!(8), json!(0)])
    );
    let [old, new] = [&first, &second].map(|result| column(result, "version"));
    assert!(old[0] == new[0] && old[1] != new[1] && old[2] == new[2], "{old:?} {new:?}");
    assert_holds_each_match_once(&home, "out", 20);

    python_agent(&home, "class/ann", "return legal[0]");
    let reverted = run(&home, "--agents class");
    assert_eq!((counts(&reverted), standings(reverted)), ([0, 12], standings(first)));
    fs::remove_dir_all(home.path("class/bo")).unwrap();
    assert_eq!(counts(&run(&home, "--agents class")), [0, 4]);
}

#[test]
fn data_and_settings_make_a_version_but_own_writes_caches_and_builds_do_not() {
    let home = Home::new();
    let writes = "open('memory.json', 'a').write('x'); return legal[0]";
    home.write("class/ann/source.txt", STARTER.replace("return rng.choice(legal)", writes));
    let config = "command = 'python3 made.txt'\nbuild = ['sh', '-c', '(cat source.txt; echo \"# $$\") > made.txt']\n";
    home.write("class/ann/agent.toml", config);
    home.write("class/ann/weights.bin", "1");
    let played = || counts(&run(&home, "--agents class --games 2"))[0];
    assert_eq!([played(), played()], [2, 0]);
    home.shell("cd class/ann; touch *; mkdir __pycache__ .git; echo > __pycache__/a.pyc; echo > .git/HEAD; echo > run.log");
    assert_eq!(played(), 0);
    home.write("class/ann/weights.bin", "2");
    assert_eq!(played(), 2);
    home.write("class/ann/agent.toml", format!("{config}[settings]\ndepth = 2"));
    assert_eq!(played(), 2);
}

#[test]
fn an_agent_that_writes_a_source_file_still_plays() {
    let home = Home::new();
    home.write("ann/bot.py", format!("open('state.toml', 'a').write('x')\n{STARTER}"));
    let done = home.run(&format!("{SMALL} --agent random --agent ./ann --games 2 --json"));
    assert!(done.err.contains("state.toml changed while ann ran"), "{done:?}");
    assert_eq!(counts(&done.json()), [2, 2]);
}

#[test]
fn a_released_folder_opens_whole_and_grows() {
    let home = Home::new();
    home.shell(r#"cp -r "$ROOT/tests/tournament" old"#);
    let before = fs::read_to_string(home.path("old/progress.log")).unwrap();
    let line = "arena battleship --agent random --agent greedy --games 8 --json";
    let finished = home.run(&format!("{line} --out old")).json();
    assert_eq!(counts(&finished), [4, 8]);
    let seed = finished["seed"].as_str().unwrap().to_owned();
    assert_eq!(standings(finished), standings(home.run(&format!("{line} --seed {seed}")).json()));
    assert_eq!(counts(&home.run(&format!("{line} --agent expert --out old")).json()), [16, 24]);
    assert!(fs::read_to_string(home.path("old/progress.log")).unwrap().starts_with(&before));
    assert_holds_each_match_once(&home, "old", 24);
    for row in &rows(&home, "old/matches.csv")[..6] {
        home.run(&format!("replay old/{} --verify", &row[3])).ok();
    }
}

#[test]
fn a_kill_while_a_folder_grows_loses_and_doubles_nothing() {
    let home = Home::new();
    let line = format!("{SMALL} --agent random --agent greedy --games 1000 --seed 3 --json");
    let grown = format!("{line} --agent random");
    for folder in ["killed", "whole"] {
        home.run(&format!("{line} --out {folder}")).ok();
    }
    // Each run is killed at a later point of its start, and the last ones as they play.
    for (note, other_games) in
        [("", 0), ("", 2), ("matches of", 0), ("already", 300), ("already", 900)]
    {
        let mut run = home.start(&format!("{grown} --out killed"));
        if !note.is_empty() {
            run.expect_note(note);
        }
        if other_games > 0 {
            home.run(&format!("{SMALL} --agent random --agent greedy --games {other_games}")).ok();
        }
        run.kill();
    }
    let [killed, whole] =
        ["killed", "whole"].map(|it| home.run(&format!("{grown} --out {it}")).json());
    assert_eq!(standings(killed), standings(whole));
    assert_holds_each_match_once(&home, "killed", 3000);
}

/// Version 0.1.0 made it, with the hand-ins in another place.
#[test]
fn the_programs_of_a_released_folder_keep_their_results_until_they_change() {
    let home = Home::new();
    home.shell(r#"cp -r "$ROOT/tests/ladder/class" . && cp -r "$ROOT/tests/ladder/format-1" out"#);
    assert_eq!(counts(&run(&home, "--agents class")), [0, 6]);
    python_agent(&home, "class/ann", "return legal[1]");
    assert_eq!(counts(&run(&home, "--agents class")), [4, 6]);
    assert_holds_each_match_once(&home, "out", 10);
}

#[test]
fn a_folder_of_format_2_opens_with_the_same_versions_and_grows() {
    let home = Home::new();
    home.shell(r#"cp -r "$ROOT/tests/ladder/class" . && cp -r "$ROOT/tests/ladder/format-2" out"#);
    assert_eq!(counts(&run(&home, "--agents class")), [0, 6]);
    assert_eq!(counts(&run(&home, "--agents class --games 4")), [6, 12]);
    assert_holds_each_match_once(&home, "out", 16);
}
