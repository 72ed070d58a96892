//! `/metrics` and `/healthz`.

use std::fs;
use std::io::Write;
use std::net::TcpStream;

use serde_json::json;

use super::read_to_close;
use crate::support::{Client, Home, Process};

const METRICS: &str = "metrics = '127.0.0.1:0'";

/// The address of a server's metrics.
struct Monitor(String);

impl Monitor {
    fn of(server: &mut Process) -> Self {
        server.expect_note("metrics on http://");
        Self(server.expect_note("/\n").replace("/\n", ""))
    }

    /// The status and the body. It asks by a name that the server does not know.
    fn get(&self, path: &str) -> (u16, String) {
        let mut socket = TcpStream::connect(&self.0).unwrap();
        write!(socket, "GET {path} HTTP/1.1\r\nHost: games.internal\r\nConnection: close\r\n\r\n")
            .unwrap();
        let answer = read_to_close(socket);
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.into())
    }

    fn value(&self, name: &str) -> f64 {
        let text = self.get("/metrics").1;
        let value = text.lines().find_map(|line| line.strip_prefix(&format!("playhouse_{name} ")));
        value.unwrap_or_else(|| panic!("no {name} in:\n{text}")).parse().unwrap()
    }
}

#[test]
fn each_metric_counts_what_it_names() {
    let home = Home::new();
    let (mut server, address) = home.serve(&format!("{METRICS}\nsync = true"));
    let monitor = Monitor::of(&mut server);
    let counters = [
        ("moves_total", 2.0),
        ("action_duration_seconds_count", 2.0),
        ("refusals_total{code=\"illegal\"}", 1.0),
        ("refusals_total{code=\"no_such_match\"}", 1.0),
        ("refusals_total{code=\"bad_message\"}", 1.0),
        ("refusals_total{code=\"busy\"}", 0.0),
        ("forfeits_total{cause=\"resigned\"}", 1.0),
        ("forfeits_total{cause=\"timeout\"}", 0.0),
        ("matches", 1.0),
        ("links", 1.0),
        ("pool_queued_jobs{pool=\"thinkers\"}", 0.0),
    ];
    assert!(counters.iter().all(|(name, _)| monitor.value(name) == 0.0));

    let mut client = Client::greet(&address, "");
    client.refused(json!({"type": "join"}));
    let id = client.create("battleship", &["remote"]);
    client.sit(&id);
    client.prompt();
    for (id, action, answer) in [(0, "A1", "update"), (1, "A1", "rejected"), (1, "A2", "update")] {
        client.act(id, &format!("fire {action}"));
        client.expect(answer);
    }
    client.refused(json!({"type": "pause"}));
    client.ask(json!({"type": "resign"}), "update");
    client.expect("over");
    client.create("battleship", &["remote"]);
    client.list();
    for (name, expected) in counters {
        assert_eq!(monitor.value(name), expected, "{name}");
    }
    assert!(monitor.value("sync_duration_seconds_count") >= 5.0);
    assert!(monitor.value("action_duration_seconds_sum") > 0.0);
    assert_eq!(monitor.get("/").0, 200);
    assert_eq!(monitor.get("/ws").0, 404);
}

#[test]
fn agents_that_wait_for_a_thread_are_in_the_queue() {
    let home = Home::new();
    let (mut server, address) = home.serve(&format!("{METRICS}\nlimits.thinkers = 1"));
    let (monitor, mut client) = (Monitor::of(&mut server), Client::greet(&address, ""));
    for _ in 0..8 {
        client.create("naval-war", &["expert"; 3]);
    }
    assert!(monitor.value("pool_queued_jobs{pool=\"thinkers\"}") >= 1.0);
}

#[test]
fn health_fails_while_the_log_folder_cannot_be_written() {
    let home = Home::new();
    let (mut server, _) = home.host("serve --log-dir journals --metrics 127.0.0.1:0");
    let monitor = Monitor::of(&mut server);
    assert_eq!(monitor.get("/healthz"), (200, "ok\n".into()));
    fs::remove_dir_all(home.path("journals")).unwrap();
    home.write("journals", "in the way");
    let (status, why) = monitor.get("/healthz");
    assert!(status == 503 && why.contains("cannot write journals"), "{status} {why}");
    fs::remove_file(home.path("journals")).unwrap();
    assert_eq!(monitor.get("/healthz").0, 200);
}

#[test]
fn health_fails_while_the_journals_are_at_their_limit() {
    let home = Home::new();
    home.write("logs/old.jsonl", vec![b' '; 1 << 20]);
    let (mut server, _) = home.serve(&format!("{METRICS}\nlimits.journals_mib = 1"));
    let (status, why) = Monitor::of(&mut server).get("/healthz");
    assert!(status == 503 && why.contains("journals_mib"), "{status} {why}");
}

#[test]
#[cfg(target_os = "linux")]
fn health_fails_after_a_journal_could_not_be_synced() {
    let home = Home::new();
    let (disk, mut server, address) = crate::support::Disk::serve(&home, METRICS);
    let (monitor, mut client) = (Monitor::of(&mut server), Client::greet(&address, ""));
    disk.hold_after(0);
    client.send(json!({"type": "create", "game": "battleship", "seats": ["remote"]}));
    drop(disk.next_held());
    client.expect("error");
    disk.hold_after(usize::MAX);
    let (status, why) = monitor.get("/healthz");
    assert!(status == 503 && why.contains("Input/output error"), "{status} {why}");
}

#[test]
#[ignore = "needs promtool"]
fn promtool_accepts_them() {
    let home = Home::new();
    let (mut server, _) = home.serve(METRICS);
    home.write("metrics.txt", Monitor::of(&mut server).get("/metrics").1);
    home.shell("test -s metrics.txt && promtool check metrics < metrics.txt");
}
