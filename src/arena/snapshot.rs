use std::path::PathBuf;
use std::sync::Arc;

use serde_json::{Value, json};

use super::job::Played;
use super::report::{ForfeitGroup, Summary};
use super::schedule::{Draw, Set};
use super::{EntryId, Sample, Scoreboard, Skipped, Tournament};

/// A tournament at one moment. It shares nothing that changes with the run.
pub struct Snapshot {
    pub tournament: Arc<Tournament>,
    /// The current version of each agent, in the order of the summary's.
    pub entries: Vec<EntryId>,
    /// It holds the journal of every match here.
    pub folder: Option<PathBuf>,
    /// How many matches this run has played.
    pub played: u64,
    pub(super) planned: u64,
    pub(super) scoreboard: Scoreboard,
    pub(super) forfeits: Vec<ForfeitGroup>,
    pub(super) skipped: Vec<Skipped>,
    pub(super) samples: Vec<Arc<Sample>>,
    pub(super) draw: Arc<Draw>,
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
    pub fn summary(&self) -> Summary<'_> {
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
            forfeits: &self.forfeits,
            times,
            skipped: &self.skipped,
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
            "skipped": self.skipped,
        })
    }
}
