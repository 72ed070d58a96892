//! One agent: its standing, matches, opponents and versions.

use itertools::Itertools;
use maud::{Markup, html};

use super::agents::Agent;
use super::layout::facts;
use super::match_list::{self, Selection};
use super::pages::Pages;
use super::route::Route;
use super::standings_page::first_forfeit;
use crate::arena::report::Summary;
use crate::arena::report::html::{Row, forfeits, linked, section, shaded_cell};
use crate::arena::report::numbers::{elo, interval, percent, score, time};
use crate::arena::{Comparison, EntryId, Record};
use crate::model::{excerpt, printable};

const MAX_SETTINGS_CHARS: usize = 200;
const VERSIONS_NOTE: &str = "A version is a fingerprint of the agent's code, settings and clock. \
    These counts include matches against others' earlier versions, which the standings leave out.";

pub fn render(pages: &Pages, agent: &Agent, selection: Selection) -> Markup {
    let (here, summary) = (Route::Agent(&agent.slug), pages.snapshot.public_summary());
    let rows = pages.rows(here);
    let own = rows.iter().find(|row| Some(row.index) == agent.index);
    let own_forfeits = summary.forfeits.iter().filter(|it| it.agent == agent.name.as_str());
    let own_forfeits = own_forfeits.cloned().collect_vec();
    html! {
        h1 { (agent.name) }
        @if let Some(own) = own {
            (standing(own, &summary))
        } @else if let Some(skipped) = summary.skipped.iter().find(|it| it.name == agent.name) {
            p.finding { "Skipped: " (printable(&skipped.reason)) }
        } @else {
            p.finding { "It is no longer entered." }
        }
        @if !own_forfeits.is_empty() {
            (forfeits(&own_forfeits, |group| first_forfeit(pages, here, group)))
        }
        div.columns {
            section #matches { (match_list::render(pages, agent, selection)) }
            @if let Some(own) = own.filter(|_| rows.len() > 1) {
                section { (opponents(pages, own, &rows, &summary)) }
            }
        }
        (versions(pages, agent))
    }
}

fn standing(Row { rank, index, standing, .. }: &Row, summary: &Summary<'_>) -> Markup {
    if standing.games == 0 {
        return html! { p.finding { "This version has no matches yet." } };
    }
    let estimate = |value: String, range: String| html! { (value) " " small { (range) } };
    let [mean, worst] = summary.times_of(*index).map(|it| html! { (time(it)) " ms" });
    let rating = ("Elo", estimate(elo(standing.elo), interval(standing.elo_ci, elo)));
    let place = ("Place", html! { (rank) " of " (summary.agents.len()) });
    facts([place].into_iter().chain(summary.is_rated().then_some(rating)).chain([
        ("Won, drawn, lost", html! { (standing.wins) "-" (standing.draws) "-" (standing.losses) }),
        ("Win %", estimate(percent(standing.win_rate), interval(standing.win_rate_ci, percent))),
        (
            "Mean score",
            estimate(score(standing.mean_score), interval(standing.mean_score_ci, score)),
        ),
        ("Mean action", mean),
        ("Slowest action", worst),
    ]))
}

fn opponents(pages: &Pages, own: &Row, rows: &[Row], summary: &Summary<'_>) -> Markup {
    let is_solo = summary.ledger.comparison() != Comparison::Rivals;
    let row = |other: &Row| {
        let record = summary.ledger.head_to_head(own.index, other.index);
        let (share, Record { wins, draws, losses }) = (record.share()?, record);
        let against = Some(pages.snapshot.entries[other.index]);
        let link = Selection { against, ..Selection::default() }.link();
        let link = Some(link.as_str()).filter(|_| pages.is_live() && !is_solo);
        let counts = linked(&format!("{wins}-{draws}-{losses}"), link);
        Some(html! { tr { (other.header()) (shaded_cell(share)) td { (counts) } } })
    };
    let rows = html! {
        tr { th { "Opponent" } th { "Points" } th { "W-D-L" } }
        @for row in rows.iter().filter(|it| it.index != own.index).filter_map(row) { (row) }
    };
    let note = if is_solo {
        "How often it did better than each on the same seed."
    } else {
        "How often it placed above each. A draw is half a point."
    };
    section("list", "Opponents", note, rows)
}

fn versions(pages: &Pages, agent: &Agent) -> Markup {
    let rows = html! {
        tr { th { "Version" } th { "Entered (UTC)" } th { "W-D-L" } th { "Win %" } th.text { "Notes" } }
        @for &entry in agent.versions.iter().rev() { (version(pages, agent, entry)) }
    };
    section("list", "Versions", VERSIONS_NOTE, rows)
}

fn version(pages: &Pages, agent: &Agent, id: EntryId) -> Markup {
    let snapshot = &pages.snapshot;
    let entry = &snapshot.tournament.agents[id.index()];
    let record @ Record { wins, draws, losses } = pages.agents.record(id);
    let link = Selection { version: Some(id), ..Selection::default() }.link();
    let entered = entry.entered.map(|time| humantime::format_rfc3339_seconds(time).to_string());
    let is_current = agent.index.is_some_and(|index| snapshot.entries[index] == id);
    // A program's settings are its author's work.
    let settings = Some(&entry.agent.settings).filter(|_| entry.agent.program.is_none());
    let settings = settings.and_then(|it| it.as_object()).into_iter().flatten();
    let notes = (is_current.then(|| "current".into()).into_iter())
        .chain(entry.agent.clock.map(|it| format!("clock {}", humantime::format_duration(it))))
        .chain(settings.map(|(key, value)| format!("{key}={value}")));
    html! {
        tr {
            th scope="row" { code { (entry.agent.version().short()) } }
            td { (entered.map_or("-".into(), |time| time[..16].replace('T', " "))) }
            td { (linked(&format!("{wins}-{draws}-{losses}"), pages.is_live().then_some(&link))) }
            td { @if record.games() > 0 { (percent(wins as f64 / record.games() as f64)) } @else { "-" } }
            td.text { (excerpt(&notes.collect_vec().join(", "), MAX_SETTINGS_CHARS)) }
        }
    }
}
