//! These need `nats-server`, so they run only with `--ignored`, as `.ci/run` does.

mod agents;
mod broker;
mod failures;
mod security;

use broker::Broker;

use super::{SMALL, assert_holds_each_match_once, python_agent};
use crate::support::{Home, Process};

fn worker(home: &Home, flags: &str) -> Process {
    let mut worker = home.start(&format!("worker {flags}"));
    worker.expect_note("is connected to");
    worker
}

#[test]
fn a_missing_broker_is_an_error_that_quotes_no_password() {
    let home = Home::new();
    let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    for command in ["worker", "arena battleship --out out"] {
        for (flags, code, saying) in [
            (format!("--nats nats://ann:secret@127.0.0.1:{port}"), 1, "nats-server --jetstream"),
            ("--nats http://ann:secret@127.0.0.1".into(), 2, "nats://HOST:PORT"),
            (format!("--nats 127.0.0.1:{port} --nats-creds none"), 2, "cannot read none"),
            (format!("--nats 127.0.0.1:{port} --nats-cert none"), 2, "--nats-key"),
        ] {
            let done = home.run(&format!("{command} {flags}"));
            done.fails(code, &[saying]);
            assert!(!done.err.contains("secret") && !home.path("out").exists(), "{done:?}");
        }
    }
    home.run("worker").fails(2, &["--nats URL"]);
}

#[test]
#[ignore = "needs nats-server"]
fn the_arena_waits_for_a_worker_and_gets_the_standings_of_a_local_run() {
    let (home, broker) = (Home::new(), Broker::new());
    let line =
        "arena naval-war --agent greedy --agent random --agent random --games 30 --seed 4 --json";
    let mut arena = home.start(&format!("{line} --out out {}", broker.flag()));
    arena.expect_note(&format!(
        "Waiting for a worker. Start one with: playhouse worker {}\n",
        broker.flag()
    ));
    let worker = worker(&Home::new(), &broker.flag());
    assert_eq!(arena.wait().json(), home.run(line).json());
    assert!(worker.stop().err.contains("Stopped after 30 matches."));
    assert_holds_each_match_once(&home, "out", 30);
    home.run(&format!("replay out/{} --verify", &super::rows(&home, "out/matches.csv")[29][3]))
        .ok();
    assert_eq!(broker.streams(), [""; 0]);
}

#[test]
#[ignore = "needs nats-server"]
fn two_tournaments_share_a_broker_and_its_workers() {
    let (home, broker) = (Home::new(), Broker::new());
    let lines = [
        "arena battleship --agent greedy --agent random --games 200 --seed 1 --json",
        "arena battleship --agent greedy --agent random --seed 2 --sprt 0,20 --json",
        "arena minesweeper --agent expert --games 40 --seed 1 --json",
    ];
    let mut arenas = lines.map(|line| home.start(&format!("{line} {}", broker.flag())));
    for arena in &mut arenas {
        arena.expect_note("Waiting for a worker");
    }
    let _workers = [1, 2].map(|jobs| worker(&home, &format!("{} --jobs {jobs}", broker.flag())));
    for (arena, line) in arenas.into_iter().zip(lines) {
        assert_eq!(arena.wait().json(), home.run(line).json());
    }
}

#[test]
#[ignore = "needs nats-server"]
fn what_is_too_large_for_a_message_goes_through_the_object_store() {
    let home = Home::new();
    let broker = Broker::with_config("jetstream { store_dir: store }\nmax_payload: 4096");
    python_agent(&home, "bot", "note('n' * 3000); return legal[0]");
    let settings = format!("[settings]\nlong = '{}'", "s".repeat(10_000));
    home.write("bot/agent.toml", format!("command = 'python3 bot.py'\n{settings}"));
    let line = format!("{SMALL} --agent ./bot --agent random --games 4 --seed 1 --json");
    let _worker = worker(&Home::new(), &format!("{} --fetch-agents", broker.flag()));
    assert_eq!(
        home.run(&format!("{line} --out out {}", broker.flag())).json(),
        home.run(&line).json()
    );
    let journal = home.path("out").join(&super::rows(&home, "out/matches.csv")[0][3]);
    assert!(std::fs::read_to_string(journal).unwrap().contains(&"n".repeat(3000)));
}

#[test]
#[ignore = "needs nats-server"]
fn a_ladder_has_workers_play_its_late_and_changed_hand_ins() {
    let (home, broker) = (Home::new(), Broker::new());
    python_agent(&home, "class/ann", "return legal[0]");
    let _worker = worker(&Home::new(), &format!("{} --fetch-agents", broker.flag()));
    let line = format!("{SMALL} --agent random --agents class --games 4 --out out --json");
    let mut arena = home.start(&format!("{line} --watch {}", broker.flag()));
    arena.expect_note("Up to date: 2 agents, 4 matches");
    python_agent(&home, "class/bo", "return legal[-1]");
    arena.expect_note("Up to date: 3 agents, 12 matches");
    python_agent(&home, "class/ann", "return rng.choice(legal)");
    arena.expect_note("ann has changed");
    arena.expect_note("Up to date: 3 agents, 12 matches");
    assert_eq!(arena.stop().json()["played"], 20);
    assert_eq!(home.run(&line).json()["played"], 0);
}
