use std::fs;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::config::read_small_file;
use crate::journal::{Trust, data_folder};

/// The host that a person last joined from this terminal, which the menu offers first.
#[derive(Serialize, Deserialize)]
pub struct LastHost {
    /// As it was typed.
    pub host: String,
    pub trust: Option<Trust>,
}

impl LastHost {
    pub fn load() -> Option<Self> {
        // Reading a pipe might never end.
        serde_json::from_slice(&read_small_file(&path().filter(|it| it.is_file())?).ok()?).ok()
    }

    /// A failure is ignored, since it only means that the menu offers another host.
    pub fn save(&self) {
        if let (Some(folder), Some(path), Ok(text)) =
            (data_folder(), path(), serde_json::to_vec(self))
        {
            fs::create_dir_all(folder).and_then(|()| fs::write(path, text)).ok();
        }
    }
}

fn path() -> Option<PathBuf> {
    Some(data_folder()?.join("last-host.json"))
}
