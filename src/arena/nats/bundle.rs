//! A program as a zip, for a worker that does not have it.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::arena::version::is_inside;
use crate::config::{HandIn, Program};

pub struct Bundle {
    /// It names none of this machine's folders, except an interpreter's.
    pub program: Program,
    pub zip: Vec<u8>,
}

impl Bundle {
    /// Of these `files` of `program`. One outside its folder moves into it, and the command follows.
    pub fn pack(program: &Program, files: Vec<String>) -> io::Result<Self> {
        let names: BTreeMap<_, _> = files.into_iter().map(|it| (name_in_zip(&it), it)).collect();
        let (mut zip, mut size) = (ZipWriter::new(Cursor::new(Vec::new())), 0);
        if program.folder.join(HandIn::BUILD_FOLDER).is_dir() {
            zip.add_directory(HandIn::BUILD_FOLDER, SimpleFileOptions::default())?;
        }
        let mut command = program.command.clone();
        for (name, given) in names {
            let path = program.folder.join(&given);
            let is_named = program.is_command_line() || !is_inside(&given);
            // A link in a hand-in could lead anywhere.
            let found = if is_named { path.metadata() } else { path.symlink_metadata() };
            let Some(found) = found.ok().filter(|it| it.is_file()) else { continue };
            // An agent's own command sends no interpreter, and nothing that it could not read itself.
            let is_withheld = program.sandbox.is_some() || given == program.command[0];
            if is_named && !program.is_command_line() && is_withheld {
                continue;
            }
            size += found.len();
            if size > HandIn::MAX_UNPACKED.as_u64() {
                return Err(io::Error::other(format!(
                    "its files are over {}",
                    HandIn::MAX_UNPACKED
                )));
            }
            zip.start_file(&name, SimpleFileOptions::default().unix_permissions(mode(&found)))?;
            io::copy(&mut File::open(&path)?, &mut zip)?;
            for word in command.iter_mut().filter(|word| **word == given && !is_inside(word)) {
                *word = format!("./{name}");
            }
        }
        let (player, folder) = (String::new(), PathBuf::new());
        let program = Program { player, folder, command, ..program.clone() };
        Ok(Self { program, zip: zip.finish()?.into_inner() })
    }
}

fn name_in_zip(path: &str) -> String {
    if is_inside(path) {
        return path.trim_start_matches("./").into();
    }
    Path::new(path).file_name().unwrap_or_default().to_string_lossy().into_owned()
}

#[cfg(unix)]
fn mode(file: &std::fs::Metadata) -> u32 {
    std::os::unix::fs::MetadataExt::mode(file)
}

#[cfg(not(unix))]
fn mode(_: &std::fs::Metadata) -> u32 {
    0o755
}
