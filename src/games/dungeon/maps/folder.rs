//! From a user's folder to the option `maps`.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::Map;
use super::map::Flaw;
use crate::config::{ConfigError, Folder, TextFile, same_name};
use crate::games::dungeon::RoomKind;

const EXTENSIONS: [&str; 2] = ["txt", "map"];
/// Files with these names are about the maps.
const NOTES: [&str; 4] = ["readme", "license", "licence", "notes"];

/// The maps of each kind that it has any of.
pub fn read_folder(folder: &Folder) -> Result<Value, ConfigError> {
    let mut found = serde_json::Map::new();
    for kind in RoomKind::ALL {
        let mut files = if kind == RoomKind::Monsters { folder.files.clone() } else { Vec::new() };
        for subfolder in folder.folders.iter().filter(|path| holds(path, kind)) {
            files.extend(Folder::list(subfolder)?.files);
        }
        files.retain(|file| is_map(file));
        if !files.is_empty() {
            found.insert(kind.name().into(), json!(read_all(&files, kind)?));
        }
    }
    if found.is_empty() {
        let error = ConfigError::new(format!("{} contains no maps", folder.path.display()));
        return Err(
            error.help("put .txt files in it, or in its subfolders monsters, boss, shop and start")
        );
    }
    Ok(found.into())
}

fn holds(subfolder: &Path, kind: RoomKind) -> bool {
    let name = subfolder.file_name();
    is_among(name, &[kind.name()]) || (kind == RoomKind::Start && is_among(name, &["hub_depart"]))
}

fn is_map(file: &Path) -> bool {
    let is_backup = file.as_os_str().as_encoded_bytes().ends_with(b"~");
    let starts_like_one = |file: TextFile| {
        let first = file.text().lines().find(|line| !line.trim().is_empty());
        matches!(first.map(Map::read), Some(Err((_, Flaw::Lines(1)))))
    };
    let is_named_so = match file.extension() {
        None => TextFile::read(file).is_ok_and(starts_like_one),
        extension => is_among(extension, &EXTENSIONS),
    };
    is_named_so && !is_among(file.file_stem(), &NOTES) && !is_backup
}

fn is_among(name: Option<&OsStr>, names: &[&str]) -> bool {
    let name = name.unwrap_or_default().to_string_lossy();
    names.iter().any(|other| same_name(&name, other))
}

fn read_all(files: &[PathBuf], kind: RoomKind) -> Result<Vec<Map>, ConfigError> {
    let read = |path: &PathBuf| {
        let file = TextFile::read(path)?;
        let refuse = |span, flaw: Flaw| {
            let error = ConfigError::new(format!("{} cannot be played: {flaw}", path.display()));
            error.help(flaw.mend()).at(&file.place(span))
        };
        let (map, spans) = Map::read(file.text()).map_err(|(span, flaw)| refuse(span, flaw))?;
        map.check(kind).map_err(|(cell, flaw)| refuse(spans.of(cell), flaw))?;
        Ok(map)
    };
    files.iter().map(read).collect()
}
