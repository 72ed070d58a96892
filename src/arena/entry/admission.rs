//! From a named agent or a hand-in to a version that is ready to play.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::roster::RENAME_OUTPUT;
use super::{Member, StartCheck, Withdrawal};
use crate::arena::version::AgentFiles;
use crate::arena::{ArenaError, Entrant, Tournament};
use crate::config::{ArenaConfig, ConfigError, HandIn, SeatConfig};
use crate::engine::{GameEntry, Lineup, PreparedMatch, Programs, Role};
use crate::model::{Name, Seed};

/// Where an agent comes from.
#[derive(Clone)]
pub enum Source {
    Named(SeatConfig),
    HandIn(HandIn),
}

pub struct Admitted {
    /// Its name may still be another agent's too.
    pub member: Member,
    pub seat: SeatConfig,
    pub trial: Trial,
}

pub enum Trial {
    Due,
    NotNeeded,
    Failed(Withdrawal),
}

pub struct Admission<'a> {
    pub game: &'a Arc<GameEntry>,
    pub config: &'a ArenaConfig,
    /// The seats of each match.
    pub players: usize,
    pub programs: Programs<'a>,
    pub starts: StartCheck<'a>,
    /// What the folder held when this run began.
    pub saved: Option<&'a Tournament>,
}

impl Admission<'_> {
    /// [`ArenaError::Config`] is the agent's fault, and any other error the host's.
    pub async fn admit(&mut self, source: &Source) -> Result<Admitted, ArenaError> {
        let (mut seat, path) = self.find(source)?;
        self.programs.restrict(&mut seat)?;
        let mut files = None;
        if let Some(program) = &seat.program {
            let (read, built) = AgentFiles::after(program, self.programs.build(&seat)).await;
            built?;
            files = Some(read);
        }
        let agent = Entrant { code: files.as_ref().map(|it| it.code), ..self.entrant(&seat)? };
        // A hand-in that has played before is started only once it is about to play again.
        let is_known = self.saved.is_some_and(|saved| saved.knows(&agent));
        let unchecked = path.clone().filter(|_| is_known);
        if let (Some(program), Some(files), None) = (&seat.program, &files, &unchecked) {
            let running = files.mark_running();
            let started = self.starts.check(program, path.as_deref()).await;
            drop(running);
            files.check();
            files.mark_exited();
            started.map_err(|error| match error {
                // The reason for skipping a hand-in is shown beside its name.
                ArenaError::Config(error) if path.is_some() => error.into(),
                ArenaError::Config(error) => {
                    let error =
                        ConfigError::new(format!("`{}` does not start: {error}", agent.name));
                    error.at(&seat.player.origin).into()
                }
                other => other,
            })?;
            // Each start would make a new version, and none would ever play.
            if self.config.watch
                && let Some(file) = files.take_rewritten_source()
            {
                let error = ConfigError::new(format!("{file} changed as the agent started"));
                return Err(error.help(RENAME_OUTPUT).at(&seat.player.origin).into());
            }
        }
        let trial = if path.is_none() || is_known || agent.clock.is_none() {
            Trial::NotNeeded
        } else {
            self.earlier_withdrawal(&agent).map_or(Trial::Due, Trial::Failed)
        };
        let member =
            Member { agent: agent.into(), files, unchecked: Rc::new(Cell::new(unchecked)) };
        Ok(Admitted { member, seat, trial })
    }

    /// The seat, and for a hand-in the path to show.
    fn find(&self, source: &Source) -> Result<(SeatConfig, Option<PathBuf>), ArenaError> {
        match source {
            Source::Named(seat) => {
                let mut seat = seat.clone();
                self.programs.find(&mut seat)?;
                Ok((seat, None))
            }
            Source::HandIn(hand_in) => {
                let path = Path::new(".").join(&hand_in.path);
                let program = Some(hand_in.program(&self.config.hand_ins)?.into());
                Ok((
                    SeatConfig { program, ..SeatConfig::named(&path.to_string_lossy()) },
                    Some(path),
                ))
            }
        }
    }

    fn earlier_withdrawal(&self, agent: &Entrant) -> Option<Withdrawal> {
        let is_same =
            |it: &&Withdrawal| it.agent.name == agent.name && it.agent.version() == agent.version();
        self.saved?.withdrawn.iter().find(is_same).cloned()
    }

    /// The agent in `seat`, with every setting filled in.
    pub fn entrant(&self, seat: &SeatConfig) -> Result<Entrant, ConfigError> {
        let prepared = self.prepare(seat)?;
        let record = &prepared.seats[0];
        if prepared.seats_of(Role::Agent).is_empty() {
            let error =
                ConfigError::new(format!("an arena is for agents, not `{}`", record.player));
            return Err(error.help("people play with `playhouse play`").at(&seat.player.origin));
        }
        let name = record.name.clone().unwrap_or_else(|| Name::shortened(&record.player));
        Ok(Entrant::new(name, seat, record))
    }

    fn prepare(&self, seat: &SeatConfig) -> Result<PreparedMatch, ConfigError> {
        let seats = vec![seat.clone(); self.players];
        let lineup = Lineup { clock: self.config.clock, ..Lineup::of(seats) };
        PreparedMatch::new(self.game, &self.config.options, Seed(0), &lineup)
    }
}
