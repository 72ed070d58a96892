//! `play` in one process and `join` in another.

use serde_json::json;

use crate::support::{Client, Home, Process, Pty, cells};

const NETWORK: &str = "play $ROOT/config/battleship-network.toml --json";
const FIRE: &str = "] Fire at";

struct TwoTerminals {
    hosts: Home,
    guests: Home,
    address: String,
}

impl TwoTerminals {
    /// Both fleets are ready, and the host has fired first, at A1.
    fn open(flags: &str) -> (Self, Process, Process) {
        let hosts = Home::new();
        let (mut host, address) = hosts.host(&format!("{NETWORK} {flags}"));
        let table = Self { hosts, guests: Home::new(), address };
        let mut guest = table.join(flags);
        host.answer("[Ana] Place", "auto");
        guest.answer("Ana: link up, answering, fleet ready", "auto");
        host.answer(FIRE, "A1");
        guest.expect("Ana fires at A1");
        (table, host, guest)
    }

    fn join(&self, flags: &str) -> Process {
        self.guests.start(&format!("join {} --name Bo --json {flags}", self.address))
    }

    /// Both fire at every cell in turn, from the guest's `first` on, until one has won.
    fn finish(&self, mut host: Process, mut guest: Process, first: usize) {
        cells().skip(first).for_each(|cell| guest.enter(&cell));
        cells().skip(first + 1).for_each(|cell| host.enter(&cell));
        let (at_host, at_guest) = (host.wait().json(), guest.wait().json());
        assert!(at_host["outcome"].is_array());
        for field in ["players", "actions", "outcome"] {
            assert_eq!(at_host[field], at_guest[field]);
        }
        for seat in [0, 1] {
            let shots = self.hosts.actions_of(seat).split_off(1);
            let expected: Vec<_> =
                cells().map(|cell| format!("fire {cell}")).take(shots.len()).collect();
            assert_eq!(shots, expected);
        }
        assert!(self.guests.logs("token").is_empty());
    }
}

#[test]
fn a_killed_guest_takes_its_seat_again() {
    let (table, mut host, mut guest) = TwoTerminals::open("");
    guest.enter("A1");
    guest.expect("checking");
    guest.expect("Bo fires at A1");
    drop(guest);
    host.expect("Bo has disconnected; you can wait, `quit`, or `claim` to make them forfeit");
    host.expect("Bo: link broken");
    host.enter("B1");
    let guest = table.join("");
    host.expect("Bo is back.");
    table.finish(host, guest, 1);
}

#[test]
fn a_guest_keeps_its_shot_while_a_killed_host_resumes_with_the_same_password() {
    let (table, host, mut guest) = TwoTerminals::open("--password sesame");
    drop(host);
    guest.answer("Ana: link broken, fleet ready | retry 2", "A1");
    guest.expect("your action is kept");
    let mut host = table.hosts.start("resume --json");
    assert_eq!(host.address(), table.address);
    Home::new().run(&format!("join {} --watch", table.address)).fails(1, &["needs a password"]);
    guest.expect("The host is back.");
    guest.expect("Bo fires at A1");
    host.enter("B1");
    table.finish(host, guest, 1);
}

#[test]
fn both_quit_and_come_back() {
    let (table, mut host, mut guest) = TwoTerminals::open("");
    host.enter("quit");
    assert_eq!(host.wait().json()["actions"], 3);
    guest.answer("link broken", "quit");
    assert_eq!(guest.wait().json()["outcome"], json!(null));

    table.join("").finish().fails(1, &["your seat is kept"]);
    let mut host = table.hosts.start("resume --json");
    host.address();
    let other_user = table.guests.run(&format!("join {} --name Eve", table.address));
    other_user.fails(1, &["no seat is free"]);
    table.finish(host, table.join(""), 0);
}

#[test]
fn resuming_with_new_seats_frees_only_those_that_are_not_named() {
    let home = Home::new();
    let (host, address) = home.host("play battleship --seat remote --seat remote");
    let [(mut ana, first), (_bo, second)] = ["Ana", "Bo"].map(|name| Client::join(&address, name));
    ana.act(0, "place auto");
    ana.until(|update| update["accepted"] == 1);
    drop(host);
    let mut host = home.start("resume --seat remote --seat Bo=remote");
    host.address();
    let _bo = Client::come_back(&address, &second["token"]);
    let mut ana = Client::greet(&address, "Ana");
    assert_eq!(ana.refused(json!({"type": "join", "token": first["token"]})), "bad_token");
    assert_eq!(ana.ask(json!({"type": "join"}), "seated")["seat"], 0);
    assert_eq!(ana.expect("update")["accepted"], 1);
}

#[test]
fn the_host_may_claim_the_win_only_from_a_guest_who_is_gone() {
    let (_table, mut host, guest) = TwoTerminals::open("");
    host.enter("claim");
    host.expect("! nobody is disconnected");
    drop(guest);
    host.answer("Bo has disconnected", "claim");
    let outcome = host.wait().json()["outcome"].take();
    assert_eq!(
        (&outcome[0]["result"], &outcome[1]["forfeit"]),
        (&json!("win"), &json!("disconnected"))
    );
}

#[test]
fn a_guest_resigns_off_its_turn() {
    let (_table, host, mut guest) = TwoTerminals::open("");
    guest.enter("A1\nresign");
    assert_eq!(guest.wait().json()["outcome"][1]["forfeit"], "resigned");
    assert!(host.wait().ok().out.contains("Bo resigned."));
}

#[test]
fn a_running_join_keeps_its_seat_from_another_but_not_from_its_token() {
    let (table, _host, guest) = TwoTerminals::open("");
    table.join("").finish().fails(1, &["no seat is free", "--watch"]);
    let kept = std::fs::read(&table.guests.logs("token")[0]).unwrap();
    let token = serde_json::from_slice::<serde_json::Value>(&kept).unwrap()["token"].take();
    let elsewhere = Home::new();
    let mut second = elsewhere.start(&format!("join {} --token {token}", table.address));
    second.expect("[Bo] Fire at");
    guest.wait().fails(1, &["taken over this seat"]);
}

#[test]
fn agents_join_as_guests_and_a_spectator_follows() {
    let home = Home::new();
    let (host, address) =
        home.host("play naval-war --seat remote --seat greedy --seat remote --json");
    let mut spectator = home.start(&format!("join {address} --watch"));
    spectator.expect("waiting for a player to join");
    let guests = [0, 1].map(|_| home.start(&format!("join {address} --as random --json")));
    let result = host.wait().json();
    for guest in guests {
        let done = guest.wait();
        assert_eq!(done.out.lines().count(), 1);
        assert_eq!(done.json()["outcome"], result["outcome"]);
    }
    assert_eq!(spectator.wait().ok().out.matches(" places ").count(), 15);
}

#[test]
fn a_taken_port_a_refused_connection_and_a_wrong_password_say_what_to_do() {
    let home = Home::new();
    let (host, address) = home.host(&format!("{NETWORK} --password sesame"));
    let other = Home::new();
    other.run(&format!("{NETWORK} --listen {address}")).fails(1, &["cannot listen", "--listen"]);
    other.run(&format!("join {address} --password sezame")).fails(1, &["is wrong", "--password"]);

    let mut command = other.command(&format!("join {address} --watch"));
    command.env("PLAYHOUSE_PASSWORD", "sesame");
    Process::start(command).expect("Ana: link up");
    drop(host);
    other.run(&format!("join {address}")).fails(1, &["refused", "--lan"]);
    assert!(other.logs("jsonl").is_empty() && other.logs("token").is_empty());
    assert!(!std::fs::read_to_string(home.journal()).unwrap().contains("sesame"));
}

#[test]
fn a_host_says_how_to_join_it() {
    let home = Home::new();
    let local = home.run(&format!("{NETWORK} --listen 0")).ok().err;
    assert!(local.contains("playhouse join 127.0.0.1:") && local.contains("--lan"), "{local}");
}

#[test]
fn at_a_terminal_news_comes_above_the_status_line_and_a_half_typed_entry() {
    let home = Home::new();
    let mut host =
        Pty::start(&home, &format!("{NETWORK} --console --listen 0"), &[("NO_COLOR", "1")]);
    host.expect("listening on ");
    let (mut guest, _) = Client::join(host.expect("\n").trim(), "Zoë");
    host.expect("[Ana] Place the carrier (length 5): ");
    host.press("au");
    host.expect("au");
    guest.act(0, "place auto");
    host.expect("answering, fleet ready\r\n");
    let screen = host.screen();
    let footer: Vec<_> = screen.lines().rev().take(3).collect();
    assert_eq!(
        footer,
        [
            "[Ana] Place the carrier (length 5): au",
            "-- Zoë: link up, answering, fleet ready",
            "Zoë's fleet is ready."
        ]
    );
}
