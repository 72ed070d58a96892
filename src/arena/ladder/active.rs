//! The current agents of a run, with their standings.

use itertools::Itertools;

use super::Store;
use crate::arena::entry::{Member, Roster};
use crate::arena::schedule::Goal;
use crate::arena::scoreboard::Scoring;
use crate::arena::{ArenaError, ArenaEvent, ArenaOptions, EntryId, Scoreboard, Setup};

pub struct ActiveAgents {
    pub roster: Roster,
    /// In the order of the roster's members.
    pub entries: Vec<EntryId>,
    pub scoreboard: Scoreboard,
}

impl ActiveAgents {
    /// Enters `roster` in the store, and counts the matches that its versions have played there.
    pub fn new(
        roster: Roster,
        store: &mut Store,
        setup: &Setup,
        options: &ArenaOptions,
    ) -> Result<Self, ArenaError> {
        let entries = store.enter(&roster, &options.on_event)?;
        let scoring = Scoring {
            players: setup.players,
            ranking: setup.game.spec.score_ranking,
            scores: setup.scores.clone(),
            sprt: options.sprt,
            has_journals: store.archive.is_some(),
        };
        let agents = roster.members.iter().map(|member| member.agent.clone()).collect();
        let anchor = options.config.anchor.as_ref().and_then(|name| roster.position(&name.value));
        if let Some(name) = options.config.anchor.as_ref().filter(|_| anchor.is_none()) {
            let name = &name.value;
            let line = format!(
                "warning: the anchor `{name}` is not entered, so ratings average 0 until it is"
            );
            (options.on_event)(ArenaEvent::Notice(&line));
        }
        let mut scoreboard = Scoreboard::new(scoring, agents, &entries, anchor);
        scoreboard.load(&store.draw, store.history.samples());
        Ok(Self { roster, entries, scoreboard })
    }

    pub fn member(&self, entry: EntryId) -> Option<&Member> {
        self.scoreboard.position(entry).map(|position| &self.roster.members[position])
    }

    /// `in_flight` matches are neither counted yet nor to be planned again.
    pub fn goal(
        &self,
        store: &Store,
        setup: &Setup,
        options: &ArenaOptions,
        in_flight: u64,
    ) -> Goal {
        let ArenaOptions { config, sprt, .. } = options;
        let members = &self.roster.members;
        let entries_at =
            |positions: Vec<usize>| positions.iter().map(|&at| self.entries[at]).collect();
        let is_over = self.scoreboard.is_decided() || sprt.is_some() && members.len() < 2;
        let limit = if is_over { 0 } else { config.max_matches.unwrap_or(u64::MAX) };
        // Only `--watch` enters a changed agent again. Otherwise it plays as it is.
        let paused = members.iter().positions(|it| config.watch && it.is_changed());
        Goal {
            players: setup.players,
            agents: self.entries.clone(),
            paused: entries_at(paused.collect()),
            test: sprt.and(self.entries.first_chunk().copied()),
            gauntlet: config
                .gauntlet
                .as_ref()
                .map(|name| entries_at(self.roster.positions(&name.value))),
            games: setup.games(&store.tournament),
            budget: limit.saturating_sub(self.scoreboard.matches + in_flight),
            has_programs: members.iter().any(|member| member.files.is_some()),
        }
    }
}
