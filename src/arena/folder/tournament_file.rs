//! `tournament.json`, in each of its formats.

use std::fs;
use std::io;
use std::path::Path;

use serde_json::{Value, json};

use super::{ArchiveError, JOURNALS, MATCHES, PROGRESS, REPORT, STANDINGS, TOURNAMENT, at};
use crate::arena::Tournament;
use crate::arena::files::{Readers, replace};

const FORMAT: u64 = 2;

/// The tournament that a folder holds, if it holds one.
pub fn read_tournament(folder: &Path) -> Result<Option<Tournament>, ArchiveError> {
    let path = folder.join(TOURNAMENT);
    let conflict =
        |what: &str| ArchiveError::Conflict(format!("{} holds {what}", folder.display()));
    let foreign = |name: &str| conflict(&format!("a {name} that is not this playhouse's"));
    // Opening a FIFO would block.
    let is_special = |name: &&str| folder.join(name).metadata().is_ok_and(|it| !it.is_file());
    if let Some(name) = [TOURNAMENT, PROGRESS].into_iter().find(is_special) {
        return Err(foreign(name));
    }
    let saved = match fs::read(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        read => read.map_err(at(&path))?,
    };
    let saved = serde_json::from_slice::<Value>(&saved);
    // A start that failed may have left a part of this file, and an empty record.
    if saved.as_ref().is_err_and(serde_json::Error::is_eof) {
        let is_used = |name: &&str| {
            folder.join(name).metadata().is_ok_and(|it| *name != PROGRESS || it.len() > 0)
        };
        let other = [PROGRESS, MATCHES, STANDINGS, REPORT, JOURNALS].into_iter().find(is_used);
        let blamed = other.map(|name| if path.exists() { TOURNAMENT } else { name });
        return blamed.map_or(Ok(None), |name| Err(foreign(name)));
    }
    let mut saved = saved.map_err(|_| foreign(TOURNAMENT))?;
    match saved["format"].as_u64() {
        Some(1) => migrate(&mut saved),
        Some(FORMAT) => {}
        Some(FORMAT..) => return Err(conflict("results that need a later playhouse")),
        _ => return Err(foreign(TOURNAMENT)),
    }
    let saved = serde_json::from_value(saved).ok().filter(Tournament::is_valid);
    saved.map(Some).ok_or_else(|| foreign(TOURNAMENT))
}

/// Format 1 had one list of agents and one number of games for good.
fn migrate(saved: &mut Value) {
    let agents = saved["agents"].as_array().map(Vec::len);
    saved["first_run"] = json!({ "agents": agents, "games": saved["games"] });
    saved["later_seed"] = saved["seed"].clone();
    saved["rules"] = 1.into();
}

pub fn write_tournament(folder: &Path, tournament: &Tournament) -> Result<(), ArchiveError> {
    let mut saved = json!(tournament);
    saved["format"] = FORMAT.into();
    let path = folder.join(TOURNAMENT);
    replace(&path, Readers::Owner, format!("{saved:#}\n").as_bytes()).map_err(at(&path))
}
