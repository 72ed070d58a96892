use std::num::NonZeroUsize;
use std::sync::Arc;
use std::{fs, future};

use serde_json::json;

use super::CATALOG;
use crate::arena::{self, ArenaOptions};
use crate::config::{ArenaConfig, Located, SeatConfig};
use crate::runtime::executor;

/// A results folder: `tournament.json`, a NUL, and `progress.log`. A short tournament resumes in it.
pub fn folder(bytes: &[u8]) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let files = bytes.splitn(2, |&byte| byte == 0);
    for (name, bytes) in ["tournament.json", "progress.log"].into_iter().zip(files) {
        fs::write(folder.path().join(name), bytes).expect(name);
    }
    let config = ArenaConfig {
        game: Located::argument("arena", "battleship"),
        options: json!({"size": 3, "fleet": [2]}).into(),
        agents: ["random", "greedy"].map(SeatConfig::named).into(),
        games: Some(4),
        out: Some(folder.path().into()),
        ..ArenaConfig::default()
    };
    let options = ArenaOptions {
        config,
        sprt: None,
        jobs: NonZeroUsize::MIN,
        command_name: "playhouse".into(),
        on_event: Arc::new(|_| {}),
        snapshots: None,
    };
    let run = arena::run(&CATALOG.games, options, future::pending::<()>());
    executor().expect("a runtime").block_on(run).map_err(|error| error.to_string()).ok();
}
