//! `.running.json` exists while programs play that can write to their folders. After a kill, the
//! next run finds their writes with it. Its time of modification is when the run was last alive.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::arena::files::{Readers, replace};
use crate::arena::version::RecoveryData;

const RUNNING: &str = ".running.json";

/// Records the files that programs wrote in a run that did not finish, if there was one.
pub fn recover_outputs(folder: &Path) {
    let path = folder.join(RUNNING);
    let file = path.metadata().ok().filter(fs::Metadata::is_file);
    let Some(last_alive) = file.and_then(|file| file.modified().ok()) else { return };
    let programs =
        serde_json::from_slice::<Vec<RecoveryData>>(&fs::read(&path).unwrap_or_default());
    for program in programs.unwrap_or_default() {
        program.recover(last_alive);
    }
}

pub struct RunningFile(PathBuf);

impl RunningFile {
    pub fn new(folder: &Path) -> Self {
        Self(folder.join(RUNNING))
    }

    pub fn write(&self, programs: &[RecoveryData]) -> io::Result<()> {
        if programs.is_empty() {
            self.remove();
            return Ok(());
        }
        replace(&self.0, Readers::Owner, &serde_json::to_vec(programs)?)
    }

    pub fn touch(&self) {
        let file = File::options().write(true).open(&self.0);
        file.and_then(|file| file.set_modified(SystemTime::now())).ok();
    }

    pub fn remove(&self) {
        fs::remove_file(&self.0).ok();
    }
}
