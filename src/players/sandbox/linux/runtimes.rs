//! Finds the files that a program needs besides its own: the system's, and its language's.
//!
//! The program's author chooses its command, its `#!` line and the links in its folder. So these
//! can lead only to what is on the host's `PATH`, or to an installed interpreter.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::{env, iter};

use super::file_tree::FileTree;
use super::request::Request;

const SYSTEM_PREFIXES: &[&str] = &["/", "/usr", "/usr/local"];
/// What is shown of an installation. The rest of a folder such as `~/.local` stays private.
const PARTS: &[&str] =
    &["bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "conf", "release", VENV_FILE];
const SYSTEM_FILES: &[&str] = &[
    "/usr/share",
    "/usr/local/share",
    "/sys/devices/system/cpu",
    "/etc/ssl/openssl.cnf",
    "/dev/null",
    "/dev/zero",
    "/dev/full",
    "/dev/random",
    "/dev/urandom",
];
/// How the names in `/etc` start that runtimes read. Others may hold a service's secrets.
const SETTINGS: &[&str] =
    &["ld.so.", "ld-musl", "alternatives", "localtime", "python", "java", "crypto-policies"];
/// These are always there, for a script or a Makefile to call.
const USUAL_PROGRAMS: &[&str] = &["python3", "python", "node", "java", "javac", "cc", "c++"];
const INTERPRETERS: &[&str] = &["python", "pypy", "node", "java"];
const VENV_FILE: &str = "pyvenv.cfg";
const MAX_HEADER_BYTES: u64 = 4096;
const MAX_LINKS: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
enum ChosenBy {
    Host,
    Author,
}

pub struct Runtimes<'a> {
    pub tree: FileTree,
    /// What the runtimes need in their environment to find their files.
    pub variables: Vec<(&'static str, OsString)>,
    request: &'a Request,
}

impl<'a> Runtimes<'a> {
    pub fn new(request: &'a Request) -> Self {
        let mut this = Self { tree: FileTree::default(), variables: Vec::new(), request };
        for prefix in SYSTEM_PREFIXES {
            this.add_installation(Path::new(prefix), ChosenBy::Host);
        }
        let settings = entries_starting(Path::new("/etc"), SETTINGS);
        for path in SYSTEM_FILES.iter().map(PathBuf::from).chain(settings) {
            this.tree.show(&path);
        }
        for name in USUAL_PROGRAMS {
            this.add_executable(name.as_ref());
        }
        this.add_user_packages();
        this
    }

    /// Adds what the command `name` runs on, and returns its file.
    pub fn add_program(&mut self, name: &OsStr) -> Option<PathBuf> {
        let file = self.add_executable(name)?;
        let line = lines(&file).next().unwrap_or_default();
        let mut words = line.strip_prefix("#!").unwrap_or_default().split_whitespace();
        let interpreter = match words.next() {
            Some(env) if env.ends_with("/env") => {
                words.find(|word| !word.starts_with('-') && !word.contains('='))
            }
            other => other,
        };
        if let Some(interpreter) = interpreter {
            self.add_executable(interpreter.as_ref());
        }
        Some(file)
    }

    fn add_executable(&mut self, name: &OsStr) -> Option<PathBuf> {
        let folder = self.request.folder().unwrap_or(Path::new("/"));
        let file = which::which_in(name, env::var_os("PATH"), folder).ok()?;
        let is_path = name.as_encoded_bytes().contains(&b'/');
        self.add_file(&file, if is_path { ChosenBy::Author } else { ChosenBy::Host });
        Some(file)
    }

    fn add_file(&mut self, file: &Path, chooser: ChosenBy) -> Option<()> {
        let real = file.canonicalize().ok()?;
        if chooser == ChosenBy::Host || self.is_interpreter(&real) {
            self.tree.show(file);
            if let Some(prefix) = prefix_of(&real, "bin") {
                self.add_installation(&prefix, chooser);
            }
        }
        if let Some(root) = prefix_of(file, "shims").filter(|_| chooser == ChosenBy::Host) {
            self.add_version_manager(&root);
        }
        let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
        let hops = iter::successors(Some(file.to_owned()), follow).take(MAX_LINKS);
        for prefix in hops.filter_map(|hop| prefix_of(&hop, "bin")) {
            self.add_venv(&prefix, chooser);
        }
        Some(())
    }

    fn add_venv(&mut self, prefix: &Path, chooser: ChosenBy) -> Option<()> {
        let home = lines(&prefix.join(VENV_FILE)).find_map(|line| {
            let (key, value) = line.split_once('=')?;
            (key.trim() == "home").then(|| PathBuf::from(value.trim()))
        })?;
        if chooser == ChosenBy::Host || !self.is_private(prefix) {
            self.add_installation(prefix, chooser);
        }
        // A venv that holds a copy of Python has no link to the rest of it.
        let python = home.join("python3");
        let real = python.canonicalize().ok().filter(|real| self.is_interpreter(real))?;
        self.tree.show(&python);
        self.add_installation(&prefix_of(&real, "bin")?, chooser);
        Some(())
    }

    /// pyenv and asdf choose a version by a variable, or by a file in a folder above.
    fn add_version_manager(&mut self, root: &Path) {
        self.tree.show(root);
        let chosen = env::var_os("PYENV_VERSION").map(|version| ("PYENV_VERSION", version));
        self.variables.extend(chosen);
        let folders = self.request.folder().into_iter().flat_map(Path::ancestors);
        let files = folders.flat_map(|it| [".python-version", ".tool-versions"].map(|f| it.join(f)));
        for file in files.filter(|file| file.is_file() && !file.is_symlink()) {
            self.tree.show(&file);
        }
    }

    /// What `pip install --user` has installed.
    fn add_user_packages(&mut self) {
        let Some(base) = env::home_dir().map(|home| home.join(".local")) else { return };
        let versions: Vec<_> = entries_starting(&base.join("lib"), &["python"]).collect();
        for version in &versions {
            self.tree.show(version);
        }
        if !versions.is_empty() {
            self.variables.push(("PYTHONUSERBASE", base.into()));
        }
    }

    fn add_installation(&mut self, prefix: &Path, chooser: ChosenBy) {
        // A program in `~/bin` is no installation.
        if env::home_dir().is_some_and(|home| home == prefix && home.parent().is_some()) {
            return;
        }
        let stays_inside = |part: &Path| part.canonicalize().is_ok_and(|it| it.starts_with(prefix));
        for part in PARTS.iter().map(|part| prefix.join(part)) {
            if chooser == ChosenBy::Host || stays_inside(&part) {
                self.tree.show(&part);
            }
        }
    }

    fn is_interpreter(&self, real: &Path) -> bool {
        let name = real.file_name().unwrap_or_default().to_string_lossy();
        let language = name.trim_end_matches(|it: char| it.is_ascii_digit() || it == '.');
        INTERPRETERS.contains(&language.trim_end_matches("js"))
            && real.is_file()
            && prefix_of(real, "bin").is_some_and(|prefix| !self.is_private(&prefix))
    }

    /// Whether a path is the program's own, or may be another agent's.
    fn is_private(&self, real: &Path) -> bool {
        let folders = self.request.hidden().chain(self.request.folder());
        folders.filter_map(|it| it.canonicalize().ok()).any(|folder| real.starts_with(folder))
    }
}

/// The real path of `PREFIX`, for a file at `PREFIX/folder/NAME`.
fn prefix_of(file: &Path, folder: &str) -> Option<PathBuf> {
    let parent = file.parent()?.canonicalize().ok().filter(|parent| parent.ends_with(folder))?;
    parent.parent().map(Into::into)
}

fn entries_starting(folder: &Path, starts: &[&str]) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter(|entry| starts.iter().any(|it| entry.file_name().to_string_lossy().starts_with(it)))
        .map(|entry| entry.path())
}

/// The first lines of a plain file. Opening a FIFO would block.
fn lines(path: &Path) -> impl Iterator<Item = String> + use<> {
    let file = path.is_file().then(|| File::open(path).ok()).flatten();
    let start = file.map(|file| BufReader::new(file.take(MAX_HEADER_BYTES)));
    start.into_iter().flat_map(|start| start.lines().map_while(Result::ok))
}
