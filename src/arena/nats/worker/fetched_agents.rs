//! `--fetch-agents`: programs from an arena, which are built and run only in the sandbox.

use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use bytesize::ByteSize;
use tempfile::TempDir;
use tokio::time::Instant;

use super::delivery::HEARTBEAT_INTERVAL;
use super::ready_program::{RETRY_AFTER, ReadyProgram, Unready};
use crate::arena::entry::StartCheck;
use crate::arena::nats::messages::{Confinement, ProgramSpec, Reply, Request, RunId};
use crate::arena::nats::queue::{Queue, RequestError};
use crate::arena::{Fingerprint, WorkerOptions};
use crate::config::{ConfigError, HandIn, Program, ProgramPolicy};
use crate::engine::{Games, Programs, Restrictions};
use crate::model::Name;

/// Past either limit, the program that was used longest ago is deleted.
const MAX_PROGRAMS: usize = 1000;
const MAX_SIZE: ByteSize = ByteSize::gib(4);
const MAX_UNUSED: Duration = Duration::from_secs(60 * 60);

pub struct FetchedAgents<'a> {
    games: &'a Games,
    restrictions: Restrictions,
    /// One arena's files never play for another.
    known: HashMap<(RunId, Fingerprint), Fetched>,
}

struct Fetched {
    found: Result<Rc<ReadyProgram>, Unready>,
    /// For a failure, when it happened.
    last_used: Instant,
}

impl<'a> FetchedAgents<'a> {
    /// Fails if this system has no sandbox.
    pub fn new(games: &'a Games, options: &WorkerOptions) -> Result<Self, ConfigError> {
        let policy = ProgramPolicy { sandbox: true, trust: Vec::new(), ..options.programs.clone() };
        let restrictions = Restrictions::new(policy, options.hand_ins.folders.iter().cloned())?;
        Ok(Self { games, restrictions, known: HashMap::new() })
    }

    pub async fn get(
        &mut self,
        queue: &Queue,
        name: &Name,
        spec: &ProgramSpec,
        starts: StartCheck<'_>,
    ) -> Result<Rc<ReadyProgram>, Unready> {
        if spec.confinement == Confinement::Trusted {
            return Err(Unready::because(format!(
                "the arena trusts `{name}`, and a fetched agent is always confined; put its files \
                 in this worker's --agents, with --trust if that has --sandbox"
            )));
        }
        self.known.retain(|_, it| {
            it.last_used.elapsed() < if it.found.is_ok() { MAX_UNUSED } else { RETRY_AFTER }
        });
        let key = (queue.run, spec.code);
        if let Some(Fetched { found, last_used }) = self.known.get_mut(&key) {
            *last_used = if found.is_ok() { Instant::now() } else { *last_used };
            return found.clone();
        }
        let found = self.fetch(queue, name, spec, starts).await.map(Rc::new);
        if let Ok(_) | Err(Unready::Declined(_)) = found {
            self.known.insert(key, Fetched { found: found.clone(), last_used: Instant::now() });
            self.make_room();
        }
        found
    }

    async fn fetch(
        &self,
        queue: &Queue,
        name: &Name,
        spec: &ProgramSpec,
        starts: StartCheck<'_>,
    ) -> Result<ReadyProgram, Unready> {
        let failed = |why: String| Unready::because(format!("it cannot fetch `{name}`: {why}"));
        let request = Request::Fetch(spec.code);
        let reply = tokio::select! {
            reply = queue.request(&request) => reply,
            error = arena_stopped(queue) => Err(error),
        };
        let (object, program) = match reply {
            Ok(Reply::Bundle { object, program }) if !program.command.is_empty() => {
                (object, program)
            }
            Ok(Reply::NotWanted) => return Err(Unready::NotWanted),
            Ok(Reply::Refused(why)) => return Err(failed(why)),
            Ok(_) => return Err(failed("the arena sent no program".into())),
            Err(_) => return Err(Unready::Unreachable),
        };
        let zip = queue.get(&object).await;
        queue.remove(&object).await;
        let zip = zip.map_err(|why| failed(why.to_string()))?;
        let temporary =
            private_folder().map_err(|why| failed(format!("no temporary folder: {why}")))?;
        let folder = temporary.path().join("agent");
        HandIn::unzip(name.as_str(), &zip, &folder).map_err(|why| failed(why.to_string()))?;
        // As a folder, and not `exec:`, it may read none of the files that its command names.
        let program = Program { player: folder.to_string_lossy().into(), folder, ..*program };
        let programs = Programs::for_agents(self.games).restricted(self.restrictions.clone());
        let ready = ReadyProgram::new(program, spec, programs, starts).await?;
        Ok(ReadyProgram { _temporary: Some(temporary), ..ready })
    }

    fn make_room(&mut self) {
        let size = |it: &Fetched| it.found.as_ref().map_or(0, |ready| ready.files.size());
        while (self.known.len() > MAX_PROGRAMS
            || self.known.values().map(size).sum::<u64>() > MAX_SIZE.as_u64())
            && let Some((&oldest, _)) = self.known.iter().min_by_key(|(_, it)| it.last_used)
        {
            self.known.remove(&oldest);
        }
    }
}

/// A fetch may take minutes, and no reply says that its arena has stopped.
async fn arena_stopped(queue: &Queue) -> RequestError {
    loop {
        tokio::time::sleep(HEARTBEAT_INTERVAL).await;
        if let Err(error @ RequestError::NoArena) = queue.request(&Request::Ping).await {
            return error;
        }
    }
}

fn private_folder() -> std::io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    let temporary = builder.prefix("playhouse-").tempdir()?;
    std::fs::create_dir(temporary.path().join("agent"))?;
    Ok(temporary)
}
