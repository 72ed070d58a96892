//! Nothing that a release has stored is dropped on reading. These files are never made again.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{Record, SavedToken};

fn recordings(extension: &str) -> Vec<PathBuf> {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests");
    let entries = ["journals", "hosting"].map(|folder| fs::read_dir(tests.join(folder)).unwrap());
    let paths = entries.into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|it| it == extension)).collect()
}

fn assert_read_whole<T: Serialize + DeserializeOwned>(extension: &str) {
    let paths = recordings(extension);
    assert!(!paths.is_empty());
    for path in paths {
        for line in fs::read_to_string(&path).unwrap().lines() {
            let written = json!(serde_json::from_str::<T>(line).unwrap());
            let stored = serde_json::from_str(line).unwrap();
            assert!(covers(&written, &stored), "{}:\n{line}\nis now\n{written}", path.display());
        }
    }
}

/// Objects may have gained fields.
fn covers(now: &Value, stored: &Value) -> bool {
    match stored {
        Value::Object(fields) => fields.iter().all(|(key, field)| covers(&now[key], field)),
        _ => now == stored,
    }
}

#[test]
fn every_field_of_a_recorded_journal_is_kept() {
    assert_read_whole::<Record>("jsonl");
}

#[test]
fn every_field_of_a_recorded_token_is_kept() {
    assert_read_whole::<SavedToken>("token");
}
