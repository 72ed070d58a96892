//! Every agent that a tournament has had, with the matches of each of its versions.

use std::collections::HashMap;

use itertools::Itertools;

use crate::arena::{EntryId, Record, Snapshot};
use crate::model::{Name, Seat, SeatOutcome};

const MAX_SLUG_LETTERS: usize = 24;

pub struct Agents {
    /// In the order of their first entry.
    pub all: Vec<Agent>,
    /// By entry, an index into `all`.
    owners: Vec<usize>,
    /// By entry, in the order in which they were counted.
    appearances: Vec<Vec<Appearance>>,
}

pub struct Agent {
    pub name: Name,
    /// Its part of a path. It never changes, and differs from others' on any file system.
    pub slug: String,
    /// The oldest first.
    pub versions: Vec<EntryId>,
    /// Its index in the standings, if it plays now.
    pub index: Option<usize>,
}

/// One seat of one match.
pub struct Appearance {
    pub number: u64,
    pub seat: Seat,
    pub opponents: smallvec::SmallVec<[EntryId; 3]>,
    /// None if the game itself failed.
    pub outcome: Option<SeatOutcome>,
    pub actions: u64,
    /// Whether the standings hold it.
    pub is_counted: bool,
}

impl Agents {
    pub fn new(snapshot: &Snapshot) -> Self {
        let (mut all, mut owners, mut by_name) = (Vec::new(), Vec::new(), HashMap::new());
        for (entry, name) in snapshot.tournament.agents.iter().map(|it| &it.agent.name).enumerate()
        {
            let owner = *by_name.entry(name).or_insert_with(|| {
                let (name, slug) = (name.clone(), slug(name, entry));
                all.push(Agent { name, slug, versions: Vec::new(), index: None });
                all.len() - 1
            });
            all[owner].versions.push(EntryId::new(entry));
            owners.push(owner);
        }
        for (index, entry) in snapshot.entries.iter().enumerate() {
            all[owners[entry.index()]].index = Some(index);
        }
        let mut appearances = owners.iter().map(|_| Vec::new()).collect_vec();
        for past in snapshot.matches() {
            let mut outcomes = past.played.outcome.iter().flat_map(|it| it.seats());
            for (seat, entry) in Seat::all(past.seated.len()).zip(&past.seated) {
                let mut opponents = smallvec::SmallVec::from_slice(&past.seated);
                opponents.remove(seat.index());
                appearances[entry.index()].push(Appearance {
                    number: past.number,
                    seat,
                    opponents,
                    outcome: outcomes.next().map(|(_, outcome)| *outcome),
                    actions: past.played.actions,
                    is_counted: past.is_counted,
                });
            }
        }
        Self { all, owners, appearances }
    }

    pub fn of(&self, entry: EntryId) -> &Agent {
        &self.all[self.owners[entry.index()]]
    }

    pub fn named(&self, name: &str) -> Option<&Agent> {
        self.all.iter().find(|agent| agent.name.as_str() == name)
    }

    pub fn appearances(&self, entry: EntryId) -> &[Appearance] {
        &self.appearances[entry.index()]
    }

    pub fn has_match(&self, number: u64) -> bool {
        self.appearances.iter().flatten().any(|it| it.number == number)
    }

    /// Over all its matches, against any version of any opponent.
    pub fn record(&self, entry: EntryId) -> Record {
        let mut record = Record::default();
        for outcome in self.appearances(entry).iter().filter_map(|it| it.outcome) {
            record.count(outcome.standing.result);
        }
        record
    }
}

fn slug(name: &Name, first_entry: usize) -> String {
    let words = name.as_str().split(|it: char| !it.is_ascii_alphanumeric());
    let mut letters = words.filter(|word| !word.is_empty()).join("-").to_ascii_lowercase();
    letters.truncate(MAX_SLUG_LETTERS);
    format!("{}-{first_entry}", if letters.is_empty() { "agent" } else { &letters })
}
