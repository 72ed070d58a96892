//! Closed forms, and the figures in fastchess's `app/tests/elo_test.cpp` and `sprt_test.cpp`.

use super::*;
use crate::arena::stats::sprt::Sprt;

const PAIRS: [&[Verdict]; 6] =
    [&[Loss, Loss], &[Loss, Draw], &[Win, Loss], &[Draw, Draw], &[Win, Draw], &[Win, Win]];
const SINGLES: [&[Verdict]; 3] = [&[Win], &[Loss], &[Draw]];

#[test]
fn leads_and_their_margins_match_fastchess() {
    let cases: [(&[_], &[usize], f64, f64); 4] = [
        (&PAIRS, &[34, 54, 31, 32, 64, 75], 55.58, 27.65),
        (&PAIRS, &[332, 433, 457, 41, 333, 334], -8.64, 10.33),
        (&PAIRS, &[7895, 8757, 5485, 200, 568, 9999], -21.04, 2.95),
        // The margin of independent games is 1.96 · (400 / ln 10) · √(1 / wins + 1 / losses).
        (&[&[Win], &[Loss]], &[700, 300], 400.0 * (7.0_f64 / 3.0).log10(), 23.5),
    ];
    for (kinds, counts, lead, margin) in cases {
        let samples: Vec<_> = counts.iter().copied().zip(kinds.iter().copied()).collect();
        let first = &duel(&samples).standings()[0];
        assert_near(2.0 * first.elo, lead, 0.01 * f64::abs(lead));
        assert_near(first.elo_ci.high - first.elo_ci.low, margin, 0.01 * margin);
    }
}

#[test]
fn log_likelihood_ratios_match_fastchess() {
    let cases: [(&[_], &[usize], [f64; 2], f64); 4] = [
        (&PAIRS, &[223, 9863, 20279, 1000, 10037, 246], [0.5, 2.5], -3.07),
        (&PAIRS, &[871, 26175, 55003, 980, 26678, 821], [0.0, 2.0], -4.98),
        (&SINGLES, &[21404, 21184, 40708], [0.5, 2.5], -1.57),
        (&SINGLES, &[57433, 57030, 106593], [0.0, 2.0], -2.59),
    ];
    for (kinds, counts, [low, high], ratio) in cases {
        let mut sprt = Sprt::default();
        for (results, &count) in kinds.iter().zip(counts) {
            let mut record = Record::default();
            results.iter().for_each(|&result| record.count(result));
            (0..count).for_each(|_| sprt.add(record));
        }
        assert_near(sprt.log_likelihood_loss(low) - sprt.log_likelihood_loss(high), ratio, 0.02);
    }
}

#[test]
fn odds_multiply_along_a_chain() {
    let mut ledger = ledger(3, Comparison::Rivals);
    for round in 0..4000 {
        let result = if round % 4 == 0 { Loss } else { Win };
        ledger.add(&[game(0, 1, result)]);
        ledger.add(&[game(1, 2, result)]);
    }
    for (standing, steps) in ledger.standings().iter().zip([1.0, 0.0, -1.0]) {
        assert_near(standing.elo, steps * 400.0 * 3.0_f64.log10(), 0.2);
    }
}

#[test]
fn a_match_played_twice_on_a_seed_tells_no_more_than_once() {
    let once = duel(&[(8, &[Win]), (2, &[Loss])]).standings().remove(0);
    let twice = duel(&[(8, &[Win, Win]), (2, &[Loss, Loss])]).standings().remove(0);
    assert_near(twice.elo_ci.low, once.elo_ci.low, 1e-6);
    for standing in [once, twice] {
        // Wilson's interval for 8 of 10, and Student's with 9 degrees of freedom.
        assert_near(standing.win_rate_ci.low, 0.4902, 1e-4);
        assert_near(standing.win_rate_ci.high, 0.9433, 1e-4);
        assert_near(standing.mean_score_ci.high, 0.8 + 2.262 * 0.4 / 3.0, 1e-4);
    }
}
