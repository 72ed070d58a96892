//! The pages behind a reverse proxy.

use std::fs;
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::process::Command;
use std::time::Duration;

use serde_json::{Value, json};
use socket2::{Domain, Socket, Type};
use tungstenite::{ClientRequestBuilder, Message, WebSocket};

use super::{WebHost, data_of};
use crate::support::{Home, Process};

const ONE_LINK_EACH: &str = "limits.links_per_address = 1";

/// Opens a WebSocket, and says whether its `hello` is welcomed.
fn greet(socket: TcpStream, request: ClientRequestBuilder) -> (bool, WebSocket<TcpStream>) {
    socket.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
    let mut link = tungstenite::client(request, socket).unwrap().0;
    link.send(Message::text(json!({"type": "hello", "protocol": 1}).to_string())).unwrap();
    let answer: Value = serde_json::from_str(link.read().unwrap().to_text().unwrap()).unwrap();
    assert!(answer["type"] == "welcome" || answer["code"] == "busy", "{answer}");
    (answer["type"] == "welcome", link)
}

fn request(site: &str, forwarded_for: &str) -> ClientRequestBuilder {
    ClientRequestBuilder::new(format!("ws://{site}/ws").parse().unwrap())
        .with_header("X-Forwarded-For", forwarded_for)
}

/// Which of these are welcomed, while the earlier ones stay connected.
fn welcomed<const N: usize>(host: &WebHost, forwarded_for: [&str; N]) -> [bool; N] {
    forwarded_for.map(|it| greet(host.connect(), request(&host.http, it))).map(|(is_in, _)| is_in)
}

#[test]
fn limits_go_by_the_address_that_a_trusted_proxy_adds_and_by_the_64_of_ipv6() {
    let home = Home::new();
    let host =
        WebHost::serve(&home, &format!("trusted_proxies = ['127.0.0.0/8']\n{ONE_LINK_EACH}"));
    let ipv4 = ["192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.1", "::ffff:192.0.2.2"];
    assert_eq!(welcomed(&host, ipv4), [true, true, false, false]);
    let ipv6 = ["2001:db8:0:1::1", "2001:db8:0:1:ffff::2", "2001:db8:0:2::1"];
    assert_eq!(welcomed(&host, ipv6), [true, false, true]);

    // The proxy's own sockets are over the limit for an address, and so are the last client's.
    let many: [String; 20] = std::array::from_fn(|last| format!("198.51.100.{last}"));
    assert_eq!(welcomed(&host, many.each_ref().map(String::as_str)), [true; 20]);
    let _same = [(); 17].map(|()| greet(host.connect(), request(&host.http, "203.0.113.1")));
    assert_eq!(host.get_with("/", &["X-Forwarded-For: 203.0.113.1"]).status, 429);
}

#[test]
fn nobody_else_can_claim_an_address() {
    for proxies in ["", "trusted_proxies = ['192.0.2.9']"] {
        let home = Home::new();
        let host = WebHost::serve(&home, &format!("{proxies}\n{ONE_LINK_EACH}"));
        assert_eq!(welcomed(&host, ["192.0.2.1", "192.0.2.2"]), [true, false]);
    }
}

#[test]
fn the_public_url_is_printed_put_in_links_and_let_in() {
    let home = Home::new();
    let mut host = WebHost::start(&home, "serve --public-url https://Games.example.org/");
    host.process.expect_note("Others open https://games.example.org/\n");
    let page =
        host.get_with("/", &["Host: games.example.org", "Origin: https://games.example.org"]);
    let site = data_of(&page.body, "site");
    assert_eq!(site["share_origin"], "https://games.example.org");
    assert_eq!(site["is_local_only"], false);
}

#[test]
fn a_wrong_proxy_or_url_shows_its_line() {
    for (config, says) in [
        ("\ntrusted_proxies = ['localhost']", "not an IP address"),
        ("\npublic_url = 'https://example.org/games'", "with no path"),
        ("\npublic_url = 'https://example.org:abc'", "not a site's origin"),
    ] {
        let home = Home::new();
        home.write("server.toml", config);
        home.run("serve server.toml --listen 0").fails(2, &["server.toml:2:", says]);
    }
}

#[test]
#[ignore = "needs caddy"]
fn the_manuals_recipe_for_caddy_counts_each_client_by_itself() {
    let page =
        fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/internet.md")).unwrap();
    let recipe = page.split_once("## Behind a proxy").unwrap().1;
    let block = |language| recipe.split_once(language).unwrap().1.split_once("```").unwrap().0;
    let home = Home::new();
    let host = WebHost::serve(&home, &format!("{}\n{ONE_LINK_EACH}", block("```toml")));

    // Caddy cannot say which port it was given. With `http://` it asks for no certificate.
    let proxy = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let site = format!("games.example.org:{}", proxy.port());
    let caddyfile = block("```caddyfile")
        .replace("games.example.org {", &format!("http://{site} {{\nbind 127.0.0.1"))
        .replace("127.0.0.1:7879", &host.http);
    home.write("Caddyfile", format!("{{\nadmin off\nauto_https off\n}}\n{caddyfile}"));
    let mut command = Command::new("caddy");
    command.arg("run").current_dir(home.path("")).env("HOME", home.path(""));
    let mut caddy = Process::start(command);
    caddy.expect_note("serving initial configuration");

    let clients = [(2, "192.0.2.1"), (3, "192.0.2.1"), (2, "192.0.2.2")].map(|(own, claim)| {
        let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
        socket.bind(&SocketAddr::from(([127, 0, 0, own], 0)).into()).unwrap();
        socket.connect(&proxy.into()).unwrap();
        let request = request(&site, claim).with_header("Origin", "https://games.example.org");
        greet(socket.into(), request)
    });
    assert_eq!(clients.map(|(is_in, _)| is_in), [true, true, false]);
}
