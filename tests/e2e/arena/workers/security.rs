use data_encoding::BASE64URL_NOPAD;
use nkeys::KeyPair;
use serde_json::{Value, json};

use super::{Broker, worker};
use crate::arena::SMALL;
use crate::support::Home;

const JETSTREAM: &str = "jetstream { store_dir: store }";

/// Both sides get in with `right`, and neither does with `wrong`.
#[track_caller]
fn assert_admits_only(home: &Home, right: &str, wrong: &str, saying: &str) {
    let line = format!("{SMALL} --agent random --games 2 --json");
    let worker = worker(home, right);
    let done = home.run(&format!("{line} {right}"));
    assert!(!(worker.stop().err + &done.err).contains("s3cret"));
    assert_eq!(done.json()["games"], 2);
    for command in ["worker", &line] {
        home.run(&format!("{command} {wrong}")).fails(1, &[saying]);
    }
}

#[test]
#[ignore = "needs nats-server"]
fn a_password_a_token_and_an_nkey_log_in() {
    let (home, key) = (Home::new(), KeyPair::new_user());
    home.write("user.nk", key.seed().unwrap() + "\r\n");
    for (rule, login, more) in [
        ("user: ann, password: 's3cret/@'".into(), "ann:s3cret%2F%40@", ""),
        ("token: s3cret".into(), "s3cret@", ""),
        (format!("users: [{{ nkey: {} }}]", key.public_key()), "", "--nats-nkey user.nk"),
    ] {
        let broker = Broker::with_config(&format!("{JETSTREAM}\nauthorization {{ {rule} }}"));
        let right = format!("--nats nats://{login}{} {more}", broker.address());
        assert_admits_only(&home, &right, &broker.flag(), "authorization violation");
    }
}

fn jwt(issuer: &KeyPair, subject: &KeyPair, mut claims: Value) -> String {
    claims["version"] = json!(2);
    let body = json!({"iss": issuer.public_key(), "sub": subject.public_key(), "nats": claims});
    let parts = [json!({"typ": "JWT", "alg": "ed25519-nkey"}), body];
    let signed = parts.map(|part| BASE64URL_NOPAD.encode(part.to_string().as_bytes())).join(".");
    format!("{signed}.{}", BASE64URL_NOPAD.encode(&issuer.sign(signed.as_bytes()).unwrap()))
}

#[test]
#[ignore = "needs nats-server"]
fn a_creds_file_logs_in_and_may_be_named_in_the_tournaments_file() {
    let (operator, user) = (KeyPair::new_operator(), KeyPair::new_user());
    let (system, account) = (KeyPair::new_account(), KeyPair::new_account());
    let limits = json!({"subs": -1, "data": -1, "payload": -1, "conn": -1, "wildcards": true,
        "disk_storage": -1, "streams": -1, "consumer": -1});
    let broker = Broker::with_config(&format!(
        "{JETSTREAM}\noperator: {}\nsystem_account: {system}\nresolver: MEMORY\n\
         resolver_preload: {{ {system}: {}, {}: {} }}",
        jwt(&operator, &operator, json!({"type": "operator"})),
        jwt(&operator, &system, json!({"type": "account"})),
        account.public_key(),
        jwt(&operator, &account, json!({"type": "account", "limits": limits})),
        system = system.public_key(),
    ));
    let block = |name, text| format!("-----BEGIN {name}-----\n{text}\n------END {name}------\n\n");
    let token =
        jwt(&account, &user, json!({"type": "user", "subs": -1, "data": -1, "payload": -1}));
    let home = Home::new();
    home.write(
        "course/user.creds",
        block("NATS USER JWT", token) + &block("USER NKEY SEED", user.seed().unwrap()),
    );
    let right = format!("{} --nats-creds course/user.creds", broker.flag());
    assert_admits_only(&home, &right, &broker.flag(), "--nats-creds");

    let address = broker.address();
    home.write(
        "course/t.toml",
        format!("game = 'minesweeper'\ngames = 1\nnats = '{address}'\nnats_creds = 'user.creds'"),
    );
    let worker = worker(&home, "course/t.toml");
    home.run("arena course/t.toml --agent random").ok();
    assert!(worker.stop().err.contains("Stopped after 1 match."));
}

#[test]
#[ignore = "needs nats-server"]
fn tls_verifies_the_broker_and_its_clients() {
    let home = Home::new();
    let new = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes";
    home.shell(&format!("{new} -subj /CN=authority -keyout ca.key -out ca.pem 2>/dev/null"));
    home.shell(&format!(
        "{new} -subj /CN=peer -keyout peer.key -out peer.pem -CA ca.pem -CAkey ca.key \
         -addext basicConstraints=CA:FALSE -addext subjectAltName=IP:127.0.0.1 2>/dev/null"
    ));
    let [ca, cert, key] = ["ca.pem", "peer.pem", "peer.key"].map(|name| home.path(name));
    let tls =
        format!("tls {{ ca_file: {ca:?}, cert_file: {cert:?}, key_file: {key:?}, verify: true }}");
    let broker = Broker::with_config(&format!("{JETSTREAM}\n{tls}"));
    let url = format!("--nats tls://{}", broker.address());
    let right = format!("{url} --nats-ca ca.pem --nats-cert peer.pem --nats-key peer.key");
    assert_admits_only(&home, &right, &url, "--nats-ca");
    home.run(&format!("worker {url} --nats-ca ca.pem")).fails(1, &["--nats-cert"]);
}

#[test]
#[ignore = "needs nats-server"]
fn a_broker_without_jetstream_is_named_as_the_cause() {
    let broker = Broker::with_config("port: -1");
    Home::new().run(&format!("{SMALL} {}", broker.flag())).fails(1, &["with --jetstream"]);
}

#[test]
#[ignore = "needs nats-server"]
fn a_broker_without_tls_is_named_as_the_cause() {
    let broker = Broker::new();
    let done = Home::new().run(&format!("worker --nats tls://{}", broker.address()));
    done.fails(1, &["does not offer TLS"]);
}
