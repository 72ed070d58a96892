use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::admission::Source;
use crate::arena::version::Listing;
use crate::config::ConfigError;
use crate::engine::Programs;

/// An agent is taken in once its files have stayed the same for this long.
const SETTLE_TIME: Duration = Duration::from_secs(2);

/// The file or folder that an agent comes from.
pub struct Watched {
    /// None for a bare command, of which only the files that it names count.
    path: Option<PathBuf>,
    /// As they were when it was last admitted or skipped.
    admitted: Listing,
    /// As they were at the last poll, and since when, if that differs from `admitted`.
    changing: Option<(Listing, Instant)>,
    /// Whether its last admission was for changes made during the one before.
    was_admitted_twice: bool,
}

impl Watched {
    /// None for a built-in agent.
    pub fn new(source: &Source, programs: &Programs<'_>) -> Result<Option<Self>, ConfigError> {
        let path = match source {
            Source::HandIn(hand_in) => Some(hand_in.path.clone()),
            Source::Named(seat) => {
                let mut seat = seat.clone();
                programs.find(&mut seat)?;
                let Some(program) = seat.program else { return Ok(None) };
                let given = seat.base.join(seat.player.value.trim());
                let is_file = given.is_file() && !given.ends_with("agent.toml");
                let path = if is_file { given } else { program.folder.clone() };
                (!program.is_command_line()).then_some(path)
            }
        };
        let admitted = path.as_deref().map(Listing::of).unwrap_or_default();
        Ok(Some(Self { path, admitted, changing: None, was_admitted_twice: false }))
    }

    fn list(&self) -> Listing {
        self.path.as_deref().map(Listing::of).unwrap_or_default()
    }

    /// Whether it has changed, or `is_due` anyway, and its files have settled.
    pub fn poll(&mut self, is_due: bool) -> bool {
        let now = self.list();
        if !is_due && !now.differs_from(&self.admitted) {
            self.changing = None;
            return false;
        }
        match self.changing.take().filter(|(last, _)| !now.differs_from(last)) {
            Some((_, since)) if since.elapsed() >= SETTLE_TIME => {
                self.admitted = now;
                return true;
            }
            same => self.changing = same.or(Some((now, Instant::now()))),
        }
        false
    }

    /// A change during a build calls for another build, but only once: a build may itself write to
    /// a source file each time.
    pub fn after_admission(&mut self) {
        let now = self.list();
        self.was_admitted_twice = !self.was_admitted_twice && now.differs_from(&self.admitted);
        if !self.was_admitted_twice {
            self.admitted = now;
        }
    }
}
