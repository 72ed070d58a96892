use std::fmt::Display;
use std::io::Write;
use std::sync::mpsc::{SyncSender, sync_channel};

use crate::model::printable;

/// How many lines may wait for standard error before further ones are dropped.
const BACKLOG: usize = 256;

/// Lines for whoever runs a server. They go to standard error from a thread of their own, so that
/// a blocked standard error delays no match.
#[derive(Clone)]
pub struct OperatorLog(SyncSender<String>);

impl OperatorLog {
    pub fn start() -> Self {
        let (sender, lines) = sync_channel::<String>(BACKLOG);
        std::thread::spawn(move || {
            for line in lines {
                writeln!(std::io::stderr(), "{}", printable(&line)).ok();
            }
        });
        Self(sender)
    }

    pub fn write(&self, line: impl Display) {
        self.0.try_send(line.to_string()).ok();
    }
}
