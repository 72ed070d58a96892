//! With OpenSSL as the peer, and with certificates that it has made.

use std::process::Command;

use serde_json::json;

use super::{TlsHost, play};
use crate::support::{Client, Home, Process};

const NEW: &str = "openssl req -x509 -nodes 2>/dev/null";
const FOR_LOOPBACK: &str = "-subj /CN=host -addext subjectAltName=IP:127.0.0.1";

fn openssl(home: &Home, line: &str) -> Process {
    let mut command = Command::new("openssl");
    command.args(Home::words(line)).current_dir(home.path(""));
    Process::start(command)
}

/// `ca.pem` signs an intermediate, which signs the host's. `chain.pem` has those two.
fn make_chain(home: &Home) {
    let curve = "-newkey ec -pkeyopt ec_paramgen_curve:P-256";
    home.shell(&format!(
        "{NEW} {curve} -subj /CN=root -keyout ca.key -out ca.pem && \
         {NEW} {curve} -subj /CN=middle -keyout middle.key -out middle.pem -CA ca.pem -CAkey ca.key && \
         {NEW} -newkey rsa:2048 {FOR_LOOPBACK} -addext basicConstraints=CA:FALSE -keyout key.pem \
           -out host.pem -CA middle.pem -CAkey middle.key && \
         cat host.pem middle.pem > chain.pem"
    ));
}

#[test]
#[ignore = "needs openssl"]
fn s_client_is_welcomed_over_both_versions_and_agrees_on_the_fingerprint() {
    let home = Home::new();
    make_chain(&home);
    let host = TlsHost::start(&home, "serve --tls-cert chain.pem --tls-key key.pem");
    for version in ["-tls1_2", "-tls1_3"] {
        let verified = "-CAfile ca.pem -verify_return_error -verify_ip 127.0.0.1";
        let line = format!("s_client -quiet {version} {verified} -connect {}", host.address);
        let mut client = openssl(&home, &line);
        client.write(&Client::frame(&json!({"type": "hello", "protocol": 1})));
        client.expect("welcome");
    }
    let printed = openssl(&home, "x509 -in host.pem -noout -fingerprint -sha256").finish().ok().out;
    let with_colons = printed.trim().split_once('=').unwrap().1;
    assert_eq!(with_colons.replace(':', "").to_lowercase(), host.fingerprint);
    play(&home, &format!("tls://{} --fingerprint '{printed}'", host.address)).ok();
}

#[test]
#[ignore = "needs openssl"]
fn join_verifies_s_server_by_an_authority_or_by_the_systems() {
    let home = Home::new();
    make_chain(&home);
    for version in ["-tls1_2", "-tls1_3"] {
        let files = "-cert host.pem -cert_chain middle.pem -key key.pem";
        let mut server = openssl(&home, &format!("s_server {version} {files} -accept 127.0.0.1:0"));
        server.expect("ACCEPT 127.0.0.1:");
        let port = server.expect("\n").trim().to_owned();
        home.run(&format!("join tls://localhost:{port} --ca ca.pem"))
            .fails(1, &["not valid for name", "a name that its certificate has"]);

        let by_file =
            home.start(&format!("join tls://127.0.0.1:{port} --ca ca.pem --name by-file"));
        server.expect("by-file");
        drop(by_file);
        let mut command = home.command(&format!("join tls://127.0.0.1:{port} --name by-system"));
        command.env("SSL_CERT_FILE", home.path("ca.pem"));
        let _by_system = Process::start(command);
        server.expect("by-system");
    }
}

#[test]
#[ignore = "needs openssl"]
fn a_self_signed_certificate_is_its_own_authority_and_no_other_is() {
    let home = Home::new();
    for name in ["own", "other"] {
        home.shell(&format!(
            "{NEW} -newkey ed25519 {FOR_LOOPBACK} -keyout {name}.key -out {name}.pem"
        ));
    }
    let host = TlsHost::start(&home, "serve --tls-cert own.pem --tls-key own.key");
    let by_name = host.address.replace("127.0.0.1", "localhost");
    play(&home, &format!("tls://{} --ca own.pem", host.address)).ok();
    play(&home, &format!("tls://{} --ca other.pem", host.address)).fails(1, &["not signed by"]);
    play(&home, &format!("tls://{by_name} --ca own.pem")).fails(1, &["not valid for name"]);

    home.shell("openssl pkey -in own.key -aes256 -passout pass:sesame -out other.key");
    home.run("serve --listen 0 --tls-cert own.pem --tls-key other.key").fails(2, &["passphrase"]);
}
