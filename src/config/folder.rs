//! Options whose value is loaded from a folder of text files.

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value as Json;

use super::node::Value;
use super::origin::Source;
use super::{ConfigError, Node, Origin, same_name, text_file};

/// Converts a folder into an option's value.
pub type ReadFolder = fn(&Folder) -> Result<Json, ConfigError>;

/// The entries of a folder, sorted by name, without hidden ones.
pub struct Folder {
    pub path: PathBuf,
    pub files: Vec<PathBuf>,
    pub folders: Vec<PathBuf>,
}

/// A user's text file, kept so that errors can point into it.
pub struct TextFile(Arc<Source>);

impl Folder {
    pub fn list(path: &Path) -> Result<Self, ConfigError> {
        let entries =
            path.read_dir().and_then(|entries| entries.map(|it| Ok(it?.path())).collect());
        let mut entries: Vec<_> = entries.map_err(|error: io::Error| {
            ConfigError::new(format!("cannot read the folder {}: {error}", path.display()))
                .help("check the path")
        })?;
        entries.retain(|entry| {
            entry.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b"."))
        });
        entries.sort();
        let select =
            |test: fn(&Path) -> bool| entries.iter().filter(|it| test(it)).cloned().collect();
        Ok(Self { path: path.into(), files: select(Path::is_file), folders: select(Path::is_dir) })
    }
}

impl TextFile {
    pub fn read(path: &Path) -> Result<Self, ConfigError> {
        Ok(Self(Arc::new(Source {
            path: Some(path.display().to_string()),
            text: text_file::read(path)?,
        })))
    }

    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The location of this byte range of its text.
    pub fn place(&self, span: Range<usize>) -> Origin {
        Origin(Some((Arc::clone(&self.0), span)))
    }
}

impl Node {
    /// If this table has a path under `key`, replaces it with the result of `read` on that folder.
    /// The path is relative to the config file.
    pub fn with_folder(mut self, key: &str, read: ReadFolder) -> Result<Self, ConfigError> {
        let Value::Table(table) = &mut self.value else { return Ok(self) };
        for (_, node) in table.values_mut().filter(|(name, _)| same_name(name, key)) {
            let Self { value, origin } = node;
            let path = match value {
                Value::Text(path) => path.clone(),
                Value::Number(name) => name.to_string(),
                _ => continue,
            };
            let file = origin.0.as_ref().and_then(|(source, _)| source.path.as_deref());
            let base = file.and_then(|file| Path::new(file).parent()).unwrap_or(Path::new(""));
            let json = Folder::list(&base.join(path)).and_then(|folder| read(&folder));
            *value = Self::from(json.map_err(|error| error.at(origin))?).value;
        }
        Ok(self)
    }
}
