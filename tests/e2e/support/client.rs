//! A client written from the protocol's manual, with general MessagePack and WebSocket libraries and
//! none of the crate's types.

use std::io::{ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::Instant;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use super::TIMEOUT;

pub struct Client {
    socket: TcpStream,
    /// On the same socket, for an address that starts with `ws://`.
    websocket: Option<WebSocket<TcpStream>>,
    /// The bodies of all frames that came.
    pub received: Vec<Vec<u8>>,
}

impl Client {
    pub fn connect(address: &str) -> Self {
        Self::try_connect(address).expect("the host listens")
    }

    pub fn try_connect(address: &str) -> Option<Self> {
        let socket = TcpStream::connect(address.trim_start_matches("ws://")).ok()?;
        socket.set_nodelay(true).unwrap();
        socket.set_read_timeout(Some(TIMEOUT)).unwrap();
        let upgrade = |url| tungstenite::client(url, socket.try_clone().unwrap()).unwrap().0;
        let websocket = address.starts_with("ws://").then(|| upgrade(format!("{address}/ws")));
        Some(Self { socket, websocket, received: Vec::new() })
    }

    /// `fields` are added to its `hello`.
    pub fn greet_with(address: &str, mut fields: Value) -> Self {
        let mut client = Self::connect(address);
        (fields["type"], fields["protocol"]) = ("hello".into(), 1.into());
        client.ask(fields, "welcome");
        client
    }

    pub fn websocket(&mut self) -> &mut WebSocket<TcpStream> {
        self.websocket.as_mut().unwrap()
    }

    pub fn greet(address: &str, name: &str) -> Self {
        Self::greet_with(address, json!({"name": name}))
    }

    /// Takes the next free seat, and gives `seated`.
    pub fn join(address: &str, name: &str) -> (Self, Value) {
        let mut client = Self::greet(address, name);
        let seated = client.ask(json!({"type": "join"}), "seated");
        (client, seated)
    }

    pub fn watch(address: &str) -> Self {
        let mut client = Self::greet(address, "spectator");
        assert_eq!(client.ask(json!({"type": "watch"}), "seated")["seat"], Value::Null);
        client
    }

    pub fn come_back(address: &str, token: &Value) -> Self {
        let mut client = Self::greet(address, "");
        client.ask(json!({"type": "join", "token": token}), "seated");
        client
    }

    /// Gives the new match's id.
    pub fn create(&mut self, game: &str, seats: &[&str]) -> Value {
        self.ask(json!({"type": "create", "game": game, "seats": seats}), "created")["match"].take()
    }

    /// Takes a seat in match `id`, and gives its token.
    pub fn sit(&mut self, id: &Value) -> Value {
        self.ask(json!({"type": "join", "match": id}), "seated")["token"].take()
    }

    pub fn list(&mut self) -> Vec<Value> {
        serde_json::from_value(self.ask(json!({"type": "list"}), "matches")["matches"].take())
            .unwrap()
    }

    /// Tells the host that nothing more will come, and reads until it closes the link.
    pub fn hang_up(mut self) {
        self.socket.shutdown(Shutdown::Write).ok();
        while self.read().is_some() {}
    }

    pub fn frame(message: &Value) -> Vec<u8> {
        let mut body = Vec::new();
        rmpv::encode::write_value(&mut body, &rmpv::ext::to_value(message).unwrap()).unwrap();
        [&(body.len() as u32).to_be_bytes()[..], &body].concat()
    }

    /// A link that the host has closed takes nothing, which the next read will show.
    pub fn write(&mut self, bytes: &[u8]) {
        self.socket.write_all(bytes).ok();
    }

    pub fn send(&mut self, message: Value) {
        match &mut self.websocket {
            Some(websocket) => drop(websocket.send(Message::text(message.to_string()))),
            None => self.write(&Self::frame(&message)),
        }
    }

    pub fn act(&mut self, id: impl Into<Value>, action: &str) {
        self.send(json!({"type": "act", "id": id.into(), "action": action}));
    }

    /// The next message of any type, or none once the host has closed the link.
    pub fn read(&mut self) -> Option<Value> {
        while let Some(websocket) = &mut self.websocket {
            match websocket.read() {
                Ok(Message::Text(text)) => {
                    self.received.push(text.as_bytes().into());
                    return Some(serde_json::from_str(&text).unwrap());
                }
                Ok(message) => assert!(!message.is_binary()),
                Err(tungstenite::Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => {
                    panic!("the host says nothing")
                }
                Err(_) => return None,
            }
        }
        let mut length = [0; 4];
        let mut body = Vec::new();
        let read = self.socket.read_exact(&mut length).and_then(|()| {
            body.resize(u32::from_be_bytes(length) as usize, 0);
            self.socket.read_exact(&mut body)
        });
        if let Err(error) = read {
            assert_ne!(error.kind(), ErrorKind::WouldBlock, "the host says nothing");
            return None;
        }
        let message = rmpv::decode::read_value(&mut &body[..]).unwrap();
        self.received.push(body);
        Some(serde_json::to_value(message).unwrap())
    }

    /// The next message that is neither a ping nor a change of presence.
    pub fn next(&mut self) -> Option<Value> {
        let start = Instant::now();
        loop {
            assert!(start.elapsed() < TIMEOUT, "the host only pings");
            let message = self.read()?;
            match message["type"].as_str().unwrap() {
                "ping" => self.send(json!({"type": "pong"})),
                "presence" => {}
                _ => return Some(message),
            }
        }
    }

    #[track_caller]
    pub fn expect(&mut self, kind: &str) -> Value {
        let message = self.next().expect("the link is open");
        assert_eq!(message["type"], kind, "{message}");
        message
    }

    /// Passes over messages until one is wanted.
    pub fn until(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        std::iter::from_fn(|| self.read()).find(is_wanted).expect("the link is open")
    }

    pub fn prompt(&mut self) -> Value {
        self.until(|message| message["prompt"].is_object())["prompt"].take()
    }

    #[track_caller]
    pub fn ask(&mut self, request: Value, answer: &str) -> Value {
        self.send(request);
        self.expect(answer)
    }

    /// The code of the `error` that `request` gets.
    #[track_caller]
    pub fn refused(&mut self, request: Value) -> Value {
        self.ask(request, "error")["code"].take()
    }

    /// Answers each prompt with a legal action that `seed` picks, and gives `over`.
    pub fn play_out(&mut self, seed: u64) -> Value {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        loop {
            let message = self.next().expect("the link is open");
            assert!(message["code"].is_null(), "{message}");
            if message["type"] == "over" {
                return message;
            }
            if let Some(legal) = message["prompt"]["legal"].as_array() {
                let action = legal.choose(&mut rng).unwrap().as_str().unwrap();
                self.act(message["prompt"]["id"].clone(), action);
            }
        }
    }
}
