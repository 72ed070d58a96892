//! The arena's live site.

use super::{WebHost, web_address};
use crate::support::Home;

#[test]
fn the_live_site_has_every_match_and_none_of_the_folders_other_files() {
    let home = Home::new();
    let line = "arena battleship --agent random --agent random --games 60 --out out --replays 1";
    let mut process = home.start(&format!("{line} --watch --web-listen 127.0.0.1:0"));
    let http = web_address(&mut process);
    process.expect_note("Up to date");
    let host = WebHost { process, http, tcp: String::new(), ws: String::new() };
    let standings = host.get("/").body;
    let agent = standings.split("href=\"site/agents/").nth(1).unwrap().split('"').next().unwrap();
    let pages = [1, 2].map(|page| host.get(&format!("/site/agents/{agent}?page={page}")).body);
    assert_eq!(pages.each_ref().map(|page| page.matches(">Match ").count()), [50, 10]);
    let listed = pages.concat();
    assert!(listed.rfind(">Lost<").unwrap() < listed.find(">Won<").unwrap(), "{listed}");
    for number in [1, 60] {
        assert!(host.get(&format!("/site/matches/{number}.html")).body.contains("id=\"replay\""));
    }
    for path in [
        "/site/matches/61.html",
        "/site/agents/nobody.html",
        "/site/head-to-head/0.html",
        "/tournament.json",
        "/site/../progress.log",
        "/journals/000001.jsonl",
    ] {
        assert_eq!(host.get(path).status, 404, "{path}");
    }
    assert_eq!(host.get_with("/", &["Host: elsewhere.test"]).status, 403);
    host.process.stop();
}
