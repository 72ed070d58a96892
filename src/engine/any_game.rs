use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};

use super::about::GameInfo;
use super::viewer::AnyViewer;
use super::{
    Attendance, ImportError, Lineup, Match, PreparedMatch, Registration, Rehearsal, RestoreError,
};
use crate::config::{ConfigError, Node, SeatConfig};
use crate::journal::{JournalError, ParsedJournal, Save};
use crate::model::conformance::{self, Violation};
use crate::model::{Game, Seat, Seed, Viewer};
use crate::runtime::Report;
use crate::text::Text;
use crate::wire::schema_of;

type Rehearsing<'a> = Pin<Box<dyn Future<Output = Result<Rehearsal, RestoreError>> + 'a>>;

/// A [`Registration`] whose game is no longer in its type.
pub trait AnyGame: Send + Sync {
    fn name(&self) -> &'static str;

    fn agents(&self) -> Vec<&'static str>;

    fn about(&self) -> GameInfo;

    /// Whether it only ever has one seat, so that its player may start afresh at will.
    fn is_solitaire(&self) -> bool;

    fn is_real_time(&self) -> bool;

    fn has_screen(&self) -> bool;

    /// The time between agents' actions at which a person can follow them.
    fn pace(&self) -> Duration;

    /// Puts what a folder holds in the place of an option that names it. Only for a local user's
    /// options, never a peer's.
    fn read_folders(&self, options: Node) -> Result<Node, ConfigError>;

    /// Checks and prepares a new match.
    fn stage(
        self: Arc<Self>,
        options: &Node,
        seed: Seed,
        lineup: &Lineup,
    ) -> Result<PreparedMatch, ConfigError>;

    /// Prepares a match to go on from its journal. What `lineup` leaves open stays as it was.
    fn restore(
        self: Arc<Self>,
        journal: &ParsedJournal,
        lineup: &Lineup,
    ) -> Result<PreparedMatch, RestoreError>;

    /// Prepares a match that starts from a file in the game's own save format.
    fn import(
        self: Arc<Self>,
        file: &[u8],
        seed: Seed,
        lineup: &Lineup,
    ) -> Result<PreparedMatch, ImportError>;

    /// Where a journal leaves its match, as such a file. None if the game has no such format.
    fn export(&self, journal: &ParsedJournal) -> Result<Option<Save>, JournalError>;

    /// Checks a journal against the rules and, given a viewer, tells it as that viewer saw it.
    fn replay(
        &self,
        journal: &ParsedJournal,
        viewer: Option<Viewer>,
        show: &mut dyn FnMut(&Text),
    ) -> Result<Report, JournalError>;

    /// Checks a journal, and gives the page that shows it. None if the game has no screen.
    fn viewer(
        self: Arc<Self>,
        journal: &ParsedJournal,
        viewer: Viewer,
    ) -> Result<Option<AnyViewer>, JournalError>;

    /// Starts a guest's player on this arbiter, against a stand-in for the host's coordinator.
    fn attend(&self, attendance: Attendance<'_>) -> Result<Match, ConfigError>;

    /// Sends `agent` what a journal's `seat` was sent, and compares its answers.
    fn rehearse<'a>(
        &'a self,
        journal: &'a ParsedJournal,
        seat: Seat,
        agent: &'a SeatConfig,
    ) -> Rehearsing<'a>;

    /// The JSON Schemas of its options, view and event.
    fn schemas(&self) -> Value;

    fn check_conformance(&self, seed: u64) -> Result<(), Violation>;
}

impl<G: Game> AnyGame for Registration<G> {
    fn name(&self) -> &'static str {
        G::NAME
    }

    fn agents(&self) -> Vec<&'static str> {
        self.agents.iter().map(|agent| agent.name).collect()
    }

    fn about(&self) -> GameInfo {
        self.describe()
    }

    fn is_solitaire(&self) -> bool {
        *G::seats().end() == 1
    }

    fn is_real_time(&self) -> bool {
        G::TICK.is_some()
    }

    fn has_screen(&self) -> bool {
        self.screen.is_some()
    }

    fn pace(&self) -> Duration {
        self.pace
    }

    fn read_folders(&self, options: Node) -> Result<Node, ConfigError> {
        self.folder_options
            .iter()
            .try_fold(options, |options, it| options.with_folder(it.key, it.read))
    }

    fn stage(
        self: Arc<Self>,
        options: &Node,
        seed: Seed,
        lineup: &Lineup,
    ) -> Result<PreparedMatch, ConfigError> {
        self.stage_new(options, seed, lineup)
    }

    fn restore(
        self: Arc<Self>,
        journal: &ParsedJournal,
        lineup: &Lineup,
    ) -> Result<PreparedMatch, RestoreError> {
        self.stage_saved(journal, lineup)
    }

    fn import(
        self: Arc<Self>,
        file: &[u8],
        seed: Seed,
        lineup: &Lineup,
    ) -> Result<PreparedMatch, ImportError> {
        self.stage_imported(file, seed, lineup)
    }

    fn export(&self, journal: &ParsedJournal) -> Result<Option<Save>, JournalError> {
        Ok(self.save(&self.opening(journal)?.replay(journal, |_| {})?))
    }

    fn replay(
        &self,
        journal: &ParsedJournal,
        viewer: Option<Viewer>,
        show: &mut dyn FnMut(&Text),
    ) -> Result<Report, JournalError> {
        self.retell(journal, viewer, show)
    }

    fn viewer(
        self: Arc<Self>,
        journal: &ParsedJournal,
        viewer: Viewer,
    ) -> Result<Option<AnyViewer>, JournalError> {
        self.open_viewer(journal, viewer)
    }

    fn attend(&self, attendance: Attendance<'_>) -> Result<Match, ConfigError> {
        self.start_guest(attendance)
    }

    fn rehearse<'a>(
        &'a self,
        journal: &'a ParsedJournal,
        seat: Seat,
        agent: &'a SeatConfig,
    ) -> Rehearsing<'a> {
        Box::pin(self.send_again(journal, seat, agent))
    }

    fn schemas(&self) -> Value {
        json!({"options": schema_of::<G::Options>(), "view": schema_of::<G::View>(), "event": schema_of::<G::Event>()})
    }

    fn check_conformance(&self, seed: u64) -> Result<(), Violation> {
        G::seats().try_for_each(|seats| conformance::check::<G>(&Default::default(), seats, seed))
    }
}
