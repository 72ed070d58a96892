//! The layers of `docs/architecture.md`.

use std::fs;
use std::path::Path;

/// From the top down. A module imports only from the rows below its own.
const LAYERS: &[&[&str]] = &[
    &["cli", "fuzzing"],
    &["games"],
    &["registry"],
    &["tui", "web"],
    &["server", "arena", "client"],
    &["engine"],
    &["players"],
    &["runtime", "wire", "text"],
    &["journal", "config", "erased", "alarm"],
    &["model"],
];
const TERMINAL_CRATES: &[&str] = &["ratatui", "crossterm", "clap", "indicatif", "terminal_size"];

fn row_of(module: &str) -> Option<usize> {
    LAYERS.iter().position(|row| row.contains(&module))
}

/// The path and the code of each source file under `path`, without comments.
fn sources(path: &Path) -> Vec<(String, String)> {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().flat_map(|it| sources(&it.unwrap().path())).collect();
    }
    if path.extension().is_none_or(|it| it != "rs") {
        return Vec::new();
    }
    let text = fs::read_to_string(path).unwrap();
    let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    vec![(path.display().to_string(), code.collect::<Vec<_>>().join("\n"))]
}

fn modules() -> Vec<(String, Vec<(String, String)>)> {
    let folders = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap();
    let folders = folders.map(|it| it.unwrap().path()).filter(|path| path.is_dir());
    folders.map(|it| (it.file_name().unwrap().to_str().unwrap().into(), sources(&it))).collect()
}

fn is_identifier(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

#[test]
fn imports_only_run_downwards() {
    for (module, files) in modules() {
        let row = row_of(&module).unwrap_or_else(|| panic!("src/{module} has no layer"));
        for (path, code) in files {
            for rest in code.split("crate::").skip(1) {
                let used = rest.split(|it| !is_identifier(it)).next().unwrap();
                assert!(used == module || row_of(used) > Some(row), "{path} uses crate::{used}");
            }
        }
    }
}

#[test]
fn nothing_below_the_terminal_uses_a_terminal_crate() {
    let below = modules()
        .into_iter()
        .filter(|(module, _)| module != "tui" && row_of(module) >= row_of("tui"));
    for (path, code) in below.flat_map(|(_, files)| files) {
        let mut words = code.split(|it| !is_identifier(it));
        assert_eq!(words.find(|word| TERMINAL_CRATES.contains(word)), None, "in {path}");
    }
}
