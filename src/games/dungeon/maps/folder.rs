//! Loads the `maps` option from a folder.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::Map;
use super::map::MapError;
use crate::config::{ConfigError, Folder, TextFile, same_name};
use crate::games::dungeon::RoomKind;

const EXTENSIONS: [&str; 2] = ["txt", "map"];
/// Files with these names are documentation, not maps.
const IGNORED_NAMES: [&str; 4] = ["readme", "license", "licence", "notes"];

/// Reads the maps in `folder`, by room kind. Kinds with no map are left out.
pub fn read_folder(folder: &Folder) -> Result<Value, ConfigError> {
    let mut found = serde_json::Map::new();
    for kind in RoomKind::ALL {
        let mut files = if kind == RoomKind::Monsters { folder.files.clone() } else { Vec::new() };
        for subfolder in folder.folders.iter().filter(|path| is_folder_for(path, kind)) {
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

fn is_folder_for(subfolder: &Path, kind: RoomKind) -> bool {
    let name = subfolder.file_name();
    matches_any(name, &[kind.name()])
        || (kind == RoomKind::Start && matches_any(name, &["hub_depart"]))
}

fn is_map(file: &Path) -> bool {
    let is_backup = file.as_os_str().as_encoded_bytes().ends_with(b"~");
    let starts_like_one = |file: TextFile| {
        let first = file.text().lines().find(|line| !line.trim().is_empty());
        matches!(first.map(Map::read), Some(Err((_, MapError::Lines(1)))))
    };
    let looks_like_map = match file.extension() {
        None => TextFile::read(file).is_ok_and(starts_like_one),
        extension => matches_any(extension, &EXTENSIONS),
    };
    looks_like_map && !matches_any(file.file_stem(), &IGNORED_NAMES) && !is_backup
}

fn matches_any(name: Option<&OsStr>, names: &[&str]) -> bool {
    let name = name.unwrap_or_default().to_string_lossy();
    names.iter().any(|other| same_name(&name, other))
}

fn read_all(files: &[PathBuf], kind: RoomKind) -> Result<Vec<Map>, ConfigError> {
    let read = |path: &PathBuf| {
        let file = TextFile::read(path)?;
        let refuse = |span, map_error: MapError| {
            let error =
                ConfigError::new(format!("{} cannot be played: {map_error}", path.display()));
            error.help(map_error.hint()).at(&file.place(span))
        };
        let (map, spans) =
            Map::read(file.text()).map_err(|(span, map_error)| refuse(span, map_error))?;
        map.check(kind).map_err(|(cell, map_error)| refuse(spans.of(cell), map_error))?;
        Ok(map)
    };
    files.iter().map(read).collect()
}
