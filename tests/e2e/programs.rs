//! Agents that are child processes, in `play`, `resume`, `join`, `serve` and `check`.

use std::fs;

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::support::{Client, Home, Pty, is_running};

/// Plays the faulty agent against `random`, and gives the result and the journal's forfeits.
fn against_random(home: &Home, fault: &str, more: &str, flags: &str) -> (Value, Vec<Value>) {
    home.faulty_agent("agents/bot", fault, more);
    let result =
        home.run(&format!("play battleship --seat bot --seat random --json {flags}")).json();
    (result, home.records("forfeit"))
}

#[test]
fn a_bad_agent_forfeits_with_its_cause_and_a_hint() {
    for (fault, more, flags, cause, expected) in [
        ("never-answers", "", "--clock 500ms", "timeout", "flush"),
        ("never-reads", "", "--clock 500ms", "timeout", "took: "),
        ("no-flush", "", "--clock 500ms", "timeout", "flush"),
        ("no-flush-at-all", "startup = '300ms'", "", "timeout", "did not send `hello`"),
        ("wrong-id", "", "--clock 500ms", "timeout", "has id 0"),
        ("exits", "", "", "crash", "exit status: 0"),
        ("exits", "", "", "crash", "stderr: goodbye"),
        ("spawns-and-exits", "", "", "crash", "it exited"),
        ("no-hello", "", "", "crash", "ImportError"),
        ("debug", "", "", "illegal", "thinking..."),
        ("illegal", "", "", "illegal", "received: fire Z99"),
        #[cfg(target_os = "linux")]
        ("hungry", "memory = '100 MB'", "", "crash", "of memory"),
    ] {
        let home = Home::new();
        let (result, forfeits) = against_random(&home, fault, more, flags);
        assert_eq!(
            (&result["outcome"][0]["forfeit"], &result["outcome"][1]["result"]),
            (&json!(cause), &json!("win")),
            "{fault}"
        );
        assert!(forfeits[0]["hint"].is_string(), "{fault}");
        let output = home.run(&format!("replay {}", home.journal().display())).ok().out;
        assert!(output.contains(expected) && !output.contains('\x1b'), "{fault}: {output}");
    }
}

#[test]
fn a_megabyte_of_standard_error_and_memory_that_forks_share_do_no_harm() {
    for fault in ["chatty", "forks"] {
        let (result, forfeits) = against_random(&Home::new(), fault, "memory = '200 MB'", "");
        assert!(result["outcome"].is_array() && forfeits.is_empty());
    }
}

#[test]
fn startup_time_does_not_count_against_the_clock() {
    let home = Home::new();
    let slow = "exec:sh -c 'python3 -c \\\"import time; time.sleep(1.5)\\\"; exec python3 $ROOT/agents/starter/bot.py'";
    home.run(&format!("play battleship --seat \"{slow}\" --clock 1s")).ok();
    assert!(home.records("forfeit").is_empty() && home.records("over").len() == 1);
}

#[test]
fn no_process_outlives_its_match_or_an_interrupted_run() {
    let is_left = |home: &Home| {
        fs::read_to_string(home.path("agents/bot/pids")).unwrap().split_whitespace().any(is_running)
    };
    let home = Home::new();
    against_random(&home, "spawns", "", "--clock 1s");
    assert!(!is_left(&home));

    for command in [
        "play battleship --seat bot --seat random",
        "arena battleship --agent bot --agent random --jobs 1",
    ] {
        let home = Home::new();
        home.faulty_agent("agents/bot", "spawns", "");
        let pids = home.pipe("agents/bot/pids");
        let run = home.start(&format!("{command} --clock 1h --seed 1"));
        let pids = fs::read_to_string(pids).unwrap();
        run.signal(Signal::INT);
        run.wait().ok();
        assert!(!pids.split_whitespace().any(is_running), "{command}");
    }
}

#[test]
fn an_agent_receives_its_settings_and_its_own_seed() {
    let home = Home::new();
    home.faulty_agent("league/bot", "diary", "[settings]\ndepth = 1\nstyle = 'bold'");
    home.write(
        "league/m.toml",
        "game = 'battleship'\nseed = 7\n[[seats]]\nplayer = './bot'\nsettings = { depth = 3 }",
    );
    assert_eq!(home.run("play league/m.toml --json").json()["players"], json!(["bot"]));
    let seated: Value =
        serde_json::from_slice(&fs::read(home.path("league/bot/diary")).unwrap()).unwrap();
    assert_eq!(seated["settings"], json!({"depth": 3, "style": "bold"}));
    assert!(seated["agent_seed"].as_str().unwrap().len() > 10 && seated["token"].is_null());
}

#[test]
fn an_agent_that_cannot_run_is_reported_before_the_match() {
    let home = Home::new();
    home.faulty_agent("agents/picky", "none", "games = ['naval-war']");
    home.faulty_agent("agents/unbuilt", "none", "build = \"sh -c 'echo no rule; exit 3'\"");
    home.faulty_agent("agents/typo", "none", "memry = '1 GB'");
    for (player, expected) in [
        ("exec:no-such-program", "there is no program `no-such-program`"),
        ("exec:", "the command is empty"),
        ("./nowhere", "agent.toml"),
        ("pikcy", "did you mean `picky`?"),
        ("picky", "does not play battleship"),
        ("unbuilt", "no rule"),
        ("typo", "did you mean `memory`?"),
    ] {
        home.run(&format!("play battleship --seat {player}")).fails(2, &[expected]);
    }
    assert!(home.logs("jsonl").is_empty());
}

#[test]
fn a_journal_runs_its_command_only_with_consent() {
    let home = Home::new();
    home.faulty_agent("agents/bot", "none", "build = ['sh', '-c', 'echo >> built']");
    home.run("play naval-war --seat human --seat bot --seat bot").ok();
    let builds = || fs::read(home.path("agents/bot/built")).unwrap().len();
    home.feed("resume", "y\n").fails(1, &["needs your consent", "--seat"]);
    assert_eq!(builds(), 1);
    home.run("resume --seat human --seat bot --seat random").ok();
    assert_eq!(builds(), 2);

    let path = std::env::var("PATH").unwrap();
    let mut resumed = Pty::start(&home, "resume --console", &[("PATH", &path)]);
    resumed.answer("Run it? [y/N]", "y");
    resumed.expect("Row (0-4)");
}

#[test]
fn programs_play_at_a_server_and_as_guests() {
    let home = Home::new();
    home.faulty_agent("agents/bot", "illegal", "");
    let config = format!(
        "agents = ['random', '{}/agents/hunter']\nlimits.programs = 1",
        env!("CARGO_MANIFEST_DIR")
    );
    let (server, address) = home.serve(&config);
    let mut client = Client::greet(&address, "Ana");
    let create =
        |agent| json!({"type": "create", "game": "battleship", "seats": ["remote", agent]});
    assert_eq!(client.refused(create("bot")), "no_such_agent");
    let id = client.create("battleship", &["remote", "hunter"]);
    let token = client.sit(&id);
    client.until(|update| update["view"]["ready"][1] == true);
    assert_eq!(Client::greet(&address, "Bo").refused(create("hunter")), "busy");
    server.stop();

    let (_server, address) = home.serve(&config);
    assert!(Client::come_back(&address, &token).play_out(1)["outcome"][1]["forfeit"].is_null());
    let guest = |agent| {
        home.start(&format!(
            "join {address} --new battleship --seat remote --seat random --as {agent} --json"
        ))
        .wait()
    };
    assert!(guest("$ROOT/agents/starter").json()["outcome"][0]["forfeit"].is_null());
    let failed = guest("bot");
    assert!(failed.err.contains("received: fire Z99"), "{}", failed.err);
    assert_eq!(failed.json()["outcome"][0]["forfeit"], "resigned");
}

#[test]
fn check_passes_the_bundled_agents_and_gives_hints_for_faulty_ones() {
    let home = Home::new();
    for agent in ["starter", "hunter"] {
        let output = home.run(&format!("check $ROOT/agents/{agent}")).ok().out;
        assert!(
            output.lines().count() > 5
                && output.lines().rev().skip(1).all(|line| line.starts_with("ok ")),
            "{output}"
        );
    }
    for (fault, code, expected) in [
        ("no-hello", 1, "stderr: ImportError"),
        ("debug", 1, "hint: standard output must contain only JSON messages"),
        ("no-flush", 1, "flush standard output"),
        ("illegal", 1, "received: fire Z99"),
        ("one-match", 0, "keep reading after `over`"),
    ] {
        home.faulty_agent("agents/bot", fault, "");
        let done = home.run("check bot --game battleship --clock 1s");
        assert!(done.code == Some(code) && done.out.contains(expected), "{done:?}");
    }
}

#[test]
fn check_replays_a_forfeited_match_to_the_agent() {
    let home = Home::new();
    against_random(&home, "illegal", "", "");
    let check = format!("check bot --from {}", home.journal().display());
    let failing = home.run(&check);
    failing.fails(1, &["at prompt 8 it played an illegal action"]);
    assert!(failing.out.contains("8 prompts, 0 of them differently"), "{}", failing.out);
    home.faulty_agent("agents/bot", "none", "");
    assert!(home.run(&check).ok().out.contains("where the journal has no action"));
}

#[test]
fn a_build_that_asks_at_the_terminal_fails_at_once() {
    let home = Home::new();
    home.faulty_agent("agents/bot", "none", "build = ['/bin/sh', '-c', 'read answer < /dev/tty']");
    let mut check = Pty::start(&home, "check bot", &[]);
    check.expect("the build of `bot` failed");
    assert_eq!(check.exit_code(), 2);
}
