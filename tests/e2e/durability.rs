//! A server with `sync = true`: write, then sync, and only then publish.

use std::process::Command;
use std::thread;

use procfs::KernelVersion;
use serde_json::{Value, json};

use crate::support::{Client, Disk, Home, cells};

const ONE_THREAD: &str = "limits.threads = 1";

/// A match of Battleship's practice, whose player has been prompted.
struct Practice {
    id: Value,
    player: Client,
    spectator: Client,
}

impl Practice {
    fn start(address: &str) -> Self {
        let [mut player, mut spectator] = [(); 2].map(|()| Client::greet(address, ""));
        let id = player.create("battleship", &["remote"]);
        player.sit(&id);
        player.prompt();
        spectator.ask(json!({"type": "watch", "match": id}), "seated");
        spectator.expect("update");
        Self { id, player, spectator }
    }

    /// Returns once the shot is in the journal.
    fn fire_unconfirmed(&mut self, home: &Home) {
        self.player.act(0, "fire A1");
        while Home::actions_in(&home.journal_of(&self.id), 0).is_empty() {
            self.assert_no_update();
        }
        self.assert_no_update();
    }

    /// The match's thread answers the ping, after any update that it has published.
    fn assert_no_update(&mut self) {
        self.spectator.ask(json!({"type": "ping"}), "pong");
    }

    fn assert_confirmed(&mut self) {
        assert_eq!(self.player.expect("update")["accepted"], 1);
    }
}

fn has_syncfs(home: &Home) -> bool {
    let kind = Command::new("stat").args(["-f", "-c", "%T"]).arg(home.path("")).output().unwrap();
    [&b"ext2/ext3"[..], b"xfs", b"btrfs"].contains(&kind.stdout.trim_ascii())
        && KernelVersion::current().unwrap() >= KernelVersion::new(5, 17, 0)
}

#[test]
fn actions_wait_for_their_group_while_their_thread_keeps_answering() {
    let home = Home::new();
    let (disk, _server, address) = Disk::serve(&home, ONE_THREAD);
    let mut matches: Vec<_> = (0..7).map(|_| Practice::start(&address)).collect();
    disk.hold_after(0);
    matches[0].fire_unconfirmed(&home);
    let first = disk.next_held();
    assert_eq!(first.thread, "syncer");
    for later in &mut matches[1..] {
        later.fire_unconfirmed(&home);
    }
    first.succeed();
    matches[0].assert_confirmed();

    for _ in 0..if has_syncfs(&home) { 1 } else { 6 } {
        let next = disk.next_held();
        assert_eq!(next.is_for_all, has_syncfs(&home));
        matches[6].assert_no_update();
        next.succeed();
    }
    matches[1..].iter_mut().for_each(Practice::assert_confirmed);
    assert_eq!(disk.cut_power(&home), 0);
}

#[test]
fn a_failed_sync_confirms_nothing_and_later_groups_are_synced_file_by_file() {
    let home = Home::new();
    let (disk, mut server, address) = Disk::serve(&home, ONE_THREAD);
    let mut matches: Vec<_> = (0..11).map(|_| Practice::start(&address)).collect();
    let (failing, later) = matches.split_at_mut(6);
    disk.hold_after(0);
    failing[0].fire_unconfirmed(&home);
    let alone = disk.next_held();
    failing[1..].iter_mut().for_each(|it| it.fire_unconfirmed(&home));
    drop(alone);
    let group = disk.next_held();
    later.iter_mut().for_each(|it| it.fire_unconfirmed(&home));
    let others = if group.is_for_all { 0 } else { 4 };
    drop(group);
    (0..others).for_each(|_| drop(disk.next_held()));
    for client in failing.iter_mut().flat_map(|it| [&mut it.player, &mut it.spectator]) {
        assert_eq!(client.expect("error")["code"], "busy");
        client.expect("suspended");
    }
    server.expect_note("Input/output error");

    for _ in 0..later.len() {
        let next = disk.next_held();
        assert!(!next.is_for_all);
        next.succeed();
    }
    later.iter_mut().for_each(Practice::assert_confirmed);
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
            let mut unfinished = disk.next_held();
            while !unfinished.covers_new_bytes() {
                unfinished.succeed();
                unfinished = disk.next_held();
            }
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
