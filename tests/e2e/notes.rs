//! What agents say about their actions, and their retries and clocks.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Client, Home, Pty};

const PLAY: &str = "play battleship --seat bot --seat random --seed 1";

/// A home with the agent `bot`. `tests/agents/talkative.py` has the settings.
fn home_with(settings: &str, more: &str) -> Home {
    let home = Home::new();
    home.faulty_agent("agents/bot", "@", more);
    let file = fs::read_to_string(home.path("agents/bot/agent.toml")).unwrap();
    let words: String = settings.split_whitespace().map(|word| format!(", '{word}'")).collect();
    home.write(
        "agents/bot/agent.toml",
        file.replace("faulty.py', '@'", &format!("talkative.py'{words}")),
    );
    home
}

fn acts_of(home: &Home, seat: u64) -> Vec<Value> {
    home.records("act").into_iter().filter(|act| act["seat"] == seat).collect()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn replay(home: &Home, flags: &str) -> String {
    home.run(&format!("replay {} {flags}", home.journal().display())).ok().out
}

#[test]
fn each_action_has_its_own_note_and_standard_error_and_a_replay_shows_them() {
    let home = home_with("", "");
    let played = home.run(PLAY).ok();
    assert!(!played.out.contains("idea") && !played.err.contains("log 1."));
    for (id, act) in acts_of(&home, 0).iter().enumerate() {
        let first = if id == 0 { "match 1 begins\n" } else { "" };
        assert_eq!(act["note"], format!("<b>idea {id}</b>\x1b[2J"));
        assert_eq!(act["stderr"], format!("{first}log 1.{id}\x1b[2J"));
    }
    let all = replay(&home, "");
    assert!(all.contains(" ms): <b>idea 3</b>\u{fffd}[2J\n    stderr: log 1.3"), "{all}");
    assert!(!all.contains('\x1b'));
    assert!(replay(&home, "--view bot").contains("idea 3"));
    assert!(!replay(&home, "--view random").contains("idea"));
    let (notes, none) = (replay(&home, "--show-output notes"), replay(&home, "--show-output none"));
    assert!(notes.contains("idea 3") && !notes.contains("log 1."));
    assert!(none.contains(" ms)") && !none.contains("idea"));
}

#[test]
fn a_saved_page_holds_only_the_output_that_is_asked_for() {
    let home = home_with("illegal=1", "");
    home.run(&format!("{PLAY} --json")).json();
    for (level, expected) in
        [("all", [true; 3]), ("notes", [true, false, false]), ("none", [false; 3])]
    {
        replay(&home, &format!("--html out.html --show-output {level}"));
        let page = fs::read_to_string(home.path("out.html")).unwrap();
        assert_eq!(["try 0", "match 1 begins", "fire Z99"].map(|it| page.contains(it)), expected);
    }
}

#[test]
fn output_is_bounded_for_each_action_and_each_match_also_across_a_resume() {
    let home = home_with("flood=70000 long=5000", "");
    let play = "play dungeon --seat bot --set max_ticks=450 --seed 1 --json";
    home.run(play).json();
    let lines = || [home.records("act"), home.records("output")].concat();
    let (note, stderr) = (lines()[0]["note"].clone(), lines()[0]["stderr"].clone());
    assert!(text(&note).len() <= 4096 && text(&note).ends_with("語 [the rest is cut]"));
    assert!(text(&stderr).len() <= 4096 && text(&stderr).starts_with("[the start is cut]"));
    assert!(text(&stderr).ends_with("log 1.0\x1b[2J"));

    let whole = fs::read_to_string(home.journal()).unwrap();
    let is_last = |line: &&str| line.contains("the limit for one match is reached");
    let kept = whole.lines().position(|line| is_last(&line)).unwrap() + 1;
    fs::write(home.journal(), whole.split_inclusive('\n').take(kept).collect::<String>()).unwrap();
    home.run("resume --seat bot --json").json();
    let resumed = fs::read_to_string(home.journal()).unwrap();
    for journal in [whole, resumed] {
        assert!(journal.len() < 1600 << 10);
        let mut rest = journal.lines().skip(kept);
        assert!(rest.clone().any(|line| line.contains("idea 449")));
        assert!(!rest.any(|line| line.contains("stderr")));
    }
}

#[test]
fn in_real_time_the_output_of_a_repeated_input_is_kept_and_is_no_action() {
    let home = home_with("", "");
    let result = home.run("play dungeon --seat bot --set max_ticks=30 --json").json();
    assert_eq!((&result["actions"], home.records("output").len()), (&json!(1), 29));
    assert!(replay(&home, "").contains("idea 17</b>\u{fffd}[2J\n    stderr: log 1.17"));
}

#[test]
fn a_reused_process_carries_no_output_into_its_next_match() {
    let home = home_with("", "");
    home.run("arena minesweeper --agent bot --games 4 --jobs 1 --out out").ok();
    home.shell("cat $(find out -name '*.jsonl' | grep -v results) > all");
    let acts = Home::records_in(&home.path("all"), "act");
    let firsts = acts.iter().map(|act| text(&act["stderr"])).filter(|it| it.contains("match"));
    let mut firsts: Vec<_> = firsts.collect();
    firsts.sort_unstable();
    assert_eq!(firsts, [1, 2, 3, 4].map(|n| format!("match {n} begins\nlog {n}.0\x1b[2J")));
}

#[test]
fn a_remote_note_reaches_the_journal_and_nobody_else() {
    let home = Home::new();
    let (host, address) = home.host("play battleship --seat remote --seat remote --agent-output");
    let (mut ana, mut bo) = (Client::join(&address, "Ana").0, Client::join(&address, "Bo").0);
    let mut watcher = Client::watch(&address);
    ana.prompt();
    let act = |action, note| json!({"type": "act", "id": 0, "action": action, "note": note});
    ana.ask(act("dance", json!("secret slip")), "rejected");
    ana.send(act("place auto", json!({"secret": 1})));
    bo.until(|message| message["actions"] == 1);
    assert!(
        !replay(&home, "").contains("secret") && replay(&home, "--view Ana").contains("secret")
    );
    bo.send(json!({"type": "resign"}));
    for client in [&mut bo, &mut watcher] {
        client.until(|message| message["type"] == "over");
        assert!(!String::from_utf8_lossy(&client.received.concat()).contains("secret"));
    }
    drop((ana, bo, watcher));
    assert!(!host.stop().out.contains("secret"));
    assert_eq!(home.records("act")[0]["note"], r#"{"secret":1}"#);
}

#[test]
fn join_passes_on_notes_and_retries_but_not_standard_error() {
    let home = home_with("illegal=1", "retries = 1");
    let (host, address) = home.host("play battleship --seat remote --seat random --json");
    let result = home.run(&format!("join {address} --as bot --json --no-log")).json();
    assert_eq!(result["outcome"][0]["forfeit"], Value::Null);
    host.wait().ok();
    let act = &acts_of(&home, 0)[1];
    assert!(text(&act["note"]).contains("idea 1") && act["stderr"].is_null(), "{act}");
}

#[test]
fn each_prompt_has_its_retries_and_the_next_illegal_action_forfeits() {
    let home = home_with("illegal=2", "retries = 2");
    home.run(&format!("{PLAY} --json")).json();
    assert!(home.records("forfeit").is_empty());
    let act = &acts_of(&home, 0)[1];
    let rejected: Vec<_> = text(&act["rejected"]).lines().collect();
    assert!(rejected[0].starts_with("`fire Z99`: ") && rejected[1].ends_with("(note: try 1)"));
    assert_eq!(text(&act["stderr"]).matches("told illegal: ").count(), 2);
    home.run(&format!("check bot --from {}", home.journal().display())).ok();

    let home = home_with("illegal=3", "retries = 2");
    home.run(&format!("{PLAY} --json")).json();
    let forfeit = &home.records("forfeit")[0];
    assert_eq!((text(&forfeit["cause"]), text(&forfeit["note"])), ("illegal", "try 2"));
    assert_eq!(text(&forfeit["rejected"]).lines().count(), 2);
    assert!(replay(&home, "").contains("note: try 2"));
}

#[test]
fn check_reports_retries_and_does_not_take_other_output_for_another_match() {
    let home = home_with("illegal=1", "retries = 1");
    let said = home.run("check bot --game battleship --games 3").ok().out;
    assert!(said.contains("6 actions needed a retry, the first after `fire Z99`: "), "{said}");
    assert!(!said.contains("only legal actions"), "{said}");

    let said = home_with("quiet_after=1", "").run("check bot --game dungeon").ok().out;
    assert!(said.contains("the same seed gives the same match"), "{said}");
}

#[test]
fn the_clock_of_agent_toml_runs_on_through_a_retry_and_the_host_overrides_it() {
    let home = home_with("illegal=5 pause_ms=150", "retries = 5\nclock = '400ms'");
    home.run(&format!("{PLAY} --json")).json();
    assert_eq!(home.records("forfeit")[0]["cause"], "timeout");

    let home = home_with("", "clock = '400ms'");
    home.run(&format!("{PLAY} --json --clock 1m")).json();
    assert_eq!(home.records("seat")[0]["clock"], "1m");
}

#[test]
fn each_expert_writes_notes_and_plays_as_it_does_with_no_journal() {
    for (game, says) in [
        ("battleship --seat expert --seat random --set size=7", "% to hit"),
        ("minesweeper --seat expert --preset beginner", "safe"),
        ("dungeon --seat expert --set max_ticks=300", "fighting"),
    ] {
        let (home, play) = (Home::new(), format!("play {game} --seed 1"));
        assert_eq!(
            home.run(&play).ok().out.lines().skip(1).collect::<Vec<_>>(),
            home.run(&format!("{play} --no-log")).ok().out.lines().skip(1).collect::<Vec<_>>()
        );
        assert!(replay(&home, "").contains(says), "{game}");
    }
}

#[test]
fn play_shows_output_live_and_as_text() {
    let home = home_with("", "");
    let console = home.run(&format!("{PLAY} --agent-output --no-log")).ok().out;
    let quiet = home.run(&format!("{PLAY} --agent-output --no-log --json")).ok();
    assert_eq!(quiet.out.lines().count(), 1);
    for shown in [console, quiet.err] {
        assert!(shown.contains("idea 3</b>\u{fffd}[2J\n    stderr: log 1.3"), "{shown}");
        assert!(!shown.contains('\x1b'));
    }
    let mut game = Pty::start(&home, "play battleship --seat bot --seat human --agent-output", &[]);
    // It places its six ships while the person has yet to start.
    game.see("idea 5");
    // The agent's escape would have cleared the screen.
    let picture = game.press("o").see("╭─ Agent output");
    assert!(picture.contains("│   stderr: log 1.5") && picture.contains("Your turn"), "{picture}");
    assert!(picture.contains("[2J"), "{picture}");
}

#[test]
fn the_terminal_viewer_shows_the_output_of_its_step() {
    let home = home_with("", "");
    home.run(&format!("{PLAY} --json")).json();
    let mut viewer = Pty::start(&home, &format!("replay '{}'", home.journal().display()), &[]);
    viewer.see("o output");
    viewer.press("\x1b[C").see("idea 0");
    viewer.press("o").see("log 1.0");
    viewer.press("x").see("o output");
    let picture = viewer.resize(100, 36).see("╭─ Agent output");
    assert!(picture.contains("stderr: match 1 begins") && picture.contains("q quit"), "{picture}");
}
