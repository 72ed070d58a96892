use std::fs;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;

use flate2::read::GzDecoder;
use serde_json::{Value, json};

use super::{WebHost, data_of, read_to_close, web_address};
use crate::support::{Client, Home, Process, Pty};

/// The paths of the files in a folder of the project, at any depth.
fn files_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths = entries.flat_map(|path| {
        let name = path.file_name().unwrap().to_str().unwrap().to_owned();
        if path.is_dir() {
            files_in(&path).iter().map(|it| format!("{name}/{it}")).collect()
        } else {
            vec![name]
        }
    });
    paths.collect()
}

#[test]
fn every_file_of_the_pages_is_in_the_binary() {
    let home = Home::new();
    let host = WebHost::serve(&home, "");
    let page = host.get("/").body;
    let version = &page.split_once("/assets/").unwrap().1[..12];
    let games = ["naval-war", "battleship", "minesweeper", "dungeon"];
    let games =
        games.map(|it| (format!("games/{it}"), format!("games/{}/web", it.replace('-', "_"))));
    for (prefix, folder) in games.into_iter().chain([("playhouse".into(), "web/assets".into())]) {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder);
        for file in files_in(&folder)
            .iter()
            .filter(|file| !file.ends_with("types.js") && !file.starts_with("results/"))
        {
            let response = host.get(&format!("/assets/{version}/{prefix}/{file}"));
            assert_eq!(response.status, 200, "list {file} in the `assets!` of {prefix}");
            assert_eq!(response.body, fs::read_to_string(folder.join(file)).unwrap());
            assert!(response.head.contains("immutable"));
        }
    }
    assert!(host.get("/assets/older/playhouse/dom.js").head.contains("no-store"));
    for path in [
        "/assets/x/../../Cargo.toml",
        "/assets/x/playhouse/../mod.rs",
        "/m",
        "/games/chess/options.json",
        "/m/..%2f/replay.json",
    ] {
        assert_eq!(host.get(path).status, 404, "{path}");
    }
}

#[test]
fn a_file_is_compressed_for_a_client_that_accepts_it() {
    let home = Home::new();
    let host = WebHost::serve(&home, "");
    let (path, mut socket) = ("/assets/any/playhouse/base.css", host.connect());
    write!(socket, "GET {path} HTTP/1.0\r\nHost: localhost\r\nAccept-Encoding: br, gzip\r\n\r\n")
        .unwrap();
    let mut answer = BufReader::new(socket);
    let head: Vec<_> =
        (&mut answer).lines().map(Result::unwrap).take_while(|it| !it.is_empty()).collect();
    assert!(head.contains(&"content-encoding: gzip".into()), "{head:?}");
    assert_eq!(io::read_to_string(GzDecoder::new(answer)).unwrap(), host.get(path).body);
}

#[test]
fn a_page_has_a_strict_policy_and_only_what_the_config_serves() {
    let home = Home::new();
    let host = WebHost::serve(&home, "games = ['battleship']\nagents = ['greedy']\npassword = 'x'");
    let page = host.get("/");
    assert!(
        page.head
            .contains("content-security-policy: default-src 'none'; script-src 'self' 'sha256-")
    );
    assert!(page.head.contains("x-frame-options: deny") && !page.head.contains("unsafe"));
    let site = data_of(&page.body, "site");
    assert_eq!(site["games"].as_array().unwrap().len(), 1);
    assert_eq!(site["games"][0]["agents"].as_array().unwrap().len(), 1);
    assert_eq!((&site["needs_password"], &site["can_create"]), (&json!(true), &json!(true)));
    let options: Value =
        serde_json::from_str(&host.get("/games/battleship/options.json").body).unwrap();
    assert_eq!((&options[0]["key"], &options[0]["kind"]), (&json!("size"), &json!("integer")));

    assert!(host.get("/qr.svg?text=http%3A%2F%2Fa").body.starts_with("<svg"));
    assert_eq!(host.get(&format!("/qr.svg?text={}", "a".repeat(401))).status, 400);
}

#[test]
fn opening_a_link_takes_no_seat() {
    let home = Home::new();
    let host = WebHost::start(&home, "play battleship --seat remote --seat greedy --json");
    let mut client = Client::greet(&host.ws, "");
    let id = client.list()[0]["match"].take();
    let page = host.get(&format!("/m/{}", id.as_str().unwrap()));
    assert_eq!((page.status, &data_of(&page.body, "site")["can_create"]), (200, &json!(false)));
    assert_eq!(client.list()[0]["free"], 1);
}

#[test]
fn other_sites_and_other_names_are_refused_unless_listed() {
    let home = Home::new();
    let host = WebHost::serve(&home, "origins = ['HTTPS://Games.Example.org:443/']");
    let own = format!("Origin: http://{}", host.http);
    for (headers, status) in [
        (&[][..], 200),
        (&[&*own], 200),
        (&["Host: localhost:1", "Origin: http://localhost:1"], 200),
        (&["Host: [::1]:1"], 200),
        (&["Origin: https://games.example.org"], 200),
        (&["Host: games.example.org"], 200),
        (&["Origin: http://games.example.org"], 403),
        (&["Origin: http://127.0.0.1:1"], 403),
        (&["Origin: null"], 403),
        (&["Host: other.example", "Origin: http://other.example"], 403),
        (&["Host: localhost.other.example"], 403),
    ] {
        assert_eq!(host.get_with("/", headers).status, status, "{headers:?}");
        let for_socket = if status == 200 { 400 } else { 403 };
        assert_eq!(host.get_with("/ws", headers).status, for_socket, "{headers:?}");
    }
    home.write("bad.toml", "origins = ['games.example.org']");
    home.run("web bad.toml").fails(2, &["is not a site's origin", "https://games.example.org"]);
}

#[test]
fn slow_huge_and_endless_requests_lose_their_connections() {
    let home = Home::new();
    let patient = WebHost::serve(&home, "times.hello = '10m'");
    let request = format!("GET /nothing HTTP/1.1\r\nHost: {}\r\n", patient.http);
    assert!(!patient.exchange(&format!("{request}X: {}", "x".repeat(100_000))).contains("404"));
    let answers =
        patient.exchange(&format!("{request}\r\n").repeat(310)).matches("404 Not").count();
    assert!((1..=300).contains(&answers), "{answers}");
    let post = request.replace("GET", "POST") + "Content-Length: 99999999999\r\n\r\n";
    let refused = patient.exchange(&post);
    assert!(refused.starts_with("HTTP/1.1 405") && refused.contains("allow: GET, HEAD"));

    let hasty = WebHost::serve(&home, "times.hello = '200ms'");
    let (silent, mut slow) = (hasty.connect(), hasty.connect());
    slow.write_all(request.as_bytes()).unwrap();
    assert_eq!(read_to_close(silent) + &read_to_close(slow), "");
}

#[test]
fn idle_requests_count_against_the_sockets_of_their_address() {
    let home = Home::new();
    let host = WebHost::serve(&home, "limits.links_per_address = 1\ntimes.hello = '10m'");
    let _held: Vec<_> = (0..17).map(|_| host.connect()).collect();
    assert_eq!(read_to_close(host.connect()), "");
}

#[test]
fn web_opens_a_browser_only_where_there_is_a_display() {
    let home = Home::new();
    home.write("bin/xdg-open", "#!/bin/sh\necho \"$1\" > opened\n");
    home.shell("chmod +x bin/xdg-open");
    let opened = home.pipe("opened");
    home.write("web.toml", "listen = ':0'\nweb_listen = ':0'");
    let start = |flags: &str, display: &str| {
        let mut command = home.command(&format!("web web.toml {flags}"));
        command.env("PATH", home.path("bin")).env("DISPLAY", display);
        let mut process = Process::start(command);
        let address = web_address(&mut process);
        process.expect_note("Matches restored");
        (process, address)
    };
    // Had either of these opened one, its link would be read first.
    let _others = [start("--no-open", ":9"), start("", "")];
    let (_process, address) = start("", ":9");
    if cfg!(target_os = "linux") {
        assert_eq!(fs::read_to_string(opened).unwrap(), format!("http://{address}/\n"));
    }
}

#[test]
fn a_port_in_use_names_the_flag_that_changes_it() {
    let home = Home::new();
    let host = WebHost::serve(&home, "");
    let line = format!("play minesweeper --web-listen {}", host.http);
    home.run(&line).fails(1, &["cannot listen on", "--web-listen"]);
    assert!(home.logs("jsonl").is_empty());
}

#[test]
fn the_menu_offers_the_browser() {
    let home = Home::new();
    let mut menu = Pty::start(&home, "", &[]);
    menu.click_on("Play in a browser").see("Everyone on my network");
}
