use playhouse::Rng;
use serde_json::json;

use crate::link::{Client, Link};
use crate::server::Server;

/// Two links that play random Battleship against each other, match after match.
pub struct Table {
    links: [Link; 2],
    /// Each seat's cells that are still to be shot, in the order that it takes them from the end.
    targets: [Vec<u8>; 2],
    ids: [u64; 2],
    /// None once the match is decided.
    turn: Option<usize>,
    rng: Rng,
}

impl Table {
    pub async fn open(server: &Server, client: Client, seed: u64) -> Self {
        let links = [Link::greet(server, client).await, Link::greet(server, client).await];
        let rng = Rng::new(seed);
        let mut table = Self { links, targets: Default::default(), ids: [0; 2], turn: None, rng };
        table.begin().await;
        table
    }

    /// Plays one move, and begins a new match if that ends this one.
    pub async fn shoot(&mut self) {
        let seat = self.turn.expect("a match is under way");
        let cell = self.targets[seat].pop().expect("a match ends before its cells do");
        let action = format!("fire {}{}", char::from(b'A' + cell % 8), cell / 8 + 1);
        self.act(seat, &action).await;
        self.begin_if_over().await;
    }

    pub async fn resign(&mut self) {
        self.links[0].send(&json!({"type": "resign"})).await;
        self.follow().await;
        self.begin_if_over().await;
    }

    async fn begin(&mut self) {
        let create = json!({"type": "create", "game": "battleship", "seats": ["remote", "remote"]});
        self.links[0].send(&create).await;
        let id = self.links[0].expect("created").await.r#match;
        for (link, targets) in self.links.iter_mut().zip(&mut self.targets) {
            link.send(&json!({"type": "join", "match": id})).await;
            link.expect("seated").await;
            *targets = (0..64).collect();
            self.rng.shuffle(targets);
        }
        self.follow().await;
        for seat in 0..2 {
            self.act(seat, "place auto").await;
        }
    }

    async fn act(&mut self, seat: usize, action: &str) {
        self.links[seat]
            .send(&json!({"type": "act", "id": self.ids[seat], "action": action}))
            .await;
        self.follow().await;
    }

    /// Reads one update at each seat.
    async fn follow(&mut self) {
        for (link, id) in self.links.iter_mut().zip(&mut self.ids) {
            let update = link.expect("update").await;
            *id = update.accepted.unwrap_or_default();
            self.turn = update.to_act.and_then(|seats| seats.first().copied());
        }
    }

    async fn begin_if_over(&mut self) {
        if self.turn.is_none() {
            for link in &mut self.links {
                link.expect("over").await;
            }
            self.begin().await;
        }
    }
}
