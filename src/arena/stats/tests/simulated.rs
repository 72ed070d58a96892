//! Arenas with known strengths, in which a seed's matches are correlated.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::model::Ranking;

/// What ties the matches of a seed together, four times in five.
#[derive(Clone, Copy, Debug)]
enum Luck {
    /// The seed favours an agent wherever it sits.
    FollowsAgent,
    /// The seed favours a seat.
    FollowsSeat,
}

/// One seed in every rotation of `set`. Gumbel noise makes each pair obey Bradley–Terry exactly.
fn sample(rng: &mut ChaCha8Rng, elos: &[f64], set: &[usize], luck: Luck) -> Vec<Vec<Placing>> {
    let noise = |rng: &mut ChaCha8Rng| -> Vec<f64> {
        set.iter().map(|_| elo::from_log_odds(-(-rng.random::<f64>().ln()).ln())).collect()
    };
    let shared = noise(rng);
    let play = |turn| {
        let noise = if rng.random_bool(0.8) { shared.clone() } else { noise(rng) };
        let performance = |member: usize| match luck {
            Luck::FollowsAgent => elos[set[member]] + noise[member],
            Luck::FollowsSeat => elos[set[member]] + noise[(member + turn) % set.len()],
        };
        let place = |member| match (0..set.len())
            .filter(|&it| performance(it) > performance(member))
            .count()
        {
            0 => placing(set[member], Win, 1, 10),
            above => placing(set[member], Loss, above + 1, 0),
        };
        (0..set.len()).map(place).collect()
    };
    (0..set.len()).map(play).collect()
}

/// Evenly spaced ratings from `top` down to `-top`.
fn ladder(agents: usize, top: f64) -> Vec<f64> {
    (0..agents).map(|agent| top * (1.0 - 2.0 * agent as f64 / (agents - 1) as f64)).collect()
}

/// Every set of `size` among `agents`.
fn sets(agents: usize, size: usize) -> Vec<Vec<usize>> {
    if size == 0 {
        return vec![vec![]];
    }
    let ending_in =
        |last| sets(last, size - 1).into_iter().map(move |set| [set, vec![last]].concat());
    (0..agents).flat_map(ending_in).collect()
}

/// How often `holds` is true of an agent, given with its true rating, over many arenas.
fn frequency(
    arenas: &[Vec<AgentStanding>],
    elos: &[f64],
    holds: impl Fn(&AgentStanding, f64) -> bool,
) -> f64 {
    let agents = arenas.iter().flat_map(|standings| standings.iter().zip(elos));
    agents.filter(|&(agent, &elo)| holds(agent, elo)).count() as f64
        / (arenas.len() * elos.len()) as f64
}

fn arenas(
    count: usize,
    elos: &[f64],
    seats: usize,
    seeds: usize,
    luck: Luck,
) -> Vec<Vec<AgentStanding>> {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let sets = sets(elos.len(), seats);
    let run = |_| {
        let mut ledger = ledger(elos.len(), Comparison::Rivals);
        for set in sets.iter().cycle().take(sets.len() * seeds) {
            ledger.add(&sample(&mut rng, elos, set, luck));
        }
        ledger.standings()
    };
    (0..count).map(run).collect()
}

#[test]
fn the_intervals_of_two_agents_cover_the_true_values() {
    for luck in [Luck::FollowsAgent, Luck::FollowsSeat] {
        for (seeds, top, max_coverage) in [(5, 50.0, 1.0), (20, 250.0, 1.0), (100, 50.0, 0.975)] {
            let elos = ladder(2, top);
            let arenas = arenas(800, &elos, 2, seeds, luck);
            let rate = |elo: f64| elo::expected_share(2.0 * elo);
            let coverages = [
                frequency(&arenas, &elos, |agent, elo| covers(agent.elo_ci, elo)),
                frequency(&arenas, &elos, |agent, elo| covers(agent.win_rate_ci, rate(elo))),
            ];
            assert!(
                coverages.iter().all(|it| (0.925..=max_coverage).contains(it)),
                "{luck:?}: {coverages:?}"
            );
            if seeds == 100 {
                let holds =
                    |agent: &AgentStanding, elo| covers(agent.mean_score_ci, 10.0 * rate(elo));
                assert_near(frequency(&arenas, &elos, holds), 0.95, 0.025);
            }
        }
    }
}

#[test]
fn the_intervals_of_many_agents_cover_the_true_ratings() {
    for luck in [Luck::FollowsAgent, Luck::FollowsSeat] {
        for (count, agents, seats, seeds) in [(10, 60, 2, 1), (40, 10, 3, 1), (100, 4, 3, 20)] {
            let elos = ladder(agents, 300.0);
            let arenas = arenas(count, &elos, seats, seeds, luck);
            let coverage = frequency(&arenas, &elos, |agent, elo| covers(agent.elo_ci, elo));
            assert_near(coverage, 0.955, 0.03);
        }
    }
}

#[test]
fn intervals_allow_for_the_shrinkage_of_widely_spread_ratings() {
    let elos = ladder(60, 1000.0);
    let arenas = arenas(10, &elos, 2, 1, Luck::FollowsSeat);
    let coverage = frequency(&arenas, &elos, |agent, elo| covers(agent.elo_ci, elo));
    assert_near(coverage, 0.955, 0.03);
}

#[test]
fn solo_intervals_cover_the_true_ratings() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let elos = ladder(5, 200.0);
    let run = |_| {
        let mut ledger = ledger(5, Comparison::Solo(Ranking::Lower));
        for _ in 0..40 {
            let race = sample(&mut rng, &elos, &[0, 1, 2, 3, 4], Luck::FollowsAgent).remove(0);
            let alone = |seat: &Placing| vec![placing(seat.agent, Win, 1, seat.rank as i64)];
            ledger.add(&race.iter().map(alone).collect::<Vec<_>>());
        }
        ledger.standings()
    };
    let arenas: Vec<_> = (0..150).map(run).collect();
    let coverage = frequency(&arenas, &elos, |agent, elo| covers(agent.elo_ci, elo));
    assert_near(coverage, 0.955, 0.03);
}

#[test]
fn the_sequential_test_errs_about_once_in_twenty() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let bounds = "0,80".parse().unwrap();
    for luck in [Luck::FollowsAgent, Luck::FollowsSeat] {
        for (lead, wrong) in [(0.0, Decision::H1), (80.0, Decision::H0)] {
            let mut run = || {
                let mut ledger = ledger(2, Comparison::Rivals);
                while ledger.sprt(bounds).decision == Decision::Undecided {
                    ledger.add(&sample(&mut rng, &[lead, 0.0], &[0, 1], luck));
                }
                ledger.sprt(bounds).decision
            };
            let errors = (0..500).filter(|_| run() == wrong).count();
            assert_near(errors as f64 / 500.0, 0.04, 0.03);
        }
    }
}

#[test]
fn the_order_of_samples_changes_nothing() {
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    let elos = ladder(6, 200.0);
    let play = |set: &Vec<usize>| sample(&mut rng, &elos, set, Luck::FollowsSeat);
    let samples: Vec<_> = sets(6, 3).iter().cycle().take(90).map(play).collect();
    let [mut forward, mut backward] = [(); 2].map(|()| ledger(6, Comparison::Rivals));
    samples.iter().for_each(|sample| forward.add(sample));
    samples.iter().rev().for_each(|sample| backward.add(sample));
    assert_eq!(forward.standings(), backward.standings());
}
