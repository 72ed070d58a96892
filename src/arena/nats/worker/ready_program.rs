//! A program that has been built on this worker, and has started there.

use std::fmt::Display;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use tempfile::TempDir;

use crate::arena::Fingerprint;
use crate::arena::entry::StartCheck;
use crate::arena::nats::messages::{Confinement, ProgramSpec};
use crate::arena::version::AgentFiles;
use crate::config::{Program, SeatConfig};
use crate::engine::Programs;

/// A program that has failed is tried again after this, since its operator may have fixed the cause.
pub const RETRY_AFTER: Duration = Duration::from_secs(30);

/// Why a worker gives no results for a batch.
#[derive(Clone)]
pub enum Unready {
    NotWanted,
    /// The arena does not answer.
    Unreachable,
    Declined(Decline),
}

#[derive(Clone)]
pub struct Decline {
    /// With the cause and the fix.
    pub reason: String,
    /// The program that cannot be played, if that is the cause.
    pub program: Option<Fingerprint>,
}

impl Unready {
    pub fn because(reason: impl Display) -> Self {
        Self::Declined(Decline { reason: reason.to_string(), program: None })
    }

    /// Names the program that it is about.
    pub fn of_program(self, code: Fingerprint) -> Self {
        match self {
            Self::Declined(decline) => Self::Declined(Decline { program: Some(code), ..decline }),
            other => other,
        }
    }
}

pub struct ReadyProgram {
    pub program: Arc<Program>,
    pub files: Rc<AgentFiles>,
    /// The folder of a fetched program, which is deleted with it.
    pub _temporary: Option<TempDir>,
}

impl ReadyProgram {
    /// What fails here has worked for the arena, so it is the worker's fault and no agent's.
    pub async fn new(
        program: Program,
        spec: &ProgramSpec,
        mut programs: Programs<'_>,
        starts: StartCheck<'_>,
    ) -> Result<Self, Unready> {
        let name = program.name.clone();
        let failed =
            |why: &dyn Display| Unready::because(format!("`{name}` cannot run on it: {why}"));
        let named = SeatConfig::named(&program.player);
        let mut seat = SeatConfig { program: Some(program.into()), ..named };
        programs.restrict(&mut seat).map_err(|why| failed(&why))?;
        let program = seat.program.clone().ok_or_else(|| failed(&"it is no program"))?;
        if spec.confinement == Confinement::Trusted && program.sandbox.is_some() {
            return Err(failed(
                &"the arena trusts it, and this worker would confine it; add --trust",
            ));
        }
        let (files, built) = AgentFiles::after(&program, programs.build(&seat)).await;
        built.map_err(|why| failed(&why))?;
        let running = files.mark_running();
        let started = starts.check(&program, None).await;
        drop(running);
        files.check();
        started.map_err(|why| failed(&why))?;
        Ok(Self { program, files, _temporary: None })
    }

    /// Looks at its files again. What it has written itself is no change.
    pub fn has_changed(&self) -> bool {
        self.files.check();
        self.files.is_changed()
    }
}
