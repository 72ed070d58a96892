//! Why the system would refuse to run a file. Its own errors, such as "No such file or directory"
//! for a script that exists, point at the wrong cause.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::lookup::{find, search_path};
use crate::config::Program;
use crate::text::shell_quoted;

/// As much of a file as Linux reads to choose how to run it.
const HEADER_BYTES: u64 = 256;
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// `ENOEXEC`, on every Unix.
const UNKNOWN_FORMAT: i32 = 8;

/// What keeps a command from starting, and how to fix it.
#[derive(Clone, Debug)]
pub struct Defect {
    pub reason: String,
    pub hint: String,
}

impl Defect {
    pub fn new(reason: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { reason: reason.into(), hint: hint.into() }
    }
}

/// Why `name` is no executable file for a process in `folder`.
pub fn why_not_found(name: &str, folder: &Path) -> Defect {
    let missing = |hint: String| Defect::new(format!("there is no program `{name}`"), hint);
    let local: PathBuf = folder.join(name).components().collect();
    if name.contains(std::path::is_separator) {
        return why_not_executable(&local).unwrap_or_else(|| {
            missing(format!("build it or fix the command, which runs in {}", folder.display()))
        });
    }
    let path = search_path().unwrap_or_default();
    let on_path = std::env::split_paths(&path).map(|it| it.join(name)).find(|it| it.is_file());
    on_path.and_then(|file| why_not_executable(&file)).unwrap_or_else(|| {
        missing(if local.is_file() {
            format!("only PATH is searched, so write `./{name}`, or name its interpreter first")
        } else if name.contains('\u{a0}') {
            "the command has a no-break space; type a plain one in its place".into()
        } else {
            "install it, add its folder to PATH, or fix the command".into()
        })
    })
}

/// For a path that cannot be run. None if nothing is there.
fn why_not_executable(path: &Path) -> Option<Defect> {
    let (shown, quoted) = (path.display(), shell_quoted(path));
    let (reason, hint): (String, String) = match path.metadata() {
        Ok(found) if found.is_dir() => ("is a folder".into(), "name the program in it".into()),
        #[cfg(unix)]
        Ok(found) if std::os::unix::fs::MetadataExt::mode(&found) & 0o111 == 0 => {
            ("is not executable".into(), format!("run `chmod +x {quoted}`"))
        }
        Ok(_) => (
            "may not be run".into(),
            format!("check that {quoted} is a program, and that its owner and disk let you run it"),
        ),
        Err(error) if error.kind() == std::io::ErrorKind::PermissionDenied => {
            ("is in a folder that you may not enter".into(), "change its permissions".into())
        }
        Err(_) => (
            format!("is a link to {}, which does not exist", path.read_link().ok()?.display()),
            "make the link again, or the virtual environment that it is in".into(),
        ),
    };
    Some(Defect::new(format!("{shown} {reason}"), hint))
}

/// Checks the contents of one of the program's executable files.
pub fn check(file: &Path, program: &Program) -> Result<(), Defect> {
    let folder = &program.folder;
    // A binary need not be readable.
    let Some(start) = header(file).filter(|_| cfg!(unix)) else { return Ok(()) };
    let (text, shown) = (String::from_utf8_lossy(&start), file.display());
    if let Some(rest) = text.strip_prefix("#!") {
        let line = rest.split('\n').next().unwrap_or_default();
        return check_interpreter(line, folder).map_err(|Defect { reason, hint }| {
            Defect::new(format!("the `#!` line of {shown} {reason}"), hint)
        });
    }
    // Asking the system would run a confined program outside its sandbox.
    if is_native(&start) || (program.sandbox.is_none() && !has_unknown_format(file, folder)) {
        return Ok(());
    }
    let (reason, hint) = if start.contains(&0) {
        ("is not a program for this system or processor", "build it again on this computer")
    } else if text.trim_start_matches(BYTE_ORDER_MARK).starts_with("#!") {
        ("has a byte order mark before its `#!` line", "save it as UTF-8 without a BOM")
    } else {
        (
            "has no `#!` line at its start",
            "add one, such as `#!/usr/bin/env python3`, or name the interpreter in the command",
        )
    };
    Err(Defect::new(format!("{shown} {reason}"), hint))
}

/// `line` follows `#!`. A defect's reason continues a sentence about that line.
fn check_interpreter(line: &str, folder: &Path) -> Result<(), Defect> {
    const BLANKS: [char; 2] = [' ', '\t'];
    let line = line.trim_matches(BLANKS);
    let (interpreter, argument) = line.split_once(BLANKS).unwrap_or((line, ""));
    let argument = argument.trim_start_matches(BLANKS);
    let check_name = |name: &str| {
        if name.ends_with('\r') {
            let hint = "save the script with Unix line endings (LF), as `dos2unix` does";
            return Err(Defect::new("ends in a Windows line ending (CRLF)", hint));
        }
        find(name, folder).map(drop).ok_or_else(|| {
            let Defect { reason, hint } = why_not_found(name, folder);
            Defect::new(format!("cannot be run: {reason}"), hint)
        })
    };
    if interpreter.is_empty() {
        return Err(Defect::new("is empty", "write one such as `#!/usr/bin/env python3`"));
    }
    // The system does not search PATH for an interpreter.
    check_name(&folder.join(interpreter).to_string_lossy())?;
    let is_env = Path::new(interpreter).ends_with("env");
    if !is_env || argument.is_empty() || argument.starts_with('-') || argument.contains('=') {
        return Ok(());
    }
    match argument.split_once(BLANKS) {
        Some(_) if cfg!(target_os = "linux") => Err(Defect::new(
            "gives `env` several words, which it takes for one name",
            format!("write `#!{interpreter} -S {}`", argument.trim_end()),
        )),
        Some((name, _)) => check_name(name),
        None => check_name(argument),
    }
}

fn header(file: &Path) -> Option<Vec<u8>> {
    let mut start = Vec::new();
    File::open(file).and_then(|file| file.take(HEADER_BYTES).read_to_end(&mut start)).ok()?;
    Some(start)
}

/// Whether a binary has the format and processor of this one. It is assumed to on systems that do
/// not use ELF, and if this one cannot be read.
fn is_native(start: &[u8]) -> bool {
    let own = std::env::current_exe().ok().and_then(|own| header(&own));
    let (format, processor) = (0..6, 18..20);
    match own.filter(|own| own.starts_with(b"\x7fELF")) {
        Some(own) => {
            [format, processor].iter().all(|it| own.get(it.clone()) == start.get(it.clone()))
        }
        None => start.contains(&0),
    }
}

/// Asks the system, which may have an emulator for the file. The real start cannot tell, since it
/// goes through `execvp`, which gives such a file to a shell.
fn has_unknown_format(file: &Path, folder: &Path) -> bool {
    let mut command = Command::new(file);
    command.current_dir(folder).env_clear();
    match command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn() {
        Ok(mut child) => {
            child.kill().and_then(|()| child.wait()).ok();
            false
        }
        Err(error) => error.raw_os_error() == Some(UNKNOWN_FORMAT),
    }
}
