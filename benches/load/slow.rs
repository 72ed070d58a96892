//! What one client's slow requests cost another client on the same thread.

use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::link::{Client, Link};
use crate::server::Server;
use crate::{MEASURED, ping_times};

const LISTED_MATCHES: usize = 5000;

pub async fn run() {
    let server = Server::with_config("limits.threads = 1");
    beside(&server, "the largest Battleship", async |link| {
        let options = json!({"size": 26, "fleet": Vec::from_iter(17..=26)});
        let seats = ["remote", "random"];
        link.send(
            &json!({"type": "create", "game": "battleship", "seats": seats, "options": options}),
        )
        .await;
        let id = link.expect("created").await.r#match;
        link.send(&json!({"type": "join", "match": id})).await;
        link.skip_to("update").await;
        link.send(&json!({"type": "act", "id": 0, "action": "place auto"})).await;
        link.send(&json!({"type": "resign"})).await;
        link.skip_to("over").await;
    })
    .await;

    let mut link = Link::greet(&server, Client::Tcp).await;
    for _ in 0..LISTED_MATCHES {
        link.send(&json!({"type": "create", "game": "battleship", "seats": ["remote", "remote"]}))
            .await;
        link.expect("created").await;
    }
    beside(&server, "lists of 5,000 matches", async |link| {
        link.send(&json!({"type": "list"})).await;
        // The rate limit allows 100 a second.
        tokio::join!(link.expect("matches"), tokio::time::sleep(Duration::from_millis(12)));
    })
    .await;
}

/// Pings, while a thread of its own repeats `request`.
async fn beside(server: &Server, what: &str, request: impl AsyncFn(&mut Link) + Send + 'static) {
    let hello = json!({"type": "hello", "protocol": 1});
    let socket = std::net::TcpStream::connect(&server.address).expect("the server listens");
    let repeating = thread::spawn(move || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        runtime.expect("a runtime").block_on(async {
            let (mut link, start) =
                (Link::greet_on(socket, Client::Tcp, &hello).await, Instant::now());
            while start.elapsed() < MEASURED {
                request(&mut link).await;
            }
        });
    });
    let [median, p99, worst] = ping_times(&mut Link::greet(server, Client::Tcp).await).await;
    repeating.join().expect("the requests are answered");
    println!("ping beside {what}: median {median:.2?}, 99% {p99:.2?}, worst {worst:.2?}");
}
