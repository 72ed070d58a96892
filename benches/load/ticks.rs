//! Real-time matches: how well each keeps its beat, also after the server was stopped.

use std::time::{Duration, Instant};

use itertools::Itertools;
use playhouse::Rng;
#[cfg(unix)]
use rustix::process::Signal;
use serde_json::json;
use tokio::task::JoinSet;
use tokio::time::sleep;

use crate::link::{Client, Link};
use crate::server::Server;
use crate::{MEASURED, WARM_UP};

const MATCHES: u64 = 100;
const STALL: Duration = Duration::from_secs(1);
/// Ten ticks.
const WINDOW: Duration = Duration::from_millis(250);

pub async fn run() {
    let server = Server::start();
    let start = Instant::now() + WARM_UP;
    let (stall, end) = (start + MEASURED, start + MEASURED + 3 * STALL);
    let mut runs = JoinSet::new();
    for seed in 0..MATCHES {
        runs.spawn(play(Link::greet(&server, Client::Tcp).await, seed, end));
    }
    sleep(WARM_UP).await;
    let cpu = server.cpu();
    sleep(MEASURED).await;
    let busy = (server.cpu() - cpu).as_secs_f64() / MEASURED.as_secs_f64();
    #[cfg(unix)]
    server.signal(Signal::STOP);
    sleep(STALL).await;
    #[cfg(unix)]
    server.signal(Signal::CONT);

    let runs = runs.join_all().await;
    let rate = |ticks: &Vec<Instant>| {
        let steady = ticks.iter().filter(|&tick| (start..stall).contains(tick)).collect_vec();
        (steady.len() - 1) as f64 / (*steady[steady.len() - 1] - *steady[0]).as_secs_f64()
    };
    let (slowest, fastest) = runs.iter().map(rate).minmax().into_option().expect("matches");
    let burst = |ticks: &Vec<Instant>| {
        let after = &ticks[ticks.partition_point(|&tick| tick < stall + STALL)..];
        after.partition_point(|&tick| tick < after[0] + WINDOW)
    };
    println!(
        "{MATCHES} matches in real time: {slowest:.2} to {fastest:.2} ticks/s, {busy:.2} cores busy; \
         at most {} ticks in the {WINDOW:?} after a stall of {STALL:?}",
        runs.iter().map(burst).max().expect("matches"),
    );
}

/// When each update came to a hero who answers every prompt, and is too healthy to fall.
async fn play(mut link: Link, seed: u64, end: Instant) -> Vec<Instant> {
    let (seats, options) = (["remote", "greedy"], json!({"hero": {"health": 1000}}));
    link.send(&json!({"type": "create", "game": "dungeon", "seats": seats, "options": options}))
        .await;
    let id = link.expect("created").await.r#match;
    link.send(&json!({"type": "join", "match": id})).await;
    link.expect("seated").await;
    let (mut rng, mut ticks) = (Rng::new(seed), Vec::new());
    while Instant::now() < end {
        let update = link.expect("update").await;
        ticks.push(Instant::now());
        if update.prompt.is_some() {
            let [walk, fire] = [(); 2].map(|()| ["n", "e", "s", "w"][rng.below(4)]);
            link.send(&json!({"type": "act", "id": 0, "action": format!("steer {walk} {fire}")}))
                .await;
        }
    }
    ticks
}
