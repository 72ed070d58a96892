use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

use crate::server::Server;

const OPEN: &str = "the link is open";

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Client {
    Tcp,
    WebSocket,
    /// A WebSocket that asks for the log and the clocks, as a page does.
    Page,
}

pub struct Link {
    socket: BufReader<TcpStream>,
    client: Client,
    body: Vec<u8>,
}

impl Link {
    pub async fn greet(server: &Server, client: Client) -> Self {
        let display = client == Client::Page;
        let hello = json!({"type": "hello", "protocol": 1, "legal": false, "display": display});
        let address = if client == Client::Tcp { &server.address } else { &server.web_address };
        let socket = std::net::TcpStream::connect(address).expect("the server listens");
        Self::greet_on(socket, client, &hello).await
    }

    pub async fn greet_on(
        socket: std::net::TcpStream,
        client: Client,
        hello: &impl Serialize,
    ) -> Self {
        socket.set_nonblocking(true).expect(OPEN);
        let socket = TcpStream::from_std(socket).expect(OPEN);
        socket.set_nodelay(true).expect(OPEN);
        let mut link =
            Self { socket: BufReader::with_capacity(1024, socket), client, body: Vec::new() };
        if client != Client::Tcp {
            link.upgrade().await;
        }
        link.send(hello).await;
        link.expect("welcome").await;
        link
    }

    async fn upgrade(&mut self) {
        let request = "GET /ws HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
                       Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
        self.socket.write_all(request.as_bytes()).await.expect(OPEN);
        while self.socket.read_until(b'\n', &mut self.body).await.expect(OPEN) > "\r\n".len() {}
    }

    pub async fn send(&mut self, message: &impl Serialize) {
        let frame = if self.client == Client::Tcp {
            let body = rmp_serde::to_vec_named(message).expect("it serializes");
            [&(body.len() as u32).to_be_bytes()[..], &body].concat()
        } else {
            let body = serde_json::to_vec(message).expect("it serializes");
            assert!(body.len() < 126, "a longer one needs another header");
            // One text frame, with a mask of zeros.
            [&[0x81, 0x80 | body.len() as u8, 0, 0, 0, 0][..], &body].concat()
        };
        self.socket.write_all(&frame).await.expect(OPEN);
    }

    /// The next message that is no ping or presence, which must be of this type.
    pub async fn expect(&mut self, kind: &str) -> Message {
        loop {
            let message = self.read().await;
            match message.r#type.as_str() {
                "ping" => self.send(&json!({"type": "pong"})).await,
                "presence" => {}
                found if found == kind => return message,
                found => panic!("expected {kind}, got {found}: {:?}", message.message),
            }
        }
    }

    /// Passes over messages until one has this type.
    pub async fn skip_to(&mut self, kind: &str) {
        while self.read().await.r#type != kind {}
    }

    async fn read(&mut self) -> Message {
        let length = if self.client == Client::Tcp {
            self.socket.read_u32().await.expect(OPEN) as usize
        } else {
            match self.socket.read_u16().await.expect(OPEN) & 0x7f {
                126 => self.socket.read_u16().await.expect(OPEN).into(),
                short => short.into(),
            }
        };
        self.body.resize(length, 0);
        self.socket.read_exact(&mut self.body).await.expect(OPEN);
        if self.client == Client::Tcp {
            rmp_serde::from_slice(&self.body).expect("a message")
        } else {
            serde_json::from_slice(&self.body).expect("a message")
        }
    }
}
