use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{io, iter, thread};

use tokio::sync::oneshot;

use super::file_system::FileSystem;
use super::live_file::LiveFile;
use super::{Journal, JournalError, LogFolder};

/// A smaller group is synced file by file, which does not wait for other programs' writes.
const MIN_FOR_FILE_SYSTEM: usize = 4;

/// A journal that is back from the [`Syncer`], and whether all its lines are on the disk.
pub type Synced = (Journal, Result<(), JournalError>);

/// Puts journals on the disk, on a thread of its own. Those that come while it waits for the disk
/// make the next group. The thread ends with the last clone.
#[derive(Clone, Debug)]
pub struct Syncer(mpsc::Sender<Request>);

struct Request {
    journal: Journal,
    reply: oneshot::Sender<Synced>,
}

impl Syncer {
    /// Journals in `folder` may share one call. `on_sync` is told how long each group took.
    pub fn start(
        folder: Option<&LogFolder>,
        on_sync: impl Fn(Duration) + Send + 'static,
    ) -> io::Result<Self> {
        let mut file_system = folder.and_then(|folder| FileSystem::of(folder.path()));
        let (sender, requests) = mpsc::channel();
        thread::Builder::new().name("syncer".into()).spawn(move || {
            while let Ok(first) = requests.recv() {
                let mut group: Vec<Request> =
                    iter::once(first).chain(requests.try_iter()).collect();
                let started = Instant::now();
                let files = group.iter_mut().map(|request| request.journal.file_to_sync());
                let results = sync_group(files.collect(), &mut file_system);
                on_sync(started.elapsed());
                for (Request { journal, reply }, result) in group.into_iter().zip(results) {
                    let result = result.inspect_err(|error| journal.note_failure(error));
                    reply.send((journal, result)).ok();
                }
            }
        })?;
        Ok(Self(sender))
    }

    pub(super) fn sync(&self, journal: Journal) -> impl Future<Output = Synced> + use<> {
        let (reply, synced) = oneshot::channel();
        self.0.send(Request { journal, reply }).ok();
        async { synced.await.expect("the thread outlives every journal that it syncs") }
    }
}

fn sync_group(
    files: Vec<Result<&mut LiveFile, JournalError>>,
    file_system: &mut Option<FileSystem>,
) -> Vec<Result<(), JournalError>> {
    let shared = file_system.as_ref().filter(|it| {
        files.len() >= MIN_FOR_FILE_SYSTEM
            && files.iter().flatten().all(|live| it.holds(&live.file))
    });
    let Some(synced) = shared.map(FileSystem::sync) else {
        return files.into_iter().map(|file| file?.sync()).collect();
    };
    if let Err(error) = &synced {
        tracing::warn!(%error, "syncfs failed, so each journal is synced by itself from now on");
        // It reports an error once, and that may have been of a file in a later group. Each file's
        // own sync still reports it.
        *file_system = None;
    }
    let finish = |file: &mut LiveFile| {
        file.is_name_synced |= synced.is_ok();
        let result = synced.as_ref().map_err(|it| io::Error::new(it.kind(), it.to_string()));
        result.copied().map_err(JournalError::writing(&file.path))
    };
    files.into_iter().map(|file| finish(file?)).collect()
}
