//! The form that opens a journal, or a game's own save, by its path.

use std::path::{Path, PathBuf};

use directories::BaseDirs;

use super::Choice;
use super::form::{Fields, FormSpec};
use crate::config::ConfigError;
use crate::engine::Games;

pub struct FileForm {
    path: String,
    help: String,
}

impl FileForm {
    pub fn new(games: &Games) -> Self {
        let saves = games.iter().filter_map(|game| Some((game.name(), game.save_codec.as_ref()?)));
        let saves: String = saves.map(|(game, it)| format!(", or {game}'s {}", it.name)).collect();
        Self { path: String::new(), help: format!("The path of a journal{saves}.") }
    }
}

impl FormSpec for FileForm {
    fn captions(&self) -> (String, &'static str) {
        ("Open a file".into(), "Open")
    }

    fn starts_at_first_field(&self) -> bool {
        true
    }

    fn build(&mut self, fields: &mut Fields) -> Result<Choice, ConfigError> {
        fields.text("File", &mut self.path, "", &self.help);
        let path = expand(self.path.trim());
        // Opening a pipe would block the menu.
        let problem = match self.path.trim() {
            "" => Err("type or paste the file's path"),
            _ if !path.is_file() => Err("no file has this path"),
            _ => Ok(()),
        };
        fields.check(problem);
        Ok(Choice::Resume(path))
    }
}

/// Reads `~` as a shell would. A bare name gets a folder, so that it is not taken for a game's.
fn expand(typed: &str) -> PathBuf {
    match (Path::new(typed).strip_prefix("~"), BaseDirs::new()) {
        (Ok(rest), Some(folders)) => folders.home_dir().join(rest),
        _ => Path::new(".").join(typed),
    }
}
