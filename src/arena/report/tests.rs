use serde_json::json;

use super::*;
use crate::arena::stats::{Comparison, Placing};
use crate::model::Verdict;

/// Each of `wins` is a winner, a loser, and how many matches went that way.
fn ledger(names: &[&str], wins: &[(usize, usize, usize)]) -> Ledger {
    let names = names.iter().map(|&name| name.to_owned()).collect();
    let mut ledger = Ledger::new(names, Comparison::Rivals);
    let seat =
        |agent, result, rank, score| Placing { agent, result, rank, score, forfeited: false };
    for &(winner, loser, count) in wins {
        let sample = [vec![seat(winner, Verdict::Win, 1, 40), seat(loser, Verdict::Loss, 2, 20)]];
        (0..count).for_each(|_| ledger.add(&sample));
    }
    ledger
}

fn summary(ledger: &Ledger) -> Summary<'_> {
    let agent =
        |it: AgentStanding| json!({ "name": it.name, "player": "", "settings": {}, "clock": null });
    let agents =
        ledger.standings().into_iter().map(|it| serde_json::from_value(agent(it)).unwrap());
    let matches = ledger.standings().iter().map(|agent| agent.wins).sum();
    let options = &serde_json::Value::Null;
    Summary {
        game: "othello",
        options,
        matches,
        planned: 1000,
        agents: agents.collect::<Vec<_>>().leak(),
        ledger,
        paired: &[],
        sprt: None,
        forfeits: &[],
        times: &[],
        skipped: &[],
    }
}

#[test]
fn the_text_sorts_by_elo_and_compares_the_first_agent_with_the_second() {
    let ledger = ledger(&["random", "expert"], &[(0, 1, 300), (1, 0, 700)]);
    let bounds = "0,10".parse().unwrap();
    let summary = Summary { sprt: Some(ledger.sprt(bounds)), ..summary(&ledger) };
    let expected = "\
othello: 1000 matches

Agent   Elo   95% range      W-D-L  Win %     95% range  Score
expert  +74  +62 to +85  700-0-300   70.0  67.1 to 72.8   34.0
random  -74  -85 to -62  300-0-700   30.0  27.2 to 32.9   26.0

random is worse than expert: -147 Elo (95% interval -171 to -124).
Sequential test of 0 against 10 Elo: H0 accepted. The lead of random over expert
  is below 10 Elo.
Log-likelihood ratio (LLR) -11.93, with bounds -2.94 and 2.94.
";
    assert_eq!(summary.text(), expected);
}

#[test]
fn an_agent_is_called_better_only_if_its_lead_is_significant() {
    let text = |wins| summary(&ledger(&["a", "b"], &[(0, 1, wins), (1, 0, 10)])).text();
    assert!(text(14).contains("a against b is undecided"));
    assert!(text(30).contains("a is better than b"));
}

#[test]
fn an_arena_without_matches_shows_no_tables() {
    let ledger = ledger(&["a", "b"], &[]);
    assert_eq!(summary(&ledger).text(), "othello: 0 of 1000 matches\n\nNo matches finished.\n");
    assert!(!summary(&ledger).html().contains("<table"));
}

#[test]
fn the_heat_map_reads_from_row_to_column() {
    let html = summary(&ledger(&["a", "b", "c"], &[(1, 0, 3), (0, 1, 1), (0, 2, 1)])).html();
    assert!(html.contains("b against a: 3 won, 0 drawn, 1 lost\">75%"));
    assert_eq!(html.matches("<td>·</td>").count(), 2);
}

#[test]
fn hostile_text_stays_text() {
    const HOSTILE: &str = "\"><script>\x1b[2J";
    let ledger = ledger(&[HOSTILE, "Zoë"], &[(0, 1, 3)]);
    let forfeits = [ForfeitGroup {
        agent: HOSTILE.into(),
        cause: HOSTILE.into(),
        count: 2,
        first_match: 1,
        reason: format!("{HOSTILE}\r\n\tsecond line"),
        journal: Some(format!("javascript:{HOSTILE}/a-1.jsonl")),
    }];
    let summary = Summary {
        game: HOSTILE,
        options: &json!({ HOSTILE: HOSTILE }),
        forfeits: &forfeits,
        skipped: &[Skipped { name: HOSTILE.parse().unwrap(), reason: HOSTILE.into() }],
        ..summary(&ledger)
    };
    let html = summary.html();
    assert!(!html.contains("<script") && html.contains("&quot;&gt;&lt;script&gt;"));
    assert!(html.contains("title=\"&quot;&gt;") && !html.contains("title=\"\""));
    assert!(html.contains("href=\"./javascript%3A%22%3E") && html.contains("\n    second line"));
    assert!(html.contains("%5B2J/a-1.jsonl\">"));
    for output in [html, summary.text(), summary.standings_csv()] {
        assert!(output.contains("Zoë") && !output.contains('\x1b'));
    }
}

#[test]
fn the_csv_holds_numbers_and_no_formulas() {
    let csv = summary(&ledger(&["a,\"b\"", "=1+1"], &[(1, 0, 7), (0, 1, 3)])).standings_csv();
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
    assert_eq!([&rows[0][0], &rows[1][0]], ["'=1+1", "a,\"b\""]);
    assert_eq!([&reader.headers().unwrap()[12], &rows[1][12]], ["elo", "-66.1986"]);
    for formula in ["+1", "-1", "@SUM(A1)", "  =1"] {
        assert_eq!(csv_text(formula), format!("'{formula}"));
    }
    assert_eq!(["../x", "\t=1"].map(csv_text), ["../x", "\u{fffd}=1"]);
}

#[test]
fn agents_that_did_equally_well_share_a_rank() {
    let ledger = ledger(&["a", "b", "c"], &[(0, 1, 2), (1, 0, 2), (0, 2, 4), (1, 2, 4)]);
    let rows = html::Row::all(&summary(&ledger), |_| None);
    let numbers: Vec<_> = rows.iter().map(|row| (row.place, row.rank)).collect();
    assert_eq!(numbers, [(1, 1), (2, 1), (3, 3)]);
}
