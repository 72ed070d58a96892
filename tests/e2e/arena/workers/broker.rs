use std::process::Command;

use async_nats::jetstream::{self, Context};
use futures_util::TryStreamExt;

use crate::support::{Home, Process};

/// A `nats-server` on loopback.
pub struct Broker {
    home: Home,
    process: Process,
    port: String,
}

impl Broker {
    pub fn new() -> Self {
        Self::with_config("jetstream { store_dir: store }")
    }

    pub fn with_config(config: &str) -> Self {
        let home = Home::new();
        home.write("nats.conf", config);
        let (process, port) = start(&home, "-1");
        Self { home, process, port }
    }

    pub fn address(&self) -> String {
        format!("127.0.0.1:{}", self.port)
    }

    pub fn flag(&self) -> String {
        format!("--nats nats://{}", self.address())
    }

    pub fn kill(&mut self) {
        self.process.kill();
    }

    pub fn lose_store(&self) {
        std::fs::remove_dir_all(self.home.path("store")).unwrap();
    }

    pub fn restart(&mut self) {
        self.process = start(&self.home, &self.port).0;
    }

    pub fn with_client<T>(&self, work: impl AsyncFnOnce(Context) -> T) -> T {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        runtime.block_on(async {
            work(jetstream::new(async_nats::connect(self.address()).await.unwrap())).await
        })
    }

    pub fn streams(&self) -> Vec<String> {
        self.with_client(async |jetstream| jetstream.stream_names().try_collect().await.unwrap())
    }
}

fn start(home: &Home, port: &str) -> (Process, String) {
    let mut command = Command::new("nats-server");
    command.args(["--config", "nats.conf", "--addr", "127.0.0.1", "--port", port]);
    // Debian installs it outside an ordinary user's path.
    command.env("PATH", std::env::var("PATH").unwrap() + ":/usr/sbin").current_dir(home.path(""));
    let mut process = Process::start(command);
    process.expect_note("Listening for client connections on 127.0.0.1:");
    let port = process.expect_note("\n").trim().to_owned();
    process.expect_note("Server is ready");
    (process, port)
}
