use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, ChildStderr, Command, Stdio};
use std::time::Duration;

#[cfg(unix)]
use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, kill_process, setrlimit};
use tempfile::TempDir;

/// The unit of the times in `/proc/PID/stat`.
const TICK: Duration = Duration::from_millis(10);

/// A server with journals on. It is killed when this is dropped.
pub struct Server {
    pub address: String,
    pub web_address: String,
    child: Child,
    _notes: BufReader<ChildStderr>,
    _logs: TempDir,
}

impl Server {
    pub fn start() -> Self {
        Self::with_config("")
    }

    pub fn with_config(config: &str) -> Self {
        let logs = TempDir::new().expect("a temporary folder");
        let file = logs.path().join("server.toml");
        fs::write(&file, config).expect("a temporary file");
        let mut command = Command::new(env!("CARGO_BIN_EXE_playhouse"));
        command
            .args(["serve", "--listen", ":0", "--web-listen", ":0", "--log-dir"])
            .args([logs.path(), &file]);
        let mut child = command.stderr(Stdio::piped()).spawn().expect("the server starts");
        let mut notes = BufReader::new(child.stderr.take().expect("it is piped"));
        let mut read_after = |prefix| {
            let mut lines = (&mut notes).lines().map_while(Result::ok);
            let rest = lines
                .find_map(|line| Some(line.strip_prefix(prefix)?.trim_end_matches('/').into()));
            rest.expect("the server says where it listens")
        };
        let (address, web_address) = (read_after("listening on "), read_after("web on http://"));
        Self { address, web_address, child, _notes: notes, _logs: logs }
    }

    /// User and system time together.
    pub fn cpu(&self) -> Duration {
        let stat = self.read("stat");
        let fields = stat.rsplit(") ").next().unwrap_or_default().split(' ');
        TICK * fields.skip(11).take(2).map(|ticks| ticks.parse::<u32>().expect("ticks")).sum()
    }

    pub fn resident_kib(&self) -> u64 {
        let rollup = self.read("smaps_rollup");
        let mut words = rollup.split_whitespace().skip_while(|word| *word != "Rss:");
        words.nth(1).and_then(|size| size.parse().ok()).expect("a size")
    }

    #[cfg(unix)]
    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).expect("the server runs");
    }

    pub fn open_files(&self) -> usize {
        fs::read_dir(format!("/proc/{}/fd", self.child.id())).expect("the server runs").count()
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(format!("/proc/{}/{file}", self.child.id())).expect("the server runs")
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// The load needs a file for each of its 10,000 links.
#[cfg(unix)]
pub fn raise_file_limit() {
    let maximum = getrlimit(Resource::Nofile).maximum;
    setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum }).expect("a higher limit");
}
