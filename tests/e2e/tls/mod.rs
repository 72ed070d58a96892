//! Encrypted links and pages.

mod openssl;

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use crate::support::{Client, Finished, Home, Process};

const NEW_MATCH: &str = "--new battleship --seat remote --seat random --as greedy --json";

struct TlsHost {
    process: Process,
    address: String,
    fingerprint: String,
}

impl TlsHost {
    fn start(home: &Home, line: &str) -> Self {
        let (mut process, address) = home.host(line);
        process.expect_note("fingerprint ");
        let fingerprint = process.expect_note("\n").trim().into();
        Self { process, address, fingerprint }
    }

    /// What follows `join`.
    fn pinned(&self) -> String {
        format!("tls://{} --fingerprint {}", self.address, self.fingerprint)
    }
}

fn play(home: &Home, host: &str) -> Finished {
    home.run(&format!("join {host} {NEW_MATCH}"))
}

#[test]
fn the_printed_line_plays_on_every_thread_and_still_works_after_a_restart() {
    let home = Home::new();
    home.write("server.toml", "tls = true\nlimits.threads = 2");
    let mut host = TlsHost::start(&home, "serve server.toml");
    host.process.expect_note("playhouse join ");
    assert_eq!(host.process.expect_note("\n").trim(), host.pinned());
    // This keeps the first thread busy, so that the next link has to move.
    let guest = Home::new();
    let mut first = guest.start(&format!("join {} --new minesweeper", host.pinned()));
    first.expect(", match ");
    assert!(play(&guest, &host.pinned()).json()["outcome"].is_array());
    host.process.stop();

    let again = TlsHost::start(&home, "serve --tls");
    assert_eq!(again.fingerprint, host.fingerprint);
    assert_eq!(home.path("logs/tls.pem").metadata().unwrap().permissions().mode() & 0o77, 0);
    let implied = format!("{} --fingerprint {}", again.address, host.fingerprint.to_uppercase());
    play(&guest, &implied).ok();
}

#[test]
fn each_mismatch_is_explained() {
    let (home, guest) = (Home::new(), Home::new());
    let host = TlsHost::start(&home, "serve --tls");
    let (address, other) = (&host.address, "0".repeat(64));
    play(&guest, &format!("tls://{address} --fingerprint {other}"))
        .fails(1, &[&format!("has the fingerprint {}, not {other}", host.fingerprint)]);
    play(&guest, address).fails(1, &["takes only TLS", "tls://"]);
    play(&guest, &format!("https://{address}")).fails(2, &["cannot start with `https://`"]);
    let hello = json!({"type": "hello", "protocol": 1});
    assert_eq!(Client::connect(address).refused(hello), "tls_required");
    play(&guest, &format!("tls://{address} --fingerprint abc")).fails(2, &["64 hex digits"]);

    let stranger = Home::new();
    let _other_host = TlsHost::start(&stranger, "serve --tls");
    let authority = stranger.path("logs/tls.pem");
    let mut command = guest.command(&format!("join {address} --tls"));
    command.env("SSL_CERT_FILE", authority);
    Process::start(command).finish().fails(1, &["not signed by a trusted", "--fingerprint"]);

    let (_plain, address) = stranger.host("serve --no-log");
    play(&guest, &format!("tls://{address} --fingerprint {other}")).fails(1, &["does not use TLS"]);
    assert!(home.logs("jsonl").is_empty());
}

#[test]
fn a_resumed_match_keeps_its_certificate_and_a_guest_refuses_another() {
    let (hosts, guests) = (Home::new(), Home::new());
    let host = TlsHost::start(&hosts, "play battleship --seat greedy --seat remote --tls");
    let mut guest = guests.start(&format!("join {}", host.pinned()));
    guest.answer("] Place", "auto");
    guest.expect("] Fire at");
    drop(host.process);
    guest.expect("retry 2");
    let resumed = hosts.start("resume");
    guest.expect("The host is back.");

    drop(resumed);
    fs::remove_file(hosts.path("logs/tls.pem")).unwrap();
    let _impostor = hosts.start("resume");
    guest.wait().fails(1, &["cannot reconnect", &format!("not {}", host.fingerprint)]);
    assert_eq!(guests.logs("token").len(), 1);
}

#[test]
fn a_token_that_came_encrypted_is_never_sent_in_the_clear() {
    let (hosts, guests) = (Home::new(), Home::new());
    let host = TlsHost::start(&hosts, "serve --tls");
    guests.start(&format!("join {} --new minesweeper", host.pinned())).expect(", match ");
    host.process.stop();
    let mut plain = hosts.start(&format!("serve --listen {}", host.address));
    plain.expect_note("Matches restored: 1");
    guests.run(&format!("join {}", host.address)).fails(1, &["no seat is free"]);
}

#[test]
fn a_stalled_handshake_is_closed_and_delays_nobody() {
    let home = Home::new();
    home.write("server.toml", "times.hello = '3s'");
    let host = TlsHost::start(&home, "serve server.toml --tls");
    let stalled = [&b""[..], b"\x16\x03\x01\x02\x00\x01"].map(|start| {
        let mut socket = TcpStream::connect(&host.address).unwrap();
        socket.set_read_timeout(Some(std::time::Duration::from_secs(30))).unwrap();
        socket.write_all(start).unwrap();
        socket
    });
    play(&Home::new(), &host.pinned()).ok();
    for mut socket in stalled {
        assert_eq!(socket.read(&mut [0]).unwrap(), 0);
    }
}

#[test]
fn wrong_files_are_named_with_their_fix() {
    let (home, other) = (Home::new(), Home::new());
    drop([&home, &other].map(|home| TlsHost::start(home, "serve --tls")));
    let pem = fs::read_to_string(home.path("logs/tls.pem")).unwrap();
    let (cert, key) = pem.split_at(pem.find("-----BEGIN PRIVATE").unwrap());
    home.write("cert.pem", cert);
    home.write("key.pem", key);
    home.write("cut.pem", &cert[..100]);
    home.write("other.pem", fs::read(other.path("logs/tls.pem")).unwrap());
    home.pipe("pipe.pem");
    for (cert, key, says) in [
        ("key.pem", "key.pem", "key.pem holds no certificate"),
        ("cert.pem", "cert.pem", "cert.pem holds no private key"),
        ("cert.pem", "other.pem", "other.pem is not the key of the first certificate"),
        ("cut.pem", "key.pem", "cut.pem is damaged"),
        ("none.pem", "key.pem", "cannot read"),
        ("pipe.pem", "key.pem", "not a plain file"),
    ] {
        home.run(&format!("serve --listen 0 --tls-cert {cert} --tls-key {key}")).fails(2, &[says]);
    }
    home.write("half.toml", "tls_cert = 'cert.pem'");
    home.run("serve half.toml --listen 0").fails(2, &["`tls_key` is missing"]);

    home.write("etc/windows.pem", format!("\u{feff}{}", pem.replace('\n', "\r\n")));
    home.write("etc/server.toml", "tls_cert = 'windows.pem'\ntls_key = 'windows.pem'");
    play(&home, &TlsHost::start(&home, "serve etc/server.toml").pinned()).ok();
}

#[test]
fn an_expired_certificate_is_warned_of_and_only_its_fingerprint_accepts_it() {
    let (home, key) = (Home::new(), rcgen::KeyPair::generate().unwrap());
    let mut params = rcgen::CertificateParams::new(["127.0.0.1".to_owned()]).unwrap();
    (params.not_after, params.is_ca) =
        (rcgen::date_time_ymd(2020, 1, 1), rcgen::IsCa::Ca(rcgen::BasicConstraints::Unconstrained));
    home.write("old.pem", params.self_signed(&key).unwrap().pem() + &key.serialize_pem());
    let host = TlsHost::start(&home, "serve --tls-cert old.pem --tls-key old.pem");
    play(&home, &format!("{} --ca old.pem", host.address)).fails(1, &["expired", "renew it"]);
    play(&home, &host.pinned()).ok();
    assert!(host.process.stop().err.contains("old.pem has expired"));
}

#[test]
fn resume_names_other_files_when_the_journals_are_gone() {
    let home = Home::new();
    drop(TlsHost::start(&home, "serve --tls"));
    home.shell("mv logs/tls.pem given.pem");
    let files = "--tls-cert given.pem --tls-key given.pem";
    let first = TlsHost::start(&home, &format!("play battleship --seat remote {files}"));
    first.process.stop();
    let again = TlsHost::start(&home, "resume");
    assert_eq!(again.fingerprint, first.fingerprint);
    again.process.stop();
    fs::remove_file(home.path("given.pem")).unwrap();
    home.run("resume").fails(2, &["given.pem", "--tls-cert"]);
    assert_ne!(TlsHost::start(&home, "resume --tls").fingerprint, first.fingerprint);
}

#[test]
fn a_changed_certificate_is_read_again_and_a_wrong_one_is_not_taken() {
    let (home, renewed) = (Home::new(), Home::new());
    let [_, new] = [&home, &renewed].map(|home| TlsHost::start(home, "serve --tls").fingerprint);
    home.shell("cp logs/tls.pem cert.pem && cp logs/tls.pem key.pem");
    let mut host = TlsHost::start(&home, "serve --tls-cert cert.pem --tls-key key.pem");
    fs::copy(renewed.path("logs/tls.pem"), home.path("cert.pem")).unwrap();
    play(&renewed, &host.pinned()).ok();
    host.process.expect_note("kept the old certificate");

    fs::copy(renewed.path("logs/tls.pem"), home.path("key.pem")).unwrap();
    play(&renewed, &host.pinned()).fails(1, &[&new]);
    host.process.expect_note(&format!("read a new certificate, with the fingerprint {new}"));
    play(&renewed, &format!("tls://{} --ca logs/tls.pem", host.address)).ok();
}

#[test]
#[cfg(feature = "web")]
fn the_pages_are_encrypted_too_and_say_so_to_a_plain_request() {
    let home = Home::new();
    let mut host = TlsHost::start(&home, "serve --tls --web-listen 127.0.0.1:0");
    host.process.expect_note("web on https://");
    let address = host.process.expect_note("/").replace('/', "");
    home.write(
        "get.py",
        "import http.client, ssl, sys\n\
         context = ssl.create_default_context(cafile='logs/tls.pem')\n\
         context.verify_flags &= ~ssl.VERIFY_X509_STRICT\n\
         secure = http.client.HTTPSConnection(sys.argv[1], context=context, timeout=30)\n\
         secure.request('GET', '/')\n\
         assert b'<title>Playhouse' in secure.getresponse().read()\n\
         plain = http.client.HTTPConnection(sys.argv[1], timeout=30)\n\
         plain.request('GET', '/')\n\
         answer = plain.getresponse()\n\
         assert answer.status == 400 and b'https://' in answer.read()\n",
    );
    home.shell(&format!("python3 get.py {address}"));
}
