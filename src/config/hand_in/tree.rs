//! The files of a hand-in's folder.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io;
use std::path::{Path, PathBuf};

use crate::config::ConfigError;

pub const MAX_FILES: usize = 20_000;
/// The packages of a JavaScript program, which it needs and did not write.
pub const NODE_MODULES: &str = "node_modules";

/// Paths are relative to the root, the shallowest first and then by name.
pub struct Tree {
    pub root: PathBuf,
    /// The plain files.
    pub files: Vec<PathBuf>,
    /// Links, pipes and devices, which are never opened.
    pub special: Vec<PathBuf>,
}

impl Tree {
    /// Lists `levels` of folders, without clutter, installed packages and a build system's files.
    pub fn read(root: &Path, levels: usize) -> Result<Self, ConfigError> {
        let root = dunce::canonicalize(root).map_err(|error| unreadable(root, &error))?;
        let mut tree = Self { root, files: Vec::new(), special: Vec::new() };
        let (mut folders, mut seen) = (VecDeque::from([PathBuf::new()]), 0);
        while let Some(folder) = folders.pop_front() {
            let whole = tree.root.join(&folder);
            let failed = |error| unreadable(&whole, &error);
            for entry in whole.read_dir().map_err(failed)? {
                seen += 1;
                if seen > MAX_FILES {
                    return Err(too_many_files());
                }
                let entry = entry.map_err(failed)?;
                let kind = entry.file_type().map_err(failed)?;
                let path = folder.join(entry.file_name());
                if is_clutter(&file_name(&path)) {
                    continue;
                }
                if kind.is_file() {
                    tree.files.push(path);
                } else if !kind.is_dir() {
                    tree.special.push(path);
                } else if depth(&path) < levels && !is_generated(&entry.path()) {
                    folders.push_back(path);
                }
            }
        }
        for paths in [&mut tree.files, &mut tree.special] {
            paths.sort_by_cached_key(|path| (depth(path), path.clone()));
        }
        Ok(tree)
    }

    pub fn has(&self, file: &Path) -> bool {
        self.files.iter().any(|it| it == file)
    }
}

/// Whether a file or a folder is hidden, or was left behind by a system or an interpreter.
pub fn is_clutter(name: &str) -> bool {
    const NAMES: [&str; 4] = ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"];
    name.starts_with('.') || NAMES.iter().any(|known| known.eq_ignore_ascii_case(name))
}

fn is_generated(folder: &Path) -> bool {
    [NODE_MODULES, "site-packages", "CMakeFiles"].contains(&&*file_name(folder))
        || folder.join("pyvenv.cfg").symlink_metadata().is_ok()
}

/// 1 for a file at the top.
pub fn depth(path: &Path) -> usize {
    path.components().count()
}

/// Empty for a file at the top.
pub fn parent(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

pub fn file_name(path: &Path) -> Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

/// In lower case, and empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn unreadable(path: &Path, error: &io::Error) -> ConfigError {
    ConfigError::new(format!("cannot read {}: {error}", path.display()))
        .help("check that it exists, and its permissions")
}

pub fn too_many_files() -> ConfigError {
    ConfigError::new(format!("it holds over {MAX_FILES} files"))
        .help("hand in only what the program needs")
}
