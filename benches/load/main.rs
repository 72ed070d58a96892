//! Loads `playhouse serve` over loopback, and prints what it costs the server. It reads `/proc`, so
//! it runs on Linux. `docs/performance.md` has the method.
//!
//! `cargo bench --bench load` runs every part, and `cargo bench --bench load -- soak` one.

mod link;
mod server;
mod slow;
mod table;
mod ticks;

use std::time::{Duration, Instant};

use link::{Client, Link};
use serde_json::json;
use server::Server;
use table::Table;
use tokio::task::JoinSet;

const WARM_UP: Duration = Duration::from_secs(2);
const MEASURED: Duration = Duration::from_secs(8);

#[tokio::main(flavor = "current_thread")]
async fn main() {
    #[cfg(unix)]
    server::raise_file_limit();
    let named: Vec<_> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let is_wanted = |part: &str| named.is_empty() || named.iter().any(|name| name == part);
    if is_wanted("scale") {
        for matches in [1, 500, 5000] {
            scale(matches).await;
        }
    }
    if is_wanted("websocket") {
        websocket().await;
    }
    if is_wanted("soak") {
        soak().await;
    }
    if is_wanted("ping") {
        ping().await;
    }
    if is_wanted("slow") {
        slow::run().await;
    }
    if is_wanted("ticks") {
        ticks::run().await;
    }
}

/// The cost of a move and the memory of a match, with this many matches all playing.
async fn scale(matches: usize) {
    let server = Server::start();
    let empty = server.resident_kib();
    let tables = open(&server, Client::Tcp, matches).await;
    let idle = server.resident_kib();
    let (tables, _) = play_for(tables, WARM_UP).await;
    let (cpu, start) = (server.cpu(), Instant::now());
    let (_tables, moves) = play_for(tables, MEASURED).await;
    println!(
        "{matches:5} matches: {:5.1} µs of CPU a move, {:6.0} moves/s, {:5.1} MiB more when idle",
        (server.cpu() - cpu).as_secs_f64() * 1e6 / moves as f64,
        moves as f64 / start.elapsed().as_secs_f64(),
        (idle - empty) as f64 / 1024.0,
    );
}

/// The cost of a move for each kind of client, with 500 matches. The kinds take turns.
async fn websocket() {
    const ROUNDS: usize = 5;
    let mut costs =
        [Client::Tcp, Client::WebSocket, Client::Page].map(|client| (client, Vec::new()));
    for _ in 0..ROUNDS {
        for (client, costs) in &mut costs {
            let server = Server::start();
            let (tables, _) = play_for(open(&server, *client, 500).await, WARM_UP / 2).await;
            let cpu = server.cpu();
            let (_tables, moves) = play_for(tables, MEASURED / 2).await;
            costs.push((server.cpu() - cpu) / moves as u32);
        }
    }
    let medians =
        costs.map(|(client, mut costs)| (client, *costs.select_nth_unstable(ROUNDS / 2).1));
    for (client, cost) in medians {
        let ratio = cost.div_duration_f64(medians[0].1);
        println!("{client:?}: {cost:.1?} of CPU a move, {ratio:.2} times TCP's");
    }
}

/// Memory and open files while 100,000 matches finish. Each has ten shots and a resignation.
async fn soak() {
    const TABLES: usize = 100;
    const MATCHES_PER_ROUND: usize = 20_000;
    let server = Server::start();
    let mut tables = open(&server, Client::Tcp, TABLES).await;
    for round in 1..=5 {
        let play = |mut table: Table| async move {
            for _ in 0..MATCHES_PER_ROUND / TABLES {
                for _ in 0..10 {
                    table.shoot().await;
                }
                table.resign().await;
            }
            table
        };
        tables = tables.into_iter().map(play).collect::<JoinSet<_>>().join_all().await;
        println!(
            "{:6} matches finished: {:5.1} MiB, {} open files",
            round * MATCHES_PER_ROUND,
            server.resident_kib() as f64 / 1024.0,
            server.open_files(),
        );
    }
}

/// The round trip of a ping, while four times as many experts as cores want to think.
async fn ping() {
    let server = Server::start();
    let mut link = Link::greet(&server, Client::Tcp).await;
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let options = json!({"size": 16, "max_rounds": 10_000});
    for _ in 0..4 * cores {
        let seats = ["expert"; 3];
        link.send(
            &json!({"type": "create", "game": "naval-war", "seats": seats, "options": options}),
        )
        .await;
        link.expect("created").await;
    }
    let (cpu, start) = (server.cpu(), Instant::now());
    let [median, p99, worst] = ping_times(&mut link).await;
    let busy = (server.cpu() - cpu).as_secs_f64() / start.elapsed().as_secs_f64();
    println!(
        "ping with {busy:.2} of {cores} cores busy: median {median:.2?}, 99% {p99:.2?}, worst {worst:.2?}"
    );
}

/// The median, the 99th percentile and the worst of a ping every 12 ms.
async fn ping_times(link: &mut Link) -> [Duration; 3] {
    let mut pace = tokio::time::interval(Duration::from_millis(12));
    let (mut times, start) = (Vec::new(), Instant::now());
    while start.elapsed() < MEASURED {
        pace.tick().await;
        let sent = Instant::now();
        link.send(&json!({"type": "ping"})).await;
        link.expect("pong").await;
        times.push(sent.elapsed());
    }
    times.sort();
    [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100])
}

async fn open(server: &Server, client: Client, count: usize) -> Vec<Table> {
    let mut tables = Vec::new();
    for seed in 0..count {
        tables.push(Table::open(server, client, seed as u64).await);
    }
    tables
}

/// Plays at every table at once, and counts the moves.
async fn play_for(tables: Vec<Table>, time: Duration) -> (Vec<Table>, usize) {
    let end = Instant::now() + time;
    let play = |mut table: Table| async move {
        let mut moves = 0;
        while Instant::now() < end {
            table.shoot().await;
            moves += 1;
        }
        (table, moves)
    };
    let played = tables.into_iter().map(play).collect::<JoinSet<_>>().join_all().await;
    let moves = played.iter().map(|(_, moves)| moves).sum();
    (played.into_iter().map(|(table, _)| table).collect(), moves)
}
