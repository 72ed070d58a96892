use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;

use super::folder::journal_name;
use super::job::Played;
use super::report::ForfeitGroup;
use super::requirements::explain_unmet;
use super::schedule::Draw;
use super::stats::{Bounds, Comparison, Decision, Ledger, Paired, Placing, TestResult};
use super::{Entrant, EntryId, Sample};
use crate::journal::Explanation;
use crate::model::{Forfeit, Ranking};
use crate::runtime::ActionTimes;

/// How results are counted.
#[derive(Clone)]
pub struct Scoring {
    pub players: usize,
    pub ranking: Ranking,
    pub scores: RangeInclusive<i64>,
    /// Of the first agent against the second.
    pub sprt: Option<Bounds>,
    pub has_journals: bool,
}

/// The totals of the matches among the current versions. Agents are counted by their position here.
#[derive(Clone)]
pub struct Scoreboard {
    scoring: Scoring,
    pub agents: Vec<Arc<Entrant>>,
    positions: HashMap<EntryId, usize>,
    pub ledger: Ledger,
    pub paired: Vec<Paired>,
    /// With one seat, the rounds that some agent has yet to play. A round is one observation.
    open_rounds: BTreeMap<u32, Vec<Option<Vec<Placing>>>>,
    pub forfeits: BTreeMap<(usize, Forfeit), ForfeitGroup>,
    pub times: Vec<ActionTimes>,
    pub matches: u64,
    pub actions: u64,
    /// Matches in which the game itself failed. Their seeds are left out of the statistics.
    pub failures: u64,
}

impl Scoreboard {
    /// `agents` and their `entries` are in the order given.
    pub fn new(
        scoring: Scoring,
        agents: Vec<Arc<Entrant>>,
        entries: &[EntryId],
        anchor: Option<usize>,
    ) -> Self {
        let is_solo = scoring.players == 1;
        let comparison =
            if is_solo { Comparison::Solo(scoring.ranking) } else { Comparison::Rivals };
        let names = agents.iter().map(|agent| agent.name.to_string()).collect();
        let sweeps = agents.iter().filter_map(|agent| agent.tuned_from.as_ref()).unique();
        let values =
            |name| agents.iter().positions(|it| it.tuned_from.as_ref() == Some(name)).collect();
        let mut groups: Vec<Vec<_>> = sweeps.map(values).collect();
        if groups.is_empty() && is_solo && agents.len() == 2 {
            groups.push(vec![0, 1]);
        }
        Self {
            positions: entries.iter().copied().zip(0..).collect(),
            ledger: Ledger::new(names, comparison)
                .anchored(anchor)
                .with_scores(scoring.scores.clone()),
            paired: groups.into_iter().map(|group| Paired::new(group, comparison)).collect(),
            open_rounds: BTreeMap::new(),
            forfeits: BTreeMap::new(),
            times: vec![ActionTimes::default(); agents.len()],
            matches: 0,
            actions: 0,
            failures: 0,
            scoring,
            agents,
        }
    }

    pub fn position(&self, entry: EntryId) -> Option<usize> {
        self.positions.get(&entry).copied()
    }

    /// Whether the standings hold a match of `sample` in which these agents were `seated`. Matches
    /// in which an agent took two seats count only while there are too few agents to fill them.
    pub fn counts(&self, sample: &Sample, seated: &[EntryId]) -> bool {
        let players = self.scoring.players;
        seated.iter().all(|agent| self.positions.contains_key(agent))
            && (players == 1 || sample.agents.len() == players.min(self.agents.len()))
    }

    pub fn test(&self) -> Option<TestResult> {
        self.scoring.sprt.map(|bounds| self.ledger.sprt(bounds))
    }

    pub fn is_decided(&self) -> bool {
        self.test().is_some_and(|test| test.decision != Decision::Undecided)
    }

    /// Counts the samples of earlier runs.
    pub fn load(&mut self, draw: &Draw, samples: &[Arc<Sample>]) {
        for sample in samples {
            self.count(draw, sample);
        }
        for round in self.open_rounds.keys().copied().collect_vec() {
            self.close_if_complete(round);
        }
    }

    pub fn add(&mut self, draw: &Draw, sample: &Sample) {
        self.count(draw, sample);
        self.close_if_complete(sample.round);
    }

    /// With every round counted as far as it has been played. Nothing more may be added to it.
    #[must_use]
    pub fn closed(mut self) -> Self {
        for (round, placings) in std::mem::take(&mut self.open_rounds) {
            self.observe(round, placings);
        }
        self.paired.iter_mut().for_each(Paired::close);
        self
    }

    fn count(&mut self, draw: &Draw, sample: &Sample) {
        let mut placings = Vec::new();
        for (number, seated, played) in sample.each(draw) {
            if self.counts(sample, &seated) {
                let seated = seated.iter().map(|agent| self.positions[agent]).collect_vec();
                self.count_match(number, &seated, played);
                placings.push(place(played, &seated));
            }
        }
        if placings.is_empty() {
            return;
        }
        if self.scoring.players == 1 {
            self.open_rounds.entry(sample.round).or_default().extend(placings);
        } else {
            self.observe(sample.round, placings);
        }
    }

    fn count_match(&mut self, number: u64, seated: &[usize], played: &Played) {
        self.matches += 1;
        self.actions = self.actions.saturating_add(played.actions);
        self.failures += u64::from(played.outcome.is_none());
        for (&agent, &times) in seated.iter().zip(&played.times) {
            self.times[agent] += times;
        }
        for forfeit in &played.forfeits {
            let agent = seated[forfeit.seat.index()];
            let first = || ForfeitGroup {
                agent: self.agents[agent].name.to_string(),
                cause: forfeit.cause.name().into(),
                count: 0,
                first_match: number,
                reason: reason(&self.agents[agent], forfeit.explanation.clone()),
                journal: self.scoring.has_journals.then(|| journal_name(number)),
            };
            self.forfeits.entry((agent, forfeit.cause)).or_insert_with(first).count += 1;
        }
    }

    fn close_if_complete(&mut self, round: u32) {
        let Some(placings) = self.open_rounds.get(&round) else { return };
        let has_played = |agent| placings.iter().flatten().flatten().any(|it| it.agent == agent);
        let is_complete = placings.len() == self.agents.len()
            || self.scoring.sprt.is_some() && has_played(0) && has_played(1);
        if is_complete && let Some(placings) = self.open_rounds.remove(&round) {
            self.observe(round, placings);
        }
    }

    fn observe(&mut self, round: u32, placings: Vec<Option<Vec<Placing>>>) {
        let Some(placings) = placings.into_iter().collect::<Option<Vec<_>>>() else { return };
        self.ledger.add(&placings);
        for paired in &mut self.paired {
            paired.add(round, &placings);
        }
    }
}

fn reason(agent: &Entrant, mut explanation: Explanation) -> String {
    if let Some(program) = &agent.program {
        explain_unmet(program, &mut explanation);
    }
    textwrap::dedent(&explanation.to_string())
}

fn place(played: &Played, seated: &[usize]) -> Option<Vec<Placing>> {
    let seats = played.outcome.as_ref()?.seats().zip(seated);
    let placings = seats.map(|((_, entry), &agent)| Placing {
        agent,
        result: entry.standing.result,
        rank: entry.standing.rank,
        score: entry.standing.score,
        forfeited: entry.forfeit.is_some(),
    });
    Some(placings.collect())
}
