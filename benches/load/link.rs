use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

/// The little that the load reads of any message.
#[derive(Debug, Deserialize)]
pub struct Message {
    r#type: String,
    pub r#match: Option<String>,
    pub to_act: Option<Vec<usize>>,
    pub accepted: Option<u64>,
    pub prompt: Option<IgnoredAny>,
    message: Option<String>,
}

pub struct Link {
    socket: BufReader<TcpStream>,
    body: Vec<u8>,
}

impl Link {
    pub async fn greet(address: &str) -> Self {
        let socket = TcpStream::connect(address).await.expect("the server listens");
        socket.set_nodelay(true).expect("the socket is open");
        let mut link = Self { socket: BufReader::with_capacity(1024, socket), body: Vec::new() };
        link.send(&json!({"type": "hello", "protocol": 1, "legal": false})).await;
        link.expect("welcome").await;
        link
    }

    pub async fn send(&mut self, message: &impl Serialize) {
        let body = rmp_serde::to_vec_named(message).expect("it serializes");
        let frame = [&(body.len() as u32).to_be_bytes()[..], &body].concat();
        self.socket.write_all(&frame).await.expect("the link is open");
    }

    /// The next message that is no ping or presence, which must be of this type.
    pub async fn expect(&mut self, kind: &str) -> Message {
        loop {
            let length = self.socket.read_u32().await.expect("the link is open");
            self.body.resize(length as usize, 0);
            self.socket.read_exact(&mut self.body).await.expect("the link is open");
            let message: Message = rmp_serde::from_slice(&self.body).expect("a message");
            match message.r#type.as_str() {
                "ping" => self.send(&json!({"type": "pong"})).await,
                "presence" => {}
                found if found == kind => return message,
                found => panic!("expected {kind}, got {found}: {:?}", message.message),
            }
        }
    }
}
