//! An endpoint for chat completions, on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Instant;

use serde_json::{Value, json};

const MAX_REQUESTS: usize = 2000;

pub struct Request {
    pub path: String,
    pub authorization: Option<String>,
    pub body: Value,
    pub arrived: Instant,
}

impl Request {
    /// None for a connection that sends nothing.
    fn read(stream: &TcpStream) -> Option<Self> {
        let mut reader = BufReader::new(stream);
        let lines = reader.by_ref().lines().map_while(Result::ok);
        let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        let header = |name| head.iter().find_map(|line| line.strip_prefix(name));
        let mut body = vec![0; header("Content-Length: ").map_or(0, |it| it.parse().unwrap())];
        reader.read_exact(&mut body).ok()?;
        Some(Self {
            path: head.first()?.split(' ').nth(1)?.into(),
            authorization: header("Authorization: ").map(Into::into),
            body: serde_json::from_slice(&body).unwrap_or_default(),
            arrived: Instant::now(),
        })
    }

    pub fn message(&self, index: usize) -> &str {
        self.body["messages"][index]["content"].as_str().unwrap()
    }

    /// The legal actions that the model is shown.
    pub fn listed(&self) -> Vec<&str> {
        let paragraphs: Vec<_> = self.message(1).split("\n\n").collect();
        let list = paragraphs[paragraphs.len() - 2].lines();
        list.filter(|line| !line.starts_with(char::is_uppercase)).collect()
    }
}

/// The bytes to answer with.
#[derive(Clone)]
pub enum Response {
    Raw(String),
    /// The connection stays open.
    Never,
}

impl Response {
    /// `status` may have header lines after it.
    pub fn http(status: &str, body: impl ToString) -> Self {
        let body = body.to_string();
        Self::Raw(format!("HTTP/1.1 {status}\r\nContent-Length: {}\r\n\r\n{body}", body.len()))
    }

    pub fn error(status: &str, code: &str, message: &str) -> Self {
        Self::http(status, json!({"error": {"code": code, "message": message}}))
    }

    pub fn choice(choice: Value) -> Self {
        let usage = json!({
            "prompt_tokens": 300,
            "completion_tokens": 20,
            "completion_tokens_details": {"reasoning_tokens": 5},
        });
        Self::http("200 OK", json!({"choices": [choice], "usage": usage}))
    }

    pub fn says(content: &str) -> Self {
        Self::choice(json!({"message": {"content": content}, "finish_reason": "stop"}))
    }
}

pub struct Mock {
    address: SocketAddr,
    requests: Receiver<Request>,
}

impl Mock {
    pub fn new(mut answer: impl FnMut(&Request) -> Response + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (address, (sender, requests)) = (listener.local_addr().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut unanswered = Vec::new();
            for mut stream in listener.incoming().flatten().take(MAX_REQUESTS) {
                let Some(request) = Request::read(&stream) else { return };
                let response = answer(&request);
                sender.send(request).ok();
                match response {
                    Response::Raw(bytes) => drop(stream.write_all(bytes.as_bytes())),
                    Response::Never => unanswered.push(stream),
                }
            }
        });
        Self { address, requests }
    }

    /// Gives these in turn. After them it refuses every request, which ends the match.
    pub fn scripted(responses: impl IntoIterator<Item = Response>) -> Self {
        let mut responses = Vec::from_iter(responses).into_iter();
        let end = || Response::error("400 Bad Request", "", "the script has ended");
        Self::new(move |_| responses.next().unwrap_or_else(end))
    }

    pub fn url(&self) -> String {
        format!("http://{}/v1", self.address)
    }

    /// Those that have come since the last call.
    pub fn requests(&self) -> Vec<Request> {
        self.requests.try_iter().collect()
    }
}

impl Drop for Mock {
    fn drop(&mut self) {
        TcpStream::connect(self.address).ok();
    }
}
