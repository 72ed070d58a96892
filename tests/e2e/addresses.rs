//! IPv6, and names whose addresses change.

use std::net::TcpListener;

use crate::support::Home;

const NEW_MATCH: &str = "--new battleship --seat remote --seat random --as greedy --json";

#[test]
fn the_printed_line_joins_a_host_on_ipv6() {
    if TcpListener::bind("[::1]:0").is_err() {
        return eprintln!("skipped: this machine has no IPv6");
    }
    let home = Home::new();
    let mut server = home.start("serve --listen [::1]:0");
    assert!(server.address().starts_with("[::1]:"));
    server.expect_note("playhouse join ");
    let line = server.expect_note("\n");
    assert!(line.starts_with("'[::1]:"), "{line}");
    assert!(Home::new().run(&format!("join {line} {NEW_MATCH}")).json()["outcome"].is_array());
}

/// In a network of its own, so that nothing else can connect.
#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs unshare and ip, with user namespaces"]
fn lan_listens_on_the_private_addresses_of_ipv6_and_on_no_public_one() {
    let home = Home::new();
    home.pipe("notes");
    home.write(
        "lan.sh",
        format!(
            "ip link set lo up
             for it in fd00::7 2001:db8::7; do ip address add $it/64 dev lo nodad || exit; done
             \"$1\" serve --lan 2> notes &
             trap \"kill $!\" EXIT
             exec 3< notes && read -r listening <&3
             for it in 127.0.0.1 ::1 fd00::7; do \"$1\" join $it {NEW_MATCH} || exit; done
             \"$1\" join 2001:db8::7 2>&1 | grep 'Connection refused'"
        ),
    );
    let binary = home.binary().display();
    home.shell(&format!(
        "PATH=$PATH:/usr/sbin unshare --map-root-user --net sh lan.sh '{binary}' >&2"
    ));
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs unshare, with user namespaces"]
fn a_guest_follows_a_name_to_its_new_address_and_tries_each_one() {
    use std::process::Command;

    use crate::support::Process;

    let (hosts, guests) = (Home::new(), Home::new());
    let (host, address) = hosts.host("play battleship --seat Ana=greedy --seat remote");
    let port = address.rsplit(':').next().unwrap();
    guests.write("hosts", "127.0.0.1 games.localhost\n");
    guests.write("nsswitch.conf", "hosts: files\n");
    let join = || {
        let mounts = "for it in hosts nsswitch.conf; do mount --bind $it /etc/$it || exit; done";
        let mut command = Command::new("unshare");
        command.args([
            "--map-root-user",
            "--mount",
            "sh",
            "-c",
            &format!("{mounts}; exec \"$@\""),
            "sh",
        ]);
        command.arg(guests.binary()).args(["join", &format!("games.localhost:{port}")]);
        command.current_dir(guests.path("")).env("HOME", guests.path("")).env("RESOLV_MULTI", "on");
        Process::start(command)
    };
    let mut guest = join();
    guest.answer("] Place", "auto");
    guest.expect("] Fire at");
    drop(host);
    guest.expect("retry 2");
    guests.write("hosts", "127.0.0.2 games.localhost\n127.0.0.3 games.localhost\n");
    let mut host = hosts.start(&format!("resume --listen 127.0.0.3:{port}"));
    host.address();
    guest.expect("The host is back.");
    drop(guest);
    // The saved token is found by the name, though it was saved at another address.
    join().expect("] Fire at");
}
