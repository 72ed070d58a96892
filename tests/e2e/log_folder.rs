//! What other programs do to the log folder, and to the files in it.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Client, Home, Process};

const DELETE: &str = "rm -r logs";
const BLOCK: &str = "rm -r logs; touch logs";
const TRUNCATE: &str = "for file in logs/*.jsonl; do : > $file; done";
/// As an editor saves: a new file takes the name.
const REPLACE: &str = "for file in logs/*.jsonl; do head -n 3 $file > new; mv new $file; done";

/// A match of one remote seat under `play`, whose lines wait for no disk.
const REAL_TIME: &str = "play dungeon --seat remote --lockstep --json";

/// A person's match against `greedy`, waiting for the first shot.
fn placed(home: &Home, line: &str) -> Process {
    let mut game = home.start(line);
    game.answer("Place the carrier", "auto\na1");
    game.expect(" fires at ");
    game.expect(" fires at ");
    game
}

/// A served match with one confirmed shot.
fn served(address: &str) -> (Client, Value) {
    let mut client = Client::greet(address, "Ana");
    let id = client.create("battleship", &["remote"]);
    let token = client.sit(&id);
    client.prompt();
    client.act(0, "fire A1");
    client.prompt();
    (client, token)
}

#[test]
fn a_journal_that_is_removed_under_play_is_written_again() {
    for change in [DELETE, "rm logs/*.jsonl", "mv logs moved", REPLACE] {
        let home = Home::new();
        let game = placed(&home, "play battleship");
        home.shell(change);
        assert!(game.finish().ok().err.contains("Saved"));
        assert_eq!(home.logs("bak").len(), usize::from(change == REPLACE));

        let mut game = home.start("resume");
        game.expect("A B C");
        home.shell(change);
        game.enter("b2");
        game.finish().ok();
        assert_eq!(home.actions_of(0), ["place auto", "fire A1", "fire B2"], "{change}");
    }
}

#[test]
fn a_journal_that_is_lost_is_not_called_saved() {
    for (change, says) in [(BLOCK, "cannot be written again"), (TRUNCATE, "was cut short")] {
        let home = Home::new();
        let game = placed(&home, "play battleship");
        home.shell(change);
        let done = game.finish();
        done.fails(1, &[says]);
        assert!(!done.err.contains("Resume with"), "{}", done.err);
    }
}

#[test]
fn a_match_that_ends_under_play_gives_its_result_and_has_its_journal_or_fails() {
    let ended_after = |home: &Home, change| {
        let (host, address) = home.host(REAL_TIME);
        let (mut player, _) = Client::join(&address, "Ana");
        player.prompt();
        home.shell(change);
        player.send(json!({"type": "resign"}));
        player.until(|message| message["type"] == "over");
        player.hang_up();
        host.wait()
    };
    let home = Home::new();
    let result = ended_after(&home, DELETE).json();
    let journal = result["journal"].as_str().unwrap();
    assert_eq!(home.run(&format!("replay {journal} --json")).json(), result);

    let done = ended_after(&Home::new(), BLOCK);
    done.fails(1, &["cannot be written again"]);
    assert!(done.out.contains("\"resigned\"") && done.out.contains("\"journal\":null"), "{done:?}");
}

#[test]
fn a_server_writes_its_removed_journals_again() {
    let home = Home::new();
    let (server, address) = home.serve("");
    let ((_waiting, token), (mut resigning, _)) = (served(&address), served(&address));
    home.shell(DELETE);
    resigning.send(json!({"type": "resign"}));
    resigning.until(|message| message["type"] == "over");
    assert_eq!(home.records("over").len(), 1);
    server.stop();

    let (_server, address) = home.serve("");
    assert_eq!(Client::come_back(&address, &token).prompt()["id"], 1);
}

#[test]
fn a_server_that_has_lost_a_journal_fails_when_it_stops() {
    for (change, says) in [(BLOCK, "cannot be written again"), (TRUNCATE, "was cut short")] {
        for is_restored in [false, true] {
            let home = Home::new();
            let (mut server, address) = home.serve("");
            served(&address);
            if is_restored {
                server.stop();
                server = home.serve("").0;
            }
            home.shell(change);
            server.signal(rustix::process::Signal::TERM);
            server.wait().fails(1, &[says]);
        }
    }
}

#[test]
fn a_server_with_no_match_does_not_miss_its_folder() {
    let home = Home::new();
    let (server, _) = home.serve("");
    home.shell(DELETE);
    server.stop();
}

#[test]
fn a_guest_keeps_its_token_or_is_told_it() {
    let (host, guest) = (Home::new(), Home::new());
    let (_host, address) = host.host("play battleship --seat remote --seat greedy");
    let join = format!("join {address}");
    let game = placed(&guest, &join);
    guest.shell(DELETE);
    game.finish().ok();

    let mut game = guest.start(&join);
    game.expect("A B C");
    guest.shell(BLOCK);
    let done = game.finish();
    done.fails(1, &["cannot be written again", "--token "]);
    let token = done.err.split_whitespace().last().unwrap();
    let mut client = Client::come_back(&address, &json!(token));
    assert_eq!(client.prompt()["id"], 2);
}

#[test]
fn only_plain_files_in_the_log_folder_are_opened() {
    let home = Home::new();
    for name in ["x.jsonl", "x.token", "playhouse.log"] {
        home.pipe(&format!("logs/{name}"));
    }
    home.shell("mkdir logs/folder.jsonl; ln -s x.jsonl logs/link.jsonl");
    home.shell("ln -s /dev/zero logs/device.jsonl");
    let done = home.run("resume");
    done.fails(1, &["no unfinished match"]);
    assert!(!done.err.contains("skipped"), "{}", done.err);
    home.run("resume logs/x.jsonl").fails(1, &["is not a plain file"]);

    let (server, address) = home.serve("");
    home.run(&format!("join {address} --new battleship")).ok();
    assert!(!server.stop().err.contains("skipped"));
}

#[test]
fn a_linked_journal_is_found() {
    let home = Home::new();
    home.feed("play battleship --log-dir elsewhere", "auto\n").ok();
    home.shell("ln -s $PWD/elsewhere/*.jsonl logs");
    home.feed("resume", "a1\n").ok();
    assert!(Path::is_symlink(&home.journal()));
    assert!(fs::read_to_string(home.journal()).unwrap().contains("fire A1"));
}
