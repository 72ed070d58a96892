//! What a tournament has played, in memory and in its folder.

use std::path::PathBuf;
use std::sync::Arc;

use crate::arena::entry::Roster;
use crate::arena::folder::{Archive, ArchiveError, LockedFolder};
use crate::arena::job::Played;
use crate::arena::schedule::{Draw, Set};
use crate::arena::{
    ArenaError, ArenaEvent, ArenaOptions, EntryId, EventSink, History, Sample, Scoreboard, Setup,
    Snapshot, Tournament,
};

pub struct Store {
    pub tournament: Arc<Tournament>,
    pub draw: Arc<Draw>,
    pub history: History,
    pub archive: Option<Archive>,
}

impl Store {
    /// Opens or makes the folder, if there is one. A new tournament begins with `roster`.
    pub fn open(
        setup: &Setup,
        options: &ArenaOptions,
        roster: &Roster,
    ) -> Result<Self, ArenaError> {
        let (mut folder, mut saved) = (None, None);
        if let Some(out) = &options.config.out {
            let (locked, tournament) = LockedFolder::lock(out)?;
            tournament.iter().try_for_each(|saved| setup.check(out, saved))?;
            (folder, saved) = (Some(locked), tournament);
        }
        let is_new = saved.is_none();
        let mut tournament = setup.tournament(saved, roster.members.len());
        if is_new {
            tournament.enter(roster.members.iter().map(|member| &member.agent));
        }
        let draw = Draw::new(&tournament)?;
        let keeps_samples = folder.is_some() || options.snapshots.is_some();
        let mut history = if keeps_samples {
            History::new(setup.players)
        } else {
            History::counts_only(setup.players)
        };
        let archive = folder.map(|it| it.open(&tournament, &draw, &mut history)).transpose()?;
        Ok(Self { tournament: tournament.into(), draw: draw.into(), history, archive })
    }

    /// The entry of each member. New versions are in the folder before this returns.
    pub fn enter(
        &mut self,
        roster: &Roster,
        on_event: &EventSink,
    ) -> Result<Vec<EntryId>, ArenaError> {
        let tournament = Arc::make_mut(&mut self.tournament);
        let known = tournament.agents.len();
        let entries = tournament.enter(roster.members.iter().map(|member| &member.agent));
        tournament.withdrawn.clone_from(&roster.withdrawn);
        if tournament.agents.len() > known {
            Arc::make_mut(&mut self.draw).add_agents(tournament);
        }
        if let Some(archive) = &mut self.archive {
            archive.save_tournament(tournament)?;
        }
        let (old, new) = tournament.agents.split_at(known);
        for agent in new.iter().map(|entry| &entry.agent) {
            let is_first_version = !old.iter().any(|entry| entry.agent.name == agent.name);
            on_event(ArenaEvent::Entered { agent, is_first_version });
        }
        Ok(entries)
    }

    /// Adds one round of a set, with a match for each seating, here and to the `scoreboard`.
    pub fn add(
        &mut self,
        agents: Set,
        round: u32,
        matches: Vec<Played>,
        scoreboard: &mut Scoreboard,
    ) -> Result<(), ArenaError> {
        let numbers = self.history.numbers(&self.draw, &agents, round);
        let mut sample = Sample { agents, round, numbers, matches };
        if let Some(archive) = &mut self.archive {
            archive.add(&self.draw, &mut sample)?;
        }
        scoreboard.add(&self.draw, &sample);
        self.history.add(sample);
        Ok(())
    }

    /// Puts what was added on the disk, if there is a folder.
    pub fn commit(&mut self) -> Result<(), ArchiveError> {
        self.archive.as_mut().map_or(Ok(()), Archive::commit)
    }

    /// Gives the path of the report, if there is a folder.
    pub fn write_reports(&self, snapshot: &Snapshot) -> Result<Option<PathBuf>, ArchiveError> {
        self.archive.as_ref().map(|it| it.write_reports(&snapshot.public_summary())).transpose()
    }
}
