//! The host's side of the browser, without one. `tests/browser/` has the pages' side.

mod http;
mod metrics;
mod proxy;
mod replays;
mod results;
mod websocket;

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use crate::support::{Home, Process};

struct WebHost {
    process: Process,
    tcp: String,
    http: String,
    ws: String,
}

struct Response {
    status: u16,
    /// In lower case.
    head: String,
    body: String,
}

impl WebHost {
    fn start(home: &Home, line: &str) -> Self {
        let (mut process, tcp) = home.host(&format!("{line} --web-listen 127.0.0.1:0"));
        let http = web_address(&mut process);
        Self { process, tcp, ws: format!("ws://{http}"), http }
    }

    fn serve(home: &Home, config: &str) -> Self {
        home.write("server.toml", config);
        Self::start(home, "serve server.toml")
    }

    fn connect(&self) -> TcpStream {
        let socket = TcpStream::connect(&self.http).unwrap();
        socket.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
        socket
    }

    fn get(&self, path: &str) -> Response {
        self.get_with(path, &[])
    }

    fn get_with(&self, path: &str, headers: &[&str]) -> Response {
        let has_host = headers.iter().any(|header| header.starts_with("Host"));
        let host = if has_host { String::new() } else { format!("Host: {}\r\n", self.http) };
        let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        let answer = self
            .exchange(&format!("GET {path} HTTP/1.1\r\n{host}{headers}Connection: close\r\n\r\n"));
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        Response {
            status: head[9..12].parse().unwrap(),
            head: head.to_lowercase(),
            body: body.into(),
        }
    }

    /// All that comes until the host closes the connection.
    fn exchange(&self, request: &str) -> String {
        let mut socket = self.connect();
        socket.write_all(request.as_bytes()).ok();
        read_to_close(socket)
    }
}

fn web_address(process: &mut Process) -> String {
    process.expect_note("web on http://");
    process.expect_note("/").trim_end_matches('/').into()
}

fn read_to_close(mut socket: TcpStream) -> String {
    let mut answer = Vec::new();
    if let Err(error) = socket.read_to_end(&mut answer) {
        assert_eq!(error.kind(), std::io::ErrorKind::ConnectionReset, "the host keeps it open");
    }
    String::from_utf8(answer).unwrap()
}

/// The JSON in a page's script with this id.
fn data_of(page: &str, id: &str) -> serde_json::Value {
    let script = page.split_once(&format!(r#"id="{id}" type="application/json">"#)).unwrap().1;
    serde_json::from_str(script.split_once("</script>").unwrap().0).unwrap()
}
