use std::fs::File;

use rustix::process::Signal;
use serde_json::Value;

use super::{Broker, worker};
use crate::arena::{SMALL, assert_holds_each_match_once, standings};
use crate::support::{Home, Process};

/// A tournament whose only worker is in the middle of a match, until `gate` is dropped.
struct Stuck {
    home: Home,
    broker: Broker,
    arena: Process,
    worker: Process,
    gate: File,
}

fn line() -> String {
    format!("{SMALL} --agent ./class/waits --agent greedy --games 12 --clock 5min --seed 5 --json")
}

fn start_worker(home: &Home, broker: &Broker) -> Process {
    worker(home, &format!("{} --agents class --jobs 1", broker.flag()))
}

fn start_arena(home: &Home, broker: &Broker) -> Process {
    home.start(&format!("{} --out out {}", line(), broker.flag()))
}

fn stuck() -> Stuck {
    let (home, broker) = (Home::new(), Broker::new());
    home.faulty_agent("class/waits", "waits", "");
    let pipe = home.pipe("class/waits/gate");
    let (worker, arena) = (start_worker(&home, &broker), start_arena(&home, &broker));
    let gate = File::options().write(true).open(pipe).unwrap();
    Stuck { home, broker, arena, worker, gate }
}

#[track_caller]
fn assert_same_as_local(home: &Home, result: Value) {
    assert_eq!(standings(result), standings(home.run(&line()).json()));
    assert_holds_each_match_once(home, "out", 12);
}

#[test]
#[ignore = "needs nats-server"]
fn the_match_of_a_worker_that_dies_hangs_or_leaves_goes_to_another() {
    std::thread::scope(|threads| {
        for (signal, saying) in
            [(Signal::KILL, "has joined"), (Signal::STOP, "has joined"), (Signal::TERM, "has left")]
        {
            threads.spawn(move || {
                let Stuck { home, broker, arena, worker, gate: _gate } = stuck();
                worker.signal(signal);
                let other = start_worker(&home, &broker);
                let done = arena.wait();
                assert!(done.err.contains(saying), "{done:?}");
                assert_same_as_local(&home, done.json());
                assert!(other.stop().err.contains("Stopped after 12 matches."));
            });
        }
    });
}

#[test]
#[ignore = "needs nats-server"]
fn the_broker_may_restart_with_or_without_its_store() {
    for loses_store in [false, true] {
        let Stuck { home, mut broker, mut arena, mut worker, gate } = stuck();
        broker.kill();
        arena.expect_note("Lost the connection");
        worker.expect_note("Lost the connection");
        drop(gate);
        if loses_store {
            broker.lose_store();
        }
        broker.restart();
        arena.expect_note("Reconnected");
        assert_same_as_local(&home, arena.wait().json());
    }
}

#[test]
#[ignore = "needs nats-server"]
fn the_arena_may_be_killed_and_its_queue_is_then_deleted() {
    let Stuck { home, broker, mut arena, worker: _worker, gate } = stuck();
    arena.kill();
    assert_eq!(broker.streams().len(), 2);
    drop(gate);
    assert_same_as_local(&home, start_arena(&home, &broker).wait().json());
    assert_eq!(broker.streams(), [""; 0]);
}
