use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::archive::journal_name;
use super::job::{Played, Sample};
use super::report::{ForfeitGroup, Summary, milliseconds};
use super::requirements::explain_unmet;
use super::stats::{Comparison, Decision, Ledger, Placing};
use super::{Bounds, Entrant, Schedule, Skipped};
use crate::journal::Explanation;
use crate::model::{Forfeit, Ranking};
use crate::runtime::ActionTimes;

/// All that is kept of finished matches. It does not grow with their number.
pub struct Scoreboard {
    ledger: Ledger,
    sprt: Option<(Bounds, Decision)>,
    /// By set. A set's rounds are counted in order.
    rounds_done: Vec<u32>,
    has_journals: bool,
    forfeits: BTreeMap<(usize, Forfeit), ForfeitGroup>,
    /// By agent.
    times: Vec<ActionTimes>,
    pub matches: u64,
    /// Those that an earlier run played, and this schedule would not.
    pub extra_matches: u64,
    actions: u64,
    /// Matches in which the game itself failed. Their seeds are left out of the statistics.
    pub failures: u64,
}

impl Scoreboard {
    pub fn new(schedule: &Schedule, score: Ranking, has_journals: bool) -> Self {
        let tournament = &schedule.tournament;
        let names = tournament.agents.iter().map(|agent| agent.name.to_string()).collect();
        let comparison =
            if tournament.players == 1 { Comparison::Solo(score) } else { Comparison::Rivals };
        Self {
            ledger: Ledger::new(names, comparison),
            sprt: tournament.sprt.map(|bounds| (bounds, Decision::Undecided)),
            rounds_done: vec![0; schedule.sets()],
            has_journals,
            forfeits: BTreeMap::new(),
            times: vec![ActionTimes::default(); tournament.agents.len()],
            matches: 0,
            extra_matches: 0,
            actions: 0,
            failures: 0,
        }
    }

    pub(super) fn rounds_done(&self) -> Vec<u32> {
        self.rounds_done.clone()
    }

    /// Whether `sample` is the one that its set plays next.
    pub(super) fn expects(&self, schedule: &Schedule, sample: &Sample) -> bool {
        let players = schedule.tournament.players;
        let is_seated =
            |played: &Played| played.forfeits.iter().all(|it| it.seat.index() < players);
        self.rounds_done.get(sample.set) == Some(&sample.round)
            && schedule.is_whole_sample(sample.matches.len())
            && sample.matches.iter().all(is_seated)
    }

    pub(super) fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|(_, decision)| decision != Decision::Undecided)
    }

    pub(super) fn add(&mut self, schedule: &Schedule, sample: &Sample) {
        self.rounds_done[sample.set] += 1;
        self.extra_matches += schedule.count_extra(sample.set, sample.matches.len());
        let mut placings = Vec::new();
        for (seating, played) in sample.matches.iter().enumerate() {
            self.matches += 1;
            self.actions += played.actions;
            self.failures += u64::from(played.outcome.is_none());
            let seated: Vec<_> = schedule.seated(sample.set, seating).collect();
            for (&agent, &times) in seated.iter().zip(&played.times) {
                self.times[agent] += times;
            }
            for forfeit in &played.forfeits {
                let agent = seated[forfeit.seat.index()];
                let first = || ForfeitGroup {
                    agent: schedule.tournament.agents[agent].name.to_string(),
                    cause: forfeit.cause.name().into(),
                    count: 0,
                    reason: reason(&schedule.tournament.agents[agent], forfeit.explanation.clone()),
                    journal: self
                        .has_journals
                        .then(|| journal_name(schedule.number(sample.set, sample.round, seating))),
                };
                self.forfeits.entry((agent, forfeit.cause)).or_insert_with(first).count += 1;
            }
            placings.push(place(played, &seated));
        }
        if let Some(placings) = placings.into_iter().collect::<Option<Vec<_>>>() {
            self.ledger.add(&placings);
            self.sprt = self.sprt.map(|(bounds, _)| (bounds, self.ledger.sprt(bounds)));
        }
    }

    /// Gives `show` the standings as they are now. `skipped` names the agents that were left out.
    pub fn summarize<T>(
        &self,
        schedule: &Schedule,
        skipped: &[Skipped],
        show: impl FnOnce(&Summary<'_>) -> T,
    ) -> T {
        show(&Summary {
            game: &schedule.tournament.game,
            options: &schedule.tournament.options,
            matches: self.matches,
            planned: schedule.matches().max(self.matches),
            ledger: &self.ledger,
            sprt: self.sprt,
            forfeits: &self.forfeits.values().cloned().collect::<Vec<_>>(),
            times: &self.times,
            skipped,
        })
    }

    pub fn json(&self, schedule: &Schedule, skipped: &[Skipped]) -> Value {
        // Apart from `agents`, which a seed repeats exactly.
        let times = schedule.tournament.agents.iter().zip(&self.times).map(|(agent, &times)| {
            let [mean, worst] = milliseconds(times);
            json!({ "name": agent.name, "mean_ms": mean, "worst_ms": worst })
        });
        json!({
            "game": schedule.tournament.game,
            "seed": schedule.tournament.seed,
            "games": self.matches,
            "actions": self.actions,
            "sprt": self.sprt.map(|(_, decision)| decision),
            "agents": self.ledger.standings(),
            "skipped": skipped,
            "times": times.collect::<Vec<_>>(),
        })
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
