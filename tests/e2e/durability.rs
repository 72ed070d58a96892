//! A server with `sync = true`: write, then sync, and only then publish.

use std::process::Command;
use std::thread;

use serde_json::{Value, json};

use crate::support::{Client, Disk, Home, cells};

const ONE_THREAD: &str = "limits.threads = 1";

/// A player of Battleship's practice, who has been prompted.
fn practise(address: &str) -> (Client, Value) {
    let mut client = Client::greet(address, "");
    let id = client.create("battleship", &["remote"]);
    client.sit(&id);
    client.prompt();
    (client, id)
}

/// Returns once the shot is in the journal. No update may come before any of the pongs.
fn fire_unconfirmed(home: &Home, (client, id): &mut (Client, Value)) {
    client.act(0, "fire A1");
    let is_written = || !Home::actions_in(&home.journal_of(id), 0).is_empty();
    while !is_written() {
        client.ask(json!({"type": "ping"}), "pong");
    }
    client.ask(json!({"type": "ping"}), "pong");
}

fn has_syncfs(home: &Home) -> bool {
    let kind = Command::new("stat").args(["-f", "-c", "%T"]).arg(home.path("")).output().unwrap();
    [&b"ext2/ext3"[..], b"xfs", b"btrfs"].contains(&kind.stdout.trim_ascii())
}

#[test]
fn actions_wait_for_their_group_while_their_thread_keeps_answering() {
    let home = Home::new();
    let (disk, _server, address) = Disk::serve(&home, ONE_THREAD);
    let mut players: Vec<_> = (0..7).map(|_| practise(&address)).collect();
    disk.hold_after(0);
    fire_unconfirmed(&home, &mut players[0]);
    let first = disk.next_held();
    assert_eq!(first.thread, "syncer");
    for player in &mut players[1..] {
        fire_unconfirmed(&home, player);
    }
    first.succeed();
    assert_eq!(players[0].0.expect("update")["accepted"], 1);

    for _ in 0..if has_syncfs(&home) { 1 } else { 6 } {
        let next = disk.next_held();
        assert_eq!(next.is_for_all, has_syncfs(&home));
        players[6].0.ask(json!({"type": "ping"}), "pong");
        next.succeed();
    }
    for (client, _) in &mut players[1..] {
        assert_eq!(client.expect("update")["accepted"], 1);
    }
    assert_eq!(disk.cut_power(&home), 0);
}

#[test]
fn a_failed_sync_confirms_nothing_and_later_groups_are_synced_file_by_file() {
    let home = Home::new();
    let (disk, mut server, address) = Disk::serve(&home, ONE_THREAD);
    let mut players: Vec<_> = (0..11).map(|_| practise(&address)).collect();
    let (failing, later) = players.split_at_mut(6);
    disk.hold_after(0);
    fire_unconfirmed(&home, &mut failing[0]);
    let alone = disk.next_held();
    failing[1..].iter_mut().for_each(|player| fire_unconfirmed(&home, player));
    drop(alone);
    let group = disk.next_held();
    later.iter_mut().for_each(|player| fire_unconfirmed(&home, player));
    let others = if group.is_for_all { 0 } else { 4 };
    drop(group);
    (0..others).for_each(|_| drop(disk.next_held()));
    for (client, _) in failing {
        assert_eq!(client.expect("error")["code"], "busy");
        client.expect("suspended");
    }
    server.expect_note("Input/output error");

    for _ in 0..later.len() {
        let next = disk.next_held();
        assert!(!next.is_for_all);
        next.succeed();
    }
    for (client, _) in later {
        assert_eq!(client.expect("update")["accepted"], 1);
    }
}

#[test]
fn neither_a_match_nor_a_token_is_given_out_before_it_is_on_the_disk() {
    let home = Home::new();
    let (disk, _server, address) = Disk::serve(&home, "");
    let mut client = Client::greet(&address, "");
    let id = client.create("battleship", &["remote", "remote"]);
    disk.hold_after(0);
    client.send(json!({"type": "create", "game": "battleship", "seats": ["remote"]}));
    drop(disk.next_held());
    assert_eq!(client.expect("error")["code"], "busy");
    assert_eq!(home.logs("jsonl").len(), 1);
    client.send(json!({"type": "join", "match": id}));
    drop(disk.next_held());
    assert_eq!(client.expect("error")["code"], "busy");
}

#[test]
fn a_power_cut_loses_nothing_that_was_confirmed() {
    for syncs in [0, 7, 30] {
        let home = Home::new();
        let (disk, mut server, address) = Disk::serve(&home, "limits.threads = 2");
        let seat = |_| {
            let mut client = Client::greet(&address, "");
            let options = json!({"size": 26});
            let create = json!({"type": "create", "game": "battleship", "seats": ["remote"], "options": options});
            let id = client.ask(create, "created")["match"].take();
            let token = client.sit(&id);
            client.prompt();
            (client, token)
        };
        let players: Vec<_> = (0..12).map(seat).collect();
        disk.hold_after(syncs);
        let play = |(mut client, token): (Client, Value)| {
            let mut fire = |(id, cell): (usize, String)| {
                client.act(id, &format!("fire {cell}"));
                client.next().inspect(|update| assert_eq!(update["accepted"], id + 1))
            };
            (cells().enumerate().map_while(&mut fire).count(), token)
        };
        let confirmed: Vec<_> = thread::scope(|scope| {
            let playing: Vec<_> = players.into_iter().map(|it| scope.spawn(|| play(it))).collect();
            let _unfinished = disk.next_held();
            server.kill();
            playing.into_iter().map(|it| it.join().unwrap()).collect()
        });
        assert!(disk.cut_power(&home) > 0, "the cut came during a sync");

        let (_server, address) = home.serve("");
        for (count, token) in confirmed {
            let update = Client::come_back(&address, &token).expect("update");
            assert!(update["accepted"].as_u64().unwrap() >= count as u64, "{count}: {update}");
        }
    }
}
