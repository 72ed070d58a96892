use std::path::PathBuf;
use std::sync::Arc;

use serde_json::{Value, json};
use tokio::sync::watch;

use super::folder::journal_name;
use super::job::Played;
use super::report::{ForfeitGroup, Summary};
use super::schedule::{Draw, Set};
use super::{EntryId, Redaction, Sample, Scoreboard, Skipped, Tournament};

/// The latest snapshot of a run, once there is one.
pub type Snapshots = watch::Receiver<Option<Arc<Snapshot>>>;

/// A tournament at one moment. It shares nothing that changes with the run.
pub struct Snapshot {
    /// It differs from that of any other snapshot.
    pub revision: String,
    pub tournament: Arc<Tournament>,
    /// The current version of each agent, in the order of the summary's.
    pub entries: Vec<EntryId>,
    /// It holds the journal of every match here.
    pub folder: Option<PathBuf>,
    /// How many matches this run has played.
    pub played: u64,
    pub redaction: Redaction,
    pub(super) planned: u64,
    pub(super) scoreboard: Scoreboard,
    pub(super) problems: Problems,
    pub(super) public_problems: Problems,
    pub(super) samples: Vec<Arc<Sample>>,
    pub(super) draw: Arc<Draw>,
}

pub(super) struct Problems {
    pub forfeits: Vec<ForfeitGroup>,
    pub skipped: Vec<Skipped>,
}

impl Problems {
    pub fn redacted(&self, redaction: &Redaction, tournament: &Tournament) -> Self {
        Self {
            forfeits: self.forfeits.iter().map(|it| redaction.forfeit(it)).collect(),
            skipped: self.skipped.iter().map(|it| redaction.skipped(it, tournament)).collect(),
        }
    }
}

/// One match of any versions.
pub struct PastMatch<'a> {
    pub number: u64,
    /// In seat order.
    pub seated: Set,
    pub played: &'a Played,
    /// Whether the standings hold it.
    pub is_counted: bool,
}

impl Snapshot {
    /// For the organiser.
    pub fn summary(&self) -> Summary<'_> {
        self.summary_with(&self.problems)
    }

    /// For whatever others may read.
    pub fn public_summary(&self) -> Summary<'_> {
        self.summary_with(&self.public_problems)
    }

    fn summary_with<'a>(&'a self, problems: &'a Problems) -> Summary<'a> {
        let Scoreboard { agents, ledger, paired, times, matches, .. } = &self.scoreboard;
        Summary {
            game: &self.tournament.game,
            options: &self.tournament.options,
            matches: *matches,
            planned: self.planned,
            agents,
            ledger,
            sprt: self.scoreboard.test(),
            paired,
            forfeits: &problems.forfeits,
            times,
            skipped: &problems.skipped,
        }
    }

    /// In the order in which they were counted. A run keeps them only for a folder or a subscriber.
    pub fn matches(&self) -> impl Iterator<Item = PastMatch<'_>> {
        self.samples.iter().flat_map(move |sample| {
            sample.each(&self.draw).map(move |(number, seated, played)| {
                let is_counted = self.scoreboard.counts(sample, &seated);
                PastMatch { number, seated, played, is_counted }
            })
        })
    }

    /// Whether nothing is left to play.
    pub fn is_complete(&self) -> bool {
        self.scoreboard.matches >= self.planned || self.scoreboard.is_decided()
    }

    /// The path of a match's journal, if there is a folder.
    pub fn journal(&self, number: u64) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(journal_name(number)))
    }

    /// How many matches have no outcome, because the game itself failed.
    pub fn failed_matches(&self) -> u64 {
        self.scoreboard.failures
    }

    /// It has no times, so that a seed repeats it exactly.
    pub fn json(&self) -> Value {
        let Scoreboard { agents, ledger, matches, actions, .. } = &self.scoreboard;
        let agents = ledger.standings().into_iter().zip(agents).map(|(standing, agent)| {
            let mut standing = json!(standing);
            standing["version"] = json!(agent.version());
            standing
        });
        json!({
            "game": self.tournament.game,
            "seed": self.tournament.seed,
            "games": matches,
            "played": self.played,
            "actions": actions,
            "sprt": self.scoreboard.test().map(|test| test.decision),
            "agents": agents.collect::<Vec<_>>(),
            "skipped": self.problems.skipped,
        })
    }
}
