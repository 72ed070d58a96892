use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;
use tempfile::TempDir;

use super::{Finished, Process};

pub const BINARY: &str = env!("CARGO_BIN_EXE_playhouse");

/// The interpreter itself: a version manager's `python3` is slow, and may need its user's home.
fn python() -> &'static str {
    static PYTHON: LazyLock<String> = LazyLock::new(|| {
        let said =
            Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output();
        String::from_utf8(said.expect("the tests need python3").stdout).unwrap().trim().to_owned()
    });
    &PYTHON
}

/// `PATH`, with that interpreter first.
fn search_path() -> String {
    format!(
        "{}:{}",
        Path::new(python()).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    )
}

/// One user's folder, with a `logs` folder in it.
pub struct Home(TempDir, PathBuf);

impl Home {
    pub fn new() -> Self {
        Self::with_binary(BINARY.into())
    }

    /// A user of a program in `examples/`, which a whole `cargo test` builds.
    pub fn with_example(name: &str) -> Self {
        let binary = Path::new(BINARY).with_file_name("examples").join(name);
        assert!(binary.exists(), "run `cargo build --example {name}` first");
        Self::with_binary(binary)
    }

    fn with_binary(binary: PathBuf) -> Self {
        let home = Self(TempDir::new().unwrap(), binary);
        fs::create_dir(home.path("logs")).unwrap();
        home
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn binary(&self) -> &Path {
        &self.1
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// Writes an agent's folder. `tests/agents/faulty.py` has the faults.
    pub fn faulty_agent(&self, folder: &str, fault: &str, more: &str) {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/agents/faulty.py");
        self.write(
            &format!("{folder}/agent.toml"),
            format!("command = ['{}', '-S', '{script}', '{fault}']\n{more}", python()),
        );
    }

    /// A named pipe, whose reader waits for its writer.
    pub fn pipe(&self, name: &str) -> PathBuf {
        assert!(Command::new("mkfifo").arg(self.path(name)).status().unwrap().success());
        self.path(name)
    }

    /// `line` is split as a shell would. `$ROOT` in it is the project's folder.
    pub fn words(line: &str) -> Vec<String> {
        let words = shlex::split(line).unwrap().into_iter();
        words.map(|word| word.replace("$ROOT", env!("CARGO_MANIFEST_DIR"))).collect()
    }

    pub fn command(&self, line: &str) -> Command {
        self.isolated(Command::new(&self.1), line)
    }

    /// Runs a line of shell, which must succeed.
    pub fn shell(&self, line: &str) {
        let mut shell = Command::new("sh");
        shell.args(["-c", line]);
        let status = self.isolated(shell, "").env("ROOT", env!("CARGO_MANIFEST_DIR")).status();
        assert!(status.unwrap().success(), "{line}");
    }

    /// Runs the binary under a shell's `ulimit`.
    pub fn limited(&self, limit: &str, line: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("ulimit {limit}; exec \"$0\" \"$@\""), BINARY]);
        self.isolated(shell, line)
    }

    fn isolated(&self, mut command: Command, line: &str) -> Command {
        command.args(Self::words(line)).current_dir(self.path(""));
        command.env_clear().env("HOME", self.path("")).env("PATH", search_path());
        command
    }

    pub fn start(&self, line: &str) -> Process {
        Process::start(self.command(line))
    }

    pub fn run(&self, line: &str) -> Finished {
        self.feed(line, "")
    }

    pub fn feed(&self, line: &str, input: &str) -> Finished {
        let mut process = self.start(line);
        process.write(input.as_bytes());
        process.finish()
    }

    /// Starts a host on a free port, and gives its address.
    pub fn host(&self, line: &str) -> (Process, String) {
        let mut host = self.start(&format!("{line} --listen 127.0.0.1:0"));
        let address = host.address();
        (host, address)
    }

    /// Starts a server with this config on a free port, and gives its address.
    pub fn serve(&self, config: &str) -> (Process, String) {
        self.write("server.toml", config);
        self.host("serve server.toml")
    }

    pub fn logs(&self, extension: &str) -> Vec<PathBuf> {
        let paths = fs::read_dir(self.path("logs")).unwrap().map(|entry| entry.unwrap().path());
        paths.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
    }

    /// The only journal.
    pub fn journal(&self) -> PathBuf {
        let [journal] = self.logs("jsonl").try_into().unwrap();
        journal
    }

    /// The lines of the only journal that have this type.
    pub fn records(&self, kind: &str) -> Vec<Value> {
        Self::records_in(&self.journal(), kind)
    }

    pub fn journal_of(&self, id: &Value) -> PathBuf {
        let name = format!("-{}.jsonl", id.as_str().unwrap());
        self.logs("jsonl").into_iter().find(|path| path.to_string_lossy().ends_with(&name)).unwrap()
    }

    pub fn records_in(journal: &Path, kind: &str) -> Vec<Value> {
        let text = fs::read_to_string(journal).unwrap();
        let records = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        records.filter(|record| record["type"] == kind).collect()
    }

    /// The `act` lines of the only journal, without the times, which no seed repeats.
    pub fn untimed_acts(&self) -> Vec<Value> {
        let mut acts = self.records("act");
        for act in &mut acts {
            act["ms"].take();
        }
        acts
    }

    pub fn actions_of(&self, seat: u64) -> Vec<String> {
        Self::actions_in(&self.journal(), seat)
    }

    pub fn actions_in(journal: &Path, seat: u64) -> Vec<String> {
        let own = Self::records_in(journal, "act").into_iter().filter(|act| act["seat"] == seat);
        own.map(|act| act["action"].as_str().unwrap().to_owned()).collect()
    }
}
