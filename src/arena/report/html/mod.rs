//! The report as one page, and the tables that the site shares with it. `maud` escapes every value.
//! Text from a user or an agent also goes through [`printable`], which replaces control characters.

mod forfeits;
mod heat_map;
mod plot;
mod results;
mod skipped;

pub use forfeits::forfeits;
pub use heat_map::{HeatMap, shaded_cell};
use maud::{DOCTYPE, Markup, PreEscaped, html};
pub use plot::Axis;
pub use skipped::skipped;

use super::{ForfeitGroup, Summary};
use crate::arena::stats::AgentStanding;
use crate::model::printable;

const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";
const PAGE_STYLE: &str = include_str!("page.css");
/// It takes its colours from the page.
pub const TABLE_STYLE: &str = include_str!("tables.css");

/// One agent in the standings.
pub struct Row {
    /// From 1. No two rows share one, so it also names a column of the map.
    pub place: usize,
    /// The place of the first agent that did equally well.
    pub rank: usize,
    /// In the summary's agents.
    pub index: usize,
    pub standing: AgentStanding,
    /// Where its name leads.
    pub link: Option<String>,
}

impl Row {
    /// The best first. `link` is given each one's index.
    pub fn all(summary: &Summary<'_>, link: impl Fn(usize) -> Option<String>) -> Vec<Self> {
        let mut rows = Vec::<Self>::new();
        for (place, (index, standing)) in (1..).zip(summary.ranked()) {
            let tied = rows.last().filter(|last| summary.order(&last.standing, &standing).is_eq());
            let rank = tied.map_or(place, |last| last.rank);
            rows.push(Self { place, rank, index, standing, link: link(index) });
        }
        rows
    }

    /// The first cell of its row in the standings.
    pub fn header(&self) -> Markup {
        self.numbered_header(self.rank)
    }

    fn numbered_header(&self, number: usize) -> Markup {
        let name = printable(&self.standing.name);
        html! {
            th scope="row" title=(name) { span { (number) } " " (linked(&name, self.link.as_deref())) }
        }
    }
}

pub fn render(summary: &Summary<'_>) -> String {
    let rows = Row::all(summary, |_| None);
    let journal = |group: &ForfeitGroup| group.journal.as_deref().map(forfeits::file_link);
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(CONTENT_SECURITY_POLICY);
                title { "Arena: " (printable(summary.game)) }
                style { (PreEscaped(PAGE_STYLE)) (PreEscaped(TABLE_STYLE)) }
            }
            body {
                (header(summary))
                @if summary.matches > 0 {
                    @if summary.is_rated() { (plot::render(&rows)) }
                    @if rows.len() > 1 { (HeatMap::new(&rows, summary.ledger).whole()) }
                    (results::render(&rows, summary))
                }
                (skipped(summary.skipped, |_| None))
                (forfeits(summary.forfeits, journal))
            }
        }
    };
    page.into_string()
}

fn header(summary: &Summary<'_>) -> Markup {
    html! {
        h1 { "Arena: " (printable(summary.game)) }
        p.note {
            (summary.progress())
            @for (name, value) in summary.options.as_object().into_iter().flatten() {
                " · " code { (printable(&format!("{name}={value}"))) }
            }
        }
        @for finding in summary.findings() {
            p.finding { (printable(&finding)) }
        }
        p.note { a href="index.html" { "The site" } " has a page for each agent, and replays." }
    }
}

/// A table with a title and a note. It scrolls sideways if it is too wide.
pub fn section(class: &str, title: &str, note: &str, rows: Markup) -> Markup {
    html! {
        h2 { (title) }
        p.note { (note) }
        div.scroll role="region" aria-label=(title) tabindex="0" { table class=(class) { (rows) } }
    }
}

pub fn linked(text: &str, link: Option<&str>) -> Markup {
    html! { @if let Some(link) = link { a href=(link) { (text) } } @else { (text) } }
}
