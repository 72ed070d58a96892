//! The files of one program, from before its build until its last match.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant, SystemTime};

use bytesize::ByteSize;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::outputs::{Outputs, folders_of};
use super::{Fingerprint, Listing};
use crate::config::Program;

/// Past this, for one agent, a file counts by its length alone.
const MAX_HASHED: ByteSize = ByteSize::gib(1);
/// How long after its last match a process may still be writing.
const EXIT_TIME: Duration = Duration::from_secs(3);
/// These are written by people. A change to one is a new version, whenever it happens.
const SOURCE_EXTENSIONS: [&str; 28] = [
    "c", "cc", "cjs", "cpp", "cs", "cxx", "go", "h", "hpp", "hs", "java", "jl", "js", "kt", "lua",
    "mjs", "ml", "php", "pl", "py", "r", "rb", "rs", "scala", "sh", "toml", "ts", "zig",
];

/// Tells the changes of a program's author from the program's own, by when they happen.
pub struct AgentFiles {
    baseline: Baseline,
    /// The fingerprint of its code, which is the same in every copy of it.
    pub code: Fingerprint,
    is_confined: bool,
    matches_running: Cell<usize>,
    last_ran: Cell<Option<Instant>>,
    is_changed: Cell<bool>,
    /// A source file that changed while the program could write to it, until that is reported.
    rewritten_source: Cell<Option<String>>,
}

/// A program's files as they were when it was entered.
#[derive(Clone, Serialize, Deserialize)]
struct Baseline {
    folder: PathBuf,
    /// False for a bare command, whose folder is not its own.
    is_whole_folder: bool,
    /// The words of its command that may name other files.
    named: Vec<String>,
    listing: Listing,
    hashes: BTreeMap<String, Fingerprint>,
}

/// What a later run needs to find a program's writes, if this one is killed.
#[derive(Serialize, Deserialize)]
pub struct RecoveryData(Baseline);

/// While this exists, the program may be running.
pub struct RunGuard(Rc<AgentFiles>);

impl AgentFiles {
    /// Runs `build`, which is the program's, and then reads what its author wrote.
    pub async fn after<T>(program: &Program, build: impl Future<Output = T>) -> (Rc<Self>, T) {
        let mut baseline = Baseline::unread(program);
        let before = (!program.build.is_empty()).then(|| baseline.list());
        let built = build.await;
        if let Some(before) = before {
            baseline.record_build(program, &before);
        }
        baseline.read();
        let files = Self {
            code: baseline.fingerprint(program),
            baseline,
            is_confined: program.sandbox.is_some(),
            matches_running: Cell::new(0),
            last_ran: Cell::new(None),
            is_changed: Cell::new(false),
            rewritten_source: Cell::new(None),
        };
        (files.into(), built)
    }

    /// What its author handed in, relative to the program's folder unless its command says otherwise.
    #[cfg(feature = "nats")]
    pub fn paths(&self) -> Vec<String> {
        let Listing { files, outputs } = &self.baseline.listing;
        // The list of outputs lies in the agent's folder, so it could name anything.
        let real = self.baseline.folder.canonicalize().unwrap_or_default();
        let is_own =
            |path: &&str| real.join(path).canonicalize().is_ok_and(|it| it.starts_with(&real));
        let rewritten = outputs.originals().map(|(path, _)| path).filter(is_own);
        files.keys().map(String::as_str).chain(rewritten).map(Into::into).collect()
    }

    /// In bytes.
    #[cfg(feature = "nats")]
    pub fn size(&self) -> u64 {
        self.baseline.listing.files.values().map(|file| file.length).sum()
    }

    pub fn mark_running(self: &Rc<Self>) -> RunGuard {
        self.matches_running.update(|count| count + 1);
        RunGuard(Rc::clone(self))
    }

    /// Looks at the files again, and gives those that the program has now been found to write.
    pub fn check(&self) -> Vec<String> {
        let baseline = &self.baseline;
        let mut now = baseline.list();
        let mut written = Vec::new();
        if self.has_run() && !self.is_confined && !self.is_changed() {
            let source = now.changes_since(&baseline.listing).find(|path| is_source(path));
            self.rewritten_source.set(source.map(Into::into));
            written = baseline.record_play(&now, |_| true);
            now = if written.is_empty() { now } else { baseline.list() };
        }
        self.last_ran.update(|last| last.filter(|last| last.elapsed() < EXIT_TIME));
        self.is_changed.update(|was| was || now.differs_from(&baseline.listing));
        written
    }

    /// The source file that made a new version, if the program itself may have written it.
    pub fn take_rewritten_source(&self) -> Option<String> {
        self.rewritten_source.take()
    }

    /// Call it after a check, when none of its processes is left. Later changes are its author's.
    pub fn mark_exited(&self) {
        self.last_ran.set(None);
    }

    /// Whether it may have written anything since it was last checked.
    pub fn has_run(&self) -> bool {
        self.matches_running.get() > 0 || self.last_ran.get().is_some()
    }

    /// Whether a check has found that its author has changed it.
    pub fn is_changed(&self) -> bool {
        self.is_changed.get()
    }

    /// None if the program cannot write to its folder.
    pub fn recovery_data(&self) -> Option<RecoveryData> {
        (!self.is_confined).then(|| RecoveryData(self.baseline.clone()))
    }
}

impl Drop for RunGuard {
    fn drop(&mut self) {
        self.0.matches_running.update(|count| count - 1);
        self.0.last_ran.set(Some(Instant::now()));
    }
}

impl RecoveryData {
    /// Records what the program wrote in a run that was last known to be alive at `last_alive`.
    pub fn recover(&self, last_alive: SystemTime) {
        let (now, end) = (self.0.list(), last_alive + EXIT_TIME);
        self.0.record_play(&now, |path| now.files.get(path).is_some_and(|it| it.modified <= end));
    }
}

impl Baseline {
    fn unread(program: &Program) -> Self {
        let is_whole_folder = !program.is_command_line();
        // An interpreter differs from one machine to the next, and is not the agent's code.
        let has_script = program.command[1..].iter().any(|word| is_source(word));
        let words = program.command.iter().skip(usize::from(has_script));
        let named = words.filter(|word| !is_whole_folder || !is_inside(word)).cloned().collect();
        let (listing, hashes) = Default::default();
        Self { folder: program.folder.clone(), is_whole_folder, named, listing, hashes }
    }

    fn list(&self) -> Listing {
        let mut listing =
            if self.is_whole_folder { Listing::of(&self.folder) } else { Listing::default() };
        listing.add_named(&self.folder, self.named.iter().map(String::as_str));
        listing
    }

    fn read(&mut self) {
        self.listing = self.list();
        let mut budget = MAX_HASHED.as_u64();
        for (name, stamp) in &self.listing.files {
            let path = self.folder.join(name);
            // A link in a hand-in could lead anywhere.
            let hash = match fs::read_link(&path).ok().filter(|_| !self.named.contains(name)) {
                Some(target) => Some(Fingerprint::of(json!(target.to_string_lossy()))),
                None => Fingerprint::of_file(&path, budget).ok(),
            };
            budget = budget.saturating_sub(stamp.length);
            self.hashes.extend(hash.map(|hash| (name.clone(), hash)));
        }
    }

    fn fingerprint(&self, program: &Program) -> Fingerprint {
        let hashes = self.hashes.iter().map(|(path, &hash)| (path.as_str(), hash));
        let files = hashes.chain(self.listing.outputs.originals());
        let files = files.map(|(path, hash)| (portable(path), hash.to_string())).sorted();
        let [command, build] = [&program.command, &program.build]
            .map(|words| words.iter().map(|word| portable(word)).collect_vec());
        Fingerprint::of(json!([command, build, files.collect_vec()]))
    }

    /// A source file that was there before is its author's, even if the build has formatted it.
    fn record_build(&self, program: &Program, before: &Listing) {
        let now = self.list();
        let is_product = |path: &&str| !(is_source(path) && before.files.contains_key(*path));
        // `make` leaves an executable alone if it is up to date.
        let executable = program.command[0]
            .strip_prefix("./")
            .filter(|path| now.files.contains_key(*path) && !is_script(&self.folder.join(path)));
        let mut outputs = Outputs::default();
        for path in now.changes_since(before).chain(executable).filter(is_product) {
            outputs.insert(outermost_new(path, before).into(), None);
        }
        self.record(outputs);
    }

    /// Records the changes that `is_own` accepts, unless a source file has changed: then the author
    /// is at work, and may have made them all.
    fn record_play(&self, now: &Listing, is_own: impl Fn(&str) -> bool) -> Vec<String> {
        let changes = now.changes_since(&self.listing).collect_vec();
        if changes.iter().any(|path| is_source(path)) {
            return Vec::new();
        }
        let mut outputs = Outputs::default();
        for path in changes.into_iter().filter(|path| is_own(path)) {
            let output =
                if self.is_whole_folder { outermost_new(path, &self.listing) } else { path };
            outputs.insert(output.into(), self.hashes.get(path).copied());
        }
        self.record(outputs)
    }

    /// If the list cannot be written, these files count as the author's.
    fn record(&self, outputs: Outputs) -> Vec<String> {
        let paths = outputs.paths().map(String::from).collect_vec();
        let is_recorded = !paths.is_empty() && outputs.add_to(&self.folder).is_ok();
        if is_recorded { paths } else { Vec::new() }
    }
}

/// The outermost folder of `path` that held no file `before`, or else `path` itself.
fn outermost_new<'a>(path: &'a str, before: &Listing) -> &'a str {
    let is_new = |folder: &&str| {
        let prefix = format!("{folder}/");
        !before.files.range(prefix.clone()..).next().is_some_and(|it| it.0.starts_with(&prefix))
    };
    folders_of(path).find(is_new).filter(|_| !path.starts_with(['.', '/'])).unwrap_or(path)
}

/// Whether `path`, which is a word of a command, stays within the program's folder.
pub fn is_inside(path: &str) -> bool {
    Path::new(path).components().all(|it| matches!(it, Component::Normal(_) | Component::CurDir))
}

fn is_source(path: &str) -> bool {
    let extension = Path::new(path).extension().unwrap_or_default();
    SOURCE_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

fn is_script(path: &Path) -> bool {
    let mut start = [0; 2];
    path.is_file()
        && fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == *b"#!"
}

/// An absolute path counts by its last part alone, so that a move changes no version.
fn portable(word: &str) -> &str {
    let path = Path::new(word);
    path.file_name().and_then(|name| name.to_str()).filter(|_| path.is_absolute()).unwrap_or(word)
}
