use super::*;
use crate::model::Ranking;

#[track_caller]
fn assert_valid(ledger: &Ledger) {
    let standings = ledger.standings();
    assert_near(standings.iter().map(|agent| agent.elo).sum(), 0.0, 1e-4);
    for agent in standings {
        for (value, interval) in [
            (agent.elo, agent.elo_ci),
            (agent.win_rate, agent.win_rate_ci),
            (agent.mean_score, agent.mean_score_ci),
        ] {
            assert!(
                covers(interval, value) && (interval.high - interval.low).is_finite(),
                "{agent:?}"
            );
        }
    }
}

#[test]
fn standings_are_valid_before_any_match() {
    for agents in [0, 1, 2, 60] {
        let ledger = ledger(agents, Comparison::Rivals);
        assert_valid(&ledger);
        assert_eq!(ledger.sprt("0,10".parse().unwrap()).decision, Decision::Undecided);
    }
}

#[test]
fn standings_are_valid_for_one_agent_with_extreme_scores() {
    let mut ledger = ledger(1, Comparison::Solo(Ranking::Higher));
    for score in [i64::MAX, i64::MIN, i64::MAX, i64::MAX, i64::MIN] {
        ledger.add(&[vec![placing(0, Win, 1, score)]]);
        assert_valid(&ledger);
    }
}

#[test]
fn a_ladder_without_upsets_is_finite_and_in_order() {
    let mut ledger = ledger(60, Comparison::Rivals);
    for first in 0..60 {
        for second in first + 1..60 {
            (0..10).for_each(|_| ledger.add(&[game(first, second, Win)]));
        }
        if first == 0 {
            assert_valid(&ledger);
        }
    }
    assert_valid(&ledger);
    assert!(ledger.standings().is_sorted_by(|above, below| above.elo > below.elo));
}

#[test]
fn standings_are_valid_for_groups_that_never_met() {
    let mut ledger = ledger(60, Comparison::Rivals);
    for first in (0..57).step_by(3) {
        let seats = [(0, Win), (1, Loss), (2, Loss)];
        ledger.add(&[seats.map(|(at, result)| placing(first + at, result, at + 1, 0)).to_vec()]);
    }
    assert_valid(&ledger);
    assert_eq!(ledger.head_to_head(2, 1), Record { wins: 0, draws: 0, losses: 1 });
    assert_eq!(ledger.head_to_head(2, 3).share(), None);
}

#[test]
fn a_few_straight_wins_are_not_significant() {
    for samples in 1..=4 {
        let first = duel(&[(samples, &[Win, Win])]).standings().remove(0);
        assert!(first.elo > 0.0 && covers(first.elo_ci, 0.0), "{first:?}");
        assert!(covers(first.win_rate_ci, 0.6) && covers(first.mean_score_ci, 0.6), "{first:?}");
    }
    assert!(duel(&[(5, &[Win, Win])]).standings()[0].elo_ci.low > 0.0);
}

#[test]
fn the_test_decides_when_all_samples_are_alike() {
    let decide = |bounds: &str, samples, results| {
        duel(&[(samples, results)]).sprt(bounds.parse().unwrap()).decision
    };
    assert_eq!(decide("0,10", 3, &[Win, Win]), Decision::Undecided);
    assert_eq!(decide("0,10", 14, &[Win, Win]), Decision::H1);
    assert_eq!(decide("0,10", 14, &[Loss, Loss]), Decision::H0);
    assert_eq!(decide("0,10", 110, &[Win, Loss]), Decision::H0);
    assert_eq!(decide("-10,0", 110, &[Draw, Draw]), Decision::H1);
    assert_eq!(decide("-10,10", 330, &[Win, Loss]), Decision::H0);
}

#[test]
fn solo_agents_are_compared_by_result_and_then_by_score() {
    for (ranking, share) in
        [(Ranking::Unranked, 0.5), (Ranking::Higher, 0.0), (Ranking::Lower, 1.0)]
    {
        let mut ledger = ledger(3, Comparison::Solo(ranking));
        let seats = [placing(2, Loss, 1, 5), placing(0, Win, 1, 3), placing(1, Win, 1, 7)];
        ledger.add(&seats.map(|seat| vec![seat]));
        assert_eq!(ledger.head_to_head(0, 1).share(), Some(share));
        assert_eq!([0, 1].map(|agent| ledger.head_to_head(agent, 2).wins), [1, 1]);
    }
}

#[test]
fn bounds_are_validated_in_text_and_in_json() {
    let bounds: Bounds = " -1.5, 4".parse().unwrap();
    assert_eq!(serde_json::to_string(&bounds).unwrap(), "[-1.5,4.0]");
    assert_eq!(serde_json::from_str::<Bounds>("[-1.5,4]").unwrap(), bounds);
    assert!(serde_json::from_str::<Bounds>("[4,0]").is_err());
    for text in ["", "5", "5,5", "5,0", "0,inf", "NaN,1", "0,1e9", "0,1,2", "a,b"] {
        assert!(text.parse::<Bounds>().is_err(), "{text}");
    }
}
