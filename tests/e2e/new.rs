//! `playhouse new`.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::Path;

use crate::support::{Home, Process};

fn files_in(folder: &Path) -> BTreeMap<OsString, Vec<u8>> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let files = entries.filter(|entry| entry.path().is_file());
    files.map(|file| (file.file_name(), fs::read(file.path()).unwrap())).collect()
}

#[test]
fn each_template_is_a_whole_folder_of_agents() {
    let agents = Path::new(env!("CARGO_MANIFEST_DIR")).join("agents");
    for (flags, source, to_edit) in [
        ("", "starter", "class/a/bot.py"),
        ("--template python", "starter", "class/a/bot.py"),
        ("--template Node", "starter-node", "class/a/bot.mjs"),
        ("--template llm", "llm", "class/a/agent.toml"),
    ] {
        let home = Home::new();
        let said = home.run(&format!("new class/a {flags}")).ok().out;
        assert!(files_in(&home.path("class/a")) == files_in(&agents.join(source)), "{source}");
        assert!(said.contains(to_edit), "{said}");
    }
}

#[test]
fn the_commands_that_it_prints_run_whatever_the_folder_is_called() {
    for dir in ["expert", "'Zoë $HOME; it'\\''s'", "-- -x", "exec:ls", "."] {
        let home = Home::new();
        let said = home.run(&format!("new {dir}")).ok().out;
        let commands: Vec<_> =
            said.lines().filter_map(|it| it.strip_prefix("  playhouse ")).collect();
        let [check, play, arena] = commands[..] else { panic!("{said}") };
        let checked = home.run(&format!("{check} --game minesweeper")).ok().out;
        assert!(checked.contains("python3 bot.py"), "{checked}");
        if dir == "expert" {
            home.start(play).expect("Battleship");
            home.run(&format!("{arena} --games 2")).ok();
        }
    }
}

#[test]
fn the_python_template_sends_a_note_once_its_comment_is_taken_off() {
    let notes = |edit: fn(String) -> String| {
        let home = Home::new();
        home.run("new bot").ok();
        home.write("bot/bot.py", edit(fs::read_to_string(home.path("bot/bot.py")).unwrap()));
        home.run("play battleship --seat ./bot --json").ok();
        home.records("act").iter().map(|act| act["note"].clone()).collect::<Vec<_>>()
    };
    assert!(notes(|source| source).iter().all(|note| note.is_null()));
    assert_eq!(
        notes(|source| source.replace("# note(", "note("))[..2],
        ["one of 64 actions, at random", "one of 63 actions, at random"]
    );
}

#[test]
fn nothing_is_overwritten() {
    let home = Home::new();
    home.write("mine/bot.py", "my work");
    home.run("new mine").fails(1, &["mine already has bot.py", "name another folder"]);
    let untouched = BTreeMap::from([("bot.py".into(), b"my work".into())]);
    assert_eq!(files_in(&home.path("mine")), untouched);

    home.run("new mine --template node").ok();
    assert_eq!(fs::read(home.path("mine/bot.py")).unwrap(), b"my work");

    home.shell("mkdir linked && ln -s ../elsewhere linked/agent.toml");
    home.run("new linked").fails(1, &["linked already has agent.toml"]);
    assert!(!home.path("elsewhere").exists());
}

#[test]
fn a_folder_that_cannot_be_written_is_named_and_left_empty() {
    let home = Home::new();
    home.write("file", "");
    home.run("new file").fails(1, &["file exists, and is not a folder"]);
    home.run("new file/bot").fails(1, &["cannot write file/bot"]);
    home.run("new bot --template rust").fails(2, &["python, node, llm"]);

    // The limit lets the first file through, and not the second.
    Process::start(home.limited("-f 1; trap '' XFSZ", "new bot"))
        .finish()
        .fails(1, &["cannot write bot"]);
    assert_eq!(files_in(&home.path("bot")), BTreeMap::new());
}
