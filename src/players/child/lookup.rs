//! Finding a program by its name.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// The executable file that `name` means for a process in `folder`.
pub fn find(name: &str, folder: &Path) -> Option<PathBuf> {
    let on_path = |name: &str| which::which_in(name, search_path(), folder).ok();
    if cfg!(windows) && name == "python3" { windows_python(on_path) } else { on_path(name) }
}

/// Windows usually has Python as `python`, the only name in a virtual environment, or as `py`. What
/// is in `WindowsApps` comes last, since it may only open the Microsoft Store.
fn windows_python(on_path: impl Fn(&str) -> Option<PathBuf>) -> Option<PathBuf> {
    let found = ["python", "python3", "py"].into_iter().filter_map(on_path);
    found.min_by_key(|file| file.iter().any(|part| part == "WindowsApps"))
}

/// `PATH`, with its relative entries resolved from where Playhouse was started. In an agent's
/// folder they would mean something else.
pub fn search_path() -> Option<OsString> {
    let path = env::var_os("PATH")?;
    let Ok(here) = env::current_dir() else { return Some(path) };
    let resolve = |entry: PathBuf| {
        // Only on Unix does an empty entry mean the working directory.
        let is_skipped = cfg!(windows) && entry.as_os_str().is_empty();
        if is_skipped || entry.starts_with("~") { entry } else { here.join(entry) }
    };
    Some(env::join_paths(env::split_paths(&path).map(resolve)).unwrap_or(path))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_windows_an_installed_python_comes_before_the_stores_shortcut() {
        let choose = |files: &[&str]| {
            windows_python(|name| files.iter().map(PathBuf::from).find(|it| it.ends_with(name)))
        };
        let shortcuts = ["WindowsApps/python3", "WindowsApps/python"];
        assert_eq!(choose(&[shortcuts[0], shortcuts[1], "Windows/py"]), Some("Windows/py".into()));
        assert_eq!(choose(&["msys/python3", "venv/python"]), Some("venv/python".into()));
        assert_eq!(choose(&shortcuts), Some(shortcuts[1].into()));
        assert_eq!(choose(&[]), None);
    }
}
