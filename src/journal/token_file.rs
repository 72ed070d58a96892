use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::live_file::LiveFile;
use super::lock::is_locked;
use super::{Endpoint, JournalError, LogFolder, MatchId, open_locked, private_file};

const EXTENSION: &str = "token";
const ABANDONED_AFTER: Duration = Duration::from_secs(30 * 24 * 60 * 60);

/// What a client needs to reconnect to its seat.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedToken {
    pub host: SocketAddr,
    #[serde(rename = "match")]
    pub id: String,
    /// The name that the client gave. It distinguishes clients that share a log folder.
    pub name: Option<String>,
    pub token: String,
    /// These two are none in the files of earlier releases.
    pub game: Option<String>,
    pub endpoint: Option<Endpoint>,
}

impl SavedToken {
    fn read(path: &Path) -> Option<Self> {
        serde_json::from_reader(io::BufReader::new(File::open(path).ok()?)).ok()
    }

    pub fn endpoint(&self) -> Endpoint {
        let (host, port) = (self.host.ip().to_string(), self.host.port());
        self.endpoint.clone().unwrap_or(Endpoint { host, port, tls: None })
    }

    /// Whether it may be sent to `endpoint`, which has these `addresses`. A token that came
    /// encrypted is never sent in the clear.
    pub fn is_for(&self, endpoint: &Endpoint, addresses: &[SocketAddr]) -> bool {
        let own = self.endpoint();
        let is_named = own.host.eq_ignore_ascii_case(&endpoint.host) && own.port == endpoint.port;
        (is_named || addresses.contains(&self.host))
            && (own.tls.is_none() || endpoint.tls.is_some())
    }
}

/// A file for a [`SavedToken`]. It is locked while open, so two clients cannot use the same seat.
#[derive(Debug)]
pub struct TokenFile {
    live: LiveFile,
    seat: Option<SavedToken>,
}

impl TokenFile {
    /// Creates an empty file, which is deleted on drop unless a token was stored in it. Call this
    /// before joining, so that an unwritable folder fails before a seat is taken.
    pub fn create(folder: &LogFolder) -> Result<Self, JournalError> {
        let path = folder.path().join(format!("seat-{}.{EXTENSION}", MatchId::draw()));
        let live = folder.create_locked(path, private_file().read(true).write(true))?;
        Ok(Self { live, seat: None })
    }

    /// The unlocked token files that match `is_wanted`, newest first.
    pub fn find(folder: &LogFolder, is_wanted: impl Fn(&SavedToken) -> bool) -> Vec<Self> {
        let mut paths = folder.files(EXTENSION);
        paths.sort_by(|one, other| other.cmp(one));
        let open = |(_, path): (_, PathBuf)| {
            let seat = SavedToken::read(&path).filter(&is_wanted)?;
            let file = open_locked(File::options().read(true).write(true), &path).ok()?;
            Some(Self { live: LiveFile::new(path, file), seat: Some(seat) })
        };
        paths.into_iter().filter_map(open).collect()
    }

    /// The seats that can be returned to: their files are not in use, and not long abandoned.
    pub fn list(folder: &LogFolder) -> impl Iterator<Item = (PathBuf, SavedToken)> {
        folder.files(EXTENSION).into_iter().filter_map(|(written, path)| {
            let seat = SavedToken::read(&path)?;
            (!is_abandoned(written) && !is_locked(&path)).then_some((path, seat))
        })
    }

    pub fn seat(&self) -> Option<&SavedToken> {
        self.seat.as_ref()
    }

    pub fn keep(&mut self, seat: SavedToken) -> Result<(), JournalError> {
        let LiveFile { path, file, .. } = &mut self.live;
        let mut write = || -> io::Result<()> {
            let bytes = serde_json::to_vec(&seat)?;
            file.rewind()?;
            file.write_all(&bytes)?;
            file.set_len(bytes.len() as u64)
        };
        write().map_err(JournalError::writing(path))?;
        self.live.restore()?;
        self.live.sync()?;
        self.seat = Some(seat);
        Ok(())
    }

    /// Releases the file for a later run. It is written again, whatever has become of it meanwhile.
    pub fn close(mut self) -> Result<(), JournalError> {
        self.seat.clone().map_or(Ok(()), |seat| self.keep(seat))
    }

    /// Removes the file, since its seat is gone.
    pub fn forget(mut self) {
        self.seat = None;
    }

    /// Removes the file of a rejected token, if it is too old for its match to be resumed.
    pub fn forget_if_old(self) {
        let written = self.live.file.metadata().and_then(|file| file.modified());
        if written.is_ok_and(is_abandoned) {
            self.forget();
        }
    }
}

fn is_abandoned(written: SystemTime) -> bool {
    written.elapsed().is_ok_and(|age| age > ABANDONED_AFTER)
}

impl Drop for TokenFile {
    fn drop(&mut self) {
        if self.seat.is_none() {
            fs::remove_file(&self.live.path).ok();
        }
    }
}
