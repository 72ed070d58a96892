//! The server is killed and links are cut at random moments, while clients play on.

use std::sync::mpsc::{Sender, channel};
use std::sync::{RwLock, RwLockReadGuard};
use std::thread;

use playhouse::Rng;
use serde_json::{Value, json};

use crate::support::{Client, Home};

const TABLES: u32 = 4;
const CONFIG: &str = "limits = { threads = 2, finished = 10000 }";

/// Locked for writing while the server is down.
type Whereabouts = RwLock<Server>;

struct Server {
    address: String,
    is_last: bool,
}

/// A match's id, and the actions that each seat saw confirmed.
type Played = (Value, Vec<Vec<String>>);

/// `PLAYHOUSE_KILLS` and `PLAYHOUSE_SEED` make it longer or different.
#[test]
fn every_confirmed_action_is_there_exactly_once_and_every_match_ends() {
    let setting = |name, default| std::env::var(name).map_or(default, |text| text.parse().unwrap());
    let (kills, mut rng) = (setting("PLAYHOUSE_KILLS", 5), Rng::new(setting("PLAYHOUSE_SEED", 1)));
    let home = Home::new();
    let (mut process, address) = home.serve(CONFIG);
    let server = RwLock::new(Server { address, is_last: false });
    let (on_act, acts) = channel();

    let played: Vec<Played> = thread::scope(|scope| {
        let table = |table| {
            let (server, on_act, rng) = (&server, on_act.clone(), rng.fork(table));
            scope.spawn(move || play_matches(server, &on_act, rng))
        };
        let tables: Vec<_> = (0..TABLES).map(table).collect();
        drop(on_act);
        for kill in 1..=kills {
            acts.iter().take(1 + rng.below(400)).count();
            let mut server = server.write().unwrap();
            process.kill();
            acts.try_iter().count();
            (process, server.address) = home.serve(CONFIG);
            server.is_last = kill == kills;
        }
        tables.into_iter().flat_map(|table| table.join().unwrap()).collect()
    });

    assert!(!process.stop().err.contains("skipped"));
    assert_eq!(home.logs("jsonl").len(), played.len());
    for (id, seats) in &played {
        let journal = home.journal_of(id);
        for (seat, confirmed) in (0..).zip(seats) {
            assert_eq!(Home::actions_in(&journal, seat), *confirmed);
        }
        assert!(Home::records_in(&journal, "forfeit").is_empty());
        assert!(
            home.run(&format!("replay {} --verify --json", journal.display())).json()["outcome"]
                .is_array()
        );
    }
    let actions: usize = played.iter().flat_map(|(_, seats)| seats).map(Vec::len).sum();
    println!("{kills} kills, {} matches, {actions} actions", played.len());
}

fn play_matches(server: &Whereabouts, on_act: &Sender<()>, mut rng: Rng) -> Vec<Played> {
    let mut played = Vec::new();
    while let Some((id, seats)) = seat_everyone(server.read().unwrap(), &mut rng) {
        let confirmed = thread::scope(|scope| {
            let play = |(client, token)| {
                let rng = Rng::new(rng.next_u64());
                scope.spawn(move || play_seat(server, client, &token, on_act, rng))
            };
            let seats: Vec<_> = seats.into_iter().map(play).collect();
            seats.into_iter().map(|seat| seat.join().unwrap()).collect()
        });
        played.push((id, confirmed));
    }
    played
}

/// It holds off the next kill, since a client that has no token yet has no way back.
fn seat_everyone(
    server: RwLockReadGuard<'_, Server>,
    rng: &mut Rng,
) -> Option<(Value, Vec<(Client, Value)>)> {
    let (game, seats) =
        *rng.choose(&[("battleship", 2), ("naval-war", 3)]).filter(|_| !server.is_last)?;
    let id = Client::greet(&server.address, "").create(game, &vec!["remote"; seats]);
    let sit = |_| {
        let mut client = Client::greet(&server.address, "bot");
        let token = client.sit(&id);
        (client, token)
    };
    let seats = (0..seats).map(sit).collect();
    Some((id, seats))
}

/// Plays to the end, and returns the last action sent for each id: the one that must have counted,
/// since it answers a repeated prompt with a new action.
fn play_seat(
    server: &Whereabouts,
    client: Client,
    token: &Value,
    on_act: &Sender<()>,
    mut rng: Rng,
) -> Vec<String> {
    let (mut link, mut sent, mut confirmed) = (Some(client), Vec::new(), 0);
    loop {
        let Some(message) = link.as_mut().and_then(Client::next) else {
            link = Client::try_connect(&server.read().unwrap().address);
            let greeting =
                [json!({"type": "hello", "protocol": 1}), json!({"type": "join", "token": token})];
            link.iter_mut()
                .for_each(|client| greeting.iter().for_each(|it| client.send(it.clone())));
            continue;
        };
        assert!(message["code"].is_null(), "{message}");
        if message["type"] == "over" {
            assert_eq!(sent.len(), confirmed);
            return sent;
        }
        if let Some(accepted) = message["accepted"].as_u64() {
            assert!(accepted as usize >= confirmed, "a confirmed action was lost");
            confirmed = accepted as usize;
        }
        if let (Some(legal), Some(client)) = (message["prompt"]["legal"].as_array(), &mut link) {
            let action = rng.choose(legal).unwrap().as_str().unwrap();
            sent.truncate(confirmed);
            sent.push(action.to_owned());
            client.act(confirmed, action);
            on_act.send(()).ok();
            link.take_if(|_| rng.below(25) == 0);
        }
    }
}
