//! What the menu remembers between runs. No command reads it, and it never holds a password.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use crate::config::{decode_text, read_small_file};
use crate::journal::data_folder;

const FILE: &str = "menu.json";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    pub name: String,
    pub hosted_game: String,
    /// The last setups of each form, by game.
    pub played: BTreeMap<String, Setup>,
    pub hosted: BTreeMap<String, Setup>,
    pub created: BTreeMap<String, Setup>,
}

/// What a person has chosen for a match of one game.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    pub preset: Option<String>,
    /// For each seat: `human`, `remote` or an agent.
    pub players: Vec<String>,
    /// The agent for the seats that people leave. With None, there are as few of those as possible.
    pub agent: Option<String>,
    /// The names of the people at this terminal, after the first.
    pub other_names: Vec<String>,
    /// What was typed or chosen in place of the preset's values, by key.
    pub options: BTreeMap<String, String>,
    pub clock: String,
}

impl Memory {
    /// Empty if the file is missing or damaged.
    pub fn load() -> Self {
        // Reading a pipe might never end.
        let bytes = path().filter(|it| it.is_file()).and_then(|it| read_small_file(&it).ok());
        bytes.and_then(|bytes| serde_json::from_str(&decode_text(&bytes)).ok()).unwrap_or_default()
    }

    /// A failure is ignored, since it only means that the next run starts with the defaults.
    pub fn save(&self) {
        if let Some(folder) = data_folder() {
            self.write_in(&folder).ok();
        }
    }

    fn write_in(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)?;
        let mut draft = NamedTempFile::new_in(folder)?;
        draft.write_all(&serde_json::to_vec_pretty(self)?)?;
        draft.persist(folder.join(FILE))?;
        Ok(())
    }
}

fn path() -> Option<PathBuf> {
    Some(data_folder()?.join(FILE))
}
