use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::config::Sandbox;
use crate::players::sandbox::Purpose;

/// What the host asks of a sandbox. It is the stages' first argument, and the program's words follow.
#[derive(Serialize, Deserialize)]
pub struct Request {
    pub purpose: Purpose,
    /// Whether the host runs as root, which the kernel exempts from the usual limit on processes.
    pub is_root: bool,
    // serde refuses a `Path` that is not UTF-8, but takes any `OsString`.
    folder: Option<OsString>,
    readable: Vec<OsString>,
    hidden: Vec<OsString>,
}

impl Request {
    pub fn new(sandbox: &Sandbox, purpose: Purpose, folder: &Path) -> Self {
        let strings = |paths: &[PathBuf]| paths.iter().map(Into::into).collect();
        Self {
            purpose,
            folder: Some(folder.into()),
            readable: strings(&sandbox.readable),
            hidden: strings(&sandbox.hidden),
            ..Self::probe()
        }
    }

    /// For a sandbox with no program.
    pub fn probe() -> Self {
        Self {
            purpose: Purpose::Play,
            is_root: rustix::process::getuid().is_root(),
            folder: None,
            readable: Vec::new(),
            hidden: Vec::new(),
        }
    }

    pub fn encode(&self) -> String {
        serde_json::json!(self).to_string()
    }

    pub fn decode(argument: &str) -> io::Result<Self> {
        Ok(serde_json::from_str(argument)?)
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref().map(Path::new)
    }

    pub fn readable(&self) -> impl Iterator<Item = &Path> {
        self.readable.iter().map(Path::new)
    }

    pub fn hidden(&self) -> impl Iterator<Item = &Path> {
        self.hidden.iter().map(Path::new)
    }
}
