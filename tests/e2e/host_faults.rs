//! The host's own trouble is never an agent's result.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::support::{Client, Home, Process};

const DUEL: &str =
    "arena battleship --agent bot --agent bot --set size=5 --set fleet=[2] --seed 1 --json";

fn forfeits(result: &Value) -> Value {
    json!([result["agents"][0]["forfeits"], result["agents"][1]["forfeits"]])
}

/// It ends when the pipe's last writer closes it.
fn read_pipe(path: &Path) -> Process {
    let mut cat = Command::new("cat");
    cat.arg(path);
    Process::start(cat)
}

/// Linux refuses to start a file for as long as it is open for writing, so the agent `bot` cannot
/// start while the result lives.
#[cfg(target_os = "linux")]
fn make_busy(home: &Home) -> File {
    File::options().append(true).open(home.path("agents/bot/run")).unwrap()
}

#[cfg(target_os = "linux")]
fn home_with_script(fault: &str) -> Home {
    let home = Home::new();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/agents/faulty.py");
    home.write("agents/bot/run", format!("#!/bin/sh\nexec python3 -S {script} {fault}\n"));
    home.write("agents/bot/agent.toml", "command = './run'");
    home.shell("chmod +x agents/bot/run");
    home
}

#[test]
fn an_arena_raises_its_file_limit_or_plays_fewer_matches_at_once() {
    for (limit, is_reduced) in [("-Sn 64", false), ("-n 64", true)] {
        let home = Home::new();
        home.faulty_agent("agents/bot", "none", "");
        let line = format!("{DUEL} --games 24 --jobs 12 --out out");
        let done = Process::start(home.limited(limit, &line)).finish();
        assert_eq!(done.err.contains("only 64 open files"), is_reduced, "{done:?}");
        let result = done.json();
        assert_eq!((&result["games"], forfeits(&result)), (&json!(24), json!([0, 0])));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_arena_that_cannot_start_a_program_stops_and_keeps_no_such_match() {
    let home = home_with_script("waits");
    // That is more than one job can play ahead of the other, which waits at the gate.
    let line = format!("{DUEL} --games 30 --jobs 2 --clock 1h --out out");
    let gate = home.pipe("agents/bot/gate");
    let run = home.start(&line);
    // It opens once an agent is in a match, which then waits for it to close.
    let gate = File::options().write(true).open(gate).unwrap();
    let busy = make_busy(&home);
    drop(gate);
    let stopped = run.wait();
    stopped.fails(1, &["Playing only 1 match at once", "error: the host could not run `bot`"]);
    assert_eq!(forfeits(&serde_json::from_str(&stopped.out).unwrap()), json!([0, 0]));

    drop(busy);
    let result = home.run(&line).json();
    assert_eq!((&result["games"], forfeits(&result)), (&json!(30), json!([0, 0])));
}

#[test]
#[cfg(target_os = "linux")]
fn a_start_that_fails_for_a_moment_is_tried_again() {
    let home = home_with_script("none");
    let busy = make_busy(&home);
    let log = home.pipe("logs/playhouse.log");
    let mut play = home.command("play battleship --seat bot --seat random");
    play.env("RUST_LOG", "warn");
    let play = Process::start(play);
    let mut log = read_pipe(&log);
    log.expect("trying again");
    drop(busy);
    play.finish().ok();
    assert!(home.records("forfeit").is_empty() && home.records("over").len() == 1);
}

#[test]
#[cfg(target_os = "linux")]
fn no_command_blames_an_agent_that_the_host_cannot_start() {
    let home = home_with_script("none");
    home.write("agents/built/agent.toml", "command = 'cat'\nbuild = '../bot/run'");
    let busy = make_busy(&home);
    let runs = [
        "play battleship --seat bot --seat random",
        "check bot",
        "check built",
        "check bot --from $ROOT/tests/journals/minesweeper.jsonl",
        "arena battleship --agent random --agent greedy --agents agents",
    ];
    for run in runs.map(|line| home.start(line)) {
        let done = run.finish();
        done.fails(1, &["the host could not run"]);
        assert!(!done.out.contains("FAIL") && !done.err.contains("skipped"), "{done:?}");
    }
    assert!(home.records("forfeit").is_empty() && home.records("over").is_empty());

    drop(busy);
    home.run("resume --seat bot --seat random").ok();
    assert!(home.records("forfeit").is_empty() && home.records("over").len() == 1);
}

#[test]
#[cfg(target_os = "linux")]
fn a_server_and_a_guest_suspend_a_match_whose_program_cannot_start() {
    let home = home_with_script("none");
    let _busy = make_busy(&home);
    let (mut server, address) = home.serve("agents = ['bot', 'random']");
    let join = format!("join {address} --new battleship --seat remote");
    let guest = home.start(&format!("{join} --seat random --as bot"));
    let _opponent = home.start(&format!("{join} --seat bot --as random"));
    guest.wait().fails(1, &["the host could not run `bot`"]);
    server.expect_note("is suspended until the next start: the host could not run `bot`");
    server.stop();
    for journal in home.logs("jsonl") {
        assert!(Home::records_in(&journal, "forfeit").is_empty());
    }
}

#[test]
fn agents_and_what_they_started_end_when_the_host_is_killed() {
    for command in [
        "play battleship --seat bot --seat random",
        "arena battleship --agent bot --agent random --jobs 1",
    ] {
        let home = Home::new();
        home.faulty_agent("agents/bot", "spawns", "");
        let (alive, pids) = (home.pipe("agents/bot/alive"), home.pipe("agents/bot/pids"));
        let reader = read_pipe(&alive);
        let run = home.start(&format!("{command} --clock 1h"));
        fs::read(pids).unwrap();
        run.signal(Signal::KILL);
        reader.wait().ok();
    }
}

#[test]
fn an_ignored_hangup_stays_ignored() {
    let home = Home::new();
    let nohup = |line: &str| Process::start(home.limited("-c 0; trap '' HUP", line));
    home.faulty_agent("agents/bot", "waits", "");
    let gate = home.pipe("agents/bot/gate");
    let arena = nohup(&format!("{DUEL} --games 4 --clock 1h"));
    let gate = File::options().write(true).open(gate).unwrap();
    arena.signal(Signal::HUP);
    drop(gate);
    assert_eq!(arena.wait().json()["games"], 4);

    let mut server = nohup("serve --listen 127.0.0.1:0");
    let address = server.address();
    server.signal(Signal::HUP);
    let join = format!("join {address} --new battleship --seat remote --seat random --as random");
    home.run(&join).ok();
    server.stop();
}

#[test]
fn a_folder_stays_usable_whichever_write_fails() {
    let line =
        "arena battleship --agent random --agent greedy --games 200 --seed 1 --out out --json";
    let whole = Home::new().run(line).json();
    // In blocks of 512 bytes, these fail `tournament.json`, a journal and `progress.log`.
    for blocks in [0, 2, 40] {
        let home = Home::new();
        let limited = home.limited(&format!("-f {blocks}"), line);
        Process::start(limited).finish().fails(1, &["cannot use out"]);
        assert_eq!(home.run(line).json()["agents"], whole["agents"], "{blocks}");
        assert_eq!(fs::read_dir(home.path("out")).unwrap().count(), 8);

        let read = || {
            ["matches.csv", "report.html"].map(|it| fs::read(home.path("out").join(it)).unwrap())
        };
        let before = read();
        Process::start(home.limited("-f 2", line)).finish().fails(1, &["cannot use out"]);
        assert!(read() == before, "{blocks}");
    }
    for left in ["", "{\n  \"game\": \"battle"] {
        let home = Home::new();
        home.write("out/tournament.json", left);
        assert_eq!(home.run(line).json(), whole);
    }
}

#[test]
fn a_host_that_is_stopped_while_an_agent_starts_reads_its_hello() {
    let home = Home::new();
    home.faulty_agent("agents/bot", "stops-host", "startup = '2s'");
    let result = home.run("play battleship --seat bot --json").json();
    assert!(result["outcome"][0]["forfeit"].is_null(), "{result}");
}

#[test]
fn a_build_succeeds_under_a_parent_that_ignores_its_children() {
    let home = Home::new();
    home.faulty_agent("agents/bot", "none", "build = 'true'");
    let parent = "import os, signal, sys; signal.signal(signal.SIGCHLD, signal.SIG_IGN); \
        os.execv(sys.argv[1], sys.argv[1:])";
    let binary = env!("CARGO_BIN_EXE_playhouse");
    home.shell(&format!("python3 -c '{parent}' '{binary}' play battleship --seat bot > /dev/null"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_whose_files_go_in_mid_run_has_not_crashed() {
    let home = home_with_script("none");
    let (mut server, address) = home.serve("agents = ['bot']");
    fs::rename(home.path("agents/bot"), home.path("agents/moved")).unwrap();
    let mut client = Client::greet(&address, "");
    let id = client.create("battleship", &["remote", "bot"]);
    client.sit(&id);
    assert_eq!(
        client.until(|it| it["type"] == "suspended" || it["type"] == "over")["type"],
        "suspended"
    );
    server.expect_note("its files have changed");
}

#[test]
fn stopping_a_server_together_with_its_programs_records_no_crash() {
    let home = Home::new();
    let starter = concat!(env!("CARGO_MANIFEST_DIR"), "/agents/starter/bot.py");
    home.write("bot/run.sh", format!("echo $$ > ../pid\nexec python3 '{starter}'\n"));
    home.write("bot/agent.toml", "command = ['sh', 'run.sh']\n");
    let (server, address) = home.serve("agents = ['./bot']");
    let mut client = Client::greet(&address, "");
    let id = client.create("battleship", &["remote", "bot"]);
    client.sit(&id);
    client.until(|update| update["view"]["ready"][1] == true);
    // The shell goes on only once the server has collected the program's exit.
    home.shell("pid=$(cat pid); kill $pid; while kill -0 $pid 2> /dev/null; do :; done");
    server.stop();
    assert_eq!(home.records("forfeit"), [] as [Value; 0]);
}

#[test]
fn an_arena_whose_record_is_deleted_says_so() {
    let home = Home::new();
    home.faulty_agent("agents/bot", "waits", "");
    let gate = home.pipe("agents/bot/gate");
    let run = home.start(&format!("{DUEL} --games 4 --jobs 1 --clock 1h --out out"));
    let gate = File::options().write(true).open(gate).unwrap();
    fs::remove_file(home.path("out/progress.log")).unwrap();
    drop(gate);
    run.wait().fails(1, &["progress.log"]);
}
