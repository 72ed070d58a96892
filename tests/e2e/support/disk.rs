//! A disk whose syncs the test holds, fails and answers, and which can lose its power.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};
use std::thread;

use super::{Home, Process, TIMEOUT};

pub struct Disk {
    state: Arc<Mutex<State>>,
    held: Receiver<SyncCall>,
}

/// What would survive a power cut.
#[derive(Default)]
struct State {
    lengths: HashMap<PathBuf, u64>,
    names: HashSet<PathBuf>,
    /// How many more syncs succeed by themselves. The rest are held for the test.
    automatic: usize,
}

/// Dropping it fails the sync.
pub struct SyncCall {
    pub is_for_all: bool,
    pub thread: String,
    /// What it covers, as that was when it began.
    lengths: Vec<(PathBuf, u64)>,
    names: Vec<PathBuf>,
    server: UnixStream,
    state: Arc<Mutex<State>>,
}

impl Disk {
    /// Starts `serve` with `sync = true` and this config, on a disk whose syncs succeed.
    pub fn serve(home: &Home, config: &str) -> (Self, Process, String) {
        home.shell(r#"cc -shared -fPIC -Wall -Werror -o disk.so "$ROOT/tests/e2e/support/disk.c""#);
        let listener = UnixListener::bind(home.path("disk.sock")).unwrap();
        let state = Arc::new(Mutex::new(State { automatic: usize::MAX, ..State::default() }));
        let ((sender, held), shared) = (channel(), Arc::clone(&state));
        thread::spawn(move || {
            for call in listener.incoming().filter_map(|it| SyncCall::read(it.ok()?, &shared)) {
                let mut state = shared.lock().unwrap();
                if let Some(left) = state.automatic.checked_sub(1) {
                    state.automatic = left;
                    drop(state);
                    call.succeed();
                } else {
                    sender.send(call).ok();
                }
            }
        });
        home.write("server.toml", format!("sync = true\n{config}"));
        let mut command = home.command("serve server.toml --listen 127.0.0.1:0");
        command.env("LD_PRELOAD", home.path("disk.so"));
        let mut server = Process::start(command);
        let address = server.address();
        (Self { state, held }, server, address)
    }

    /// Lets `count` more syncs succeed, and holds those after them.
    pub fn hold_after(&self, count: usize) {
        self.state.lock().unwrap().automatic = count;
    }

    pub fn next_held(&self) -> SyncCall {
        self.held.recv_timeout(TIMEOUT).expect("the server syncs")
    }

    /// Takes from the journals all that no sync has covered, and gives the number of bytes.
    pub fn cut_power(&self, home: &Home) -> u64 {
        let (state, mut lost) = (self.state.lock().unwrap(), 0);
        for journal in home.logs("jsonl").iter().map(|path| path.canonicalize().unwrap()) {
            let kept = state.lengths.get(&journal).copied().unwrap_or(0);
            lost += journal.metadata().unwrap().len() - kept;
            File::options().write(true).open(&journal).unwrap().set_len(kept).unwrap();
            if !state.names.contains(&journal) {
                fs::remove_file(journal).unwrap();
            }
        }
        lost
    }
}

impl SyncCall {
    fn read(server: UnixStream, state: &Arc<Mutex<State>>) -> Option<Self> {
        let line = BufReader::new(&server).lines().next()?.ok()?;
        let [call, thread, path] = line.splitn(3, '\t').collect::<Vec<_>>().try_into().ok()?;
        let entries = fs::read_dir(path).into_iter().flatten().flatten();
        let names: Vec<_> = entries.map(|entry| entry.path()).collect();
        let is_for_all = call == "all";
        let files = if is_for_all { names.clone() } else { vec![path.into()] };
        let with_length = |path: PathBuf| Some((path.clone(), path.metadata().ok()?.len()));
        let lengths = files.into_iter().filter_map(with_length).collect();
        let (thread, state) = (thread.into(), Arc::clone(state));
        Some(Self { is_for_all, thread, lengths, names, server, state })
    }

    /// A sync of the whole file system may have covered all that the next group wrote.
    pub fn covers_new_bytes(&self) -> bool {
        let state = self.state.lock().unwrap();
        self.lengths.iter().any(|(path, length)| state.lengths.get(path) < Some(length))
    }

    pub fn succeed(mut self) {
        let mut state = self.state.lock().unwrap();
        state.lengths.extend(self.lengths);
        state.names.extend(self.names);
        self.server.write_all(b"y").ok();
    }
}
