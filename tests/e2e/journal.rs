use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use crate::support::{Home, Process, cells};

const AGENTS: &str = "play battleship --seat Ana=greedy --seat Bo=random --seed 5 --json";

fn saved(script: &str) -> (Home, String) {
    let home = Home::new();
    home.feed("play battleship --seat Ana=human --seat greedy", script).ok();
    let journal = home.journal().display().to_string();
    (home, journal)
}

#[test]
fn a_replay_gives_the_result_of_the_match_and_each_view_of_it() {
    let home = Home::new();
    let result = home.run(AGENTS).json();
    let journal = result["journal"].as_str().unwrap();
    assert_eq!(fs::metadata(home.journal()).unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(home.run(&format!("replay {journal} --verify --json")).json(), result);
    assert_eq!(home.run(&format!("resume {journal} --json")).json(), result);

    let shows_ships_early = |view: &str| {
        let told = home.run(&format!("replay {journal} {view}")).ok().out;
        assert_eq!(told.matches(" fires at ").count() as u64 + 2, result["actions"]);
        told.split(" fires at ").next().unwrap().contains("O O")
    };
    assert!(shows_ships_early("--view ana") && !shows_ships_early(""));
    home.run(&format!("replay {journal} --view Anna")).fails(2, &["did you mean `Ana`?"]);
}

#[test]
fn verifying_finds_an_illegal_action_and_a_changed_outcome() {
    let home = Home::new();
    home.run(AGENTS).ok();
    let text = fs::read_to_string(home.journal()).unwrap();
    let lines: Vec<_> = text.lines().collect();
    let repeated = [&lines[..7], &lines[5..]].concat().join("\n") + "\n";
    let turned = text.replace("\"win\"", "\"draw\"");
    for (forged, says) in [(repeated, "line 8: "), (turned, "the outcome differs")] {
        home.write("forged.jsonl", forged);
        home.run("replay forged.jsonl --verify").fails(1, &[says]);
    }
}

#[test]
fn resume_takes_the_newest_unfinished_match_of_the_game() {
    let (home, journal) = saved("auto\na1\n");
    home.run("play naval-war").ok();
    home.run(AGENTS).ok();
    assert_eq!(home.run("resume --json").json()["game"], "naval-war");

    let script: String = cells().map(|cell| cell + "\n").collect();
    let done = home.feed("resume BATTLESHIP --json", &script);
    assert!(done.out.contains("! A1"), "the first shot is still there:\n{}", done.out);
    let result = done.json();
    assert!(journal.ends_with(result["journal"].as_str().unwrap()) && result["outcome"].is_array());
    home.run(&format!("replay {journal} --verify")).ok();
    home.run("resume battleship").fails(1, &["no unfinished match of battleship"]);
}

#[test]
fn resume_looks_in_the_data_folder_too_and_can_replace_the_players() {
    let home = Home::new();
    fs::remove_dir(home.path("logs")).unwrap();
    home.feed("play battleship", "auto\na1\n").ok();
    fs::create_dir(home.path("logs")).unwrap();
    home.run("resume --seat greedy").fails(2, &["has 2 seats, not 1"]);
    let result = home.run("resume --seat Cy=greedy --seat expert --json").json();
    assert_eq!(result["players"], json!(["Cy", "expert"]));
    assert!(
        result["outcome"].is_array() && result["journal"].as_str().unwrap().contains("playhouse")
    );
}

#[test]
fn an_incomplete_last_line_is_dropped() {
    let (home, journal) = saved("auto\na1\n");
    let whole = fs::read_to_string(&journal).unwrap();
    fs::write(&journal, format!("{whole}{{\"type\":\"act\",\"seat\":0,\"action\":\"fire H8\"}}"))
        .unwrap();
    let note = format!("Line {} has no newline", whole.lines().count() + 1);
    assert!(home.feed("resume", "b2\n").ok().err.contains(&note));
    assert!(!home.run("resume").ok().err.contains("newline"));
    assert_eq!(home.actions_of(0), ["place auto", "fire A1", "fire B2"]);
}

#[test]
fn a_match_that_was_decided_just_before_a_crash_ends_on_resuming() {
    let home = Home::new();
    let result = home.run(AGENTS).json();
    let whole = fs::read_to_string(home.journal()).unwrap();
    fs::write(home.journal(), &whole[..whole.len() - 20]).unwrap();
    assert_eq!(home.run("resume --json").json(), result);
    assert_eq!(fs::read_to_string(home.journal()).unwrap(), whole);
}

#[test]
fn resuming_does_not_change_the_agents_moves() {
    let home = Home::new();
    home.run(AGENTS).ok();
    let whole = fs::read_to_string(home.journal()).unwrap();
    let acts = home.untimed_acts();
    fs::write(home.journal(), &whole[..whole.len() / 2]).unwrap();
    home.run("resume --json").ok();
    assert_eq!(home.untimed_acts(), acts);
    let resumed = fs::read_to_string(home.journal()).unwrap();
    assert_eq!(resumed.lines().count(), whole.lines().count());
    assert_eq!(resumed.lines().last(), whole.lines().last());
}

#[test]
fn damage_is_reported_with_its_line_and_the_file_is_left_alone() {
    let (home, journal) = saved("auto\na1\nb2\n");
    let whole = fs::read_to_string(&journal).unwrap();
    let line =
        whole.lines().position(|line| line.contains("\"seat\":0,\"action\":\"fire A1")).unwrap()
            + 1;
    let shot = "\"seat\":0,\"action\":\"fire A1\"";
    for wrong in
        ["\"seat\":0,", "\"seat\":9,\"action\":\"fire A1\"", "\"seat\":0,\"action\":\"fire Z9\""]
    {
        let damaged = whole.replace(shot, wrong) + "{\"torn";
        fs::write(&journal, &damaged).unwrap();
        home.run("resume").fails(1, &[&format!("line {line}: ")]);
        assert_eq!(fs::read_to_string(&journal).unwrap(), damaged);
    }
    for (from, to, says) in
        [("\"format\":1", "\"format\":2", "upgrade"), ("\"rules\":1", "\"rules\":2", "rules 2")]
    {
        fs::write(&journal, whole.replace(from, to)).unwrap();
        home.run(&format!("replay {journal}")).fails(1, &[says]);
    }
    home.run("replay $ROOT/Cargo.toml").fails(1, &["is not a journal"]);
}

#[test]
fn a_journal_in_use_is_not_resumed() {
    let home = Home::new();
    let mut game = home.start("play battleship");
    game.expect("Place the carrier");
    home.run("resume").fails(1, &["in use"]);
}

#[test]
fn an_action_is_not_confirmed_if_the_disk_is_full() {
    let home = Home::new();
    let mut game =
        Process::start(home.limited("-f 2", "play battleship --seat Ana=human --seat random"));
    game.enter(&cells().fold("auto".into(), |script: String, cell| script + "\n" + &cell));
    let done = game.wait();
    done.fails(1, &["cannot write", "free disk space"]);
    let written = home.run("resume --json").json()["actions"].as_u64().unwrap();
    let confirmed = done.out.matches(" fires at ").count() as u64 + 2;
    assert!(confirmed > 2 && confirmed <= written, "{confirmed} of {written}");
}

#[test]
fn a_log_folder_that_cannot_be_made_stops_the_match_before_it_starts() {
    let home = Home::new();
    home.write("file", "");
    let done = home.run("play battleship --log-dir file/logs");
    done.fails(1, &["cannot write", "--log-dir"]);
    assert!(done.out.is_empty());
}

/// The same lines, as editors and other tools save them.
fn as_edited(text: &str) -> [String; 5] {
    [
        format!("\u{feff}{text}"),
        format!("{text}\n \n"),
        format!("{text}{}  ", "\r\n".repeat(5000)),
        format!("\n{}", text.replace('\n', " \r\n\r\n")),
        text.replace("{\"type\":", "{ \"type\": "),
    ]
}

#[test]
fn a_finished_journal_that_an_editor_has_saved_is_still_finished() {
    let home = Home::new();
    let result = home.run(AGENTS).json();
    let clean = fs::read_to_string(home.journal()).unwrap();
    for edited in as_edited(&clean).into_iter().chain([clean.trim_end().into()]) {
        fs::write(home.journal(), &edited).unwrap();
        home.run("resume").fails(1, &["no unfinished match"]);
        let replay = format!("replay {} --json", result["journal"].as_str().unwrap());
        assert_eq!(home.run(&replay).json(), result);
    }
    let utf16 =
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    home.write("utf16.jsonl", utf16);
    home.run("replay utf16.jsonl").fails(1, &["not UTF-8"]);
}

#[test]
fn an_unfinished_journal_that_an_editor_has_saved_is_resumed() {
    let home = Home::new();
    let result = home.run(AGENTS).json();
    let whole = fs::read_to_string(home.journal()).unwrap();
    for edited in as_edited(&String::from_iter(whole.split_inclusive('\n').take(20))) {
        fs::write(home.journal(), edited).unwrap();
        assert_eq!(home.run("resume --json").json(), result);
        home.run(&format!("replay {} --verify", home.journal().display())).ok();
    }
}
