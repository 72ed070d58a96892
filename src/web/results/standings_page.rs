//! The first page.

use maud::{Markup, html};

use super::layout::facts;
use super::pages::{Pages, link_to};
use super::route::Route;
use crate::arena::report::html::{Axis, Row, forfeits, skipped};
use crate::arena::report::numbers::{elo, interval, percent, score, time};
use crate::arena::report::{ForfeitGroup, Summary};
use crate::model::{Name, excerpt, printable};
use crate::text::counted;

const HERE: Route<'_> = Route::Standings;
const MAX_OPTION_CHARS: usize = 200;
const NOTE: &str = "Ranges are 95% intervals. Times are for one action, in milliseconds.";

pub fn render(pages: &Pages) -> Markup {
    let summary = pages.snapshot.public_summary();
    let link = |name: &Name| Some(link_to(HERE, pages.agents.named(name.as_str())?));
    html! {
        h1 { "Standings" }
        p.note {
            (summary.game) " · " (counted(summary.agents.len(), "agent")) " · " (summary.progress())
        }
        @if summary.matches < summary.planned && pages.is_live() {
            progress value=(summary.matches) max=(summary.planned) aria-label="Matches played" {}
        }
        @if !summary.agents.is_empty() { (table(&pages.rows(HERE), &summary)) p.note.wide { (NOTE) } }
        @for finding in summary.findings() { p.finding { (printable(&finding)) } }
        (skipped(summary.skipped, link))
        @if !summary.forfeits.is_empty() {
            (forfeits(summary.forfeits, |group| first_forfeit(pages, HERE, group)))
        }
        (former_agents(pages, &summary))
        h2 { "The tournament" }
        (settings(pages))
    }
}

pub fn first_forfeit(pages: &Pages, from: Route<'_>, group: &ForfeitGroup) -> Option<Markup> {
    let link = pages.replay_link(from, group.first_match)?;
    Some(html! { a href=(link) { "Watch match " (group.first_match) } })
}

fn table(rows: &[Row], summary: &Summary<'_>) -> Markup {
    let axis = summary.is_rated().then(|| Axis::spanning(rows));
    let columns = if axis.is_some() { 8 } else { 7 };
    html! {
        div.scroll role="region" aria-label="Standings" tabindex="0" { table.standings {
            tr {
                th { "Agent" }
                @if let Some(axis) = &axis {
                    th { "Elo" } th.wide { "Range" }
                    th.strip.wide { span.visually-hidden { "Range as a bar" } (axis.labels()) }
                }
                th { "Win %" }
                @if axis.is_none() { th.wide { "Range" } }
                th { abbr title="Won, drawn and lost" { "W-D-L" } }
                th { "Score" }
                @if axis.is_none() { th.wide { "Range" } }
                th.wide { "Forfeits" }
                th.wide { "Mean ms" }
            }
            @for row in rows {
                tr {
                    (row.header())
                    @if row.standing.games == 0 {
                        td.note colspan=(columns) { "no matches yet" }
                    } @else {
                        (cells(row, axis.as_ref(), summary))
                    }
                }
            }
        } }
    }
}

fn cells(
    Row { index, standing: agent, .. }: &Row,
    axis: Option<&Axis>,
    summary: &Summary<'_>,
) -> Markup {
    html! {
        @if let Some(axis) = axis {
            td { b { (elo(agent.elo)) } }
            td.note.wide { (interval(agent.elo_ci, elo)) }
            td.strip.wide { (axis.error_bar(agent)) }
        }
        td { (percent(agent.win_rate)) }
        @if axis.is_none() { td.note.wide { (interval(agent.win_rate_ci, percent)) } }
        td { (agent.wins) "-" (agent.draws) "-" (agent.losses) }
        td { (score(agent.mean_score)) }
        @if axis.is_none() { td.note.wide { (interval(agent.mean_score_ci, score)) } }
        td.wide { (agent.forfeits) }
        td.wide { (time(summary.times_of(*index)[0])) }
    }
}

fn former_agents(pages: &Pages, summary: &Summary<'_>) -> Markup {
    let is_skipped = |name: &Name| summary.skipped.iter().any(|it| it.name == *name);
    let former = pages.agents.all.iter().filter(|it| it.index.is_none() && !is_skipped(&it.name));
    let former: Vec<_> = former.collect();
    html! {
        @if !former.is_empty() {
            h2 { "Former agents" }
            p.links { @for agent in former { a href=(link_to(HERE, agent)) { (agent.name) } " " } }
        }
    }
}

fn settings(pages: &Pages) -> Markup {
    let tournament = &pages.snapshot.tournament;
    let options = html! {
        @for (name, value) in tournament.options.as_object().into_iter().flatten() {
            code { (excerpt(&format!("{name}={value}"), MAX_OPTION_CHARS)) } " "
        }
    };
    facts([
        ("Game", html! { (printable(&tournament.game)) }),
        ("Seats", html! { (tournament.players) }),
        ("Seed", html! { (tournament.seed.0) }),
        ("Options", options),
    ])
}
